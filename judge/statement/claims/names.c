#include "statement/claims/names.h"

#include "description/model.h"
#include "statement/claims/binding/bind_positions.h"
#include "statement/claims/binding/bind_words.h"

enum { FURTHEST_WORD = 70 };

const Field *names_field(const Layout *layout, const Word *word)
{
    const Field *found = NULL;

    if (word->kind != WORD_NAME)
        return NULL;
    FOR_EACH (value, &layout->values) {
        const Field *field = *value;
        if (!field->stem || strcmp(field->stem, word->stem) != 0)
            continue;
        if (*field->subscript && !strcmp(field->subscript, word->subscript))
            return field;
        /* Of n and n_i, the one with several values takes the index. */
        if (!*field->subscript && (!found || (!field_count(found) == !!*word->subscript &&
                                              !field_count(field) == !*word->subscript)))
            found = field;
    }
    return found;
}

/* As a_1, a_n and a_{i+1} are, and a and a_i are not. */
static bool is_one_element(const Layout *layout, const Field *field, const Word *word)
{
    Str rest = str(word->subscript), index;

    while (!*field->subscript && str_split(&rest, ',', &index)) {
        const Field *position = field_of_name(layout, index);
        if (position && !field_count(position) && !str_is(index, "k"))
            return true;
    }
    return !*field->subscript && strpbrk(word->subscript, "0123456789+-");
}

/* Behind a_1, a_2, ..., a_n, in which commas may be missing; or `at`. */
static size_t sequence_end(Matcher *matcher, size_t at)
{
    const Word *first = matcher_word(matcher, at);
    bool has_dots = false;

    for (size_t end = at + 1; end < at + FURTHEST_WORD; end++) {
        const Word *word = matcher_word(matcher, end);
        bool is_element = word->kind == WORD_NAME && !strcmp(word->stem, first->stem);
        if (is_element && has_dots) {
            const Word *next = matcher_word(matcher, end + 2);
            if (!word_is(matcher_word(matcher, end + 1), ",") || next->kind != WORD_NAME ||
                strcmp(next->stem, first->stem) != 0)
                return end + 1;
        } else if (!is_element && !word_is_among(word, ", ...") &&
                   !(has_dots && word_is(word, "and"))) {
            break;
        }
        has_dots |= word_is(word, "...");
    }
    return at;
}

/* As a_2, ..., a_n does, if there is an a_1. */
static bool leaves_elements_out(const Layout *layout, const Field *field, Passage sequence,
                                Arena *arena)
{
    const Binder binder = {layout, sequence, .arena = arena};
    const Word *words = sequence.sentence->words.items;
    const char *low = words[sequence.first].subscript;

    if (field_dimensions(field).own != 1 || !*low || low[strspn(low, "0123456789")] ||
        *field->subscript || passage_has(field->mention, sequence.sentence, sequence.first))
        return false;
    Words last = bind_words(&binder, str(words[sequence.end - 1].subscript));
    const PositionRange range = {"i", low, .high = bind_count(&binder, last)};
    return range.high && !range_is_whole(&binder, &range, field, 0) &&
           !range_is_slip(&binder, &range, field);
}

static void find_named(Matcher *matcher, size_t at, Matches *matches)
{
    const Layout *layout = ((ClaimContext *)matcher->context)->layout;
    const Word *word = matcher_word(matcher, at);
    const Field *field = names_field(layout, word);

    if (!field)
        return;
    size_t end = sequence_end(matcher, at);
    if (end > at &&
        leaves_elements_out(layout, field, (Passage){matcher->sentence, at, end}, matcher->arena))
        return;
    if (end > at && !*field->subscript)
        matcher_offer(matcher, matches, end, field->name);
    else if (!is_one_element(layout, field, word) && !word_is(matcher_word(matcher, at + 1), "["))
        matcher_offer(matcher, matches, at + 1, field->name);
}

static void find_any_element(Matcher *matcher, size_t at, Matches *matches)
{
    const Field *field =
        names_field(((ClaimContext *)matcher->context)->layout, matcher_word(matcher, at));

    if (field)
        matcher_offer(matcher, matches, at + 1, field->name);
}

static void find_telling_noun(Matcher *matcher, size_t at, Matches *matches)
{
    const Word *word = matcher_word(matcher, at);

    if (word->kind == WORD_ENGLISH && !matcher_find(matcher, "function_word", at).count &&
        !matcher_find(matcher, "general_noun", at).count)
        matcher_offer(matcher, matches, at + 1, word->text);
}

