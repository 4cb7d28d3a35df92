#include "description/generate/build/wiring.h"

#include "description/arithmetic.h"

void wiring_free(Wiring *wiring)
{
    free(wiring->made.items);
    free(wiring->degrees);
    free(wiring->leaders);
    free(wiring->is_odd);
    key_set_free(&wiring->pairs);
}

void wiring_clear(Wiring *wiring)
{
    size_t vertices = (size_t)wiring->vertices;

    if (!wiring->leaders) {
        wiring->leaders = allocate(vertices, sizeof *wiring->leaders);
        wiring->degrees = allocate(vertices, sizeof *wiring->degrees);
        wiring->is_odd = allocate(vertices, sizeof *wiring->is_odd);
    }
    memset(wiring->leaders, -1, vertices * sizeof *wiring->leaders);
    memset(wiring->degrees, 0, vertices * sizeof *wiring->degrees);
    key_set_reset(&wiring->pairs, (size_t)wiring->count);
    wiring->levels = NULL;
    wiring->made.count = 0;
    wiring->parts = wiring->vertices;
}

/* Flips *is_odd if the vertex is on the other side than its leader. Smaller parts go under larger
 * ones, so the way up is short. */
static int leader(const Wiring *wiring, int vertex, bool *is_odd)
{
    for (; wiring->leaders[vertex] >= 0; vertex = wiring->leaders[vertex])
        *is_odd ^= wiring->is_odd[vertex];
    return vertex;
}

static uint64_t key_of(const Wiring *wiring, int from, int to)
{
    bool is_turned = !(wiring->flags & EDGES_DIRECTED) && from > to;

    return hash_step(0, (int64_t)(is_turned ? to : from) << 32 | (is_turned ? from : to));
}

bool wiring_has(const Wiring *wiring, int from, int to)
{
    return key_set_has(&wiring->pairs, key_of(wiring, from, to));
}

static bool is_forest(const Wiring *wiring)
{
    return (wiring->flags & (EDGES_ACYCLIC | EDGES_DIRECTED)) == EDGES_ACYCLIC;
}

static bool keeps_levels(const Wiring *wiring, Wire wire)
{
    int rise = wiring->levels ? wiring->levels[wire.to] - wiring->levels[wire.from] : 0;

    return wiring->flags & EDGES_DIRECTED ? rise <= 0 : !rise;
}

static bool has_room(const Wiring *wiring, int vertex, int ends)
{
    return !wiring->most_degree || wiring->degrees[vertex] + ends <= wiring->most_degree;
}

bool wiring_add(Wiring *wiring, Wire wire)
{
    unsigned flags = wiring->flags;
    int left = wiring->count - (int)wiring->made.count;
    bool are_apart = false;

    if (!left || MIN(wire.from, wire.to) < 0 || MAX(wire.from, wire.to) >= wiring->vertices ||
        (wire.from == wire.to && (flags & EDGES_NO_LOOPS)) ||
        (wiring->is_forward && wire.from > wire.to) || !keeps_levels(wiring, wire) ||
        !has_room(wiring, wire.from, 1 + (wire.from == wire.to)) || !has_room(wiring, wire.to, 1))
        return false;
    int a = leader(wiring, wire.from, &are_apart), b = leader(wiring, wire.to, &are_apart);
    if (a == b && (is_forest(wiring) || ((flags & EDGES_BIPARTITE) && !are_apart) ||
                   ((flags & EDGES_CONNECTED) && left < wiring->parts)))
        return false;
    if (!key_set_add(&wiring->pairs, key_of(wiring, wire.from, wire.to)) &&
        (flags & EDGES_NO_REPEATS))
        return false;
    if (a != b) {
        int larger = wiring->leaders[a] < wiring->leaders[b] ? a : b, smaller = a + b - larger;
        wiring->leaders[larger] += wiring->leaders[smaller];
        wiring->leaders[smaller] = larger;
        wiring->is_odd[smaller] = !are_apart;
        wiring->parts--;
    }
    wiring->degrees[wire.from]++;
    wiring->degrees[wire.to]++;
    PUSH(&wiring->made, wire);
    return true;
}

static bool add_either_way(Wiring *wiring, int a, int b)
{
    return wiring_add(wiring, (Wire){a, b, NONE}) ||
           ((wiring->flags & EDGES_DIRECTED) && wiring_add(wiring, (Wire){b, a, NONE}));
}

static int missing(const Wiring *wiring)
{
    return wiring->count - (int)wiring->made.count;
}

