#include "harness/described.h"
#include "harness/harness.h"

#include "description/rules/forest.h"

/* The validators below read the text, and keep a plain list. */

enum { MOST = 4000 };

typedef struct {
    int64_t items[MOST];
    int count;
} List;

static int64_t next(Str *text)
{
    int64_t value;

    EXPECT(str_next_int(text, &value), "a number is missing");
    return value;
}

static int find(const List *list, int64_t value)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i] == value)
            return i;
    return NONE;
}

static bool add_new(List *list, int64_t value)
{
    bool is_new = find(list, value) == NONE;

    list->items[list->count++] = value;
    return is_new;
}

/* It keeps the order. */
static bool take(List *list, int64_t value)
{
    int at = find(list, value);

    if (at != NONE)
        memmove(list->items + at, list->items + at + 1,
                (size_t)(--list->count - at) * sizeof value);
    return at != NONE;
}

static int64_t extreme(const List *list, int sign)
{
    int64_t found = list->items[0];

    for (int i = 1; i < list->count; i++)
        found = sign * list->items[i] > sign * found ? list->items[i] : found;
    return found;
}

static int64_t next_edge(Str *text)
{
    int64_t u = next(text), v = next(text);

    return MIN(u, v) * MOST + MAX(u, v);
}

static bool joins(const List *edges, int64_t ends)
{
    bool is_reached[MOST] = {false};

    is_reached[ends / MOST] = true;
    for (bool grows = true; grows;) {
        grows = false;
        for (int i = 0; i < edges->count; i++) {
            bool *u = &is_reached[edges->items[i] / MOST], *v = &is_reached[edges->items[i] % MOST];
            grows |= *u != *v;
            *u = *v = *u || *v;
        }
    }
    return is_reached[ends % MOST];
}

static bool link_apart(List *edges, int64_t edge)
{
    return !joins(edges, edge) && add_new(edges, edge);
}

#define SET_QUERIES(limit)                                                           \
    "q\nq times:\n  one of:\n    1 x -> S += x\n    2 y -> S -= y\n"                 \
    "    3 if size(S) > 0 -> S -= min(S)\nwhere\n1 <= q <= 600\n1 <= x, y <= " limit \
    "\nx not in S\ny in S\n"

static bool is_set_input(Str text)
{
    List set = {.count = 0};

    for (int64_t left = next(&text); left--;) {
        int64_t kind = next(&text);
        if (kind == 1   ? !add_new(&set, next(&text))
            : kind == 2 ? !take(&set, next(&text))
                        : !set.count || !take(&set, extreme(&set, -1)))
            return false;
    }
    return true;
}

static bool is_tests_input(Str text)
{
    for (int64_t tests = next(&text); tests--;) {
        List waiting = {.count = 0}, served = {.count = 0};
        int64_t n = next(&text), q = next(&text);
        while (n--)
            add_new(&waiting, next(&text));
        while (q--) {
            int64_t kind = next(&text), value = next(&text);
            if (kind == 1 &&
                (!take(&waiting, value) || (add_new(&served, value), served.count > 5)))
                return false;
            if (kind == 2 &&
                (!served.count || value != extreme(&served, 1) || !take(&served, value)))
                return false;
            if (kind == 3 && value > waiting.count)
                return false;
            if (kind == 4)
                add_new(&waiting, value);
        }
    }
    return true;
}

static bool is_graph_input(Str text)
{
    List edges = {.count = 0};

    next(&text);
    for (int64_t left = next(&text); left--;) {
        int64_t kind = next(&text), edge = next_edge(&text);
        if (edge / MOST == edge % MOST || !(kind == 1 ? add_new : take)(&edges, edge))
            return false;
    }
    return true;
}

static bool is_tree_input(Str text)
{
    List edges = {.count = 0};
    int64_t n = next(&text), q = next(&text);

    while (--n)
        if (!link_apart(&edges, next_edge(&text)))
            return false;
    while (q--) {
        bool is_swap = next(&text) == 1;
        int64_t edge = next_edge(&text);
        if (is_swap ? !take(&edges, edge) || !link_apart(&edges, next_edge(&text))
                    : find(&edges, edge) == NONE)
            return false;
    }
    return true;
}

