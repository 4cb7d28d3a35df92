#include "base/clock.h"
#include "cases/manifest.h"
#include "cli/reports.h"
#include "feedback/explain.h"
#include "feedback/review.h"
#include "grading/best_program.h"
#include "grading/matrix.h"
#include "grading/shards.h"
#include "grading/slurm.h"
#include "problem/load_case.h"
#include "submission/class.h"

static bool select_cases(CaseSet *set, const Strings *patterns, Error *err)
{
    size_t kept = 0;

    FOR_EACH (pattern, patterns) {
        bool used = false;
        FOR_EACH (item, &set->cases)
            used |= name_matches(&(Strings){pattern, 1, 0}, item->name);
        if (!used)
            return error_usage(err, "%s has no case %s", set->folder, *pattern);
    }
    FOR_EACH (item, &set->cases) {
        if (!patterns->count || name_matches(patterns, item->name))
            set->cases.items[kept++] = *item;
        else
            free(item->name);
    }
    set->cases.count = kept;
    return true;
}

static bool find_submissions(Invocation *call, Submissions *list, Error *err)
{
    if (!call->operands.count && !call->problem.submissions)
        return usage_error(call, err);
    if (!call->operands.count &&
        !submissions_find(list, &call->host, call->problem.submissions, err))
        return false;
    FOR_EACH (path, &call->operands)
        if (!class_find(list, &call->host, *path, err))
            return false;
    for (size_t i = 0; i < list->count; i++)
        list->items[i].order = i;
    return true;
}

static bool check_options(const Options *options, Shard *shard, Error *err)
{
    Str rest = str(options->shard), index = {0};

    if (options->all && options->fail_fast)
        return error_usage(err, "--all and --fail-fast contradict each other");
    if (options->on && (strcmp(options->on, "slurm") != 0 || options->shard))
        return error_usage(err, "--on takes only \"slurm\", and makes the shards itself");
    if (!options->on && (options->shards || options->sbatch.count))
        return error_usage(err, "--shards and --sbatch go with --on slurm");
    if (options->shard && (options->csv || options->junit || options->html || options->feedback))
        return error_usage(err,
                           "a shard gives only JSON; ask `gauntlet merge` for the other reports");
    str_split(&rest, '/', &index);
    if (options->shard && !(str_to_int(index, &shard->index) && str_to_int(rest, &shard->count) &&
                            shard->index >= 1 && shard->index <= shard->count))
        return error_usage(err, "--shard takes K/N with K from 1 to N, not \"%s\"", options->shard);
    return true;
}

/* Of the contents alone, so that shards from different machines and folders agree. */
static bool identify_run(const Matrix *matrix, Shard *shard, Error *err)
{
    const Problem *problem = matrix->roles->problem;
    Hash hash = hash_start();

    if (!roles_prepare(matrix->roles, ROLE_BIT(ROLE_CHECKER), err) ||
        !cases_key_all(matrix->roles, matrix->cases, err))
        return false;
    Digest judging = trial_digest(matrix->roles);
    hash_field(&hash, str(judging.hex));
    hash_field(&hash, str(problem->name));
    hash_number(&hash, matrix->skip);
    for (size_t i = 0; i < matrix->cases->cases.count; i++) {
        hash_field(&hash, str(matrix->cases->cases.items[i].name));
        hash_field(&hash, str(matrix->cases->cases.items[i].key.hex));
        hash_number(&hash, (int64_t)matrix->scheme->members[i]);
    }
    FOR_EACH (group, &problem->groups)
        hash_number(&hash, (int64_t)(group->points * 1e6) * 2 + group->per_case);
    FOR_EACH (submission, matrix->submissions) {
        AUTO(Source) source = {0};
        if (submission->language && !submission_source(submission, &source, err))
            return false;
        Digest text = submission->language ? source_digest(&source) : (Digest){{0}};
        hash_field(&hash, str(text.hex));
        hash_field(&hash, str(submission->student.id));
        hash_number(&hash, submission->language
                               ? limits_for(problem->limits, submission->language).time
                               : 0);
    }
    shard->run = hash_finish(&hash);
    return true;
}

/* Students are dealt out in turn, each with all their programs. */
static void keep_shard(Submissions *list, const Shard *shard)
{
    size_t kept = 0;

    for (size_t first = 0, end = 0, turn = 0; first < list->count; first = end, turn++) {
        while (++end < list->count && same_student(&list->items[first], &list->items[end]))
            continue;
        for (size_t i = first; i < end; i++) {
            if (turn % (size_t)shard->count == (size_t)shard->index - 1)
                list->items[kept++] = list->items[i];
            else
                submission_free(&list->items[i]);
        }
    }
    list->count = kept;
}

