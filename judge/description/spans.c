#include "description/spans.h"

#include "description/commas.h"
#include "description/expression.h"
#include "description/parse_expression.h"
#include "description/phrases.h"

static bool is_within(Description *description, Phrase tokens, const Expression *end, int inwards,
                      int slack)
{
    const Expression *value;
    Error ignored;

    if (!subscripts_resolve(description, &tokens, NULL, &ignored) ||
        !parse_expression(description, tokens, NONE, &value, &ignored))
        return false;
    for (int step = 0; step <= MIN(slack, DEEPEST_LAYOUT); step++)
        if (expressions_equal(
                expression_plus(description, expression_plus(description, value, 1), -1),
                expression_plus(description, expression_plus(description, end, 1 + step * inwards),
                                -1)))
            return true;
    return false;
}

bool span_is_whole(Description *description, const Index *index, Phrase first, Phrase last)
{
    const Variable *declared = &description->variables[index->variable];
    const int scope = index->scope, *slack = index->slack;
    int shift = scope == scope_repetition(description, declared->scope) ? declared->index_shift : 0;
    /* The length of a string is known only to the rules. */
    bool is_string = description->scopes[scope].kind == SCOPE_LETTERS;

    return is_within(description, first, expression_number(description, 1 + shift, 0), 1,
                     slack[0]) &&
           (is_string
                ? phrase_length(last) == 1 || token_says(last.at, "|") || slack[1] || shift
                : is_within(description, last,
                            expression_plus(description, description->scopes[scope].count, shift),
                            -1, slack[1]));
}

/* An end of 1 <= i < n, with a strict sign worked in. */
static Phrase inclusive(Description *description, Phrase end, const InputToken *sign,
                        const char *step)
{
    Rewrite result = {.description = description};

    rewrite_copy(&result, end);
    if (token_says(sign, "<"))
        rewrite_add(&result, sign->place, "%s", step);
    return rewrite_end(&result);
}

/* Of one part of a range: 1 <= i, j <= n or i = 1, ..., n. */
static bool covers_all(Description *description, const Indices *indices, Phrase range)
{
    const InputToken *sign = tokens_find(range, COMPARISONS), *last = sign;
    Phrase low = {range.at, sign}, letters, high;

    if (phrase_length(range) <= 1 ||
        (phrase_length(range) == 3 && subscripts_is_index(description, range.at) &&
         subscripts_is_index(description, range.at + 2) && !token_says(range.at + 1, "==")))
        return true;
    if (sign == range.end)
        return false;
    bool is_list = token_says(sign, "==");
    FOR_EACH_PART (part, ((Phrase){sign + 1, range.end}), is_list ? ", ..." : "< <=")
        last = part.at - 1;
    high = inclusive(description, (Phrase){last + 1, range.end}, last, "- 1");
    letters = is_list ? low : (Phrase){sign, last};
    low = is_list ? (Phrase){sign + 1, tokens_find((Phrase){sign + 1, range.end}, ", ...")}
                  : inclusive(description, low, sign, "+ 1");
    for (const InputToken *letter = letters.at; letter < letters.end; letter++) {
        const Index *index = subscripts_is_index(description, letter)
                                 ? &indices->letters[*letter->text - 'a']
                                 : NULL;
        if (index && index->scope && !span_is_whole(description, index, low, high))
            return false;
    }
    return last > sign && (!is_list || tokens_find(range, "...") < range.end);
}

bool span_check_range(Description *description, Indices *indices, Phrase range, Error *err)
{
    Index *first = &indices->letters['i' - 'a'];

    /* A rule may have no subscripts, and still a range. */
    for (int i = 0; i < description->variable_count && !first->scope; i++)
        if (indices->scope != ROOT && description->variables[i].scope == indices->scope)
            *first = (Index){indices->scope, i, .slack = {0}};
    for (Phrase part = {range.at, NULL}; part.at <= range.end; part.at = part.end + 1) {
        part.end = commas_find_parting((Phrase){part.at, range.end});
        if (!covers_all(description, indices, part))
            return description_error(
                description, part.at->place, err,
                "a rule holds at every position, and %.*s may leave some out; remove it, "
                "and if it does, add a condition such as `or i == 1`",
                STR_ARGS(tokens_text(part)));
    }
    return true;
}
