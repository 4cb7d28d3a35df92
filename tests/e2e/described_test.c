/* Problems that have a description and no generator. */
#include "harness/harness.h"

#define LIST "n; a[n]; where; 1 <= n <= 2000; -1e9 <= a <= 1e9"
#define PROGRAM(body) "#include <stdio.h>\n#include <stdlib.h>\nint main() { " body " }"
#define ADDER(fault)                                                                              \
    PROGRAM("long n, x, s = 0; scanf(\"%ld\", &n); for (int i = 0; i < n; i++) { scanf(\"%ld\", " \
            "&x); s += x; " fault " } printf(\"%ld\\n\", s);")

static void make_list(const char *more)
{
    put("ref.c", ADDER(""));
    put("config.yaml",
        format("problems:\n  list:\n    reference: ref.c\n    input: |\n      n\n      a[n]\n      "
               "where\n      1 <= n <= 2000\n      -1e9 <= a <= 1e9\n%s",
               more));
}

static const char *solution(const char *name)
{
    return repository(format("tests/fixtures/killers/%s", name));
}

TEST(gen_plans_cases_that_reach_every_bound)
{
    make_list("");
    Result made = EXPECT_EXIT(0, "gen", "--json");
    assert_in_range(number_at(made, "problems.0.cases"), 24, 60);
    assert_string_equal(made.err, "");
    EXPECT_IN(slurp("cases/list/sorted-001.in"), "2000\n");
    EXPECT_AT(EXPECT_EXIT(0, "verify", "--json"), "problems.0.warnings", "[]");
    EXPECT_EXIT(0, "gen", "--check");
    edit("config.yaml", "2000", "1000");
    EXPECT_EXIT(1, "gen", "--check");
    EXPECT_EXIT(0, "gen");
    EXPECT_IN(slurp("cases/list/sorted-001.in"), "1000\n");
}

TEST(a_plan_names_shapes_and_tightens_rules)
{
    make_list("    tests:\n      - {shape: max+constant, where: n <= 3}\n      - {name: few, "
              "shape: sorted, where: \"n == 4; 1 <= a <= 4; distinct(a)\"}\n");
    EXPECT_EXIT(0, "gen");
    assert_string_equal(slurp("cases/list/max-constant-001.in"),
                        "3\n1000000000 1000000000 1000000000\n");
    assert_string_equal(slurp("cases/list/few-001.in"), "4\n1 2 3 4\n");
    EXPECT_IN(EXPECT_EXIT(0, "verify").out, "no case has n at its upper limit of 2000");
}

static const struct {
    const char *name, *more, *message;
} MISTAKES[] = {
    {"a rule", "      b <= 5\n", "config.yaml:10:7: "},
    {"a shape", "    tests: [{shape: sortd}]\n",
     "config.yaml:10:21: there is no shape \"sortd\"; the nearest is sorted"},
    {"a shape of another kind", "    tests: [{shape: star}]\n", "needs a tree"},
    {"a tightened rule", "    tests: [{name: a, where: m <= 5}]\n", "config.yaml:10:30: "},
    {"arguments", "    tests: [{name: a, args: [5]}]\n", "tighten its rules with `where`"},
};

TABLE(a_mistake_is_placed_in_the_config, MISTAKES)
{
    make_list(row->more);
    EXPECT_IN(EXPECT_EXIT(2, "gen").err, row->message);
}

TEST(validators_still_apply_and_filter)
{
    make_list("    validator: even.c\n");
    put("even.c", PROGRAM("long n, x, s = 0; scanf(\"%ld\", &n); while (n--) scanf(\"%ld\", &x), s "
                          "+= x; return s % 2 ? 43 : 42;"));
    EXPECT_EXIT(0, "gen");
    EXPECT_EXIT(0, "verify");
    EXPECT_STATUS(GAUNTLET_AS((Launch){.input = "1\n3\n"}, "validate", "list"), 1);
    EXPECT_IN(EXPECT_STATUS(GAUNTLET_AS((Launch){.input = "0\n\n"}, "validate", "list"), 1).out,
              "1 <= n");
    put("even.c", PROGRAM("return 43;"));
    EXPECT_IN(EXPECT_EXIT(2, "gen").err, "the validators reject 400 inputs");
}

