/* The one way from a recipe, or an input that a search made up, to a case. */
#pragma once

#include "problem/generator.h"
#include "problem/validator.h"

enum {
    MAKE_VALIDATE = 1,      /* An invalid input is reported in the validation, and not solved. */
    MAKE_MEASURE = 2,       /* The same, and a valid one gets its features there. */
    MAKE_REQUIRE_VALID = 4, /* An invalid input is the generator's fault: an ERROR_FINDING. */
    MAKE_SOLVE = 8,
};

/* Generates the input and takes the settings if there is a recipe, and then does the `steps`. After
 * an error, a valid input means that the reference is what failed. */
bool case_make(Roles *roles, const Recipe *recipe, unsigned steps, Case *item,
               Validation *validation, Error *err);
/* MAKE_REQUIRE_VALID, for a case that was made without it. */
bool case_require_valid(Roles *roles, const Recipe *recipe, const Case *item,
                        Validation *validation, Error *err);
