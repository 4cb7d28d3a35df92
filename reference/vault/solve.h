/* The roles of the two vault references, as KitProgram describes them. */
#ifndef VAULT_SOLVE_H
#define VAULT_SOLVE_H

#include <gauntlet/kit.h>

void vault_solve_shortest(KitReader *in, FILE *out);
void vault_solve_longest(KitReader *in, FILE *out);
void vault_trace_shortest(KitReader *in, FILE *out);
void vault_trace_longest(KitReader *in, FILE *out);
bool vault_check_shortest(KitReader *in, KitReader *answer, KitReader *output, FILE *message);

#endif
