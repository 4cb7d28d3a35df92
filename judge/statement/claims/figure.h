/* Which values are the points that a statement speaks of, and the rules about them. */
#pragma once

#include "statement/claims/expansion.h"

extern const Shorthand FIGURE_SHORTHANDS[];
