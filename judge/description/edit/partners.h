/* Taking values out of an array or a string together with those that a rule pairs them with, such
 * as a bracket with the one that closes it. */
#pragma once

#include "description/instance.h"

bool property_has_partners(const Property *property);
/* `cut` is of the positions in the group of that outer row, from 0. The result may need mending. */
void partners_cut(Instance *instance, const Property *property, int outer_row, Span cut);
