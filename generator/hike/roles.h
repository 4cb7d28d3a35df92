/* The roles of the hike generator, as KitProgram describes them. */
#ifndef HIKE_ROLES_H
#define HIKE_ROLES_H

#include <gauntlet/kit.h>

extern const KitFamily hike_families[];

void hike_validate(KitReader *in);
void hike_measure(KitReader *in, FILE *out);
void hike_simplify(KitReader *in, KitEdits *edits);
void hike_vary(KitReader *in, KitRandom *random, FILE *out);
void hike_mirror(KitReader *in, KitEdits *edits);

#endif
