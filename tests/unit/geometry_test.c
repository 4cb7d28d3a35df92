/* Polygons, bipartite graphs and routes. The validators here read the text, and are slow and plain.
 */
#include "harness/described.h"
#include "harness/harness.h"

#include "description/generate/default_plan.h"
#include "description/rules/polygon.h"

enum {
    /* Of points. */
    SIMPLE_POLYGON = 1 << 0,
    CONVEX = 1 << 1,
    NO_FLAT_VERTEX = 1 << 2,
    NO_THREE_IN_LINE = 1 << 3,
    CLOCKWISE = 1 << 4,
    EITHER_WAY = 1 << 5,
    /* Of edges. */
    DIRECTED = 1 << 6,
    BIPARTITE = 1 << 7,
    S_TO_T = 1 << 8,
    S_TO_ALL = 1 << 9,
    ALL_TO_T = 1 << 10,
    STRONG = 1 << 11,
    T_TO_S = 1 << 12,
    /* Of a grid. */
    CORNERS = 1 << 13,
};
enum { MOST = 100 };

typedef bool Validator(char **text, unsigned promises);

static int64_t next_number(char **text)
{
    return strtoll(*text, text, 10);
}

static Wide cross(Point a, Point b, Point c)
{
    return (Wide)(b.x - a.x) * (c.y - a.y) - (Wide)(b.y - a.y) * (c.x - a.x);
}

static bool is_on(Point p, Point a, Point b)
{
    return !cross(a, b, p) &&
           (Wide)(a.x - p.x) * (b.x - p.x) + (Wide)(a.y - p.y) * (b.y - p.y) <= 0;
}

static bool are_parted(Point p, Point q, Point a, Point b)
{
    return cross(a, b, p) && cross(a, b, q) && (cross(a, b, p) > 0) != (cross(a, b, q) > 0);
}

static bool points_keep(const Point *p, int n, unsigned promises)
{
    Wide area = 0;

    for (int i = 0; i < n; i++)
        area += cross(p[0], p[i], p[(i + 1) % n]);
    if ((promises & SIMPLE_POLYGON) &&
        (n < 3 || (!(promises & EITHER_WAY) && (area < 0) != !!(promises & CLOCKWISE))))
        return false;
    for (int i = 0; i < n && (promises & SIMPLE_POLYGON); i++)
        for (int j = 0; j < n; j++) {
            Point a = p[i], b = p[(i + 1) % n], c = p[j], d = p[(j + 1) % n];
            Wide side = area > 0 ? cross(a, b, c) : -cross(a, b, c);
            if (j != i && j != (i + 1) % n &&
                (is_on(c, a, b) || (are_parted(a, b, c, d) && are_parted(c, d, a, b)) ||
                 ((promises & CONVEX) && side < 0) || ((promises & NO_FLAT_VERTEX) && !side)))
                return false;
        }
    for (int i = 0; i < n && (promises & NO_THREE_IN_LINE); i++)
        for (int j = 0; j < i; j++)
            for (int k = 0; k < j; k++)
                if (!cross(p[i], p[j], p[k]))
                    return false;
    return true;
}

static bool points_are_valid(char **text, unsigned promises)
{
    Point points[MOST];
    int n = (int)next_number(text);

    assert_true(n <= MOST);
    for (int i = 0; i < n; i++) {
        points[i].x = next_number(text);
        points[i].y = next_number(text);
    }
    return points_keep(points, n, promises);
}

/* Bit v of walks[k][u]: there is a walk from u to v whose length has the parity k. */
static void find_walks(int n, int m, int edges[][2], bool is_directed, uint64_t walks[2][64])
{
    for (int u = 0; u < 64; u++) {
        walks[0][u] = UINT64_C(1) << u;
        walks[1][u] = 0;
    }
    for (int round = 0; round < 2 * n; round++)
        for (int i = 0; i < m; i++)
            for (int odd = 0; odd < 2; odd++) {
                walks[odd][edges[i][0]] |= walks[!odd][edges[i][1]];
                walks[odd][edges[i][1]] |= is_directed ? 0 : walks[!odd][edges[i][0]];
            }
}

