#include "statement/claims/strings/string_terms.h"

#include "description/model.h"
#include "statement/claims/binding/bind.h"
#include "statement/claims/strings/letter_sets.h"
#include "statement/claims/strings/string_lengths.h"

#include <ctype.h>

static const Layout *layout_of(const Matcher *matcher)
{
    return ((const ClaimContext *)matcher->context)->layout;
}

static void offer_text(Matcher *matcher, Matches *matches, size_t end, Buf *text)
{
    if (text->length)
        matcher_offer(matcher, matches, end, arena_keep(matcher->arena, buf_take(text)));
}

static Fields fields_named(Matcher *matcher, const Word *word)
{
    return word->kind == WORD_NAME
               ? bind_name(layout_of(matcher), whole_sentence(matcher->sentence), word,
                           &matcher->scratch)
               : (Fields){0};
}

static Fields fields_of_letter(Matcher *matcher, char letter)
{
    const char name[] = {letter, '\0'};

    return fields_named(matcher, &(Word){WORD_NAME, name, .stem = name, .subscript = ""});
}

/* Of a name, or of a product such as HW. */
static bool write_name(Matcher *matcher, const Word *word, Buf *out)
{
    Fields fields = fields_named(matcher, word);
    const char *length =
        fields.count ? NULL : string_length_named(layout_of(matcher), str(word->text));

    if (length) {
        buf_append(out, str(length));
        return true;
    }
    if (fields.count || word_is_among(word, "min max")) {
        buf_append(out, str(fields.count ? fields.items[0]->name : word->text));
        return !fields.count || (fields.items[0]->kind < FIELD_STRING && !fields.items[0]->count);
    }
    for (const char *at = word->text; *at; at++) {
        if (!(fields = fields_of_letter(matcher, *at)).count)
            return false;
        buf_printf(out, at > word->text ? "*%s" : "%s", fields.items[0]->name);
    }
    return true;
}

static bool write_amount(Matcher *matcher, const char *formula, Buf *out)
{
    Words words = words_of_formula(str(formula), &matcher->scratch);

    FOR_EACH (word, &words) {
        if (word > words.items && word->kind != WORD_SIGN && word[-1].kind != WORD_SIGN)
            buf_push(out, '*');
        if (word->kind != WORD_NAME)
            buf_append(out, str(word->text));
        else if (!write_name(matcher, word, out))
            return false;
    }
    return true;
}

static void find_amount(Matcher *matcher, size_t at, Matches *matches)
{
    Matches found = matcher_find(matcher, "expression", at);
    AUTO(Buf) amount = {0};

    found = found.count ? found : matcher_find(matcher, "cardinal", at);
    if (found.count && *found.items[0].meaning != '-' &&
        write_amount(matcher, found.items[0].meaning, &amount))
        offer_text(matcher, matches, found.items[0].end, &amount);
}

static void find_free_index(Matcher *matcher, size_t at, Matches *matches)
{
    const Word *word = matcher_word(matcher, at);

    if (isalpha((uint8_t)*word->text) && !word->text[1] && word->kind != WORD_LITERAL &&
        !fields_named(matcher, word).count)
        matcher_offer(matcher, matches, at + 1, "");
}

static void find_foreign_name(Matcher *matcher, size_t at, Matches *matches)
{
    const Word *word = matcher_word(matcher, at);

    if (word->kind == WORD_NAME && !word->stem[1] && !fields_named(matcher, word).count)
        matcher_offer(matcher, matches, at + 1, word->text);
}

/* Whether a subscript stands for any position, as i and i,j do. */
static bool is_general(Matcher *matcher, const char *subscript)
{
    for (const char *at = subscript; *at; at++) {
        Fields fields = fields_of_letter(matcher, *at);
        if (*at != ',' && (!islower((uint8_t)*at) || (fields.count && fields.items[0]->is_size)))
            return false;
    }
    return true;
}

/* As i,i and ii are. */
static bool is_diagonal(Matcher *matcher, const char *subscript)
{
    size_t length = strlen(subscript);

    return (length == 2 || (length == 3 && subscript[1] == ',')) &&
           *subscript == subscript[length - 1] && is_general(matcher, subscript);
}

