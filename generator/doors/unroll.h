/* Routes rewritten as single rows. Deleting rows and columns cannot straighten a bend; this can. */
#ifndef DOORS_UNROLL_H
#define DOORS_UNROLL_H

#include <gauntlet/kit.h>

/* Offers the same number of edits for every map. */
void doors_offer_unrolled(KitEdits *edits, KitGrid map);

#endif
