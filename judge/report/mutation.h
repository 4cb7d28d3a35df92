/* The reports of `mutate` and `harden`. */
#pragma once

#include "search/mutation/hardening.h"

void mutation_test_print_text(const MutationTest *test);
void mutation_test_print_json(const Roles *roles, const MutationTest *test);
void hardening_print_text(const Hardening *hardening);
void hardening_print_json(const Hardening *hardening);
