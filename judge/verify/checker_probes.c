#include "verify/checker_probes.h"

bool checker_probes_run(Roles *roles, Verification *result, Error *err)
{
    (void)roles;
    (void)result;
    (void)err;
    return true;
}
