#include "search/stress/finding.h"

#include "base/interrupt.h"
#include "grade/submission/programs.h"
#include "run/problem/features.h"
#include "run/problem/load_case.h"
#include "run/problem/request.h"
#include "search/diagnosis/diagnose.h"
#include "search/engine/audition.h"
#include "search/engine/grounds.h"
#include "search/engine/growth.h"
#include "search/engine/slow.h"
#include "search/engine/store.h"

#include <inttypes.h>

/* Of the time that is left, where something else is to follow. */
#define SHRINKING_SHARE 0.6
/* The same for an output that may be right too, since a search for a certain failure follows. */
#define DIFFERENCE_SHARE 0.1
/* What measuring the growth takes, unless that is more than a tenth of the time. */
#define GROWTH_TIME (2 * SECOND)

/* A step that the report can do without. */
typedef struct {
    const char *name;
    bool (*run)(Finding *finding, Error *err);
} Extra;

static bool run_extra(Finding *finding, Extra extra, Error *err)
{
    Host *host = finding->oracle.roles->host;
    int64_t enforced = budget_enforce(finding->budget);
    bool done = !interrupt_pending() && extra.run(finding, err);

    if (budget_lift(enforced) && !done)
        host_note(host, "There was no time for %s; --time gives it longer", extra.name);
    else if (!done && interrupt_pending())
        return error_interrupted(err);
    else if (!done)
        host_warn(host, "%s is missing: %s", extra.name, err->message);
    return true;
}

/* "14×9" if the validator measures rows and columns. */
static bool measure_size(Oracle *oracle, const Evaluation *input, char **size, Error *err)
{
    AUTO(Evaluation) measured = {0};
    int64_t rows, columns;

    evaluation_derive(&measured, input, blob_view(&input->item.input));
    oracle->measures = true;
    bool done = oracle_validate(oracle, &measured, err);
    oracle->measures = false;
    if (done && feature_find(buf_view(&measured.said), "rows", &rows) &&
        feature_find(buf_view(&measured.said), "columns", &columns)) {
        free(*size);
        *size = text_format("%" PRId64 "×%" PRId64, rows, columns);
    }
    return done;
}

static bool draw_failure(Finding *finding, Error *err)
{
    const Stress *stress = &finding->stress;
    AUTO(Blob) traced = {0};

    if (!measure_size(&finding->oracle, &stress->original, &finding->size_before, err) ||
        !measure_size(&finding->oracle, &stress->failure, &finding->size_after, err) ||
        !roles_trace(finding->oracle.roles, &stress->failure.item.input, &traced, err))
        return false;
    trace_parse(&finding->trace, blob_view(&traced));
    return true;
}

static bool compare_with_cases(Finding *finding, Error *err)
{
    AUTO(CaseSet) cases = {0};

    if (!roles_open_cases(finding->oracle.roles, &cases, err))
        return false;
    stress_find_novelty(&finding->stress, &cases, finding->budget);
    return true;
}

static bool name_mistake(Finding *finding, Error *err)
{
    return diagnose(finding->oracle.roles, NULL, &finding->stress.failure.item, &finding->programs,
                    err);
}

static bool measure_growth(Finding *finding, Error *err)
{
    AUTO(Instrumented) covered = instrumented_of(finding->oracle.roles, finding->stress.source,
                                                 BUILD_COVERAGE, finding->oracle.problem->limits);

    return growth_measure(&finding->oracle, &covered, &finding->subject,
                          recipe_kept(&finding->stress.failure.recipe), &finding->growth, err);
}

static int line_order(const void *a, const void *b)
{
    const BlockLine *first = a, *second = b;

    return first->file != second->file ? first->file - second->file : first->line - second->line;
}

