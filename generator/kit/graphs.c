/* Trees and graphs. A shape proposes edges, and each is taken if it keeps the rules and leaves room
 * to connect the graph. Then the parts are joined, and what is still missing is drawn. */
#include "shapes.h"

void kit_tree(KitRandom *random, const char *shape, int *parents, int vertices)
{
    int number = kit_shape_number(random, KIT_TREES, shape), spine = (vertices + 1) / 2;
    int arms = kit_chance(random, 50) ? kit_between(random, 2, 4) : (int)kit_root(vertices) + 1;

    for (int i = 0; i < vertices; i++) {
        if (!i || number == TREE_PATH ||
            ((number == TREE_CATERPILLAR || number == TREE_BROOM) && i < spine))
            parents[i] = i - 1;
        else if (number == TREE_BUSHY || number == TREE_DEEP)
            parents[i] = kit_between(random, number == TREE_DEEP ? GREATER(0, i - 4) : 0, i - 1);
        else if (number == TREE_CATERPILLAR || number == TREE_BROOM)
            parents[i] = number == TREE_BROOM ? spine - 1 : i - spine;
        else
            parents[i] = number == TREE_STAR     ? 0
                         : number == TREE_BINARY ? (i - 1) / 2
                                                 : GREATER(0, i - arms);
    }
}

typedef struct {
    KitRandom *random;
    KitGraph graph;
    int made, parts;
    int *leaders;
    uint64_t *pairs, mask; /* A hash table of the edges, if none may repeat. */
    int64_t weight;        /* Of the next edges, or -1 to draw them. */
} Builder;

static int leader(Builder *builder, int vertex)
{
    while (builder->leaders[vertex] != vertex)
        vertex = builder->leaders[vertex] = builder->leaders[builder->leaders[vertex]];
    return vertex;
}

static bool is_new(Builder *builder, int from, int to)
{
    if (!(builder->graph.rules & KIT_DIRECTED) && from > to)
        SWAP(from, to);
    uint64_t pair = ((uint64_t)from << 32 | (uint64_t)to) + 1,
             at = pair * UINT64_C(0x9E3779B97F4A7C15) >> 32;

    while (builder->pairs[at &= builder->mask] && builder->pairs[at] != pair)
        at++;
    bool is_free = !builder->pairs[at];
    builder->pairs[at] = pair;
    return is_free;
}

static void propose(Builder *builder, int from, int to)
{
    const KitGraph *graph = &builder->graph;
    bool is_acyclic = graph->rules & KIT_ACYCLIC, is_directed = graph->rules & KIT_DIRECTED;

    if (builder->made == graph->count || from >= graph->vertices || to >= graph->vertices ||
        (from == to && (is_acyclic || (graph->rules & KIT_NO_LOOPS))))
        return;
    if (is_acyclic && from > to)
        SWAP(from, to);
    bool joins = leader(builder, from) != leader(builder, to);
    if (!joins && ((is_acyclic && !is_directed) || ((graph->rules & KIT_CONNECTED) &&
                                                    graph->count - builder->made < builder->parts)))
        return;
    if (builder->pairs && !is_new(builder, from, to))
        return;
    builder->leaders[leader(builder, to)] = leader(builder, from);
    builder->parts -= joins;
    graph->edges[builder->made++] =
        (KitEdge){from, to,
                  builder->weight < 0 ? kit_between64(builder->random, 0, graph->heaviest)
                                      : LESSER(builder->weight, graph->heaviest)};
}

/* Between the vertices from `first` up to `end`, at most `reach` apart. It gives up once most draws
 * fail. */
static void propose_drawn(Builder *builder, int first, int end, int reach, int wanted)
{
    for (int64_t tries = 3 * (int64_t)wanted + 20,
                 last = LESSER(builder->graph.count, (int64_t)builder->made + wanted);
         tries-- && builder->made < last && first < end;) {
        int from = kit_between(builder->random, first, end - 1);
        propose(builder, from,
                kit_between(builder->random, GREATER(first, from - reach),
                            (int)LESSER(end - 1, (int64_t)from + reach)));
    }
}

static void propose_tree(Builder *builder, const char *shape)
{
    int vertices = builder->graph.vertices,
        *parents = kit_scratch((size_t)vertices, sizeof *parents);

    kit_tree(builder->random, shape, parents, vertices);
    /* If the tree is all there is, no edge needs looking at. */
    bool is_all = builder->graph.count == vertices - 1;
    for (int i = 1; i < vertices; i++)
        if (is_all)
            builder->graph.edges[builder->made++] = (KitEdge){
                parents[i], i, kit_between64(builder->random, 0, builder->graph.heaviest)};
        else
            propose(builder, parents[i], i);
    builder->parts = is_all ? 1 : builder->parts;
    free(parents);
}

/* Each vertex of a light chain offers a hub a shorter route than the one before it did. A search
 * that handles the hub once for each of those goes through its many edges every time.
 * With `has_decoys` that holds for queues that favour small distances too: a nearer leaf at each
 * link sends the next link to the back, and far leaves at the start raise the mean distance above
 * the hub's. */
static void propose_improving_hub(Builder *builder, bool has_decoys)
{
    enum { FAR_LEAVES = 16 };
    const KitGraph *graph = &builder->graph;
    int spare = graph->rules & KIT_CONNECTED ? graph->count - graph->vertices + 2
                                             : graph->count / (has_decoys ? 5 : 3);
    int hub = (int)GREATER(
        1, LESSER(LESSER(spare, graph->vertices / (has_decoys ? 4 : 2)), graph->heaviest / 8));
    int64_t step = GREATER(1, graph->heaviest / (2 * (int64_t)hub));
    int unused = hub + 1;

    for (int i = 0; i < hub; i++) {
        builder->weight = step * (hub - i) + hub;
        propose(builder, i, hub);
        builder->weight = 0;
        if (has_decoys)
            propose(builder, i, unused++);
        builder->weight = has_decoys;
        if (i + 1 < hub)
            propose(builder, i, i + 1);
    }
    builder->weight = graph->heaviest;
    for (int i = 0; has_decoys && i < LESSER(FAR_LEAVES, hub); i++)
        propose(builder, 0, unused++);
    for (int i = graph->vertices - 1; i >= unused; i--)
        propose(builder, hub, i);
}

