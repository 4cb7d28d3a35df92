#include "statement/claims/strings/string_lengths.h"

#include "description/model.h"
#include "statement/claims/strings/alphabets.h"

const char *string_length_named(const Layout *layout, Str name)
{
    FOR_EACH (field, &layout->values)
        if ((*field)->length_name && str_is(name, (*field)->length_name))
            return (*field)->length_formula;
    return NULL;
}

const char *string_lengths_expand(const Layout *layout, const char *rules, Arena *arena)
{
    Buf text = {0};
    int braces = 0;
    bool is_quoted = false;

    for (Str word = {rules, 0}; *(word.data += word.length);) {
        for (word.length = 0; is_word_letter(word.data[word.length]);)
            word.length++;
        word.length = MAX(word.length, 1);
        braces += (*word.data == '{') - (*word.data == '}');
        is_quoted ^= *word.data == '"';
        const char *formula = braces || is_quoted ? NULL : string_length_named(layout, word);
        buf_append(&text, formula ? str(formula) : word);
    }
    return text.length ? arena_keep(arena, buf_take(&text)) : "";
}

bool length_is_named(const Field *string, Str text)
{
    Str name;

    return string->length_name && str_token(&text, &name) && str_is(name, string->length_name);
}

/* The text is the name, and then what turns the length into it, as in `n + 1`. */
static bool name_length(Field *string, Str text, const Layout *layout, Arena *arena)
{
    Str token;

    if (string->kind < FIELD_STRING || string->length_name || !str_token(&text, &token))
        return false;
    const char *name = arena_keep(arena, str_copy(token));
    if (string_length_named(layout, token))
        return false;
    text = str_trim(text);
    string->length_name = name;
    string->length_formula =
        arena_keep(arena, text_format(text.length ? "(len(%s) %.*s)" : "len(%s)%.*s", string->name,
                                      STR_ARGS(text)));
    return true;
}

bool string_lengths_name(const StringFacts *facts, const Layout *layout, Arena *arena)
{
    bool has_any = false;
    Str rule, rest;

    FOR_EACH (fact, facts)
        for (Str rules = str(fact->meanings.items[0]);
             fact->subjects.count && str_split(&rules, ';', &rule);)
            if (rule_has_head(rule, "named", &rest))
                has_any |= name_length(fact->subjects.items[0].field, rest, layout, arena);
    return has_any;
}

/* Whether a reading has the length of the string, with one of the texts before and behind it. */
static bool is_claimed(const Claims *claims, const Field *string, const char *before,
                       const char *behind)
{
    AUTO(Text) call = text_format("%slen(%s)%s", before, string->name, behind);
    AUTO(Text) bars = text_format("%s|%s|%s", before, string->name, behind);

    FOR_EACH (claim, claims)
        FOR_EACH (reading, &claim->readings)
            if (strstr(*reading, call) || strstr(*reading, bars))
                return true;
    return false;
}

static bool is_word(const Claims *claims, const Field *string)
{
    AUTO(Text) declaration = text_format("%s in {", string->name);

    FOR_EACH (claim, claims)
        if (claim->readings.count && strstr(claim->readings.items[0], declaration))
            return true;
    return false;
}

/* Each value of the number may go with several strings in a row. */
static bool lengths_agree(const Field *string, const Field *number)
{
    size_t at = 0;

    FOR_EACH (value, &string->seen) {
        AUTO(Text) length = text_format("%zu", strlen(*value));
        while (at < number->seen.count && strcmp(number->seen.items[at], length) != 0)
            at++;
    }
    return string->seen.count && at < number->seen.count &&
           string->seen.count >= number->seen.count;
}

/* From that word on. It has no sentence if there is none. */
static Passage find_phrase(const Sentence *sentence, const char *phrase, size_t at, Arena *arena)
{
    AUTO(Matcher) matcher = {.sentence = sentence, .arena = arena};

    for (; at < sentence->words.count; at++) {
        Matches matches = matcher_find(&matcher, phrase, at);
        if (matches.count)
            return (Passage){sentence, at, matches.items[0].end};
    }
    return (Passage){0};
}

static Passage grounds_for(const Field *string, const Field *number, const Sentences *sentences,
                           Arena *arena)
{
    Passage mention = number->mention, grounds = {0};

    if (mention.sentence)
        grounds = find_phrase(mention.sentence, "tells_length", mention.first, arena);
    FOR_EACH (sentence, sentences)
        if (!grounds.sentence && field_rows(string) && sentence->section <= SECTION_INPUT)
            grounds = find_phrase(sentence, "tells_grid", 0, arena);
    return grounds;
}

static bool is_used(const Fields *used, const Field *number)
{
    FOR_EACH (field, used)
        if (*field == number)
            return true;
    return false;
}

/* Where several agree, it is the first that is not yet a length or the count of the rows. */
static Field *length_of(const Layout *layout, const Field *string, const Fields *used)
{
    const Part *rows = field_rows(string);
    Field *taken = NULL;

    for (Field **number = layout->values.items; *number != string; number++) {
        if ((*number)->kind != FIELD_INTEGER || (*number)->count || !lengths_agree(string, *number))
            continue;
        if (!is_used(used, *number) && !(rows && !strcmp(rows->count, (*number)->name)))
            return *number;
        taken = *number;
    }
    return taken;
}

/* "Two integers n and m, the lengths of the strings" does not say which is which, and a grid's rows
 * are often not said to be as long as it is wide. The samples tell. */
void string_lengths_add(const Sentences *sentences, const Layout *layout, Arena *arena,
                        Claims *claims)
{
    Fields used = {0};

    FOR_EACH (value, &layout->values) {
        const Field *string = *value;
        if (string->kind < FIELD_STRING || string->length || string->length_name ||
            is_word(claims, string) || is_claimed(claims, string, "", " ==") ||
            is_claimed(claims, string, "== ", ""))
            continue;
        Field *number = length_of(layout, string, &used);
        if (!number)
            continue;
        Claim claim = {.source = grounds_for(string, number, sentences, arena)};
        if (!claim.source.sentence && is_claimed(claims, string, "", " <"))
            continue;
        if (!claim.source.sentence)
            claim.doubt = arena_keep(
                arena,
                text_format(
                    "How long %s is was not found; it gets the length %s, as in the samples.",
                    string->name, number->name));
        ARENA_PUSH(arena, &claim.readings,
                   arena_keep(arena, text_format("len(%s) == %s", string->name, number->name)));
        ARENA_PUSH(arena, claims, claim);
        ARENA_PUSH(arena, &used, number);
    }
}
