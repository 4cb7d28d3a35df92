/* The edges that are wished for, between vertices that are numbered from 0 so that neighbours tend
 * to be close. */
#pragma once

#include "description/generate/build/wiring.h"
#include "description/rules/group.h"

typedef struct {
    Arena arena;
    const Group *group;
    int vertices, count;
    int order; /* As graph_order gives it. */
    bool
        is_forward; /* The graph has no directed cycle, so its edges must lead to later vertices. */
    Wire *wishes;   /* For each row. */
    int *first, *next; /* For each vertex a list of its ends: twice a row, plus 1 for its head. */

    Numbers labels; /* Sorted: all that the vertices may stand for. */
    int *ranks;     /* For each vertex, its place among the labels. */
    int *vertex_at; /* The other way round. */
} WishedGraph;

/* Of a group of a graph's rule. The `named` labels get a vertex even if no edge has them. The
 * numbering starts at the first of them where it can. */
void wished_graph_read(WishedGraph *graph, const Group *group, const Numbers *named);
void wished_graph_free(WishedGraph *graph);
DEFINE_AUTO(WishedGraph, wished_graph_free)

int wished_graph_vertex(const WishedGraph *graph, int64_t label);
/* Exchanges two vertices' numbers, unless the labels fix their order. */
void wished_graph_swap(WishedGraph *graph, int a, int b);
/* Puts the edges into the group's rows. Those that were wished for stay in their own. */
void wished_graph_write(const WishedGraph *graph, const Wiring *wiring);
