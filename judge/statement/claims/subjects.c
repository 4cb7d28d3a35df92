#include "statement/claims/subjects.h"

#include "description/model.h"

typedef ARRAY(const Field *) Referents;
typedef bool Fits(const Field *field);

const Field *subject_field(const Layout *layout, Str name)
{
    FOR_EACH (field, &layout->values)
        if (str_is(name, (*field)->name))
            return *field;
    return NULL;
}

static bool is_any(const Field *field)
{
    return field != NULL;
}

static bool is_string(const Field *field)
{
    return field->kind >= FIELD_STRING;
}

static bool is_number(const Field *field)
{
    return !is_string(field);
}

static bool is_array(const Field *field)
{
    const Part *repetition = part_repetition(field->line);

    return field->count || (repetition && !repetition->is_tests);
}

static void add(Matcher *matcher, Referents *referents, const Field *field)
{
    FOR_EACH (known, referents)
        if (*known == field)
            return;
    ARENA_PUSH(&matcher->scratch, referents, field);
}

static const Field *field_named(const Layout *layout, const Word *word)
{
    for (int is_exact = 1; word->kind == WORD_NAME && is_exact >= 0; is_exact--)
        FOR_EACH (field, &layout->values)
            if ((*field)->stem && !strcmp((*field)->stem, word->stem) &&
                !strcmp((*field)->subscript, is_exact ? word->subscript : ""))
                return *field;
    return NULL;
}

static void find_named(Matcher *matcher, size_t at, Matches *matches)
{
    const Layout *layout = ((Subjects *)matcher->context)->layout;
    const Word *word = matcher_word(matcher, at);
    const Field *field = field_named(layout, word);
    bool has_dots = false;
    size_t end = at + 1;

    if (!field)
        return;
    if (*field->subscript || !is_digit(*word->subscript))
        matcher_offer(matcher, matches, end, field->name);
    for (;; end++) {
        word = matcher_word(matcher, end);
        if (field_named(layout, word) == field && has_dots) {
            matcher_offer(matcher, matches, end + 1, field->name);
            return;
        }
        if (field_named(layout, word) != field && !word_is_among(word, ", ..."))
            return;
        has_dots |= word_is(word, "...");
    }
}

static Referents near(Matcher *matcher, size_t at)
{
    const Layout *layout = ((Subjects *)matcher->context)->layout;
    Referents referents = {0};

    FOR_EACH (field, &layout->values)
        if (passage_has((*field)->mention, matcher->sentence, at))
            add(matcher, &referents, *field);
    for (size_t i = at; !referents.count && i--;) {
        const Field *field = field_named(layout, matcher_word(matcher, i));
        if (field && !field->is_size)
            add(matcher, &referents, field);
    }
    return referents;
}

static Referents resolve(Matcher *matcher, size_t at, const char *meaning)
{
    const Layout *layout = ((Subjects *)matcher->context)->layout;
    Referents referents = {0};
    Str rest = str(meaning), token;

    while (str_token(&rest, &token)) {
        if (str_is(token, "@near"))
            return near(matcher, at);
        FOR_EACH (field, &layout->values)
            if (str_is(token, (*field)->name) || str_is(token, "@input") ||
                (str_is(token, "@strings") && is_string(*field)))
                add(matcher, &referents, *field);
    }
    return referents;
}

static void offer(Matcher *matcher, size_t end, Referents referents, Fits *fits, Matches *matches)
{
    AUTO(Buf) names = {0};

    FOR_EACH (field, &referents) {
        if (!fits(*field) || (fits == is_array && referents.count > 1))
            return;
        buf_printf(&names, names.length ? ", %s" : "%s", (*field)->name);
    }
    if (names.length)
        matcher_offer(matcher, matches, end, arena_keep(matcher->arena, buf_take(&names)));
}

static void find_subject(Matcher *matcher, size_t at, Fits *fits, Matches *matches)
{
    Matches subjects = matcher_find(matcher, "subject", at);

    FOR_EACH (subject, &subjects)
        offer(matcher, subject->end, resolve(matcher, at, subject->meaning), fits, matches);
}

#define KIND(kind)                                                                   \
    static void find_##kind(Matcher *matcher, size_t at, Matches *matches)           \
    {                                                                                \
        find_subject(matcher, at, is_##kind, matches);                               \
    }                                                                                \
    static void find_described_##kind(Matcher *matcher, size_t at, Matches *matches) \
    {                                                                                \
        offer(matcher, at, near(matcher, at), is_##kind, matches);                   \
    }

KIND(any)
KIND(number)
KIND(string)
KIND(array)

const Terminal SUBJECT_TERMINALS[] = {
    {"named", find_named},
    {"values", find_any},
    {"numbers", find_number},
    {"strings", find_string},
    {"array", find_array},
    {"described", find_described_any},
    {"described_numbers", find_described_number},
    {"described_strings", find_described_string},
    {"described_array", find_described_array},
    {NULL, NULL},
};
