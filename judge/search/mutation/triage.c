#include "search/mutation/triage.h"

#include "base/interrupt.h"
#include "search/engine/undefined.h"

#include <stdio.h>

/* Enough for the start of a description's stream and its tour of the plan, within a fraction of a
 * compile. */
enum { PROBES = 400, PROBE_BYTES = 32 * MIB };
#define PROBING_TIME (1500 * MILLISECOND)
#define SHRINK_TIME (100 * MILLISECOND)

typedef struct {
    Triager *triager;
    Failure original;
    size_t bytes;
} Probing;

/* Keeps those that the original passes, and stops when they take too much memory. */
static bool keep_probe(void *context, Evaluation *probe, Score *stops, Error *err)
{
    Probing *probing = context;
    Score fails;

    if (!failure_score(&probing->original, probe, &fails, err))
        return false;
    if (fails == 0) {
        probing->bytes += probe->item.input.size + probe->item.answer.size;
        blob_set(&probe->run.output, str(""));
        probe->run.subject = NULL;
        evaluations_add(&probing->triager->probes, probe);
    }
    *stops = probing->bytes >= PROBE_BYTES;
    return true;
}

static bool open_probes(Triager *triager, Error *err)
{
    Oracle *oracle = &triager->oracle;
    AUTO(Subject) original = subject_of(oracle->roles, triager->original, oracle->problem->limits);
    Probing probing = {triager, {oracle, &original, .verdicts = ANY_FAILURE}, 0};
    AUTO(Stream) stream = {0};
    AUTO(Search) search = {oracle, budget_part(budget_of(0), PROBING_TIME), PROBES,
                           .stop = {keep_probe, .context = &probing}, .is_local = true};

    triager->is_open = true;
    PUSH(&search.lanes, (Lane){stream_source(&stream), .share = 1});
    return !cases_take_streams(triager->cases) || !problem_generates(oracle->problem) ||
           !problem_has(oracle->problem, ROLE_REFERENCE) ||
           (stream_open(&stream, oracle, 0, err) && search_run(&search, err));
}

bool triage_by_search(Triager *triager, const Program *mutant, Triage *triage, Error *err)
{
    Oracle *oracle = &triager->oracle;
    AUTO(Subject) subject = subject_of(oracle->roles, mutant, oracle->problem->limits);
    Failure failure = {oracle, &subject, .verdicts = ANY_FAILURE};
    AUTO(Search) search = {oracle, budget_of(0), .stop = failure_objective(&failure),
                           .is_local = true};
    Evaluation *found = &search.finding;

    *triage = (Triage){.kind = SURVIVOR_UNKNOWN};
    if (!triager->is_open && !open_probes(triager, err)) {
        if (interrupt_pending())
            return false;
        host_warn(oracle->roles->host, "the survivors meet fewer fresh inputs, because %s",
                  err->message);
    }
    PUSH(&search.lanes, (Lane){list_source(&triager->probes), .share = 1});
    if (!search_run(&search, err))
        return false;
    if (!search.has_finding)
        return true;
    AUTO(Text) origin = evaluation_origin(found);
    bool shrinks = evaluation_verdict(found) != VERDICT_TLE && oracle_knows_validity(oracle);
    failure.verdicts &= ~VERDICT_BIT(VERDICT_TLE);
    if (shrinks &&
        !shrink((Shrinker){oracle, search.stop, .budget = budget_part(budget_of(0), SHRINK_TIME)},
                found, NULL, err))
        return false;
    triage->kind = SURVIVOR_WRONG;
    if (found->item.input.size >= sizeof triage->input) {
        snprintf(triage->evidence, sizeof triage->evidence, "%s on the input from %s",
                 evaluation_code(found), origin);
        return true;
    }
    snprintf(triage->input, sizeof triage->input, "%s", buf_text(&found->item.input.head));
    snprintf(triage->evidence, sizeof triage->evidence, "%s on this input", evaluation_code(found));
    return true;
}

bool triage_by_sanitizers(Triager *triager, const Source *source, Triage *triage, Error *err)
{
    Oracle *oracle = &triager->oracle;
    AUTO(Instrumented) sanitized =
        instrumented_of(oracle->roles, source, BUILD_SANITIZED, oracle->problem->limits);
    AUTO(Evaluation) found = {0};
    AUTO(Evidence) unwanted = {0};

    if (instrumented_open(&sanitized) &&
        !undefined_look_at_cases(oracle, &sanitized, triager->cases, budget_of(2 * PROBING_TIME),
                                 &found, &unwanted, err))
        return false;
    if (!found.objection.line)
        return true;
    triage->kind = SURVIVOR_UNDEFINED;
    snprintf(triage->evidence, sizeof triage->evidence, "line %d, on %.64s: %.160s",
             found.objection.line, found.maker, found.objection.what);
    return true;
}

void triager_close(Triager *triager)
{
    evaluations_free(&triager->probes);
    oracle_close(&triager->oracle);
}
