/* phrases/qualifiers.txt has the words. */
#include "statement/claims/qualifiers.h"

#include "statement/claims/strings/string_rules.h"
#include "statement/grammar/match.h"

enum { LONGEST_QUALIFIER = 4 };

static bool is_claimed(const Claims *claims, const Sentence *sentence, size_t at)
{
    FOR_EACH (claim, claims)
        if (passage_has(claim->source, sentence, at))
            return true;
    return false;
}

static bool is_in_layout(const Layout *layout, const Sentence *sentence, size_t at)
{
    FOR_EACH (passage, &layout->read)
        if (passage_has(*passage, sentence, at))
            return true;
    return false;
}

static bool is_about_all_elements(const Claim *claim)
{
    const char *rule = claim->readings.count ? claim->readings.items[0] : "";

    return text_starts_with(rule, "distinct(") || text_starts_with(rule, "all_different(") ||
           strstr(rule, "creasing(");
}

/* A formula is whole by itself, but for its positions. A bound stays even so: the sentence is
 * listed, and without the bound there would be no description. */
static bool is_qualified(const Layout *layout, const Claims *claims, const Claim *claim,
                         Arena *arena)
{
    const Passage source = claim->source;
    AUTO(Matcher) matcher = {.sentence = source.sentence, .arena = arena};
    Matches behind = matcher_find(&matcher, "qualifier_behind", source.end);

    if (behind.count && matcher_word(&matcher, source.end - 1)->kind == WORD_ENGLISH &&
        !is_claimed(claims, source.sentence, behind.items[0].end - 1) &&
        !is_in_layout(layout, source.sentence, behind.items[0].end - 1))
        return true;
    behind = matcher_find(&matcher, "positions_behind", source.end);
    if (is_about_all_elements(claim) &&
        (matcher_find(&matcher, "qualified_subject", source.first).count ||
         (behind.count && !is_claimed(claims, source.sentence, behind.items[0].end - 1))))
        return true;
    if (source.first < LONGEST_QUALIFIER)
        return false;
    Matches ahead = matcher_find(&matcher, "qualifier_ahead", source.first - LONGEST_QUALIFIER);
    return ahead.count && !is_claimed(claims, source.sentence, source.first - 1);
}

/* As "the sum of n and m" is. Lengths that are named together are meant together. */
static bool is_one_sum_or_two(const Claim *claim)
{
    const char *first = claim->readings.count > 1 ? claim->readings.items[0] : "";

    return strstr(first, ") + sum(") && !strstr(first, "len(") && !strchr(first, '|') &&
           passage_has_word(claim->source, "and") && !passage_has_word(claim->source, "+");
}

void qualifiers_apply(const Layout *layout, Claims *claims, Arena *arena)
{
    FOR_EACH (claim, claims) {
        if (!claim->source.sentence || claim->source.end <= claim->source.first)
            continue;
        if (is_qualified(layout, claims, claim, arena))
            claim->readings.count = 0;
        if (is_one_sum_or_two(claim))
            claim->doubt =
                arena_keep(arena, text_format("\"%s\" may be one sum, or one for each value.",
                                              passage_quote(claim->source, arena)));
    }
}
