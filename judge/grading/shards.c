#include "grading/shards.h"

#include "feedback/review.h"
#include "report/json.h"
#include "results/journal.h"

#include <math.h>

enum { MOST_SHARDS = 100000 };

static char *copy_at(const json_t *object, const char *key)
{
    return json_text_at(object, key) ? text_copy(json_text_at(object, key)) : NULL;
}

static const char *keep_at(Merged *merged, const json_t *object, const char *key)
{
    return arena_keep(&merged->arena, str_copy(str(json_text_at(object, key))));
}

static double number_at(const json_t *object, const char *key)
{
    return MIN(MAX(json_number_value(json_object_get(object, key)), 0), 1e12);
}

static Strings texts_at(const json_t *object, const char *key)
{
    const json_t *list = json_object_get(object, key);
    Strings texts = {0};

    for (size_t i = 0; i < json_array_size(list); i++)
        PUSH(&texts, str_copy(str(json_string_value(json_array_get(list, i)))));
    return texts;
}

static bool read_header(Merged *merged, const json_t *root, Error *err)
{
    const json_t *shard = json_object_get(root, "shard"), *groups = json_object_get(root, "groups");
    Problem *problem = &merged->problem;
    AUTO(Strings) names = texts_at(shard, "cases");

    *problem = problem_defaults(keep_at(merged, root, "problem"));
    problem->noun = keep_at(merged, shard, "noun");
    problem->limits.time = llround(number_at(root, "time_limit_ms") * 1000);
    problem->limits.memory = (int64_t)number_at(root, "memory_limit_kib") * KIB;
    for (size_t i = 0; i < MIN(json_array_size(groups), MOST_GROUPS); i++) {
        const json_t *group = json_array_get(groups, i);
        PUSH(&problem->groups, (Group){keep_at(merged, group, "name"), texts_at(group, "cases"),
                                       number_at(group, "points"),
                                       str_is(str(json_text_at(group, "scoring")), "each"),
                                       json_is_true(json_object_get(group, "public")), ""});
    }
    FOR_EACH (name, &names)
        PUSH(&merged->cases.cases, (StoredCase){.name = text_copy(*name)});
    merged->layers = texts_at(root, "sandbox");
    merged->grading = (Grading){
        problem,         &merged->layers,      &merged->cases,
        &merged->scheme, &merged->submissions, .command = keep_at(merged, shard, "command")};
    return names.count && problem->limits.time
               ? scheme_open(&merged->scheme, problem, &merged->cases, true, err)
               : error_usage(err, "it is damaged");
}

static const Language *stand_in_language(Merged *merged, const json_t *object)
{
    if (!json_text_at(object, "language"))
        return NULL;
    Language *language = arena_allocate(&merged->arena, 1, sizeof *language);
    language->name = language->title = keep_at(merged, object, "language");
    /* The half keeps the limit from being rounded down when it is worked out again. */
    language->time_factor =
        (number_at(object, "time_limit_ms") * 1000 + 0.5) / (double)merged->problem.limits.time;
    return language;
}

static bool read_submission(Merged *merged, const json_t *object, Error *err)
{
    const json_t *student = json_object_get(object, "student"),
                 *failure = json_object_get(object, "failure");
    const json_t *cases = json_object_get(object, "cases"),
                 *shard = json_object_get(object, "shard");
    size_t count = merged->cases.cases.count;

    submissions_add(&merged->submissions, keep_at(merged, object, "path"),
                    stand_in_language(merged, object));
    Submission *submission = &merged->submissions.items[merged->submissions.count - 1];
    submission->order = (size_t)number_at(shard, "order");
    submission->student =
        (Student){copy_at(student, "name"), copy_at(student, "id"), copy_at(shard, "prefix"),
                  json_is_true(json_object_get(object, "late")), false};
    submission->notes = texts_at(object, "notes");
    submission->message = str_copy(str(json_text_at(object, "message")));
    submission->input = str_copy(str(json_text_at(failure, "input")));
    submission->expected = str_copy(str(json_text_at(failure, "expected")));
    submission->output = str_copy(str(json_text_at(failure, "output")));
    submission->explanation = copy_at(object, "explanation");
    submission->fault = copy_at(object, "fault");
    submission->outcomes = allocate(count, sizeof(Outcome));
    review_from_json(object, submission);
    bool whole = verdict_of_code(json_text_at(object, "verdict"), &submission->verdict) &&
                 json_array_size(cases) == count;
    for (size_t i = 0; whole && i < count; i++) {
        whole = outcome_from_json(json_array_get(cases, i), &submission->outcomes[i]);
        submission->passed += submission->outcomes[i].verdict == VERDICT_AC;
        if (verdict_fails(submission->outcomes[i].verdict))
            submission->failed_case = MIN(submission->failed_case, i);
    }
    return whole || error_usage(err, "the result of %s is damaged", submission->path);
}

