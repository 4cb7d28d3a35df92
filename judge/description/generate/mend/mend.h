/* Moving an instance's values until it keeps the rules that no single row can see to, such as
 * sum(a) == sum(b). */
#pragma once

#include "description/generate/filler.h"

/* Call this once the scope is filled, and before the later ones have rows. It sees to the rules
 * that mention nothing later. Where it finds no way, a rule stays broken. */
void mend_scope(Filler *filler, int scope);
