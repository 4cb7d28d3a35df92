/* What a problem's statement says that a search could not go by. */
#pragma once

#include "base/json.h"
#include "workspace/config/problem.h"

/* The sentences that the description does not keep, unless the problem's validators rule in
 * its place. */
void cautions_print_unread(const Problem *problem, bool shows_an_input);
/* Adds `unread` and `checker_needed`, if the description is from a statement. */
void cautions_store(const Problem *problem, json_t *object);
