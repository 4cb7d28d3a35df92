#include "harness/harness.h"

#define INPUT \
    "# Task\nSolve it.\n## Input\nThe only line contains an integer $n$ ($1 \\le n \\le 9$).\n"
#define SEVERAL "Print a divisor of $n$. If there are several answers, print any of them."
#define WITHIN "Print $n/3$. Its absolute or relative error must be at most $10^{-4}$."
#define ANY_CASE "Print YES or NO. You may print each letter in any case (upper or lower)."
#define PRINTING(what) "n = int(input())\nprint(" what ")\n"
#define DIGIT "n; where; 1 <= n <= 9"

static void make_problem(const char *output, const char *settings, const char *answer)
{
    put("config.yaml",
        format("problems:\n  p:\n    statement: st.md\n    input: '" DIGIT "'\n%s", settings));
    put("st.md", format(INPUT "## Output\n%s\n", output));
    put("cases/p/1.in", "7\n");
    put("cases/p/1.ans", answer);
}

static const struct {
    const char *name, *output, *compare, *answer;
    const char *kind, *doubt; /* A flaw's kind, or a part of what is not checked; or neither. */
} COMPARISONS[] = {
    {"several answers", SEVERAL, NULL, "7\n", .kind = "strict_checker"},
    {"any order", "Print the divisors of $n$ in any order.", NULL, "1 7\n", NULL, "in any order"},
    {"one answer", "Print the largest divisor of $n$.", NULL, .answer = "7\n"},
    {"no tolerance", WITHIN, NULL, "2.333333\n", .kind = "strict_checker"},
    {"no tolerance and no decimal", WITHIN, NULL, "2\n", NULL, "allows no error"},
    {"narrow", WITHIN, "absolute_tolerance: 1e-6", "2.333333\n", .kind = "strict_checker"},
    {"not relative", WITHIN, "absolute_tolerance: 1e-4", "2.333333\n", .kind = "strict_checker"},
    {"as stated", WITHIN, "absolute_tolerance: 1e-4, relative_tolerance: 1e-4",
     .answer = "2.333333\n"},
    {"a little wide", WITHIN, "absolute_tolerance: 1e-3, relative_tolerance: 1e-3",
     .answer = "2.333333\n"},
    {"far too wide", WITHIN, "absolute_tolerance: 0.1", "2.333333\n", .kind = "lax_checker"},
    {"any answer within the error",
     "Any answer with an absolute error of at most $10^{-4}$ will be accepted.",
     "absolute_tolerance: 1e-4", .answer = "2.333333\n"},
    {"letter case", ANY_CASE, NULL, "YES\n", .kind = "strict_checker"},
    {"letter case ignored", ANY_CASE, "ignore_case: true", .answer = "YES\n"},
};

TABLE(comparison_is_held_against_the_statement, COMPARISONS)
{
    make_problem(row->output, row->compare ? format("    compare: {%s}\n", row->compare) : "",
                 row->answer);
    Result result = EXPECT_EXIT(row->kind != NULL, "verify", "--json");

    if (row->kind) {
        EXPECT_AT(result, "findings.0.kind", row->kind);
        EXPECT_IN(at(result, "findings.0.detail"), "The statement says: ");
    }
    if (row->doubt)
        EXPECT_IN(at(result, "problems.0.unchecked"), row->doubt);
    else
        EXPECT_NOT_IN(at(result, "problems.0.unchecked"), "how outputs are compared");
}

TEST(files_that_are_never_run_are_named)
{
    static const char *const harmless[] = {"README", "notes.txt", "a.h", "1.in", "a.py~", ".keep"};

    need("python3");
    make_problem("Print $n$.", "    reference: submissions/p/accepted/a.py\n", "7\n");
    put("submissions/p/accepted/a.py", PRINTING("n"));
    put("submissions/p/accepted/b.py", PRINTING("n + 0"));
    put("submissions/p/accepted/c.unknown", "0\n");
    put("submissions/p/wrong_answer/folder/d.unknown", "0\n");
    for (size_t i = 0; i < COUNT(harmless); i++)
        put(format("submissions/p/accepted/%s", harmless[i]), "\n");

    const char *unchecked = at(GAUNTLET("verify", "--json"), "problems.0.unchecked");
    EXPECT_IN(unchecked, "accepted/c.unknown: ");
    EXPECT_IN(unchecked, "wrong_answer/folder/d.unknown: ");
    for (size_t i = 0; i < COUNT(harmless); i++)
        EXPECT_NOT_IN(unchecked, harmless[i]);

    const char *doubts = at(EXPECT_EXIT(0, "stress", "p", "--count", "9", "--seed", "1", "--json"),
                            "evidence.doubts");
    EXPECT_IN(doubts, "accepted/c.unknown took no part");
    EXPECT_NOT_IN(doubts, "d.unknown");
    EXPECT_IN(GAUNTLET("harden", "p", "--time", "1s").err, "d.unknown takes no part");
}

TEST(stress_runs_the_programs_of_a_folder_against_each_other)
{
    need("python3");
    put("f/a.py", PRINTING("n"));
    put("f/b.py", PRINTING("n + 1"));
    Result result = EXPECT_EXIT(1, "stress", "--input", DIGIT, "f", "--count", "3", "--json");

    assert_int_equal(json_array_size(value_at(result, "sides")), 2);
    EXPECT_NOT_IN(result.err, "With no reference");
}

static const struct {
    const char *name, *first, *second;
    bool has_hint;
} NEAR_OUTPUTS[] = {
    {"last digits", PRINTING("n + 1 / 3"), PRINTING("'%.9f' % (n + 1 / 3)"), true},
    {"first digits", PRINTING("n + 1 / 3"), PRINTING("n + 1 / 4"), false},
    {"large integers", PRINTING("n + 10**12"), PRINTING("n + 10**12 + 1"), false},
};

TABLE(stress_suggests_a_tolerance, NEAR_OUTPUTS)
{
    need("python3");
    put("a.py", row->first);
    put("b.py", row->second);
    Result several = EXPECT_EXIT(1, "stress", "--input", DIGIT, "--no-shrink", "a.py", "b.py");
    Result one = EXPECT_EXIT(1, "stress", "--input", DIGIT, "--no-shrink", "a.py", "--ref", "b.py");

    assert_int_equal(strstr(several.out, "--tolerance") != NULL, row->has_hint);
    assert_int_equal(strstr(one.out, "--tolerance") != NULL, row->has_hint);
}

TEST(lax_validator_says_what_its_replay_prints)
{
    make_problem("Print $n$.", "", "7\n");
    put("reference/p/self_tests/invalid_input/fine.in", "5\n");
    Result result = EXPECT_EXIT(1, "verify", "--json");

    EXPECT_AT(result, "findings.0.kind", "lax_validator");
    EXPECT_IN(at(result, "findings.0.detail"), "The replay prints \"valid\"");
}

TEST(valid_self_tests_may_have_a_byte_order_mark)
{
    make_problem("Print $n$.", "", "7\n");
    put("reference/p/self_tests/valid_output/a.in", "\357\273\2775\n");
    put("reference/p/self_tests/valid_output/a.ans", "5\n");
    put("reference/p/self_tests/valid_output/a.out", "\357\273\2775\n");

    EXPECT_IN(at(EXPECT_EXIT(0, "verify", "--json"), "problems.0.grounds"), "1 of 1 self-test");
}
