#pragma once

#include "debug/edit.h"

/* Edits of operators, constants, operands and brackets, within the proposer's site. */

void propose_expression_edits(Proposer *proposer);
