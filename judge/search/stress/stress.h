/* The search for an input that a program fails, or on which it has undefined behaviour. */
#pragma once

#include "search/stress/samples.h"
#include "search/stress/stress_state.h"

/* Gives it `inputs`, if the problem has no description or generator of its own. The cases must stay
 * open. */
bool stress_open_inputs(Stress *stress, NewInputs *inputs, const CaseSet *cases, int64_t seed,
                        Error *err);
/* Set its first three fields before any of these. */
bool stress_search(Stress *stress, const StressOptions *options, Error *err);
/* As `case_load_operand`. An input that has no settings of its own gets those of the first home
 * that admits it, as in a search. */
bool stress_load_input(Oracle *oracle, const char *operand, Case *item, Error *err);
/* The same as a search, for one valid input, which it takes. */
bool stress_try(Stress *stress, Evaluation *given, Budget budget, Error *err);
/* The same for samples that have been checked. With `is_all` no search will follow, so they must be
 * grounds enough, and also run under the sanitizers. */
bool stress_try_samples(Stress *stress, const Samples *samples, const StressOptions *options,
                        bool is_all, Error *err);
/* After a search that has found nothing: fails if it could not have. */
bool stress_require_grounds(Stress *stress, int64_t seed, Error *err);
/* Fails if what it has found is the reference's failure. */
bool stress_require_reference(const Stress *stress, Error *err);
/* For a finding that only validators have called valid. */
void stress_find_novelty(Stress *stress, const CaseSet *cases, Budget budget);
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

static inline bool stress_is_shrunk(const Stress *stress)
{
    return !str_equal(blob_view(&stress->original.item.input),
                      blob_view(&stress->failure.item.input));
}
