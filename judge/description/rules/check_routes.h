/* The rule reachable, of a graph's edges or a grid's cells. */
#pragma once

#include "description/rules/group.h"

/* The route's shapes, in the order of RouteShape. */
#define ROUTE_SHAPES "any-route", "one-step", "hidden-path"
typedef enum { ROUTE_ANY, ROUTE_ONE_STEP, ROUTE_HIDDEN } RouteShape;

/* In a graph, `values` are the route's two ends, with NULL for all vertices. The edges' own rule,
 * which route_graph gives, says whether they are directed. */
void imply_route(Description *description, Property *route);
const char *check_route(const Group *group, Blame *blame);
const Property *route_graph(const Description *description, const Property *route);
/* Where it starts (0) or ends (1), as the graph's rule directs the edges. */
const Expression *route_end(const Property *graph, const Property *route, int end);
/* 1 if the rules put each edge's lesser vertex first, -1 if its greater one, and else 0. */
int graph_order(const Description *description, const Property *graph);

/* In a grid, the ends are the cells with the first two `letters`, or two cells whose rows and
 * columns are the `values`. The last letters are those that a route may cross. */
typedef struct {
    Matrix grid;
    bool is_open[256], is_end[2][256];
    int cells[2]; /* Where the ends are given as cells: those, or NONE if outside the grid. */
} GridRoute;

bool prepare_grid_route(Description *description, Property *route, Error *err);
void imply_grid_route(Description *description, Property *route);
const char *check_grid_route(const Group *group, Blame *blame);
GridRoute grid_route_of(const Group *group);
/* The cells beside one; returns how many. */
int grid_neighbours(const Matrix *grid, int cell, int neighbours[4]);
/* Marks the open cells that can be reached from `start` and are not yet marked. Lists them in
 * `queue`, nearest first, and returns how many. */
int grid_flood(const GridRoute *route, int start, bool *is_seen, int *queue);

static inline bool grid_is_open(const GridRoute *route, int cell)
{
    return route->is_open[(unsigned char)route->grid.cells[cell]];
}

/* Whether the route starts (0) or ends (1) there. */
static inline bool grid_is_end(const GridRoute *route, int end, int cell)
{
    return cell == route->cells[end] || route->is_end[end][(unsigned char)route->grid.cells[cell]];
}
