/* Opening and closing the blocks of a draft: the tests, and items of several lines. */
#pragma once

#include "statement/layout/prose/prose_draft.h"

int cue_list_depth(const Cue *cue);
/* Whether there is a repetition of which no line has been described. */
static inline bool block_awaits_line(const Draft *draft)
{
    return draft->repeat && draft->opener && !draft->repeat->parts.count;
}

bool block_has_values(const Part *block);
void block_drop_last(Draft *draft);
/* Ends the line and the repetition that are being described. If no values were found for them,
 * either they were only spoken of, or the samples must show what they have. */
void block_close_line(Draft *draft);
/* The one value of the whole layout so far, or NULL. */
const char *block_only_value(const Draft *draft);
/* The repetition that is being described becomes the block that lines go to. */
void block_enter_repeat(Draft *draft);
void block_open_repeat(Draft *draft, const char *count);
/* With no line before it, "each test case" means the whole input. */
void block_enter_tests(Draft *draft);
/* Finds the block for a line or a repetition that starts here. */
void block_find(Draft *draft);
