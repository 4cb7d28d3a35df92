/* A format block as it is written, before it is a layout. */
#pragma once

#include "description/model.h"
#include "statement/grammar/sentence.h"

/* Anything larger is no format. */
enum { MOST_INDICES = 4, MOST_FORMAT_LINES = 64, MOST_FORMAT_WORDS = 160 };

typedef enum {
    NODE_VALUE,
    NODE_LITERAL,
    NODE_DOTS,
    NODE_LINE,
    NODE_RUN, /* Its nodes, `count` times: values within a line, or lines. */
} NodeKind;

typedef struct Node Node;
typedef ARRAY(Node) Nodes;

/* Nodes are never changed through another's `nodes`, so they may share those. */
struct Node {
    NodeKind kind;
    const char *text;                  /* A value's stem, or a literal. */
    const char *indices[MOST_INDICES]; /* One that a run counts through is empty. */
    int index_count;
    bool is_attached; /* No space comes before it. */
    Passage mention;
    Nodes nodes;

    /* Of a run. */
    const char *count;
    int index_shift;
    bool is_letters;  /* No space comes between its values. */
    bool is_backward; /* Its index falls. */
};

/* The first value or literal in it. */
static inline const Node *node_first(const Node *node)
{
    while (node->nodes.count)
        node = node->nodes.items;
    return node;
}
