/* One input, and all that a search has learnt about it. */
#pragma once

#include "description/instance.h"
#include "run/problem/generator.h"
#include "run/toolchain/leaks.h"
#include "run/trial/outcome.h"
#include "search/engine/sanitizer.h"

typedef enum {
    INPUT_NONE,
    /* As a source gives it. */
    INPUT_REPEATED, /* It has been tried before. */
    INPUT_UNCHECKED,
    INPUT_PROMISED, /* By a generator, which is at fault if it is not valid. */
    /* As the oracle leaves it. */
    INPUT_INVALID,
    INPUT_BREAKS_REFERENCE,
    INPUT_VALID,
    INPUT_SOLVED /* It lacks its answer if there is no reference, or that is too slow for it. */
} Standing;

/* A recipe that has its own copy of the family's name. */
typedef struct {
    Recipe recipe;
    char family[160];
    bool is_set;
} KeptRecipe;

KeptRecipe recipe_keep(Recipe recipe);
Recipe recipe_kept(const KeptRecipe *kept);

/* Why a run's verdict is RE, where the program has not crashed. */
typedef struct {
    bool has_wrong_status, is_leak;
    char leak_place[LEAK_PLACE_BYTES]; /* FILE:LINE, or empty. */
} Offence;

typedef struct {
    const void *subject; /* Whose it is; NULL before any. */
    bool is_ordinary;
    bool is_intermittent; /* It has failed where another ordinary run has passed. */
    Shortcut *in_place;   /* Or NULL. */
    Outcome outcome;
    Offence offence;
    Blob output;
    Buf message, team_message;
    Buf left_file; /* One that it wrote, if it printed nothing. */
} Run;

typedef struct {
    Case item;
    Standing standing;
    bool is_trusted; /* It is taken as valid on a generator's word, and no validator has seen it. */
    Buf said;        /* Its features, a validator's objection, or how the reference failed. */
    Provenance solved; /* How the reference ran. */
    Instance instance; /* Its tables, if it has a description. They are not copied. */

    KeptRecipe recipe;
    const char *maker; /* Such as "the guided search"; NULL if it is just what its recipe makes. */
    int64_t position;  /* In a search's first lane, from 1; else 0. */

    Run run;             /* The latest. */
    Objection objection; /* The sanitizers', if they have run. */
} Evaluation;

/* Forgets all that is known about the input, but for its settings and where it came from. Call it
 * after any change to the input. */
void evaluation_restart(Evaluation *self);
/* An unchecked input that is derived from another: it has that one's settings and recipe. */
void evaluation_derive(Evaluation *self, const Evaluation *parent, Str input);
void evaluation_copy(Evaluation *copy, const Evaluation *self);
void evaluation_swap(Evaluation *a, Evaluation *b);
/* In words. */
char *evaluation_origin(const Evaluation *self);
/* For another process of this command. Only a stream can be packed. */
void evaluation_pack(const Evaluation *self, Buf *message);
void evaluation_unpack(Evaluation *self, Str *message);
void evaluation_free(Evaluation *self);
DEFINE_AUTO(Evaluation, evaluation_free)

typedef ARRAY(Evaluation) Evaluations;

void evaluations_add(Evaluations *list, const Evaluation *copied);
void evaluations_free(Evaluations *list);

static inline bool evaluation_is_valid(const Evaluation *self)
{
    return self->standing >= INPUT_VALID;
}

static inline Verdict evaluation_verdict(const Evaluation *self)
{
    return self->run.outcome.verdict;
}

/* The start of its input, for an error. */
static inline Str evaluation_excerpt(const Evaluation *self)
{
    return str_trim(str_head(blob_head(&self->item.input), 600));
}

/* Its verdict's code, or "UB" if the sanitizers alone have found fault. */
static inline const char *evaluation_code(const Evaluation *self)
{
    return self->objection.line && !verdict_fails(evaluation_verdict(self))
               ? "UB"
               : verdict_code(evaluation_verdict(self));
}

/* It holds any int64_t exactly. */
typedef long double Score;

/* What a search, a climb or the shrinker is after. More is better, and as a predicate it holds
 * above 0. It is given a valid input, and does the runs that it needs. */
typedef struct {
    bool (*score)(void *context, Evaluation *evaluation, Score *score, Error *err);
    void *context;
    /* Optional: scores again, by runs that can be reported. */
    bool (*confirm)(void *context, Evaluation *evaluation, Score *score, Error *err);
} Objective;

/* Scores it, and confirms a score that is above `bar`. */
bool objective_assess(Objective objective, Evaluation *evaluation, Score bar, Score *score,
                      Error *err);
