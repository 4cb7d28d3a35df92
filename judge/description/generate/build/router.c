#include "description/generate/build/router.h"

#include "description/rules/check_routes.h"

Route route_at(const Router *router, size_t index)
{
    const Group *group = router->graph.group;
    int ends[2];

    for (int end = 0; end < 2; end++) {
        const Expression *label = route_end(group->property, router->rules.items[index], end);
        ends[end] =
            label ? wished_graph_vertex(&router->graph, (int64_t)evaluate(group->evaluator, label))
                  : ALL;
    }
    return (Route){ends[0], ends[1]};
}

bool require(Router *router, Wire wire)
{
    if (wiring_has(&router->wiring, wire.from, wire.to))
        return true;
    if (!wiring_add(&router->wiring, wire))
        return false;
    if (wire.row != NONE)
        router->is_taken[wire.row] = true;
    return true;
}

bool require_new(Router *router, int from, int to, bool is_backward)
{
    return require(router, is_backward ? (Wire){to, from, NONE} : (Wire){from, to, NONE});
}

bool lay_chain(Router *router, int first, int last)
{
    for (int vertex = first; vertex < last; vertex++)
        if (!require_new(router, vertex, vertex + 1, false))
            return false;
    return true;
}

void take_hub(Router *router)
{
    const WishedGraph *graph = &router->graph;
    int *degrees = allocate((size_t)graph->vertices, sizeof *degrees), hub = 0;

    for (int row = 0; row < graph->count; row++) {
        degrees[graph->wishes[row].from]++;
        degrees[graph->wishes[row].to]++;
    }
    for (int vertex = 0; vertex < graph->vertices; vertex++)
        hub = degrees[vertex] > degrees[hub] ? vertex : hub;
    free(degrees);
    for (int end = graph->first[hub]; end != NONE; end = graph->next[end])
        require(router, graph->wishes[end / 2]);
}
