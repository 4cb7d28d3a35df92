#include "debug/debug.h"

#include "cases/test_split.h"
#include "debug/examine.h"
#include "debug/repair.h"
#include "problem/load_case.h"
#include "problem/pace.h"
#include "problem/validator.h"
#include "search/editor.h"
#include "search/shrink.h"
#include "stress/stress.h"

/* Witnesses that fail, and as many that pass. Each edit that helps meets them all. */
enum { MOST_WITNESSES = 10, MOST_TIME_OUTS = 2, NEIGHBOURS = 40, MOST_SUSPECTS = 10 };

static bool run_stored(Study *study, Tester *tester, Error *err)
{
    AUTO(Attempt) attempt = {0};
    int time_outs = 0;

    for (size_t i = 0; study->cases && i < study->cases->cases.count && time_outs < MOST_TIME_OUTS;
         i++) {
        const StoredCase *stored = &study->cases->cases.items[i];
        if (!case_load(study->roles, study->cases, stored, &attempt.item, err) ||
            !tester_confirm(tester, &attempt, err))
            return false;
        time_outs += attempt.outcome.verdict == VERDICT_TLE;
        evidence_add(&study->evidence, &attempt, stored->name,
                     !case_is_public(&study->roles->problem->groups, stored->name));
        evidence_trim(&study->evidence, MOST_WITNESSES);
    }
    return true;
}

static bool run_known(Study *study, Tester *tester, const Case *failure, Error *err)
{
    AUTO(Attempt) attempt = {0};

    case_copy(&attempt.item, failure);
    if (!tester_confirm(tester, &attempt, err))
        return false;
    evidence_add(&study->evidence, &attempt, NULL, false);
    return true;
}

static bool search(Debugging *result, int64_t time, Error *err)
{
    Study *study = &result->study;
    AUTO(StressResult) found = {0};

    if (!stress_search(study->roles, study->program, study->source,
                       &(StressOptions){study->seed, 0, time, false}, &found, err))
        return false;
    if (found.reference_failed)
        return error_judge(err, "on the input from %s: %s", found.origin,
                           buf_text(&found.failure.message));
    result->searched = found.tally.inputs;
    if (found.found)
        evidence_add(&study->evidence, &found.failure, NULL, false);
    return true;
}

/* Inputs that differ little from a failing one, on both sides of the failure, tell lines apart
 * best. */
static bool add_neighbours(Study *study, Tester *tester, const Blob *input, CaseSettings settings,
                           bool is_secret, Error *err)
{
    AUTO(Attempt) attempt = {.item.settings = settings};
    KitRandom random;

    kit_seed(&random, (uint64_t)study->seed, 0);
    for (int i = 0;
         i < NEIGHBOURS && attempt.outcome.verdict != VERDICT_TLE && !study_is_over(study); i++) {
        AUTO(Validation) validation = {0};
        bool is_known = false;
        blob_copy(&attempt.item.input, input);
        if (!editor_vary(study->roles, &attempt.item.input, &random, NULL, err) ||
            !roles_validate(study->roles, &attempt.item, false, &validation, err))
            return false;
        FOR_EACH (witness, &study->evidence)
            is_known |= str_equal(blob_view(&witness->item.input), blob_view(&attempt.item.input));
        if (!validation.valid || is_known)
            continue;
        if (!roles_solve_if_quick(study->roles, &attempt.item, err) ||
            !tester_confirm(tester, &attempt, err))
            return false;
        evidence_add(&study->evidence, &attempt, NULL, is_secret);
    }
    return true;
}

static bool shrink_first(Study *study, Tester *tester, int64_t time, Error *err)
{
    const Witness *first = study->evidence.items;
    AUTO(Attempt) attempt = {
        .item = {.settings = first->item.settings, .lacks_answer = first->item.lacks_answer},
        .outcome = first->outcome};
    AUTO(Blob) shrunk = {0};
    ShrinkEffort effort = {0};
    bool is_secret = first->is_secret;

    /* An invalid input would make a right program look wrong. */
    if (!case_is_stream(&first->item) || !problem_validates(study->roles->problem) ||
        (!problem_has(study->roles->problem, ROLE_REFERENCE) && !first->item.lacks_answer))
        return true;
    blob_copy(&attempt.item.input, &first->item.input);
    blob_copy(&attempt.item.answer, &first->item.answer);
    if (!shrink_failure(tester, &attempt, (ShrinkOptions){.budget = time}, &effort, err))
        return false;
    blob_copy(&shrunk, &attempt.item.input);
    if (!str_equal(blob_view(&shrunk), blob_view(&first->item.input)))
        evidence_add(&study->evidence, &attempt, NULL, is_secret);
    return !problem_edits(study->roles->problem) ||
           add_neighbours(study, tester, &shrunk, attempt.item.settings, is_secret, err);
}

/* The weights were chosen on students' programs and their own fixes; docs/debugging.md has the
 * figures. */
