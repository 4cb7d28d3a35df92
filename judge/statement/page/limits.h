/* The time and memory limits that a statement gives. */
#pragma once

#include "statement/page/contents.h"

/* Sets those of the page's limits that are still 0, and takes out the blocks that say no more. */
void limits_take(Blocks *blocks, Page *page);
