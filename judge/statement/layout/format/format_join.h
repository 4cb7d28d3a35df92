/* Putting a statement's format blocks together. */
#pragma once

#include "statement/layout/format/format_blocks.h"
#include "statement/layout/format/format_fold.h"
#include "statement/layout/layout.h"

/* What becomes of a block that no word such as case_i asks for. */
typedef enum {
    LATER_FOLLOWS,  /* It comes next, as often as the words before it say. */
    LATER_EXPLAINS, /* It shows the rows of the last run. */
    LATER_UNREAD,
    LATER_WAYS
} LaterBlock;

/* Gives the layout its root, and what it has read. False if the blocks cannot be read that way. */
bool format_join(const Sentences *sentences, const FormatBlocks *blocks, const Folding *folding,
                 LaterBlock later, Layout *layout);
