#include "grade/grading/grade.h"

#include "base/clock.h"
#include "generate/as_planned.h"
#include "generate/stale.h"
#include "grade/grading/best_program.h"
#include "grade/grading/exhibits.h"
#include "grade/grading/idle.h"
#include "grade/grading/lone_checker.h"
#include "grade/grading/matrix.h"
#include "grade/submission/class.h"
#include "grade/submission/programs.h"
#include "run/problem/load_case.h"
#include "run/trial/convention.h"
#include "run/trial/trial.h"
#include "workspace/archive/archive.h"
#include "workspace/cases/test_split.h"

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
            stored_case_free(item);
    }
    set->cases.count = kept;
    return true;
}
static bool keep_student(Submissions *list, const char *wanted, Error *err)
{
    size_t kept = 0;

    FOR_EACH (submission, list) {
        const Student *student = &submission->student;
        if (student->id ? str_is(str(student->id), wanted) || str_is(str(student->name), wanted)
                        : !strcmp(submission->path, wanted))
            list->items[kept++] = *submission;
        else
            submission_free(submission);
    }
    list->count = kept;
    return kept || error_usage(err, "no student has the id or the name \"%s\"", wanted);
}

static bool find_submissions(Roles *roles, const GradeOptions *options, Submissions *list,
                             Error *err)
{
    const OwnSetup *setup = &roles->host->config->own;

    FOR_EACH (path, &options->paths) {
        size_t before = list->count;
        if (!(options->is_one_students ? class_find_one_student : class_find)(list, roles, *path,
                                                                              err) ||
            ((options->gives_marks || options->shard.count) &&
             !class_check_repeats(list, before, err)) ||
            !submissions_set_up(list, before, setup,
                                path_is_folder(*path) || archive_extension(*path), err))
            return false;
    }
    return (options->paths.count ||
            (submissions_find(list, roles, roles->problem->submissions, err) &&
             submissions_set_up(list, 0, setup, true, err))) &&
           (!options->student || keep_student(list, options->student, err));
}

/* Of the contents alone, so that shards from different machines and folders agree. Shards
 * store it: see hash.h. */
