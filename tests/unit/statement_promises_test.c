/* From the promises of made-up statements to rules. */
#include "harness/harness.h"
#include "harness/stated.h"

#define SIZE "$1 \\le N \\le 50$\n"

static const MadeUp LIST = {.constraints = SIZE "$0 \\le A_i \\le 99$",
                            .format = "$N$\n$A_1$ $A_2$ $\\ldots$ $A_N$",
                            .sample = "3\n1 2 3"};
static const MadeUp TWINS = {.constraints = SIZE "$1 \\le A_i \\le 2$",
                             .format = "$N$\n$A_1$ $A_2$ $\\ldots$ $A_N$",
                             .sample = "4\n1 2 2 1"};
static const MadeUp TWO_ARRAYS = {.constraints = SIZE "$0 \\le A_i, B_i \\le 99$",
                                  .format = "$N$\n$A_1$ $\\ldots$ $A_N$\n$B_1$ $\\ldots$ $B_N$",
                                  .sample = "2\n1 2\n2 1"};
static const MadeUp THREE = {
    .constraints = "$1 \\le A, B, C \\le 99$", .format = "$A$ $B$ $C$", .sample = "2 7 4"};
static const MadeUp POINTS = {.story = "There are $N$ wells. Well $i$ is at $(X_i, Y_i)$.",
                              .constraints = SIZE "$0 \\le X_i, Y_i \\le 99$",
                              .format = "$N$\n$X_1$ $Y_1$\n$\\vdots$\n$X_N$ $Y_N$",
                              .sample = "3\n0 0\n4 0\n1 3"};
static const MadeUp GOODS = {
    .story = "A shop has $N$ lamps. Lamp $i$ has a weight of $W_i$, and its price is $P_i$.",
    .constraints = SIZE "$1 \\le W_i, P_i \\le 99$",
    .format = "$N$\n$W_1$ $P_1$\n$\\vdots$\n$W_N$ $P_N$",
    .sample = "2\n1 3\n5 7"};
static const MadeUp TREE = {.constraints = SIZE "$1 \\le U_i, V_i \\le N$",
                            .format = "$N$\n$U_1$ $V_1$\n$\\vdots$\n$U_{N-1}$ $V_{N-1}$",
                            .sample = "3\n1 2\n3 2"};
static const MadeUp BARE_TREE = {.constraints = SIZE,
                                 .format = "$N$\n$U_1$ $V_1$\n$\\vdots$\n$U_{N-1}$ $V_{N-1}$",
                                 .sample = "3\n0 2\n1 2"};
static const MadeUp PARENTS = {.constraints = SIZE "$1 \\le P_i \\le N$",
                               .format = "$N$\n$P_2$ $P_3$ $\\ldots$ $P_N$",
                               .sample = "3\n3 1"};

#define GRAPH_WITH(told)                                                                       \
    {                                                                                          \
        .story = (told),                                                                       \
        .constraints = SIZE "$1 \\le M, Q \\le 50$\n$1 \\le S_i, T_i, U_i, V_i \\le N$",       \
        .format =                                                                              \
            "$N$ $M$ $Q$\n$S_1$ $T_1$\n$\\vdots$\n$S_Q$ $T_Q$\n$U_1$ $V_1$\n$\\vdots$\n$U_M$ " \
            "$V_M$",                                                                           \
        .sample = "3 2 1\n1 3\n1 2\n2 3"                                                       \
    }

static const MadeUp ROADS = GRAPH_WITH("A land has $N$ towns and $M$ roads.");
static const MadeUp FLIGHTS = GRAPH_WITH("Ferry $i$ sails from port $U_i$ to port $V_i$.");

