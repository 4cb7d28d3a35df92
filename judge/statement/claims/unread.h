/* Which sentences may say something about the input that the description does not keep. */
#pragma once

#include "statement/claims/claim.h"

/* Adds their quotes, which live in the arena, as the list does. */
void unread_find(const Sentences *sentences, const Layout *layout, const Claims *claims,
                 Arena *arena, Strings *unread);
