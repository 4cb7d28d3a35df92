/* The built-in comparators. They stream, so texts of any size take no memory. */
#pragma once

#include "base/blob.h"
#include "config/judging.h"

/* `reason` gets the first difference in words. */
bool compare_texts(const Comparison *how, const Blob *answer, const Blob *output, bool *same,
                   Buf *reason, Error *err);
/* Equal for texts whose first tokens, up to a megabyte of them, are equal. */
uint64_t tokens_signature(const Blob *text);
