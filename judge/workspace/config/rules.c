#include "workspace/config/rules.h"

#include "workspace/config/fields.h"
#include "workspace/config/values.h"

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
    FOR_EACH (flag, &rules->flags)
        if (text_matches(*flag, "^-fsanitize=(.*,)?leak(,|$)"))
            return node_error(node, err,
                              "-fsanitize=leak cannot run in the sandbox; give the problem `leaks: "
                              "fail` instead");
    FOR_EACH (library, &rules->libraries)
        *library += text_starts_with(*library, "-l") ? 2 : 0;
    return true;
}

bool field_forbid(const Node *node, void *target, Arena *arena, Error *err)
{
    Strings entries = {0};
    AUTO(Strings) names = {0};

    if (!field_words(node, &entries, arena, err))
        return false;
    FOR_EACH (entry, &entries) {
        AUTO(Text) bare = text_replace(*entry, "()", "");
        AUTO(Text) spaced = text_replace(bare, ",", " ");
        for (Str rest = str(spaced), name; str_token(&rest, &name);)
            PUSH(&names, str_copy(name));
    }
    FOR_EACH (name, &names)
        if (!text_matches(*name, "^[_[:alpha:]][_[:alnum:]]*(::[_[:alpha:]][_[:alnum:]]*)*$"))
            return node_error(node, err,
                              "\"%.100s\" cannot be forbidden; give the names of functions, "
                              "classes or keywords, such as qsort, std::vector or goto",
                              *name);
    *(Strings *)target = strings_keep(arena, names);
    names = (Strings){0};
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

/* A language of the workspace's own that takes the files of C or C++ is one that flags are for. */
static bool is_meant_by_flags(const ProgramRules *rules, const Language *language)
{
    FOR_EACH (other, rules->known)
        FOR_EACH (extension, &language->extensions)
            if (language_can(*other, ABILITY_GCC_OPTIONS) &&
                strings_contain(&(*other)->extensions, *extension))
                return true;
    return strings_contain(&rules->languages, language->name) && rules->languages.count == 1;
}

static const char *find_unenforced(const ProgramRules *rules, const Language *language)
{
    bool takes_flags = language_can(language, ABILITY_GCC_OPTIONS) ||
                       (rules->languages.count == 1 && language->compile.count);

    if (rules->forbidden.count && !language_can(language, ABILITY_FORBID))
        return "forbid";
    if (rules->fails_leaks && !language_can(language, ABILITY_LEAKS))
        return "leaks";
    if (rules->flags.count && !takes_flags && is_meant_by_flags(rules, language))
        return "build.flags";
    return NULL;
}

bool rules_check_language(const ProgramRules *rules, const Language *language, Error *err)
{
    const char *rule = rules->known ? find_unenforced(rules, language) : NULL;

    return !rule || error_usage(err,
                                "%s: `%s` cannot be enforced in %s; give the problem `languages` "
                                "without it, or remove the rule",
                                rules->problem_place, rule, language->title);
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