static Strings shard_command(const Invocation *call, int processors)
{
    const Options *options = &call->options;
    const struct {
        bool given;
        const char *word;
    } flags[] = {{options->all, "--all"},
                 {options->fail_fast, "--fail-fast"},
                 {options->explain, "--explain"},
                 {options->resume, "--resume"},
                 {options->no_diagnosis, "--no-diagnosis"}};
    Strings words = {0};

    PUSH(&words, path_resolve("/proc/self/exe"));
    strings_add(&words, "grade");
    PUSH(&words, text_format("-j%d", processors));
    strings_add_all(&words, &options->carried);
    for (size_t i = 0; i < COUNT(flags); i++)
        if (flags[i].given)
            strings_add(&words, flags[i].word);
    FOR_EACH (name, &options->only_cases)
        PUSH(&words, text_format("--case=%s", *name));
    if (call->problem_is_named)
        strings_add(&words, call->problem.name);
    FOR_EACH (path, &call->operands)
        PUSH(&words, text_format("%s%s", **path == '-' ? "./" : "", *path));
    return words;
}

static bool grade_on_slurm(Invocation *call, size_t submissions, int64_t started, Error *err)
{
    enum { PER_SHARD = 25, MOST_BY_DEFAULT = 200 };
    AUTO(Text) prefix = path_resolve("gauntlet-shards-");
    AUTO(TempFolder) folder = NULL;
    AUTO(Strings) paths = {0};
    AUTO(Merged) merged = {0};
    int processors = call->options.jobs ? (int)call->options.jobs : 1;
    size_t shards = call->options.shards ? (size_t)call->options.shards
                                         : MIN(2 + submissions / PER_SHARD, MOST_BY_DEFAULT);

    if (!temp_folder_make(prefix, &folder, err))
        return false;
    AUTO(Strings) command = shard_command(call, processors);
    shards = MIN(shards, submissions);
    for (size_t i = 1; i <= shards; i++)
        PUSH(&paths, text_format("%s/%zu.json", folder, i));
    if (!slurm_run(&call->host,
                   &(SlurmRun){command, &call->options.sbatch, shards, processors, folder}, err) ||
        !shards_merge(&merged, &paths, err))
        return false;
    merged.grading.time = clock_now() - started;
    return reports_write(call, &merged.grading, err);
}

static void warn_of_doubtful_marks(const Invocation *call, const CaseSet *cases)
{
    const Options *options = &call->options;
    const StoredCase *stale = manifest_find_stale(cases);
    AUTO(Text) unscored = options->cases ? NULL : describe_unscored(&call->problem, cases);
    bool gives_marks = options->csv || options->feedback;

    if (stale)
        host_warn(&call->host, "%s/%s.in has changed since its answer was made; run `gauntlet gen`",
                  cases->folder, stale->name);
    if (unscored)
        host_warn(&call->host, "%s", unscored);
    if (gives_marks && options->only_cases.count)
        host_warn(&call->host, "these are not final marks: --case leaves cases out");
    if (gives_marks && options->fail_fast && call->problem.groups.count)
        host_warn(
            &call->host,
            "these are not final marks: --fail-fast gives nothing for the cases that it skips");
}

bool run_grade(Invocation *call, Error *err)
{
    const Options *options = &call->options;
    int64_t started = clock_now();
    AUTO(CaseSet) cases = {0};
    AUTO(Scheme) scheme = {0};
    AUTO(Submissions) list = {0};
    Shard shard = {0};
    Matrix matrix = {&call->roles,
                     &cases,
                     &list,
                     options->all         ? SKIP_NOTHING
                     : options->fail_fast ? SKIP_AFTER_FAILURE
                                          : SKIP_AFTER_THREE_TIMEOUTS,
                     &scheme,
                     options->resume ? JOURNAL_RESUME : JOURNAL_RECORD};
    ReviewOptions wanted = {!options->no_diagnosis,
                            options->html || options->feedback ||
                                (options->shard && !options->no_diagnosis),
                            options->resume};

    if (!check_options(options, &shard, err) || !open_problem(call, err) ||
        !reports_check(call, err) ||
        !cases_open(&cases, call->problem.cases, CASES_READ, call->host.observer, err) ||
        !select_cases(&cases, &options->only_cases, err) || !cases_require_gradable(&cases, err) ||
        !scheme_open(&scheme, &call->problem, &cases, options->only_cases.count || options->cases,
                     err) ||
        !find_submissions(call, &list, err) || (shard.count && !identify_run(&matrix, &shard, err)))
        return false;
    warn_of_doubtful_marks(call, &cases);
    if (options->on)
        return grade_on_slurm(call, list.count, started, err);
    if (shard.count)
        keep_shard(&list, &shard);
    if (!submissions_build(&list, &call->host, err) || !matrix_run(&matrix, err))
        return false;
    keep_best(&list, &scheme);
    if ((options->explain && !explain_failures(&call->roles, &cases, &list, err)) ||
        !review(&call->roles, &cases, &list, wanted, err))
        return false;
    AUTO(Text) command = repeat_command(call, "grade");
    AUTO(Strings) layers = sandbox_layers(&call->host.sandbox);
    return reports_write(call,
                         &(Grading){&call->problem, &layers, &cases, &scheme, &list, command,
                                    clock_now() - started, shard},
                         err);
}
