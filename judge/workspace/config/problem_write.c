#include "workspace/config/problem_write.h"

#include "base/clock.h"
#include "description/generate/fill_plan.h"
#include "description/parse.h"
#include "workspace/config/emit.h"
#include "workspace/config/values.h"

static void put_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_put(object, key, json_text(text));
}

static void put_words(json_t *object, const char *key, const Strings *words)
{
    if (words->count)
        json_put(object, key, json_texts(words));
}

static void put_flag(json_t *object, const char *key, bool flag)
{
    if (flag)
        json_put(object, key, json_true());
}

/* A new mapping at the end of the list under the key. */
static json_t *add_item(json_t *object, const char *key)
{
    json_t *item = json_object();

    if (!json_object_get(object, key))
        json_put(object, key, json_array());
    json_array_append_new(json_object_get(object, key), item);
    return item;
}

static json_t *comparison_json(const Comparison *how)
{
    json_t *object = json_pack("{sb}", "ignore_case", how->ignore_case);

    put_flag(object, "exact", how->exact);
    put_flag(object, "same_spaces", how->same_spaces);
    put_flag(object, "lines", how->lines);
    put_flag(object, "any", how->any);
    put_flag(object, "prompts", how->prompts);
    put_words(object, "ignore", &how->ignore);
    if (how->floats && (how->absolute > 0 || how->relative <= 0))
        json_put(object, "absolute_tolerance", json_amount(how->absolute));
    if (how->floats && how->relative > 0)
        json_put(object, "relative_tolerance", json_amount(how->relative));
    return object;
}

static json_t *program_json(const ProgramSpec *spec, json_t *object)
{
    put_words(object, "sources", &spec->sources);
    put_words(object, "libraries", &spec->libraries);
    put_words(object, "portable", &spec->portable);
    put_words(object, "args", &spec->arguments);
    put_text(object, "convention", spec->convention);
    if (spec->full_points > 0)
        json_put(object, "full_points", json_amount(spec->full_points));
    return object;
}

static void put_programs(json_t *root, const Problem *problem)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const ProgramSpec *spec;
        bool several = problem_program(problem, role, 1);
        for (size_t i = 0; (spec = problem_program(problem, role, i)); i++) {
            json_t *object =
                program_json(spec, several ? add_item(root, "validators") : json_object());
            if (!several)
                json_put(root, ROLE_NAMES[role], object);
        }
    }
}

static void put_plan(json_t *root, const Problem *problem)
{
    if (problem->seed != problem_defaults("").seed)
        json_put(root, "seed", json_integer(problem->seed));
    FOR_EACH (sample, &problem->samples) {
        json_t *item = add_item(root, "samples");
        put_text(item, "input", sample->input);
        put_text(item, "answer", sample->answer);
    }
    FOR_EACH (entry, &problem->tests) {
        if (problem->has_default_plan)
            break;
        json_t *item = add_item(root, "tests");
        put_text(item, entry->names_case ? "case" : "name",
                 str_is(str(entry->family), entry->name) ? NULL : entry->name);
        put_words(item, "inputs", &entry->inputs);
        if (entry->inputs.count)
            continue;
        put_text(item, "family", entry->family);
        if (entry->generator.sources.count)
            json_put(item, "generator",
                     entry->generator.sources.count == 1 && !entry->generator.libraries.count &&
                             !entry->generator.arguments.count
                         ? json_text(entry->generator.sources.items[0])
                         : program_json(&entry->generator, json_object()));
        put_text(item, "input_file", entry->input_file);
        put_text(item, "answer_file", entry->answer_file);
        if (entry->is_unseeded) {
            json_put(item, "seed", json_false());
        } else {
            json_put(item, "count", json_integer(entry->count));
            json_put(item, "size",
                     entry->size.low == entry->size.high
                         ? json_integer(entry->size.low)
                         : json_sprintf("%d-%d", (int)entry->size.low, (int)entry->size.high));
        }
        if (entry->described)
            put_text(item, "where", entry->arguments.items[0]);
        else
            put_words(item, "args", &entry->arguments);
    }
    put_words(root, "maximize", &problem->maximize);
}

json_t *group_json(const Group *group)
{
    json_t *object =
        json_pack("{sososssbso}", "name", json_text(group->name), "points",
                  json_amount(group->points), "scoring", group->per_case ? "each" : "all", "public",
                  group->public, "cases", json_texts(&group->cases));

    put_flag(object, "stop_at_failure", group->stops_at_failure);
    put_flag(object, "withheld", group->is_withheld);
    put_words(object, "require_pass", &group->required);
    put_words(object, "require_one_of", &group->required_groups);
    return object;
}