static bool edges_are_valid(char **text, unsigned promises)
{
    int n = (int)next_number(text), m = (int)next_number(text), s = (int)next_number(text),
        t = (int)next_number(text), edges[MOST][2];
    uint64_t walks[2][64], all = ((UINT64_C(1) << n) - 1) << 1;
    bool holds = true;

    assert_true(m <= MOST);
    for (int i = 0; i < 2 * m; i++)
        edges[i / 2][i % 2] = (int)next_number(text);
    find_walks(n, m, edges, false, walks);
    for (int u = 1; u <= n && (promises & BIPARTITE); u++)
        holds &= !(walks[1][u] >> u & 1);
    find_walks(n, m, edges, promises & DIRECTED, walks);
    for (int u = 1; u <= n; u++) {
        uint64_t reached = walks[0][u] | walks[1][u];
        if ((promises & STRONG) || (u == s && (promises & S_TO_ALL)))
            holds &= reached == all;
        if ((promises & ALL_TO_T) || (u == s && (promises & S_TO_T)))
            holds &= reached >> t & 1;
        if (u == t && (promises & T_TO_S))
            holds &= reached >> s & 1;
    }
    return holds;
}

static void flood(char *cells, int stride, int size, int at)
{
    if (at < 0 || at >= size || !strchr(".SE", cells[at]))
        return;
    cells[at] = '*';
    for (int way = 0; way < 4; way++)
        flood(cells, stride, size, at + (way % 2 ? 1 : -1) * (way / 2 ? stride : 1));
}

static bool grid_is_valid(char **text, unsigned promises)
{
    int height = (int)next_number(text), stride = (int)next_number(text) + 1,
        size = height * stride;
    AUTO(Text) cells = str_copy((Str){*text + 1, (size_t)size});
    const char *start = promises & CORNERS ? cells : strchr(cells, 'S');

    *text += size;
    if (!start || !((promises & CORNERS) || strchr(cells, 'E')))
        return false;
    flood(cells, stride, size, (int)(start - cells));
    return promises & CORNERS ? cells[size - 2] == '*' : !strpbrk(cells, "SE");
}

#define TESTS "q; q times:\n  "
#define POINTS(bound) "n; n times: x y; where; 1 <= n <= 40; -" bound " <= x, y <= " bound "; "
#define EDGES "n m s t; m times: u v; where; 1 <= n <= 16; 0 <= m <= 90; 1 <= u, v, s, t <= n; "
#define ARCS EDGES "digraph(u, v); "
#define GRID "h w; h times: row; where; 1 <= h, w <= 12; len(row) == w; "
#define ONE_EACH "row in [.#SE]; sum(count(row, \"S\")) == 1; sum(count(row, \"E\")) == 1; "
#define S_TO_E "reachable(row, \"S\", \"E\", \".\")"

