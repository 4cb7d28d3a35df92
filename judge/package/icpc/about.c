#include "package/icpc/about.h"

#include "config/problem_write.h"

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

void about_import(Package *package)
{
    const Node *settings = package->settings;
    Problem *problem = &package->imported->problem;
    Arena *arena = &package->imported->arena;
    Node *about = arena_allocate(arena, 1, sizeof *about);
    char *author = names_of(node_get(settings, "author"));

    problem->author =
        arena_keep(arena, author ? author : authors_of(node_get(settings, "credits")));
    problem->source = arena_keep(arena, names_of(node_get(settings, "source")));
    problem->license = arena_keep(arena, names_of(node_get(settings, "license")));
    about->kind = NODE_MAP;
    for (size_t i = 0; i < settings->keys.count; i++) {
        if (!is_kept(settings->keys.items[i]->text, settings->values.items[i]))
            continue;
        PUSH(&about->keys, settings->keys.items[i]);
        PUSH(&about->values, settings->values.items[i]);
    }
    arena_keep(arena, about->keys.items);
    arena_keep(arena, about->values.items);
    problem->package.about = about->keys.count ? about : NULL;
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
        if (strings_contain(STRINGS("credits", "source", "source_url"), key))
            continue;
        json_t *value = kept_json(export, key, about->values.items[i]);
        if (value)
            json_put(settings, key, value);
        else
            LEAVE_OUT(export, "this format's problem.yaml has no `%s`, so that is left out", key);
    }
    return put_license(export->roles->problem, settings, err);
}
