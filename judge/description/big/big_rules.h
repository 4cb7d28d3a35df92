/* The rules about numbers that may pass 64 bits. big_values.h says how those are held. */
#pragma once

#include "description/model.h"

/* Once all rules are read: moves those that mention such a number to `big_rules`, and bounds its
 * length. Refuses a rule that cannot be kept on one. */
bool big_take_rules(Description *description, Error *err);
