/* The tests that a Polygon package has for its validators and its checker. */
#pragma once

#include "package/polygon/descriptor.h"

bool polygon_import_self_tests(Polygon *polygon, Error *err);
