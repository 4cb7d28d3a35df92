/* Edits that add, drop, guard or move code. */
#pragma once

#include "search/debug/edit.h"

/* Within the proposer's site. */
void propose_statement_edits(Proposer *proposer);
/* Of braces, else and the order of statements, anywhere in the file. */
void propose_structure_edits(Proposer *proposer);
