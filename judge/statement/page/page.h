/* From a saved or pasted statement to its sections, samples and limits. */
#pragma once

#include "base/error.h"
#include "statement/page/contents.h"

/* All of the page lives in the arena. `name` is for messages; the bytes decide the format. */
bool page_read(const char *name, Str bytes, Arena *arena, Page *page, Error *err);
/* The same in any language. The headings of a few others are known. */
bool page_read_any_language(const char *name, Str bytes, Arena *arena, Page *page, Error *err);
