/* The roles of the vault generator, as KitProgram describes them. */
#ifndef VAULT_ROLES_H
#define VAULT_ROLES_H

#include <gauntlet/kit.h>

extern const KitFamily vault_families[];

void vault_validate(KitReader *in);
void vault_measure(KitReader *in, FILE *out);
void vault_simplify(KitReader *in, KitEdits *edits);
void vault_vary(KitReader *in, KitRandom *random, FILE *out);

#endif
