#include "workspace/config/config.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/shell.h"

#include <strings.h>

char *config_find_workspace(void)
{
    AUTO(Text) here = path_resolve(".");
    char *folder = text_copy(".");

    for (;;) {
        AUTO(Text) file = path_join(here, "config.yaml");
        if (path_exists(file))
            return folder;
        AUTO(Text) below = folder;
        char *parent = path_parent(here);
        bool at_top = !strcmp(parent, here);
        text_free(&here);
        here = parent;
        if (at_top)
            return NULL;
        folder = path_join(below, "..");
    }
}

static const char *problem_folder(Config *config, const char *kind, const char *name)
{
    AUTO(Text) inner = path_join(kind, name);
    return arena_keep(&config->arena, path_join(config->folder, inner));
}

static bool field_problems(const Node *node, void *target, Arena *arena, Error *err)
{
    Config *config = target;

    if (!node_expect(node, NODE_MAP, err))
        return false;
    config->problems.items = arena_allocate(arena, node->keys.count + 1, sizeof(Problem));
    for (size_t i = 0; i < node->keys.count; i++) {
        const Node *key = node->keys.items[i];
        Problem *problem = &config->problems.items[config->problems.count++];
        if (!name_is_plain(key->text))
            return node_error(key, err, "a problem's name is " PLAIN_NAME_RULE);
        *problem = problem_defaults(key->text);
        problem->rules.workspace = config->folder;
        problem->rules.known = &config->languages;
        problem->cases = problem_folder(config, "cases", key->text);
        problem->submissions = problem_folder(config, "submissions", key->text);
        if (!problem_read(node->values.items[i], problem, arena, err))
            return false;
    }
    return true;
}

/* First of all, because a newer file's other keys would only give a misleading message. */
static bool check_format(const Node *node, Error *err)
{
    int64_t format = CONFIG_FORMAT;

    if (node && !field_whole(node, &format, NULL, err))
        return false;
    return format == CONFIG_FORMAT ||
           node_error(node, err, "this gauntlet reads format %d, not %s; it may need an upgrade",
                      CONFIG_FORMAT, node->text);
}

/* Each gets the spelling of its language's name. */
static bool settle_names(const Languages *languages, const Node *node, const Strings *names,
                         bool variants, Error *err)
{
    AUTO(Strings) known = {0};

    FOR_EACH (language, languages)
        if (!(*language)->variant_of == !variants)
            strings_add(&known, (*language)->name);
    AUTO(Text) all = strings_join(&known, ", ");
    FOR_EACH (name, names) {
        FOR_EACH (language, languages)
            if (!strcasecmp(*name, (*language)->name) || !strcasecmp(*name, (*language)->title))
                *name = (char *)(*language)->name;
        if (!strings_contain(&known, *name))
            return node_error(node, err, "\"%.100s\" is none of %s", *name, all);
    }
    return true;
}

static bool check_languages(Config *config, const Node *problems, Error *err)
{
    FOR_EACH (problem, &config->problems) {
        const Node *node = node_get(problems, problem->name);
        if (!settle_names(&config->languages, node_get(node, "languages"),
                          &problem->rules.languages, false, err) ||
            !settle_names(&config->languages, node_get(node, "prefer"), &problem->rules.preferred,
                          true, err))
            return false;
        problem->rules.reference = &problem->programs[ROLE_REFERENCE].sources;
        problem->rules.problem_place = arena_keep(&config->arena, node_place(node));
        FOR_EACH (language, &config->languages)
            if (strings_contain(&problem->rules.languages, (*language)->name) &&
                !rules_check_language(&problem->rules, *language, err))
                return false;
        if (problem->rules.fails_leaks && (problem->kind->converses || problem->passes))
            return node_error(node_get(node, "leaks"), err,
                              "`leaks` cannot be enforced in a problem that is interactive or has "
                              "several passes");
    }
    return true;
}

