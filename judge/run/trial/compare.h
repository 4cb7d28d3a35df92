/* The built-in comparators. Unless they normalize the texts, they stream and take no memory. */
#pragma once

#include "base/blob.h"
#include "workspace/config/judging.h"

/* `reason` gets the first difference in words. */
bool compare_texts(const Comparison *how, const Blob *answer, const Blob *output, bool *same,
                   Buf *reason, Error *err);

/* The part of each text around their first difference, with a mark where it is cut. */
void compare_excerpts(const Comparison *how, const Blob *answer, const Blob *output, Buf *expected,
                      Buf *printed);
/* Equal for texts whose first tokens, up to a megabyte of them, are equal. */
uint64_t tokens_signature(const Blob *text);
