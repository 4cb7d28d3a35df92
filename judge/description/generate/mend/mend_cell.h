/* Moving one value, as far as the other rules about it allow. */
#pragma once

#include "description/generate/mend/mender.h"

/* Moves the variable, in its current row, into the interval or towards it. */
void cell_move(Mender *mender, int variable, Interval wanted);
/* Undoes all but the first so many of the mender's changes. */
void cells_undo(Mender *mender, size_t kept);
/* For a variable that is distinct by itself. */
const Ranking *cells_ranking(Mender *mender, int variable);
