/* Points and dependencies. The tests of a gauntlet group are worth the same, so a group whose
 * tests score one by one is split by their points. */
#pragma once

#include "base/error.h"
#include "package/polygon/descriptor.h"

/* `cases` has each test's name. */
bool polygon_import_groups(Polygon *polygon, const Strings *cases, Error *err);
bool polygon_has_points(Polygon *polygon);
/* Whether failing a test of that group costs points, even if the test has none of its own. */
bool polygon_group_guards_points(Polygon *polygon, const char *group);
