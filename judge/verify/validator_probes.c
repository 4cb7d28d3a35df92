#include "verify/validator_probes.h"

bool validator_probes_run(Roles *roles, Verification *result, Error *err)
{
    (void)roles;
    (void)result;
    (void)err;
    return true;
}