static const struct {
    const char *name;
    const MadeUp *base;
    const char *constraint, *story;
    const char *rules; /* Those that it adds, each with a line feed. */
} PROMISES[] = {
    {"sequence", &LIST, "$A_1, \\ldots, A_N$ are pairwise different.", NULL, "distinct(A)\n"},
    {"elements", &LIST, "No two elements of $A$ are equal.", NULL, "distinct(A)\n"},
    {"the_only_array", &LIST, "The array has no duplicates.", NULL, "distinct(A)\n"},
    {"in_story", &LIST, NULL, "You are given $N$ distinct heights $A_1, \\ldots, A_N$.",
     "distinct(A)\n"},
    {"strict_order", &LIST, "$A$ is sorted in ascending order.", NULL, "increasing(A)\n"},
    {"weak_order", &LIST, "$A$ is non-decreasing.", NULL, "nondecreasing(A)\n"},
    {"permutation", &LIST, "$A$ is a permutation of $(1, 2, \\ldots, N)$.", NULL,
     "1 <= A <= N\npermutation(A)\n"},
    {"occurrence", &LIST, "$A$ contains exactly one $2$.", NULL, "count(A == 2) == 1\n"},
    {"one_is_odd", &LIST, "At least one of $A_i$ is odd.", NULL, "count(A % 2 != 0) >= 1\n"},
    {"permutations", &TWO_ARRAYS, "$A$ and $B$ are both permutations.", NULL,
     "1 <= A <= N\npermutation(A)\n1 <= B <= N\npermutation(B)\n"},
    {"single_values", &THREE, "$A$, $B$ and $C$ are distinct.", NULL, "A != B\nA != C\nB != C\n"},
    {"primes", &THREE, "$A$ and $B$ are primes.", NULL, "prime(A)\nprime(B)\n"},
    {"power", &THREE, "$C$ is a power of two.", NULL, "power_of_two(C)\n"},
    {"attribute", &GOODS, "No two lamps have the same weight.", NULL, "distinct(W)\n"},
    {"later_attribute", &GOODS, "All prices are different.", NULL, "distinct(P)\n"},
    {"pairs", &GOODS, "The pairs $(W_i, P_i)$ are distinct.", NULL, "distinct(W, P)\n"},
    {"places", &POINTS, "No two wells are at the same place.", NULL, "distinct(X, Y)\n"},
    {"collinear", &POINTS, "No three wells lie on one line.", NULL, "no_three_collinear(X, Y)\n"},
    {"convex", &POINTS, "The points form a convex polygon in counterclockwise order.", NULL,
     "convex(X, Y)\n"},
    {"tree", &TREE, "The edges form a tree.", NULL, "tree(U, V)\n"},
    {"tree_by_reach", &TREE, NULL, "One can walk from any hut to any other hut.", "tree(U, V)\n"},
    {"parents", &PARENTS, NULL, "You are given a rooted tree. The parent of $i$ is $P_i$.",
     "parents(P)\n"},
    {"roads_not_queries", &ROADS, "The network is connected.", NULL, "connected(U, V)\n"},
    {"simple", &ROADS, "There are no loops or multiple roads.", NULL,
     "U != V\nno_multiple_edges(U, V)\n"},
    {"one_road", &ROADS, "At most one road joins any two towns.", NULL,
     "no_multiple_edges(U, V)\n"},
    {"loops_allowed", &ROADS, "The graph may contain loops, but no multiple edges.", NULL,
     "no_multiple_edges(U, V)\n"},
    {"two_ends", &ROADS, "Every road is between two different towns.", NULL, "U != V\n"},
    {"one_way", &FLIGHTS, "All routes are one-way routes.", NULL, ""},
    {"one_arc", &FLIGHTS, "There is at most one route from $U_i$ to $V_i$.", NULL,
     "distinct(U, V)\n"},
    {"implied_graph", &ROADS, "The graph is simple.", "You are given an undirected graph.",
     "simple(U, V)\n"},
    {"implied_distinct", &LIST, "All $A_i$ are distinct.\n$A$ is strictly increasing.", NULL,
     "increasing(A)\n"},
    {"some_position", &LIST, "There is $i$ $(1 \\le i \\le N)$ with $A_i = 3$.", NULL,
     "count(A == 3) >= 1\n"},
    {"one_is_even", &LIST, "$A$ has at least one even element.", NULL, "count(A % 2 == 0) >= 1\n"},
    {"whole_range", &LIST, "Each value from $1$ to $3$, inclusive, occurs in $A$.", NULL,
     "contains_all(A, 1, 3)\n"},
    {"each_twice", &TWINS, "Each number from $1$ to $2$ occurs exactly twice in $A$.", NULL,
     "contains_all(A, 1, 2)\neach_occurs(A, 2)\n"},
    {"none_is", &THREE, "None of $A$, $B$ and $C$ is $5$.", NULL, "A != 5\nB != 5\nC != 5\n"},
    {"none_of_them", &THREE, "$A$ and $B$ are distinct, and none of them is $5$.", NULL,
     "A != B\nA != 5\nB != 5\n"},
    {"neither", &THREE, "$B$ is neither a multiple of $3$ nor of $4$.", NULL,
     "B % 3 != 0\nB % 4 != 0\n"},
    {"congruent", &THREE, "$A \\equiv B \\pmod{5}$", NULL, "(A - (B)) % 5 == 0\n"},
    {"apart", &GOODS, "$W_i < W_{i+1}$\n$P_i < P_{i+1}$\n$W_i \\ne P_j$", NULL,
     "increasing(W)\nincreasing(P)\nall_different(W, P)\n"},
    {"coloured", &THREE, "$A \\le \\color{blue}{\\boldsymbol{9}}$", NULL, "A <= (9)\n"},
    {"convex_gon", &POINTS, "The points form a convex $N$-gon.", NULL,
     "convex(X, Y, \"either\")\n"},
    {"path_for_a_pair", &ROADS, "For any two towns $x$ and $y$, there is a route from $x$ to $y$.",
     NULL, "connected(U, V)\n"},
    {"neighbours", &LIST, "Adjacent elements are different.", NULL, "A != A_{i+1}\n"},
    {"digits", &THREE, "$A$ is an integer with at most 3 digits.", NULL, "-10^3 < A < 10^3\n"},
    {"first_element", &LIST, "The first number is $1$.", NULL, "A_1 == 1\n"},
    {"restated", &ROADS, "The graph is simple, i.e., every road joins two different towns.", NULL,
     "simple(U, V)\nU != V\n"},
    {"joined_by_roads", &ROADS, "All huts are connected via roads.", NULL, "connected(U, V)\n"},
    {"unordered_pairs", &ROADS, "All $M$ unordered pairs are distinct.", NULL,
     "no_multiple_edges(U, V)\n"},
    {"polygon_restated", &POINTS, "The polygon is simple, i.e., it does not cross itself.", NULL,
     "polygon(X, Y, \"either\")\n"},
    {"distinct_primes", &GOODS, "Each $P_i$ is a distinct prime.", NULL, "prime(P)\ndistinct(P)\n"},
    {"not_even", &LIST, "$N$ is not even.", NULL, "N % 2 != 0\n"},
    {"all_but_the_last", &LIST, "$A_i \\le 50$ $(1 \\le i < N)$", NULL, "i > N - 1 or A <= 50\n"},
    {"first_half", &LIST, "$A_i \\le 50$ $(1 \\le i \\le N/2)$", NULL, "i > N / 2 or A <= 50\n"},
    {"range_of_the_last", &LIST, "$A_1 = 1$, $A_N \\le 7$, and $A_i \\ge 2$ for $2 \\le i \\le N$",
     NULL, "A_1 == 1\nA_N <= 7\ni < 2 or A >= 2\n"},
    {"other_case", &LIST, "$2 \\le n$", NULL, "2 <= N\n"},
    {"subtask", &TREE, "In 30% of the tests, the graph is a tree.", NULL, ""},
    {"over", &LIST, "$A_1 \\le {N + 1 \\over 2}$", NULL, "A_1 <= (N + 1) / 2\n"},
    {"directed_simple", &FLIGHTS, "The graph is simple.", NULL, "digraph(U, V)\nsimple(U, V)\n"},
    {"directed_acyclic", &FLIGHTS, "The graph has no cycles.", NULL,
     "digraph(U, V)\nacyclic(U, V)\n"},
    {"directed_route", &FLIGHTS, "Vertex $N$ is reachable from vertex $1$.", NULL,
     "digraph(U, V)\nreachable(U, V, 1, N)\n"},
    {"promise_and_permission", &ROADS, "The graph is connected, but may contain loops.", NULL,
     "connected(U, V)\n"},
    {"not_necessarily", &LIST, "$A_i$ are not necessarily distinct.", NULL, ""},
    {"maybe_not", &ROADS, "The graph may not be simple or connected.", NULL, ""},
    {"asked", &ROADS, NULL, "Determine whether the graph is connected.", ""},
    {"supposed", &ROADS, NULL, "If the graph is connected, the king is glad.", ""},
    {"defined", &ROADS, NULL, "A land is called neat when it has no loops.", ""},
    {"goal", &ROADS, NULL, "The king wants to see that one can get from any town to any other.",
     ""},
};

