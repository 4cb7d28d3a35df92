#include "description/rules/edges.h"

/* The ends, numbered from 0 in a way that takes little room however wide the range of vertices is.
 */
typedef struct {
    Arena arena;
    int vertices, count, *ends; /* An edge's two are neighbours. */
    int64_t *labels;            /* If they were renumbered. */
    int *first, *next;          /* For each vertex a list of its ends, each plus 1. */
} Graph;

static void graph_free(Graph *graph)
{
    arena_free(&graph->arena);
}
DEFINE_AUTO(Graph, graph_free)

static void graph_open(Graph *graph, EdgeList edges)
{
    size_t ends = 2 * (size_t)edges.count;
    bool is_compact = edges.high - edges.low < 2 * (Wide)ends + 16;

    graph->count = edges.count;
    graph->ends = arena_allocate(&graph->arena, ends, sizeof(int));
    for (int i = 0; i < edges.count && is_compact; i++)
        is_compact = MIN(edges.from[i], edges.to[i]) >= edges.low &&
                     MAX(edges.from[i], edges.to[i]) <= edges.high;
    graph->vertices = is_compact ? (int)MAX(edges.high - edges.low + 1, 0) : (int)ends;
    Numbers sorted = {is_compact ? NULL : arena_allocate(&graph->arena, ends, sizeof(int64_t)),
                      is_compact ? 0 : ends, 0};
    for (size_t i = 0; i < sorted.count; i++)
        sorted.items[i] = (i % 2 ? edges.to : edges.from)[i / 2];
    SORT(&sorted, numbers_order);
    graph->labels = sorted.items;
    for (size_t i = 0; i < ends; i++) {
        int64_t label = (i % 2 ? edges.to : edges.from)[i / 2];
        graph->ends[i] = is_compact ? (int)(label - edges.low) : (int)numbers_rank(&sorted, label);
    }
}

static int *vertex_array(Graph *graph)
{
    return arena_allocate(&graph->arena, (size_t)graph->vertices + 1, sizeof(int));
}

static void link_ends(Graph *graph)
{
    graph->first = vertex_array(graph);
    graph->next = arena_allocate(&graph->arena, 2 * (size_t)graph->count, sizeof(int));
    for (int end = 0; end < 2 * graph->count; end++) {
        graph->next[end] = graph->first[graph->ends[end]];
        graph->first[graph->ends[end]] = end + 1;
    }
}

/* Takes away vertices that nothing leads to. What is left is on a cycle or after one. */
static int find_directed_cycle(Graph *graph)
{
    int *entering = vertex_array(graph), *queue = vertex_array(graph), queued = 0;

    link_ends(graph);
    for (int i = 0; i < graph->count; i++)
        entering[graph->ends[2 * i + 1]]++;
    for (int i = 0; i < graph->vertices; i++)
        if (!entering[i])
            queue[queued++] = i;
    for (int at = 0; at < queued; at++)
        for (int end = graph->first[queue[at]]; end--; end = graph->next[end])
            if (end % 2 == 0 && !--entering[graph->ends[end + 1]])
                queue[queued++] = graph->ends[end + 1];
    for (int i = 0; i < graph->count; i++)
        if (entering[graph->ends[2 * i]])
            return i;
    return NONE;
}

/* A leader has minus its part's size. */
static int leader(int *leaders, int vertex)
{
    for (int above; (above = leaders[vertex]) >= 0; vertex = above)
        if (leaders[above] >= 0)
            leaders[vertex] = leaders[above];
    return vertex;
}

/* Returns whether they were apart. */
static bool unite(int *leaders, int a, int b)
{
    if ((a = leader(leaders, a)) == (b = leader(leaders, b)))
        return false;
    int larger = leaders[a] < leaders[b] ? a : b, smaller = a + b - larger;
    leaders[larger] += leaders[smaller];
    leaders[smaller] = larger;
    return true;
}

/* In a large graph each end is a cache miss, and so is the vertex above it. */
static void prefetch_leaders(const Graph *graph, const int *leaders, int edge)
{
    enum { NEAR = 16, FAR = 32 };

    for (int end = 2 * edge; end < 2 * edge + 2 && end + FAR < 2 * graph->count; end++) {
        __builtin_prefetch(&leaders[graph->ends[end + FAR]]);
        __builtin_prefetch(&leaders[MAX(leaders[graph->ends[end + NEAR]], 0)]);
    }
}

/* Each vertex has a twin that stands for the other side. An edge joins each end to the other's
 * twin, and closes an odd cycle if its ends are then together. */
