/* Cases that are more than a stream, and folders of cases as they come. */
#include "harness/harness.h"

#include <sys/stat.h>
#include <unistd.h>

/* Copies a file with each letter shifted. */
#define SHIFT(WRITE)                                                                              \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(int n, char **a) {\n" \
    "  if (n != 4) { fprintf(stderr, \"Usage: %s IN OUT KEY\\n\", a[0]); return 2; }\n"           \
    "  FILE *in = fopen(a[1], \"r\");\n  " WRITE "\n  printf(\"%s\\n\", a[2]);\n}\n"
#define COPY                                                                                \
    "FILE *out = fopen(a[2], \"w\"); for (int c; (c = getc(in)) > 0;) putc(c + (c > 64) * " \
    "atoi(a[3]), out);"

static void make_shift(void)
{
    put("config.yaml", "problems:\n  shift:\n    reference: right.c\n");
    put("right.c", SHIFT(COPY));
    put("cases/shift/copy.args", "\xEF\xBB\xBF"
                                 "data/in.txt 'my $out' \"1\"\r\n");
    put("cases/shift/copy.files/data/in.txt", "abc\nd\n");
    put("cases/shift/usage.args", "");
    EXPECT_EXIT(0, "gen");
}

TEST(gen_records_what_the_reference_does)
{
    make_shift();
    assert_string_equal(slurp("cases/shift/copy.ans"), "my $out\n");
    assert_string_equal(slurp("cases/shift/copy.expect/my $out"), "bcd\ne\n");
    assert_string_equal(slurp("cases/shift/usage.status"), "2\n");
    assert_string_equal(slurp("cases/shift/usage.err"), "Usage: ./shift IN OUT KEY\n");
    assert_false(path_exists("cases/shift/copy.expect/data") ||
                 path_exists("cases/shift/copy.status"));
    EXPECT_EXIT(0, "gen", "--check");
    EXPECT_AT(EXPECT_EXIT(0, "verify", "--json"), "problems.0.cases", "2");

    put("cases/shift/copy.args", "data/in.txt other 2\n");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "shift", "right.c").err,
              "copy.args has changed since its answer was made");
    EXPECT_EXIT(1, "gen", "--check");
    EXPECT_EXIT(0, "gen");
    assert_string_equal(slurp("cases/shift/copy.expect/other"), "cde\nf\n");
    assert_false(path_exists("cases/shift/copy.expect/my $out"));
}

TEST(gen_keeps_the_teachers_changes)
{
    make_shift();
    put("cases/shift/usage.status", "ANY\r\n");
    unlink("cases/shift/usage.err");
    EXPECT_EXIT(0, "gen", "--force");
    assert_string_equal(slurp("cases/shift/usage.status"), "ANY\r\n");
    assert_false(path_exists("cases/shift/usage.err"));
    put("cases/shift/usage.status", "3\n");
    Result verified = EXPECT_EXIT(1, "verify");
    EXPECT_IN(verified.out, "it must exit with 3, but exits with 2");
}

static const struct {
    const char *name, *from, *to, *verdict, *message;
} SLIPS[] = {
    {"a wrong file", "* atoi", "* 2 * atoi", "WA",
     "my $out: line 1: expected \"bcd\", printed \"cde\""},
    {"no file", "fopen(a[2]", "fopen(\"x\"", "WA", "my $out is not there afterwards"},
    {"a link", "FILE *out = fopen(a[2]", "symlink(\"x\", a[2]); FILE *out = fopen(\"x\"", "WA",
     "or is a link"},
    {"a wrong status", "return 2", "return 0", "WA", "it must exit with 2, but exits with 0"},
    {"a status for none", "a[2]);\n}", "a[2]); return 1;\n}", "RE", "exit status 1"},
    {"a crash for a status", "return 2", "abort()", "RE", "abort"},
    {"wrong errors", "Usage", "usage", "WA", "standard error: line 1: expected"},
};