static const Statement *read_with(const MadeUp *base, const char *constraint, const char *story)
{
    MadeUp parts = *base;

    parts.constraints = format("%s\n%s", parts.constraints, constraint ? constraint : "");
    parts.story = format("%s %s", parts.story ? parts.story : "Solve it.", story ? story : "");
    return stated(made_up_text(parts));
}

static const char *rules_beyond(const Statement *statement, const MadeUp *base)
{
    const Statement *plain = read_with(base, NULL, NULL);
    Str rest = str(stated_rules(statement)), rule;
    const char *added = "";

    while (str_split(&rest, '\n', &rule))
        if (!stated_has_rule(plain, format("%.*s", STR_ARGS(rule))))
            added = format("%s%.*s\n", added, STR_ARGS(rule));
    return added;
}

TABLE(promise, PROMISES)
{
    const Statement *statement = read_with(row->base, row->constraint, row->story);

    assert_string_equal(rules_beyond(statement, row->base), row->rules);
    assert_string_equal(stated_unread(statement), "");
}

/* The sample keeps each of these, so only the words can stop a rule. */
static const struct {
    const char *name;
    const MadeUp *base;
    const char *constraint;
} LEFT_UNREAD[] = {
    {"condition_before", &LIST, "If the moon is full, all $A_i$ are distinct."},
    {"condition_behind", &LIST, "All $A_i$ are distinct unless the moon is full."},
    {"question", &ROADS, "Is it true that the graph is connected?"},
    {"denied", &LIST, "It is not true that $A_i$ are distinct."},
    {"alternative", &THREE, "$A$ is prime or the moon is full."},
    {"part_of_a_subject", &THREE, "The last digit of $B$ is prime."},
    {"part_of_a_formula", &THREE, "$B - A$ is prime."},
    {"some_elements", &LIST, "The remaining $A_i$ are different."},
    {"one_element", &TWO_ARRAYS, "$A_1$ is a power of two."},
    {"part_of_a_sequence", &LIST, "$A_2, \\ldots, A_N$ are distinct."},
    {"start_of_a_sequence", &LIST, "$A_1, \\ldots, A_{N-1}$ are distinct."},
    {"some_pairs", &LIST, "$A_i \\ne A_j$ $(2 \\le i < j \\le N)$"},
    {"some_positions", &LIST, "$A_i$ $(2 \\le i \\le N)$ are distinct."},
    {"other_order", &LIST, "$A$ is sorted by the last digit."},
    {"qualified", &LIST, "All $A_i$ are distinct modulo $7$."},
    {"both_cases", &LIST, "$n \\le N$"},
    {"no_such_rule", &ROADS, "The graph is planar."},
};