static int find_odd_cycle(Graph *graph)
{
    int *leaders = arena_allocate(&graph->arena, 2 * (size_t)graph->vertices, sizeof *leaders);

    memset(leaders, -1, 2 * (size_t)graph->vertices * sizeof *leaders);
    for (int edge = 0; edge < graph->count; edge++) {
        int from = 2 * graph->ends[2 * edge], to = 2 * graph->ends[2 * edge + 1];
        if (leader(leaders, from) == leader(leaders, to))
            return edge;
        unite(leaders, from, to + 1);
        unite(leaders, from + 1, to);
    }
    return NONE;
}

const char *edges_find_fault(EdgeList edges, unsigned flags, int *edge)
{
    AUTO(Graph) graph = {0};
    Wide parts = edges.high - edges.low + 1;

    for (*edge = 0; *edge < edges.count && (flags & EDGES_NO_LOOPS); ++*edge)
        if (edges.from[*edge] == edges.to[*edge])
            return "is a loop, against";
    if (!(flags & (EDGES_TREE | EDGES_BIPARTITE)))
        return NULL;
    graph_open(&graph, edges);
    if ((flags & EDGES_BIPARTITE) && (*edge = find_odd_cycle(&graph)) != NONE)
        return "closes a cycle of odd length, against";
    int *leaders = vertex_array(&graph);
    memset(leaders, -1, (size_t)graph.vertices * sizeof *leaders);
    for (*edge = 0; *edge < edges.count; ++*edge) {
        prefetch_leaders(&graph, leaders, *edge);
        if (unite(leaders, graph.ends[2 * *edge], graph.ends[2 * *edge + 1]))
            parts--;
        else if ((flags & (EDGES_ACYCLIC | EDGES_DIRECTED)) == EDGES_ACYCLIC)
            return "closes a cycle, against";
    }
    if ((flags & EDGES_ACYCLIC) && (flags & EDGES_DIRECTED) &&
        (*edge = find_directed_cycle(&graph)) != NONE)
        return "is on a cycle or after one, against";
    *edge = edges.count - 1;
    return (flags & EDGES_CONNECTED) && parts > 1 ? "ends a graph that is not connected, against"
                                                  : NULL;
}

/* Lists the vertices that can be reached, nearest first, and returns how many. */
static int search(Graph *graph, bool is_directed, int start, int *queue)
{
    int *is_seen = vertex_array(graph), queued = 1;

    is_seen[queue[0] = start] = true;
    for (int at = 0; at < queued; at++)
        for (int end = graph->first[queue[at]]; end--; end = graph->next[end])
            if (!(is_directed && end % 2) && !is_seen[graph->ends[end ^ 1]]++)
                queue[queued++] = graph->ends[end ^ 1];
    return queued;
}

static int farthest_from(Graph *graph, int start)
{
    int *queue = vertex_array(graph);

    return queue[search(graph, false, start, queue) - 1];
}

static int64_t label_of(const Graph *graph, EdgeList edges, int vertex)
{
    return graph->labels ? graph->labels[vertex] : (int64_t)(edges.low + vertex);
}

bool edges_lead(EdgeList edges, bool is_directed, Wide from, const Wide *to)
{
    AUTO(Graph) graph = {0};
    int start = NONE;

    if (from < edges.low || from > edges.high)
        return !to && edges.low > edges.high;
    if (to ? *to == from : edges.low == edges.high)
        return true;
    graph_open(&graph, edges);
    link_ends(&graph);
    for (int end = 0; end < 2 * edges.count && start == NONE; end++)
        start = label_of(&graph, edges, graph.ends[end]) == from ? graph.ends[end] : NONE;
    int *queue = vertex_array(&graph),
        reached = start == NONE ? 0 : search(&graph, is_directed, start, queue);
    for (int i = 0; i < reached && to; i++)
        if (label_of(&graph, edges, queue[i]) == *to)
            return true;
    return !to && reached > edges.high - edges.low;
}

void edges_find_far_pair(EdgeList edges, int64_t pair[2])
{
    AUTO(Graph) graph = {0};

    pair[0] = (int64_t)edges.low;
    pair[1] = (int64_t)edges.high;
    if (!edges.count)
        return;
    graph_open(&graph, edges);
    link_ends(&graph);
    for (int i = 0, vertex = graph.ends[0]; i < 2; i++) {
        vertex = farthest_from(&graph, vertex);
        pair[i] = label_of(&graph, edges, vertex);
    }
}