static void join_parts(Wiring *wiring)
{
    bool unused = false;
    Numbers open = {0}; /* The earlier vertices that may have room for an edge. */

    for (int vertex = 0; vertex < wiring->vertices; vertex++) {
        while (open.count && has_room(wiring, vertex, 1)) {
            int last = (int)open.items[open.count - 1];
            if (!has_room(wiring, last, 1))
                open.count--;
            else if (leader(wiring, last, &unused) == leader(wiring, vertex, &unused) ||
                     !add_either_way(wiring, last, vertex))
                break;
        }
        if (has_room(wiring, vertex, 1))
            PUSH(&open, vertex);
    }
    free(open.items);
}

/* Where most vertices are full, draws would miss the few that are not. */
static void join_open_vertices(Wiring *wiring)
{
    Numbers open = {0};

    for (int vertex = 0; vertex < wiring->vertices; vertex++)
        if (has_room(wiring, vertex, 1))
            PUSH(&open, vertex);
    for (size_t i = 0; i < open.count && missing(wiring); i++)
        for (size_t j = i + 1; j < MIN(open.count, i + 4 * (size_t)wiring->most_degree) &&
                               has_room(wiring, (int)open.items[i], 1);
             j++)
            add_either_way(wiring, (int)open.items[i], (int)open.items[j]);
    free(open.items);
}

void wiring_lay_rings(Wiring *wiring)
{
    int vertices = wiring->vertices;

    for (int apart = 1; apart <= MIN(wiring->most_degree, vertices) / 2 && missing(wiring); apart++)
        for (int from = 0; from < vertices; from++)
            add_either_way(wiring, from, (from + apart) % vertices);
    for (int from = 0; from < vertices / 2; from++)
        add_either_way(wiring, from, from + vertices / 2);
}

/* Draws edges between vertices at most `reach` apart, until nearly all draws fail. Without a reach,
 * one end is that of an edge, which finds the small side of a lopsided bipartite graph. */
static void draw_edges(Wiring *wiring, int reach)
{
    enum { MOST_MISSES = 24 };
    KitRandom *random = wiring->random;

    for (int misses = 0;
         missing(wiring) && misses < MOST_MISSES && (reach || wiring->made.count);) {
        int from = kit_between(random, 0, wiring->vertices - 1), to;
        if (reach) {
            to = from + kit_between(random, -reach, reach);
        } else {
            Wire wire = wiring->made.items[kit_between(random, 0, (int)wiring->made.count - 1)];
            to = kit_chance(random, 50) ? wire.from : wire.to;
        }
        misses = add_either_way(wiring, from, to) ? 0 : misses + 1;
    }
}

/* Draws would miss the few vertices on the small side of a bipartite graph. */
static void join_sides(Wiring *wiring)
{
    Numbers sides[2] = {{0}, {0}};

    join_parts(wiring);
    for (int vertex = 0; vertex < wiring->vertices; vertex++) {
        bool is_odd = false;
        leader(wiring, vertex, &is_odd);
        PUSH(&sides[is_odd], vertex);
    }
    bool small = sides[1].count < sides[0].count;
    FOR_EACH (a, &sides[small])
        for (size_t i = 0; i < sides[!small].count && missing(wiring); i++) {
            wiring_add(wiring, (Wire){(int)*a, (int)sides[!small].items[i], NONE});
            wiring_add(wiring, (Wire){(int)sides[!small].items[i], (int)*a, NONE});
        }
    free(sides[0].items);
    free(sides[1].items);
}

bool wiring_complete(Wiring *wiring)
{
    int vertices = wiring->vertices;

    if ((wiring->flags & EDGES_CONNECTED) || is_forest(wiring))
        join_parts(wiring);
    if (wiring->levels)
        draw_edges(wiring, 2 + wiring->count / vertices * 2);
    wiring->levels = NULL;
    for (int reach = 3; reach < 2 * vertices; reach *= 2)
        draw_edges(wiring, reach);
    draw_edges(wiring, 0);
    if (wiring->most_degree)
        join_open_vertices(wiring);
    else if ((wiring->flags & EDGES_BIPARTITE) && !is_forest(wiring) && missing(wiring))
        join_sides(wiring);
    /* Where the graph is dense, all pairs are not many more than its edges. */
    bool is_dense = (int64_t)vertices * vertices <= 32 * (int64_t)wiring->count + 1000;
    for (int apart = 0; apart < vertices && is_dense && missing(wiring); apart++)
        for (int from = 0; from < vertices; from++)
            wiring_add(wiring, (Wire){from, (from + apart) % vertices, NONE});
    while (missing(wiring) && wiring->made.count &&
           wiring_add(wiring, (Wire){wiring->made.items[0].from, wiring->made.items[0].to, NONE}))
        continue;
    return !missing(wiring) && (wiring->parts == 1 || !(wiring->flags & EDGES_CONNECTED));
}
