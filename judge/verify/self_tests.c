#include "verify/self_tests.h"

bool self_tests_run(Roles *roles, Verification *result, Error *err)
{
    (void)roles;
    (void)result;
    (void)err;
    return true;
}
