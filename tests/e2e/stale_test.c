/* Answers that `gen` made, after an edit of what they were made from. */
#include "harness/harness.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

/* The driver adds what three things give it: the solution, a flag and a data file. */
static void make_problem(void)
{
    put("config.yaml", "problems:\n  p:\n    reference: {sources: ref/twice.c, args: ['0']}\n"
                       "    build: {with: [given], flags: [-DEXTRA=0]}\n"
                       "    samples: [{input: '1', answer: '2'}]\n"
                       "    tests: [{name: t, inputs: ['5', '6']}]\n");
    put("given/driver.c", "#include <stdio.h>\n#include <stdlib.h>\nint twice(int);\n"
                          "int main(int count, char **words) { int n, more; scanf(\"%d\", &n);\n"
                          "fscanf(fopen(\"more.txt\", \"r\"), \"%d\", &more);\n"
                          "more += EXTRA + (count > 1 ? atoi(words[1]) : 0);\n"
                          "printf(\"%d\\n\", twice(n) + (n > 1 ? more : 0)); }\n");
    put("given/more.txt", "0\n");
    put("ref/factor.h", "#define FACTOR 2\n");
    put("ref/twice.c",
        "#include \"factor.h\"\nint twice(int n) { return n > 1 ? FACTOR * n : 2; }\n");
    put("mine.c", "int twice(int n) { return n + n; }\n");
    put("cases/p/own.in", "9\n");
    EXPECT_EXIT(0, "gen");
}

static const struct {
    const char *name, *file, *from, *to, *refusal;
    int status_after_gen;
} EDITS[] = {
    {"the source", "ref/twice.c", "* n", "+ n", "own.ans is out of date", 1},
    {"a header", "ref/factor.h", "2", "3", "own.ans is out of date", 1},
    {"the arguments", "config.yaml", "['0']", "['1']", "own.ans is out of date", 1},
    {"a flag", "config.yaml", "EXTRA=0", "EXTRA=1", "own.ans is out of date", 0},
    {"the driver", "given/driver.c", "more : 0", "more + 1 : 0", "own.ans is out of date", 0},
    {"a data file", "given/more.txt", "0", "1", "files under `build` have changed", 0},
    {"an input of one's own", "cases/p/own.in", "9", "8", "own.in has changed", 0},
    {"a planned input", "cases/p/t-001.in", "5", "8", "t-001.in has changed", 0},
    {"a sample's answer", "config.yaml", "answer: '2'", "answer: ' 2'",
     "that config.yaml now gives", 0},
};

TABLE(an_edit_outdates_the_answers, EDITS)
{
    make_problem();
    edit(row->file, row->from, row->to);
    /* As after a checkout, the times tell nothing. */
    assert_int_equal(utimensat(AT_FDCWD, row->file, (struct timespec[]){{1, 0}, {1, 0}}, 0), 0);
    const char *before = fingerprint("cases");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "mine.c").err, row->refusal);
    EXPECT_IN(EXPECT_EXIT(2, "bundle", "p", "--out", "kit").err, row->refusal);
    EXPECT_IN(EXPECT_EXIT(2, "debug", "p", "mine.c").err, row->refusal);
    EXPECT_IN(EXPECT_EXIT(2, "mutate", "p", "mine.c").err, row->refusal);
    EXPECT_EXIT(1, "verify");
    assert_string_equal(fingerprint("cases"), before);
    EXPECT_EXIT(0, "gen");
    assert_string_equal(EXPECT_EXIT(row->status_after_gen, "grade", "p", "mine.c").err, "");
}

TEST(an_edit_that_changes_no_answer_stops_nothing)
{
    make_problem();
    edit("ref/twice.c", "int twice", "/* Doubles. */ int twice");
    EXPECT_IN(EXPECT_EXIT(0, "grade", "p", "mine.c").err, "still gives the answers");
}

TEST(a_reference_that_no_longer_compiles_vouches_for_nothing)
{
    make_problem();
    edit("ref/twice.c", "return", "retrun");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "mine.c").err, "may be out of date");
}