/* A place has one position for a string, and two for a grid. */
static bool write_place(Matcher *matcher, const Field *field, const char *subscript, Buf *out)
{
    const Part *rows = field_rows(field);
    AUTO(Text) positions = rows && strlen(subscript) == 2
                               ? text_format("%c,%c", subscript[0], subscript[1])
                               : text_copy(subscript);
    Str rest = str(positions), position;
    int count = 0;

    for (; str_split(&rest, ',', &position); count++) {
        AUTO(Text) formula = str_copy(position);
        buf_push(out, '[');
        if (position.length == 1 && is_general(matcher, formula))
            buf_push(out, count ? 'j' : 'i');
        else if (*formula == '|' &&
                 str_is((Str){formula + 1, position.length - 2 * (position.length > 1)},
                        field->stem))
            buf_printf(out, "len(%s)", field->name);
        else if (!write_amount(matcher, formula, out))
            return false;
        buf_push(out, ']');
    }
    return count == (rows ? 2 : 1) && !field->count && !field->index_shift &&
           !(rows && rows->index_shift);
}

/* Behind the last name of a run such as S_1, S_2, ..., S_N; or 0. */
static size_t run_end(Matcher *matcher, size_t at)
{
    const char *stem = matcher_word(matcher, at)->stem;
    bool has_dots = false;

    for (size_t i = at + 1;; i++) {
        const Word *word = matcher_word(matcher, i);
        bool is_member = word->kind == WORD_NAME && !strcmp(word->stem, stem);
        if (is_member && has_dots)
            return i + 1;
        if (!is_member && !word_is_among(word, ", ... and"))
            return 0;
        has_dots |= word_is(word, "...");
    }
}

static void find_letter_run(Matcher *matcher, size_t at, Matches *matches)
{
    const Word *first = matcher_word(matcher, at);
    size_t end =
        first->kind == WORD_NAME && !strcmp(first->subscript, "1") ? run_end(matcher, at) : 0;
    const char *last = end ? matcher_word(matcher, end - 1)->subscript : "";

    if (isalpha((uint8_t)*last) && !last[1] && !fields_of_letter(matcher, *last).count)
        matcher_offer(matcher, matches, end, last);
}

static void find_string_name(Matcher *matcher, size_t at, Matches *matches)
{
    const Word *word = matcher_word(matcher, at);
    Fields fields = fields_named(matcher, word);
    size_t end = fields.count ? run_end(matcher, at) : 0;
    AUTO(Buf) names = {0};

    /* The n of "k = n, s_i is" ends a formula, and starts no list. */
    if (fields.count && at && (word_is_comparison(word - 1) || word_is_among(word - 1, "+ * / ^")))
        return;
    FOR_EACH (value, &fields) {
        const Field *field = *value;
        if (field->is_size)
            continue;
        buf_printf(&names, names.length ? " %s" : "%s", field->name);
        if (!end && field_rows(field) && is_diagonal(matcher, word->subscript))
            buf_append(&names, str("[diagonal]"));
        else if (!end && !*field->subscript && !is_general(matcher, word->subscript) &&
                 !write_place(matcher, field, word->subscript, &names))
            return;
    }
    offer_text(matcher, matches, end ? end : at + 1, &names);
}

static void find_same_name(Matcher *matcher, size_t at, Matches *matches)
{
    const Word *word = matcher_word(matcher, at);

    for (size_t i = at; word->kind == WORD_NAME && i--;)
        if (matcher_word(matcher, i)->kind == WORD_NAME) {
            if (word_is(matcher_word(matcher, i), word->text))
                matcher_offer(matcher, matches, at + 1, "");
            return;
        }
}

static void find_diagonal_letter(Matcher *matcher, size_t at, Matches *matches)
{
    Matches between = matcher_find(matcher, "th_letter_of", at + 1);
    size_t end = between.count ? between.items[0].end : at;
    const Word *row = matcher_word(matcher, end);
    Fields fields = end > at ? fields_named(matcher, row) : (Fields){0};

    if (fields.count == 1 && word_is(matcher_word(matcher, at), row->subscript) &&
        is_general(matcher, row->subscript))
        matcher_offer(
            matcher, matches, end + 1,
            arena_keep(matcher->arena, text_format("%s[diagonal]", fields.items[0]->name)));
}

