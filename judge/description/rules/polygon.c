#include "description/rules/polygon.h"

/* Shamos and Hoey's sweep. A line moves over the vertices from left to right, and the edges that it
 * cuts are kept from the lowest to the highest. The first two edges to meet are neighbours in that
 * order just before they do, so only new neighbours are compared. Edge i starts at vertex i. */

typedef struct {
    Point left, right;
    int children[2];   /* In a treap: lower and higher. */
    int neighbours[2]; /* The next lower and the next higher. */
} SweptEdge;

typedef struct {
    SweptEdge *edges;
    int count, root;
    bool has_touch; /* An edge began on another. */
} Sweep;

typedef struct {
    Point point; /* First, for points_order. */
    int vertex;
} Stop;

static Point vertex_at(const Points *ring, int index)
{
    return ring->items[(size_t)(index + (int)ring->count) % ring->count];
}

static int turn_at(const Points *ring, int vertex)
{
    return point_turn(vertex_at(ring, vertex - 1), ring->items[vertex],
                      vertex_at(ring, vertex + 1));
}

/* Whether both its edges lead to the left, or both to the right. */
static bool reverses_at(const Points *ring, int vertex)
{
    return point_compare(vertex_at(ring, vertex - 1), ring->items[vertex]) ==
           point_compare(vertex_at(ring, vertex + 1), ring->items[vertex]);
}

static uint32_t priority_of(int edge)
{
    uint64_t bits = ((uint64_t)edge + 1) * UINT64_C(0x9E3779B97F4A7C15);

    return (uint32_t)((bits ^ bits >> 29) * UINT64_C(0xBF58476D1CE4E5B9) >> 32);
}

/* 1 if a is above b, -1 if below, and 0 if the later one begins on the other. */
static int compare_edges(const SweptEdge *a, const SweptEdge *b)
{
    int later = point_compare(a->left, b->left);

    return later < 0 ? -point_turn(a->left, a->right, b->left)
                     : point_turn(b->left, b->right, later ? a->left : a->right);
}

/* Returns the subtree's new root, and finds the edge's neighbours on the way down. */
static int insert(Sweep *sweep, int root, int edge)
{
    SweptEdge *edges = sweep->edges;

    if (root == NONE)
        return edge;
    int order = compare_edges(&edges[edge], &edges[root]), side = order > 0;
    sweep->has_touch |= !order;
    edges[edge].neighbours[!side] = root;
    int child = edges[root].children[side] = insert(sweep, edges[root].children[side], edge);
    if (priority_of(child) <= priority_of(root))
        return root;
    edges[root].children[side] = edges[child].children[!side];
    edges[child].children[!side] = root;
    return child;
}

static void take_out(Sweep *sweep, int edge)
{
    SweptEdge *edges = sweep->edges;
    int *link = &sweep->root, parts[] = {edges[edge].children[0], edges[edge].children[1]};

    while (*link != edge)
        link = &edges[*link].children[compare_edges(&edges[edge], &edges[*link]) > 0];
    while (parts[0] != NONE && parts[1] != NONE) {
        int side = priority_of(parts[1]) > priority_of(parts[0]);
        *link = parts[side];
        link = &edges[*link].children[!side];
        parts[side] = *link;
    }
    *link = parts[parts[0] == NONE];
}

static bool straddles(const SweptEdge *edge, const SweptEdge *line)
{
    return point_turn(line->left, line->right, edge->left) *
               point_turn(line->left, line->right, edge->right) <=
           0;
}

/* Makes them neighbours, and returns whether they meet other than at a vertex that they share.
 * Both cut the sweep's line, so if they lie on one line they overlap. */
static bool join_and_meet(Sweep *sweep, int lower, int higher)
{
    if (lower != NONE)
        sweep->edges[lower].neighbours[1] = higher;
    if (higher != NONE)
        sweep->edges[higher].neighbours[0] = lower;
    int apart = abs(lower - higher);
    return lower != NONE && higher != NONE && apart != 1 && apart != sweep->count - 1 &&
           straddles(&sweep->edges[lower], &sweep->edges[higher]) &&
           straddles(&sweep->edges[higher], &sweep->edges[lower]);
}