static const struct {
    const char *name, *description;
    Validator *is_valid;
    unsigned promises;
    size_t shrunk; /* The most bytes that shrinking may leave. */
} PROMISES[] = {
    {"polygon", POINTS("1e18") "polygon(x, y)", points_are_valid, SIMPLE_POLYGON, 16},
    {"crowded polygon", POINTS("2") "polygon(x, y, \"clockwise\"); distinct(x, y)",
     points_are_valid, SIMPLE_POLYGON | CLOCKWISE, 16},
    {"polygon in a disc", POINTS("90") "x * x + y * y <= 8100; polygon(x, y, \"either\")",
     points_are_valid, SIMPLE_POLYGON | EITHER_WAY, 16},
    {"convex", POINTS("1e18") "convex(x, y)", points_are_valid,
     SIMPLE_POLYGON | CONVEX | NO_FLAT_VERTEX, 16},
    {"crowded convex", "n; n times: x y; where; 1 <= n <= 40; |x| <= 5; |y| <= 5; convex(y, x)",
     points_are_valid, SIMPLE_POLYGON | CONVEX | NO_FLAT_VERTEX | CLOCKWISE, 16},
    {"several convex",
     TESTS "n\n  n times: x y\nwhere; 1 <= q <= 4; 3 <= n <= 30; sum(n) <= 40; 1 <= x <= 20; "
           "1 <= y <= 1e9; convex(x, y, \"clockwise\")",
     points_are_valid, SIMPLE_POLYGON | CONVEX | NO_FLAT_VERTEX | CLOCKWISE, 16},
    {"convex from the origin", POINTS("1e4") "x[1] == 0; y[1] == 0; x >= 0; convex(x, y)",
     points_are_valid, SIMPLE_POLYGON | CONVEX | NO_FLAT_VERTEX, 16},
    {"polygon from a fixed point", POINTS("50") "x[1] == 3; y[1] == 2; polygon(x, y)",
     points_are_valid, SIMPLE_POLYGON, 16},
    {"weakly convex", POINTS("6") "weakly_convex(x, y)", points_are_valid, SIMPLE_POLYGON | CONVEX,
     16},
    {"no three in line", POINTS("10") "no_three_collinear(x, y)", points_are_valid,
     NO_THREE_IN_LINE, 6},
    {"polygon with no three in line", POINTS("1000") "no_three_collinear(x, y); polygon(x, y)",
     points_are_valid, SIMPLE_POLYGON | NO_THREE_IN_LINE, 16},
    {"bipartite", EDGES "bipartite(u, v)", edges_are_valid, BIPARTITE, 8},
    {"dense bipartite", EDGES "bipartite(u, v); simple(u, v); connected(u, v); u < v",
     edges_are_valid, BIPARTITE | S_TO_ALL, 8},
    {"route", EDGES "s != t; reachable(u, v, s, t); simple(u, v)", edges_are_valid, S_TO_T, 12},
    {"route in a forest", EDGES "s != t; acyclic(u, v); reachable(u, v, s, t)", edges_are_valid,
     S_TO_T, 12},
    {"directed route", ARCS "s == 1; t == n; n >= 2; reachable(u, v, 1, n)", edges_are_valid,
     DIRECTED | S_TO_T, 12},
    {"route without cycles",
     ARCS "s != t; reachable(v, u, t, s); acyclic(u, v); simple(u, v); bipartite(u, v)",
     edges_are_valid, DIRECTED | S_TO_T | BIPARTITE, 12},
    {"route downwards", ARCS "u > v; s != t; simple(u, v); reachable(u, v, s, t)", edges_are_valid,
     DIRECTED | S_TO_T, 12},
    {"there and back", ARCS "m >= 2; s != t; reachable(u, v, s, t); reachable(u, v, t, s)",
     edges_are_valid, DIRECTED | S_TO_T | T_TO_S, 16},
    {"rooted tree", ARCS "m == n - 1; tree(u, v); reachable(u, v, s, all)", edges_are_valid,
     DIRECTED | S_TO_ALL, 8},
    {"one sink", ARCS "acyclic(u, v); simple(u, v); reachable(u, v, all, t)", edges_are_valid,
     DIRECTED | ALL_TO_T, 8},
    {"strongly connected", EDGES "m <= n + 4; strongly_connected(u, v); simple(u, v)",
     edges_are_valid, DIRECTED | STRONG, 8},
    {"strong and bipartite", EDGES "strongly_connected(u, v); simple(u, v); bipartite(u, v)",
     edges_are_valid, DIRECTED | STRONG | BIPARTITE, 8},
    {"grid", GRID ONE_EACH S_TO_E, grid_is_valid, 0, 8},
    {"grid with any ends", GRID "row in [.#SE]; " S_TO_E, grid_is_valid, 0, 8},
    {"two routes in a grid",
     GRID
     "h, w >= 3; row in [.#SEK]; sum(count(row, \"S\")) == 1; sum(count(row, \"E\")) == 1; " S_TO_E
     "; reachable(row, \"K\", \"E\", \".\")",
     grid_is_valid, 0, 16},
    {"several grids",
     TESTS
     "h w\n  h times: row\nwhere; 1 <= q <= 3; 1 <= h, w <= 8; len(row) == w; " ONE_EACH S_TO_E,
     grid_is_valid, 0, 10},
    {"corner to corner", GRID "row in [.#]; reachable(row, 1, 1, h, w, \".\")", grid_is_valid,
     CORNERS, 6},
};

