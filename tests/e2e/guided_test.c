/* Searches that look inside the program. */
#include "harness/harness.h"

#define PROGRAM(body) \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint main() {\n" body "\n}"
#define LIST "n; a[n]; where; 1 <= n <= 1e5; 0 <= a <= 1e9"
#define READ_LIST                                                                                \
    "static int n, a[100000]; scanf(\"%d\", &n); for (int i = 0; i < n; i++) scanf(\"%d\", a + " \
    "i);\n"
/* Quick unless the values are sorted downwards, or nearly so. */
#define SLOW_WHEN_FALLING                                                                          \
    PROGRAM(READ_LIST                                                                              \
            "int falls = 0; for (int i = 1; i < n; i++) falls += a[i] < a[i - 1];\nif (falls > n " \
            "- n / 10) for (volatile long k = 0; k < (long)n * n; k++); puts(\"0\");")

static const struct {
    const char *name, *description, *condition, *input;
} RARE[] = {
    {"a sum of large values", "a b c; where; 1e6 <= a, b, c <= 1e9",
     "long a, b, c; scanf(\"%ld%ld%ld\", &a, &b, &c); if (a > 12345678 && b > 23456789 && a != b "
     "&& a + b == c)",
     ""},
    {"a product and an offset", "a b c; where; 1 <= a, b, c <= 1e9",
     "long a, b, c; scanf(\"%ld%ld%ld\", &a, &b, &c); if (a > 5000 && 3 * a + b == c + 77777)", ""},
    {"one word", "s; where; s in [a-z]; 1 <= len(s) <= 20",
     "char s[30], w[] = \"ifmmpt\"; scanf(\"%s\", s); for (char *c = w; *c; c++) --*c; if "
     "(!strcmp(s, w))",
     "hellos\n"},
    {"one word, letter by letter", "s; where; s in [a-z]; 1 <= len(s) <= 20",
     "char s[30] = \"\"; scanf(\"%s\", s); int k = 0; while (k < 7 && s[k] == \"qzkxvj\"[k]) k++; "
     "if (k == 7)",
     "qzkxvj\n"},
    {"one date", "d m y; where; 1 <= d <= 31; 1 <= m <= 12; 1600 <= y <= 9999",
     "int d, m, y; scanf(\"%d%d%d\", &d, &m, &y); if (y == 2100 && m == 2 && d == 29)",
     "29 2 2100\n"},
    {"one date, as one number", "d m y; where; 1 <= d <= 31; 1 <= m <= 12; 1600 <= y <= 9999",
     "int d, m, y; scanf(\"%d%d%d\", &d, &m, &y); if (y * 10000 + m * 100 + d == 17520914)",
     "14 9 1752\n"},
};

TABLE(a_rare_wrong_answer_is_found_within_a_fixed_count, RARE)
{
    put("ref.c", PROGRAM("puts(\"0\");"));
    put("my.c", format(PROGRAM("%s puts(\"1\"); else puts(\"0\");"), row->condition));
    Result result =
        EXPECT_EXIT(1, "stress", "--input", row->description, "--ref", "ref.c", "my.c", "--seed",
                    "1", "--count", "12000", "-j2", "--shrink-time", "200ms", "--json");
    EXPECT_IN(at(result, "input"), row->input);
    EXPECT_IN(EXPECT_STATUS(TOOL("sh", "-c", at(result, "replay")), 1).out,
              "expected 0, printed 1");
}

TEST(undefined_behaviour_is_reported_and_unreached_lines_are_listed)
{
    put("ref.c", PROGRAM(READ_LIST "puts(\"0\");"));
    put("my.c", PROGRAM(READ_LIST "volatile int sum = a[0] + a[n - 1] + a[n / 2];\nif (n < 0)\n    "
                                  "puts(\"never\");\nputs(\"0\");"));
    Result result = EXPECT_EXIT(1, "stress", "--input", LIST, "--ref", "ref.c", "my.c", "--count",
                                "600", "--seed", "1", "--json");
    EXPECT_AT(result, "verdict", "UB");
    EXPECT_AT(result, "cases", "600");
    EXPECT_AT(result, "undefined_behaviour.0.line", "6");
    EXPECT_IN(at(result, "undefined_behaviour.0.message"), "signed integer overflow");
    put("found.in", at(result, "undefined_behaviour.0.input"));
    EXPECT_EXIT(0, "validate", "--input", LIST, "found.in");
    EXPECT_AT(result, "unreached.0.line", "8");
    assert_int_equal(json_array_size(value_at(result, "unreached")), 1);
    EXPECT_AT(EXPECT_EXIT(0, "stress", "--input", LIST, "my.c", "--count", "600", "--no-feedback",
                          "--json"),
              "undefined_behaviour", "[]");
}

TEST(a_crash_needs_no_reference_and_is_explained)
{
    put("my.c", PROGRAM(READ_LIST "printf(\"%d\", 7 / (a[0] - 1));"));
    Result result = EXPECT_EXIT(1, "stress", "--input", LIST, "my.c", "--explain", "--json");
    EXPECT_AT(result, "input", "1\n1\n");
    EXPECT_IN(at(result, "explanation"), "my.c:6: division by zero");
}

TEST(a_wrong_answer_is_explained_with_its_line_and_a_fix)
{
    put("ref.c", PROGRAM(READ_LIST "printf(\"%d\", a[0] <= 3);"));
    put("my.c", PROGRAM(READ_LIST "printf(\"%d\", a[0] < 3);"));
    Result result =
        EXPECT_EXIT(1, "stress", "--input", LIST, "--ref", "ref.c", "my.c", "--explain", "--json");
    EXPECT_IN(at(result, "explanation"), "@@ my.c:6");
}

