#include "description/generate/build/build_routes.h"

#include "description/arithmetic.h"
#include "description/generate/build/spanning_routes.h"
#include "description/rules/check_routes.h"
#include "description/rules/check_rows.h"
#include "description/rules/rule_degree.h"

/* The graph is put together again. First come the edges that the routes need, wished ones where
 * those lead the right way. Then come the other wishes that keep the rules, and last new edges in
 * place of the rest. So a graph keeps its shape, and an edit changes little else. */

static void router_free(Router *router)
{
    wished_graph_free(&router->graph);
    wiring_free(&router->wiring);
    free(router->rules.items);
}
DEFINE_AUTO(Router, router_free)

static bool is_route_of(const Property *rule, const Property *graph)
{
    return rule->type->check == check_route &&
           property_variables(rule) == property_variables(graph);
}

void find_route_ends(Filler *filler, const Property *graph, int64_t ends[2])
{
    bool is_found[2] = {false, false};

    FOR_EACH (rule, &filler->description->properties)
        for (int end = 0; end < 2 && is_route_of(rule, graph); end++)
            if (route_end(graph, rule, end) && !is_found[end]) {
                ends[end] = (int64_t)evaluate(&filler->evaluator, route_end(graph, rule, end));
                is_found[end] = true;
            }
}

Spanning find_spanning(const Description *description, const Property *graph)
{
    Spanning spanning = {false, false};

    FOR_EACH (rule, &description->properties)
        if (is_route_of(rule, graph) && (graph->edges & EDGES_DIRECTED)) {
            spanning.has_source |= !route_end(graph, rule, 1);
            spanning.has_sink |= !route_end(graph, rule, 0);
        }
    return spanning;
}

/* Goes on with a breadth-first search over the wishes, from the place `at` of a queue of `queued`.
 * With `takes`, it uses only edges that it can require. Returns the queue's new length. */
static int search(Router *router, int at, int queued, bool is_backward, bool takes)
{
    const WishedGraph *graph = &router->graph;
    bool is_directed = router->wiring.flags & EDGES_DIRECTED;

    for (; at < queued; at++)
        for (int end = graph->first[router->queue[at]]; end != NONE; end = graph->next[end]) {
            Wire wish = graph->wishes[end / 2];
            int other = end % 2 ? wish.from : wish.to;
            if ((is_directed && end % 2 != is_backward) || router->came_by[other] != NONE ||
                (takes && !require(router, wish)))
                continue;
            router->came_by[other] = wish.row;
            router->queue[queued++] = other;
        }
    return queued;
}

static int search_from(Router *router, int start, bool is_backward, bool takes)
{
    memset(router->came_by, NONE, (size_t)router->graph.vertices * sizeof *router->came_by);
    router->came_by[router->queue[0] = start] = router->graph.count;
    return search(router, 0, 1, is_backward, takes);
}

/* Follows the wishes to the end, or else as far as they go and then takes one new edge. */
static bool lay_route(Router *router, Route route)
{
    int last = search_from(router, route.from, false, false) - 1, reached = route.to;

    if (router->came_by[route.to] == NONE) {
        while (last && router->graph.is_forward && router->queue[last] > route.to)
            last--;
        /* If every row is on the way there, one must give way. */
        reached = router->queue[last - (last == router->graph.count)];
    }
    for (int at = reached; at != route.from;) {
        Wire wish = router->graph.wishes[router->came_by[at]];
        if (!require(router, wish))
            return false;
        at = wish.from + wish.to - at;
    }
    return reached == route.to || require_new(router, reached, route.to, false);
}

/* A tree of routes from the root to all, or backward from all to it. A vertex that the wishes leave
 * out hangs on one of the last that were reached. */
