/* The result of `stress` and `shrink` with several solutions: the input, and who is on which side.
 */
#pragma once

#include "search/stress/dispute_state.h"

void sides_print_text(const Problem *problem, const Dispute *dispute);
/* `replay` may be NULL. */
void sides_print_json(const Problem *problem, const Sandbox *sandbox, const Dispute *dispute,
                      const char *replay);
