#include "statement/grammar/formula.h"

enum { LONGEST_EXPRESSION = 120 };

static bool is_at(const Words *words, size_t at, const char *texts)
{
    return at < words->count && word_is_among(&words->items[at], texts);
}

size_t formula_bracket_end(const Words *words, size_t at)
{
    static const char opening[] = "( [ { ⌊ ⌈";
    int depth = 0;

    for (size_t i = at; is_at(words, at, opening) && i < words->count; i++)
        if (!(depth += is_at(words, i, opening) - is_at(words, i, ") ] } ⌋ ⌉")))
            return i + 1;
    return at;
}

/* Brackets around expressions only. */
static size_t group_end(const Words *words, size_t at, bool is_call)
{
    size_t end = formula_bracket_end(words, at), inner = at;

    while (inner + 1 < end) {
        size_t next = formula_expression_end(words, inner + 1);
        if (next == inner + 1 || (next + 1 < end && !(is_call && is_at(words, next, ","))))
            return at;
        inner = next;
    }
    return end;
}

/* Of \frac, which needs no braces around one letter or digit. */
static size_t argument_end(const Words *words, size_t at)
{
    bool is_bare = at < words->count && words->items[at].kind != WORD_SIGN &&
                   words->items[at].is_in_formula && !words->items[at].text[1];

    return is_bare ? at + 1 : group_end(words, at, false);
}

static size_t factor_end(const Words *words, size_t at)
{
    if (at >= words->count)
        return at;
    const Word *word = &words->items[at];
    size_t end;

    if (word_is(word, "|")) {
        end = is_at(words, at + 1, "|") ? at + 1 : formula_expression_end(words, at + 1);
        return end > at + 1 && is_at(words, end, "|") ? end + 1 : at;
    }
    if (word_is(word, "\\frac"))
        return (end = argument_end(words, at + 1)) > at + 1 ? argument_end(words, end) : at;
    if (word_is_among(word, "( ⌊ ⌈"))
        return group_end(words, at, false);
    if (word->kind == WORD_NAME && word_is_among(word, "min max gcd abs len") &&
        is_at(words, at + 1, "( {"))
        return group_end(words, at + 1, true);
    if (word->kind == WORD_NAME && is_at(words, at + 1, "[")) {
        end = group_end(words, at + 1, true);
        return is_at(words, end, "[") ? group_end(words, end, true) : end;
    }
    return at + (word->kind == WORD_NUMBER ||
                 (word->kind == WORD_NAME && !word_is_among(word, "and or for is if in th")));
}

/* As in 2n and n(n - 1). Where a bar follows, it is more likely to close one. */
static bool starts_product(const Words *words, size_t at)
{
    const Word *word = &words->items[at];

    return at < words->count && !word->starts_formula && word->is_in_formula &&
           word[-1].is_in_formula && word->kind != WORD_NUMBER &&
           (!word_is(word, "|") || word[-1].kind == WORD_NUMBER);
}

size_t formula_expression_end(const Words *words, size_t at)
{
    /* Brackets within it see fewer words still, which bounds the recursion. */
    const Words near = {words->items, MIN(words->count, at + LONGEST_EXPRESSION), 0};
    size_t end = at;

    for (size_t next = at;;) {
        size_t start = next + is_at(&near, next, "- +");
        size_t after =
            next > at && is_at(&near, start, "...") ? start + 1 : factor_end(&near, start);
        if (after == start)
            return end;
        end = after;
        if (is_at(&near, end, "+ - * / % ^"))
            next = end + 1;
        else if (starts_product(&near, end))
            next = end;
        else
            return end;
    }
}
