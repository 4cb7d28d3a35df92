/* --statement in each command, and a problem that is described by its statement. */
#include "harness/harness.h"

#define ON_PAIR(body) \
    "#include <stdio.h>\nint main() {\nint a = 0, b = 0; scanf(\"%d %d\", &a, &b);\n" body "\n}"
#define RIGHT ON_PAIR("printf(\"%d\\n\", a + b);")
/* One more from 20 on, where the first sample is not. */
#define WRONG ON_PAIR("printf(\"%d\\n\", a + b + (a >= 20));")
#define CRASHES ON_PAIR("printf(\"%d\\n\", a + b + 1); return a == 37;")

#define BOUNDS "- $1 \\le A \\le 50$\n- $1 \\le B \\le 50$\n"
#define PROMISE "It is guaranteed that the otter can carry $A$ pebbles."
#define SUM "Print the total."
#define SAMPLE(number, input, output)                                               \
    "## Sample Input " number "\n\n```\n" input "\n```\n\n## Sample Output " number \
    "\n\n```\n" output "\n```\n\n"
#define FIRST_SAMPLE SAMPLE("1", "1 2", "3")

static void put_statement(const char *path, const char *constraints, const char *output,
                          const char *samples)
{
    put(path, format("# Pebbles\n\nTime Limit: 3 sec / Memory Limit: 512 MB\n\n"
                     "An otter has two heaps of pebbles, and it wants to know how many there are "
                     "in all.\n\n## Constraints\n\n%s\n## Input\n\n"
                     "```\n$A$ $B$\n```\n\n"
                     "## Output\n\n%s\n\n%s",
                     constraints, output, samples));
    put("right.c", RIGHT);
    put("wrong.c", WRONG);
}

TEST(the_printed_description_can_be_used_as_it_is)
{
    put_statement("p.md", BOUNDS, SUM " Its absolute error may be $10^{-3}$.", FIRST_SAMPLE);
    Result result = EXPECT_EXIT(0, "describe", "--statement", "p.md");
    EXPECT_IN(result.out,
              "--time-limit 3s --memory-limit 512MiB --compare absolute_tolerance=0.001");
    put("format.txt", result.out);
    put("good.in", "50 1\n");
    put("bad.in", "51 1\n");
    EXPECT_EXIT(0, "validate", "--input", "format.txt", "good.in");
    EXPECT_EXIT(1, "validate", "--input", "format.txt", "bad.in");
    EXPECT_EXIT(1, "validate", "--statement", "p.md", "bad.in");
    EXPECT_EXIT(1, "validate", "--input", "format.txt", "--where", "A < B", "good.in");
    assert_string_equal(
        TOOL("sh", "-c", "\"$0\" describe --statement - < p.md", gauntlet_path()).out, result.out);
}

TEST(what_is_unread_is_listed_by_every_command)
{
    put_statement("p.md", BOUNDS "- " PROMISE "\n", SUM, FIRST_SAMPLE);
    Result result = EXPECT_EXIT(1, "describe", "--statement", "p.md", "--json");
    EXPECT_AT(result, "samples", "1");
    EXPECT_IN(at(result, "unread.0"), "the otter can carry");
    EXPECT_IN(EXPECT_EXIT(0, "gen", "--statement", "p.md").err, "the otter can carry");
    result = EXPECT_EXIT(1, "stress", "--statement", "p.md", "--ref", "right.c", "wrong.c",
                         "--no-feedback");
    EXPECT_IN(result.out, "20 1        expected 21, printed 22");
    EXPECT_IN(result.out, "This input may break what was not understood");
    result = EXPECT_EXIT(0, "stress", "--statement", "p.md", "--ref", "right.c", "right.c",
                         "--no-feedback", "--count", "20", "--json");
    EXPECT_IN(at(result, "unread.0"), "the otter can carry");
    EXPECT_AT(result, "evidence.samples.reference_passed", "1");
}

TEST(a_missing_bound_is_refused_with_a_draft_and_can_be_given)
{
    put_statement("p.md", "- $1 \\le A \\le 50$\n", SUM, FIRST_SAMPLE);
    Result result = EXPECT_EXIT(2, "describe", "--statement", "p.md");
    EXPECT_IN(result.err, "1 <= A <= 50");
    EXPECT_IN(result.err, "--where");
    assert_string_equal(result.out, "");
    EXPECT_IN(EXPECT_EXIT(0, "describe", "--statement", "p.md", "--where", "1 <= B <= 9").out,
              "1 <= B <= 9");
    EXPECT_IN(EXPECT_EXIT(2, "describe", "--statement", "p.md", "--where", "5 <= B <= 9").err,
              "the added rules do not fit: sample 1");
}

