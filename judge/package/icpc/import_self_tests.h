/* A package's answer validators, and the tests of its validators. Each test is given all the flags
 * that it inherits. */
#pragma once

#include "package/icpc/package.h"
#include "run/toolchain/host.h"

/* After the cases and their overrides. */
bool import_self_tests(Package *package, const Host *host, Error *err);
