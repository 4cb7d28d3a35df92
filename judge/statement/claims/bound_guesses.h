/* Words that may bound a value which no claim has bounded. */
#pragma once

#include "statement/claims/claim.h"

/* The likeliest first, each with one reading and a doubt. `known` are the claims so far. */
Claims bound_guesses(const Sentences *sentences, const Layout *layout, const Claims *known,
                     const Field *field, Arena *arena);
