/* A graph that is being put together again from its wishes, so that it has its routes. */
#pragma once

#include "description/generate/build/wished_graph.h"

enum { ALL = NONE };

typedef struct {
    int from, to; /* Vertices, or ALL. */
} Route;

typedef struct {
    WishedGraph graph;
    Wiring wiring;
    ARRAY(const Property *) rules; /* Of the routes. */
    bool *is_taken;                /* For each wish. */
    int *queue, *came_by, *levels; /* For each vertex. */
} Router;

/* The ends of one of the rules, under the present numbering. */
Route route_at(const Router *router, size_t index);
/* Each says whether the graph has the edges afterwards. */
bool require(Router *router, Wire wire);
bool require_new(Router *router, int from, int to, bool is_backward);
bool lay_chain(Router *router, int first, int last);
/* Takes what it can of the wishes at the vertex that has the most. In a bipartite graph they must
 * come early, or other edges would put half of its neighbours on its own side. */
void take_hub(Router *router);