bool config_parse(Config *config, Str text, const char *folder, Error *err)
{
    static const Field fields[] = {
        {"format", NULL, 0},
        {"problems", field_problems, 0},
        {"languages", NULL, 0},
        {"compile_time_limit", field_duration, offsetof(Config, compile_limits.time)},
        {"compile_memory_limit", field_bytes, offsetof(Config, compile_limits.memory)},
        {0},
    };
    AUTO(Text) file = path_join(folder ? folder : ".", "config.yaml");
    const Node *root;

    config->folder = folder ? arena_keep(&config->arena, text_copy(folder)) : NULL;
    config->compile_limits = (Limits){60 * SECOND, 2048 * MIB, 256 * MIB, false};
    if (!document_parse(text, file, &config->arena, &root, err))
        return false;
    config->language_changes = node_get(root, "languages");
    return check_format(node_get(root, "format"), err) &&
           fields_read(root, fields, config, &config->arena, err) &&
           languages_read(config->language_changes, &config->languages, &config->arena, err) &&
           check_languages(config, node_get(root, "problems"), err);
}

bool config_load(Config *config, const char *folder, Error *err)
{
    AUTO(Text) file = folder ? path_join(folder, "config.yaml") : NULL;
    AUTO(Buf) text = {0};

    if (file && !file_read(file, DOCUMENT_MOST_BYTES, &text, err))
        return error_blame(err, ERROR_USAGE);
    return config_parse(config, buf_view(&text), folder, err);
}

/* One text is taken apart as a shell would. */
static bool field_own_flags(const Node *node, void *target, Arena *arena, Error *err)
{
    AUTO(Strings) split = {0};
    Strings listed = {0};
    AUTO(Text) place = node_place(node);

    if (node->kind != NODE_TEXT && !field_words(node, &listed, arena, err))
        return false;
    AUTO(Text) line = text_replace(node->kind == NODE_TEXT ? node->text : "", "\n", " ");
    strings_add_all(&split, &listed);
    return (shell_split(str(line), &split, err) && own_setup_add_flags(target, &split, err)) ||
           error_wrap(err, "%s", place);
}

static bool field_own_libraries(const Node *node, void *target, Arena *arena, Error *err)
{
    Strings names = {0};

    if (!field_words(node, &names, arena, err))
        return false;
    FOR_EACH (name, &names)
        PUSH(&((OwnSetup *)target)->flags,
             text_format("%s%s", text_starts_with(*name, "-l") ? "" : "-l", *name));
    return true;
}

static bool field_own_build(const Node *node, void *target, Arena *arena, Error *err)
{
    static const Field fields[] = {
        {"flags", field_own_flags, 0},
        {"libraries", field_own_libraries, 0},
        {0},
    };

    return fields_read(node, fields, target, arena, err);
}

static char *users_file(void)
{
    const char *folder = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");

    if (folder && *folder)
        return path_join(folder, "gauntlet/config.yaml");
    return home && *home ? path_join(home, ".config/gauntlet/config.yaml") : NULL;
}

bool config_add_users_file(Config *config, Error *err)
{
    static const Field fields[] = {
        {"format", NULL, 0},
        {"languages", NULL, 0},
        {"build", field_own_build, offsetof(Config, own)},
        {0},
    };
    AUTO(Text) file = users_file();
    AUTO(Buf) text = {0};
    const Node *root;

    if (!file || !path_exists(file))
        return true;
    if (!file_read(file, DOCUMENT_MOST_BYTES, &text, err))
        return error_blame(err, ERROR_USAGE);
    if (!document_parse(buf_view(&text), file, &config->arena, &root, err))
        return false;
    config->language_changes = node_get(root, "languages");
    config->languages = (Languages){0};
    return check_format(node_get(root, "format"), err) &&
           fields_read(root, fields, config, &config->arena, err) &&
           languages_read(config->language_changes, &config->languages, &config->arena, err);
}

bool config_problem(const Config *config, const char *name, const Problem **problem, Error *err)
{
    AUTO(Strings) names = {0};
    AUTO(Text) file = path_join(config->folder, "config.yaml");

    FOR_EACH (candidate, &config->problems) {
        *problem = candidate;
        if (!strcmp(candidate->name, name))
            return true;
        strings_add(&names, candidate->name);
    }
    if (!names.count)
        return error_usage(err, "%s has no problems, so none called \"%s\"", file, name);
    AUTO(Text) all = strings_join(&names, ", ");
    return error_usage(err, "%s has no problem \"%s\"; the nearest is %s, and it has: %s", file,
                       name, strings_nearest(&names, name), all);
}

void config_free(Config *config)
{
    own_setup_free(&config->own);
    arena_free(&config->arena);
}