static bool find_unreached(Finding *finding, Error *err)
{
    Roles *roles = finding->oracle.roles;
    Evidence *evidence = &finding->stress.evidence;
    AUTO(Instrumented) covered =
        instrumented_of(roles, &finding->source, BUILD_COVERAGE, roles->problem->limits);
    LineMap map = {0};

    if (!instrumented_open(&covered))
        return error_judge(err, "the coverage build is gone");
    bool is_read = line_map_read(roles->host, &covered.program, &finding->source,
                                 evidence->tally.code_end, &map, err);
    SORT(&evidence->places, numbers_order);
    SORT(&map, line_order);
    for (size_t first = 0, end = 0; is_read && first < map.count; first = end) {
        Str text = source_line(&finding->source, map.items[first].file, map.items[first].line);
        /* Only an exception would leave by a closing brace. */
        bool is_reached = str_is(text, "}") || str_is(text, "};");
        for (; end < map.count && !line_order(&map.items[first], &map.items[end]); end++)
            is_reached |= numbers_contain(&evidence->places, map.items[end].place);
        if (!is_reached)
            PUSH(&finding->unreached, map.items[first]);
    }
    finding->knows_unreached = is_read && map.count;
    free(map.items);
    return is_read;
}

static bool open_oracle(Oracle *oracle, Roles *roles, Error *err)
{
    AUTO(CaseSet) cases = {0};

    return (!roles->problem->cases || roles_open_cases(roles, &cases, err)) &&
           oracle_open(oracle, roles, &cases, ORIGIN_STRESS, err);
}

/* Where nothing can tell that the shrunk input is valid, the one from before is saved. */
static bool certify(Finding *finding, Roles *roles, Oracle *oracle, Jury *jury,
                    Certificate *certificate, Error *err)
{
    const Stress *stress = &finding->stress;

    finding->saved_original = !oracle_knows_validity(&finding->oracle);
    if (stress_is_undefined(stress)) {
        certificate->obstacle =
            text_copy("the program passes it, so as a case it would catch nothing");
        return true;
    }
    if (finding_only_differs(finding)) {
        certificate->obstacle = text_copy("without a checker the output is not known to be wrong");
        return true;
    }
    if (!roles_prepare(roles, ROLE_BIT(ROLE_VALIDATOR) | ROLE_BIT(ROLE_REFERENCE) | JUDGING_ROLES,
                       err) ||
        !open_oracle(oracle, roles, err) || !jury_open(jury, oracle, finding->budget, err)) {
        certificate->obstacle = text_copy(err->message);
        return !interrupt_pending();
    }
    finding->budget = budget_after_compiling(finding->budget);
    int64_t enforced = budget_enforce(finding->budget);
    bool done = jury_certify(jury, finding->saved_original ? &stress->original : &stress->failure,
                             certificate, err);
    if (!budget_lift(enforced) || done)
        return done;
    certificate_free(certificate);
    certificate->obstacle =
        text_copy("the time ran out before the accepted solutions had been run on it");
    return true;
}

static bool save(Finding *finding, const Problem *problem, Error *err)
{
    const Stress *stress = &finding->stress;
    AUTO(Roles) own = {finding->oracle.roles->host, .problem = problem};
    Roles *roles = &own;
    AUTO(Oracle) oracle = {0};
    AUTO(Jury) jury = {0};
    AUTO(Certificate) certificate = {0};

    if (!certify(finding, roles, &oracle, &jury, &certificate, err))
        return false;
    if (!certificate.home) {
        finding->not_saved = text_copy(certificate.obstacle);
        host_warn(roles->host, "the input is not saved, because %s", certificate.obstacle);
        return true;
    }
    AUTO(Text) origin = evaluation_origin(&stress->original);
    AUTO(Text) note =
        text_format("%s gets %s; %sfrom %s", path_name(finding->programs.items[0].submission.path),
                    evaluation_code(finding->saved_original ? &stress->original : &stress->failure),
                    finding->saved_original ? "" : "shrunk ", origin);
    Addition addition = {&certificate, note, NULL, false};
    bool saved = store_cases(roles, ORIGIN_STRESS, &addition, 1, err);
    finding->saved = addition.name;
    finding->was_stored_already = !addition.added;
    return saved;
}

/* A sample's own answer says nothing about a smaller input. And without a description, nothing
 * keeps the inputs within the reach of a reference that could not finish it. */
static bool can_shrink(const Finding *finding)
{
    const Evaluation *failure = &finding->stress.failure;

    if (failure->run.is_intermittent)
        return false;
    if (!finding->oracle.has_answers)
        return evaluation_verdict(failure) != VERDICT_WA || failure->item.lacks_answer;
    return finding->oracle.problem->described || !failure->maker ||
           !strings_contain(&finding->stress.evidence.samples.unchecked, failure->maker);
}

