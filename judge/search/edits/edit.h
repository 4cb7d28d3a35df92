/* A small change to a source. `debug` tries those that may mend it, and `mutate` those that are
 * likely slips. */
#pragma once

#include "run/syntax/tree.h"

/* Replaces bytes. Without any, it inserts. */
typedef struct {
    Bytes bytes;
    const char *with;
    /* An edit of many places may be needed in only some. Splices of one part go together. */
    int part;
} Splice;

/* The cheaper of two edits that both work is more likely to undo the mistake. */
enum { COST_USUAL = 1, COST_PLAIN = 2, COST_RARE = 4, COST_BOLD = 6, COST_GUARD = 9 };

typedef enum {
    EDIT_ONLY_BREAKS = 1 << 0, /* No mistake is undone so. It is for `mutate` alone. */
    EDIT_ONLY_PROBES = 1 << 1, /* It shows whether its line matters, and is never offered. */
    EDIT_RETYPES = 1 << 2,     /* Its node may have another type afterwards. */
    /* It changes what a name stands for, and so acts away from its line: a type, an array's length,
     * a constant, a macro. */
    EDIT_DECLARES = 1 << 3,
    /* What a sanitizer's report may call for. */
    EDIT_WIDENS = 1 << 4,
    EDIT_ENLARGES = 1 << 5,
    EDIT_INITIALISES = 1 << 6,
    /* It leaves room to spare, where a smaller change may be enough only for the inputs at hand. */
    EDIT_PLAYS_SAFE = 1 << 7,
} EditTrait;

/* What all the edits of one sort have in common. */
typedef struct {
    int cost;
    unsigned traits;
    /* Where people make this change by mistake, its kind in the results of `mutate`; else NULL. */
    const char *slip;
    /* The mistake that it undoes, to be shown beside a fix; or NULL. It quotes no input or answer.
     */
    const char *mistake;
} EditSort;

typedef struct {
    EditSort sort;
    /* The smallest node that is still a whole expression, statement or declaration afterwards. For
     * a statement that is inserted or moved, it is the one that was in that place. */
    const SyntaxNode *node;
    int file, line;        /* The line is the one to blame if the edit helps. */
    const Splice *splices; /* In the order of the text. In C and C++ they add no line. */
    int splice_count;
} Edit;

typedef struct {
    Edit *items;
    size_t count, capacity;
    Arena arena;
} Edits;

void edits_free(Edits *edits);
DEFINE_AUTO(Edits, edits_free)

enum { MOST_CHOSEN = 4 };

/* Edits to make together, by their indexes. */
typedef struct {
    int edits[MOST_CHOSEN], count;
} Combination;

/* From its first splice to its last. */
Bytes edit_span(const Edit *edit);
bool edits_overlap(const Edit *a, const Edit *b);
/* A copy of the source, with the edits made. In C and C++ every line keeps its number. */
Source edits_apply(const SyntaxTree *tree, const Edit *edits, Combination chosen);
/* Appends those bytes of the file, with the splices made. They must all be within them. */
void splices_apply(const SyntaxTree *tree, int file, Bytes bytes, const Splice *splices,
                   size_t count, Buf *text);
int splice_order(const void *a, const void *b);
/* By their place in the text. It is 0 for two that make the same change. */
int edit_place_order(const void *a, const void *b);
