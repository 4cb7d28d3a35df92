/* The peaks' inputs come first, and then the targets' from the largest down, because those tend to
 * catch the others' targets as well. A target that a new case already catches needs no other. Any
 * other's input is shrunk. Each case is then put to the jury. */
#include "search/mutation/harden_choose.h"

#include "base/interrupt.h"
#include "search/engine/shrink.h"
#include "search/engine/tuning.h"

#include <inttypes.h>

/* `kept` is NULL if the input may not be stored. */
static bool keep(Hardening *hardening, const Evaluation *input, const char *reason, NewCase **kept,
                 Error *err)
{
    AUTO(Certificate) certificate = {0};

    FOR_EACH (known, &hardening->new_cases) {
        *kept = known;
        if (str_equal(blob_view(&known->certificate.evaluation.item.input),
                      blob_view(&input->item.input))) {
            strings_add(&known->reasons, reason);
            return true;
        }
    }
    *kept = NULL;
    if (!jury_certify(&hardening->jury, input, &certificate, err))
        return false;
    if (certificate.dissenter)
        hardening_note_dissent(hardening, &certificate.evaluation);
    if (certificate.dissenter && evaluation_verdict(&certificate.evaluation) == VERDICT_TLE)
        PUSH(&hardening->slowed,
             text_format("%s times out on an input that %s", certificate.dissenter->name, reason));
    if (!certificate.home) {
        if (!hardening_doubts_answers(hardening))
            host_warn(hardening->roles->host, "an input that %s is not added, because %s", reason,
                      certificate.obstacle);
        return true;
    }
    if (certificate.near_limit)
        PUSH(&hardening->slowed,
             text_format("%s, on the case that %s", certificate.near_limit, reason));
    PUSH(&hardening->new_cases, (NewCase){.certificate = certificate});
    certificate = (Certificate){0};
    *kept = &hardening->new_cases.items[hardening->new_cases.count - 1];
    strings_add(&(*kept)->reasons, reason);
    return true;
}

static bool keep_peak(Hardening *hardening, Peak *peak, Error *err)
{
    AUTO(Text) reason =
        text_format("raises %s from %" PRId64 " to %" PRId64, peak->name, peak->stored, peak->best);
    NewCase *kept = NULL;
    bool done = peak->best == peak->stored || keep(hardening, &peak->input, reason, &kept, err);

    peak->best = kept ? peak->best : peak->stored;
    return done;
}

/* A small case is easier to read. One that breaks a limit is left as it is, since it would shrink
 * to the very edge of that. */
static bool keep_catch(Hardening *hardening, Target *target, size_t left, Error *err)
{
    Failure failure = target_failure(hardening, target);
    AUTO(Text) reason = text_format("catches %s", target->label);
    AUTO(Evaluation) tried = {0};
    NewCase *kept = NULL;
    Score fails;

    FOR_EACH (known, &hardening->new_cases) {
        evaluation_copy(&tried, &known->certificate.evaluation);
        if (!objective_assess(failure_objective(&failure), &tried, 0, &fails, err))
            return error_wrap(err,
                              "on the output of %s for this input:\n%.*s\nwhile choosing cases",
                              target->label, STR_ARGS(evaluation_excerpt(&tried)));
        if ((target->caught = fails > 0)) {
            target->catcher = (size_t)(known - hardening->new_cases.items);
            strings_add(&known->reasons, reason);
            return true;
        }
    }
    failure.verdicts = FAULT_VERDICTS;
    Budget budget =
        budget_share(budget_for_wrapping_up(hardening->budget), 1.0 / (double)(2 * left));
    if (!hardening->interrupted && oracle_knows_validity(&hardening->oracle) &&
        (failure.verdicts & VERDICT_BIT(evaluation_verdict(&target->found))) &&
        !shrink((Shrinker){&hardening->oracle, failure_objective(&failure),
                           .budget = budget_part(budget, CATCH_SHRINK_TIME)},
                &target->found, NULL, err))
        return false;
    bool done = keep(hardening, &target->found, reason, &kept, err);
    if ((target->caught = kept))
        target->catcher = (size_t)(kept - hardening->new_cases.items);
    return done;
}

static int largest_first(const void *a, const void *b)
{
    const Target *first = *(Target *const *)a, *second = *(Target *const *)b;

    if (first->found.item.input.size != second->found.item.input.size)
        return first->found.item.input.size > second->found.item.input.size ? -1 : 1;
    return first < second ? -1 : 1;
}

static bool keep_all(Hardening *hardening, size_t *left, Error *err)
{
    AUTO(Arena) arena = {0};
    Target **found = arena_allocate(&arena, hardening->targets.count, sizeof(Target *));
    size_t catches = 0, peaks = hardening->peaks.count;
    bool done = true;

    FOR_EACH (target, &hardening->targets)
        if (target->found.standing)
            found[catches++] = target;
    qsort(found, catches, sizeof(Target *), largest_first);
    size_t count = peaks + catches;
    for (*left = count; done && *left && !hardening_doubts_answers(hardening); *left -= done) {
        size_t next = count - *left;
        hardening->roles->host->observer->progress("Choosing cases", next, count);
        done = next < peaks ? keep_peak(hardening, &hardening->peaks.items[next], err)
                            : keep_catch(hardening, found[next - peaks], *left, err);
        if (!done && interrupt_absorb()) {
            done = hardening->interrupted = true;
            ++*left;
        }
    }
    for (size_t i = count - *left; i < peaks; i++)
        hardening->peaks.items[i].best = hardening->peaks.items[i].stored;
    return done;
}

static bool withdraw_all(Hardening *hardening, Error *err)
{
    Failure failure = {&hardening->oracle, &hardening->dissenter->subject,
                       .verdicts = FAULT_VERDICTS};
    Budget budget = budget_part(budget_for_wrapping_up(hardening->budget), 3 * CATCH_SHRINK_TIME);

    FOR_EACH (new_case, &hardening->new_cases)
        new_case_free(new_case);
    hardening->new_cases.count = 0;
    FOR_EACH (target, &hardening->targets)
        target->caught = false;
    FOR_EACH (peak, &hardening->peaks)
        peak->best = peak->stored;
    strings_free(&hardening->slowed);
    return !oracle_knows_validity(&hardening->oracle) ||
           shrink((Shrinker){&hardening->oracle, failure_objective(&failure), .budget = budget},
                  &hardening->disputed, NULL, err);
}

bool harden_choose(Hardening *hardening, Error *err)
{
    size_t left;
    int64_t enforced = budget_enforce(hardening->budget);
    bool done = keep_all(hardening, &left, err);

    if (budget_lift(enforced) && !done)
        host_warn(hardening->roles->host,
                  "the time ran out before all that was found had been checked, so %zu input%s not "
                  "added; give a longer --time",
                  left, left == 1 ? " is" : "s are");
    else if (!done)
        return false;
    return !hardening_doubts_answers(hardening) || withdraw_all(hardening, err);
}