TEST(the_reference_may_be_left_behind)
{
    make_problem();
    folder_remove("ref");
    EXPECT_EXIT(0, "grade", "p", "mine.c");
    edit("given/driver.c", "more : 0", "more + 1 : 0");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "mine.c").err, "where the reference is");
}

TEST(gen_keeps_no_answer_for_an_edited_input_without_a_reference)
{
    make_problem();
    edit("config.yaml", "reference: {sources: ref/twice.c, args: ['0']}", "");
    put("cases/p/own.in", "10\n");
    EXPECT_IN(EXPECT_EXIT(2, "gen").err, "no reference");
    put("cases/p/own.ans", "20\n");
    EXPECT_EXIT(0, "grade", "p", "mine.c");
}

TEST(written_answers_outlast_the_reference)
{
    make_sum("    reference: r.c\n");
    put("r.c", SUM_IN_C);
    put("mine.c", SUM_IN_C);
    EXPECT_EXIT(0, "gen");
    put("r.c", "int main(void) { return 0; }\n");
    EXPECT_EXIT(0, "grade", "sum", "mine.c");
}

TEST(a_case_that_another_reference_answered_is_noticed)
{
    put("config.yaml", "problems:\n  p: {reference: r.c, input: 'a b; where; 1 <= a, b <= 9', "
                       "tests: [{name: t, inputs: ['2 2']}]}\n");
    put("r.c", SUM_IN_C);
    put("mine.c", SUM_IN_C);
    EXPECT_EXIT(0, "gen");
    edit("r.c", "a + b", "a * b");
    EXPECT_EXIT(1, "stress", "p", "mine.c", "--save", "--seed", "1");
    put("r.c", SUM_IN_C);
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "mine.c").err, "is out of date");
    EXPECT_EXIT(0, "gen");
    EXPECT_EXIT(0, "grade", "p", "mine.c");
}

TEST(a_planned_case_that_is_missing_gives_no_marks)
{
    make_problem();
    assert_int_equal(remove("cases/p/t-001.in") + remove("cases/p/t-001.ans"), 0);
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "mine.c").err,
              "t-001.in is in the manifest, but missing");
    EXPECT_IN(EXPECT_EXIT(2, "bundle", "p", "--out", "kit").err, "t-001.in");
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(EXPECT_EXIT(0, "grade", "p", "mine.c", "--json"), "submissions.0.total", "4");
}

TEST(a_checkout_with_other_line_ends_is_unedited)
{
    make_problem();
    put("cases/p/own.files/notes.txt", "a\nb\n");
    EXPECT_EXIT(0, "gen");
    EXPECT_STATUS(TOOL("find", "config.yaml", "cases", "ref", "given", "-type", "f", "-exec", "sed",
                       "-i", "s/$/\\r/", "{}", "+"),
                  0);
    assert_string_equal(EXPECT_EXIT(0, "grade", "p", "mine.c").err, "");
    EXPECT_EXIT(0, "verify");
    EXPECT_EXIT(0, "gen", "--check");
    EXPECT_EXIT(0, "bundle", "p", "--out", "kit");
    edit("ref/factor.h", "2", "3");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "mine.c").err, "own.ans is out of date");
    assert_string_equal(EXPECT_EXIT(0, "gen").err, "");
    assert_string_equal(slurp("cases/p/own.ans"), "27\n");
}

TEST(an_input_may_lose_the_crlf_that_it_was_typed_with)
{
    make_problem();
    put("cases/p/own.in", "9\r\n");
    EXPECT_EXIT(0, "gen");
    put("cases/p/own.in", "9\n");
    folder_remove("ref");
    EXPECT_EXIT(0, "grade", "p", "mine.c");
    EXPECT_EXIT(0, "bundle", "p", "--out", "kit");
}

TEST(edited_arguments_are_called_by_their_name)
{
    make_problem();
    put("cases/p/own.args", "0\n");
    EXPECT_EXIT(0, "gen");
    put("cases/p/own.args", "1\n");
    folder_remove("ref");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "mine.c").err, "own.args has changed");
}

TEST(a_renamed_reference_was_not_left_behind)
{
    make_problem();
    assert_int_equal(rename("ref/twice.c", "ref/thrice.c"), 0);
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "mine.c").err, "but ref/thrice.c does");
}

