/* Testing the validators with damaged inputs. */
#pragma once

#include "verify/verification.h"

bool validator_probes_run(Roles *roles, Verification *result, Error *err);
