#include "grade/grading/shards.h"

enum { MOST_SHARDS = 100000 };

/* A layer counts for the run only if every shard had it. */
static void intersect_layers(Grading *merged, const json_t *root)
{
    AUTO(Strings) theirs = json_texts_at(root, "sandbox");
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
} Seen;

static bool read_shard(Grading *merged, Seen *seen, const char *path, Error *err)
{
    json_error_t problem;
    AUTO(Json) root = json_load_file(path, 0, &problem);
    const json_t *shard = json_object_get(root, "shard"),
                 *assessments = json_object_get(root, "submissions");
    size_t index = (size_t)json_amount_at(shard, "index"),
           count = (size_t)json_amount_at(shard, "count");

    if (!root)
        return error_usage(err, "it is no whole shard: %s", problem.text);
    if (json_amount_at(root, "format") > RESULT_FORMAT)
        return error_usage(err, "it is from a newer gauntlet");
    if (!index || index > count || count > MOST_SHARDS || !json_text_at(shard, "run") ||
        !json_is_array(assessments))
        return error_usage(err, "it is not the output of `gauntlet grade --shard K/N`");
    if (!seen->run) {
        *seen = (Seen){arena_keep(&merged->arena, json_copy_at(shard, "run")), path, count,
                       arena_allocate(&merged->arena, count + 1, sizeof(char *))};
        if (!grading_load_header(merged, root))
            return error_usage(err, "it is damaged");
    }
    if (count != seen->count || strcmp(seen->run, json_text_at(shard, "run")) != 0)
        return error_usage(err,
                           "it is from a different run than %s: the submissions, cases, settings "
                           "or number of shards differ",
                           seen->first);
    if (seen->paths[index])
        return error_usage(err, "it is shard %zu, and so is %s", index, seen->paths[index]);
    seen->paths[index] = path;
    merged->lacks_marks |= json_is_true(json_object_get(shard, "no_marks"));
    intersect_layers(merged, root);
    json_object_update(merged->inputs, json_object_get(shard, "inputs"));
    json_object_update(merged->extras, json_object_get(shard, "extras"));
    for (size_t i = 0; i < json_array_size(assessments); i++) {
        Assessment graded = {0};
        bool whole = assessment_load(&graded, &merged->scheme, json_array_get(assessments, i));
        PUSH(&merged->assessments, graded);
        if (!whole)
            return error_usage(err, "the result of %s is damaged",
                               graded.submission.path ? graded.submission.path : "a submission");
    }
    return true;
}

static int run_order(const void *a, const void *b)
{
    const Assessment *first = a, *second = b;
    return (first->order > second->order) - (first->order < second->order);
}

bool shards_merge(Grading *merged, const Strings *paths, Error *err)
{
    AUTO(Buf) missing = {0};
    Seen seen = {0};

    FOR_EACH (path, paths)
        if (!read_shard(merged, &seen, *path, err))
            return error_wrap(err, "%s", *path);
    for (size_t i = 1; i <= seen.count; i++)
        if (!seen.paths[i])
            buf_printf(&missing, "%s%zu/%zu", missing.length ? ", " : "", i, seen.count);
    SORT(&merged->assessments, run_order);
    if (missing.length)
        return error_usage(err, "shards are missing: %s", buf_text(&missing));
    return merged->assessments.count || error_usage(err, "the shards hold no submission");
}
