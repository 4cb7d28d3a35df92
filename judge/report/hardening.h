/* The result of `harden`. */
#pragma once

#include "search/mutation/harden.h"

void hardening_print_text(const HardenRun *run);
void hardening_print_json(const HardenRun *run);