static bool is_forest_input(Str text)
{
    List edges = {.count = 0};

    next(&text);
    for (int64_t left = next(&text); left--;) {
        int64_t kind = next(&text), edge = next_edge(&text);
        if (kind == 1   ? !link_apart(&edges, edge)
            : kind == 2 ? !take(&edges, edge)
                        : !joins(&edges, edge))
            return false;
    }
    return true;
}

static bool is_versions_input(Str text)
{
    int64_t sizes[MOST] = {0};

    for (int64_t q = next(&text), i = 1; i <= q; i++) {
        int64_t kind = next(&text), from = next(&text);
        if (from >= i || (sizes[i] = sizes[from] + (kind == 1 ? 1 : -1)) < 0)
            return false;
    }
    return true;
}

static bool is_names_input(Str text)
{
    List names = {.count = 0};
    Str word, name;

    for (int64_t left = next(&text); left--;) {
        int64_t code = 0;
        if (!str_token(&text, &word) || !str_token(&text, &name))
            return false;
        for (size_t i = 0; i < name.length; i++)
            code = 256 * code + name.data[i];
        if (!(str_is(word, "IN") ? add_new : take)(&names, code))
            return false;
    }
    return true;
}

static bool is_batches_input(Str text)
{
    List set = {.count = 0}, ever = {.count = 0};

    for (int64_t left = next(&text); left--;)
        for (int64_t kind = next(&text), count = next(&text); count--;) {
            int64_t value = next(&text);
            if (kind == 1 ? !add_new(&ever, value) || !add_new(&set, value) : !take(&set, value))
                return false;
        }
    return true;
}

static bool is_switched_input(Str text)
{
    List set = {.count = 0};

    for (int64_t left = next(&text); left--;)
        if (next(&text) == 1 ? !add_new(&set, next(&text)) : !take(&set, next(&text)))
            return false;
    return true;
}

static bool is_rising_input(Str text)
{
    List set = {.count = 0};
    int64_t last = 0, removed = 0;

    for (int64_t left = next(&text); left--;) {
        int64_t kind = next(&text), value = next(&text);
        if (kind == 1 ? value <= last || !add_new(&set, last = value) : !take(&set, value))
            return false;
        removed += kind == 2;
    }
    return removed <= 150;
}

