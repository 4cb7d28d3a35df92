#pragma once

#include "debug/edit.h"

/* Edits of types and array sizes. Each needs a compile of its own, so they are few. */

void propose_type_edits(Proposer *proposer);