TEST(what_is_no_statement_is_refused)
{
    put("p.pdf", "%PDF-1.5\n");
    EXPECT_IN(EXPECT_EXIT(2, "describe", "--statement", "p.pdf").err, "p.pdf: it is a PDF");
    EXPECT_IN(EXPECT_EXIT(2, "describe", "--statement", "/dev/zero").err, "smaller than 1 MiB");
    EXPECT_IN(EXPECT_EXIT(2, "gen", "--statement", "none.md").err, "none.md");
    EXPECT_IN(EXPECT_EXIT(2, "gen", "--statement", "p.pdf", "--input", "a; b").err, "not both");
    EXPECT_IN(EXPECT_EXIT(2, "gen", "--where", "a < b").err, "--where goes with");
}

TEST(samples_show_a_wrong_answer_and_a_wrong_reference)
{
    put_statement("p.md", BOUNDS, SUM, FIRST_SAMPLE SAMPLE("2", "30 5", "35"));
    EXPECT_IN(EXPECT_EXIT(1, "stress", "--statement", "p.md", "wrong.c").out,
              "Wrong answer on sample 2 of p.md");
    EXPECT_IN(EXPECT_EXIT(3, "stress", "--statement", "p.md", "--ref", "wrong.c", "right.c").err,
              "the reference wrong.c fails sample 2 of p.md");
}

TEST(debug_starts_from_the_samples)
{
    put_statement("p.md", BOUNDS "- " PROMISE "\n", SUM, SAMPLE("1", "30 5", "35"));
    Result result =
        EXPECT_EXIT(1, "debug", "--statement", "p.md", "wrong.c", "--json", "--time", "2s");
    EXPECT_AT(result, "case", "sample 1 of p.md");
    EXPECT_IN(at(result, "unread.0"), "the otter can carry");
}

TEST(a_package_has_its_samples_beside_the_statement)
{
    put_statement("p/statement/problem.md", BOUNDS, SUM, "");
    put("p/data/sample/1.in", "30 5\r\n");
    put("p/data/sample/1.ans", "35\r\n");
    EXPECT_AT(
        EXPECT_EXIT(1, "stress", "--statement", "p/statement/problem.md", "wrong.c", "--json"),
        "input", "30 5\n");
}

TEST(the_statement_says_how_to_compare_unless_an_option_does)
{
    put_statement("p.md", BOUNDS, SUM " Its relative error may be 0.1.", SAMPLE("1", "30 5", "35"));
    EXPECT_EXIT(0, "stress", "--statement", "p.md", "--ref", "right.c", "wrong.c", "--count", "30",
                "--no-feedback");
    EXPECT_EXIT(1, "stress", "--statement", "p.md", "--compare", "tokens", "wrong.c");
}

TEST(one_of_several_answers_is_not_called_wrong)
{
    put_statement("p.md", BOUNDS, "Print any number that is at least the total.",
                  SAMPLE("1", "1 2", "7"));
    put("crashes.c", CRASHES);
    Result result = EXPECT_EXIT(2, "stress", "--statement", "p.md", "--ref", "right.c", "wrong.c",
                                "--count", "50", "--seed", "1", "--no-feedback", "--json");
    EXPECT_IN(result.err, "Print any number");
    EXPECT_IN(at(result, "checker_needed"), "Print any number");
    EXPECT_AT(result, "found", "false");
    EXPECT_AT(result, "verdict", "null");
    EXPECT_AT(result, "input", "20 1\n");
    result = EXPECT_EXIT(1, "stress", "--statement", "p.md", "--ref", "right.c", "crashes.c",
                         "--no-feedback", "--json");
    EXPECT_AT(result, "verdict", "RE");
}

TEST(denying_a_solution_is_wrong_even_among_several_answers)
{
    put_statement("p.md", BOUNDS, "Print any large number. If there is no such number, print `No`.",
                  SAMPLE("1", "1 2", "7"));
    put("denies.c", ON_PAIR("a >= 37 ? puts(\"No\") : printf(\"%d\\n\", a + b + 1);"));
    Result result = EXPECT_EXIT(1, "stress", "--statement", "p.md", "--ref", "right.c", "denies.c",
                                "--no-feedback", "--json");
    EXPECT_AT(result, "verdict", "WA");
    EXPECT_AT(result, "input", "37 1\n");
}