static bool identify_run(const Matrix *matrix, const Submissions *list, Shard *shard, Error *err)
{
    const Problem *problem = matrix->roles->problem;
    Hash hash = hash_start();

    if (!roles_prepare(matrix->roles, JUDGING_ROLES, err) ||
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
        if (matrix->scheme->required_by[i])
            hash_number(&hash, (int64_t)matrix->scheme->required_by[i]);
    }
    FOR_EACH (group, &problem->groups)
        hash_number(&hash, (int64_t)(group->points * 1e6) * 2 + group->per_case);
    graders_hash(&problem->graders, &hash);
    FOR_EACH (submission, list) {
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

/* Students are dealt out in turn, each with all their programs. `orders` gets the place that each
 * of those that are kept had. */
static void keep_shard(Submissions *list, const Shard *shard, size_t *orders)
{
    size_t kept = 0;

    for (size_t first = 0, end = 0, turn = 0; first < list->count; first = end, turn++) {
        while (++end < list->count && same_student(&list->items[first], &list->items[end]))
            continue;
        for (size_t i = first; i < end; i++) {
            if (!shard->count || turn % (size_t)shard->count == (size_t)shard->index - 1) {
                orders[kept] = i;
                list->items[kept++] = list->items[i];
            } else {
                submission_free(&list->items[i]);
            }
        }
    }
    list->count = kept;
}

static void warn_of_unscored_cases(const Roles *roles, const GradeOptions *options,
                                   const CaseSet *cases)
{
    AUTO(Text) unscored = options->foreign_cases ? NULL : describe_unscored(roles->problem, cases);

    if (unscored)
        host_warn(roles->host, "%s", unscored);
}

/* The option that leaves out cases that count for the score, or NULL. */
static const char *option_against_marks(const Problem *problem, const GradeOptions *options)
{
    if (options->only_cases.count)
        return "--case";
    return options->skip == SKIP_AFTER_FAILURE && problem_is_scored(problem) ? "--fail-fast" : NULL;
}

static bool grade_here(Roles *roles, const GradeOptions *options, const CaseSet *cases,
                       Submissions *list, Grading *grading, Error *err)
{
    const Problem *problem = roles->problem;
    const Matrix matrix = {roles,
                           cases,
                           options->skip,
                           &grading->scheme,
                           options->resume ? JOURNAL_RESUME : JOURNAL_RECORD,
                           options->is_detailed};

    *grading = (Grading){text_copy(problem->name),
                         text_copy(problem->noun),
                         text_copy(options->command),
                         problem->kind,
                         problem_has(problem, ROLE_CHECKER),
                         problem->limits.time,
                         problem->limits.memory,
                         sandbox_layers(&roles->host->sandbox),
                         grading->scheme,
                         .shard = options->shard,
                         .skips_diagnosis = !options->reviewer.diagnoses,
                         .lacks_marks = option_against_marks(problem, options) != NULL};
    size_t *orders = arena_allocate(&grading->arena, list->count, sizeof *orders);
    if (grading->shard.count && !identify_run(&matrix, list, &grading->shard, err))
        return false;
    keep_shard(list, &grading->shard, orders);
    if (!matrix_run(&matrix, list, &grading->assessments, err))
        return false;
    AUTO(Text) withheld = grading_describe_withheld(grading);
    FOR_EACH (graded, &grading->assessments) {
        graded->order = *orders++;
        if (withheld)
            strings_add(&graded->submission.notes, withheld);
    }
    keep_best(&grading->assessments, &grading->scheme);
    grading_collect_inputs(grading, cases);
    if (options->is_detailed)
        grading_collect_listings(grading);
    return options->reviewer.run(options->reviewer.context, roles, cases, &grading->assessments,
                                 err);
}

bool grade_run(Roles *roles, const GradeOptions *options, Grading *grading, Error *err)
{
    int64_t started = clock_now();
    AUTO(CaseSet) cases = {0};
    AUTO(Scheme) scheme = {0};
    AUTO(Submissions) list = {0};
    AUTO(IdleFinding) idle = {0};

    if (options->gives_marks && option_against_marks(roles->problem, options))
        return error_usage(err,
                           "%s leaves out cases that count, so there would be no marks for --csv, "
                           "--feedback or --gradescope",
                           option_against_marks(roles->problem, options));
    if (!roles_open_cases(roles, &cases, err))
        return false;
    cases_warn(&cases, roles->host->observer);
    if ((options->gives_marks && !cases_require_all_used(&cases, err)) ||
        (!options->foreign_cases && !plan_require_followed(roles->problem, &cases, err)))
        return false;
    bool is_alone = checker_judges_alone(roles->problem, &cases);
    /* All cases tell whether the problem is sound. But old answers are the likelier cause, if it is
     * not. */
    if (!cases_split_tests(&cases, roles->problem, err) ||
        (!is_alone && !conventions_try_on_cases(roles, &cases, err)) ||
        !idle_try(roles, &cases, &idle, err) || !select_cases(&cases, &options->only_cases, err) ||
        !answers_require_current(roles, &cases, err) ||
        !idle_require_sound(&idle, roles->problem, err) ||
        !scheme_open(&scheme, roles->problem, &cases,
                     options->only_cases.count || options->foreign_cases, err) ||
        !find_submissions(roles, options, &list, err) ||
        !lone_interactor_try(roles, &cases, &list, err) ||
        (is_alone && !lone_checker_try(roles, &cases, &list, err)))
        return false;
    warn_of_unscored_cases(roles, options, &cases);
    if (!options->slurm) {
        grading->scheme = scheme;
        scheme = (Scheme){0};
    }
    bool graded = options->slurm
                      ? slurm_grade(roles->host, *options->slurm, list.count, grading, err)
                      : grade_here(roles, options, &cases, &list, grading, err);
    grading->time = clock_now() - started;
    return graded;
}
