#include "statement/claims/claims.h"

#include "description/model.h"

Claims claims_find(const Sentences *sentences, const Layout *layout, Arena *arena)
{
    Claims claims = {0};

    (void)layout;
    FOR_EACH (sentence, sentences) {
        Claim claim = {.source = whole_sentence(sentence)};
        if (sentence->section != SECTION_CONSTRAINTS)
            continue;
        ARENA_PUSH(arena, &claim.readings,
                   (char *)words_formula(sentence->words.items, sentence->words.count, arena));
        ARENA_PUSH(arena, &claims, claim);
    }
    return claims;
}