/* A layer counts for the run only if every shard had it. */
static void intersect_layers(Merged *merged, const json_t *root)
{
    AUTO(Strings) theirs = texts_at(root, "sandbox");
    AUTO(Strings) ours = merged->layers;

    merged->layers = (Strings){0};
    FOR_EACH (layer, &ours)
        if (strings_contain(&theirs, *layer))
            strings_add(&merged->layers, *layer);
}

typedef struct {
    const char *run, *first;
    size_t count;
    const char **paths; /* Of each shard so far, counted from 1. */
} Roll;

static bool read_shard(Merged *merged, Roll *roll, const char *path, Error *err)
{
    json_error_t problem;
    AUTO(Json) root = json_load_file(path, 0, &problem);
    const json_t *shard = json_object_get(root, "shard"),
                 *submissions = json_object_get(root, "submissions");
    size_t index = (size_t)number_at(shard, "index"), count = (size_t)number_at(shard, "count");

    if (!root)
        return error_usage(err, "it is no whole shard: %s", problem.text);
    if (number_at(root, "format") > RESULT_FORMAT)
        return error_usage(err, "it is from a newer gauntlet");
    if (!index || index > count || count > MOST_SHARDS || !json_text_at(shard, "run") ||
        !json_is_array(submissions))
        return error_usage(err, "it is not the output of `gauntlet grade --shard K/N`");
    if (!roll->run) {
        *roll = (Roll){keep_at(merged, shard, "run"), path, count,
                       arena_allocate(&merged->arena, count + 1, sizeof(char *))};
        if (!read_header(merged, root, err))
            return false;
    }
    if (count != roll->count || strcmp(roll->run, json_text_at(shard, "run")) != 0)
        return error_usage(err,
                           "it is from a different run than %s: the submissions, cases, settings "
                           "or number of shards differ",
                           roll->first);
    if (roll->paths[index])
        return error_usage(err, "it is shard %zu, and so is %s", index, roll->paths[index]);
    roll->paths[index] = path;
    intersect_layers(merged, root);
    for (size_t i = 0; i < json_array_size(submissions); i++)
        if (!read_submission(merged, json_array_get(submissions, i), err))
            return false;
    return true;
}

static int run_order(const void *a, const void *b)
{
    const Submission *first = a, *second = b;
    return (first->order > second->order) - (first->order < second->order);
}

bool shards_merge(Merged *merged, const Strings *paths, Error *err)
{
    AUTO(Buf) missing = {0};
    Roll roll = {0};

    FOR_EACH (path, paths)
        if (!read_shard(merged, &roll, *path, err))
            return error_wrap(err, "%s", *path);
    for (size_t i = 1; i <= roll.count; i++)
        if (!roll.paths[i])
            buf_printf(&missing, "%s%zu/%zu", missing.length ? ", " : "", i, roll.count);
    SORT(&merged->submissions, run_order);
    if (missing.length)
        return error_usage(err, "shards are missing: %s", buf_text(&missing));
    return merged->submissions.count || error_usage(err, "the shards hold no submission");
}

void merged_free(Merged *merged)
{
    FOR_EACH (group, &merged->problem.groups)
        strings_free(&group->cases);
    free(merged->problem.groups.items);
    strings_free(&merged->layers);
    cases_close(&merged->cases);
    scheme_free(&merged->scheme);
    submissions_free(&merged->submissions);
    arena_free(&merged->arena);
}
