/* Gives declarations of C or C++ another type. A type seldom changes alone: the formats that print
 * or read the variable must follow, and a `min` or `max` of it with a value of the old type must be
 * told the new one. */
#pragma once

#include "search/edits/proposer.h"

enum { INT_BITS = 32, WIDE_BITS = 64 };

typedef struct {
    ValueSort sort;
    int bits;
    const char *word;           /* The old type, as it stands within the name of another. */
    const char *to;             /* NULL for the wide type. */
    const char *letters;        /* What the old type's conversions end in. */
    const char *printed, *read; /* The new type's conversions; NULL to keep one. */
    EditSort sort_of_all;
} Retyping;

/* Of one TYPE, or of all that suit in a FILE. A cost of 0 leaves that of `sort_of_all`. */
void retype(Proposer *proposer, const Retyping *how, const SyntaxNode *node, int cost);
/* `long long`, or the program's own name for it if that is known at the node. */
const char *wide_type_name(Proposer *proposer, const SyntaxNode *node);
/* Of a size that an overflow is likely in. */
bool type_is_narrow(ValueType type);