static bool follow_up(Finding *finding, const FindingOptions *options, Error *err)
{
    Stress *stress = &finding->stress;
    bool is_followed = options->save_to || options->leaves_time ||
                       (options->diagnosis && finding->oracle.problem->submissions);
    Budget budget =
        budget_share(budget_for_wrapping_up(finding->budget), is_followed ? SHRINKING_SHARE : 1);

    if (finding->searched && finding_only_differs(finding))
        budget.end = budget_share(budget, DIFFERENCE_SHARE).end;

    /* An input that is too slow would shrink to the very edge of the limit. */
    if (!options->shrink_time || !can_shrink(finding) ||
        (finding->is_slow && evaluation_verdict(&stress->failure) != VERDICT_RE))
        finding->was_not_shrunk = stress->effort.cut_short = true;
    else if (!stress_shrink(stress, budget_part(budget, options->shrink_time), true, err))
        return false;
    if (!stress->found)
        return true;
    if (!stress_is_undefined(stress))
        finding->programs.items[0].result.verdict = evaluation_verdict(&stress->failure);
    finding->size_before = text_format("%zu bytes", stress->original.item.input.size);
    finding->size_after = text_format("%zu bytes", stress->failure.item.input.size);
    return (!finding->oracle.problem->is_guessed || !finding->oracle.problem->cases ||
            compare_with_cases(finding, err)) &&
           (!options->save_to || save(finding, options->save_to, err)) &&
           run_extra(finding, (Extra){"the input's size and trace", draw_failure}, err) &&
           (!options->diagnosis || run_extra(finding, (Extra){"the diagnosis", name_mistake}, err));
}

static bool try_own_programs(Finding *finding, const Case *given, Error *err)
{
    Roles *roles = finding->oracle.roles;
    AUTO(CaseSet) cases = {0};
    int64_t enforced = budget_enforce(finding->budget);
    bool tried = (!roles->problem->cases || roles_open_cases(roles, &cases, err)) &&
                 audition(&finding->oracle, &finding->subject, &cases, given, err);

    return budget_lift_or_fail(enforced, tried,
                               "the checker, validator or interactor was being tried", err);
}

static bool try_given(Finding *finding, const FindingOptions *options, Error *err)
{
    const char *operand = options->input;
    AUTO(Case) item = {0};
    AUTO(Evaluation) given = {0};
    int64_t enforced = budget_enforce(finding->budget);

    if (!budget_lift_or_fail(enforced, stress_load_input(&finding->oracle, operand, &item, err),
                             "the input was being read and validated", err) ||
        !try_own_programs(finding, &item, err))
        return false;
    item.lacks_answer = true;
    oracle_adopt(&finding->oracle, &item, path_name(operand), &given);
    return (!options->samples || samples_answer(options->samples, &given, err)) &&
           stress_try(&finding->stress, &given, finding->budget, err);
}

static bool search_slowest(Finding *finding, const FindingOptions *options, Error *err)
{
    Stress *stress = &finding->stress;
    Budget budget = finding->budget;

    /* The growth needs some of the time, but a run that is under way may be the finding. */
    budget.end = budget_less(budget, MIN(GROWTH_TIME, budget_left(budget) / 10)).end;
    stress->source = options->is_plain ? NULL : &finding->source;
    const SlowOptions slow = {options->seed, options->count,
                              budget_part(budget, options->search_time), .source = stress->source};
    if (!slow_search(&finding->oracle, &finding->subject, &slow, &stress->evidence,
                     &stress->failure, err) ||
        !grounds_require_a_run(&stress->evidence, err))
        return false;
    if (!stress->failure.standing)
        return error_usage(err, "the time ran out before one input at the limits had been made and "
                                "run; give a longer --time");
    stress->found = verdict_fails(evaluation_verdict(&stress->failure));
    if (!stress->found && stress->evidence.was_cut_off &&
        stress->evidence.time <
            limits_for(finding->oracle.problem->limits, finding->source.language).time)
        return error_usage(err, "the time ran out during a run, and is less than the time limit, "
                                "so no time-out could have been seen; give a longer --time");
    evaluation_copy(&stress->original, &stress->failure);
    return stress->failure.maker || stress->failure.recipe.recipe.size < 100 ||
           run_extra(finding, (Extra){"the growth", measure_growth}, err);
}

