#include "harness/harness.h"

/* The problem is the largest of some numbers. It has so few inputs that a search ends early. */
#define LARGEST(change)                                              \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"   \
    "int main(void) {\n"                                             \
    "    int n, a[3] = {0}, best = -2;\n"                            \
    "    if (scanf(\"%d\", &n) != 1) return 1;\n"                    \
    "    for (int i = 0; i < n && scanf(\"%d\", &a[i]) == 1; i++)\n" \
    "        best = a[i] > best ? a[i] : best;\n"                    \
    "    " change "\n"                                               \
    "    printf(\"%d\\n\", best);\n"                                 \
    "}\n"

#define RIGHT(name) LARGEST("(void)\"" name "\";")
#define WRONG_BELOW_ZERO(name) LARGEST("if (best < 0) best = 0; (void)\"" name "\";")
#define DESCRIBED "    input: 'n; a[n]; where; 1 <= n <= 3; -2 <= a <= 2'\n"
#define REFERENCE "    reference: submissions/max/accepted/a.c\n"

/* No case has a negative answer, or three equal numbers. */
static void make_problem(const char *settings, const char *const *accepted)
{
    static const char *const cases[][2] = {
        {"1\n0\n", "0\n"}, {"2\n1 2\n", "2\n"}, {"3\n-2 0 1\n", "1\n"}, {"3\n2 0 -1\n", "2\n"}};

    put("config.yaml", format("problems:\n  max:\n    time_limit: 200ms\n%s", settings));
    for (size_t i = 0; i < COUNT(cases); i++) {
        put(format("cases/max/%zu.in", i + 1), cases[i][0]);
        put(format("cases/max/%zu.ans", i + 1), cases[i][1]);
    }
    for (int i = 0; accepted[i]; i++)
        put(format("submissions/max/accepted/%c.c", 'a' + i), accepted[i]);
}

static Result search_for(const char *time, int status)
{
    const char *before = fingerprint(".");
    Result result = EXPECT_EXIT(status, "verify", "--search", time, "--seed", "1", "--json");

    assert_string_equal(fingerprint("."), before);
    return result;
}

static Result search(int status)
{
    return search_for("90s", status);
}

/* It must be the only one of its kind about that subject. The result is its path in the JSON. */
static const char *finding(Result result, const char *kind, const char *subject)
{
    const char *found = NULL;

    for (size_t i = 0; i < json_array_size(value_at(result, "findings")); i++) {
        if (strcmp(at(result, format("findings.%zu.kind", i)), kind) != 0 ||
            strcmp(at(result, format("findings.%zu.subject", i)), subject) != 0)
            continue;
        EXPECT(!found, "%s is there twice:\n%s", subject, result.out);
        found = format("findings.%zu", i);
    }
    EXPECT(found, "no %s of %s in:\n%s", kind, subject, result.out);
    return found;
}

static const char *field(Result result, const char *path, const char *name)
{
    return at(result, format("%s.%s", path, name));
}

/* As a user would paste it. */
static Result replay(Result result, const char *path)
{
    return TOOL(
        "sh", "-c",
        format("gauntlet() { '%s' \"$@\"; }; %s", gauntlet_path(), field(result, path, "replay")));
}

static size_t count_of(Result result, const char *kind)
{
    size_t count = 0;

    for (size_t i = 0; i < json_array_size(value_at(result, "findings")); i++)
        count += !strcmp(at(result, format("findings.%zu.kind", i)), kind);
    return count;
}

TEST(every_wrong_solution_is_found)
{
    make_problem(DESCRIBED REFERENCE,
                 WORDS(WRONG_BELOW_ZERO("a"), RIGHT("b"), RIGHT("c"),
                       LARGEST("if (n == 3 && a[0] == 1 && a[1] == 1 && a[2] == 1) abort();")));
    Result result = search(1);
    const char *wrong = finding(result, "disagreement", "accepted/a.c");
    const char *crash = finding(result, "crash", "accepted/d.c");

    assert_int_equal(count_of(result, "disagreement") + count_of(result, "crash"), 2);
    assert_string_equal(field(result, wrong, "input"), "1\n-1\n");
    assert_string_equal(field(result, crash, "input"), "3\n1 1 1\n");
    EXPECT_IN(EXPECT_STATUS(replay(result, wrong), 1).out, "accepted/a.c");
    EXPECT_IN(EXPECT_STATUS(replay(result, crash), 1).out, "accepted/d.c");
    EXPECT_IN(at(result, "problems.0.grounds"), "the other accepted solutions agree on all 155");
}

