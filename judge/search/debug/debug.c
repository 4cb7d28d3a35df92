#include "search/debug/debug.h"

#include "search/debug/examine.h"
#include "search/debug/gather.h"
#include "search/debug/ranking.h"
#include "search/debug/repair.h"
#include "search/engine/audition.h"
#include "search/engine/grounds.h"

#include <stdio.h>

static void give_up(NoFix *no_fix, int reason, const char *detail)
{
    no_fix->reason = reason;
    snprintf(no_fix->detail, sizeof no_fix->detail, "%s", detail);
}

static void open_lines(Study *study)
{
    const Source *source = study->source;

    study->lines = allocate(source->files.count, sizeof *study->lines);
    for (size_t file = 0; file < source->files.count; file++) {
        PUSH(&study->lines[file], (LineFacts){0});
        for (Str rest = buf_view(&source->files.items[file].text), line;
             str_split(&rest, '\n', &line);)
            PUSH(&study->lines[file], (LineFacts){0});
    }
}

/* The edits are built while the causes are looked for. */
static bool examine_and_build(Study *study, Workbench *bench, Error *err)
{
    Errands errands = {0};

    PUSH(&errands, workbench_open(bench, study, study->source));
    examine_plan(study, &errands);
    bool ran = errands_run(study->roles, &errands, "Examining", err);
    free(errands.items);
    study->tree = bench->board.tree;
    ran = ran && (!workbench_has_board(bench) || ranking_trace(bench, err));
    workbench_rest(bench);
    examine_conclude(study);
    return ran;
}

static void say_why_no_fix(const Workbench *bench, const char *unbuilt, bool has_ended,
                           NoFix *no_fix)
{
    if (bench->unparsed)
        give_up(no_fix, NO_FIX_NOT_PARSED, bench->unparsed);
    else if (unbuilt)
        give_up(no_fix, NO_FIX_NOT_BUILT, unbuilt);
    else if (!has_ended || study_is_over(bench->study) || no_fix->reason == NO_FIX_OUT_OF_TIME)
        no_fix->reason = NO_FIX_OUT_OF_TIME;
    else if (bench->tree.objection)
        give_up(no_fix, NO_FIX_NOT_PARSED, bench->tree.objection);
    else
        no_fix->reason = NO_FIX_FOUND;
}

/* What has been learnt stands, also when the time runs out. */
static bool study_lines(Debugging *result, Error *err)
{
    Study *study = &result->study;
    AUTO(Workbench) bench = {0};

    open_lines(study);
    bool ran = examine_and_build(study, &bench, err);
    const char *complaint = bench.board.variant.program.complaint;
    AUTO(Text) unbuilt = complaint ? text_copy(complaint) : NULL;
    ran = ran && (bench.unparsed || repair(&bench, &result->fix, &result->no_fix, err));
    workbench_rest(&bench);
    if (result->fix.standing == FIX_NONE)
        say_why_no_fix(&bench, unbuilt, ran, &result->no_fix);
    ran = ran && (result->fix.standing == FIX_PROVED || study_is_over(study) ||
                  examine_further(study, err));
    ranking_conclude(study, &result->fix, &result->suspects);
    study->tree = NULL;
    return ran;
}

static bool explain_failure(Debugging *result, Error *err)
{
    Study *study = &result->study;
    const Objection *objection = &result->stress.failure.objection;
    const char *refusal = debug_refusal(study->roles->problem, study->program);

    if (!witnesses_failures(&study->witnesses)) {
        give_up(&result->no_fix, NO_FIX_SOUGHT, "No run that was judged has failed");
        PUSH(&study->causes, objection_cause(objection));
        PUSH(&result->suspects, (Suspect){objection->file, objection->line, 1});
        return true;
    }
    if (refusal)
        give_up(&result->no_fix, NO_FIX_SOUGHT, refusal);
    return gather_witnesses(study, err) && (refusal || study_lines(result, err));
}

/* Stored cases are grounds of their own, however few they are. */
static bool require_grounds(Debugging *result, Error *err)
{
    const Study *study = &result->study;

    if (study->cases && result->stored < study->cases->cases.count)
        return error_usage(err,
                           "the time ran out after %zu of the %zu stored cases, which it passes; "
                           "give a longer --time",
                           result->stored, study->cases->cases.count);
    if (result->stored || !result->searched)
        return grounds_require_comparisons(&result->stress.evidence, &study->oracle, study->program,
                                           err);
    return stress_require_grounds(&result->stress, study->seed, err);
}

const char *debug_refusal(const Problem *problem, const Program *program)
{
    if (!language_can(program->language, ABILITY_EDITS))
        return "Lines and fixes are found only for C, C++ and Python";
    return problem->kind->has_output ? NULL
                                     : "Lines and fixes are not found for an interactive problem";
}

bool debug_run(Roles *roles, const CaseSet *cases, const Assessment *built,
               const DebugOptions *options, Debugging *result, Error *err)
{
    int64_t started = options->budget.now();
    Study *study = &result->study;

    *study = (Study){roles,
                     &result->source,
                     &built->program,
                     cases,
                     .seed = options->seed,
                     .keeps_secrets = options->keeps_secrets,
                     .subject = subject_of(roles, &built->program, roles->problem->limits)};
    result->stress = (Stress){&study->oracle, &study->subject, .source = &result->source};
    if (!submission_source(&built->submission, &result->source, err) ||
        !roles_prepare(roles, ~ROLE_BIT(ROLE_TRACER), err) ||
        !oracle_open(&study->oracle, roles, cases, ORIGIN_STRESS, err) ||
        !audition(&study->oracle, &study->subject, cases, options->failure, err))
        return false;
    study->budget = budget_after_compiling(options->budget);
    if (options->samples && !samples_check(options->samples, &study->oracle, study->budget,
                                           &result->stress.evidence.samples, err))
        return false;
    int64_t enforced = budget_enforce(study->budget);
    bool ran = gather_failure(result, options, err);
    source_keep_standard(&result->source, &built->program);
    result->is_found = witnesses_failures(&study->witnesses) || result->stress.found;
    ran = ran && (!result->is_found || explain_failure(result, err));
    bool was_cut_off = budget_lift(enforced);
    if (result->is_found && was_cut_off && !result->fix.standing && !result->no_fix.reason)
        result->no_fix.reason = NO_FIX_OUT_OF_TIME;
    result->time = study->budget.now() - started;
    return (ran || was_cut_off) && (result->is_found || require_grounds(result, err));
}

void debugging_free(Debugging *result)
{
    for (size_t file = 0; result->study.lines && file < result->source.files.count; file++)
        free(result->study.lines[file].items);
    free(result->study.lines);
    free(result->study.causes.items);
    witnesses_free(&result->study.witnesses);
    stress_free(&result->stress);
    subject_close(&result->study.subject);
    oracle_close(&result->study.oracle);
    source_free(&result->source);
    free(result->suspects.items);
    fix_free(&result->fix);
}
