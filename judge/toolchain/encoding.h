/* Source files as editors save them. */
#pragma once

#include "base/text.h"

/* Drops a byte order mark and turns UTF-16 into UTF-8. */
void encoding_normalise(Buf *text, bool must_be_utf8);
