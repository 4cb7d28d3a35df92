/* Rules that statements often have, and that a description may lack. */
#pragma once

#include "description/infer/draft.h"

/* Adds each that could be about the description's names, whether or not it holds. */
void draft_add_spares(Draft *draft, const Description *description);
