/* `import`, `export` and `bundle`. */
#pragma once

#include "cli/invocation.h"

bool run_import(Invocation *call, Error *err);
bool run_export(Invocation *call, Error *err);

bool run_bundle(Invocation *call, Error *err);