TEST(a_description_is_a_file_or_its_text)
{
    put("list.txt", "\xEF\xBB\xBFn\r\na[n]\r\n\r\nWHERE\r\n1 <= n <= 5\r\n0 <= a <= 9");
    put("good.in", "2\r\n1 2 \r\n");
    put("bad.in", "2\n1 -2\n");
    EXPECT_EXIT(0, "validate", "--input", "list.txt", "good.in");
    EXPECT_EXIT(0, "validate", "--input", LIST, "bad.in");
    EXPECT_IN(EXPECT_EXIT(1, "validate", "--input", "list.txt", "bad.in").out,
              "bad.in:2:3: a = -2");
    EXPECT_IN(EXPECT_EXIT(2, "validate", "--input", "lost.txt", "bad.in").err, "no file lost.txt");
}

static const struct {
    const char *name;
} TRAPS[] = {{"or-keys"}, {"single-visited"}, {"shared-map"}, {"precedence"}};

TABLE(the_doors_description_finds_each_trap, TRAPS)
{
    char *end;
    Result result =
        EXPECT_EXIT(1, "stress", "--input", repository("tests/fixtures/descriptions/doors"),
                    "--ref", repository("submissions/doors/accepted/bfs.c"),
                    repository(format("submissions/doors/wrong_answer/%s.c", row->name)), "--seed",
                    "1", "--shrink-time", "1m", "--json");
    long rows = strtol(at(result, "input"), &end, 10);

    assert_in_range(rows * strtol(end, NULL, 10), 3, 8);
}

TEST(inputs_of_the_users_generator_shrink_by_the_description)
{
    put("ref.c", ADDER(""));
    put("my.c", ADDER("static long last; s += i && x == last; last = x;"));
    put("gen.c",
        PROGRAM("printf(\"5\\n\"); for (int i = 0; i < 5; i++) printf(\"%d \", 700 + i / 2);"));
    EXPECT_AT(EXPECT_EXIT(1, "stress", "--input", LIST, "--gen", "gen.c", "--ref", "ref.c", "my.c",
                          "--json"),
              "input", "2\n0 0\n");
}

TEST(a_slow_reference_limits_only_the_comparison)
{
    put("brute.c", ADDER("for (volatile long k = 0; n > 40; k++);"));
    put("my.c", ADDER("if (n == 2000) abort();"));
    EXPECT_AT(EXPECT_EXIT(1, "stress", "--input", LIST, "--ref", "brute.c", "my.c", "--count",
                          "400", "--no-shrink", "--json"),
              "verdict", "RE");
}

TEST(describe_infers_and_marks_its_guesses)
{
    put("1.in", "4 2\n1 2\n2 3\n2 4\n1 3 50\n2 4\n");
    put("2.in", "3 3\r\n1 2\r\n1 3\r\n2 1\r\n1 1 -97\r\n2 3");
    const char *text = EXPECT_EXIT(0, "describe", "1.in", "2.in").out;
    EXPECT_IN(text, "n m\nn - 1 times: u v\nm times:\n  one of:\n");
    EXPECT_IN(text, "tree(u, v)  # guess\n");
    EXPECT_EXIT(0, "validate", "--input", text, "1.in", "2.in");
    EXPECT_IN(EXPECT_EXIT(0, "-C", repository(""), "describe", "doors").out,
              "sum(count(s, \"S\")) == 1");
}

TEST(an_export_validates_with_a_compiler_alone_and_hardens_after_import)
{
    make_list(
        "    tests: [{shape: random, count: 3, where: n <= 6}, {shape: bounds, where: n <= 6}]\n");
    put("submissions/list/accepted/sum.c", ADDER(""));
    EXPECT_EXIT(0, "gen");
    EXPECT_EXIT(0, "export", "list", "--out", "package");
    EXPECT_STATUS(TOOL("sh", "-c",
                       "gcc -o validator package/input_validators/description/*.c && printf "
                       "'1\\n5\\n' | ./validator"),
                  42);
    EXPECT_IN(EXPECT_STATUS(TOOL("sh", "-c", "printf '2\\n5\\n' | ./validator"), 43).err,
              "2:2: expected");
    EXPECT_EXIT(0, "-C", "other", "import", "package", "--name", "list");
    put("other/submissions/list/wrong_answer/rare.c", ADDER("s += x == 4321;"));
    Result result =
        EXPECT_EXIT(0, "-C", "other", "harden", "list", "--count", "2000", "--seed", "1");
    EXPECT_IN(result.out, "catches wrong_answer/rare.c");
    EXPECT_EXIT(0, "-C", "other", "verify");
}