TEST(tie_has_no_winner)
{
    make_problem(DESCRIBED REFERENCE,
                 WORDS(RIGHT("a"), RIGHT("b"), WRONG_BELOW_ZERO("c"), WRONG_BELOW_ZERO("d")));
    Result result = search(1);

    finding(result, "disagreement",
            "accepted/a.c, accepted/b.c against accepted/c.c, accepted/d.c");
    assert_int_equal(count_of(result, "disagreement"), 1);
}

/* The first differs on what the tie is about, which nobody is blamed for. */
TEST(wrong_solutions_are_searched_after_a_tie)
{
    make_problem(DESCRIBED REFERENCE, WORDS(WRONG_BELOW_ZERO("a"), RIGHT("b")));
    put("submissions/max/wrong_answer/right.c", RIGHT("right"));
    put("submissions/max/wrong_answer/ones.c", LARGEST("if (n == 1 && best == 1) best = 7;"));
    Result result = search_for("8s", 1);
    const char *passing = finding(result, "wrong_solution_passes", "wrong_answer/ones.c");

    assert_int_equal(count_of(result, "wrong_solution_passes"), 1);
    assert_string_equal(field(result, passing, "input"), "1\n1\n");
    EXPECT_STATUS(replay(result, passing), 1);
}

TEST(one_finding_hides_no_other)
{
    make_problem(
        DESCRIBED REFERENCE,
        WORDS(RIGHT("a"), RIGHT("b"),
              LARGEST("if (best < 0) exit(3); if (n == 3 && a[0] + a[1] + a[2] == 6) best = 7;")));
    Result result = search(1);

    assert_string_equal(field(result, finding(result, "crash", "accepted/c.c"), "input"),
                        "1\n-1\n");
    assert_string_equal(field(result, finding(result, "disagreement", "accepted/c.c"), "input"),
                        "3\n2 2 2\n");
}

#define ASSERTING(name) "#include <assert.h>\n" LARGEST("assert(best >= 0); (void)\"" name "\";")

static const char LAX_VALIDATOR[] =
    "#include <stdio.h>\n"
    "int main(void) {\n"
    "    int n, a;\n"
    "    if (scanf(\"%d\", &n) != 1 || n < 1 || n > 3) return 43;\n"
    "    while (n--) if (scanf(\"%d\", &a) != 1 || a < -2 || a > 2) return 43;\n"
    "    return 42;\n"
    "}\n";

static const char GUARANTEEING[] =
    "# Max\n\n## Input\n\nThe first line contains an integer $n$ ($1 \\le n \\le 3$).\n"
    "The second line contains $n$ integers $a_1, \\ldots, a_n$ ($-2 \\le a_i \\le 2$).\n"
    "It is guaranteed that the shop can always make ends meet.\n\n"
    "## Output\n\nPrint the largest.\n";

TEST(assertions_beside_a_guarantee_point_at_the_validator)
{
    make_problem(REFERENCE "    statement: max.md\n"
                           "    validator: {sources: [valid.c], convention: icpc}\n",
                 WORDS(RIGHT("a"), ASSERTING("b"), ASSERTING("c")));
    put("valid.c", LAX_VALIDATOR);
    put("max.md", GUARANTEEING);
    Result result = search_for("6s", 1);

    EXPECT_IN(field(result, finding(result, "lax_validator", "validation"), "summary"),
              "2 accepted solutions fail their own assertion; the statement guarantees");
    assert_int_equal(count_of(result, "crash"), 0);
    EXPECT(!strstr(result.err, "has no `input`"), "%s", result.err);
}

TEST(several_ways_to_say_none_point_at_the_validator)
{
    make_problem(
        REFERENCE "    statement: max.md\n"
                  "    validator: {sources: [valid.c], convention: icpc}\n",
        WORDS(LARGEST("if (best < 0) best = -1;"), LARGEST("if (best < 0) best = 1000000000;")));
    put("valid.c", LAX_VALIDATOR);
    put("max.md", GUARANTEEING);
    Result result = search_for("6s", 1);

    EXPECT_IN(at(result, "findings"), "accepts an input that seems to have no solution");
    assert_int_equal(count_of(result, "disagreement"), 0);
}

