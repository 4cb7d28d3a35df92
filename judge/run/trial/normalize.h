/* Taking out of an answer and an output what a comparison does not count. */
#pragma once

#include "base/blob.h"
#include "workspace/config/judging.h"

static inline bool comparison_normalizes(const Comparison *how)
{
    return how->lines || how->prompts || how->ignore.count;
}

void normalize_texts(const Comparison *how, const Blob *answer, const Blob *output, Blob *wanted,
                     Blob *got);
