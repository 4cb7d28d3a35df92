/* Edits that make a string or a format match the expected text, within the proposer's site. */
#pragma once

#include "search/debug/edit.h"

void propose_literal_edits(Proposer *proposer);
