#include "description/rules/check_routes.h"

#include "description/bounds.h"
#include "description/expression.h"
#include "description/rules/edges.h"

const Property *route_graph(const Description *description, const Property *route)
{
    FOR_EACH (graph, &description->properties)
        if (graph->kind == PROPERTY_GRAPH && property_variables(graph) == property_variables(route))
            return graph;
    return NULL;
}

const Expression *route_end(const Property *graph, const Property *route, int end)
{
    return route->values[end ^ (graph->operands[0]->variable != route->operands[0]->variable)];
}

int graph_order(const Description *description, const Property *graph)
{
    for (int first = 0; first < 2; first++) {
        int a = graph->operands[first]->variable, b = graph->operands[!first]->variable;
        if (bounds_relate(description, OP_LESS, a, b) ||
            bounds_relate(description, OP_AT_MOST, a, b))
            return first ? -1 : 1;
    }
    return 0;
}

static void imply(Description *description, const Property *route, const Expression *a, Operator op,
                  const Expression *b)
{
    if (a && b)
        bounds_imply(description, a, op, b, route->text, route->place);
}

void imply_route(Description *description, Property *route)
{
    const Property *graph = route_graph(description, route);
    const Expression *from = route_end(graph, route, 0), *to = route_end(graph, route, 1),
                     *count = description->scopes[route->scope].count,
                     *span = expression_apply(description, OP_SUBTRACT, graph->high, graph->low);
    bool is_directed = graph->edges & EDGES_DIRECTED;
    int order = is_directed ? graph_order(description, graph) : 0;

    for (int end = 0; end < 2; end++) {
        imply(description, route, graph->low, OP_AT_MOST, route->values[end]);
        imply(description, route, route->values[end], OP_AT_MOST, graph->high);
    }
    const Expression *least = order > 0 ? from : to, *greatest = order > 0 ? to : from;
    if (order)
        imply(description, route, least ? least : graph->high, OP_AT_MOST,
              greatest ? greatest : graph->low);
    if (description->scopes[route->scope].kind != SCOPE_REPEAT)
        return;
    if (from && to)
        imply(description, route,
              expression_apply(description, OP_LESS, expression_number(description, 0, 0), count),
              OP_OR, expression_apply(description, OP_EQUAL, from, to));
    if (from || to || !is_directed)
        return;
    /* A single vertex, or a cycle through all. Where cycles are even, an odd number needs two. */
    const Expression *one = expression_number(description, 1, 0),
                     *two = expression_number(description, 2, 0),
                     *cycle = expression_apply(description, OP_ADD, span,
                                               expression_apply(description, OP_MIN, span, one));
    imply(description, route, cycle, OP_AT_MOST, count);
    if (graph->edges & EDGES_BIPARTITE)
        imply(description, route,
              expression_apply(description, OP_ADD, cycle,
                               expression_apply(description, OP_REMAINDER, cycle, two)),
              OP_AT_MOST, count);
    if (graph->edges & EDGES_ACYCLIC)
        imply(description, route, span, OP_LESS, one);
}

const char *check_route(const Group *group, Blame *blame)
{
    const Property *route = group->property,
                   *graph = route_graph(group->instance->description, route);
    const EdgeList edges = {group_values(group, 0), group_values(group, 1), group_size(group),
                            evaluate(group->evaluator, graph->low),
                            evaluate(group->evaluator, graph->high)};
    const EdgeList turned = {edges.to, edges.from, edges.count, edges.low, edges.high};
    bool is_directed = graph->edges & EDGES_DIRECTED;
    Wide ends[2];

    for (int end = 0; end < 2; end++)
        ends[end] = route->values[end] ? evaluate(group->evaluator, route->values[end]) : edges.low;
    if (edges.count)
        blame->row += edges.count - 1;
    else
        blame->variables = graph->high->variables;
    if (route->values[0] && route->values[1])
        return edges_lead(edges, is_directed, ends[0], &ends[1])
                   ? NULL
                   : "ends a graph that has no such route, against";
    if (!route->values[1] && !edges_lead(edges, is_directed, ends[0], NULL))
        return "ends a graph with a vertex that cannot be reached, against";
    if (!route->values[0] && !edges_lead(turned, is_directed, ends[1], NULL))
        return "ends a graph with a vertex that has no such route, against";
    return NULL;
}

