#include "mutation/triage.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "generate/make_case.h"
#include "problem/load_case.h"
#include "problem/pace.h"
#include "search/attempt.h"
#include "search/instrumented.h"
#include "search/sanitizer.h"
#include "search/shrink.h"

#include <stdio.h>

/* Enough for the start of a description's stream and its tour of the plan, within a fraction of a
 * compile. */
enum { PROBES = 400, PROBE_BYTES = 32 * MIB };
#define PROBING_TIME (1500 * MILLISECOND)
#define SHRINK_TIME (100 * MILLISECOND)

/* Keeps those that the original passes. */
static bool open_probes(Triager *triager, Error *err)
{
    Roles *roles = triager->roles;
    AUTO(Tester) tester = {0};
    int64_t spent = 0;
    size_t bytes = 0;

    triager->is_open = true;
    if (!cases_take_streams(triager->cases) || !problem_generates(roles->problem) ||
        !problem_has(roles->problem, ROLE_REFERENCE))
        return true;
    tester_init(&tester, roles, triager->original, roles->problem->limits);
    if (!mix_open(&triager->mix, roles, 0, err))
        return false;
    for (int64_t i = 0; i < PROBES && bytes < PROBE_BYTES && spent < PROBING_TIME; i++) {
        Recipe recipe = mix_recipe(&triager->mix, i);
        AUTO(Attempt) attempt = {0};
        AUTO(Validation) validation = {0};
        int64_t started = clock_now();
        if (!case_make(roles, &recipe, MAKE_VALIDATE, &attempt.item, &validation, err) ||
            (validation.valid && (!roles_solve_if_quick(roles, &attempt.item, err) ||
                                  !tester_try(&tester, &attempt, err))))
            return false;
        spent += clock_now() - started;
        if (attempt.outcome.verdict != VERDICT_AC)
            continue;
        bytes += attempt.item.input.size + attempt.item.answer.size;
        PUSH(&triager->probes, attempt.item);
        PUSH(&triager->positions, i);
        attempt.item = (Case){0};
    }
    return true;
}

static bool explain_failure(Triager *triager, Tester *tester, size_t probe, Triage *triage,
                            Error *err)
{
    const Case *item = &triager->probes.items[probe];
    Recipe recipe = mix_recipe(&triager->mix, triager->positions.items[probe]);
    AUTO(Text) made = recipe_describe(&recipe);
    AUTO(Attempt) attempt = {
        .item = {.settings = item->settings, .lacks_answer = item->lacks_answer}};
    ShrinkEffort effort = {0};

    blob_copy(&attempt.item.input, &item->input);
    blob_copy(&attempt.item.answer, &item->answer);
    if (!tester_confirm(tester, &attempt, err))
        return false;
    if (!verdict_fails(attempt.outcome.verdict))
        return true;
    if (attempt.outcome.verdict != VERDICT_TLE && problem_validates(triager->roles->problem) &&
        !shrink_failure(tester, &attempt, (ShrinkOptions){.budget = SHRINK_TIME}, &effort, err))
        return false;
    bool fits = attempt.item.input.size < sizeof triage->input;
    triage->kind = SURVIVOR_WRONG;
    snprintf(triage->input, sizeof triage->input, "%s",
             fits ? buf_text(&attempt.item.input.head) : "");
    snprintf(triage->evidence, sizeof triage->evidence, "%s on %s%s",
             verdict_code(attempt.outcome.verdict), fits ? "this input" : "the input from ",
             fits ? "" : made);
    return true;
}

bool triage_by_search(Triager *triager, const Program *mutant, Triage *triage, Error *err)
{
    AUTO(Tester) tester = {0};
    Outcome outcome;

    *triage = (Triage){.kind = SURVIVOR_UNKNOWN};
    if (!triager->is_open && !open_probes(triager, err)) {
        if (interrupt_pending())
            return false;
        host_warn(triager->roles->host, "the survivors meet fewer fresh inputs, because %s",
                  err->message);
    }
    tester_init(&tester, triager->roles, mutant, triager->roles->problem->limits);
    for (size_t i = 0; i < triager->probes.count && triage->kind == SURVIVOR_UNKNOWN; i++)
        if (!trial_run(tester_fastest(&tester), &triager->probes.items[i], &outcome, err) ||
            (verdict_fails(outcome.verdict) && !explain_failure(triager, &tester, i, triage, err)))
            return false;
    return true;
}

bool triage_by_sanitizers(Triager *triager, const Source *source, Triage *triage, Error *err)
{
    Roles *roles = triager->roles;
    AUTO(Instrumented) sanitized =
        instrumented_of(roles, source, BUILD_SANITIZED, roles->problem->limits);
    AUTO(Case) item = {0};
    Objection objection = {.line = 0};
    int64_t spent = 0;
    Error unusable;

    for (size_t i = 0; i < triager->cases->cases.count && instrumented_open(&sanitized) &&
                       spent < 2 * PROBING_TIME;
         i++) {
        const StoredCase *stored = &triager->cases->cases.items[i];
        if (!case_load(roles, triager->cases, stored, &item, err))
            return false;
        if (!sanitizer_run(&sanitized, &item, 0, &objection, &unusable))
            break;
        spent += sanitized.trial.runner.facts.cpu;
        if (!*objection.what)
            continue;
        triage->kind = SURVIVOR_UNDEFINED;
        snprintf(triage->evidence, sizeof triage->evidence, "line %d, on %.64s: %.160s",
                 objection.line, stored->name, objection.what);
        break;
    }
    return true;
}

void triager_close(Triager *triager)
{
    FOR_EACH (probe, &triager->probes)
        case_free(probe);
    free(triager->probes.items);
    free(triager->positions.items);
    mix_free(&triager->mix);
}