static void propose_lattice(Builder *builder)
{
    int vertices = LESSER(builder->graph.vertices, builder->graph.count / 2 + 2),
        rows = (int)kit_root(vertices);

    for (int i = 0; i < vertices; i++) {
        if ((i + 1) % rows)
            propose(builder, i, i + 1);
        propose(builder, i, i + rows);
    }
}

static void propose_shape(Builder *builder, int shape)
{
    KitRandom *random = builder->random;
    int vertices = builder->graph.vertices, count = builder->graph.count;
    int length =
        kit_chance(random, 50) ? vertices : (int)kit_log_between(random, 2, GREATER(2, vertices));
    int width = (int)GREATER(2, LESSER(kit_root(vertices), count / vertices));

    if (shape == GRAPH_DENSE)
        propose_drawn(builder, 0, (int)LESSER(vertices, kit_root(2 * (int64_t)count) + 2), vertices,
                      count);
    for (int i = 0; shape == GRAPH_DISCONNECTED && i < vertices;
         i += LESSER(length, vertices / 2 + 1))
        propose_drawn(builder, i, LESSER(vertices, i + LESSER(length, vertices / 2 + 1)), vertices,
                      (int)((int64_t)count * length / vertices) + 1);
    for (int i = 0; shape == GRAPH_CYCLES && i < vertices; i++)
        propose(builder, i, (i + 1) % length && i + 1 < vertices ? i + 1 : i - i % length);
    if (shape == GRAPH_LATTICE)
        propose_lattice(builder);
    for (int i = 0; shape == GRAPH_HUBS && i < count; i++)
        propose(builder, i / vertices, i % vertices);
    for (int i = 0; shape == GRAPH_LOOPS && i <= count / 2; i++)
        propose_drawn(builder, 0, vertices, 0, 1);
    for (int i = 0; shape == GRAPH_PARALLEL && i < count; i++)
        propose(builder, i % LESSER(length, count / 2 + 1), i % LESSER(length, count / 2 + 1) + 1);
    /* Every vertex leads to all of the next layer, so that routes are too many to list. */
    for (int i = 0; shape == GRAPH_LAYERS && i < vertices && builder->made < count; i++)
        for (int j = 0; j < width; j++)
            propose(builder, i, (i + width - 1) / width * width + 1 + j);
    if (shape == GRAPH_ANTI_SPFA || shape == GRAPH_ANTI_DIJKSTRA)
        propose_improving_hub(builder, shape == GRAPH_ANTI_SPFA);
}

static void complete(Builder *builder, int reach)
{
    const KitGraph *graph = &builder->graph;
    bool is_forest = (graph->rules & (KIT_ACYCLIC | KIT_DIRECTED)) == KIT_ACYCLIC;

    if (builder->made == graph->count)
        return;

    if (!(graph->rules & KIT_CONNECTED))
        propose_drawn(builder, 0, graph->vertices, reach, graph->count);
    for (int i = 1; i < graph->vertices && (is_forest || (graph->rules & KIT_CONNECTED)); i++)
        if (leader(builder, i) != leader(builder, 0))
            propose(builder, kit_between(builder->random, GREATER(0, i - reach), i - 1), i);
    propose_drawn(builder, 0, graph->vertices, reach, graph->count);
    /* What is left is so dense that all pairs may be tried, nearest first. */
    for (int apart = 0; apart < graph->vertices && builder->made < graph->count && !is_forest;
         apart++)
        for (int i = 0; i < graph->vertices; i++)
            propose(builder, i, (i + apart) % graph->vertices);
    while (builder->made < graph->count && !builder->pairs && !is_forest && graph->vertices > 1)
        propose(builder, 0, 1);
}

bool kit_graph(KitRandom *random, const char *shape, KitGraph graph)
{
    Builder builder = {random, graph, 0, graph.vertices, NULL, NULL, 1, -1};
    bool is_tree = shape && kit_find_shape(KIT_TREES, shape) >= 0;
    int number = is_tree ? -1 : kit_shape_number(random, KIT_GRAPHS, shape);

    if (graph.vertices < 1)
        return !graph.count;
    builder.leaders = kit_scratch((size_t)graph.vertices, sizeof(int));
    for (int i = 0; i < graph.vertices; i++)
        builder.leaders[i] = i;
    while (builder.mask < 2 * (uint64_t)graph.count)
        builder.mask = 2 * builder.mask + 1;
    builder.pairs =
        graph.rules & KIT_NO_REPEATS ? kit_scratch(builder.mask + 1, sizeof(uint64_t)) : NULL;
    if (is_tree)
        propose_tree(&builder, shape);
    else
        propose_shape(&builder, number);
    /* Long edges would be short cuts through a shape that is meant to be deep. */
    builder.weight = number >= GRAPH_ANTI_SPFA ? graph.heaviest : -1;
    complete(&builder,
             is_tree || number == GRAPH_CYCLES || number == GRAPH_LATTICE || number >= GRAPH_LAYERS
                 ? 3 + graph.count / graph.vertices
                 : graph.vertices);
    free(builder.leaders);
    free(builder.pairs);
    return builder.made == graph.count && (builder.parts == 1 || !(graph.rules & KIT_CONNECTED));
}
