/* A search for wrong answers that is led by what the programs do with an input. */
#pragma once

#include "base/memory.h"
#include "description/edit/vary.h"
#include "generate/mix.h"
#include "search/attempt.h"
#include "search/instrumented.h"

typedef struct {
    char *text;
    Numbers compared; /* Pairs of values, from comparisons that have an outcome left to try. */
} Parent;

typedef struct {
    Roles *roles;
    Tester *tester;          /* The suspect's ordinary build. */
    Instrumented covered[2]; /* The suspect's and the reference's. */
    Mix mix;
    CaseSettings settings;
    KitRandom random;
    Hints hints;
    size_t constant_words; /* The first so many of the hints' words are the sources'. */
    ARRAY(Parent) parents; /* The newest last. */
    size_t kept;           /* In all, with those that have made room. */
    uint8_t *seen; /* By a site's hash: its counts and outcomes so far, and how near it has come. */
    int64_t steps, too_slow;
    bool wants_reference; /* Its coverage is built at the next step. */
} Guide;

/* Whether the problem and the language allow one. */
bool guide_is_possible(Roles *roles, const Language *language);
/* Nothing is built until the first step. */
void guide_init(Guide *guide, Tester *tester, const Source *source, int64_t seed,
                CaseSettings settings);
/* Whether it has a build that is quick enough to be of use. Makes that the first time. */
bool guide_works(Guide *guide);
/* Makes and tries one input. The attempt has no verdict if that was not valid, and a failing one
 * only from an ordinary run. `is_new` says that it reached something new. */
bool guide_step(Guide *guide, Attempt *attempt, bool *is_new, Error *err);
void guide_close(Guide *guide);
DEFINE_AUTO(Guide, guide_close)
