/* Claims that are only a part of what their words say. */
#pragma once

#include "statement/claims/claim.h"

/* Takes the readings from each claim that unread words qualify, as in "distinct modulo k". Where
 * the stricter of two meanings comes first and nothing settles it, the claim gets a doubt. */
void qualifiers_apply(const Layout *layout, Claims *claims, Arena *arena);
