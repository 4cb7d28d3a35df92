#include "statement/claims/array_rules.h"

#include "description/model.h"

#include <stdio.h>

enum { MOST_UNEQUAL = 8 };

static Referents fields_in(const Expansion *expansion)
{
    return fields_of_names(expansion->context->layout, str(expansion->arguments),
                           expansion->context->arena);
}

static bool passage_says(const Expansion *expansion, const char *phrase)
{
    AUTO(Matcher) matcher = context_matcher(expansion->context, expansion->passage.sentence);

    for (size_t at = expansion->passage.first; at < expansion->passage.end; at++)
        if (matcher_find(&matcher, phrase, at).count)
            return true;
    return false;
}

/* The values differ from each other wherever they stand together. */
static void expand_unequal(Expansion *expansion)
{
    Referents fields = fields_in(expansion);
    AUTO(Buf) rules = {0};

    if (fields.count == 1 && field_count(fields.items[0]))
        expansion_add(expansion, "distinct(%s)", fields.items[0]->name);
    if (fields.count < 2 || fields.count > MOST_UNEQUAL)
        return;
    for (size_t i = 0; i < fields.count; i++)
        for (size_t j = i + 1; j < fields.count; j++)
            buf_printf(&rules, "%s%s != %s", rules.length ? "; " : "", fields.items[i]->name,
                       fields.items[j]->name);
    expansion_add(expansion, "%s", buf_text(&rules));
}

/* "All a_i and b_i are distinct" may be about all the values, about each array or about the pairs.
 * "u_i and v_i are distinct" is about one row. */
static void expand_distinct(Expansion *expansion)
{
    Referents fields = fields_in(expansion);
    const char *names = expansion->arguments;
    size_t arrays = 0, in_rows = 0;

    FOR_EACH (field, &fields) {
        arrays += field_count(*field) != NULL;
        in_rows += !(*field)->count && field_rows(*field);
    }
    if (fields.count == 1 && fields.items[0]->count && field_rows(fields.items[0]) &&
        !passage_says(expansion, "one_row"))
        expansion_add(expansion, "all_different(%s)", names);
    if (fields.count == 1 || !arrays ||
        (in_rows == fields.count && !passage_says(expansion, "every_row"))) {
        expand_unequal(expansion);
        return;
    }
    expansion_add(expansion, "all_different(%s)", names);
    expansion_add(expansion, "distinct(@each(%s))", names);
    expansion_add(expansion, "distinct(%s)", names);
}

/* Of the names before the colon. Behind it may be the least and the greatest value. */
static void expand_permutation(Expansion *expansion)
{
    Str rest = str(expansion->arguments), names, low = {0};
    AUTO(Buf) rules = {0};

    str_split(&rest, ':', &names);
    bool has_range = str_split(&rest, ',', &low);
    Referents fields =
        fields_of_names(expansion->context->layout, names, expansion->context->arena);
    FOR_EACH (field, &fields) {
        const char *name = (*field)->name, *count = field_count(*field);
        if (!count)
            return;
        if (has_range)
            buf_printf(&rules, "%.*s <= %s <=%.*s; ", STR_ARGS(str_trim(low)), name,
                       STR_ARGS(rest));
        else if (strings_contain(&(*field)->seen, "0"))
            buf_printf(&rules, "0 <= %s < %s; ", name, count);
        else
            buf_printf(&rules, "1 <= %s <= %s; ", name, count);
        buf_printf(&rules, "permutation(%s); ", name);
    }
    if (fields.count)
        expansion_add(expansion, "%s", buf_text(&rules));
    if (fields.count == 1 && has_range && fields.items[0]->count && field_rows(fields.items[0]))
        expansion_add(expansion, "%.*s <= %s <=%.*s; all_different(%s)", STR_ARGS(str_trim(low)),
                      fields.items[0]->name, STR_ARGS(rest), fields.items[0]->name);
}