static const struct {
    const char *name, *text;
    bool (*is_valid)(Str text);
} QUERIES[] = {
    {"a set", SET_QUERIES("1e9"), is_set_input},
    {"a set that fills up", SET_QUERIES("4"), is_set_input},
    {"two multisets in each test",
     "t\nt times:\n  n q\n  a[n] -> W += a\n  q times:\n    one of:\n      1 x -> W -= x, D += x\n"
     "      2 y -> D -= y\n      3 k\n      4 z -> W += z\nwhere\n1 <= t <= 9\n1 <= n, q <= 200\n"
     "1 <= a, x, y, z <= 50\nx in W\ny == max(D)\n1 <= k <= size(W)\nsize(D) <= 5",
     is_tests_input},
    {"a graph",
     "n q\nq times:\n  one of:\n    1 u v -> E += {u, v}\n    2 a b -> E -= {a, b}\nwhere\n"
     "2 <= n <= 6\n1 <= q <= 200\n1 <= u < v <= n\n1 <= a, b <= n\n{u, v} not in E\n{a, b} in E",
     is_graph_input},
    {"a tree",
     "n q\nn - 1 times: u v -> E += (u, v)\nq times:\n  one of:\n"
     "    1 a b c d -> E -= (a, b), E += (c, d)\n    2 s t\nwhere\n2 <= n, q <= 200\n"
     "1 <= u, v, a, b, c, d, s, t <= n\ntree(u, v)\n(a, b), (s, t) in E\nacyclic(E)",
     is_tree_input},
    {"a forest",
     "n q\nq times:\n  one of:\n    1 u v -> E += (u, v)\n    2 a b -> E -= (a, b)\n"
     "    3 s t if connected(E, s, t)\nwhere\n2 <= n <= 20\n1 <= q <= 200\n"
     "1 <= u, v, a, b, s, t <= n\n(a, b) in E\nacyclic(E)",
     is_forest_input},
    {"versions",
     "q\nq times:\n  one of:\n    1 s -> L[i] = L[s] + 1\n    2 t -> L[i] = L[t] - 1\nwhere\n"
     "1 <= q <= 200\n0 <= s, t < i\nL[t] > 0",
     is_versions_input},
    {"if blocks",
     "q\nq times:\n  k\n  if k == 1: x -> S += x\n  if k == 2: y -> S -= y\nwhere\n1 <= q <= 200\n"
     "1 <= k <= 2\n1 <= x, y <= 30\nx not in S\ny in S",
     is_switched_input},
    {"an order and a count",
     "q\nq times:\n  one of:\n    1 x -> S += x\n    2 y if seen(2) <= 150 -> S -= y\nwhere\n"
     "1 <= q <= 400\n1 <= x, y <= 1e6\nincreasing(x)\ny in S",
     is_rising_input},
    {"strings",
     "q\nq times:\n  one of:\n    \"IN\" s -> S += s\n    \"OUT\" t -> S -= t\nwhere\n1 <= q <= "
     "200\n"
     "s, t in [a-c]\nlen(s), len(t) <= 7\nsum(len(s)) + sum(len(t)) <= 1300\ns not in S\nt in S",
     is_names_input},
    {"arrays in a line",
     "q\nq times:\n  one of:\n    1 k a[k] -> S += a, A += a\n    2 m b[m] -> S -= b\nwhere\n"
     "1 <= q <= 200\n1 <= k, m <= 4\n1 <= a, b <= 1000\ndistinct(a)\ndistinct(b)\na not in A\nb in "
     "S",
     is_batches_input},
};

static void expect_promises_kept(const char *description, bool (*is_valid)(Str text))
{
    enum { SEEDS = 40, EDITS = 10 };
    const FillPlan *plan = plan_of(description);
    int changed[EDIT_VARY + 1] = {0};

    for (int seed = 0; seed < SEEDS; seed++) {
        char *input = generated(plan, (Draw){NULL, seed, size_for_reach(plan, seed)});
        EXPECT(is_valid(str(input)), "generated:\n%s", input);
        for (EditKind kind = EDIT_SIMPLIFY; kind <= EDIT_VARY; kind++) {
            AUTO(Strings) edited = edits_of(plan, kind, input, kind == EDIT_MIRROR ? 0 : seed,
                                            kind == EDIT_MIRROR ? 2 : EDITS);
            FOR_EACH (text, &edited)
                EXPECT(is_valid(str(*text)), "edited:\n%s", *text);
            changed[kind] += (int)edited.count;
        }
    }
    assert_true(changed[EDIT_SIMPLIFY] > 3 * SEEDS && changed[EDIT_VARY] > 3 * SEEDS);
}

TABLE(what_is_generated_edited_or_shrunk_keeps_the_promises, QUERIES)
{
    expect_promises_kept(row->text, row->is_valid);
}

static bool is_box_input(Str text)
{
    int64_t cells = 1, value;

    for (int64_t sides = next(&text); sides--;)
        cells *= next(&text);
    if (cells > 300)
        return false;
    while (str_next_int(&text, &value))
        cells--;
    return !cells;
}

static bool has_unit_determinants(Str text)
{
    for (int64_t left = next(&text); left--;) {
        int64_t a = next(&text), b = next(&text), c = next(&text), d = next(&text);
        if ((a * d - b * c - 1) % 1000000007)
            return false;
    }
    return true;
}

