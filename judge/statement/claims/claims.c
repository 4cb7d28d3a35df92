#include "statement/claims/claims.h"

#include "description/model.h"
#include "statement/claims/array_rules.h"
#include "statement/claims/binding/bind.h"
#include "statement/claims/hedges.h"
#include "statement/claims/names.h"
#include "statement/claims/relations/relation.h"
#include "statement/claims/shorthand.h"
#include "statement/claims/strings/string_claims.h"
#include "statement/claims/strings/string_lengths.h"
#include "statement/claims/strings/string_terms.h"
#include "statement/claims/subjects.h"

/* Each list ends with a terminal that has no name. */
static const Terminal *const TOPIC_TERMINALS[] = {
    NAME_TERMINALS,
    SUBJECT_TERMINALS,
    STRING_TERMINALS,
    RELATION_TERMINALS,
};

const Terminal *claims_terminals(Arena *arena)
{
    ARRAY(Terminal) all = {0};

    for (size_t i = 0; i < COUNT(TOPIC_TERMINALS); i++)
        for (const Terminal *terminal = TOPIC_TERMINALS[i]; terminal->name; terminal++)
            ARENA_PUSH(arena, &all, *terminal);
    ARENA_PUSH(arena, &all, (Terminal){0});
    return all.items;
}

static void add_readings(ClaimContext *context, const char *meaning, Claim *claim)
{
    Strings ways = shorthand_expand(context, claim->source, meaning);

    FOR_EACH (way, &ways) {
        const char *rules = string_lengths_expand(context->layout, *way, context->arena);
        Strings readings = *rules
                               ? bind_rules(context->layout, claim->source, rules, context->arena)
                               : (Strings){way, 1, 0};
        FOR_EACH (reading, &readings)
            if (!strings_contain(&claim->readings, *reading))
                ARENA_PUSH(context->arena, &claim->readings, *reading);
    }
}

/* What a list's first words, such as "in a query of type 2:", say of all its items. */
static const char *limit_of_list(Matcher *matcher)
{
    const Sentence *lead = hedges_lead_in(matcher->context, matcher->sentence);
    AUTO(Matcher) leading = context_matcher(matcher->context, lead);
    const char *limit = lead ? matcher_find_whole(&leading, "list_limit", 0) : NULL;

    return limit ? limit : "";
}

/* The longest that starts at the word and is about the input; or one without readings. */
static Claim claim_at(Matcher *matcher, const char *phrase, size_t at, size_t covered)
{
    Matches matches = matcher_find(matcher, phrase, at);
    Claim claim = {0};

    FOR_EACH (match, &matches) {
        if (match->end <= MAX(at, covered) ||
            (claim.readings.count && match->end < claim.source.end))
            break;
        claim.source = (Passage){matcher->sentence, at, match->end};
        const char *limit = *match->meaning ? limit_of_list(matcher) : "";
        add_readings(matcher->context,
                     *limit
                         ? arena_keep(matcher->arena, text_format("%s; %s", match->meaning, limit))
                         : match->meaning,
                     &claim);
    }
    return claim;
}

/* A plain sentence that is nothing but a claim about a value is one wherever it stands. */
static bool add_plain_claim(Matcher *matcher, Claims *claims)
{
    Matches openers = matcher_find(matcher, "plain_opener", 0);
    size_t at = openers.count ? openers.items[0].end : 0;

    if (!matcher_find(matcher, "said_of_a_value", at).count || !hedges_is_plain(matcher))
        return false;
    Claim claim = claim_at(matcher, "claim", at, 0);
    if (!claim.readings.count || claim.source.end < matcher->sentence->words.count)
        return false;
    ARENA_PUSH(matcher->arena, claims, claim);
    return true;
}

/* A passage that lies within an earlier one is a part of that, and says nothing by itself. That
 * holds too where the earlier one is no promise. */
static void add_claims(Matcher *matcher, Claims *claims)
{
    Hedges hedges = hedges_start(matcher);
    size_t covered = 0, claimed = 0;

    for (size_t at = 0; at < matcher->sentence->words.count; at++) {
        Mood mood = hedges_mood(&hedges, at, claimed);
        if (mood.is_conditional || mood.is_negated)
            continue;
        bool is_story = matcher->sentence->section == SECTION_STORY && !mood.is_assured;
        Claim claim = claim_at(matcher, is_story ? "story_claim" : "claim", at, covered);
        if (!claim.readings.count)
            continue;
        covered = claim.source.end;
        if (hedges_surround(matcher, claim.source))
            continue;
        claimed = covered;
        ARENA_PUSH(matcher->arena, claims, claim);
    }
}

Claims claims_find(const Sentences *sentences, const Layout *layout, Arena *arena)
{
    static const Section order[] = {SECTION_CONSTRAINTS, SECTION_INPUT, SECTION_STORY,
                                    SECTION_NOTES};
    Claims claims = {0};
    ClaimContext context = {layout, sentences, &claims, claims_terminals(arena), .arena = arena};

    claims = string_claims_find(&context);
    for (size_t i = 0; i < COUNT(order); i++)
        FOR_EACH (sentence, sentences) {
            AUTO(Matcher) matcher = context_matcher(&context, sentence);
            if (sentence->section != order[i] || sentence->words.count > MOST_MATCHED_WORDS)
                continue;
            if (order[i] == SECTION_NOTES)
                add_plain_claim(&matcher, &claims);
            else if (order[i] != SECTION_STORY || !add_plain_claim(&matcher, &claims))
                add_claims(&matcher, &claims);
        }
    array_rules_keep_apart(layout, &claims, arena);
    string_lengths_add(sentences, layout, arena, &claims);
    return claims;
}
