#include "statement/claims/relations/relation_term.h"

#include "description/model.h"
#include "statement/claims/binding/bind_positions.h"
#include "statement/claims/binding/bind_words.h"
#include "statement/grammar/formula.h"

enum { MOST_SUMS = 4 };

static const char *keep(const Matcher *matcher, char *text)
{
    return arena_keep(matcher->arena, text);
}

static const char *text_of(const Matcher *matcher, size_t first, size_t end)
{
    return words_formula(matcher->sentence->words.items + first, end - first, matcher->arena);
}

static bool is_variable(const Word *word)
{
    return word->kind == WORD_NAME && !word_is_among(word, "min max gcd abs len");
}

bool term_is_constant(const Matcher *matcher, Term term)
{
    for (size_t at = term.first; at < term.end; at++)
        if (is_variable(matcher_word(matcher, at)) || word_is(matcher_word(matcher, at), "..."))
            return false;
    return true;
}

bool terms_share_name(const Matcher *matcher, Term a, Term b)
{
    for (size_t i = a.first; i < a.end; i++)
        for (size_t j = b.first; j < b.end && is_variable(matcher_word(matcher, i)); j++)
            if (word_is(matcher_word(matcher, j), matcher_word(matcher, i)->text))
                return true;
    return false;
}

/* What stands below or above a sum's sign, without its brackets. */
static Words take_limit(const Matcher *matcher, size_t *at, const char *mark)
{
    const Words *words = &matcher->sentence->words;
    size_t first = *at + 1, end = formula_bracket_end(words, first);

    if (!word_is(matcher_word(matcher, *at), mark) || first >= words->count)
        return (Words){0};
    *at = MAX(end, first + 1);
    return end > first ? words_part(words, first + 1, end - 1) : words_part(words, first, *at);
}

/* Whether the range, such as 1 <= i <= n, has every position of a value of the term. */
static bool covers_term(const Matcher *matcher, const char *range, const char *term)
{
    const ClaimContext *context = matcher->context;
    Binder binder = {context->layout, whole_sentence(matcher->sentence), .arena = matcher->arena};
    Words words = bind_words(&binder, str(term));

    if (!bind_range(&binder, bind_words(&binder, str(range))) || binder.ranges.count != 1)
        return false;
    FOR_EACH (word, &words) {
        Fields fields = word->kind == WORD_NAME
                            ? bind_name(binder.layout, binder.passage, word, binder.arena)
                            : (Fields){0};
        if (fields.count && range_is_whole(&binder, binder.ranges.items, fields.items[0], 0))
            return true;
    }
    return false;
}

static Term sum_at(Matcher *matcher, size_t first, int sums);

/* What a sum's sign adds up. It ends where its product does. */
static Term summand_at(Matcher *matcher, size_t at, int sums)
{
    const Words *words = &matcher->sentence->words;
    const Words expression = words_part(words, 0, formula_expression_end(words, at));
    size_t end = words_find_outside(
        &expression, MIN(at + word_is(matcher_word(matcher, at), "-"), expression.count), "+ -");

    if (word_is(matcher_word(matcher, at), "\\sum"))
        return sum_at(matcher, at, sums + 1);
    /* In \sum r_i - l_i it is not clear where that is. */
    for (size_t i = end; i < expression.count; i++)
        if (words->items[i].kind == WORD_NAME && *words->items[i].subscript)
            return (Term){at, at, NULL};
    bool is_bracketed = formula_bracket_end(words, at) == end && end > at;
    return (Term){at, end, text_of(matcher, at + is_bracketed, end - is_bracketed)};
}

static Term sum_at(Matcher *matcher, size_t first, int sums)
{
    const Term none = {first, first, NULL};
    size_t at = first + 1;
    Words below = take_limit(matcher, &at, "_"), above = take_limit(matcher, &at, "^");
    const char *high = above.count ? words_formula(above.items, above.count, matcher->arena) : "";
    /* In ^NA_i only the N is raised. */
    bool is_glued = above.count == 1 && word_is(above.items - 1, "^") &&
                    above.items->kind == WORD_NAME && above.items->stem[1];
    Term term = is_glued           ? (Term){at - 1, at, high + 1}
                : sums < MOST_SUMS ? summand_at(matcher, at, sums)
                                   : none;
    const char *name = word_is(matcher_word(matcher, first), "\\sum") ? "sum" : "product";

    if (term.end == term.first)
        return none;
    const char *range = words_formula(below.items, below.count, matcher->arena);
    if (above.count && below.count > 2 && word_is(below.items + 1, "=="))
        range = keep(matcher,
                     text_format("%s <= %s <= %.*s",
                                 words_formula(below.items + 2, below.count - 2, matcher->arena),
                                 below.items->text, is_glued ? 1 : (int)strlen(high), high));
    bool has_range =
        above.count || words_find_outside(&below, 0, "< <= > >= == != in") < below.count;
    if (has_range && !covers_term(matcher, range, term.text))
        return none;
    bool is_total = !has_range && !sums && *name == 's' && !strstr(term.text, "sum(");
    return (Term){first, term.end,
                  keep(matcher, text_format("%s(%s)", is_total ? "total" : name, term.text))};
}

/* |s_1| + ... + |s_n| */
static const char *sum_of_lengths(const Matcher *matcher, size_t first, size_t end)
{
    const Word *name = matcher_word(matcher, first + 1);
    bool has_dots = false;

    if (!word_is(matcher_word(matcher, first), "|") || name->kind != WORD_NAME ||
        strcmp(name->subscript, "1") != 0)
        return NULL;
    for (size_t at = first; at < end; at++) {
        const Word *word = matcher_word(matcher, at);
        has_dots |= word_is(word, "...");
        if (word->kind == WORD_NAME ? strcmp(word->stem, name->stem) != 0
                                    : !word_is_among(word, "| + ..."))
            return NULL;
    }
    return has_dots ? keep(matcher, text_format("sum(|%s_i|)", name->stem)) : NULL;
}

static size_t tuple_end(const Matcher *matcher, size_t first)
{
    const Words *words = &matcher->sentence->words;
    size_t at = first, count = 0;

    if (!word_is_among(matcher_word(matcher, first), "( {"))
        return first;
    for (size_t end; (end = formula_expression_end(words, at + 1)) > at + 1;) {
        at = end;
        count++;
        if (!word_is(matcher_word(matcher, at), ","))
            break;
    }
    return count > 1 && word_is_among(matcher_word(matcher, at), ") }") ? at + 1 : first;
}

Term term_at(Matcher *matcher, size_t first)
{
    const Words *words = &matcher->sentence->words;
    const Word *word = matcher_word(matcher, first);
    size_t end = first + 1;

    if (word->kind == WORD_ENGLISH)
        return (Term){first, first, NULL};
    if (word->kind == WORD_LITERAL || word_is(word, "...") ||
        (end = tuple_end(matcher, first)) > first)
        return (Term){first, end, text_of(matcher, first, end)};
    Term sum = {first, formula_expression_end(words, first), NULL};
    if (word_is_among(word, "\\sum \\prod"))
        sum = sum_at(matcher, first, 0);
    else if (!(sum.text = sum_of_lengths(matcher, first, sum.end)))
        sum.text = text_of(matcher, first, sum.end);
    if (sum.end == first || !word_is_among(matcher_word(matcher, sum.end), "+ -"))
        return sum;
    Term rest = term_at(matcher, sum.end + 1);
    return rest.end == rest.first
               ? sum
               : (Term){
                     first, rest.end,
                     keep(matcher, text_format("%s %s %s", sum.text,
                                               matcher_word(matcher, sum.end)->text, rest.text))};
}