static void expect_valid(char *text, const void *promises)
{
    typeof(*PROMISES) *row = promises;
    char *rest = text;

    for (int64_t left = text_starts_with(row->description, TESTS) ? next_number(&rest) : 1; left--;)
        EXPECT(row->is_valid(&rest, row->promises), "a promise is broken in:\n%s", text);
}

TABLE(promises_hold_through_generating_editing_and_shrinking, PROMISES)
{
    const FillPlan *plan = plan_of(row->description);

    expect_valid_throughout(plan, 40, row->shrunk, expect_valid, row);
}

TABLE(every_shape_is_built_at_the_limits, PROMISES)
{
    const FillPlan *plan = plan_of(row->description);
    DefaultTests tests = default_plan(plan);

    FOR_EACH (test, &tests) {
        char *input = generated_in_full(plan, (Draw){test->family, 1, test->most_size});
        expect_valid(input, row);
    }
}

/* In so small a box, most rings touch or overlap themselves somewhere. */
TEST(the_sweep_agrees_with_comparing_all_edges)
{
    static const unsigned KINDS[] = {[POLYGON_SIMPLE] = 0,
                                     [POLYGON_WEAKLY_CONVEX] = CONVEX,
                                     [POLYGON_CONVEX] = CONVEX | NO_FLAT_VERTEX};
    enum { ROUNDS = 30000 };
    Point points[12];
    KitRandom random;
    int valid = 0, vertex;

    kit_seed(&random, 1, 0);
    for (int round = 0; round < ROUNDS; round++) {
        Points ring = {points, (size_t)kit_between(&random, 3, 9), 0};
        int side = kit_between(&random, 2, 6);
        FOR_EACH (point, &ring)
            *point = (Point){kit_between(&random, 0, side), kit_between(&random, 0, side)};
        for (PolygonKind kind = 0; kind < COUNT(KINDS); kind++) {
            bool holds = !polygon_find_fault(&ring, kind, &vertex) && polygon_direction(&ring) > 0;
            EXPECT(holds == points_keep(points, (int)ring.count, SIMPLE_POLYGON | KINDS[kind]),
                   "round %d, kind %d", round, kind);
            valid += holds && ring.count > 5;
        }
    }
    assert_true(valid > 50);
}

TEST(a_box_holds_as_many_vertices_as_the_implied_rules_say)
{
    for (int width = 1; width < 60; width++)
        for (int height = width; height < 4000; height += 1 + height / 8) {
            int next = plane_convex_room(width, height, 100000) + 1;
            EXPECT(next > 2 * (width + 1) || next * next * next > 27 * (width + 1) * (height + 1),
                   "%d by %d", width, height);
        }
    /* The least squares that hold a convex 8-gon, 12-gon and 16-gon. */
    assert_int_equal(plane_convex_room(3, 3, 100), 8);
    assert_int_equal(plane_convex_room(6, 6, 100), 12);
    assert_int_equal(plane_convex_room(9, 9, 100), 16);
}

static int distance_from_s_to_e(const char *text)
{
    const char *cells = strchr(text, '\n') + 1;
    int stride = (int)strcspn(cells, "\n") + 1, size = (int)strlen(cells), queued = 1;
    int steps[200] = {0}, queue[200] = {(int)strcspn(cells, "S")};

    for (int at = 0; at < queued; at++)
        for (int way = 0; way < 4; way++) {
            int next = queue[at] + (way % 2 ? 1 : -1) * (way / 2 ? stride : 1);
            if (next >= 0 && next < size && !steps[next] && strchr(".E", cells[next]))
                steps[queue[queued++] = next] = steps[queue[at]] + 1;
        }
    return steps[strcspn(cells, "E")];
}

static int distance_from_1_to_n(char *text)
{
    int n = (int)next_number(&text), m = (int)next_number(&text), steps[MOST + 1] = {[1] = 1};

    for (int step = 1; step < n; step++) {
        char *rest = text;
        for (int i = 0; i < m; i++) {
            int64_t from = next_number(&rest), to = next_number(&rest);
            steps[to] = steps[from] == step && !steps[to] ? step + 1 : steps[to];
        }
    }
    return steps[n] - 1;
}

