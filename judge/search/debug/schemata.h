/* One program that holds many edits, of which its input's first bytes choose a few. */
#pragma once

#include "base/error.h"
#include "run/toolchain/host.h"
#include "run/toolchain/source.h"
#include "search/debug/edit.h"
#include "search/debug/variant.h"

enum { MOST_CHOSEN = 4 };

typedef struct {
    int32_t fuel; /* Loops and calls that it may go through, before it gives up. */
    struct {
        int32_t site, edit; /* The edit's index plus 1, or 0. */
    } chosen[MOST_CHOSEN];
} Choice;

/* Edits that do not compile are marked in `is_dropped`, and left out. */
bool schemata_build(Variant *variant, Host *host, const Source *source, int file,
                    const Syntax *syntax, const Edits *edits, bool *is_dropped, Error *err);
