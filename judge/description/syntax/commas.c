#include "description/syntax/commas.h"

#include "description/syntax/phrases.h"

static int direction_of(const InputToken *sign)
{
    return token_is_among(sign, "< <=") - token_is_among(sign, "> >=");
}

static bool share_a_name(Phrase a, Phrase b)
{
    for (; a.at < a.end; a.at++)
        for (const InputToken *other = b.at; other < b.end && a.at->kind == INPUT_NAME; other++)
            if (!strcmp(a.at->text, other->text) && !token_says(other + 1, "(") &&
                !token_says(other, "i"))
                return true;
    return false;
}

/* Of the values between two signs of a chain. */
static const InputToken *find_in_segment(Phrase tokens, const InputToken *sign,
                                         const InputToken *next)
{
    const InputToken *first = tokens_find((Phrase){sign + 1, next}, ","), *last = first;

    if (first == next)
        return NULL;
    FOR_EACH_PART (part, ((Phrase){first + 1, next}), ",")
        last = part.at - 1;
    if (!phrase_has_name((Phrase){sign + 1, first}))
        return first;
    if (!phrase_has_name((Phrase){last + 1, next}))
        return last;
    /* A list does not stand between signs that point different ways. */
    if (direction_of(sign) != direction_of(next) || !direction_of(sign))
        return first;
    /* After 1 <= k, the rule has only begun. After 1 <= k <= n, it may be whole. */
    if (!phrase_has_name((Phrase){tokens.at, sign}) ||
        tokens_find((Phrase){sign + 1, next}, "...") < next)
        return NULL;
    const Phrase bound = {next + 1, tokens_find((Phrase){next + 1, tokens.end}, ", " COMPARISONS)};
    bool is_whole = tokens_find((Phrase){tokens.at, sign}, COMPARISONS) < sign;
    /* As in n >= g - 2, m >= 0. */
    if (!is_whole && tokens_find((Phrase){sign, first}, "+ - * /") < first)
        return first;
    if (share_a_name((Phrase){tokens.at, sign}, (Phrase){first, bound.end}) ||
        share_a_name((Phrase){sign, first}, bound) ||
        (is_whole && (share_a_name((Phrase){sign, first}, (Phrase){first, next}) ||
                      (bound.end < tokens.end && !token_says(bound.end, ",")))))
        return first;
    return NULL;
}

const InputToken *commas_find_parting(Phrase tokens)
{
    for (const InputToken *sign = tokens_find(tokens, COMPARISONS), *next;
         sign < tokens.end &&
         (next = tokens_find((Phrase){sign + 1, tokens.end}, COMPARISONS)) < tokens.end;
         sign = next) {
        const InputToken *comma = find_in_segment(tokens, sign, next);
        if (comma)
            return comma;
    }
    return tokens.end;
}
