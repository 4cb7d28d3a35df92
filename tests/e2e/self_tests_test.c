/* Self-tests, answer validators, and what `import` leaves for `verify` to name. */
#include "harness/package.h"

#include <unistd.h>

#define TESTS "reference/sum/self_tests/"

/* It takes a number up to its argument, or up to 999. */
static const char ANSWER_VALIDATOR[] =
    MAIN("if (!fopen(w[1], \"r\")) return 1; scanf(\"%d\", &a); fputs(\"too large\", stderr); "
         "return a <= (n > 2 ? atoi(w[2]) : 999) ? 42 : 43;");

/* It allows an error as large as its argument, and dies of a negative output. */
static const char CHECKER[] =
    MAIN("fscanf(fopen(w[2], \"r\"), \"%d\", &b); if (scanf(\"%d\", &a) != 1 || scanf(\" %*c\") != "
         "EOF) return 43; if (a == -77) abort(); "
         "return labs((long)a - b) <= (n > 4 ? atoi(w[4]) : 0) ? 42 : 43;");

/* The problem's list of that name, as JSON. */
static const char *listed(Result result, const char *name)
{
    return at(result, format("problems.0.%s", name));
}

/* Whatever its status, which other checks have a part in. */
static Result verify(const char *workspace, const char *problem)
{
    Result result = GAUNTLET("-C", workspace, "verify", problem, "--json");

    EXPECT(result.status <= 1 && result.json, "%s", result.err);
    return result;
}

/* The kind of the hole that the test has made, or "". */
static const char *hole_of(Result result, const char *test)
{
    const json_t *holes = value_at(result, "findings");

    for (size_t i = 0; i < json_array_size(holes); i++)
        if (text_ends_with(at(result, format("findings.%zu.summary", i)), test))
            return at(result, format("findings.%zu.kind", i));
    return "";
}

static void put_test(const char *start, const char *input, const char *answer, const char *output)
{
    put(format("%s.in", start), input);
    if (answer)
        put(format("%s.ans", start), answer);
    if (output)
        put(format("%s.out", start), output);
}

TEST(each_failed_test_is_a_hole_of_its_kind)
{
    static const char *const expected[][2] = {{"invalid_input/lax", "lax_validator"},
                                              {"invalid_output/lax", "lax_checker"},
                                              {"invalid_output/dies", "checker_crash"},
                                              {"invalid_output/no_input", "strict_validator"},
                                              {"valid_output/strict", "strict_checker"},
                                              {"invalid_answer/lax", "lax_validator"},
                                              {"invalid_input/fine", ""},
                                              {"valid_output/near/fine", ""},
                                              {"invalid_answer/fine", ""}};

    make_package(CURRENT);
    put("sum/output_validator/check.c", CHECKER);
    put("sum/answer_validators/form.c", ANSWER_VALIDATOR);
    put_test("sum/data/invalid_input/lax", "7 2\n", NULL, NULL);
    put_test("sum/data/invalid_input/fine", "1000 2\n", NULL, NULL);
    put_test("sum/data/invalid_output/lax", "1 2\n", "3\n", "03\n");
    put_test("sum/data/invalid_output/dies", "1 2\n", "3\n", "-77\n");
    put_test("sum/data/invalid_output/no_input", "1000 2\n", "1002\n", "0\n");
    put_test("sum/data/valid_output/strict", "1 2\n", "3\n", "4\n");
    put_test("sum/data/valid_output/near/fine", "1 2\n", "3\n", "4\n");
    put("sum/data/valid_output/near/test_group.yaml", "output_validator_args: ['1']");
    put_test("sum/data/invalid_answer/lax", "1 2\n", "4\n", NULL);
    put_test("sum/data/invalid_answer/fine", "1 2\n", "1000\n", NULL);
    EXPECT_AT(IN_WORKSPACE(0, "import", "sum", "--json"), "warnings", "[]");
    Result result = IN_WORKSPACE(1, "verify", "--json");
    for (size_t i = 0; i < COUNT(expected); i++)
        assert_string_equal(hole_of(result, expected[i][0]), expected[i][1]);
    EXPECT_IN(listed(result, "grounds"), "3 of 9 self-tests pass");
    EXPECT_IN(listed(result, "grounds"), "form.c accepts 4 of 4 answers");
    EXPECT_IN(IN_WORKSPACE(0, "export", "sum", "--out", "again").err,
              "check.c: accepts the self-test invalid_output/lax");
}