/* No draw or edit comes upon that number by chance. */
TEST(a_slip_at_the_edge_of_an_answer_is_found)
{
#define THRESHOLD(sign)                                        \
    "#include <stdio.h>\nint main(void) {\n    long long x;\n" \
    "    if (scanf(\"%lld\", &x) != 1) return 1;\n"            \
    "    printf(\"%d\\n\", x * 7 " sign " 7 * 12345LL * 54321 * 999);\n}\n"
    put("config.yaml", "problems:\n  edge:\n    input: 'x; where; 1 <= x <= 10^12'\n"
                       "    reference: submissions/edge/accepted/a.c\n");
    put("submissions/edge/accepted/a.c", THRESHOLD("<"));
    put("submissions/edge/accepted/b.c", THRESHOLD("<="));
    put("cases/edge/1.in", "5\n");
    put("cases/edge/1.ans", "1\n");
    put("cases/edge/2.in", "900000000000\n");
    put("cases/edge/2.ans", "0\n");
    Result result = search_for("5s", 1);

    assert_string_equal(field(result,
                              finding(result, "disagreement", "accepted/a.c against accepted/b.c"),
                              "input"),
                        format("%lld\n", 12345LL * 54321 * 999));
}

TEST(one_fault_is_one_finding)
{
    make_problem(
        DESCRIBED REFERENCE,
        WORDS(LARGEST("if (best < 0) *(volatile int *)0 = 1;"), RIGHT("b"),
              LARGEST("volatile int far = 2147483647; if (n == 2 && a[1] < 0) far += n;")));
    Result result = search(1);
    const char *undefined = finding(result, "undefined_behaviour", "accepted/c.c");

    assert_int_equal(count_of(result, "undefined_behaviour"), 1);
    EXPECT_IN(field(result, finding(result, "crash", "accepted/a.c"), "detail"), "null pointer");
    EXPECT_IN(field(result, undefined, "summary"), "line 9: signed integer overflow");
    EXPECT_IN(EXPECT_STATUS(replay(result, undefined), 1).out, "signed integer overflow");
}

TEST(a_copy_with_a_comment_is_no_second_voice)
{
    make_problem(DESCRIBED REFERENCE, WORDS(RIGHT("a"), "// Mine.\n\n" RIGHT("a")));

    EXPECT_IN(EXPECT_EXIT(2, "stress", "max", "--count", "5", "--no-feedback").err,
              "is the only solution");
}

TEST(the_reference_is_sanitized_too)
{
    make_problem(DESCRIBED "    reference: ref.c\n", WORDS(RIGHT("a")));
    put("ref.c", LARGEST("volatile int far = 2147483645; far += n;"));
    Result result = search(1);

    EXPECT_IN(EXPECT_STATUS(replay(result, finding(result, "undefined_behaviour", "ref.c")), 1).out,
              "signed integer overflow");
}

TEST(the_tolerance_is_not_doubled_against_the_reference)
{
    put("a.c", "#include <stdio.h>\nint main(void) { puts(\"1.0\"); }\n");
    put("config.yaml", "problems:\n  p:\n    input: 'n; where; 1 <= n <= 2'\n    reference: a.c\n"
                       "    compare: {absolute_tolerance: 0.1}\n");
    put("submissions/p/accepted/b.c", "#include <stdio.h>\nint main(void) { puts(\"1.15\"); }\n");

    EXPECT_IN(EXPECT_EXIT(1, "stress", "p", "--count", "2").out, "1.15");
}

#define SPIN(condition, microseconds) \
    LARGEST("while (" condition " && clock() < " microseconds ");")

TEST(slow_inputs_are_timed_again)
{
    make_problem(DESCRIBED REFERENCE,
                 WORDS(WRONG_BELOW_ZERO("a"), RIGHT("b"), SPIN("n == 1 && best == 1", "130000"),
                       SPIN("n == 1 && best == 2", "900000")));
    /* Programs that read the clock may be seen to vary, and then no count ends the search. */
    Result result = search_for("25s", 1);
    const char *over = finding(result, "over_limit", "accepted/d.c");

    assert_string_equal(field(result, finding(result, "near_limit", "accepted/c.c"), "input"),
                        "1\n1\n");
    assert_string_equal(field(result, over, "input"), "1\n2\n");
    EXPECT_IN(field(result, over, "detail"), "the best of 3 runs");
    EXPECT_IN(EXPECT_STATUS(replay(result, over), 1).out, "more than 200 ms");
}

