/* Test 3 becomes the case secret/03, or sample/03. One that the package does not store becomes a
 * line of the plan. */
#pragma once

#include "base/error.h"
#include "package/polygon/descriptor.h"

bool polygon_import_tests(Polygon *polygon, const Languages *languages, Error *err);
