/* From rules in a statement's notation to rules in the names of its description. */
#pragma once

#include "statement/layout/layout.h"

/* The readings of the rules, the likeliest first; none if a name is not the input's. The rules are
 * parted by `;`, and may use the layout's own names too. The passage is where they were said. */
Strings bind_rules(const Layout *layout, Passage passage, const char *rules, Arena *arena);

/* The values that a name may mean in that passage. */
Fields bind_name(const Layout *layout, Passage passage, const Word *name, Arena *arena);