TEST(flags_and_older_folders_survive_a_round_trip)
{
    make_package(CURRENT);
    put("sum/data/test_group.yaml", "input_validator_args: ['600']\n");
    put("sum/data/secret/test_group.yaml", "output_validator_args: [float_tolerance, '0.5']\n");
    put("sum/data/secret/large/test_group.yaml", "answer_validator_args: ['502']\n");
    put("sum/answer_validators/form.c", ANSWER_VALIDATOR);
    put_test("sum/data/invalid_inputs/inherits", "601 2\n", NULL, NULL);
    put_test("sum/data/invalid_input/inherits", "6 2\n", NULL, NULL);
    put("sum/data/invalid_input/inherits.yaml", "input_validator_args: {range: ['5']}\n");
    put_test("sum/data/bad/input", "700 2\n", NULL, NULL);
    put_test("sum/data/bad/answer", "1 2\n", "3\n", NULL);
    put("sum/data/bad/answer.yaml", "answer_validator_args: ['2']\n");
    put_test("sum/data/invalid_outputs/inexact", "1 2\n", "3\n", "3.1\n");
    put_test("sum/data/valid_output/inexact", "1 2\n", "3\n", "3.1\n");
    put("sum/data/valid_output/test_group.yaml", "output_validator_args: [float_tolerance, '0.2']");
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_IN(listed(verify("work", "sum"), "grounds"), "6 of 6 self-tests pass");
    IN_WORKSPACE(0, "export", "sum", "--out", "again");
    IN_WORKSPACE(0, "import", "again");
    Result result = verify("work", "again");
    EXPECT_IN(listed(result, "grounds"), "6 of 6 self-tests pass");
    EXPECT_IN(listed(result, "grounds"), "accepts 4 of 4 answers");
    put("work/cases/again/secret/large-1.ans", "502.1\n");
    edit("work/reference/again/self_tests/answer_validator_args.yaml", "502", "501");
    EXPECT_IN(listed(verify("work", "again"), "flaws"),
              "large-1.ans: the answer validator form.c rejects this answer: too large");
    EXPECT_IN(IN_WORKSPACE(1, "export", "again", "--out", "third").err, "has a flaw");
}

TEST(tests_are_written_out_included_and_generated)
{
    make_package(CURRENT);
    put("sum/generators/pair.c", MAIN("printf(\"%s 2\\n\", w[1]); return n > 2;"));
    put("sum/generators/wrong.c",
        MAIN("puts(\"1 2\"); fputs(\"4\\n\", fopen(\"testcase.out\", \"w\"));"));
    put("sum/generators/generators.yaml",
        "data:\n"
        "  secret: {data: {large: {data: {'1': ~}}}}\n"
        "  invalid_input:\n"
        "    data:\n"
        "      written: {in: 1000 2}\n"
        "      made: pair.c 2000\n"
        "      broken: pair.c 2000 more\n"
        "      absent: nothing.c\n"
        "      small: {test_group.yaml: {input_validator_args: ['9']}, include: [large]}\n"
        "  invalid_output: {data: {made: wrong.c}}\n");
    IN_WORKSPACE(0, "import", "sum");
    Result result = verify("work", "sum");
    EXPECT_IN(listed(result, "grounds"),
              "4 of 4 self-tests pass: 3 invalid_input, 1 invalid_output");
    EXPECT_IN(listed(result, "unchecked"), "invalid_input/broken.in: the generator");
    EXPECT_IN(listed(result, "unchecked"), "nothing.c cannot be run");
}

