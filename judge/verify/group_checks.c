#include "verify/group_checks.h"

bool group_checks_run(Roles *roles, Verification *result, Error *err)
{
    (void)roles;
    (void)result;
    (void)err;
    return true;
}
