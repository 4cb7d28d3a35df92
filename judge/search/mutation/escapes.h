/* The search of `harden` for an audit: what passes the stored cases, or a group's, and is wrong. */
#pragma once

#include "search/engine/budget.h"
#include "search/engine/oracle.h"
#include "verify/verification.h"

typedef struct {
    const Assessment *solution; /* Among the verification's. Of a mutant, its original. */
    /* Of a mutant, as "FILE:LINE [-OLD-]{+NEW+}", and the whole changed file; else NULL. */
    char *change, *mutated_text;
    /* The groups that it passes, and in which the input is valid. None if it is the whole problem
     * that it passes. */
    Strings groups;
    bool is_due;     /* Its rules under `expect` say that it must have those points. */
    char *case_name; /* Such as the input would get if it were stored. */
    /* Shrunk, and certified by the jury. It has the answer, and an ordinary run that fails. */
    Evaluation input;
} Escape;

typedef struct {
    ARRAY(Escape) found; /* The solutions come first. */
    int64_t inputs;      /* That were tried. */
    /* Those filed as wrong or partly right that pass the stored cases or a group's; and of them,
     * the ones that met too few inputs in some group. */
    size_t solutions, untried_solutions;
    const Assessment *mutated; /* Or NULL. */
    /* All; those that a stored case catches; those that met new inputs; and the rest. */
    size_t mutants, caught_mutants, searched_mutants, untried_mutants;
    size_t unconfirmed; /* Programs that failed an input, with no time left to make sure of it. */
    char *obstacle;     /* Why nothing, or not all, could be searched; or NULL. */
} Escapes;

/* Keeps to the budget's cutoff, and stores nothing. `distrusted` has the paths of accepted
 * solutions that are neither asked nor mutated. Every input passes the `screen`. `count` bounds the
 * inputs, unless it is 0. It fails only if it is interrupted. */
bool escapes_find(Roles *roles, const Verification *verified, const Strings *distrusted,
                  Screen screen, int64_t seed, int64_t count, Budget budget, Escapes *escapes,
                  Error *err);
void escapes_free(Escapes *escapes);
DEFINE_AUTO(Escapes, escapes_free)
