/* The roles of the doors reference, as KitProgram describes them. */
#ifndef DOORS_SOLVE_H
#define DOORS_SOLVE_H

#include <gauntlet/kit.h>

void doors_solve(KitReader *in, FILE *out);
void doors_trace(KitReader *in, FILE *out);

#endif