TEST(what_passes_the_stored_cases_is_caught)
{
    make_problem(DESCRIBED REFERENCE, WORDS(RIGHT("a"), RIGHT("b")));
    put("submissions/max/wrong_answer/zero.c", WRONG_BELOW_ZERO("zero"));
    Result result = search(1);
    const char *passing = finding(result, "wrong_solution_passes", "wrong_answer/zero.c");

    assert_string_equal(field(result, passing, "input"), "1\n-1\n");
    assert_in_range(count_of(result, "mutant_passes"), 1, 3);
    for (size_t i = 0; i < json_array_size(value_at(result, "findings")); i++)
        if (strcmp(at(result, format("findings.%zu.kind", i)), "stored_cases") != 0)
            EXPECT_STATUS(replay(result, format("findings.%zu", i)), 1);
}

TEST(sound_after_every_input)
{
    put("config.yaml", "problems:\n  sum:\n    input: 'a b; where; 1 <= a, b <= 2'\n"
                       "    reference: submissions/sum/accepted/a.c\n");
    put("submissions/sum/accepted/a.c", SUM_IN_C);
    put("submissions/sum/accepted/b.c", format("int again;\n%s", SUM_IN_C));
    for (int a = 1; a <= 2; a++)
        for (int b = 1; b <= 2; b++) {
            put(format("cases/sum/%d%d.in", a, b), format("%d %d\n", a, b));
            put(format("cases/sum/%d%d.ans", a, b), format("%d\n", a + b));
        }
    Result result = search(0);

    EXPECT_AT(result, "problems.0.unchecked", "[]");
    EXPECT_AT(result, "sound", "true");
    EXPECT_IN(at(result, "problems.0.grounds"), "agree on all 4 new inputs");
}

/* Any number that is at least the largest is feasible, and a smaller one is better. */
static const char LEAST_BOUND_CHECKER[] =
    "#include <stdio.h>\n"
    "int main(int argc, char **argv) {\n"
    "    FILE *in = fopen(argv[1], \"r\"), *answer = fopen(argv[2], \"r\");\n"
    "    int n, a, own, jury; char more;\n"
    "    if (scanf(\"%d %c\", &own, &more) != 1 || fscanf(answer, \"%d\", &jury) != 1) return 43;\n"
    "    for (fscanf(in, \"%d\", &n); n-- && fscanf(in, \"%d\", &a) == 1;) if (own < a) return "
    "43;\n"
    "    return own <= jury ? 42 : 43;\n"
    "}\n";

TEST(solution_beats_the_jury)
{
    make_problem(DESCRIBED REFERENCE "    checker: {sources: [check.c], convention: icpc}\n",
                 WORDS(WRONG_BELOW_ZERO("a"), RIGHT("b"), RIGHT("c")));
    put("check.c", LEAST_BOUND_CHECKER);
    Result result = search(1);
    const char *beaten = finding(result, "beats_jury", "accepted/a.c");

    assert_string_equal(field(result, beaten, "input"), "1\n-1\n");
    EXPECT_IN(EXPECT_STATUS(replay(result, beaten), 1).out, "accepted/a.c");
}

static const struct {
    const char *name, *settings, *extra_file, *cause;
} WITHOUT_INPUTS[] = {
    {"no validator", REFERENCE, NULL, "no validator"},
    {"a validator that is set aside", DESCRIBED REFERENCE "    package: {files: kept}\n",
     "kept/input_validators/check.viva", "a validator is set aside"},
};

/* The sanitizers still have the stored cases. */
TABLE(nobody_is_blamed_for_an_input_that_may_be_invalid, WITHOUT_INPUTS)
{
    make_problem(row->settings, WORDS(RIGHT("a"), WRONG_BELOW_ZERO("b")));
    if (row->extra_file)
        put(row->extra_file, "<n>;\n");
    Result result = search(0);

    EXPECT_AT(result, "findings", "[]");
    EXPECT_AT(result, "sound", "false");
    EXPECT_IN(at(result, "problems.0.unchecked"), row->cause);
    EXPECT_IN(at(result, "problems.0.grounds"),
              "no undefined behaviour on 4 of the 4 stored cases");
}
