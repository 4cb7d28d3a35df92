#include "statement/claims/unread.h"

#include "description/model.h"

void unread_find(const Sentences *sentences, const Layout *layout, const Claims *claims,
                 Arena *arena, Strings *unread)
{
    (void)sentences, (void)layout;
    FOR_EACH (claim, claims)
        if (!claim->kept && claim->source.sentence)
            ARENA_PUSH(arena, unread, (char *)claim->source.sentence->quote);
}
