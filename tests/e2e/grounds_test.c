/* What a search may claim, and what it may store. */
#include "harness/harness.h"

#define PROGRAM(body) \
    "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **w) {\n" body "\n}"
#define PAIR "a b; where; 0 <= a, b <= 50"
#define ON_PAIR(body) PROGRAM("int a = 0, b = 0; scanf(\"%d %d\", &a, &b);\n" body)
#define PRINTS(value) ON_PAIR("printf(\"%d\\n\", " value ");")
#define RIGHT PRINTS("a + b")
#define WRONG_FROM_20 PRINTS("a + b + (a >= 20)")
#define ENDLESS ON_PAIR("for (volatile int stuck = 1; stuck;) {}")

static const struct {
    const char *name, *description, *program, *error;
} HOPELESS[] = {
    {"a sample for a description", "3 4", RIGHT, "allows only one input"},
    {"nobody prints", PAIR, "int main() {}", "ever prints anything"},
    {"both write a file", PAIR, PROGRAM("freopen(\"sum.out\", \"w\", stdout); puts(\"1\");"),
     "writes the file sum.out"},
};

TABLE(a_search_that_could_find_nothing_is_an_error, HOPELESS)
{
    put("my.c", row->program);
    EXPECT_IN(at(EXPECT_EXIT(2, "stress", "--input", row->description, "--ref", "my.c", "my.c",
                             "--count", "3", "--no-feedback", "--json"),
                 "error"),
              row->error);
    EXPECT_IN(EXPECT_EXIT(2, "debug", "--input", row->description, "--ref", "my.c", "my.c",
                          "--time", "1s")
                  .err,
              row->error);
}

TEST(no_failure_comes_with_its_evidence)
{
    put("my.c", RIGHT);
    put("valid.c", ON_PAIR("return a < 3 && b < 3 ? 42 : 43;"));
    Result result =
        EXPECT_EXIT(0, "stress", "--input", PAIR, "--ref", "my.c", "--validator", "valid.c", "my.c",
                    "--count", "150", "--seed", "1", "--no-feedback", "--json");
    EXPECT_AT(result, "evidence.compared", "9");
    EXPECT_AT(result, "evidence.different_answers", "5");
    EXPECT_AT(result, "evidence.largest_bytes", "4");
    assert_true(number_at(result, "evidence.rejected") > 0);
    EXPECT_AT(result, "evidence.gaps.0", "a never passed 2, and may reach 50");
}

TEST(only_inputs_that_were_run_are_counted)
{
    put("my.c", RIGHT);
#define ON_FOUR(...)                                                                           \
    EXPECT_EXIT(0, "stress", "--input", "a b; where; 0 <= a, b <= 1", "--ref", "my.c", "my.c", \
                "-j1", "--no-feedback", __VA_ARGS__)                                           \
        .out
    EXPECT_IN(ON_FOUR("--time", "500ms"), "No failure in 4 inputs (");
    EXPECT_IN(ON_FOUR("--count", "100"), "No failure in 100 inputs, 4 of them different (");
    EXPECT_IN(ON_FOUR("--count", "1"), "No failure in 1 input (");
}

TEST(time_for_one_input_is_not_enough)
{
    put("right.c", RIGHT);
    put("my.c", "#include <unistd.h>\n" ON_PAIR("usleep(600000); printf(\"%d\\n\", a + b);"));
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--input", PAIR, "--ref", "right.c", "my.c", "-j1", "--time",
                          "500ms")
                  .err,
              "the time ran out");
}

TEST(a_wrong_answer_by_chance_is_found)
{
    put("right.c", RIGHT);
    put("my.c", "#include <time.h>\n" ON_PAIR(
                    "struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); srand(t.tv_nsec);"
                    "printf(\"%d\\n\", a + b + (rand() % 50 == 0));"));
    Result result = EXPECT_EXIT(1, "stress", "--input", PAIR, "--ref", "right.c", "my.c",
                                "--no-shrink", "--json");
    EXPECT_AT(result, "verdict", "WA");
    EXPECT_AT(result, "evidence.exhaustive", "false");
}

