#include "package/icpc/about.h"

#include "package/icpc/glob.h"
#include "workspace/config/problem_write.h"

#include <strings.h>

/* Of a person or a source. */
static char *name_of(const Node *entry)
{
    const Node *name = node_get(entry, "name"), *email = node_get(entry, "email");
    const char *text = name ? name->text : entry->text;

    return text && email && email->text ? text_format("%s <%s>", text, email->text)
                                        : text_copy(text);
}

/* Of one or a list of them; NULL if there is none. */
static char *names_of(const Node *node)
{
    AUTO(Strings) names = {0};

    for (size_t i = 0; node && i < (node->kind == NODE_LIST ? node->values.count : 1); i++) {
        AUTO(Text) name = name_of(node->kind == NODE_LIST ? node->values.items[i] : node);
        if (name && *name)
            strings_add(&names, name);
    }
    return names.count ? strings_join(&names, ", ") : NULL;
}

static char *authors_of(const Node *credits)
{
    return names_of(credits && credits->kind == NODE_MAP ? node_get(credits, "authors") : credits);
}

static bool is_kept(const char *key, const Node *value)
{
    if (!strcmp(key, "credits") || !strcmp(key, "source"))
        return value->kind != NODE_TEXT && value->values.count;
    if (!strcmp(key, "grading"))
        return node_get(value, "show_test_data_groups");
    return value->kind != NODE_EMPTY &&
           strings_contain(STRINGS("source_url", "rights_owner", "keywords", "version",
                                   "embargo_until", "allow_file_writing", "constants"),
                           key);
}

static const Node *new_map(Arena *arena, const Node *entries)
{
    Node *map = arena_allocate(arena, 1, sizeof *map);

    *map = *entries;
    map->kind = NODE_MAP;
    arena_keep(arena, map->keys.items);
    arena_keep(arena, map->values.items);
    return map;
}

/* NULL adds nothing. */
static void add_entry(Node *map, const Node *key, const Node *value)
{
    if (!value)
        return;
    PUSH(&map->keys, key);
    PUSH(&map->values, value);
}

/* A mapping with only those keys, or NULL if it has none of them. */
static const Node *select_keys(Arena *arena, const Node *map, const Strings *keys)
{
    Node chosen = {0};

    for (size_t i = 0; i < map->keys.count; i++)
        if (strings_contain(keys, map->keys.items[i]->text))
            add_entry(&chosen, map->keys.items[i], map->values.items[i]);
    return chosen.keys.count ? new_map(arena, &chosen) : NULL;
}

/* What submissions.yaml says that is no expectation, under the same patterns; or NULL. */
static const Node *solution_credits(Arena *arena, const Node *rules)
{
    Node credits = {0};

    for (size_t i = 0; i < rules->keys.count; i++)
        add_entry(&credits, rules->keys.items[i],
                  select_keys(arena, rules->values.items[i], STRINGS("authors", "model_solution")));
    return credits.keys.count ? new_map(arena, &credits) : NULL;
}

bool about_import(Package *package, Error *err)
{
    static const Node submissions = {.kind = NODE_TEXT, .text = "submissions"};
    const Strings *limits = STRINGS("validation_time", "time_multiplier", "time_safety_margin",
                                    "time_multipliers", "time_resolution");
    const Node *settings = package->settings;
    Problem *problem = &package->imported->problem;
    Arena *arena = &package->imported->arena;
    Node about = {0};
    const Node *rules;

    if (!package_read_yaml(package, "submissions/submissions.yaml", &rules, err))
        return false;
    char *author = names_of(node_get(settings, "author"));
    problem->author =
        arena_keep(arena, author ? author : authors_of(node_get(settings, "credits")));
    problem->source = arena_keep(arena, names_of(node_get(settings, "source")));
    problem->license = arena_keep(arena, names_of(node_get(settings, "license")));
    for (size_t i = 0; i < settings->keys.count; i++) {
        const Node *key = settings->keys.items[i], *value = settings->values.items[i];
        if (!strcmp(key->text, "limits"))
            add_entry(&about, key, select_keys(arena, value, limits));
        else if (is_kept(key->text, value))
            add_entry(&about, key, value);
    }
    add_entry(&about, &submissions, solution_credits(arena, rules));
    problem->package.about = about.keys.count ? new_map(arena, &about) : NULL;
    return true;
}

static bool put_license(const Problem *problem, json_t *settings, Error *err)
{
    const Strings *known = STRINGS("unknown", "public domain", "cc0", "cc by", "cc by-sa",
                                   "educational", "permission");
    AUTO(Text) list = strings_join(known, ", ");

    FOR_EACH (name, known)
        if (problem->license && !strcasecmp(problem->license, *name))
            json_put(settings, "license", json_text(*name));
    return !problem->license || json_object_get(settings, "license") ||
           error_usage(err, "%s: a package cannot have the license \"%s\"; it may have %s",
                       problem->name, problem->license, list);
}