static bool lay_tree(Router *router, int root, bool is_backward)
{
    enum { RECENT = 4, TRIES = 64 };
    int vertices = router->graph.vertices, queued = search_from(router, root, is_backward, true);

    for (int i = 0; i < vertices; i++) {
        int vertex = is_backward ? vertices - 1 - i : i;
        if (router->came_by[vertex] != NONE)
            continue;
        int at = kit_between(router->wiring.random, MAX(0, queued - RECENT), queued - 1);
        for (int tries = 0; !require_new(router, router->queue[at], vertex, is_backward); tries++) {
            if (tries == TRIES)
                return false;
            at = tries < RECENT ? MAX(0, queued - 1 - tries)
                                : kit_between(router->wiring.random, 0, (queued - 1) >> tries / 2);
        }
        router->came_by[router->queue[queued] = vertex] = router->graph.count;
        queued = search(router, queued, queued + 1, is_backward, true);
    }
    return true;
}

/* A cycle, and then up to `ears` paths that each leave what is there and return to it. That makes
 * a graph strongly connected with one edge for each vertex, and one more for each ear. */
static bool lay_ears(Router *router, int ears)
{
    KitRandom *random = router->wiring.random;
    int vertices = router->graph.vertices,
        laid = ears ? kit_between(random, 2, MAX(2, vertices / (ears + 1))) : vertices;

    laid -= router->wiring.flags & EDGES_BIPARTITE ? laid % 2 : 0;
    if (!lay_chain(router, 0, laid - 1) || !require_new(router, laid - 1, 0, false))
        return false;
    for (int last; laid < vertices; laid = last + 1, ears--) {
        int length = ears > 1 ? kit_between(random, 1, 2 * (vertices - laid) / ears + 1) : vertices,
            back = kit_between(random, 0, laid - 1);
        last = MIN(laid + length, vertices) - 1;
        if (!require_new(router, kit_between(random, 0, laid - 1), laid, false) ||
            !lay_chain(router, laid, last))
            return false;
        while (!require_new(router, last, back, false) &&
               !require_new(router, last, back ^ 1, false))
            if (!back--)
                return false;
    }
    return true;
}

/* Each vertex of the route starts a level, and no other edge will lead to a higher one. So there is
 * no other route. Where edges cannot lead back either, the levels are wide enough to hold them. */
static bool lay_hidden(Router *router, Route route)
{
    const Wiring *wiring = &router->wiring;
    bool may_lead_back = (wiring->flags & EDGES_DIRECTED) && !wiring->is_forward;
    int spare = may_lead_back ? 0 : MAX(0, wiring->count - wiring->vertices),
        width =
            kit_between(wiring->random, 1, 3) +
            (int)((wiring->flags & EDGES_BIPARTITE ? 8 : 4) * (int64_t)spare / wiring->vertices),
        span = route.to - route.from, steps = MAX(1, MIN(span / width, wiring->count));

    for (int vertex = 0, step = 0, at = route.from; vertex < wiring->vertices; vertex++) {
        if (step < steps && vertex == route.from + (int64_t)span * (step + 1) / steps) {
            if (!require_new(router, at, vertex, false))
                return false;
            at = vertex;
            step++;
        }
        router->levels[vertex] = step;
    }
    return true;
}

/* What the first route's shape asks for, before the routes are laid. */
static bool lay_shape(Router *router, RouteShape shape)
{
    Route route = route_at(router, 0);
    int vertices = router->graph.vertices;

    if (route.from == ALL && route.to == ALL) {
        int spare = MIN(router->graph.count - vertices, vertices);
        if (!(router->wiring.flags & EDGES_DIRECTED) || vertices < 2)
            return shape != ROUTE_HIDDEN || lay_chain(router, 0, vertices - 1);
        return lay_ears(router, shape == ROUTE_HIDDEN ? 0 : MAX(spare, 0));
    }
    if (route.from != ALL && route.to != ALL)
        return route.from == route.to ||
               (shape == ROUTE_HIDDEN ? lay_hidden(router, route)
                                      : require_new(router, route.from, route.to, false));
    if (shape == ROUTE_HIDDEN) {
        for (int vertex = 0; vertex < vertices; vertex++)
            router->levels[vertex] = vertex;
        return lay_chain(router, 0, vertices - 1);
    }
    for (int vertex = 0, hub = MAX(route.from, route.to); vertex < vertices; vertex++)
        if (vertex != hub && !require_new(router, hub, vertex, route.from == ALL))
            return false;
    return true;
}

