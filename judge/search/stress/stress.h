/* The search for an input that a program fails, or on which it has undefined behaviour. */
#pragma once

#include "search/engine/evidence.h"
#include "search/engine/new_inputs.h"
#include "search/engine/panel.h"
#include "search/engine/shrink.h"
#include "search/stress/samples.h"

typedef struct {
    int64_t seed;
    int64_t count; /* 0 for no limit. */
    Budget budget;
    bool is_plain;                       /* Only the seed's stream, with no other build. */
    bool skips_guides, skips_sanitizers; /* Or just without one of those builds. */
} StressOptions;

typedef struct {
    Oracle *oracle;
    Subject *subject;
    const Source *source;
    /* Optional. The search is then for a split of this, and the subject is any of its members. */
    Panel *panel;
    NewInputs *inputs; /* Optional, and open. Its lanes stand in for the stream. */

    bool needs_certainty; /* An output that may be right too is no finding. */
    Evaluations samples;  /* Small ones that the subject has passed, for the search to edit. */

    bool found;
    /* The subject's, confirmed by an ordinary run; else the first of the undefined ones; or the
     * reference's, and then it is not `found`. */
    Evaluation failure;
    Evaluation original;   /* The same before it was shrunk. */
    Evaluations undefined; /* One for each line that the sanitizers object to. */
    bool needs_input;      /* The same seed may not find it again. */
    Evidence evidence;
    ShrinkEffort effort;
} Stress;

/* Gives it `inputs`, if the problem has no description or generator of its own. The cases must stay
 * open. */
bool stress_open_inputs(Stress *stress, NewInputs *inputs, const CaseSet *cases, int64_t seed,
                        Error *err);
/* Set its first three fields before any of these. */
bool stress_search(Stress *stress, const StressOptions *options, Error *err);
/* The same for one valid input, which it takes. */
bool stress_try(Stress *stress, Evaluation *given, Budget budget, Error *err);
/* The same for samples that have been checked. With `is_all` no search will follow, so they must be
 * grounds enough, and also run under the sanitizers. */
bool stress_try_samples(Stress *stress, const Samples *samples, const StressOptions *options,
                        bool is_all, Error *err);
/* After a search that has found nothing: fails if it could not have. */
bool stress_require_grounds(Stress *stress, int64_t seed, Error *err);
/* Fails if what it has found is the reference's failure. */
bool stress_require_reference(const Stress *stress, Error *err);
/* Shrinks whatever has been found. */
bool stress_shrink(Stress *stress, Budget budget, bool is_thorough, Error *err);
void stress_free(Stress *stress);
DEFINE_AUTO(Stress, stress_free)

static inline bool stress_broke_reference(const Stress *stress)
{
    return stress->failure.standing == INPUT_BREAKS_REFERENCE;
}

/* Whether all that it has found is undefined behaviour. */
static inline bool stress_is_undefined(const Stress *stress)
{
    return stress->found && !verdict_fails(evaluation_verdict(&stress->failure));
}
