/* A result of C or C++ that depends on how the program is built. Two builds without optimisation
 * tell, each of which fills the variables that have no value with other bytes. */
#pragma once

#include "search/debug/cause.h"

/* Makes one build after the other. */
Errand build_causes_errand(Study *study);
/* Makes them side by side, and adds the causes. Those have the first build's warnings too. */
bool build_causes_find(Study *study, Error *err);
