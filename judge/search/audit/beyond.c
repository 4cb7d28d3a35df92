#include "search/audit/beyond.h"

bool search_beyond_cases(Roles *roles, int64_t seed, int64_t time, Verification *result, Error *err)
{
    (void)roles;
    (void)result;
    (void)err;
    (void)seed;
    (void)time;
    return true;
}
