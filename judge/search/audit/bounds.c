#include "search/audit/bounds.h"

bool bounds_search(Roles *roles, int64_t seed, Budget budget, Verification *result, Error *err)
{
    (void)roles;
    (void)result;
    (void)err;
    (void)seed;
    (void)budget;
    return true;
}