TEST(routes_run_from_one_step_to_most_of_the_input)
{
    const FillPlan *grid = plan_of(GRID ONE_EACH S_TO_E),
                   *graph = plan_of("n m; m times: u v; where; 2 <= n <= 99; 1 <= m <= 300; "
                                    "1 <= u, v <= n; digraph(u, v); reachable(u, v, 1, n)");

    for (int seed = 0; seed < 8; seed++) {
        const Draw near = {"one-step", seed, 100}, far = {"hidden-path", seed, 100};
        assert_int_equal(distance_from_s_to_e(generated_in_full(grid, near)), 1);
        assert_true(distance_from_s_to_e(generated_in_full(grid, far)) > 2 * 12);
        assert_int_equal(distance_from_1_to_n(generated_in_full(graph, near)), 1);
        assert_true(distance_from_1_to_n(generated_in_full(graph, far)) > 30);
    }
}

#define WIDEST "9223372036854775807"

static const struct {
    const char *name, *description, *input, *message;
} MESSAGES[] = {
    {"a sliver", POINTS(WIDEST) "convex(x, y)",
     "3\n-" WIDEST " -" WIDEST "\n" WIDEST " 9223372036854775806\n" WIDEST " " WIDEST "\n", ""},
    {"flat at 64 bits", POINTS(WIDEST) "convex(x, y)",
     "4\n-" WIDEST " -" WIDEST "\n1 1\n" WIDEST " " WIDEST "\n0 1\n",
     "3:3: x = 1, y = 1 is on a line with its neighbours, against convex(x, y)"},
    {"clockwise", POINTS("9") "polygon(x, y)", "3\n0 0\n0 1\n1 0\n", "runs clockwise"},
    {"a bow tie", POINTS("9") "polygon(x, y)", "4\n0 0\n2 2\n2 0\n0 2\n", "touches or crosses"},
    {"a pentagram", POINTS("9") "convex(x, y)", "5\n0 3\n-2 -3\n3 1\n-3 1\n2 -3\n", "second lap"},
    {"three in line", POINTS("9") "no_three_collinear(x, y)", "4\n0 0\n3 1\n5 5\n9 3\n", "5:3: "},
    {"a triangle", EDGES "bipartite(u, v)", "3 3 1 1\n1 2\n2 3\n3 1\n", "4:3: u = 3, v = 1 closes"},
    {"either way", EDGES "reachable(u, v, s, t)", "2 1 1 2\n2 1\n", ""},
    {"one way", ARCS "reachable(u, v, s, t)", "2 1 1 2\n2 1\n", "no such route"},
    {"no edges", EDGES "reachable(u, v, 1, n)", "2 0 1 1\n", "no such route"},
    {"no way back", EDGES "strongly_connected(u, v)", "2 2 1 1\n1 2\n1 2\n", "no such route"},
    {"a diagonal", GRID ONE_EACH S_TO_E, "2 2\nS#\n#E\n", "'E' in row cannot be reached"},
    {"no wrapping", GRID ONE_EACH S_TO_E, "2 3\n##S\nE##\n", "cannot be reached"},
    {"no end", GRID "row in [.#SE]; " S_TO_E, "1 2\nS.\n", "lacks the route's end"},
    {"too many vertices", POINTS("3") "n >= 13; convex(x, y)", NULL, "at most 12 points"},
    {"no direction", POINTS("3") "convex(x, y, \"left\")", NULL, "the direction is"},
    {"an unknown letter", GRID "row in [.#SG]; " S_TO_E, NULL, "'E' is not among the letters"},
    {"no route upwards", ARCS "u > v; n >= 2; reachable(u, v, 1, n)", NULL, "cannot all hold"},
};

TABLE(faults_are_named, MESSAGES)
{
    const char *message = row->input ? objection_to(plan_of(row->description), row->input)
                                     : refusal_of(row->description);

    EXPECT_IN(message, row->message);
    assert_int_equal(!*message, !*row->message);
}
