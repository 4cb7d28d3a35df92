/* Making a graph bipartite, limiting its degrees, and giving it its routes. See structure.c. */
#pragma once

#include "description/generate/build/spanning_routes.h"
#include "description/generate/filler.h"
#include "description/rules/group.h"

/* For a group of the graph's own rule, whose rows have a shape or a pattern by now. */
void rewire_graph(Filler *filler, const Group *group);
/* Overwrites each end that the graph's first route names. */
void find_route_ends(Filler *filler, const Property *graph, int64_t ends[2]);

Spanning find_spanning(const Description *description, const Property *graph);
