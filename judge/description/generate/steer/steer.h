/* The generator's last pass, for a description with multisets. */
#pragma once

#include "description/generate/filler.h"

/* Rebuilds the filled instance in the order of its lines, so that each keeps the rules about what
 * came before it. What cannot be made to is left for the check to find. False if the rebuilt
 * instance would be too large. */
bool steer_instance(Filler *filler);
