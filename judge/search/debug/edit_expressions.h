/* Edits of operators, constants, operands and brackets, within the proposer's site. */
#pragma once

#include "search/debug/edit.h"

void propose_expression_edits(Proposer *proposer);