static bool has_line_starting(const Part *part, const char *literal)
{
    FOR_EACH (child, &part->parts) {
        const Field *first = (*child)->fields.count ? (*child)->fields.items : NULL;
        if (part->kind == PART_CHOICE ? first && first->literal && !strcmp(first->literal, literal)
                                      : has_line_starting(*child, literal))
            return true;
    }
    return false;
}

/* A query of that type occurs. The type is a literal, or the first value of the last rows. */
static void expand_query(Expansion *expansion)
{
    const Layout *layout = expansion->context->layout;
    AUTO(Text) type = str_copy((Str){expansion->arguments, strcspn(expansion->arguments, " ")});
    const Part *rows = field_rows(layout->values.items[layout->values.count - 1]);
    const char *quote = is_digit(*type) ? "" : "\"";

    if (has_line_starting(layout->root, type)) {
        expansion_add(expansion, "count(%s%s%s) >= 1", quote, type, quote);
    } else if (rows && rows->parts.items[0]->fields.count > 1 && !*quote) {
        const Field *first = rows->parts.items[0]->fields.items;
        if (!first->literal)
            expansion_add(expansion, "count(%s == %s) >= 1", first->name, type);
    }
}

/* The type of the query that is listed in that place, from 1. */
static void expand_listed_query(Expansion *expansion)
{
    const Layout *layout = expansion->context->layout;
    int64_t place = 0;

    str_to_int(str(expansion->arguments), &place);
    if (has_line_starting(layout->root, "0"))
        expansion->arguments =
            arena_keep(expansion->context->arena, text_format("%d", (int)(place % 100) - 1));
    expand_query(expansion);
}

static bool is_claimed(const Claims *claims, const char *before, const char *name,
                       const char *behind)
{
    AUTO(Text) text = text_format("%s%s%s", before, name, behind);

    FOR_EACH (claim, claims)
        if (claim->readings.count && strstr(claim->readings.items[0], text) &&
            !strstr(claim->readings.items[0], " or "))
            return true;
    return false;
}

static bool has_no_repeats(const Claims *claims, const char *name)
{
    return is_claimed(claims, "distinct(", name, ")") ||
           (is_claimed(claims, "increasing(", name, ")") &&
            !is_claimed(claims, "nonincreasing(", name, ")")) ||
           is_claimed(claims, "< ... < ", name, "_");
}

/* With i != j, the two arrays may be equal at one position. */
static bool excepts_one_position(const Claim *claim)
{
    const Sentence *sentence = claim->source.sentence;

    for (size_t at = 1; sentence && at < sentence->words.count; at++)
        if (word_is(&sentence->words.items[at - 1], "i") &&
            word_is_among(&sentence->words.items[at], "!= <"))
            return true;
    return false;
}

void array_rules_keep_apart(const Layout *layout, Claims *claims, Arena *arena)
{
    enum { MOST_CHANGED = 8 };
    int tried = 0;

    FOR_EACH (claim, claims) {
        char one[32], other[32];
        int length = 0;
        if (claim->readings.count != 1 ||
            sscanf(claim->readings.items[0], "%31[A-Za-z]_i != %31[A-Za-z]_j%n", one, other,
                   &length) != 2 ||
            !length || claim->readings.items[0][length] || tried++ >= MOST_CHANGED)
            continue;
        AUTO(Text) names = text_format("%s, %s", one, other);
        if (fields_of_names(layout, str(names), arena).count == 2 && has_no_repeats(claims, one) &&
            has_no_repeats(claims, other) && !excepts_one_position(claim))
            claim->readings.items[0] = arena_keep(arena, text_format("all_different(%s)", names));
    }
}

const Shorthand ARRAY_SHORTHANDS[] = {
    {"distinct", expand_distinct},
    {"unequal", expand_unequal},
    {"query", expand_query},
    {"listed_query", expand_listed_query},
    {"permutation", expand_permutation},
    {NULL, NULL},
};
