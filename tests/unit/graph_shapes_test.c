/* A graph keeps the character of its shape and its full size, whatever rules it has. */
#include "harness/harness.h"

#include "description/generate/generate.h"
#include "description/parse.h"
#include "description/write.h"

enum { MOST = 600 };

#define SIMPLE "simple(u, v); "
#define BIPARTITE "bipartite(u, v); "
#define ARCS SIMPLE "digraph(u, v); "
#define DAG ARCS "acyclic(u, v); "
#define FROM_FIRST "reachable(u, v, 1, all); "
#define TO_LAST "reachable(u, v, all, n); "
#define STRONG SIMPLE "strongly_connected(u, v); "

static const struct {
    const char *name, *rules;
} RULES[] = {
    {"bipartite", SIMPLE BIPARTITE},
    {"bipartite with repeats", BIPARTITE},
    {"connected and bipartite", SIMPLE BIPARTITE "connected(u, v); u < v"},
    {"undirected routes", SIMPLE BIPARTITE FROM_FIRST},
    {"one route", ARCS "reachable(u, v, 1, n)"},
    {"one route without cycles", DAG "reachable(u, v, 1, n)"},
    {"one bipartite route", DAG BIPARTITE "reachable(u, v, 1, n)"},
    {"a source", ARCS FROM_FIRST},
    {"a sink", ARCS "reachable(u, v, all, 1)"},
    {"a source without cycles", DAG FROM_FIRST},
    {"a sink without cycles", DAG TO_LAST},
    {"a bipartite source", DAG BIPARTITE FROM_FIRST},
    {"a bipartite sink", DAG BIPARTITE TO_LAST},
    {"a source at the top", ARCS "u > v; reachable(u, v, n, all)"},
    {"both ends", ARCS FROM_FIRST TO_LAST},
    {"both ends without cycles", DAG FROM_FIRST TO_LAST},
    {"both ends, the sink first", DAG TO_LAST FROM_FIRST},
    {"both ends upwards", ARCS FROM_FIRST TO_LAST "u < v"},
    {"both ends and bipartite", DAG BIPARTITE FROM_FIRST TO_LAST},
    {"strongly connected", STRONG},
    {"strong and bipartite", STRONG BIPARTITE},
};

/* The least of each measure. Depth is the greatest distance that a few searches find. */
static const struct {
    const char *name;
    int vertices, degree, depth, most_vertices;
} SHAPES[] = {
    {"star", MOST / 2, MOST / 4, 0, MOST},
    {"hubs", MOST / 2, MOST / 4, 0, MOST},
    {"broom", MOST / 2, MOST / 8, MOST / 40, MOST},
    {"path", MOST, 0, MOST / 4, MOST},
    {"caterpillar", MOST / 2, 0, MOST / 40, MOST},
    {"sparse", MOST / 2, 0, 0, MOST},
    {"dense", 35, 20, 0, 50},
};

typedef struct {
    int vertices, count, degree;
    int ends[2 * MOST];
} Graph;

static Graph read_graph(char *text)
{
    Graph graph = {0};
    int degrees[MOST + 1] = {0};

    graph.vertices = (int)strtol(text, &text, 10);
    graph.count = (int)strtol(text, &text, 10);
    for (int i = 0; i < 2 * graph.count; i++) {
        graph.ends[i] = (int)strtol(text, &text, 10);
        degrees[graph.ends[i]]++;
        graph.degree = MAX(graph.degree, degrees[graph.ends[i]]);
    }
    return graph;
}

/* Moves the vertex to the one that is farthest from it, and gives the distance. */
static int go_farthest(const Graph *graph, int *vertex, bool is_directed)
{
    int steps[MOST + 1] = {0}, step = 1;

    for (steps[*vertex] = 1; steps[*vertex] == step; step++)
        for (int i = 0; i < 2 * graph->count; i += 1 + is_directed)
            if (steps[graph->ends[i]] == step && !steps[graph->ends[i ^ 1]])
                steps[ *vertex = graph->ends[i ^ 1]] = step + 1;
    return steps[*vertex] - 1;
}

/* A leaf's edge to a sink is a short cut only against the directions, so both count. */
static int depth_of(const Graph *graph, bool is_directed)
{
    int vertex = graph->ends[0], first = 1,
        along = is_directed ? go_farthest(graph, &first, true) : 0;

    go_farthest(graph, &vertex, false);
    int across = go_farthest(graph, &vertex, false);
    return MAX(along, across);
}

static const FillPlan *plan_for(const char *rules, int vertices, Arena *arena)
{
    Buf source = {0};
    const Description *description;
    Error err;

    buf_printf(&source, "n m; m times: u v; where; 2 <= n <= %d; 1 <= m <= %d; 1 <= u, v <= n; %s",
               vertices, MOST, rules);
    EXPECT_OK(
        description_parse((DescriptionText){arena_keep(arena, buf_take(&source)), "d", {1, 1}},
                          NULL, arena, &description, &err));
    return fill_plan_make(description);
}

/* It may not have been made smaller to fit. */
static Graph generate(const FillPlan *plan, const char *shape, int seed)
{
    AUTO(Instance) instance = {0};
    Buf text = {0};
    const char *hindrance;
    Error err;

    EXPECT_OK(description_generate(plan, (Draw){shape, seed, 100}, &instance, &hindrance, &err));
    EXPECT(!hindrance, "%s hinders %s, seed %d", hindrance, shape, seed);
    instance_write(&instance, &text);
    AUTO(Text) input = buf_take(&text);
    return read_graph(input);
}

TABLE(a_rule_keeps_each_shape_and_the_full_size, RULES)
{
    enum { SEEDS = 4 };
    AUTO(Arena) arena = {0};
    const FillPlan *plan = plan_for(row->rules, MOST, &arena);

    for (int i = 0; i < (int)COUNT(SHAPES) * SEEDS; i++) {
        typeof(*SHAPES) *shape = &SHAPES[i / SEEDS];
        const Graph graph = generate(plan, shape->name, i);
        int depth =
            depth_of(&graph, strstr(row->rules, "digraph") || strstr(row->rules, "strongly"));
        EXPECT(graph.count >= MIN(MOST, graph.vertices * (graph.vertices - 1) / 2) &&
                   graph.vertices >= shape->vertices && graph.vertices <= shape->most_vertices &&
                   graph.degree >= shape->degree && depth >= shape->depth,
               "%s, seed %d: %d vertices, %d edges, degree %d, depth %d", shape->name, i,
               graph.vertices, graph.count, graph.degree, depth);
    }
}

/* Sides of one size would leave the hub only half of the vertices. */
TABLE(a_star_with_many_more_edges_keeps_its_hub, RULES)
{
    enum { VERTICES = 100 };
    AUTO(Arena) arena = {0};
    const FillPlan *plan = plan_for(row->rules, VERTICES, &arena);

    for (int seed = 0; seed < 12; seed++) {
        const Graph graph = generate(plan, "star", seed);
        EXPECT(graph.vertices == VERTICES && graph.count == MOST &&
                   graph.degree >= VERTICES * 3 / 4,
               "seed %d: %d vertices, %d edges, degree %d", seed, graph.vertices, graph.count,
               graph.degree);
    }
}
