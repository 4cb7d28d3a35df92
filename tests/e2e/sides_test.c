/* `stress` and `shrink` with several solutions. */
#include "harness/harness.h"

#define PAIR "a b; where; 1 <= a, b <= 50"
#define QUICKLY "--seed", "1", "--count", "150", "--no-feedback", "--json"

/* It reads a and b. The name makes its source differ from any other. */
static void solution(const char *path, const char *body)
{
    put(path, format("const char *name = \"%s\";\n#include <stdio.h>\n#include <stdlib.h>\nint "
                     "main(void) { int a, b; "
                     "if (scanf(\"%%d %%d\", &a, &b) != 2) return 9; %s return 0; }\n",
                     path, body));
}

#define SUM "printf(\"%d\\n\", a + b);"
#define SUM_BUT_ONE "printf(\"%d\\n\", a + b + (a >= 7));"

TEST(files_are_run_against_each_other)
{
    solution("a.c", SUM);
    solution("b.c", SUM_BUT_ONE);
    solution("c.c", SUM);
    Result found = EXPECT_EXIT(1, "stress", "--input", PAIR, "b.c", "a.c", "c.c", QUICKLY, "--out",
                               "found.in");
    EXPECT_AT(found, "found", "true");
    EXPECT_AT(found, "input", "7 1\n");
    EXPECT_AT(found, "sides.0.output", "8\n");
    EXPECT_AT(found, "sides.0.files.0", "a.c");
    EXPECT_AT(found, "sides.0.files.1", "c.c");
    EXPECT_AT(found, "sides.1.output", "9\n");
    EXPECT_AT(found, "sides.1.files.0", "b.c");
    EXPECT_IN(at(found, "replay"), "--no-shrink b.c a.c c.c -");
    assert_string_equal(slurp("found.in"), "7 1\n");

    Result tie = EXPECT_STATUS(
        GAUNTLET_AS((Launch){.input = "30 20\n"}, "shrink", "--input", PAIR, "a.c", "b.c", "-"), 1);
    EXPECT_IN(tie.out, "    7 1\n");
    EXPECT_IN(tie.out, "It is a tie");
    EXPECT_NOT_IN(tie.out, "majority");

    Result agreed = EXPECT_EXIT(0, "stress", "--input", PAIR, "a.c", "c.c", QUICKLY);
    EXPECT_AT(agreed, "found", "false");
    assert_true(number_at(agreed, "evidence.compared") > 50);
    EXPECT_IN(
        EXPECT_EXIT(1, "stress", "--input", PAIR, "--ref", "c.c", "a.c", "b.c", "--seed", "1").out,
        "a.c, c.c (the reference):");
}

TEST(a_sample_tells_when_all_are_wrong)
{
    solution("b.c", SUM_BUT_ONE);
    solution("d.c", SUM_BUT_ONE);
    put("samples/1.in", "8 1\n");
    put("samples/1.ans", "9\n");
    Result found =
        EXPECT_EXIT(1, "stress", "--input", PAIR, "--cases", "samples", "b.c", "d.c", QUICKLY);
    EXPECT_AT(found, "expected", "9\n");
    EXPECT_AT(found, "sides.0.verdict", "WA");
    EXPECT_AT(found, "sides.0.files.1", "d.c");
}

TEST(a_search_that_could_find_nothing_is_refused)
{
    solution("a.c", SUM);
    solution("c.c", SUM);
    solution("mute.c", "");
    solution("silent.c", "");
    put("copy.c", slurp("a.c"));
    put("broken.c", "int main( {");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--input", PAIR, "a.c", "copy.c", QUICKLY).err,
              "the same source");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--input", PAIR, "mute.c", "silent.c", QUICKLY).err,
              "ever prints");
    EXPECT_IN(
        EXPECT_EXIT(2, "stress", "--input", PAIR, "--compare", "any", "a.c", "c.c", QUICKLY).err,
        "takes any output");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "--input", PAIR, "--slow", "a.c", "c.c").err,
              "is for one FILE");
    EXPECT_IN(EXPECT_EXIT(1, "stress", "--input", PAIR, "a.c", "c.c", "broken.c").out,
              "Compile error: broken.c");
}

