#include "grade/grading/grading.h"

#include "workspace/config/problem_write.h"

json_t *grading_store_header(const Grading *grading)
{
    const Shard *shard = &grading->shard;
    json_t *groups = json_array(),
           *root =
               json_pack("{sisosososIsoso}", "format", RESULT_FORMAT, "problem",
                         json_text(grading->problem), "sandbox", json_texts(&grading->layers),
                         "time_limit_ms", json_milliseconds(grading->time_limit),
                         "memory_limit_kib", (json_int_t)(grading->memory_limit / KIB), "max_score",
                         json_amount(scheme_most(&grading->scheme)), "groups", groups);

    FOR_EACH (group, &grading->scheme.groups)
        json_array_append_new(groups, group_json(group));
    if (grading->scheme.graders.count)
        json_put(root, "graders", graders_json(&grading->scheme.graders));
    if (scheme_withheld(&grading->scheme) > 0)
        json_put(root, "secret_points", json_amount(scheme_withheld(&grading->scheme)));
    if (shard->count)
        json_put(root, "shard",
                 json_pack("{sIsIsssososssbso}", "index", (json_int_t)shard->index, "count",
                           (json_int_t)shard->count, "run", shard->run.hex, "noun",
                           json_text(grading->noun), "command", json_text(grading->command), "kind",
                           grading->kind->name, "checker", grading->has_checker, "cases",
                           json_texts(&grading->scheme.cases)));
    if (shard->count) {
        json_put(json_object_get(root, "shard"), "inputs", json_incref(grading->inputs));
        if (json_object_size(grading->extras))
            json_put(json_object_get(root, "shard"), "extras", json_incref(grading->extras));
        json_put(json_object_get(root, "shard"), "no_diagnosis",
                 json_boolean(grading->skips_diagnosis));
        json_put(json_object_get(root, "shard"), "no_marks", json_boolean(grading->lacks_marks));
    }
    return root;
}

bool grading_load_header(Grading *grading, const json_t *root)
{
    const json_t *shard = json_object_get(root, "shard"), *list = json_object_get(root, "groups");
    const char *kind = json_text_at(shard, "kind"); /* The first release's shards have none. */
    Groups groups = {0};
    Graders graders = {0};
    bool whole = json_array_size(list) <= MOST_GROUPS &&
                 graders_load(json_object_get(root, "graders"), &graders, &grading->arena);

    for (size_t i = 0; whole && i < json_array_size(list); i++) {
        const json_t *group = json_array_get(list, i);
        PUSH(
            &groups,
            (Group){arena_keep(&grading->arena, json_copy_at(group, "name")),
                    strings_keep(&grading->arena, json_texts_at(group, "cases")),
                    json_amount_at(group, "points"),
                    str_is(str(json_text_at(group, "scoring")), "each"),
                    .is_withheld = json_is_true(json_object_get(group, "withheld")),
                    .public = json_is_true(json_object_get(group, "public")),
                    .stops_at_failure = json_is_true(json_object_get(group, "stop_at_failure")),
                    .required = strings_keep(&grading->arena, json_texts_at(group, "require_pass")),
                    .required_groups =
                        strings_keep(&grading->arena, json_texts_at(group, "require_one_of"))});
        whole = groups.items[i].name;
    }
    arena_keep(&grading->arena, groups.items);
    *grading = (Grading){json_copy_at(root, "problem"),
                         json_copy_at(shard, "noun"),
                         json_copy_at(shard, "command"),
                         kind ? problem_kind_named(kind) : &PROBLEM_KINDS[KIND_BATCH],
                         json_is_true(json_object_get(shard, "checker")),
                         json_time_at(root, "time_limit_ms"),
                         (int64_t)json_amount_at(root, "memory_limit_kib") * KIB,
                         json_texts_at(root, "sandbox"),
                         scheme_of(groups, graders, json_texts_at(shard, "cases")),
                         .arena = grading->arena,
                         .inputs = json_object(),
                         .extras = json_object(),
                         .skips_diagnosis = json_is_true(json_object_get(shard, "no_diagnosis")),
                         .lacks_marks = json_is_true(json_object_get(shard, "no_marks"))};
    return whole && grading->problem && grading->noun && grading->command && grading->kind &&
           grading->time_limit && grading->scheme.cases.count;
}

char *grading_describe_withheld(const Grading *grading)
{
    double points = scheme_withheld(&grading->scheme);

    if (points <= 0)
        return NULL;
    return points == 1
               ? text_copy("1 point also depends on secret cases, and is not in this score")
               : text_format("%.10g points also depend on secret cases, and are not in this score",
                             points);
}

void grading_free(Grading *grading)
{
    free(grading->problem);
    free(grading->noun);
    free(grading->command);
    strings_free(&grading->layers);
    scheme_free(&grading->scheme);
    assessments_free(&grading->assessments);
    arena_free(&grading->arena);
    json_decref(grading->inputs);
    json_decref(grading->extras);
}

void gradings_free(Gradings *list)
{
    FOR_EACH (grading, list)
        grading_free(grading);
    free(list->items);
}
