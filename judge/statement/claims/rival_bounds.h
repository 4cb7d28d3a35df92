/* A statement that gives one value two upper bounds probably means the smaller for some tests only.
 */
#pragma once

#include "statement/claims/claim.h"

/* Of two kept claims that put different constants above one value, the tighter is given up, so that
 * its sentence is listed. If it says more than that bound, it stays and gets a doubt. */
void rival_bounds_settle(Claims *claims, Arena *arena);
