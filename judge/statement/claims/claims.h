/* Finding the claims in a statement. */
#pragma once

#include "statement/claims/claim.h"
#include "statement/grammar/match.h"

/* Of a layout that fits the samples. Where two claims conflict, the earlier one is kept. */
Claims claims_find(const Sentences *sentences, const Layout *layout, Arena *arena);
/* Those that the phrases for claims use, with a ClaimContext. */
const Terminal *claims_terminals(Arena *arena);
