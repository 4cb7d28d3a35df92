/* Each kind of rule, at the sizes of real problems. */
#include "bench.h"

#include "base/clock.h"
#include "description/generate/default_plan.h"
#include "description/generate/generate.h"
#include "description/parse.h"
#include "description/write.h"

#define ARRAYS "n; a[n]; b[n]; where; 1 <= n <= 2e5; 1 <= a, b <= 1e9; "
#define POINTS "n; n times: x y; where; 3 <= n <= 2e5; -1e9 <= x, y <= 1e9; "
#define EDGES "n m; m times: u v; where; 2 <= n <= 2e5; 1 <= m <= 2e5; 1 <= u, v <= n; "

/* `least_bytes` tells a full-size input from one that a rule has kept small. */
static const struct {
    const char *name, *text;
    size_t least_bytes;
} RULES[] = {
    {"equal sums", ARRAYS "sum(a) == sum(b)", 700000},
    {"a narrow spread", ARRAYS "max(a) - min(a) <= 10", 700000},
    {"count", ARRAYS "count(a == 7) >= 1; count(a > b) <= 5", 700000},
    {"all_different", ARRAYS "a < b; all_different(a, b)", 700000},
    {"prime", "n; p[n]; where; 1 <= n <= 2e5; 2 <= p <= 1e9; prime(p)", 350000},
    {"distinct large primes",
     "n; p[n]; where; 1 <= n <= 2e5; 2 <= p <= 1e18; prime(p); distinct(p)", 1000000},
    {"64-bit numbers", "n; a[n]; where; 1 <= n <= 5e5; 0 <= a < 2^64", 900000},
    {"a long number", "x; where; 1 <= x < 10^200000", 150000},
    {"symmetric",
     "n; n times: a[n]; where; 1 <= n <= 1000; 0 <= a <= 1e9; symmetric(a); diagonal(a) == 0",
     1900000},
    {"balanced", "s; where; 2 <= len(s) <= 1e6; s in [()]; balanced(s)", 900000},
    {"polygon", POINTS "polygon(x, y)", 700000},
    {"convex", POINTS "convex(x, y)", 700000},
    {"bipartite", EDGES "simple(u, v); bipartite(u, v)", 700000},
    {"a route in a graph", EDGES "digraph(u, v); reachable(u, v, 1, n)", 700000},
    {"a route in a grid",
     "h w; h times: row; where; 2 <= h, w <= 1000; len(row) == w; row in [SE.#]; "
     "reachable(row, \"S\", \"E\", \".\")",
     900000},
    {"queried cells",
     "h w; h times: s; q; q times: r c; where; 1 <= h, w <= 1000; 1 <= q <= 1e5; s in [.#]; "
     "len(s) == w; 1 <= r <= h; 1 <= c <= w; s[r][c] == \".\"",
     900000},
    {"disjoint",
     "n; n times: a b c d; where; 1 <= n <= 1e5; 0 <= a, b, c, d <= 1e9; disjoint(a, b, c, d)",
     700000},
    {"max_degree", EDGES "simple(u, v); max_degree(u, v, 3)", 700000},
    {"a multiset",
     "q\nq times:\n  one of:\n    1 x -> S += x\n    2 y -> S -= y\n"
     "    3 if size(S) > 0 -> S -= min(S)\nwhere\n1 <= q <= 2e5\n1 <= x, y <= 1e9\nx not in S\n"
     "y in S",
     390000},
    {"a changing tree",
     "n q\nn - 1 times: u v -> E += (u, v)\nq times: a b c d -> E -= (a, b), E += (c, d)\nwhere\n"
     "2 <= n, q <= 2e5\n1 <= u, v, a, b, c, d <= n\ntree(u, v)\n(a, b) in E\nacyclic(E)",
     1180000},
};

typedef struct {
    double seconds;
    const char *rule, *shape;
    int draws, small;
} Slowest;

/* Every line of the default plan that is at the limits. */
static void draw_all(size_t rule, Arena *arena, Slowest *slowest)
{
    const Description *description;
    size_t plain_bytes = 0;
    Error err;

    if (!description_parse((DescriptionText){RULES[rule].text, RULES[rule].name, {1, 1}}, NULL,
                           arena, &description, &err)) {
        report(err.message, 1, "", AT_MOST, 0);
        return;
    }
    const FillPlan *plan = fill_plan_make(description);
    DefaultTests tests = default_plan(plan);
    FOR_EACH (test, &tests) {
        AUTO(Instance) made = {0};
        AUTO(Buf) input = {0};
        int64_t started = clock_now();
        if (test->least_size < 100)
            continue;
        if (description_generate(plan, (Draw){test->family, 1, 100}, &made, NULL, &err))
            instance_write(&made, &input);
        double seconds = to_seconds(clock_now() - started);
        plain_bytes = strcmp(test->family, "random") ? plain_bytes : input.length;
        slowest->draws++;
        if (seconds > slowest->seconds)
            *slowest =
                (Slowest){seconds, RULES[rule].name, test->family, slowest->draws, slowest->small};
    }
    slowest->small += plain_bytes < RULES[rule].least_bytes;
}

static void time_rules(const char *title, size_t first, size_t end)
{
    AUTO(Arena) arena = {0};
    Slowest slowest = {0, "", "", 0, 0};

    for (size_t rule = first; rule < end; rule++)
        draw_all(rule, &arena, &slowest);
    report(title, slowest.seconds, " s", AT_MOST, 1);
    report_detail("%s, in the shape %s, of %d inputs", slowest.rule, slowest.shape, slowest.draws);
    report("descriptions whose random input is below full size", slowest.small, "", AT_MOST, 0);
}

/* The last one costs far more, and would hide the others. */
void bench_rules(void)
{
    time_rules("the slowest full-size input under a rule", 0, COUNT(RULES) - 1);
    time_rules("the same for a tree whose edges are swapped", COUNT(RULES) - 1, COUNT(RULES));
}
