/* What follows for the multisets once all lines and rules are read. */
#pragma once

#include "description/model.h"

/* Works out where each starts, what kind of pairs it has, and what its size bounds. */
bool multisets_settle(Description *description, Error *err);
