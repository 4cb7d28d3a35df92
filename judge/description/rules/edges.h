/* A list of edges as a graph. */
#pragma once

#include "description/model.h"

typedef struct {
    const int64_t *from, *to;
    int count;
    Wide low, high; /* The vertices. */
} EdgeList;

/* How it breaks the flags other than EDGES_NO_REPEATS, and at which edge; or NULL. */
const char *edges_find_fault(EdgeList edges, unsigned flags, int *edge);
/* Whether a route leads from the one vertex to the other, or with NULL to every vertex. */
bool edges_lead(EdgeList edges, bool is_directed, Wide from, const Wide *to);
/* Two vertices that are far apart, whatever the edges' directions: in a tree, the farthest. */
void edges_find_far_pair(EdgeList edges, int64_t pair[2]);