static bool is_basis_input(Str text)
{
    for (int64_t left = next(&text); left--;) {
        List span = {.count = 1};
        for (int64_t count = next(&text); count--;) {
            int64_t value = next(&text);
            if (find(&span, value) != NONE)
                return false;
            for (int i = span.count; i--;)
                span.items[span.count++] = span.items[i] ^ value;
        }
    }
    return true;
}

static const struct {
    const char *name, *text;
    bool (*is_valid)(Str text);
} ALGEBRA[] = {
    {"a product",
     "k\nn[k]\na[product(n)]\nwhere\n0 <= k <= 20\n2 <= n <= 300\nproduct(n) <= 300\n0 <= a <= 99",
     is_box_input},
    {"a determinant",
     "q\nq times: a b c d\nwhere\n1 <= q <= 99\n0 <= a, b, c, d < 1e9 + 7\n(a * d - b * c) % (1e9 "
     "+ 7) == 1",
     has_unit_determinants},
    {"a basis",
     "t\nt times: n a[n]\nwhere\n1 <= t <= 9\n1 <= n <= 40\n0 <= a <= 100\nxor_independent(a)",
     is_basis_input},
};

TABLE(algebraic_promises_are_kept_too, ALGEBRA)
{
    expect_promises_kept(row->text, row->is_valid);
}

TABLE(the_full_size_is_reached, QUERIES)
{
    const FillPlan *plan = plan_of(row->text);
    static const char *const families[] = {"random", "grow-then-drain+least", "nearly-empty",
                                           "re-insert"};

    for (size_t i = 0; i < COUNT(families); i++) {
        char *input = generated(plan, (Draw){families[i], 1, 100});
        int lines = 0;
        for (const char *at = input; *at; at++)
            lines += *at == '\n';
        EXPECT(lines > 200 && row->is_valid(str(input)), "%s:\n%s", families[i], input);
    }
}

TEST(alternatives_share_a_total)
{
    const FillPlan *plan =
        plan_of("q\nq times:\n  one of:\n    1 s\n    2 t\nwhere\n1 <= q <= 500\n"
                "s, t in [a-z]\nlen(s), len(t) <= 2000\nsum(len(s)) + sum(len(t)) <= 2000");
    char *input = generated(plan, (Draw){"random", 1, 100});
    int letters = 0;

    for (const char *at = input; *at; at++)
        letters += *at >= 'a';
    assert_true(text_starts_with(input, "500\n") && letters > 1800 && letters <= 2000);
}

typedef struct {
    int largest, last;                             /* Sizes. */
    int removals, newest, oldest, least, greatest; /* Of lines that name a member. */
    int returns;
} Course;

static Course follow(const char *description, const char *family)
{
    char *input = generated(plan_of(description), (Draw){family, 5, 100});
    Str text = str(input);
    List set = {.count = 0}, ever = {.count = 0};
    Course course = {0};

    for (int64_t left = next(&text); left--;) {
        int64_t kind = next(&text), value = kind == 3 ? extreme(&set, -1) : next(&text);
        if (kind == 2) {
            course.removals++;
            course.newest += value == set.items[set.count - 1];
            course.oldest += value == set.items[0];
            course.least += value == extreme(&set, -1);
            course.greatest += value == extreme(&set, 1);
        }
        course.returns += kind == 1 && !add_new(&ever, value);
        assert_true((kind == 1 ? add_new : take)(&set, value));
        course.largest = MAX(course.largest, set.count);
    }
    course.last = set.count;
    return course;
}

TEST(shapes_do_what_their_names_say)
{
    const char *wide = SET_QUERIES("1e9");
    Course course = follow(wide, "grow-then-drain");

    assert_true(course.largest == 300 && course.last == 0 && course.newest < course.removals / 4);
    assert_true(follow(wide, "nearly-empty").largest < 15);
    course = follow(wide, "newest");
    assert_true(course.removals > 50 && course.newest == course.removals);
    course = follow(wide, "oldest");
    assert_true(course.removals > 50 && course.oldest == course.removals);
    course = follow(wide, "least");
    assert_true(course.removals > 50 && course.least == course.removals);
    course = follow(wide, "greatest");
    assert_true(course.removals > 50 && course.greatest == course.removals);
    assert_true(follow(wide, "re-insert").returns > 2 * course.returns);
    assert_int_equal(follow(SET_QUERIES("250"), "growing").largest, 250);
}