#define GENERATED                                                                       \
    "problems:\n  p:\n    reference: r.c\n    generator: {sources: g.c, args: ['1']}\n" \
    "    input: 'a b; where; 1 <= a, b <= 99'\n    tests: [{name: t, count: 1}]\n"
#define DRAWN "problems:\n  p: {reference: r.c, input: 'a b; where; 1 <= a, b <= 99'}\n"
#define WITH_FLAG(flag) \
    "languages: {c: {compile: [gcc, " flag ", -o, program, '{sources}']}}\nproblems:"

static const struct {
    const char *name, *config, *from, *to, *refusal;
    int gen_status;
} INPUT_EDITS[] = {
    {"a tighter description", DRAWN, "99", "9", "the description has changed", 0},
    {"a wider description", DRAWN, "99", "999", "the description has changed", 0},
    {"one that only validates", GENERATED, "99", "9", "no longer valid", 1},
    {"the generator's arguments", GENERATED, "'1'", "'2'", "the generator g.c has changed", 0},
    {"no plan", GENERATED, "tests: [{name: t, count: 1}]", "samples: [{input: 1 1}]",
     "run `gauntlet gen`", 0},
    {"a flag of the generator", GENERATED, "problems:", WITH_FLAG("-DB=7"),
     "t-001.in is out of date", 0},
    {"a flag of the reference", GENERATED, "problems:", WITH_FLAG("-DMORE=1"),
     "t-001.ans is out of date", 0},
};

static void make_generated(const char *config)
{
    put("config.yaml", config);
    put("g.c", "#include <stdio.h>\n#ifndef B\n#define B 50\n#endif\n"
               "int main(int count, char **words) { printf(\"%s %d\\n\", words[1], B); }\n");
    put("r.c",
        "#include <stdio.h>\n#ifndef MORE\n#define MORE 0\n#endif\nint main(void) { int a, b;\n"
        "scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b + MORE); }\n");
    put("mine.c", slurp("r.c"));
    EXPECT_EXIT(0, "gen");
}

TABLE(an_edit_of_the_settings_outdates_the_cases, INPUT_EDITS)
{
    make_generated(row->config);
    edit("config.yaml", row->from, row->to);
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "mine.c").err, row->refusal);
    if (!EXPECT_EXIT(row->gen_status, "gen").status)
        assert_string_equal(EXPECT_EXIT(0, "grade", "p", "mine.c").err, "");
}

TEST(a_generator_may_be_commented_or_left_behind)
{
    make_generated(GENERATED);
    edit("g.c", "int main", "/* Two numbers. */ int main");
    EXPECT_IN(EXPECT_EXIT(0, "grade", "p", "mine.c").err, "still hold");
    assert_int_equal(remove("g.c"), 0);
    assert_string_equal(EXPECT_EXIT(0, "grade", "p", "mine.c").err, "");
}

TEST(an_answer_that_has_lost_its_input_fails_nobody)
{
    make_sum("");
    put("cases/sum/2.ans", "7\n");
    put("mine.c", SUM_IN_C);
    EXPECT_IN(EXPECT_EXIT(2, "grade", "sum", "mine.c").err, "2.ans has no input");
    EXPECT_IN(EXPECT_EXIT(2, "verify").err, "2.ans has no input");
}

TEST(an_input_that_has_lost_its_answer_gives_no_marks)
{
    make_sum("");
    put("cases/sum/input2.txt.bak", "3 4\n");
    put("mine.c", SUM_IN_C);
    EXPECT_EXIT(0, "grade", "sum", "mine.c", "--csv", "marks.csv");
    put("cases/sum/input2.txt", "3 4\n");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "sum", "mine.c", "--csv", "marks.csv").err,
              "input2.txt has no answer");
}

TEST(verify_does_not_vouch_for_what_it_skipped)
{
    make_sum("");
    put("submissions/sum/acepted/a.c", SUM_IN_C);
    const char *said = EXPECT_EXIT(0, "verify").out;
    EXPECT_IN(said, "not checked: submissions/sum/acepted: it is not named after a verdict");
    EXPECT_IN(said, "2 things were not checked (submissions/sum/acepted");
}