/* The legacy format has one text for all authors, which problemtools splits like this. */
static json_t *author_list(const char *authors)
{
    AUTO(Text) without_and = text_replace(authors, " and ", ",");
    AUTO(Text) plain = text_replace(without_and, " & ", ",");
    json_t *list = json_array();

    for (Str rest = str(plain), name; str_split(&rest, ',', &name);)
        if (str_trim(name).length)
            json_array_append_new(list, json_bytes(str_trim(name)));
    return list;
}

/* What was imported holds while `author` has not been changed. */
static void put_credits(Export *export, json_t *settings)
{
    const Problem *problem = export->roles->problem;
    const Node *kept = node_get(problem->package.about, "credits");
    AUTO(Text) kept_authors = authors_of(kept);
    AUTO(Json) credits = kept && kept->kind == NODE_MAP ? node_json(kept) : json_object();

    if (export->legacy || !str_equal(str(kept_authors), str(problem->author)))
        json_object_del(credits, "authors");
    if (export->legacy && problem->author)
        json_put(settings, "author", json_text(problem->author));
    else if (problem->author && !json_object_get(credits, "authors"))
        json_put(credits, "authors", author_list(problem->author));
    if (json_object_size(credits) && export->legacy)
        LEAVE_OUT(export,
                  "the legacy format credits only authors, so the other `credits` are left out");
    else if (json_object_size(credits))
        json_put(settings, "credits", json_incref(credits));
}

/* The same for `source`. */
static void put_source(Export *export, json_t *settings)
{
    const Problem *problem = export->roles->problem;
    const Node *kept = node_get(problem->package.about, "source"),
               *url = node_get(problem->package.about, "source_url");
    AUTO(Text) kept_names = names_of(kept);

    if (!problem->source)
        return;
    if (!str_is(str(kept_names), problem->source))
        kept = NULL;
    for (size_t i = 0; kept && i < (kept->kind == NODE_LIST ? kept->values.count : 1); i++) {
        const Node *own = node_get(kept->kind == NODE_LIST ? kept->values.items[i] : kept, "url");
        if (own && url && export->legacy)
            LEAVE_OUT(export, "the legacy format has one `source_url`, so %s is left out",
                      own->text ? own->text : "another");
        url = url ? url : own;
    }
    if (export->legacy || (!kept && !url))
        json_put(settings, "source", json_text(problem->source));
    else
        json_put(
            settings, "source",
            kept ? node_json(kept)
                 : json_pack("{soso}", "name", json_text(problem->source), "url", node_json(url)));
    if (export->legacy && url)
        json_put(settings, "source_url", node_json(url));
}

/* Keywords are one text in the legacy format, and a list in the other. */
static json_t *keywords_json(const Export *export, const Node *keywords)
{
    AUTO(Strings) words = node_words(keywords);
    AUTO(Text) joined = strings_join(&words, " ");

    return export->legacy ? json_text(joined) : json_texts(&words);
}

static json_t *flag_json(const Node *node)
{
    return json_boolean(text_matches(node->text ? node->text : "", "^([Tt]rue|[Yy]es|[Oo]n)$"));
}

/* NULL if the format lacks the key. */
static json_t *kept_json(const Export *export, const char *key, const Node *value)
{
    const Node *shown = node_get(value, "show_test_data_groups");

    if (!strcmp(key, "keywords"))
        return keywords_json(export, value);
    if (!strcmp(key, "grading"))
        return export->legacy && shown
                   ? json_pack("{so}", "show_test_data_groups", flag_json(shown))
                   : NULL;
    if (export->legacy && strcmp(key, "rights_owner") != 0)
        return NULL;
    return !strcmp(key, "allow_file_writing") ? flag_json(value) : node_json(value);
}

bool about_export(Export *export, json_t *settings, Error *err)
{
    const Node *about = export->roles->problem->package.about;

    put_credits(export, settings);
    put_source(export, settings);
    for (size_t i = 0; about && i < about->keys.count; i++) {
        const char *key = about->keys.items[i]->text;
        if (strings_contain(STRINGS("credits", "source", "source_url", "limits", "submissions"),
                            key))
            continue;
        json_t *value = kept_json(export, key, about->values.items[i]);
        if (value)
            json_put(settings, key, value);
        else
            LEAVE_OUT(export, "this format's problem.yaml has no `%s`, so that is left out", key);
    }
    return put_license(export->roles->problem, settings, err);
}

void about_export_solution(const Export *export, const char *name, json_t *entry)
{
    const Node *credits = node_get(export->roles->problem->package.about, "submissions");

    for (size_t i = 0; credits && i < credits->keys.count; i++) {
        const Node *authors = node_get(credits->values.items[i], "authors"),
                   *is_model = node_get(credits->values.items[i], "model_solution");
        int tries = MOST_CHOICES;
        if (!glob_matches(credits->keys.items[i]->text, name, &tries))
            continue;
        if (authors)
            json_put(entry, "authors", node_json(authors));
        if (is_model)
            json_put(entry, "model_solution", flag_json(is_model));
    }
}