TEST(a_checker_judges_without_a_reference_unless_it_needs_the_answer)
{
    put("my.c", WRONG_FROM_20);
    put("alone.c", PROGRAM("int a, b, s; fscanf(fopen(w[1], \"r\"), \"%d %d\", &a, &b); return "
                           "scanf(\"%d\", &s) == 1 && s == a + b ? 42 : 43;"));
    Result result =
        EXPECT_EXIT(1, "stress", "--input", PAIR, "--checker", "alone.c", "my.c", "--json");
    EXPECT_AT(result, "input", "20 0\n");
    EXPECT_AT(result, "expected", "null");

    make_sum("    input: " PAIR "\n    checker: alone.c\n");
    EXPECT_AT(EXPECT_EXIT(1, "stress", "sum", "my.c", "--json"), "input", "20 0\n");
    put("alone.c", PROGRAM("int t = -1, s; fscanf(fopen(w[2], \"r\"), \"%d\", &t); return "
                           "scanf(\"%d\", &s) == 1 && s == t ? 42 : 43;"));
    put("lax.c", PROGRAM("int t, s; return fscanf(fopen(w[2], \"r\"), \"%d\", &t) < 1 || "
                         "(scanf(\"%d\", &s) == 1 && s == t) ? 42 : 43;"));
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--input", PAIR, "--checker", "lax.c", "my.c", "--count",
                          "9", "--no-feedback")
                  .err,
              "it compares with the answer, and there is none");
    put("lax.c", PROGRAM("return 42;"));
    EXPECT_IN(
        EXPECT_EXIT(2, "stress", "--input", PAIR, "--checker", "lax.c", "my.c", "--count=9").err,
        "accepts any output");
    result = EXPECT_EXIT(0, "stress", "sum", "my.c", "--count", "30", "--no-feedback", "--json");
    EXPECT_AT(result, "evidence.compared", "0");
    EXPECT_IN(at(result, "evidence.doubts"), "there is no reference");
}

TEST(undefined_behaviour_is_a_finding_but_a_wrong_answer_comes_first)
{
    put("ref.c", RIGHT);
    put("my.c", ON_PAIR("volatile int big = 2147483600; big += a;\nprintf(\"%d\\n\", a + b);"));
    put("gen.c", PROGRAM("srand(atoi(w[1])); printf(\"%d 7\\n\", 30 + rand() % 21);"));
    Result result = EXPECT_EXIT(1, "stress", "--input", PAIR, "--ref", "ref.c", "my.c", "--count",
                                "80", "--seed", "1", "--json");
    EXPECT_AT(result, "verdict", "UB");
    EXPECT_AT(result, "input", "48 0\n");
    EXPECT_IN(at(result, "message"), "my.c:5: signed integer overflow");
    EXPECT_IN(EXPECT_STATUS(TOOL("sh", "-c", at(result, "replay")), 1).out, "Undefined behaviour");
    EXPECT_AT(EXPECT_EXIT(1, "stress", "--gen", "gen.c", "--ref", "ref.c", "my.c", "--count", "60",
                          "--seed", "1", "--json"),
              "verdict", "UB");

    put("tests/1.in", "49 1\n");
    put("tests/1.ans", "50\n");
    result = EXPECT_EXIT(1, "debug", "--cases", "tests", "my.c", "--json");
    EXPECT_AT(result, "verdict", "UB");
    EXPECT_AT(result, "case", "1");
    EXPECT_AT(result, "suspects.0.line", "5");

    put("ref.c", PRINTS("a + b + (a == 3 && b == 17)"));
    EXPECT_AT(EXPECT_EXIT(1, "stress", "--input", PAIR, "--ref", "ref.c", "my.c", "--time", "1m",
                          "--json"),
              "verdict", "WA");
}

/* Any of these would run for an hour if the cutoff did not end it. */
TEST(the_time_ends_a_run_that_is_under_way)
{
    put("ref.c", RIGHT);
    put("stuck.c", ENDLESS);
    put("given.in", "1 2\n");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--input", PAIR, "--ref", "ref.c", "stuck.c", "--time-limit",
                          "3600s", "--time", "1ms")
                  .err,
              "the time ran out");
    EXPECT_IN(EXPECT_EXIT(2, "shrink", "--ref", "ref.c", "stuck.c", "given.in", "--time-limit",
                          "3600s", "--time", "1ms")
                  .err,
              "the time ran out");
    make_sum("    time_limit: 3600s\n    reference: ref.c\n    input: " PAIR "\n");
    EXPECT_IN(EXPECT_EXIT(2, "debug", "sum", "stuck.c", "--time", "1ms").err, "the time ran out");
    put("submissions/sum/time_limit_exceeded/stuck.c", ENDLESS);
    EXPECT_IN(EXPECT_EXIT(2, "harden", "sum", "--time", "1ms").err, "the time ran out");
}