/* The mistake: a member that is neither the least nor the newest cannot be removed. */
static bool shows_mistake(char *input, const void *context)
{
    Str text = str(input);
    List set = {.count = 0};

    (void)context;
    for (int64_t left = next(&text); left--;) {
        int64_t kind = next(&text), value = kind == 3 ? extreme(&set, -1) : next(&text);
        if (kind == 2 && value != extreme(&set, -1) && value != set.items[set.count - 1])
            return true;
        (kind == 1 ? add_new : take)(&set, value);
    }
    return false;
}

TEST(a_failing_input_shrinks_to_a_few_short_lines)
{
    const FillPlan *plan = plan_of(SET_QUERIES("1e9"));

    for (int seed = 0; seed < 5; seed++) {
        char *input = generated(plan, (Draw){"random", seed, 100});
        assert_true(shows_mistake(input, NULL));
        input = shrunk(plan, input, shows_mistake, NULL);
        EXPECT(strlen(input) <= strlen("4\n1 1\n1 2\n1 3\n2 2\n"), "%s", input);
    }
}

/* A value is hashed while the index is small, and found directly once it has grown. */
TEST(keys_keep_their_numbers_as_their_index_grows)
{
    enum { KEYS = 3000 };
    KeyIndex index = {0};

    for (int round = 0; round < 2; round++)
        for (int i = 0; i < KEYS; i++) {
            const Key key = {i / 2 * 7 % (KEYS / 2) - 9, i % 2};
            assert_int_equal(key_index_find(&index, key), round ? i : NONE);
            assert_int_equal(key_index_add(&index, key), i);
        }
    key_index_free(&index);
}

TEST(a_forest_knows_what_its_edges_join)
{
    enum { VERTICES = 14 };
    Forest forest = {0};
    List edges = {.count = 0};
    KitRandom random;

    kit_seed(&random, 1, 1);
    for (int round = 0; round < 4000; round++) {
        int64_t a = kit_between(&random, 0, VERTICES), b = kit_between(&random, 0, VERTICES);
        assert_int_equal(forest_joins(&forest, (Key){a, b}), joins(&edges, a * MOST + b));
        if (edges.count && kit_chance(&random, 35)) {
            int64_t edge = edges.items[kit_between(&random, 0, edges.count - 1)];
            forest_cut(&forest, (Key){edge / MOST, edge % MOST});
            take(&edges, edge);
        } else {
            assert_int_equal(forest_link(&forest, (Key){a, b}), link_apart(&edges, a * MOST + b));
        }
    }
    forest_free(&forest);
}

#define PAIRS(pair, rules) "q\nq times: u v -> E += " pair "\nwhere\n1 <= q, u, v <= 9\n" rules

