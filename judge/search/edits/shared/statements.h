/* Statements deleted, swapped, copied and added. */
#pragma once

#include "search/edits/proposer.h"

void propose_statement_edits(Proposer *proposer, const SyntaxNode *node);

/* It leaves a lone semicolon, or `pass`, where a statement is needed. */
void propose_deletion(Proposer *proposer, EditSort sort, const SyntaxNode *statement);
/* Whether it is a statement that declares nothing, and whose text can be taken elsewhere. It may be
 * NULL. */
bool can_be_moved(Proposer *proposer, const SyntaxNode *statement);