static bool search_new_inputs(Finding *finding, const FindingOptions *options, Error *err)
{
    Roles *roles = finding->oracle.roles;
    AUTO(CaseSet) cases = {0};
    AUTO(NewInputs) inputs = {0};
    bool ran = (!roles->problem->cases || roles_open_cases(roles, &cases, err)) &&
               stress_open_inputs(&finding->stress, &inputs, &cases, options->seed, err) &&
               stress_search(&finding->stress,
                             &(StressOptions){options->seed, options->count,
                                              budget_part(finding->budget, options->search_time),
                                              .is_plain = options->is_plain},
                             err);

    finding->stress.inputs = NULL;
    return ran;
}

static bool search_failure(Finding *finding, const FindingOptions *options, Error *err)
{
    Stress *stress = &finding->stress;

    if (!search_new_inputs(finding, options, err))
        return false;
    if (stress->failure.standing && !stress_is_undefined(stress))
        return true;
    return (stress->found || stress_require_grounds(stress, options->seed, err)) &&
           (!stress->evidence.places.count ||
            run_extra(finding, (Extra){"the list of lines not reached", find_unreached}, err));
}

static bool search_from_samples(Finding *finding, const FindingOptions *options, Error *err)
{
    Stress *stress = &finding->stress;
    const StressOptions trying = {.budget = finding->budget, .is_plain = options->is_plain};

    if (options->samples &&
        !stress_try_samples(stress, options->samples, &trying,
                            !options->is_slow && !problem_generates(finding->oracle.problem), err))
        return false;
    finding->is_slow &= !stress->evidence.samples.are_all;
    return stress->evidence.samples.are_all ||
           (options->is_slow ? search_slowest : search_failure)(finding, options, err);
}

bool build_with_roles(Roles *roles, const Submission *submission, unsigned wanted, Error *err)
{
    AUTO(Source) source = {0};
    Error later;

    return roles_prepare_beside(
        roles, wanted,
        submission->language && submission_source(submission, &source, &later) ? &source : NULL,
        err);
}

bool finding_run(Roles *roles, const char *path, const FindingOptions *options, Finding *finding,
                 Error *err)
{
    AUTO(Submissions) found = {0};

    *finding = (Finding){.searched = !options->input,
                         .seed = options->seed,
                         .count = options->count,
                         .stress = {&finding->oracle, &finding->subject, .source = &finding->source,
                                    .needs_certainty = options->needs_certainty},
                         .is_slow = options->is_slow};
    if ((finding->searched && !roles_require_streams(roles, false, err)) ||
        (options->save_to &&
         !jury_require_possible(&(Roles){roles->host, .problem = options->save_to}, err)) ||
        !submissions_find_one(&found, roles, path, err) ||
        !build_with_roles(roles, found.items, ~0U, err) ||
        !assessments_build(&finding->programs, &found, roles->host, err))
        return false;
    const Assessment *built = finding->programs.items;
    if (!built->program.folder)
        return !built->result.fault || error_judge(err, "%s: %s", path, built->result.fault);
    finding->budget = budget_after_compiling(options->budget);
    finding->subject = subject_of(roles, &built->program, roles->problem->limits);
    if (!submission_source(&built->submission, &finding->source, err) ||
        !open_oracle(&finding->oracle, roles, err) ||
        ((finding->searched || options->samples) && !try_own_programs(finding, NULL, err)))
        return false;
    if (options->samples && !samples_check(options->samples, &finding->oracle, finding->budget,
                                           &finding->stress.evidence.samples, err))
        return false;
    if (options->input) /* The program meets only that. */
        finding->stress.evidence.samples.count = 0;
    bool tried = (options->input ? try_given : search_from_samples)(finding, options, err);
    return tried && (!(finding->stress.found || stress_broke_reference(&finding->stress)) ||
                     follow_up(finding, options, err));
}

void finding_free(Finding *finding)
{
    stress_free(&finding->stress);
    subject_close(&finding->subject);
    oracle_close(&finding->oracle);
    text_free(&finding->size_before);
    text_free(&finding->size_after);
    trace_free(&finding->trace);
    assessments_free(&finding->programs);
    text_free(&finding->saved);
    text_free(&finding->not_saved);
    source_free(&finding->source);
    free(finding->unreached.items);
}