bool prepare_grid_route(Description *description, Property *route, Error *err)
{
    const Variable *cells = &description->variables[route->operands[0]->variable];

    if (cells->kind != VARIABLE_LETTER)
        return description_error(description, route->place, err,
                                 "a grid is repeated strings, which a rule such as `%s in [.#]` "
                                 "makes",
                                 cells->name);
    for (int i = 0; i < route->letters_count; i++)
        for (const char *letter = route->letters[i]; *letter; letter++)
            if (!numbers_contain(&cells->members, (unsigned char)*letter))
                return description_error(description, route->place, err,
                                         "'%c' is not among the letters of %s", *letter,
                                         cells->name);
    return true;
}

void imply_grid_route(Description *description, Property *route)
{
    const Scope *cells = &description->scopes[route->scope];
    const Expression *one = expression_number(description, 1, 0),
                     *sides[] = {description->scopes[cells->parent].count,
                                 cells->count->op == OP_VALUE
                                     ? description->variables[cells->count->variable].high
                                     : NULL};

    for (int i = 0; i < route->value_count; i++) {
        imply(description, route, one, OP_AT_MOST, route->values[i]);
        imply(description, route, route->values[i], OP_AT_MOST, sides[i % 2]);
    }
    imply(description, route, one, OP_AT_MOST, sides[0]);
    if (!route->value_count && sides[1] && !strpbrk(route->letters[0], route->letters[1]))
        imply(description, route, one, OP_LESS,
              expression_apply(description, OP_MULTIPLY, sides[0], sides[1]));
}

GridRoute grid_route_of(const Group *group)
{
    const Property *property = group->property;
    GridRoute route = {group_matrix(group), .cells = {NONE, NONE}};

    for (int i = 0; i < property->letters_count; i++)
        for (const char *letter = property->letters[i]; *letter; letter++) {
            route.is_open[(unsigned char)*letter] = true;
            if (i + 1 < property->letters_count)
                route.is_end[i][(unsigned char)*letter] = true;
        }
    for (int i = 0; i < property->value_count; i += 2) {
        Wide row = evaluate(group->evaluator, property->values[i]) - 1,
             column = evaluate(group->evaluator, property->values[i + 1]) - 1;
        if (row >= 0 && row < route.grid.height && column >= 0 && column < route.grid.width)
            route.cells[i / 2] = (int)(row * route.grid.width + column);
    }
    return route;
}

int grid_neighbours(const Matrix *grid, int cell, int neighbours[4])
{
    int count = 0, column = cell % grid->width;

    if (column > 0)
        neighbours[count++] = cell - 1;
    if (column + 1 < grid->width)
        neighbours[count++] = cell + 1;
    if (cell >= grid->width)
        neighbours[count++] = cell - grid->width;
    if (cell < (grid->height - 1) * grid->width)
        neighbours[count++] = cell + grid->width;
    return count;
}

int grid_flood(const GridRoute *route, int start, bool *is_seen, int *queue)
{
    int queued = 1, neighbours[4];

    if (is_seen[start] || !grid_is_open(route, start))
        return 0;
    is_seen[queue[0] = start] = true;
    for (int at = 0; at < queued; at++)
        for (int i = grid_neighbours(&route->grid, queue[at], neighbours); i--;)
            if (!is_seen[neighbours[i]] && grid_is_open(route, neighbours[i]))
                is_seen[queue[queued++] = neighbours[i]] = true;
    return queued;
}

const char *check_grid_route(const Group *group, Blame *blame)
{
    const GridRoute route = grid_route_of(group);
    int area = group_size(group), firsts[] = {NONE, NONE};
    AUTO(Arena) arena = {0};

    if (route.grid.width == NONE)
        return "starts a grid whose rows differ in length, against";
    for (int end = 0; end < 2; end++)
        for (int cell = 0; cell < area && firsts[end] == NONE; cell++)
            firsts[end] = grid_is_end(&route, end, cell) ? cell : NONE;
    if (firsts[0] == NONE || firsts[1] == NONE)
        return firsts[0] == NONE ? "starts a grid that lacks the route's start, against"
                                 : "starts a grid that lacks the route's end, against";
    bool *is_seen = arena_allocate(&arena, (size_t)area, sizeof *is_seen);
    grid_flood(&route, firsts[0], is_seen, arena_allocate(&arena, (size_t)area, sizeof(int)));
    for (int cell = 0; cell < area; cell++)
        if (!is_seen[cell] && (grid_is_end(&route, 0, cell) || grid_is_end(&route, 1, cell))) {
            blame->row += cell;
            return "cannot be reached, against";
        }
    return NULL;
}