TEST(numbers_past_64_bits_are_planned_without_a_warning)
{
    Result result =
        EXPECT_EXIT(0, "gen", "--input",
                    "t; t times: a; where; 1 <= t <= 2e4; |a| < 10^9000; sum(len(a)) <= 9000",
                    "--shape", "max", "--size", "100", "--seed", "1");

    EXPECT(text_starts_with(result.out, "1\n") && strspn(result.out + 2, "9") > 8990, "%.80s",
           result.out);
    EXPECT(!strstr(result.err, "warning"), "%s", result.err);
}

#define KEYS "n; a[n]; where; 1 <= n <= 5e4; 0 <= a <= 1e9"
#define ROADS_FROM                                                                             \
    "n m s; m times: a b c; where; 2 <= n <= 2e5; 1 <= m <= 2e5; 0 <= s, a, b < n; 0 <= c <= " \
    "1e9; digraph(a, b)"
#define ROADS                                                                                   \
    "n m; m times: u v w; where; 2 <= n <= 2e4; 1 <= m <= 6e4; 1 <= u, v <= n; 1 <= w <= 1e9; " \
    "digraph(u, v); simple(u, v)"

/* Each program counts its own steps, and aborts when they are far too many or a result is wrong. */
static const struct {
    const char *name, *description, *program, *shape;
} KILLERS[] = {
    {"32-bit overflow", "n; a[n]; where; 1 <= n <= 1000; 0 <= a <= 2147484", "sum32.c", "max"},
    {"64-bit overflow", "n; a[n]; where; 1 <= n <= 1000; 0 <= a <= 1e8", "squares64.c", "max"},
    {"Thue-Morse", "s; where; s in [a-z]; 1 <= len(s) <= 1e4", "hash.c", "thue-morse"},
    {"unordered_map", KEYS, "unordered-map.cpp", "anti-unordered-map"},
    {"dict", KEYS, "dict.py", "anti-dict"},
    {"quicksort", KEYS, "quicksort-middle.c", "anti-quicksort"},
    {"median of three", KEYS, "quicksort-median.c", "anti-median"},
    {"SPFA", ROADS, "spfa.cpp", "anti-spfa"},
    {"SPFA from a given source", ROADS_FROM, "spfa-small-first.cpp", "anti-spfa"},
    {"stale Dijkstra", ROADS, "stale-dijkstra.cpp", "anti-dijkstra"},
};

TABLE(the_default_plan_has_a_killer_that_breaks, KILLERS)
{
    if (text_ends_with(row->program, ".py"))
        need("python3");
    put("silent.c", "int main() {}");
    put("config.yaml",
        format("problems:\n  p:\n    reference: silent.c\n    no_output: '*'\n    input: \"%s\"\n",
               row->description));
    EXPECT_EXIT(0, "gen");
    EXPECT_EXIT(0, "grade", "p", solution(row->program), "--case", "random-*");
    EXPECT_EXIT(1, "grade", "p", solution(row->program), "--case", format("%s-*", row->shape));
}

TEST(gen_shows_what_a_description_makes)
{
    const char *tree = "n; n - 1 times: u v; where; 2 <= n <= 300; 1 <= u, v <= n; tree(u, v)";
    Result first = EXPECT_EXIT(0, "gen", "--input", tree);

    put("first.in", first.out);
    EXPECT_EXIT(0, "validate", "--input", tree, "first.in");
    assert_in_range(strlen(first.out), 10, 100);
    EXPECT_IN(first.err, "--seed ");
    Result full =
        EXPECT_EXIT(0, "gen", "--input", tree, "--seed=1", "--size=100", "--shape=star+plain");
    EXPECT(text_starts_with(full.out, "300\n1 2\n1 3\n"), "no star:\n%s", full.out);
    EXPECT_IN(EXPECT_EXIT(2, "gen", "--input", tree, "--shape", "stra").err, "nearest is star");

    put("mine/smallest-001.in", "mine\n");
    EXPECT_IN(EXPECT_EXIT(2, "gen", "--input", tree, "--out", "mine").err, "another input");
    assert_string_equal(slurp("mine/smallest-001.in"), "mine\n");
    EXPECT_EXIT(0, "gen", "--input", tree, "--out", "new");
    EXPECT_EXIT(0, "validate", "--input", tree, "new/smallest-001.in", "new/large-001.in");
}
