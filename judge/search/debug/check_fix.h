/* Whether a mended text is good enough to offer. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "search/debug/study.h"

typedef struct {
    int file;
    Buf text;             /* Empty if there is none. */
    size_t stored, fresh; /* The cases and the further inputs that it has passed. */
} Fix;

/* The ordinary build must pass every witness, every stored case and a fresh search. An input that
 * it fails joins the witnesses. It does not hold unless the check has ended. */
bool fix_check(Study *study, Fix *fix, bool *holds, Error *err);