TABLE(left_unread, LEFT_UNREAD)
{
    const Statement *statement = read_with(row->base, row->constraint, NULL);

    assert_string_equal(rules_beyond(statement, row->base), "");
    assert_int_equal(statement->unread.count, 1);
}

TEST(a_tree_bounds_its_vertices_as_the_samples_number_them)
{
    const Statement *statement = read_with(&BARE_TREE, NULL, "There is a tree on $N$ vertices.");

    EXPECT(stated_accepts(statement, "3\n0 1\n0 2\n"), "%s", statement->description);
    EXPECT(!stated_accepts(statement, "3\n1 2\n1 3\n"), "%s", statement->description);
    EXPECT(!stated_accepts(statement, "3\n0 1\n1 0\n"), "%s", statement->description);
}

TEST(the_story_numbers_the_vertices)
{
    const Statement *statement =
        STATED(.story = "The $N$ towns are numbered from $1$ to $N$. Road $i$ joins town $U_i$ and "
                        "town $V_i$.",
               .constraints = SIZE "$1 \\le M \\le 50$",
               .format = "$N$ $M$\n$U_1$ $V_1$\n$\\vdots$\n$U_M$ $V_M$", .sample = "3 2\n1 2\n2 1");

    EXPECT(stated_has_rule(statement, "1 <= U, V <= N"), "%s", statement->description);
}

TEST(distinct_values_of_a_matrix_differ_across_its_rows)
{
    const Statement *statement =
        STATED(.input =
                   "The first line contains an integer $n$ ($1 \\le n \\le 9$). Each of the next "
                   "$n$ lines contains $n$ integers $a_{i,j}$ ($1 \\le a_{i,j} \\le 99$). No two "
                   "elements are equal.",
               .sample = "2\n1 2\n3 4");

    EXPECT(stated_accepts(statement, "2\n4 3\n2 1\n"), "%s", statement->description);
    EXPECT(!stated_accepts(statement, "2\n1 2\n2 1\n"), "%s", statement->description);
}

