#include "cli/grade.h"

#include "base/clock.h"
#include "cli/reports.h"
#include "grade/grading/grade.h"
#include "search/debug/explain.h"
#include "search/diagnosis/review.h"

#include <inttypes.h>

/* For each submission. Most fixes that are found at all are found within a second or two. */
#define EXPLAIN_TIME (10 * SECOND)

static bool check_options(const Options *options, Shard *shard, Error *err)
{
    Str rest = str(options->shard), index = {0};

    if (options->all && options->fail_fast)
        return error_usage(err, "--all and --fail-fast contradict each other");
    if ((options->show_fix || options->time) && !options->explain)
        return error_usage(err, "--show-fix and --time go with --explain");
    if (options->on && (strcmp(options->on, "slurm") != 0 || options->shard))
        return error_usage(err, "--on takes only \"slurm\", and makes the shards itself");
    if (!options->on && (options->shards || options->sbatch.count))
        return error_usage(err, "--shards and --sbatch go with --on slurm");
    if (options->gradescope && (options->shard || options->on))
        return error_usage(err, "--gradescope is for one student, and takes no shards");
    if (options->shard && (options->csv || options->junit || options->html || options->feedback))
        return error_usage(err,
                           "a shard gives only JSON; ask `gauntlet merge` for the other reports");
    str_split(&rest, '/', &index);
    if (options->shard && !(str_to_int(index, &shard->index) && str_to_int(rest, &shard->count) &&
                            shard->index >= 1 && shard->index <= shard->count))
        return error_usage(err, "--shard takes K/N with K from 1 to N, not \"%s\"", options->shard);
    return true;
}

static Strings shard_command(const Invocation *call, int processors)
{
    const Options *options = &call->options;
    const struct {
        bool given;
        const char *word;
    } flags[] = {{options->all, "--all"},         {options->fail_fast, "--fail-fast"},
                 {options->explain, "--explain"}, {options->show_fix, "--show-fix"},
                 {options->resume, "--resume"},   {options->no_diagnosis, "--no-diagnosis"}};
    Strings words = {0};

    PUSH(&words, path_resolve("/proc/self/exe"));
    strings_add(&words, "grade");
    PUSH(&words, text_format("-j%d", processors));
    strings_add_all(&words, &options->carried);
    for (size_t i = 0; i < COUNT(flags); i++)
        if (flags[i].given)
            strings_add(&words, flags[i].word);
    if (options->time)
        PUSH(&words, text_format("--time=%" PRId64 "ms", MAX(options->time / MILLISECOND, 1)));
    if (options->student)
        PUSH(&words, text_format("--student=%s", options->student));
    FOR_EACH (name, &options->only_cases)
        PUSH(&words, text_format("--case=%s", *name));
    if (call->problem_is_named)
        strings_add(&words, call->problem.name);
    FOR_EACH (path, &call->operands)
        PUSH(&words, text_format("%s%s", **path == '-' ? "./" : "", *path));
    return words;
}

static bool review_and_explain(const void *options, Roles *roles, const CaseSet *cases,
                               Assessments *assessments, Error *err)
{
    const Options *given = options;
    const ReviewOptions wanted = {.diagnosis = !given->no_diagnosis,
                                  .examples = given->html || given->gradescope || given->feedback ||
                                              (given->shard && !given->no_diagnosis),
                                  .resume = given->resume};
    const ExplainOptions explaining = {given->time ? given->time : EXPLAIN_TIME, given->show_fix};

    return review(roles, cases, assessments, wanted, err) &&
           (!given->explain || explain_class(roles, cases, assessments, explaining, err));
}

static SkipRule skip_rule(const Options *given)
{
    if (given->all)
        return SKIP_NOTHING;
    return given->fail_fast ? SKIP_AFTER_FAILURE : SKIP_AFTER_THREE_TIMEOUTS;
}

static bool grade_problem(Invocation *call, Shard shard, Grading *grading, Error *err)
{
    const Options *given = &call->options;
    int processors = given->jobs ? (int)given->jobs : 1;

    if (!call->operands.count && !call->problem.submissions)
        return usage_error(call, err);
    if (!require_one_right_output(call, err))
        return false;
    AUTO(Text) command = repeat_command(call, "grade");
    AUTO(Strings) shard_words = shard_command(call, processors);
    const SlurmOptions slurm = {shard_words, &given->sbatch, (size_t)given->shards, processors};
    const GradeOptions options = {
        .paths = call->operands,
        .only_cases = given->only_cases,
        .foreign_cases = given->cases,
        .is_detailed =
            given->html || given->shard || given->feedback || given->junit || given->gradescope,
        .is_one_students = given->one_student || given->gradescope,
        .student = given->student,
        .gives_marks = given->csv || given->feedback || given->gradescope,
        .skip = skip_rule(given),
        .resume = given->resume,
        .reviewer = {review_and_explain, given, !given->no_diagnosis},
        .command = command,
        .shard = shard,
        .slurm = given->on ? &slurm : NULL,
    };
    return grade_run(&call->roles, &options, grading, err);
}

bool run_grade(Invocation *call, Error *err)
{
    const Options *given = &call->options;
    AUTO(Gradings) gradings = {0};
    AUTO(Strings) names = {0};
    Shard shard = {0};

    if (!check_options(given, &shard, err) || !take_problem_names(call, &names, err) ||
        !open_problem(call, err))
        return false;
    if (!call->problem.cases)
        return error_usage(err, "without a PROBLEM, grade needs --cases PATH");
    if (names.count > 1 && (given->shard || given->on || given->cases || given->checker ||
                            given->interactor || given->only_cases.count))
        return error_usage(
            err, "--shard, --on, --cases, --case, --checker and --interactor take one problem");
    if (given->gradescope && call->operands.count != 1)
        return error_usage(err, "--gradescope takes one PATH, with one student's files");
    if (!reports_check(call, names.count ? &names : STRINGS((char *)call->problem.name), err))
        return false;
    for (size_t i = 0; i < MAX(names.count, 1); i++) {
        PUSH(&gradings, (Grading){0});
        if (i && !switch_problem(call, names.items[i], err))
            return false;
        if (names.count > 1 && call->operands.count && !call->problem.rules.files.count)
            host_warn(&call->host,
                      "%s has no `file`, so a student's best program counts for it, whichever "
                      "problem that is meant for",
                      call->problem.name);
        if (!grade_problem(call, shard, &gradings.items[i], err))
            return false;
    }
    return reports_write(call, &gradings, err);
}
