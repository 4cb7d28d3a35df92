/* xor_independent(a). See PropertyType for the functions. */
#pragma once

#include "description/rules/group.h"

/* Zeroed, it spans only 0. */
typedef struct {
    uint64_t by_top_bit[64];
} XorBasis;

/* Adds the value, unless it is the exclusive or of some earlier ones. */
bool xor_basis_add(XorBasis *basis, int64_t value);

bool prepare_independent(Description *description, Property *property, Error *err);
const char *check_independent(const Group *group, Blame *blame);
void imply_for_independent(Description *description, Property *property);