TEST(what_was_set_aside_is_named_and_excuses_the_rest)
{
    make_package(CURRENT);
    put("sum/input_validators/format.viva", "<a b>");
    put("sum/answer_validators/format.viva", "<a>");
    put("sum/answer_validators/mute.c", MAIN("return 0;"));
    put("sum/submissions/accepted/a.hs", "main = return ()");
    put("sum/submissions/accepted/README.md", "All are quick.");
    put("sum/submissions/top.c", SUM_IN_C);
    put("sum/submissions/submissions.yaml", "accepted/right.c: {message: Fine}\n");
    put("sum/data/secret/lost/test_group.yaml", "input_validator_args: []\n");
    put("sum/static_validator/check.c", "");
    put_test("sum/data/invalid_input/spaces", "1  2\n", NULL, NULL);
    put_test("sum/data/invalid_answer/spaces", "1 2\n", " 3\n", NULL);
    IN_WORKSPACE(0, "import", "sum");
    Result result = verify("work", "sum");
    const char *unchecked = listed(result, "unchecked");
    for (const char *const *part =
             WORDS("input_validators/format.viva: this validator was set aside",
                   "answer_validators/format.viva: this answer validator is not run",
                   "it exits with 0", "a.hs: this solution was set aside",
                   "submissions/top.c: ", "`message` is not supported",
                   "static_validator: ", "secret/lost: this group has settings but no case",
                   "invalid_input/spaces.in: only a validator that was set aside",
                   "invalid_answer/spaces.in: only an answer validator");
         *part; part++)
        EXPECT_IN(unchecked, *part);
    EXPECT_NOT_IN(unchecked, "README");
    assert_string_equal(hole_of(result, "/spaces"), "");
    EXPECT_AT(result, "problems.0.flaws", "[]");
}

TEST(what_an_earlier_release_kept_is_run_but_never_blamed)
{
    make_package(CURRENT);
    put("sum/README", "So that files are kept.");
    IN_WORKSPACE(0, "import", "sum");
    put("work/reference/sum/package/answer_validators/form.c", ANSWER_VALIDATOR);
    put_test("work/reference/sum/package/data/invalid_inputs/high", "1000 2\n", NULL, NULL);
    put_test("work/reference/sum/package/data/invalid_inputs/flagged", "7 2\n", NULL, NULL);
    Result result = verify("work", "sum");
    EXPECT_IN(listed(result, "grounds"), "1 of 2 self-tests pass");
    EXPECT_IN(listed(result, "grounds"), "accepts 4 of 4 answers");
    EXPECT_IN(listed(result, "unchecked"), "flagged.in: range.c accepts it, but may lack flags");
    assert_string_equal(hole_of(result, "/flagged"), "");
}

TEST(a_setter_writes_them_by_hand_and_students_never_see_them)
{
    make_sum("");
    put("reference/sum/sum.c", SUM_IN_C);
    put("config.yaml", "format: 1\nproblems:\n  sum:\n    reference: reference/sum\n"
                       "    input: 'a b; where; 0 <= a <= 9; 0 <= b <= 9'\n");
    put_test("cases/sum/sample/1", "2 2\n", "4\n", NULL);
    put_test(TESTS "invalid_input/ten", "10 2\n", NULL, NULL);
    put_test(TESTS "valid_input/nine", "9 9\n", NULL, NULL);
    put_test(TESTS "invalid_output/solved", "1 2\n", NULL, "4\n");
    put_test(TESTS "valid_output/point", "1 2\n", NULL, "3.0\n");
    put_test(TESTS "invalid/misplaced", "10 2\n", NULL, NULL);
    Result result = EXPECT_EXIT(1, "verify", "--json");
    EXPECT_IN(listed(result, "grounds"), "3 of 4 self-tests pass");
    assert_string_equal(hole_of(result, "valid_output/point"), "strict_checker");
    EXPECT_IN(listed(result, "unchecked"), "misplaced.in: it belongs to no self-test");
    put("reference/sum/answer_validators/form.c", ANSWER_VALIDATOR);
    put("main.c", SUM_IN_C);
    unlink("reference/sum/sum.c");
    edit("config.yaml", "reference: reference/sum",
         "reference: main.c\n    build: {with: reference/sum}");
    const char *bundled = EXPECT_EXIT(0, "bundle", "sum", "--out", "students").out;
    EXPECT_NOT_IN(bundled, "self_tests");
    EXPECT_NOT_IN(bundled, "form.c");
    put(TESTS "invalid_input/ten.yaml", "input_validator_arg: []\n");
    EXPECT_IN(EXPECT_EXIT(2, "verify").err, "ten.yaml:1:1");
}

