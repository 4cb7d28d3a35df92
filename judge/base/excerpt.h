/* A part of a long text, to be shown. */
#pragma once

#include "base/text.h"

/* Sets `out` to a few lines around the offset. A mark in brackets stands for each part that is cut.
 */
void excerpt_around(Str text, size_t offset, Buf *out);
