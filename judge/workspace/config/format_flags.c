#include "workspace/config/format_flags.h"

#include "workspace/config/values.h"

Strings node_words(const Node *node)
{
    Strings words = {0};

    for (Str rest = str(node && node->kind == NODE_TEXT ? node->text : ""), word;
         str_token(&rest, &word);)
        PUSH(&words, str_copy(word));
    for (size_t i = 0; node && node->kind == NODE_LIST && i < node->values.count; i++)
        PUSH(&words, str_copy(str(node->values.items[i]->text)));
    return words;
}

const Node *node_get_any(const Node *map, const char *keys)
{
    const Node *value = NULL;

    for (Str rest = str(keys), word; !value && str_token(&rest, &word);) {
        AUTO(Text) key = str_copy(word);
        value = node_get(map, key);
    }
    return value;
}

bool comparison_from_flags(const Strings *flags, const char *place, Comparison *how, Error *err)
{
    *how = (Comparison){.ignore_case = !strings_contain(flags, "case_sensitive"),
                        .same_spaces = strings_contain(flags, "space_change_sensitive")};
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        bool both = !strcmp(flag, "float_tolerance"),
             is_absolute = both || !strcmp(flag, "float_absolute_tolerance");
        bool is_relative = both || !strcmp(flag, "float_relative_tolerance");
        double tolerance;
        if (strings_contain(STRINGS("case_sensitive", "space_change_sensitive"), flag))
            continue;
        if (!is_absolute && !is_relative)
            return error_usage(err, "%s: the default output validator has no flag \"%s\"", place,
                               flag);
        if (++i == flags->count || !parse_decimal(str(flags->items[i]), &tolerance) ||
            tolerance < 0)
            return error_usage(err, "%s: %s needs a number that is not negative", place, flag);
        how->floats = true;
        how->absolute = is_absolute ? tolerance : how->absolute;
        how->relative = is_relative ? tolerance : how->relative;
    }
    return true;
}

/* A mapping has the arguments of each validator, or in the legacy format is {name, flags}, alone or
 * in a list. */
static void add_arguments(const Node *node, CaseSettings *settings, Arena *arena)
{
    bool is_pair =
        node && node_get(node, "name") && node_get(node, "flags") && node->keys.count == 2;

    if (is_pair) {
        PUSH(&settings->named_arguments,
             (NamedArguments){arena_keep(arena, str_copy(str(node_get(node, "name")->text))),
                              strings_keep(arena, node_words(node_get(node, "flags")))});
    } else if (node && node->kind == NODE_MAP) {
        for (size_t i = 0; i < node->keys.count; i++)
            PUSH(&settings->named_arguments,
                 (NamedArguments){arena_keep(arena, str_copy(str(node->keys.items[i]->text))),
                                  strings_keep(arena, node_words(node->values.items[i]))});
    } else if (node && node->values.count && node->values.items[0]->kind == NODE_MAP) {
        FOR_EACH (item, &node->values)
            add_arguments(*item, settings, arena);
    } else {
        settings->validator_arguments = strings_keep(arena, node_words(node));
    }
}

void validator_arguments_read(const Node *node, CaseSettings *settings, Arena *arena)
{
    add_arguments(node, settings, arena);
    arena_keep(arena, settings->named_arguments.items);
}
