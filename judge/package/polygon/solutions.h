/* Solutions go to folders by their tags, and the main one is the reference. */
#pragma once

#include "base/error.h"
#include "package/polygon/descriptor.h"

bool polygon_import_solutions(Polygon *polygon, const Languages *languages, Error *err);
