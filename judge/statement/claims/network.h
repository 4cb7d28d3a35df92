/* Which values are the edges of the graph that a statement speaks of, and the rules about them. */
#pragma once

#include "statement/claims/expansion.h"

extern const Shorthand NETWORK_SHORTHANDS[];