TEST(slow_finds_a_time_out_and_says_how_the_cost_grows)
{
    put("my.c", SLOW_WHEN_FALLING);
    Result result = EXPECT_EXIT(1, "stress", "--slow", "--input", LIST, "my.c", "--time-limit",
                                "200ms", "--count", "500", "--out", "slow.in", "--json");
    EXPECT_AT(result, "found", "true");
    EXPECT_AT(result, "verdict", "TLE");
    EXPECT_AT(result, "growth", "about n²");
    assert_true(number_at(result, "slowest_ms") >= 200);
    assert_true(text_starts_with(slurp("slow.in"), "100000\n"));
    EXPECT_EXIT(0, "validate", "--input", LIST, "slow.in", "--strict");

    put("my.c", PROGRAM(READ_LIST));
    result = EXPECT_EXIT(0, "stress", "--slow", "--input", LIST, "my.c", "--count", "20", "--json");
    EXPECT_AT(result, "growth", "about n");
    assert_true(number_at(result, "slowest_ms") > 0 && number_at(result, "share_of_limit") < 1);
}

TEST(slow_gives_no_growth_that_the_slowest_input_belies)
{
    put("my.c", PROGRAM(READ_LIST "for (volatile int stuck = n == 90000; stuck;) {}"));
    Result result = EXPECT_EXIT(1, "stress", "--slow", "--input",
                                "n; a[n]; where; 1 <= n <= 90000; 0 <= a <= 9", "my.c",
                                "--time-limit", "200ms", "--count", "50", "--json");
    EXPECT_AT(result, "growth", "null");
}

TEST(slow_finds_a_loop_that_never_ends_on_a_small_input)
{
    put("my.c", PROGRAM(READ_LIST "for (volatile int stuck = n == 3 && a[0] == a[2]; stuck;) {}"));
    Result result =
        EXPECT_EXIT(1, "stress", "--slow", "--input", LIST, "my.c", "--time-limit", "200ms",
                    "--time", "60s", "--no-feedback", "-j1", "--seed", "1", "--json");
    EXPECT_AT(result, "verdict", "TLE");
    assert_true(text_starts_with(at(result, "input"), "3\n"));
}

static void make_weak_problem(void)
{
    put("config.yaml",
        "problems:\n  p:\n    time_limit: 200ms\n    reference: ref.c\n    input: \"" LIST
        "\"\n    tests: [{shape: random, count: 3, where: \"n <= 5; a <= 1000\"}]\n");
    put("ref.c", PROGRAM(READ_LIST "puts(\"0\");"));
    EXPECT_EXIT(0, "gen");
}

TEST(harden_aims_at_slow_and_rare_solutions_and_names_a_slowed_one)
{
    need("python3");
    make_weak_problem();
    put("submissions/p/time_limit_exceeded/falling.c", SLOW_WHEN_FALLING);
    put("submissions/p/wrong_answer/rare.c",
        PROGRAM(READ_LIST "printf(\"%d\", a[0] == 918273645);"));
    /* The solution that is mutated runs on every input, so it must not be the slow one. */
    put("submissions/p/accepted/quick.c", PROGRAM("puts(\"0\");"));
    put("submissions/p/accepted/slow.py",
        "n = int(input())\nwhile n > 90000:\n    pass\nprint(0)\n");
    Result result = EXPECT_EXIT(1, "harden", "p", "--count", "3000", "--seed", "1", "--json");
    EXPECT_AT(result, "uncaught", "[\"time_limit_exceeded/falling.c\"]");
    EXPECT_IN(at(result, "slowed.0"), "accepted/slow.py times out");
    EXPECT_AT(result, "disagreement.verdict", "TLE");
    put("submissions/p/accepted/slow.py", "print(0)\n");
    EXPECT_AT(EXPECT_EXIT(0, "harden", "p", "--count", "300", "--seed", "1", "--json"), "uncaught",
              "[]");
    EXPECT_EXIT(1, "grade", "p", "submissions/p/time_limit_exceeded/falling.c", "--fail-fast");
}

TEST(mutate_lists_the_survivors_that_matter_first)
{
    make_weak_problem();
    put("ref.c", PROGRAM("long n, x, s = 0; scanf(\"%ld\", &n); while (n--) scanf(\"%ld\", &x), s "
                         "+= x; printf(\"%ld\", s);"));
    put("submissions/p/accepted/sum.c",
        "#include <stdio.h>\nvolatile char pad[1];\nint n, x;\nlong s;\nint main() {\npad[0] = "
        "7;\nfor (scanf(\"%d\", &n); n--; s += x) scanf(\"%d\", &x);\nprintf(\"%ld\", s);\n}");
    EXPECT_EXIT(0, "gen");
    Result result = EXPECT_EXIT(1, "mutate", "p", "--json");
    const char *order = "";
    for (size_t i = 0; i < json_array_size(value_at(result, "survivors")); i++)
        if (!strstr(order, at(result, format("survivors.%zu.group", i))))
            order = format("%s %s", order, at(result, format("survivors.%zu.group", i)));
    assert_string_equal(order, " wrong undefined unknown");
    EXPECT_AT(result, "survivors.0.kind", "narrower");
    EXPECT_IN(at(result, "survivors.0.evidence"), "WA on ");
}