static void put_rules(json_t *root, const Problem *problem)
{
    FOR_EACH (override, &problem->overrides) {
        json_t *item = add_item(root, "overrides");
        put_words(item, "cases", &override->cases);
        if (override->settings.compares)
            json_put(item, "compare", comparison_json(&override->settings.comparison));
        put_words(item, "checker_args", &override->settings.checker_arguments);
        put_words(item, "validator_args", &override->settings.validator_arguments);
        FOR_EACH (named, &override->settings.named_arguments) {
            if (named == override->settings.named_arguments.items)
                json_put(item, "validator_args", json_object());
            json_put(json_object_get(item, "validator_args"), named->validator,
                     json_texts(&named->arguments));
        }
        put_text(item, "scores", SCORE_RULE_NAMES[override->settings.scores]);
        if (override->settings.full_points > 0 || override->settings.is_worth_nothing)
            json_put(item, "full_points", json_amount(override->settings.full_points));
    }
    FOR_EACH (group, &problem->groups) {
        json_t *item = add_item(root, "groups");
        json_object_update_new(item, group_json(group));
        put_text(item, "where", group->where ? group->where->text : NULL);
    }
    if (problem->graders.count)
        json_put(root, "graders", graders_json(&problem->graders));
    put_words(root, "no_output", &problem->no_output);
    FOR_EACH (hint, &problem->hints) {
        json_t *item = add_item(root, "hints");
        put_text(item, "name", hint->name);
        put_text(item, "hint", hint->text);
        put_text(item, "behaviour", hint->behaviour);
    }
    FOR_EACH (rule, &problem->expectations) {
        json_t *item = add_item(root, "expect");
        put_words(item, "solutions", &rule->solutions);
        put_words(item, "permitted", &rule->permitted);
        put_words(item, "required", &rule->required);
        put_words(item, "overall", &rule->overall);
        put_flag(item, "partial", rule->partial);
        put_words(item, "cases", &rule->cases);
        put_words(item, "groups", &rule->groups);
        if (rule->has_score)
            json_put(item, "score",
                     json_pack("[oo]", json_amount(rule->score[0]), json_amount(rule->score[1])));
    }
}

static void put_program_rules(json_t *root, const ProgramRules *rules)
{
    AUTO(Json) build = json_object();

    put_words(root, "languages", &rules->languages);
    put_words(root, "prefer", &rules->preferred);
    put_words(root, "file", &rules->files);
    put_words(build, "with", &rules->with);
    put_text(build, "include", rules->include);
    put_words(build, "flags", &rules->flags);
    put_words(build, "libraries", &rules->libraries);
    if (json_object_size(build))
        json_put(root, "build", json_incref(build));
    put_words(root, "forbid", &rules->forbidden);
    put_text(root, "leaks", rules->fails_leaks ? "fail" : NULL);
    if (rules->status)
        json_put(root, "status",
                 rules->status == STATUS_ANY ? json_text("any") : json_integer(rules->status));
    put_text(root, "input_file", rules->input_file);
    put_text(root, "output_file", rules->output_file);
}

json_t *package_name_json(const PackageIdentity *package)
{
    json_t *names =
        *package->name_languages.items[0] ? json_object() : json_text(package->names.items[0]);

    for (size_t i = 0; i < package->names.count && json_is_object(names); i++)
        json_put(names, package->name_languages.items[i], json_text(package->names.items[i]));
    return names;
}

json_t *node_json(const Node *node)
{
    if (node->kind == NODE_TEXT || node->kind == NODE_EMPTY)
        return json_text(node->text ? node->text : "");
    json_t *whole = node->kind == NODE_MAP ? json_object() : json_array();
    for (size_t i = 0; i < node->values.count; i++) {
        if (node->kind == NODE_LIST)
            json_array_append_new(whole, node_json(node->values.items[i]));
        else if (node->values.items[i]->kind != NODE_EMPTY)
            json_put(whole, node->keys.items[i]->text, node_json(node->values.items[i]));
    }
    return whole;
}

static void put_package(json_t *root, const PackageIdentity *package)
{
    AUTO(Json) object = json_object();

    if (package->names.count)
        json_put(object, "name", package_name_json(package));
    put_text(object, "uuid", package->uuid);
    put_words(object, "set_aside", &package->set_aside);
    if (package->about)
        json_put(object, "about", node_json(package->about));
    put_text(object, "files", package->files);
    if (json_object_size(object))
        json_put(root, "package", json_incref(object));
}

void problem_write(const Problem *problem, Buf *out)
{
    const Limits *limits = &problem->limits;
    AUTO(Json) root = json_object();

    put_text(root, "statement", problem->statement);
    put_text(root, "checker_needed", problem->checker_needed);
    put_text(root, "author", problem->author);
    put_text(root, "source", problem->source);
    put_text(root, "license", problem->license);
    put_text(root, "noun",
             strcmp(problem->noun, problem_defaults("").noun) != 0 ? problem->noun : NULL);
    json_put(root, "time_limit", json_sprintf("%.15gs", to_seconds(limits->time)));
    json_put(root, "memory_limit", json_sprintf("%.15gMiB", (double)limits->memory / MIB));
    json_put(root, "output_limit", json_sprintf("%.15gMiB", (double)limits->output / MIB));
    json_put(root, "role_time_limit", json_sprintf("%.15gs", to_seconds(problem->role_time_limit)));
    if (limits->same_for_all)
        json_put(root, "time_factors", json_false());
    put_flag(root, "interactive", problem->kind == &PROBLEM_KINDS[KIND_INTERACTIVE]);
    if (problem->passes)
        json_put(root, "passes", json_integer(problem->passes));
    if (!problem_has(problem, ROLE_CHECKER) &&
        !comparison_equal(&problem->comparison, &(Comparison){0}))
        json_put(root, "compare", comparison_json(&problem->comparison));
    put_text(root, "input", problem->described ? problem->described->description->text : NULL);
    put_program_rules(root, &problem->rules);
    put_programs(root, problem);
    put_plan(root, problem);
    put_rules(root, problem);
    put_package(root, &problem->package);
    yaml_emit(root, out);
}
