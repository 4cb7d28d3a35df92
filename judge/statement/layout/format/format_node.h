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
    NODE_RUN,    /* Its nodes, `count` times: values within a line, or lines. */
    NODE_CHOICE, /* One of its lines. */
} NodeKind;

/* What a value such as case_i or query_i holds the place of. */
typedef enum { STANDS_FOR_ITSELF, STANDS_FOR_TEST, STANDS_FOR_QUERY } StandsFor;

typedef struct Node Node;
typedef ARRAY(Node) Nodes;

/* Nodes are never changed through another's `nodes`, so they may share those. */
struct Node {
    NodeKind kind;
    const char *text;                  /* A value's stem, or a literal. */
    const char *indices[MOST_INDICES]; /* One that a run counts through is empty. */
    int index_count;
    StandsFor stands_for;
    bool is_attached; /* No space comes before it. */
    Passage mention;
    Nodes nodes;

    /* Of a run. */
    const char *count;
    int index_shift;
    bool is_letters;  /* No space comes between its values. */
    bool is_backward; /* Its index falls. */
    bool is_tests;
};

/* The first value or literal in it. */
static inline const Node *node_first(const Node *node)
{
    while (node->nodes.count)
        node = node->nodes.items;
    return node;
}
