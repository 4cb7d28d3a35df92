/* Cases that an earlier release drew from a description. This one would draw others from the same
 * seeds, and has another default plan, so they are kept until the user changes what made them. */
#pragma once

#include "generate/draw_planned.h"
#include "generate/plan.h"

bool record_is_drawn_earlier(const Problem *problem, const Record *record);
/* Whether the description is the one from which the folder's cases were drawn. */
bool description_is_unchanged(const Roles *roles, const char *folder, const Manifest *manifest);
/* Says so in `undersize` if this release would draw a far larger input by the recipe. */
void earlier_measure(Roles *roles, const Recipe *recipe, const Blob *input, Undersize *undersize);
/* As plan_expand, but a default plan is the one that made the manifest's cases. */
void plan_expand_as_stored(Plan *plan, const Problem *problem, int64_t seed,
                           const Manifest *manifest);