static void find_before_general_statement(Matcher *matcher, size_t at, Matches *matches)
{
    if (matcher_find(matcher, "general_statement", at).count)
        matcher_offer(matcher, matches, at, "");
}

static void find_unnarrowed(Matcher *matcher, size_t at, Matches *matches)
{
    if (!matcher_find(matcher, "narrowing_word", at).count)
        matcher_offer(matcher, matches, at, "");
}

const Terminal NAME_TERMINALS[] = {
    {"named", find_named},
    {"any_element", find_any_element},
    {"telling_noun", find_telling_noun},
    {"before_general_statement", find_before_general_statement},
    {"unnarrowed", find_unnarrowed},
    {NULL, NULL},
};

Referents names_mentioned(const Layout *layout, const Sentence *sentence, size_t at, Arena *arena)
{
    Referents referents = {0};

    FOR_EACH (field, &layout->values)
        if (passage_has((*field)->mention, sentence, at))
            referents_add(&referents, *field, arena);
    return referents;
}

size_t names_opening(const Sentence *sentence, size_t at)
{
    int depth = 0;

    for (size_t i = at; i-- && at - i < FURTHEST_WORD;) {
        const Word *word = &sentence->words.items[i];
        if (word->kind == WORD_SIGN && (depth += word_is(word, ")") - word_is(word, "(")) < 0)
            return i;
    }
    return at;
}

/* Whether the brackets have more than a list of names. */
static bool is_remark(const Sentence *sentence, size_t opening, size_t closing)
{
    for (size_t i = opening + 1; i < closing; i++) {
        const Word *word = &sentence->words.items[i];
        if (word->kind != WORD_NAME && !word_is_among(word, ", ..."))
            return true;
    }
    return false;
}

static size_t before_remarks(const Sentence *sentence, size_t at)
{
    while (at && word_is(&sentence->words.items[at - 1], ")")) {
        size_t opening = names_opening(sentence, at - 1);
        if (!is_remark(sentence, opening, at - 1))
            break;
        at = opening;
    }
    return at;
}

Referents names_before(const Layout *layout, const Sentence *sentence, size_t at, Arena *arena)
{
    Referents backwards = {0}, referents = {0};
    size_t end = before_remarks(sentence, at);
    Passage names = {.sentence = sentence};
    bool has_dots = false;

    for (size_t i = end; i && end - i < FURTHEST_WORD; i = before_remarks(sentence, i - 1)) {
        const Word *word = &sentence->words.items[i - 1];
        const Field *field = names_field(layout, word);
        has_dots |= word_is(word, "...");
        if (field) {
            referents_add(&backwards, field, arena);
            names = (Passage){sentence, i - 1, MAX(names.end, i)};
        } else if (!word_is_among(word, backwards.count ? ", ... and ( )" : ")")) {
            break;
        }
    }
    if (has_dots && backwards.count == 1 &&
        leaves_elements_out(layout, backwards.items[0], names, arena))
        return referents;
    for (size_t i = backwards.count; i--;)
        referents_add(&referents, backwards.items[i], arena);
    return referents.count || !end ? referents : names_mentioned(layout, sentence, end - 1, arena);
}

/* In "a string of length n", n is not brought in. Nor is it in "up to 2 * n". */
static bool is_brought_in(const Field *field, const Sentence *sentence, size_t at)
{
    const Word *word = &sentence->words.items[at];

    if (!at || passage_has(field->mention, sentence, at))
        return true;
    return !field->is_size && (word[-1].kind != WORD_SIGN || word_is_among(word - 1, ", ( ..."));
}

Referents names_latest(const Layout *layout, const Sentence *sentence, size_t at, Arena *arena)
{
    for (size_t i = before_remarks(sentence, at); i && at - i < FURTHEST_WORD;
         i = before_remarks(sentence, i - 1)) {
        const Field *field = names_field(layout, &sentence->words.items[i - 1]);
        Referents mentioned = names_mentioned(layout, sentence, i - 1, arena);
        if (field && is_brought_in(field, sentence, i - 1))
            return names_before(layout, sentence, i, arena);
        if (mentioned.count)
            return mentioned;
    }
    return (Referents){0};
}