static void offer_letter(Matcher *matcher, size_t at, bool may_be_small, Matches *matches)
{
    const Word *word = matcher_word(matcher, at);
    const char *text = word->kind == WORD_ENGLISH ? word->written : word->text;
    bool is_bare = at && (may_be_small ? isalpha((uint8_t)*text) : isupper((uint8_t)*text)) &&
                   !fields_named(matcher, word).count;
    AUTO(Buf) letter = {0};

    if (*text < ' ' || text[1] ||
        !(word->kind == WORD_LITERAL || word->kind == WORD_NUMBER || is_bare))
        return;
    letter_write(*text, &letter);
    offer_text(matcher, matches, at + 1, &letter);
}

static void find_character(Matcher *matcher, size_t at, Matches *matches)
{
    offer_letter(matcher, at, false, matches);
}

static void find_range_end(Matcher *matcher, size_t at, Matches *matches)
{
    offer_letter(matcher, at, true, matches);
}

static void find_zero(Matcher *matcher, size_t at, Matches *matches)
{
    if (!strcmp(matcher_word(matcher, at)->text, "0"))
        matcher_offer(matcher, matches, at + 1, "");
}

static void find_written_range(Matcher *matcher, size_t at, Matches *matches)
{
    const Word *word = matcher_word(matcher, at);

    if (word->kind == WORD_LITERAL && strlen(word->text) == strlen("a-z") && word->text[1] == '-' &&
        isalnum((uint8_t)word->text[0]) && isalnum((uint8_t)word->text[2]))
        matcher_offer(matcher, matches, at + 1, word->text);
}

static void find_letter_plural(Matcher *matcher, size_t at, Matches *matches)
{
    Matches sets = matcher_find(matcher, "letter_set", at);

    FOR_EACH (match, &sets) {
        LetterSet set = letter_set_read(str(match->meaning), NULL);
        if (letter_set_size(&set) > 1)
            matcher_offer(matcher, matches, match->end, match->meaning);
    }
}

static void find_spelled_class(Matcher *matcher, size_t at, Matches *matches)
{
    Matches classes = matcher_find(matcher, "letter_class", at);

    FOR_EACH (match, &classes) {
        LetterSet set = letter_set_read(str(match->meaning), NULL);
        AUTO(Buf) letters = {0};
        letter_set_spell(&set, &letters);
        offer_text(matcher, matches, match->end, &letters);
    }
}

static void offer_word(Matcher *matcher, size_t at, const char *gap, Matches *matches)
{
    const Word *word = matcher_word(matcher, at);
    AUTO(Buf) letters = {0};

    for (const char *letter = word->text; word->kind == WORD_LITERAL && *letter; letter++) {
        if (*letter <= ' ')
            return;
        letter_write(*letter, &letters);
        buf_append(&letters, str(gap));
    }
    offer_text(matcher, matches, at + 1, &letters);
}

static void find_quoted_word(Matcher *matcher, size_t at, Matches *matches)
{
    offer_word(matcher, at, "", matches);
}

static void find_spelled_word(Matcher *matcher, size_t at, Matches *matches)
{
    offer_word(matcher, at, " ", matches);
}

static void find_gloss_word(Matcher *matcher, size_t at, Matches *matches)
{
    if (matcher_word(matcher, at)->kind == WORD_ENGLISH &&
        !matcher_find(matcher, "ends_gloss", at).count)
        matcher_offer(matcher, matches, at + 1, "");
}

const Terminal STRING_TERMINALS[] = {
    {"string_name", find_string_name},
    {"amount", find_amount},
    {"free_index", find_free_index},
    {"foreign_name", find_foreign_name},
    {"letter_run", find_letter_run},
    {"character", find_character},
    {"zero", find_zero},
    {"range_end", find_range_end},
    {"written_range", find_written_range},
    {"letter_plural", find_letter_plural},
    {"quoted_word", find_quoted_word},
    {"spelled_word", find_spelled_word},
    {"spelled_class", find_spelled_class},
    {"same_name", find_same_name},
    {"diagonal_letter", find_diagonal_letter},
    {"gloss_word", find_gloss_word},
    {NULL, NULL},
};
