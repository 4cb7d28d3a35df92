#include "statement/claims/bind.h"

#include "description/model.h"

Fields bind_name(const Layout *layout, Passage passage, const Word *name, Arena *arena)
{
    Fields fields = {0};

    (void)passage;
    FOR_EACH (value, &layout->values) {
        const Field *field = *value;
        if (!strcmp(field->name, name->text) ||
            (field->stem && !strcmp(field->stem, name->stem) &&
             (!*field->subscript || !strcmp(field->subscript, name->subscript))))
            ARENA_PUSH(arena, &fields, *value);
    }
    return fields;
}

Strings bind_rules(const Layout *layout, Passage passage, const char *rules, Arena *arena)
{
    Strings readings = {0};
    AUTO(Buf) lines = {0};
    Str rest = str(rules), rule;

    while (str_split(&rest, ';', &rule)) {
        Words words = words_of_formula(rule, arena);
        bool is_plain =
            !memchr(rule.data, '[', rule.length) && !memchr(rule.data, '"', rule.length);
        FOR_EACH (word, &words) {
            Fields fields =
                word->kind == WORD_NAME ? bind_name(layout, passage, word, arena) : (Fields){0};
            if (fields.count &&
                (!*word->subscript || *fields.items[0]->subscript || !strcmp(word->subscript, "i")))
                word->text = fields.items[0]->name;
        }
        buf_append(&lines,
                   is_plain ? str(words_formula(words.items, words.count, arena)) : str_trim(rule));
        buf_append(&lines, str(rest.length ? "\n" : ""));
    }
    ARENA_PUSH(arena, &readings, arena_keep(arena, text_copy(buf_text(&lines))));
    return readings;
}
