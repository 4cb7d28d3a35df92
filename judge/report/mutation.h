/* The result of `mutate`. */
#pragma once

#include "search/mutation/mutate.h"

void mutation_test_print_text(const MutationTest *test);
void mutation_test_print_json(const Roles *roles, const MutationTest *test);