static bool lay_wished(Router *router, Route route)
{
    if (route.from != ALL && route.to != ALL)
        return lay_route(router, route);
    if (!(router->wiring.flags & EDGES_DIRECTED)) /* The wiring connects it. */
        return true;
    return (route.to != ALL || lay_tree(router, MAX(route.from, 0), false)) &&
           (route.from != ALL || lay_tree(router, MAX(route.to, 0), true));
}

/* Takes a wish as it is, turned round, or with its head moved to a neighbour. */
static void take_wish(Wiring *wiring, Wire wish)
{
    const Wire ways[] = {wish,
                         {wish.to, wish.from, wish.row},
                         {wish.from, wish.to + 1, wish.row},
                         {wish.from, wish.to - 1, wish.row}};

    for (size_t i = 0; i < COUNT(ways) && !wiring_add(wiring, ways[i]); i++)
        continue;
}

typedef struct {
    RouteShape shape;
    /* Starts with a path through all vertices. That has the first route, and gives a bipartite
     * graph two sides of one size, which have room for the most edges. */
    bool is_chained;
    /* Spends as few edges on the routes to and from all as it can, and leaves a bipartite graph's
     * smaller side enough vertices. */
    bool is_thrifty;
} Approach;

/* Numbers the first route's ends so that it leads forwards, and if `is_long` past all vertices. */
static void place_ends(Router *router, bool is_long)
{
    WishedGraph *graph = &router->graph;
    Route route = route_at(router, 0);

    if (!is_long && route.from != ALL && route.to != ALL) {
        if (graph->is_forward && route.from > route.to)
            wished_graph_swap(graph, route.from, route.to);
        return;
    }
    if (route.from != ALL)
        wished_graph_swap(graph, route.from, 0);
    route = route_at(router, 0);
    if (route.to != ALL && route.to != route.from)
        wished_graph_swap(graph, route.to, graph->vertices - 1);
}

static bool lay_thriftily(Router *router)
{
    const Group *group = router->graph.group;
    Spanning spanning = find_spanning(group->instance->description, group->property);
    Route poles = find_poles(router);

    if (!lay_spanning_routes(router, spanning))
        return false;
    for (size_t i = 0; i < router->rules.count; i++) {
        Route route = route_at(router, i);
        bool is_laid = route.from == ALL || route.to == ALL || route.from == poles.from ||
                       route.to == poles.to;
        if (!is_laid && !lay_route(router, route))
            return false;
    }
    return true;
}

static bool lay_routes(Router *router, Approach approach)
{
    const WishedGraph *graph = &router->graph;
    bool has_shape = approach.shape != ROUTE_ANY || approach.is_chained;

    if (router->rules.count)
        place_ends(router, approach.shape == ROUTE_HIDDEN || approach.is_chained);
    if (approach.is_thrifty || graph->is_forward)
        place_poles(router);
    if (approach.is_thrifty)
        return lay_thriftily(router);
    if (approach.is_chained ? !lay_chain(router, 0, MIN(graph->vertices - 1, graph->count))
                            : has_shape && !lay_shape(router, approach.shape))
        return false;
    for (size_t i = has_shape; i < router->rules.count; i++)
        if (!lay_wished(router, route_at(router, i)))
            return false;
    return true;
}

static bool rewire(Router *router, Approach approach)
{
    const WishedGraph *graph = &router->graph;
    Wiring *wiring = &router->wiring;

    wiring_clear(wiring);
    memset(router->is_taken, 0, (size_t)graph->count);
    memset(router->levels, 0, (size_t)graph->vertices * sizeof *router->levels);
    if (!lay_routes(router, approach))
        return false;
    wiring->levels = approach.shape == ROUTE_HIDDEN ? router->levels : NULL;
    if (wiring->flags & EDGES_BIPARTITE)
        take_hub(router);
    for (int row = 0; row < graph->count; row++)
        router->is_taken[row] = router->is_taken[row] || wiring_add(wiring, graph->wishes[row]);
    for (int row = 0; row < graph->count; row++)
        if (!router->is_taken[row])
            take_wish(wiring, graph->wishes[row]);
    return wiring_complete(wiring);
}