TEST(a_new_problem_with_several_answers_is_not_graded_without_a_checker)
{
    put_statement("p.md", BOUNDS, "Print any large number.", SAMPLE("1", "1 2", "7"));
    EXPECT_EXIT(0, "new", "pebbles", "--statement", "p.md");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "pebbles", "right.c").err, "Print any large number");
    EXPECT_EXIT(1, "grade", "pebbles", "--compare", "tokens", "right.c");
}

TEST(an_input_that_may_break_an_unread_sentence_does_not_blame_the_reference)
{
    put("fussy.c", ON_PAIR("printf(\"%d\\n\", a + b); return a > 25;"));
    put_statement("p.md", BOUNDS "- " PROMISE "\n", SUM, FIRST_SAMPLE);
    EXPECT_IN(EXPECT_EXIT(0, "stress", "--statement", "p.md", "--ref", "fussy.c", "right.c",
                          "--count", "60", "--seed", "1", "--no-feedback")
                  .out,
              "were passed over");
    put_statement("p.md", BOUNDS, SUM, FIRST_SAMPLE);
    EXPECT_EXIT(3, "stress", "--statement", "p.md", "--ref", "fussy.c", "right.c", "--no-feedback");
}

TEST(a_new_problem_has_what_the_statement_says)
{
    put_statement("p.md", BOUNDS "- " PROMISE "\n", SUM " It may be in any case.",
                  SAMPLE("1", "30 5", "35"));
    EXPECT_IN(EXPECT_EXIT(0, "new", "pebbles", "--statement", "p.md").out, "gauntlet gen pebbles");
    EXPECT_IN(slurp("config.yaml"), "\n      # Not understood: It is guaranteed that the otter");
    EXPECT_IN(slurp("config.yaml"), "time_limit: 3s");
    EXPECT_IN(slurp("config.yaml"), "output_limit: 64MiB");
    EXPECT_IN(slurp("config.yaml"), "ignore_case");
    assert_string_equal(slurp("reference/pebbles/statement.md"), slurp("p.md"));
    EXPECT_EXIT(0, "grade", "pebbles", "right.c");
    EXPECT_EXIT(1, "grade", "pebbles", "wrong.c");

    put_statement("q.md", BOUNDS, SUM, FIRST_SAMPLE);
    EXPECT_EXIT(0, "new", "more", "--statement", "q.md", "--ref", "right.c");
    EXPECT_EXIT(1, "grade", "more", "wrong.c");
}

static void put_workspace(const char *constraints)
{
    put_statement("p.md", constraints, SUM, "");
    put("config.yaml", "format: 1\nproblems:\n  p:\n    statement: p.md\n    reference: right.c\n");
    put("cases/p/sample-1.in", "1 2\n");
    put("cases/p/sample-1.ans", "3\n");
}

TEST(a_problem_without_input_is_described_by_its_statement)
{
    put_workspace(BOUNDS);
    EXPECT_IN(EXPECT_EXIT(0, "describe", "p").out, "1 <= A <= 50");
    EXPECT_AT(EXPECT_EXIT(1, "stress", "p", "wrong.c", "--no-feedback", "--json"), "input",
              "20 1\n");
    put("big.in", "44 33\n");
    EXPECT_AT(EXPECT_EXIT(1, "shrink", "p", "wrong.c", "big.in", "--json"), "input", "20 1\n");

    put("cases/p/large.in", "70 2\n");
    put("cases/p/large.ans", "72\n");
    Result result = EXPECT_EXIT(0, "describe", "p");
    EXPECT_IN(result.err, "rejects the case large");
    EXPECT_IN(result.out, "# guess");
}

TEST(harden_goes_by_a_statement_only_if_all_is_read_or_validated)
{
    put_workspace(BOUNDS "- " PROMISE "\n");
    put("submissions/p/wrong_answer/wrong.c", WRONG);
    const char *before = fingerprint("cases");
    EXPECT_IN(GAUNTLET("harden", "p", "--count", "200", "--no-feedback").err,
              "no validator sees to");
    assert_string_equal(fingerprint("cases"), before);

    put("valid.c", ON_PAIR("return a >= 1 && a <= 50 && b >= 7 - 5 * (a == 1) ? 42 : 43;"));
    edit("config.yaml", "    reference", "    validator: valid.c\n    reference");
    EXPECT_IN(EXPECT_EXIT(0, "harden", "p", "--count", "200", "--no-feedback").err,
              "read from its statement");
    EXPECT_EXIT(0, "validate", "p");
    EXPECT_EXIT(1, "grade", "p", "wrong.c");
}
