/* Inputs that are derived from another. They come from the problem's editor program or, without
 * one, from the built-in editor. They need not be valid. */
#pragma once

#include "problem/roles.h"

typedef enum {
    EDIT_SIMPLIFY, /* Smaller ones, in a fixed order, boldest first. */
    EDIT_MIRROR,   /* The same puzzle presented otherwise, with the same answer. */
    EDIT_VARY,     /* Nearby ones, at random. */
} EditKind;

enum { MOST_MIRRORS = 8 }; /* The symmetries of a grid. */

bool editor_offers(const Problem *problem, EditKind kind);
/* Adds up to `count` of them, from number `start` on; to vary, `start` is a seed instead. A kind
 * that is not offered gives none. */
bool editor_edit(Roles *roles, EditKind kind, const Blob *input, int64_t start, int64_t count,
                 Strings *edited, Error *err);