static bool holds_already(const Router *router, const Group *group)
{
    Blame unused = {0};

    FOR_EACH (rule, &router->rules) {
        Group route = *group;
        route.property = *rule;
        if (check_route(&route, &unused))
            return false;
    }
    return !check_graph(group, &unused);
}

static void open_router(Router *router, Filler *filler, const Group *group)
{
    WishedGraph *graph = &router->graph;
    Numbers named = {0};

    FOR_EACH (rule, &router->rules)
        for (int end = 0; end < 2; end++)
            if (route_end(group->property, *rule, end))
                PUSH(&named,
                     (int64_t)evaluate(group->evaluator, route_end(group->property, *rule, end)));
    wished_graph_read(graph, group, &named);
    free(named.items);
    router->wiring = (Wiring){&filler->random, graph->vertices, graph->count,
                              group->property->edges, .is_forward = graph->is_forward};
    router->is_taken = arena_allocate(&graph->arena, (size_t)graph->count, sizeof(bool));
    router->queue = arena_allocate(&graph->arena, (size_t)graph->vertices, sizeof(int));
    router->came_by = arena_allocate(&graph->arena, (size_t)graph->vertices, sizeof(int));
    router->levels = arena_allocate(&graph->arena, (size_t)graph->vertices, sizeof(int));
}

/* The limit on degrees, or 0 for none. Clears `holds` if the edges pass it. */
static int find_most_degree(const Group *group, bool *holds)
{
    Wide most = 0;

    FOR_EACH (rule, &group->instance->description->properties) {
        if (rule->type->check != check_max_degree ||
            property_variables(rule) != property_variables(group->property))
            continue;
        Group degrees = *group;
        Wide own = wide_clamp(evaluate(group->evaluator, rule->values[0]),
                              (Interval){1, 2 * MOST_GENERATED_ROWS});
        degrees.property = rule;
        *holds &= !check_max_degree(&degrees, &(Blame){0});
        most = most ? MIN(most, own) : own;
    }
    return (int)most;
}

/* For a graph so near its limit on degrees that none of the wishes can stay. */
static bool rewire_in_rings(Router *router)
{
    wiring_clear(&router->wiring);
    wiring_lay_rings(&router->wiring);
    return wiring_complete(&router->wiring);
}

void rewire_graph(Filler *filler, const Group *group)
{
    const Property *graph = group->property;
    AUTO(Router) router = {0};

    FOR_EACH (rule, &filler->description->properties)
        if (is_route_of(rule, graph))
            PUSH(&router.rules, rule);
    RouteShape shape = router.rules.count && !filler->pattern
                           ? (RouteShape)structure_shape(filler, router.rules.items[0])
                           : ROUTE_ANY;
    bool keeps_degrees = true;
    int most_degree = find_most_degree(group, &keeps_degrees);
    if ((!router.rules.count && !(graph->edges & EDGES_BIPARTITE) && !most_degree) ||
        evaluate(group->evaluator, graph->low) > evaluate(group->evaluator, graph->high) ||
        (shape == ROUTE_ANY && !filler->pattern && keeps_degrees && holds_already(&router, group)))
        return;
    open_router(&router, filler, group);
    router.wiring.most_degree = most_degree;
    const Property *first = router.rules.count ? router.rules.items[0] : NULL;
    bool is_strong =
        first && !first->values[0] && !first->values[1] && (graph->edges & EDGES_DIRECTED);
    /* The later ones keep less of the wishes, and need fewer edges or leave room for more. */
    if (rewire(&router, (Approach){.shape = shape}) ||
        rewire(&router, (Approach){ROUTE_ANY, .is_thrifty = true}) ||
        (first && rewire(&router, (Approach){.shape = ROUTE_ONE_STEP})) ||
        rewire(&router, is_strong ? (Approach){.shape = ROUTE_HIDDEN}
                                  : (Approach){ROUTE_ANY, .is_chained = true}) ||
        (most_degree && rewire_in_rings(&router)))
        wished_graph_write(&router.graph, &router.wiring);
}
