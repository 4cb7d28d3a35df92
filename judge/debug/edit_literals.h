#pragma once

#include "debug/edit.h"

/* Edits that make a string or a format match the expected text, within the proposer's site. */

void propose_literal_edits(Proposer *proposer);
