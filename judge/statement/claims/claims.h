/* Finding the claims in a statement. */
#pragma once

#include "statement/claims/claim.h"

/* Of a layout that fits the samples. Where two claims conflict, the earlier one is kept. */
Claims claims_find(const Sentences *sentences, const Layout *layout, Arena *arena);