TEST(without_a_validator_the_generators_own_input_is_saved)
{
    put("ref.c", RIGHT);
    put("my.c", WRONG_FROM_20);
    put("gen.c", PROGRAM("printf(\"47 %d\\n\", 11 + atoi(w[1]) % 9);"));
    make_sum("    reference: ref.c\n    generator: gen.c\n");
    Result result = EXPECT_EXIT(1, "stress", "sum", "my.c", "--save", "--json");
    assert_string_not_equal(at(result, "input"), at(result, "original"));
    assert_string_equal(slurp(format("cases/sum/%s.in", at(result, "saved"))),
                        at(result, "original"));
}

static void make_described_sum(const char *more)
{
    put("ref.c", RIGHT);
    put("submissions/sum/wrong_answer/big.c", WRONG_FROM_20);
    make_sum(format("    reference: ref.c\n    input: " PAIR "\n%s", more));
}

TEST(nothing_is_stored_while_an_accepted_solution_disagrees)
{
    need("python3");
    make_described_sum("");
    put("submissions/sum/accepted/other.py",
        "a, b = map(int, input().split())\nprint(min(a, 15) + b)\n");
    const char *before = fingerprint("cases");
    Result result = EXPECT_EXIT(1, "harden", "sum", "--count", "100", "--seed", "1", "--json");
    EXPECT_AT(result, "accepted_solution_fails", "16 0\n");
    EXPECT_AT(result, "disagreement.file", "accepted/other.py");
    EXPECT_AT(result, "added", "[]");
    result = EXPECT_EXIT(1, "stress", "sum", "submissions/sum/wrong_answer/big.c", "--save",
                         "--no-diagnosis", "--json");
    EXPECT_IN(at(result, "not_saved"), "accepted/other.py gets WA");
    assert_string_equal(fingerprint("cases"), before);
}

TEST(options_do_not_loosen_what_is_stored)
{
    make_described_sum("");
    put("my.c", PRINTS("a + b + (a > 50)"));
    Result result =
        EXPECT_EXIT(1, "stress", "sum", "my.c", "--input", "a b; where; 0 <= a, b <= 99", "--save",
                    "--no-diagnosis", "--json");
    EXPECT_IN(at(result, "not_saved"), "would be invalid");
}

TEST(nothing_is_stored_while_a_validator_cannot_run)
{
    make_described_sum("    package: {files: kept}\n");
    put("kept/input_validators/bounds.viva", "<a (a < 9)> <b>;\n");
    EXPECT_IN(EXPECT_EXIT(2, "harden", "sum").err, "bounds.viva: this validator was set aside");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "sum", "submissions/sum/wrong_answer/big.c", "--save").err,
              "bounds.viva: this validator was set aside");
}

TEST(a_new_case_joins_a_group_in_which_it_is_valid)
{
    make_described_sum("    validator: valid.c\n    overrides: [{cases: [low/*, '1'], "
                       "validator_args: ['9']}, {cases: [high/*], validator_args: ['30']}]\n"
                       "    groups: [{name: low, cases: [low/*, '1'], points: 1}, {name: high, "
                       "cases: [high/*], points: 2}]\n");
    put("valid.c", ON_PAIR("return c == 2 && a <= atoi(w[1]) ? 42 : 43;"));
    put("cases/sum/low/1.in", "9 10\n");
    put("cases/sum/low/1.ans", "19\n");
    put("cases/sum/high/1.in", "12 1\n");
    put("cases/sum/high/1.ans", "13\n");
    put("submissions/sum/wrong_answer/beyond.c", PRINTS("a + b + (a > 30)"));
    Result result =
        EXPECT_EXIT(1, "harden", "sum", "--count", "150", "--seed", "1", "--no-feedback", "--json");
    EXPECT_AT(result, "uncaught", "[\"wrong_answer/beyond.c\"]");
    EXPECT_IN(slurp("cases/sum/manifest.jsonl"), "\"high/harden-");
    EXPECT_EXIT(0, "validate", "sum");
    EXPECT_AT(EXPECT_EXIT(1, "grade", "sum", "submissions/sum/wrong_answer/big.c", "--json"),
              "submissions.0.score", "1");
}

TEST(every_input_is_tried_where_there_are_few)
{
    put("my.c", RIGHT);
    Result result = EXPECT_EXIT(0, "stress", "--input", "a b; where; 1 <= a, b <= 20", "--ref",
                                "my.c", "my.c", "-j", "3", "--time", "60s", "--json");
    EXPECT_AT(result, "evidence.exhaustive", "true");
    EXPECT_AT(result, "evidence.covered.0", "every input");
    EXPECT_AT(result, "evidence.compared", "400");
    assert_true(number_at(result, "evidence.sanitized") > 0);
    assert_true(number_at(result, "seconds") < 30);
}
