#include "workspace/config/language.h"

#include "base/assets.h"
#include "base/paths.h"
#include "workspace/config/fields.h"

#include <regex.h>
#include <strings.h>

#define BUILT_IN_FILE "languages.yaml"

static bool field_extensions(const Node *node, void *target, Arena *arena, Error *err)
{
    if (!field_words(node, target, arena, err))
        return false;
    FOR_EACH (extension, (Strings *)target) {
        if (!**extension || strpbrk(*extension + 1, "./ "))
            return node_error(node, err, "\"%s\" is no file extension", *extension);
        if (**extension != '.')
            *extension = arena_keep(arena, text_format(".%s", *extension));
    }
    return true;
}

static bool field_command(const Node *node, void *target, Arena *arena, Error *err)
{
    if (node->kind == NODE_TEXT)
        return node_error(node, err, "a command is a list of words, such as [perl, \"{main}\"]");
    return field_words(node, target, arena, err);
}

static bool field_commands(const Node *node, void *target, Arena *arena, Error *err)
{
    Strings words;

    *(const Node **)target = node;
    if (!node_expect(node, NODE_MAP, err))
        return false;
    FOR_EACH (command, &node->values)
        if (!field_command(*command, &words, arena, err))
            return false;
    return true;
}

static bool field_files(const Node *node, void *target, Arena *arena, Error *err)
{
    (void)arena;
    *(const Node **)target = node;
    if (!node_expect(node, NODE_MAP, err))
        return false;
    for (size_t i = 0; i < node->keys.count; i++) {
        AUTO(Strings) parts = {0};
        strings_add_pieces(&parts, str(node->keys.items[i]->text), '/');
        bool is_plain = parts.count && node->keys.items[i]->text[0] != '/';
        FOR_EACH (part, &parts)
            is_plain &= name_is_plain(*part + strspn(*part, "_"));
        if (!is_plain)
            return node_error(node->keys.items[i], err, "a file's name is " PLAIN_NAME_RULE);
        if (!node_expect(node->values.items[i], NODE_TEXT, err))
            return false;
    }
    return true;
}

static bool field_pattern(const Node *node, void *target, Arena *arena, Error *err)
{
    regex_t pattern;

    if (!field_text(node, target, arena, err))
        return false;
    if (regcomp(&pattern, node->text, REG_EXTENDED | REG_NOSUB) != 0)
        return node_error(node, err, "this is not a POSIX extended regular expression");
    regfree(&pattern);
    return true;
}

static bool field_retry(const Node *node, void *target, Arena *arena, Error *err)
{
    const char *pattern;

    FOR_EACH (key, &node->keys)
        if (!field_pattern(*key, &pattern, arena, err))
            return false;
    return field_commands(node, target, arena, err);
}

static bool field_abilities(const Node *node, void *target, Arena *arena, Error *err)
{
    static const char *const names[ABILITY_COUNT] = {
        [ABILITY_GCC_OPTIONS] = "gcc_options",
        [ABILITY_QUICK_START] = "quick_start",
        [ABILITY_FORBID] = "forbid",
        [ABILITY_LEAKS] = "leaks",
        [ABILITY_EDITS] = "edits",
        [ABILITY_DRIVERS] = "drivers",
    };
    const unsigned built_on_gcc = 1U << ABILITY_FORBID | 1U << ABILITY_LEAKS;
    AUTO(Text) all = strings_join(&(Strings){(char **)names, ABILITY_COUNT, 0}, ", ");
    unsigned *abilities = target;
    Strings words = {0};

    if (!field_words(node, &words, arena, err))
        return false;
    *abilities = 0;
    FOR_EACH (word, &words) {
        Ability ability = 0;
        while (ability < ABILITY_COUNT && strcmp(names[ability], *word) != 0)
            ability++;
        if (ability == ABILITY_COUNT)
            return node_error(node, err, "\"%.100s\" is none of %s", *word, all);
        *abilities |= 1U << ability;
    }
    return !(*abilities & built_on_gcc) || (*abilities >> ABILITY_GCC_OPTIONS & 1) ||
           node_error(node, err, "forbid and leaks need gcc_options too");
}

static bool field_watcher(const Node *node, void *target, Arena *arena, Error *err)
{
    const Strings *known = STRINGS("watch.py", "watch.cjs", "GauntletWatch.java");

    return field_text(node, target, arena, err) &&
           (strings_contain(known, node->text) ||
            node_error(node, err, "expected watch.py, watch.cjs or GauntletWatch.java"));
}

