/* The solver and the tracer of each part, as KitProgram describes them. */
#ifndef HIKE_SOLVE_H
#define HIKE_SOLVE_H

#include <gauntlet/kit.h>

void hike_solve_slopes(KitReader *in, FILE *out);
void hike_trace_slopes(KitReader *in, FILE *out);
void hike_solve_dry(KitReader *in, FILE *out);
void hike_trace_dry(KitReader *in, FILE *out);

#endif
