/* Reading a dispute that has found no split: whether it could have, and what it has left open. */
#pragma once

#include "search/stress/dispute_state.h"

/* Fails, with the cause, unless a split could have been seen. */
bool dispute_require_grounds(Dispute *dispute, Error *err);
/* Adds a sentence for each solution that has had less than all the inputs. */
void dispute_list_doubts(const Dispute *dispute, Strings *doubts);