static double score_of(const Study *study, int file, int line, bool weighs_coverage)
{
    const LineFacts *facts = study_line(study, file, line);
    Str text = source_line(study->source, file, line);
    double altering = facts->tried ? (double)facts->changed / facts->tried : 0;

    if (!weighs_coverage)
        return facts->cause + facts->gain;
    if (text.length <= 1 || str_is(text, "return 0;"))
        return facts->cause + facts->gain / 2;
    return facts->gain + facts->cause +
           0.5 * line_suspicion(study, facts) * (facts->changed ? 1 : 0.4) + 0.05 * altering;
}

static int suspect_order(const void *a, const void *b)
{
    const Suspect *first = a, *second = b;

    return first->score != second->score
               ? (first->score < second->score) - (first->score > second->score)
           : first->file != second->file ? first->file - second->file
                                         : first->line - second->line;
}

bool fix_next_change(const Debugging *result, ChangedLine *change)
{
    Str before = buf_view(&result->source.files.items[result->fix.file].text),
        after = buf_view(&result->fix.text);

    for (int line = 1;
         str_split(&before, '\n', &change->before) && str_split(&after, '\n', &change->after);
         line++) {
        if (line <= change->line || str_equal(str_trim(change->before), str_trim(change->after)))
            continue;
        *change = (ChangedLine){line, str_trim(change->before), str_trim(change->after)};
        return true;
    }
    return false;
}

static void rank(Debugging *result)
{
    enum { OF_A_FIX = 3 };
    AUTO(TestReport) tests = {0};

    /* A driver's tests are one run, so coverage cannot tell the failing ones' lines from the rest.
     */
    tests_expected(&tests, result->study.roles->problem,
                   &result->study.evidence.items[0].item.answer);
    result->suspects.count = 0;
    for (size_t file = 0; file < result->source.files.count; file++)
        for (size_t line = 1; line < result->study.lines[file].count &&
                              !result->source.files.items[file].is_teachers;
             line++) {
            Suspect suspect = {(int)file, (int)line,
                               score_of(&result->study, (int)file, (int)line, !tests.count)};
            ChangedLine change = {.line = (int)line - 1};
            if (result->fix.text.length && suspect.file == result->fix.file &&
                fix_next_change(result, &change) && change.line == suspect.line)
                suspect.score += OF_A_FIX;
            if (suspect.score > 0)
                PUSH(&result->suspects, suspect);
        }
    SORT(&result->suspects, suspect_order);
    result->suspects.count = MIN(result->suspects.count, MOST_SUSPECTS);
}

static bool study_lines(Debugging *result, Error *err)
{
    Study *study = &result->study;

    study->lines = allocate(result->source.files.count, sizeof *study->lines);
    for (size_t file = 0; file < result->source.files.count; file++) {
        PUSH(&study->lines[file], (LineFacts){0});
        for (Str rest = buf_view(&result->source.files.items[file].text), line;
             str_split(&rest, '\n', &line);)
            PUSH(&study->lines[file], (LineFacts){0});
    }
    if (!examine(study, err))
        return false;
    rank(result);
    if (!repair(study,
                result->suspects.count ? result->suspects.items[0].file : (int)result->source.main,
                &result->fix, err))
        return false;
    rank(result);
    return true;
}

const char *debug_refusal(const Problem *problem, const Program *program)
{
    if (!language_can(program->language, ABILITY_EDITS))
        return "Lines and fixes are found only for C and C++";
    return problem->kind->has_output ? NULL
                                     : "Lines and fixes are not found for an interactive problem";
}

bool debug_run(Roles *roles, const CaseSet *cases, const Assessment *built,
               const DebugOptions *options, Debugging *result, Error *err)
{
    int64_t started = clock_now();
    Study *study = &result->study;
    AUTO(Tester) tester = {0};

    *study = (Study){roles,
                     &result->source,
                     &built->program,
                     cases,
                     started + options->time,
                     options->seed,
                     .keeps_secrets = options->keeps_secrets};
    tester_init(&tester, roles, &built->program, roles->problem->limits);
    if (!submission_source(&built->submission, &result->source, err) ||
        !roles_prepare(roles, ~ROLE_BIT(ROLE_TRACER), err) || !run_stored(study, &tester, err) ||
        (options->failure && !run_known(study, &tester, options->failure, err)) ||
        (!evidence_failures(&study->evidence) && study_generates(study) &&
         !search(result, options->time / 2, err)))
        return false;
    source_keep_standard(&result->source, &built->program);
    result->is_found = evidence_failures(&study->evidence);
    if (result->is_found && !shrink_first(study, &tester, options->time / 10, err))
        return false;
    evidence_trim(&study->evidence, MOST_WITNESSES);
    tester_close(&tester);
    result->refusal = debug_refusal(roles->problem, &built->program);
    bool ran = !result->is_found || result->refusal || study_lines(result, err);
    result->time = clock_now() - started;
    result->is_out_of_time =
        result->is_found && !result->refusal && !result->fix.text.length && study_is_over(study);
    return ran;
}

void debugging_free(Debugging *result)
{
    for (size_t file = 0; result->study.lines && file < result->source.files.count; file++)
        free(result->study.lines[file].items);
    free(result->study.lines);
    free(result->study.causes.items);
    evidence_free(&result->study.evidence);
    source_free(&result->source);
    free(result->suspects.items);
    buf_free(&result->fix.text);
}
