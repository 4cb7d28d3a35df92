#include "statement/claims/relation.h"

#include "statement/grammar/formula.h"

void relation_find(Matcher *matcher, size_t at, Matches *matches)
{
    const Words *words = &matcher->sentence->words;
    bool compares = false;

    for (size_t next = at, end; (end = formula_expression_end(words, next)) > next;
         next = end + 1) {
        const Word *after = matcher_word(matcher, end);
        if (compares && !word_is_comparison(after))
            matcher_offer(matcher, matches, end,
                          words_formula(words->items + at, end - at, matcher->arena));
        if (!word_is_comparison(after) && !word_is(after, ","))
            break;
        compares |= word_is_comparison(after);
    }
}
