/* Telling English from other languages. */
#pragma once

#include "statement/page/block.h"

/* True also where there are too few words to tell. */
bool language_is_english(const Blocks *blocks);
