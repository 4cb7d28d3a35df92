#include "description/generate/build/spanning_routes.h"

/* Every vertex gets an edge from an earlier one, so the first reaches all. Then every dead end gets
 * an edge towards the sink. Each fork makes one more dead end, so the wishes may fork only as often
 * as there are edges to spare. After that a vertex follows the one before it. */

typedef enum { SINK_NONE, SINK_FIRST, SINK_LAST } Sink;

/* The wish at one of a vertex's ends, as an edge that leaves the vertex. */
static Wire leaving(const WishedGraph *graph, int end)
{
    Wire wish = graph->wishes[end / 2];

    return end % 2 ? (Wire){wish.to, wish.from, wish.row} : wish;
}

/* Takes a wish from an earlier vertex that leads on already, or that does not. Gives that vertex,
 * or NONE. */
static int take_parent(Router *router, int vertex, const bool *leads_on, bool is_fork)
{
    const WishedGraph *graph = &router->graph;

    for (int end = graph->first[vertex]; end != NONE; end = graph->next[end]) {
        Wire wish = leaving(graph, end);
        if (wish.to < vertex && leads_on[wish.to] == is_fork &&
            require(router, (Wire){wish.to, vertex, wish.row}))
            return wish.to;
    }
    return NONE;
}

static bool lay_branches(Router *router, Sink sink, bool *leads_on)
{
    const Wiring *wiring = &router->wiring;
    /* A way back to the first vertex takes an edge, or two where cycles must be even. */
    int back = sink != SINK_FIRST                ? 0
               : wiring->flags & EDGES_BIPARTITE ? 2
                                                 : 1,
        forks = wiring->count - (sink == SINK_NONE ? 0 : wiring->vertices - 1 + back);

    for (int vertex = 1; vertex < wiring->vertices; vertex++) {
        bool is_free = !wiring_has(wiring, vertex - 1, vertex) &&
                       !(sink == SINK_LAST && vertex == wiring->vertices - 1);
        int parent = is_free ? take_parent(router, vertex, leads_on, false) : NONE;
        if (parent == NONE && is_free && forks > 0)
            forks -= (parent = take_parent(router, vertex, leads_on, true)) != NONE;
        if (parent == NONE && !require_new(router, parent = vertex - 1, vertex, false))
            return false;
        leads_on[parent] = true;
    }
    return true;
}

/* Any later vertex will do, as each of those leads on too. In a bipartite graph, the sink or its
 * neighbour is on the other side. */
static bool lead_on(Router *router, int vertex, Sink sink)
{
    const WishedGraph *graph = &router->graph;
    int last = graph->vertices - 1;

    if (wiring_has(&router->wiring, vertex, vertex + 1))
        return true;
    for (int end = graph->first[vertex]; end != NONE; end = graph->next[end])
        if (leaving(graph, end).to > vertex && require(router, leaving(graph, end)))
            return true;
    if (sink == SINK_FIRST
            ? require_new(router, vertex, 0, false) ||
                  (require_new(router, 1, 0, false) && require_new(router, vertex, 1, false))
            : require_new(router, vertex, last, false) ||
                  (vertex < last - 1 && require_new(router, vertex, last - 1, false)))
        return true;
    return require_new(router, vertex, vertex + 1, false);
}

/* The source is the first vertex. Edges between consecutive vertices may be there already. */
static bool lay_branches_and_ends(Router *router, bool has_source, Sink sink)
{
    int vertices = router->graph.vertices;
    bool *leads_on = arena_allocate(&router->graph.arena, (size_t)vertices, sizeof *leads_on);

    if (has_source && !lay_branches(router, sink, leads_on))
        return false;
    for (int vertex = vertices - 1 - (sink == SINK_LAST); vertex >= 0 && sink != SINK_NONE;
         vertex--)
        if (!leads_on[vertex] && !lead_on(router, vertex, sink))
            return false;
    return true;
}

Route find_poles(const Router *router)
{
    Route poles = {ALL, ALL};

    for (size_t i = 0; i < router->rules.count; i++) {
        Route route = route_at(router, i);
        poles.from = route.to == ALL ? MAX(poles.from, route.from) : poles.from;
        poles.to = route.from == ALL ? MAX(poles.to, route.to) : poles.to;
    }
    return poles;
}

void place_poles(Router *router)
{
    WishedGraph *graph = &router->graph;

    if (find_poles(router).from != ALL)
        wished_graph_swap(graph, find_poles(router).from, 0);
    Route poles = find_poles(router);
    if (poles.to != ALL && poles.to != poles.from)
        wished_graph_swap(graph, poles.to, graph->vertices - 1);
}

/* A path through the last few vertices puts half of them on each side, whatever the wishes do. */
static bool lay_sides(Router *router, bool has_routes)
{
    const Wiring *wiring = &router->wiring;
    int64_t side = 1, ways = (wiring->flags & EDGES_DIRECTED) && !wiring->is_forward ? 2 : 1;

    if (!(wiring->flags & EDGES_BIPARTITE) || !(wiring->flags & EDGES_NO_REPEATS))
        return true;
    while (side < wiring->vertices / 2 && ways * side * (wiring->vertices - side) < wiring->count)
        side++;
    if (side > 1 && !lay_chain(router, wiring->vertices - 2 * (int)side, wiring->vertices - 1))
        return false;
    /* Routes through all vertices would settle their sides. So many edges leave enough for them. */
    if (has_routes && wiring->count >= 3 * wiring->vertices)
        take_hub(router);
    return true;
}

bool lay_spanning_routes(Router *router, Spanning spanning)
{
    Sink sink = spanning.has_sink ? SINK_LAST : SINK_NONE;

    /* Routes from or to all that have other ends need a strongly connected graph. */
    for (size_t i = 0; i < router->rules.count && (spanning.has_source || spanning.has_sink); i++) {
        Route route = route_at(router, i);
        if ((route.to == ALL && route.from != 0) ||
            (route.from == ALL && route.to != router->graph.vertices - 1))
            sink = SINK_FIRST;
    }
    return lay_sides(router, spanning.has_source || spanning.has_sink) &&
           lay_branches_and_ends(router, spanning.has_source || sink == SINK_FIRST, sink);
}