static const Field FIELDS[] = {
    {"abilities", field_abilities, offsetof(Language, abilities)},
    {"standards", field_words, offsetof(Language, standards)},
    {"title", field_text, offsetof(Language, title)},
    {"package", field_text, offsetof(Language, package)},
    {"variant_of", field_text, offsetof(Language, variant_of)},
    {"extensions", field_extensions, offsetof(Language, extensions)},
    {"companions", field_extensions, offsetof(Language, companions)},
    {"compile", field_command, offsetof(Language, compile)},
    {"run", field_command, offsetof(Language, run)},
    {"sanitize", field_command, offsetof(Language, sanitize)},
    {"coverage", field_command, offsetof(Language, coverage)},
    {"fork", field_command, offsetof(Language, fork)},
    {"watcher", field_watcher, offsetof(Language, watcher)},
    {"watch", field_command, offsetof(Language, watch)},
    {"precompile", field_text, offsetof(Language, precompile)},
    {"environment", field_words, offsetof(Language, environment)},
    {"reads", field_words, offsetof(Language, reads)},
    {"module_folders", field_command, offsetof(Language, module_folders)},
    {"locate", field_commands, offsetof(Language, locate)},
    {"files", field_files, offsetof(Language, files)},
    {"run_files", field_files, offsetof(Language, run_files)},
    {"run_environment", field_words, offsetof(Language, run_environment)},
    {"retry", field_retry, offsetof(Language, retry)},
    {"heap_reserve", field_bytes, offsetof(Language, heap_reserve)},
    {"starts_process", field_words, offsetof(Language, starts_process)},
    {"time_factor", field_number, offsetof(Language, time_factor)},
    {"entry", field_pattern, offsetof(Language, entry)},
    {"canary", field_text, offsetof(Language, canary)},
    {"out_of_memory", field_words, offsetof(Language, out_of_memory)},
    {"utf8", field_flag, offsetof(Language, utf8)},
    {"declares_encoding", field_flag, offsetof(Language, declares_encoding)},
    {"comment", field_text, offsetof(Language, comment)},
    {"named_by_class", field_flag, offsetof(Language, named_by_class)},
    {"validates_only", field_flag, offsetof(Language, validates_only)},
    {"otherwise", NULL, 0},
    {0},
};

static bool is_built_in(const Node *node)
{
    return !strcmp(node->file, BUILT_IN_FILE);
}

/* A copy of base with the node's keys changed. */
static bool derive(const Language *base, const Node *node, const Language **result, Arena *arena,
                   Error *err)
{
    Language *language = memcpy(arena_allocate(arena, 1, sizeof *base), base, sizeof *base);
    const Node *otherwise = node_get(node, "otherwise");

    *result = language;
    if (!fields_read(node, FIELDS, language, arena, err))
        return false;
    if (!language->extensions.count || !language->run.count)
        return node_error(node, err, "the language %s needs `extensions` and `run`", base->name);
    if (language->time_factor < 0.01 || language->time_factor > 1000)
        return node_error(node, err, "time_factor must be from 0.01 to 1000");
    if (language_can(language, ABILITY_EDITS) && !language_can(language, ABILITY_GCC_OPTIONS) &&
        !language_owns(language, "a.py") && !language->module_folders.count)
        return node_error(node, err, "edits needs gcc_options too, unless the language is Python");
    language->otherwise = NULL;
    language->has_own_compile |= node_get(node, "compile") && !is_built_in(node);
    if (node_get(node, "run") && !node_get(node, "fork"))
        language->fork = (Strings){0};
    if (otherwise)
        return derive(language, otherwise, &language->otherwise, arena, err);
    /* Whoever names the commands wants those, and no stand-in. */
    if (base->otherwise && !node_get(node, "compile") && !node_get(node, "run"))
        return derive(base->otherwise, node, &language->otherwise, arena, err);
    return true;
}

static bool apply(const Node *map, Languages *languages, Arena *arena, Error *err)
{
    if (!node_expect(map, NODE_MAP, err))
        return false;
    for (size_t i = 0; i < map->keys.count; i++) {
        const char *name = map->keys.items[i]->text;
        const Language blank = {.name = name, .title = name, .time_factor = 1, .comment = "//"};
        size_t at = 0;
        while (at < languages->count && strcmp(languages->items[at]->name, name) != 0)
            at++;
        if (at == languages->count)
            PUSH(languages, &blank);
        if (!derive(languages->items[at], map->values.items[i], &languages->items[at], arena, err))
            return false;
    }
    return true;
}

bool languages_read(const Node *changes, Languages *languages, Arena *arena, Error *err)
{
    const Node *built_in;
    bool read = document_parse(asset(BUILT_IN_FILE), BUILT_IN_FILE, arena, &built_in, err) &&
                apply(built_in, languages, arena, err) &&
                (!changes || apply(changes, languages, arena, err));

    arena_keep(arena, languages->items);
    return read;
}

static bool has_extension(const Strings *extensions, const char *path)
{
    FOR_EACH (extension, extensions)
        if (!strcasecmp(*extension, path_extension(path)))
            return true;
    return false;
}

bool language_owns(const Language *language, const char *path)
{
    return has_extension(&language->extensions, path);
}

const char *language_family(const Language *language)
{
    return language->variant_of ? language->variant_of : language->name;
}

bool language_accompanies(const Language *language, const char *path)
{
    return has_extension(&language->companions, path);
}

bool is_companion_name(const Languages *languages, const char *name)
{
    FOR_EACH (language, languages)
        if (language_accompanies(*language, name))
            return true;
    return false;
}

bool is_source_name(const Languages *languages, const char *name)
{
    return language_of(languages, name, false) || is_companion_name(languages, name);
}

const Language *language_of(const Languages *languages, const char *path, bool exact)
{
    AUTO(Text) extension = text_copy(path_extension(path));

    if (!exact)
        text_to_lower_case(extension);
    /* Backwards, so that a workspace's language takes an extension from a built-in one. */
    for (size_t i = languages->count; i--;)
        if (!languages->items[i]->variant_of &&
            strings_contain(&languages->items[i]->extensions, extension))
            return languages->items[i];
    return exact ? NULL : language_of(languages, path, true);
}
