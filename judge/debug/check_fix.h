/* Whether a mended text is good enough to offer. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "debug/study.h"

typedef struct {
    int file;
    Buf text;             /* Empty if there is none. */
    size_t stored, fresh; /* The cases and the further inputs that it has passed. */
} Fix;

/* The ordinary build must pass every witness, every stored case and a fresh search. An input that
 * it fails joins the evidence. */
bool fix_check(Study *study, Fix *fix, bool *holds, Error *err);
