/* Edits of types and array sizes. Each needs a compile of its own, so they are few. */
#pragma once

#include "search/debug/edit.h"

void propose_type_edits(Proposer *proposer);
