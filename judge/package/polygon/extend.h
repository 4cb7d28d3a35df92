/* problem.xml with more tests. Its other lines keep their every byte. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "package/polygon/descriptor.h"

/* They are manual ones, in the group unless that is NULL. */
bool polygon_extend(Polygon *polygon, const char *group, size_t count, Buf *text, Error *err);