TEST(an_adjective_and_a_gloss_find_their_values_in_prose)
{
    const Statement *statement =
        STATED(.input =
                   "The first line contains an integer $n$ ($1 \\le n \\le 9$). The second line "
                   "contains $n$ distinct integers $a_i$ ($1 \\le a_i \\le 99$) -- the ages. The "
                   "third line contains $n$ integers $b_i$ ($1 \\le b_i \\le 99$) -- the shoe "
                   "sizes. The fourth line contains $n$ integers $c_i$ ($1 \\le c_i \\le 99$) -- "
                   "the wages. All shoe sizes are different.",
               .sample = "2\n1 2\n3 4\n5 6");

    EXPECT(stated_has_rule(statement, "distinct(a)") && stated_has_rule(statement, "distinct(b)") &&
               !stated_has_rule(statement, "distinct(c)"),
           "%s", statement->description);
}

TEST(too_many_words_are_refused)
{
    AUTO(Buf) story = {0};

    for (int i = 0; i < 900; i++)
        buf_append(&story, str("All of the roads in the land are very long. "));
    MadeUp parts = LIST;
    parts.story = buf_text(&story);
    EXPECT_IN(stated_refusal(made_up_text(parts)), "at most 8000 words");
}

TEST(a_promise_that_a_sample_breaks_is_listed)
{
    const Statement *statement = read_with(&LIST, "$A$ is strictly decreasing.", NULL);

    assert_string_equal(rules_beyond(statement, &LIST), "");
    EXPECT_IN(stated_unread(statement), "strictly decreasing");
    EXPECT_IN(stated_unread(statement), "because of sample 1:");
}

TEST(a_refusal_names_the_sample_that_breaks_a_bound)
{
    MadeUp parts = LIST;

    parts.constraints = SIZE "$1 \\le A_i \\le 2$";
    EXPECT_IN(stated_refusal(made_up_text(parts)), "contradicts the statement: sample 1:2:");
}

TEST(the_ends_of_queries_are_no_edges)
{
    const Statement *statement =
        STATED(.story = "You are given an undirected graph and $Q$ queries. Query $i$ asks for a "
                        "path from $S_i$ to $T_i$.",
               .constraints = SIZE "$1 \\le Q \\le 50$\n$1 \\le S_i, T_i \\le N$",
               .format = "$N$ $Q$\n$S_1$ $T_1$\n$\\vdots$\n$S_Q$ $T_Q$", .sample = "3 1\n1 2");

    EXPECT(!stated_has_rule(statement, "graph(S, T)"), "%s", statement->description);
}

TEST(the_total_length_of_words_leaves_out_a_single_string)
{
    const Statement *statement =
        STATED(.input = "The first line contains a string $s$ ($1 \\le |s| \\le 9$). The second "
                        "line contains an integer $k$ ($1 \\le k \\le 9$). Each of the next $k$ "
                        "lines contains a word $w$. The total length of the words is at most $20$.",
               .sample = "ab\n2\nb\naa");

    EXPECT(stated_has_rule(statement, "sum(len(w)) <= 20"), "%s", statement->description);
}

TEST(loops_are_no_multiple_edges)
{
    const Statement *statement = read_with(&ROADS, "There are no multiple edges.", NULL);

    EXPECT(stated_accepts(statement, "3 2 1\n1 3\n1 1\n2 3\n"), "%s", statement->description);
    EXPECT(!stated_accepts(statement, "3 2 1\n1 3\n3 2\n2 3\n"), "%s", statement->description);
}

TEST(a_bound_may_count_in_millions)
{
    const Statement *statement =
        STATED(.constraints = "$1 \\le N \\le 2$ million", .format = "$N$", .sample = "3");

    assert_string_equal(stated_rules(statement), "1 <= N <= 2 * 10^6\n");
    assert_string_equal(stated_unread(statement), "");
}

TEST(arrays_that_may_repeat_values_are_not_made_all_different)
{
    const Statement *statement = read_with(&GOODS, "$W_i \\ne P_j$", NULL);

    assert_string_equal(rules_beyond(statement, &GOODS), "");
    EXPECT_IN(stated_unread(statement), "W_i != P_j");
}
