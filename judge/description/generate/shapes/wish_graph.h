/* Wishes for edges, parents and vertices. See wish.h. */
#pragma once

#include "description/generate/filler.h"

void wish_edges(Filler *filler, const Property *graph, Span span);
void wish_parents(Filler *filler, int variable, Span span);
/* The two ends of a longest path in a finished tree or graph over that size. False if there is
 * none. */
bool wish_far_pair(Filler *filler, int size_variable, int64_t pair[2]);
/* Whether the graph's shape needs two edges for each vertex. Where routes lead both to and from all
 * vertices, each leaf takes a second edge, so with fewer there is little but a path. */
bool wishes_spare_edges(Filler *filler, const Property *graph);