#define PATTERNS(folder)                                                                   \
    "<input-path-pattern>" folder "/%02d</input-path-pattern><output-path-pattern>" folder \
    "/%02d.o</output-path-pattern><answer-path-pattern>" folder "/%02d.a</answer-path-pattern>"

TEST(polygons_tests_keep_their_verdicts_and_groups)
{
    put("sum/problem.xml",
        "<problem><judging><testset name='tests'><time-limit>1000</time-limit>"
        "<memory-limit>268435456</memory-limit>" PATTERNS(
            "tests") "<tests><test/></tests>"
                     "</testset></judging><assets><checker><source "
                     "path='check.c'/><testset>" PATTERNS(
                         "c") "<tests><test verdict='ok'/><test verdict='wrong-answer'/><test "
                              "verdict='crashed'/>"
                              "<test verdict='presentation-error'/><test "
                              "verdict='ok'/></tests></testset></checker>"
                              "<validators><validator><source path='val.c'/><testset>" PATTERNS(
                                  "v") "<tests><test verdict='valid'/><test verdict='invalid' "
                                       "testset='tests' group='1'/>"
                                       "</tests></testset></validator></"
                                       "validators><solutions><solution tag='main'>"
                                       "<source "
                                       "path='main.c'/></solution></solutions></assets></problem>");
    put("sum/main.c", SUM_IN_C);
    put("sum/val.c", MAIN("return scanf(\"%d %d\", &a, &b) != 2 || getchar() != 10 || "
                          "(n > 4 && a > 9) ? 3 : 0;"));
    put("sum/check.c", MAIN("fscanf(fopen(w[2], \"r\"), \"%d\", &a); fscanf(fopen(w[3], \"r\"), "
                            "\"%d\", &b); return b < 0 ? 3 : a != b;"));
    put("sum/tests/01", "1 2\n");
    put("sum/v/01", "10 2\r\n");
    put("sum/v/02", "10 2\r\n");
    const char *const tests[][3] = {
        {"", "3", "3"}, {"1 2\n", "3", "4"}, {"1 2\n", "-3", "3"}, {"1 2\n", "3", "3 3"}};
    for (size_t i = 0; i < COUNT(tests); i++) {
        put(format("sum/c/0%zu", i + 1), tests[i][0]);
        put(format("sum/c/0%zu.a", i + 1), tests[i][1]);
        put(format("sum/c/0%zu.o", i + 1), tests[i][2]);
    }
    IN_WORKSPACE(0, "import", "sum");
    Result result = IN_WORKSPACE(1, "verify", "--json");
    EXPECT_IN(listed(result, "grounds"), "5 of 6 self-tests pass");
    assert_string_equal(hole_of(result, "invalid_output/checker-04"), "lax_checker");
    EXPECT_IN(listed(result, "unchecked"), "test 5 of the checker: the package lacks c/05");
    EXPECT_IN(IN_WORKSPACE(0, "export", "sum", "--out", "again").err,
              "valid_output/checker-01 is left out: the format wants its input to be valid");
    EXPECT_IN(slurp("again/data/invalid_input/validator-02.yaml"), "--group");
    assert_int_equal(access("again/data/invalid_output/checker-02.out", R_OK), 0);
}

TEST(a_contests_repeated_warnings_are_folded)
{
    make_package("");
    put("sum/notes/a.txt", "");
    put("contest/contest.yaml", "");
    for (const char *const *name = WORDS("a", "b", "c"); *name; name++)
        EXPECT_STATUS(TOOL("cp", "-r", "sum", format("contest/%s", *name)), 0);
    const char *warnings = IN_WORKSPACE(0, "import", "contest").err;
    EXPECT_IN(warnings, "a: not imported");
    EXPECT_IN(warnings, "b, c: not imported");
    EXPECT_NOT_IN(warnings, "b: not imported");
}