TEST(a_problem_runs_its_reference_and_its_accepted_solutions)
{
    make_sum("    input: '" PAIR "'\n    reference: r.c\n");
    solution("r.c", SUM "if (b >= 30) abort();");
    solution("submissions/sum/accepted/a.c", SUM);
    put("submissions/sum/accepted/copy.c", slurp("submissions/sum/accepted/a.c"));
    put("submissions/sum/accepted/broken.c", "int main( {");
    solution("submissions/sum/wrong_answer/b.c", SUM_BUT_ONE);
    Result found = EXPECT_EXIT(1, "stress", "sum", QUICKLY);
    EXPECT_AT(found, "input", "1 30\n");
    EXPECT_AT(found, "verdict", "RE");
    EXPECT_AT(found, "sides.0.files.0", "accepted/a.c");
    EXPECT_AT(found, "sides.1.files.0", "r.c");
    EXPECT_AT(found, "sides.1.verdict", "RE");
    EXPECT_AT(found, "solutions.0.copies.0", "accepted/copy.c");
    EXPECT_AT(found, "absent.0.file", "accepted/broken.c");
    put("given.in", "40 40\n");
    EXPECT_AT(EXPECT_EXIT(1, "shrink", "sum", "given.in", "--no-shrink", "--json"), "input",
              "40 40\n");
    EXPECT_IN(EXPECT_EXIT(0, "shrink", "sum", "1").out, "2 solutions agree");
}

TEST(a_problem_without_a_description_needs_a_validator)
{
    make_sum("    reference: r.c\n");
    solution("r.c", SUM);
    solution("submissions/sum/accepted/b.c", SUM_BUT_ONE);
    put("cases/sum/2.in", "5 40\n");
    put("cases/sum/2.ans", "45\n");
    put("cases/sum/3.in", "9 3\n");
    put("cases/sum/3.ans", "12\n");
    EXPECT_IN(EXPECT_EXIT(2, "stress", "sum", QUICKLY).err, "no validator");
    solution("v.c", "return a >= 1 && a <= 50 && b >= 2 && b <= 50 ? 42 : 43;");
    make_sum("    reference: r.c\n    validator: {sources: [v.c], convention: icpc}\n");
    EXPECT_AT(EXPECT_EXIT(1, "stress", "sum", QUICKLY), "input", "7 2\n");
    EXPECT_AT(EXPECT_EXIT(1, "stress", "sum", "submissions/sum/accepted/b.c", QUICKLY), "input",
              "7 2\n");
}

/* It has a and b, the answer `jury` and the output `team`. */
static void checker(const char *body)
{
    put("check.c",
        format("#include <math.h>\n#include <stdio.h>\nint main(int argc, char **argv) { double a, "
               "b, jury, team; "
               "if (argc < 3 || fscanf(fopen(argv[1], \"r\"), \"%%lf %%lf\", &a, &b) != 2 || "
               "fscanf(fopen(argv[2], \"r\"), \"%%lf\", &jury) != 1) return 1; "
               "if (scanf(\"%%lf\", &team) != 1) return 43; %s }\n",
               body));
}

/* The largest number up to a + b is wanted. */
#define LARGEST \
    "if (jury > a + b) return 1; return team > a + b || team < jury ? 43 : team > jury ? 1 : 42;"
#define BETWEEN "return team >= a && team <= a + b ? 42 : 43;"
#define NEAR "return fabs(team - jury) <= 0.1 ? 42 : 43;"
/* The answer file has the sum's negative. */
#define HINTED "return team == -jury ? 42 : 43;"

static const struct {
    const char *name, *checker, *answer, *reference, *other;
    int status;
    const char *kind, *failing;
} CHECKED[] = {
    {"both are right", BETWEEN, "3\n", SUM, "printf(\"%d\\n\", a);", 0, NULL, NULL},
    {"the jury is beaten", LARGEST, "3\n", "printf(\"%d\\n\", a + b - (a >= 7));", SUM, 1, "beaten",
     "r.c"},
    {"an invalid output", LARGEST, "3\n", SUM, SUM_BUT_ONE, 1, "disagreement", "accepted/b.c"},
    {"within the tolerance", NEAR, "3\n", SUM, "printf(\"%.2f\\n\", a + b + 0.08);", 0, NULL, NULL},
    {"a broken checker", "return a >= 7 ? 1 : team == jury ? 42 : 43;", "3\n", SUM, SUM, 3,
     "checker", "accepted/b.c"},
    {"answers that are no outputs", HINTED, "-3\n", SUM, SUM, 2, NULL, NULL},
    {"a reference that makes such", HINTED, "-3\n", "printf(\"%d\\n\", -a - b);", SUM_BUT_ONE, 1,
     "disagreement", "accepted/b.c"},
};