/* An edge that meets another, or NONE. */
static int pass_vertex(Sweep *sweep, Stop stop)
{
    const int both[] = {stop.vertex ? stop.vertex - 1 : sweep->count - 1, stop.vertex};

    for (int i = 0; i < 2; i++) {
        const SweptEdge *edge = &sweep->edges[both[i]];
        if (point_compare(edge->right, stop.point))
            continue;
        take_out(sweep, both[i]);
        if (join_and_meet(sweep, edge->neighbours[0], edge->neighbours[1]))
            return MAX(edge->neighbours[0], edge->neighbours[1]);
    }
    for (int i = 0; i < 2; i++) {
        const SweptEdge *edge = &sweep->edges[both[i]];
        if (point_compare(edge->left, stop.point))
            continue;
        sweep->root = insert(sweep, sweep->root, both[i]);
        if (sweep->has_touch || join_and_meet(sweep, edge->neighbours[0], both[i]) ||
            join_and_meet(sweep, both[i], edge->neighbours[1]))
            return both[i];
    }
    return NONE;
}

static const char *find_crossing(const Points *ring, int *vertex)
{
    AUTO(Arena) arena = {0};
    Sweep sweep = {arena_allocate(&arena, ring->count, sizeof(SweptEdge)), (int)ring->count, NONE,
                   false};
    Stop *stops = arena_allocate(&arena, ring->count, sizeof *stops);

    for (int i = 0; i < sweep.count; i++) {
        Point from = ring->items[i], to = vertex_at(ring, i + 1);
        bool is_forward = point_compare(from, to) < 0;
        sweep.edges[i] =
            (SweptEdge){is_forward ? from : to, is_forward ? to : from, {NONE, NONE}, {NONE, NONE}};
        stops[i] = (Stop){from, i};
    }
    qsort(stops, ring->count, sizeof *stops, points_order);
    for (int i = 1; i < sweep.count; i++)
        if (!point_compare(stops[i - 1].point, stops[i].point)) {
            *vertex = MAX(stops[i - 1].vertex, stops[i].vertex);
            return "has occurred before, against";
        }
    for (int i = 0; i < sweep.count; i++)
        if ((*vertex = pass_vertex(&sweep, stops[i])) != NONE)
            return "starts an edge that touches or crosses another, against";
    return NULL;
}

/* A ring that always turns one way and goes right only once, and left once, is convex. */
static const char *find_dent(const Points *ring, PolygonKind kind, int *vertex)
{
    int direction = polygon_direction(ring), reversals = 0;

    for (*vertex = 0; *vertex < (int)ring->count; ++*vertex) {
        int turn = turn_at(ring, *vertex);
        if (!turn && kind == POLYGON_CONVEX)
            return "is on a line with its neighbours, against";
        if (turn == -direction)
            return "turns the other way, against";
        if ((reversals += reverses_at(ring, *vertex)) > 2)
            return "is on a second lap, against";
    }
    return NULL;
}

const char *polygon_find_fault(const Points *ring, PolygonKind kind, int *vertex)
{
    *vertex = 0;
    if (ring->count < 3)
        return "starts a polygon of fewer than three vertices, against";
    for (*vertex = 0; *vertex < (int)ring->count; ++*vertex)
        if (!point_compare(ring->items[*vertex], vertex_at(ring, *vertex - 1))) {
            *vertex = *vertex ? *vertex : (int)ring->count - 1;
            return "has occurred before, against";
        }
    for (*vertex = 0; *vertex < (int)ring->count; ++*vertex)
        if (reverses_at(ring, *vertex) && !turn_at(ring, *vertex))
            return "is where an edge doubles back, against";
    return kind == POLYGON_SIMPLE ? find_crossing(ring, vertex) : find_dent(ring, kind, vertex);
}

int polygon_direction(const Points *ring)
{
    int leftmost = 0;

    for (int i = 1; i < (int)ring->count; i++)
        if (point_compare(ring->items[i], ring->items[leftmost]) < 0)
            leftmost = i;
    return turn_at(ring, leftmost);
}
