#include "config/rules.h"

#include "config/fields.h"
#include "config/values.h"

#include <fnmatch.h>

bool field_build(const Node *node, void *target, Arena *arena, Error *err)
{
    static const Field fields[] = {
        {"with", field_words, offsetof(ProgramRules, with)},
        {"include", field_text, offsetof(ProgramRules, include)},
        {"flags", field_words, offsetof(ProgramRules, flags)},
        {"libraries", field_words, offsetof(ProgramRules, libraries)},
        {0},
    };
    ProgramRules *rules = target;
    const Node *flags = node_get(node, "flags");
    Strings words = {0};

    rules->place = arena_keep(arena, node_place(node));
    if (!fields_read(node, fields, rules, arena, err))
        return false;
    if (flags && flags->kind == NODE_TEXT) {
        strings_add_pieces(&words, str(flags->text), ' ');
        rules->flags = strings_keep(arena, words);
    }
    FOR_EACH (library, &rules->libraries)
        *library += text_starts_with(*library, "-l") ? 2 : 0;
    return true;
}

bool field_leaks(const Node *node, void *target, Arena *arena, Error *err)
{
    (void)arena;
    *(bool *)target = str_is(str(node->text), "fail");
    return *(bool *)target || str_is(str(node->text), "ignore") ||
           node_error(node, err, "expected fail or ignore");
}

bool field_status(const Node *node, void *target, Arena *arena, Error *err)
{
    (void)arena;
    return parse_status(str(node->text), target) || node_error(node, err, "expected " STATUS_RULE);
}

bool field_file_name(const Node *node, void *target, Arena *arena, Error *err)
{
    return field_text(node, target, arena, err) &&
           (name_is_plain(node->text) ||
            node_error(node, err, "a file's name is " PLAIN_NAME_RULE));
}

bool rules_name_file(const ProgramRules *rules, const char *path)
{
    FOR_EACH (pattern, &rules->files)
        for (const char *at = path; at; at = strchr(at, '/') ? strchr(at, '/') + 1 : NULL)
            if (!fnmatch(*pattern, at, FNM_CASEFOLD | FNM_PATHNAME))
                return true;
    return false;
}

const Language *rules_choose_language(const ProgramRules *rules, const Language *language)
{
    if (language && rules->preferred.count)
        FOR_EACH (variant, rules->known)
            if (str_is(str((*variant)->variant_of), language->name) &&
                strings_contain(&rules->preferred, (*variant)->name))
                return *variant;
    return language;
}