TABLE(each_effect_is_judged, SLIPS)
{
    make_shift();
    put("wrong.c", SHIFT(COPY));
    edit("wrong.c", row->from, row->to);
    for (int again = 0; again < 2; again++) {
        Result result =
            EXPECT_EXIT(1, "grade", "shift", "right.c", "wrong.c", "--json", "--resume");
        EXPECT_AT(result, "submissions.0.verdict", "AC");
        EXPECT_AT(result, "submissions.1.verdict", row->verdict);
        EXPECT_IN(at(result, "submissions.1.message"), row->message);
    }
}

TEST(a_changed_extra_is_not_resumed)
{
    make_shift();
    EXPECT_EXIT(0, "grade", "shift", "right.c");
    put("cases/shift/copy.expect/my $out", "other\n");
    EXPECT_EXIT(1, "grade", "shift", "right.c", "--resume");
}

TEST(commands_that_make_inputs_refuse_extras)
{
    make_shift();
    EXPECT_IN(EXPECT_EXIT(2, "stress", "shift", "right.c").err, "this command takes only an input");
    EXPECT_IN(EXPECT_EXIT(2, "shrink", "shift", "right.c", "copy").err, "copy.args");
    EXPECT_IN(EXPECT_EXIT(2, "harden", "shift").err, "this command takes only an input");
    EXPECT_IN(EXPECT_EXIT(2, "export", "shift", "--out", "p").err,
              "this command takes only an input");
    put("cases/shift/usage.args", "'open");
    EXPECT_IN(EXPECT_EXIT(2, "gen").err, "usage.args: a ' is not closed");
}

static const struct {
    const char *name, *input, *answer, *known_as;
} LAYOUTS[] = {
    {"numbered", "in.1.txt", "out.1.txt", "1"},
    {"HackerRank", "input/input00.txt", "output/output00.txt", "00"},
    {"two folders", "in/big.txt", "out/big.txt", "big"},
    {"two folders and extensions", "in/3.in", "out/3.out", "3"},
    {"Polygon", "tests/01", "tests/01.a", "tests/01"},
    {"a folder each", "test1/input.txt", "test1/expected_output.txt", "test1"},
    {"capitals", "SUM1.IN", "sum1.OUT", "SUM1"},
    {"in the middle", "sample_input_2.txt", "sample_output_2.txt", "sample_2"},
};

TABLE(cases_are_paired, LAYOUTS)
{
    put(format("c/%s", row->input), "1 2\n");
    put(format("c/%s", row->answer), "3\n");
    put("c/input9.txt", "1 1\n");
    put("c/notes.md", "");
    put("sum.c", SUM_IN_C);
    Result result = EXPECT_EXIT(0, "grade", "--cases", "c", "sum.c", "--json");
    EXPECT_AT(result, "submissions.0.total", "1");
    EXPECT_AT(result, "submissions.0.cases.0.name", row->known_as);
    EXPECT_IN(result.err, "not used: input9.txt, notes.md");
}

TEST(two_answers_for_one_input_are_refused)
{
    put("c/in1.txt", "1 2\n");
    put("c/out1.txt", "3\n");
    put("c/ans1.txt", "4\n");
    put("sum.c", SUM_IN_C);
    EXPECT_IN(EXPECT_EXIT(2, "grade", "--cases", "c", "sum.c").err,
              "ans1.txt and out1.txt could both go with in1.txt");
}

TEST(a_case_needs_only_its_answer)
{
    put("c/hello.ans", "hello\n");
    put("hello.c", "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n");
    EXPECT_AT(EXPECT_EXIT(0, "grade", "--cases", "c", "hello.c", "--json"), "submissions.0.passed",
              "1");
}

TEST(named_files_stand_for_the_streams)
{
    make_sum("    input_file: sum.in\n    output_file: sum.out\n");
    put("streams.c", SUM_IN_C);
    put("files.c",
        "#include <stdio.h>\nint main(void) { int a, b; fscanf(fopen(\"sum.in\", \"r\"), \"%d "
        "%d\", &a, &b); fprintf(fopen(\"sum.out\", \"w\"), \"%d\", a + b); }\n");
    Result result = EXPECT_EXIT(1, "grade", "sum", "files.c", "streams.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "AC");
    EXPECT_IN(at(result, "submissions.1.message"), "to the file sum.out");
}
