/* An edit of many places, such as of every `int`, may be needed in only some of them. */
#pragma once

#include "search/debug/footing.h"

/* Drops parts of a complete edit for as long as it stays complete. */
bool edit_narrow(const Footing *footing, Edit *edit, Budget budget, Error *err);
