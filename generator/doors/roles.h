/* The roles of the doors generator, as KitProgram describes them. */
#ifndef DOORS_ROLES_H
#define DOORS_ROLES_H

#include <gauntlet/kit.h>

extern const KitFamily doors_families[];

void doors_validate(KitReader *in);
void doors_measure(KitReader *in, FILE *out);
void doors_simplify(KitReader *in, KitEdits *edits);
void doors_vary(KitReader *in, KitRandom *random, FILE *out);
void doors_mirror(KitReader *in, KitEdits *edits);

#endif