static const struct {
    const char *name, *text, *input, *objection;
} VERDICTS[] = {
    {"valid", SET_QUERIES("9"), "5\n1 4\n1 2\n3\n2 4\n1 2\n", ""},
    {"twice", SET_QUERIES("9"), "2\n1 4\n1 4\n", "3:3: x = 4 breaks the rule x not in S"},
    {"gone", SET_QUERIES("9"), "4\n1 4\n1 2\n3\n2 2\n", "5:3: y = 2 breaks the rule y in S"},
    {"empty", SET_QUERIES("9"), "3\n1 4\n3\n3\n", "4:1: the line 3 breaks the rule size(S) > 0"},
    {"before a later fault", SET_QUERIES("9"), "3\n2 4\n1 x\n",
     "2:3: y = 4 breaks the rule y in S"},
    {"cut short", SET_QUERIES("9"), "2\n1 4\n2", "3:2: expected a space and then y"},
    {"dependent", "a[3]\nwhere\n0 <= a <= 9\nxor_independent(a)", "3 5 6\n",
     "1:5: a = 6 is the xor"},
    {"too large a product", "a[2]\nwhere\n0 <= a <= 9\nproduct(a) <= 9", "2 5\n",
     "compares 10 with 9"},
    {"ordered pairs", PAIRS("(u, v)", "(u, v) not in E"), "2\n1 2\n2 1\n", ""},
    {"unordered pairs", PAIRS("{u, v}", "{u, v} not in E"), "2\n1 2\n2 1\n",
     "3:3: u = 2, v = 1 breaks"},
    {"a graph's edges", PAIRS("(u, v)", "(u, v) not in E\ngraph(u, v)"), "2\n1 2\n2 1\n", "3:3: "},
    {"a cycle", PAIRS("(u, v)", "acyclic(E)"), "3\n1 2\n2 3\n3 1\n",
     "4:3: u = 3, v = 1 breaks the rule acyclic(E)"},
    {"copies", PAIRS("u", "count(E, u) < 2"), "3\n1 1\n1 2\n1 3\n",
     "4:1: u = 1 breaks the rule count(E, u) < 2"},
    {"a limit after the last line", PAIRS("u", "size(E) <= 1"), "2\n1 1\n2 2\n", "3:3: "},
    {"removing what is not there", "q\nq times: x y -> S += x, S -= y\nwhere\n1 <= q, x, y <= 9",
     "1\n1 2\n", ""},
    {"each test starts empty",
     "t\nt times:\n  q\n  q times: x -> S += x\nwhere\n1 <= t, q, x <= 9\nx not in S",
     "2\n1\n5\n2\n5\n5\n", "6:1: x = 5 breaks"},
    {"each test starts from its own line",
     "t\nt times:\n  q s -> S += s\n  q times: x\nwhere\n1 <= t, q, s, x <= 9\nx in S",
     "2\n1 5\n5\n1 6\n5\n", "5:1: x = 5 breaks"},
    {"a condition without a multiset",
     "n q\nq times:\n  one of:\n    1 x\n    2 if n > 1\nwhere\n1 <= n, q, x <= 9", "1 2\n1 1\n2\n",
     "n = 1 breaks the rule n > 1"},
};

TABLE(a_verdict_names_line_and_rule, VERDICTS)
{
    const char *objection = objection_to(plan_of(row->text), row->input);

    EXPECT_IN(objection, row->objection);
    assert_int_equal(!*objection, !*row->objection);
}

static const struct {
    const char *name, *text, *message;
} REFUSALS[] = {
    {"never filled", "x\nwhere\n1 <= x <= 9\nx in S", "needs an effect"},
    {"pairs and values", PAIRS("(u, v)", "u in E"), "elsewhere E holds pairs"},
    {"triples", PAIRS("(u, v, q)", ""), "nothing longer"},
    {"as a number", PAIRS("u", "u < E"), "E is a multiset"},
    {"in a sum", PAIRS("u", "sum(E[u]) < 5"), "cannot ask a multiset"},
    {"in a count", "x -> S += x\na[size(S)]\nwhere\n1 <= a, x <= 9", "cannot depend on a multiset"},
    {"a later value", "x -> S += y\ny\nwhere\n1 <= x, y <= 9", "comes after line 1"},
    {"a value's name", "x S -> S += x\nwhere\n1 <= x <= 9", "a name of its own"},
    {"paths after removals", PAIRS("(u, v), E -= (v, v)", "not connected(E, u, v)"),
     "needs the rule acyclic(E)"},
    {"another property", PAIRS("(u, v)", "tree(E)"), "acyclic(E)"},
    {"no effect", "u -> v\nwhere\n1 <= u, v <= 9", "Text goes in quotes"},
};

TABLE(what_cannot_be_meant_is_refused, REFUSALS)
{
    EXPECT_IN(refusal_of(row->text), row->message);
}
