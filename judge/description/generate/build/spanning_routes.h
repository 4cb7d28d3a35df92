/* Routes from one vertex to all, from all to one, or both, along the wishes and with few edges. */
#pragma once

#include "description/generate/build/router.h"

/* Whether the rules of a directed graph ask for a vertex that reaches all, and one that all reach.
 */
typedef struct {
    bool has_source, has_sink;
} Spanning;

/* The vertex that reaches all, and the one that all reach. Either is ALL where none is named. */
Route find_poles(const Router *router);
/* Numbers them first and last. */
void place_poles(Router *router);
/* Once the poles are placed. It also leaves a bipartite graph's smaller side enough vertices. */
bool lay_spanning_routes(Router *router, Spanning spanning);
