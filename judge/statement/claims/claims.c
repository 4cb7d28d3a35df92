#include "statement/claims/claims.h"

#include "description/model.h"
#include "statement/claims/bind.h"
#include "statement/claims/relation.h"
#include "statement/claims/string_claims.h"
#include "statement/claims/subjects.h"

/* Each list ends with a terminal that has no name. */
static const Terminal *const TOPIC_TERMINALS[] = {
    SUBJECT_TERMINALS,
    (const Terminal[]){{"relation", relation_find}, {NULL, NULL}},
};

static const Terminal *all_terminals(Arena *arena)
{
    ARRAY(Terminal) all = {0};

    for (size_t i = 0; i < COUNT(TOPIC_TERMINALS); i++)
        for (const Terminal *terminal = TOPIC_TERMINALS[i]; terminal->name; terminal++)
            ARENA_PUSH(arena, &all, *terminal);
    ARENA_PUSH(arena, &all, (Terminal){0});
    return all.items;
}

static void add_readings(const Layout *layout, const char *meaning, Claim *claim, Arena *arena)
{
    Strings readings =
        *meaning ? bind_rules(layout, claim->source, meaning, arena) : *STRINGS((char *)"");

    FOR_EACH (reading, &readings)
        if (!strings_contain(&claim->readings, *reading))
            ARENA_PUSH(arena, &claim->readings, *reading);
}

/* The longest that starts at the word and is about the input. It has no readings if there is none.
 */
static Claim claim_at(Matcher *matcher, const Layout *layout, size_t at)
{
    bool is_story = matcher->sentence->section == SECTION_STORY;
    Matches matches = matcher_find(matcher, is_story ? "story_claim" : "claim", at);
    Claim claim = {0};

    FOR_EACH (match, &matches) {
        if (match->end == at || (claim.readings.count && match->end < claim.source.end))
            break;
        claim.source = (Passage){matcher->sentence, at, match->end};
        add_readings(layout, match->meaning, &claim, matcher->arena);
    }
    return claim;
}

/* A passage that lies within an earlier one is a part of that, and says nothing by itself. */
static void add_claims(Matcher *matcher, const Layout *layout, Claims *claims)
{
    size_t covered = 0;

    for (size_t at = 0; at < matcher->sentence->words.count; at++) {
        Claim claim = claim_at(matcher, layout, at);
        if (!claim.readings.count || claim.source.end <= covered)
            continue;
        covered = claim.source.end;
        ARENA_PUSH(matcher->arena, claims, claim);
    }
}

Claims claims_find(const Sentences *sentences, const Layout *layout, Arena *arena)
{
    static const Section order[] = {SECTION_CONSTRAINTS, SECTION_INPUT, SECTION_STORY};
    Subjects subjects = {.layout = layout, .sentences = sentences, .arena = arena};
    const Terminal *terminals = all_terminals(arena);
    Claims claims = string_claims_find(sentences, layout, arena);

    for (size_t i = 0; i < COUNT(order); i++)
        FOR_EACH (sentence, sentences) {
            AUTO(Matcher) matcher = {sentence, arena, terminals, .context = &subjects};
            if (sentence->section == order[i])
                add_claims(&matcher, layout, &claims);
        }
    return claims;
}
