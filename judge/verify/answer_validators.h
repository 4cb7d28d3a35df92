/* A problem's answer validators, which check the form of the jury's answers. They are called as in
 * BAPCtools: `validator INPUT [ARGUMENT...] < ANSWER`, and exit with 42 or 43. */
#pragma once

#include "verify/verification.h"
#include "workspace/cases/self_tests.h"

typedef struct {
    ProgramSpec spec;
    const char *path;
    bool may_lack_flags; /* As in a SelfTest. */
} AnswerValidator;

typedef struct {
    Arena arena;
    Roles roles;                    /* Has their programs, and no others. */
    ARRAY(AnswerValidator *) ready; /* Those that work here. */
    bool lacks_some;                /* Others do not, and are named as unchecked. */
} AnswerValidators;

/* Finds and builds them, and runs them on the stored answers. */
bool answer_validators_check(AnswerValidators *validators, const Roles *roles,
                             const SelfTests *tests, Verification *result, Error *err);
/* Whether any of those that work objects to the case's answer. `flags` may be NULL. */
bool answer_validators_ask(AnswerValidators *validators, const Case *item, const Node *flags,
                           bool *objects, Error *err);
void answer_validators_close(AnswerValidators *validators);
DEFINE_AUTO(AnswerValidators, answer_validators_close)