TABLE(a_checker_judges_outputs_against_each_other, CHECKED)
{
    make_sum("    input: '" PAIR
             "'\n    reference: r.c\n    checker: {sources: [check.c], convention: icpc}\n");
    put("cases/sum/1.ans", row->answer);
    checker(row->checker);
    solution("r.c", row->reference);
    solution("submissions/sum/accepted/b.c", row->other);
    Result result = EXPECT_EXIT(row->status, "stress", "sum", "--seed", "1", "--count", "40",
                                "--no-feedback", "--no-shrink", "--json");
    if (!row->kind)
        return;
    size_t last = json_array_size(value_at(result, "sides")) - 1;
    EXPECT_AT(result, "kind", row->kind);
    EXPECT_AT(result, format("sides.%zu.files.0", last), row->failing);
    EXPECT_AT(result, format("sides.%zu.verdict", last), row->status == 3 ? "JE" : "WA");
}

TEST(only_the_references_output_must_do_as_the_answer)
{
    make_sum("    input: '" PAIR "'\n    checker: {sources: [check.c], convention: icpc}\n");
    checker(NEAR);
    solution("low.c", "printf(\"%.2f\\n\", a + b - 0.08);");
    solution("high.c", "printf(\"%.2f\\n\", a + b + 0.08);");
    solution("right.c", SUM);

    EXPECT_EXIT(0, "stress", "sum", "low.c", "high.c", QUICKLY);
    EXPECT_EXIT(1, "stress", "sum", "right.c", "high.c", "--ref", "low.c", QUICKLY);
}

TEST(a_checker_from_the_command_line_needs_no_reference)
{
    checker(LARGEST);
    solution("a.c", SUM);
    solution("low.c", "printf(\"%d\\n\", a + b - (a >= 7));");
    Result found =
        EXPECT_EXIT(1, "stress", "--input", PAIR, "--checker", "check.c", "low.c", "a.c", QUICKLY);
    EXPECT_AT(found, "input", "7 1\n");
    EXPECT_AT(found, "sides.0.files.0", "a.c");
    EXPECT_AT(found, "sides.0.better", "true");
}

TEST(an_interactor_judges_each_member)
{
    put("talk.c",
        "#include <stdio.h>\nint main(int argc, char **argv) { int a, b, sum; "
        "if (argc < 2 || fscanf(fopen(argv[1], \"r\"), \"%d %d\", &a, &b) != 2) return 1; "
        "printf(\"%d %d\\n\", a, b); fflush(stdout); return scanf(\"%d\", &sum) == 1 && sum == a + "
        "b ? 42 : 43; }\n");
    solution("a.c", SUM);
    solution("b.c", SUM_BUT_ONE);
    Result found =
        EXPECT_EXIT(1, "stress", "--input", PAIR, "--interactor", "talk.c", "a.c", "b.c", QUICKLY);
    EXPECT_AT(found, "input", "7 1\n");
    EXPECT_AT(found, "sides.1.files.0", "b.c");
    EXPECT_AT(found, "sides.1.verdict", "WA");
}

TEST(the_sanitizers_look_at_each_member)
{
    solution("a.c", SUM);
    solution("over.c", "volatile int large = 2147483640; large += a; " SUM);
    Result found = EXPECT_EXIT(1, "stress", "--input", PAIR, "a.c", "over.c", "--seed", "1",
                               "--count", "300", "--json");
    EXPECT_AT(found, "verdict", "UB");
    EXPECT_AT(found, "file", "over.c");
    EXPECT_AT(found, "input", "8 1\n");
}

TEST(a_few_inputs_beside_a_hang_are_no_success)
{
    static const char FORM[] =
        "#include <stdio.h>\n#include <time.h>\nint main(void) { int n; "
        "if (scanf(\"%%d\", &n) != 1) return 1; %s printf(\"%%d\\n\", n); }\n";

    put("quick.c", format(FORM, ""));
    put("hangs.c", format(FORM, "while (n >= 4 && clock() < 5 * CLOCKS_PER_SEC);"));
    Result result = EXPECT_EXIT(2, "stress", "--time", "3s", "--input", "n; where; 1 <= n <= 1000",
                                "quick.c", "hangs.c");

    EXPECT(!strstr(result.out, "No failure"), "%s", result.out);
}
