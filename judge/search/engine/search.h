/* The one loop that makes inputs, has them validated, and scores them, on all the workers. A
 * command only chooses its lanes and its objectives. */
#pragma once

#include "search/engine/search_plan.h"

/* If it fails because the reference does, the finding is that input, and its standing says so. It
 * starts again, with no evidence, when a program loses its short cut for a difference. */
bool search_run(Search *search, Error *err);
void search_free(Search *search);
DEFINE_AUTO(Search, search_free)
