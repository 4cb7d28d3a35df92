/* phrases/hedges.txt has the words. */
#include "statement/claims/hedges.h"

#include "statement/claims/names.h"

enum { LONGEST_LIST = 30, LONGEST_EXAMPLE = 8 };

static bool is_at(Matcher *matcher, const char *phrase, size_t at)
{
    return matcher_find(matcher, phrase, at).count > 0;
}

static bool is_in_layout(const Matcher *matcher, size_t at)
{
    FOR_EACH (passage, &((ClaimContext *)matcher->context)->layout->read)
        if (passage_has(*passage, matcher->sentence, at))
            return true;
    return false;
}

const Sentence *hedges_lead_in(const ClaimContext *context, const Sentence *item)
{
    for (const Sentence *before = item; item->block->kind == BLOCK_ITEM &&
                                        before > context->sentences->items &&
                                        item - before < LONGEST_LIST;) {
        before--;
        if (before->section != item->section)
            break;
        if (before->block->depth < item->block->depth)
            return before;
    }
    return NULL;
}

Hedges hedges_start(Matcher *matcher)
{
    Hedges hedges = {.matcher = matcher};
    const Sentence *lead = hedges_lead_in(matcher->context, matcher->sentence);

    if (lead) {
        AUTO(Matcher) leading = context_matcher(matcher->context, lead);
        for (size_t at = 0; at < MIN(lead->words.count, MOST_MATCHED_WORDS); at++) {
            hedges.moods[0].is_conditional |=
                is_at(&leading, "conditional_lead_in", at) && !is_in_layout(&leading, at);
            hedges.moods[0].is_assured |= is_at(&leading, "assurance", at);
        }
    }
    hedges.moods[0].is_conditional |= text_ends_with(matcher->sentence->quote, "?");
    return hedges;
}

/* A remark just behind the words that bring a value in is about that value, wherever it occurs. */
static bool opens_remark_on_value(Matcher *matcher, size_t at)
{
    const Layout *layout = ((ClaimContext *)matcher->context)->layout;

    return at && names_mentioned(layout, matcher->sentence, at - 1, &matcher->scratch).count;
}

static void pass_word(Hedges *hedges, size_t at, bool is_covered)
{
    Matcher *matcher = hedges->matcher;
    const Word *word = matcher_word(matcher, at);
    Mood *mood = &hedges->moods[MIN(hedges->depth, DEEPEST_MOOD - 1)];

    if (word_is(word, "(")) {
        if (++hedges->depth < DEEPEST_MOOD)
            mood[1] = opens_remark_on_value(matcher, at) ? (Mood){0} : *mood;
        return;
    }
    hedges->depth -= hedges->depth && word_is(word, ")");
    mood->is_assured |= !mood->is_negated && is_at(matcher, "assurance", at);
    if (is_covered || word->kind == WORD_NAME || word->kind == WORD_NUMBER)
        return;
    mood->is_negated &= !is_at(matcher, "clause_break", at);
    if (is_in_layout(matcher, at))
        return;
    mood->is_negated |= is_at(matcher, "negation", at);
    mood->is_conditional |=
        is_at(matcher, "condition_word", at) ||
        (matcher->sentence->section == SECTION_STORY && is_at(matcher, "task_word", at));
}

Mood hedges_mood(Hedges *hedges, size_t at, size_t covered)
{
    Matcher *matcher = hedges->matcher;
    const Layout *layout = ((ClaimContext *)matcher->context)->layout;

    for (; hedges->next < at; hedges->next++)
        pass_word(hedges, hedges->next, hedges->next < covered);
    Mood mood = hedges->moods[MIN(hedges->depth, DEEPEST_MOOD - 1)];
    mood.is_conditional &= !names_mentioned(layout, matcher->sentence, at, &matcher->scratch).count;
    mood.is_negated &= !is_at(matcher, "clause_break", at);
    return mood;
}

bool hedges_is_plain(Matcher *matcher)
{
    const Sentence *sentence = matcher->sentence;

    if (sentence->section != SECTION_STORY && !matcher_has(matcher, "in_all_tests"))
        return false;
    if (sentence->block->kind == BLOCK_ITEM || text_ends_with(sentence->quote, "?") ||
        matcher_has(matcher, "not_plain"))
        return false;
    /* An example goes on to the end of its paragraph. */
    const Sentence *first = ((ClaimContext *)matcher->context)->sentences->items;
    for (const Sentence *at = sentence; at->block == sentence->block; at--) {
        AUTO(Matcher) earlier = context_matcher(matcher->context, at);
        if (matcher_has(&earlier, "about_an_example"))
            return false;
        if (at == first || sentence - at == LONGEST_EXAMPLE)
            break;
    }
    return true;
}

bool hedges_surround(Matcher *matcher, Passage passage)
{
    size_t first = passage.first;
    bool has_subject = matcher_word(matcher, first)->kind == WORD_NAME ||
                       is_at(matcher, "values", first) || is_at(matcher, "rows", first);

    return (is_at(matcher, "trailing_hedge", passage.end) &&
            !(is_in_layout(matcher, passage.end) && is_in_layout(matcher, passage.end + 1))) ||
           (first && has_subject && is_at(matcher, "governing_word", first - 1) &&
            !is_in_layout(matcher, first - 1));
}
