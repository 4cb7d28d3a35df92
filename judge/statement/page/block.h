/* A statement's text in one notation, whatever it was saved as.
 *
 * A formula stands between two dollar signs, as TeX or as the signs that it prints. Text in a
 * typewriter font or in quotes, such as a letter of the input, stands between two backquotes and
 * loses its quotes. Any other dollar sign, backquote or backslash outside a formula has a backslash
 * in front. All other markup is gone. */
#pragma once

#include "base/text.h"

typedef enum {
    BLOCK_HEADING,
    BLOCK_PARAGRAPH, /* In one line. */
    BLOCK_ITEM,      /* Of a list, or a row of a table; in one line. */
    BLOCK_LINES,     /* A format block or a sample: lines that each end with a line feed. */
} BlockKind;

typedef struct {
    BlockKind kind;
    int depth; /* How many lists it is in. */
    const char *text;
} Block;

typedef ARRAY(Block) Blocks;
