/* Problems that cannot tell a program that does nothing from a right one, and those that only seem
 * so. */
#include "harness/harness.h"

#define REJECTS_NOTHING "int main(void) { return 42; }\n"
#define ONLY_WHAT_IS_PRINTED                                                                       \
    "#include <stdio.h>\nint main(int count, char **names) { int got, wanted; FILE *answer = "     \
    "fopen(names[2], \"r\");\n"                                                                    \
    "while (scanf(\"%d\", &got) == 1) if (fscanf(answer, \"%d\", &wanted) != 1 || got != wanted) " \
    "return 43;\nreturn 42; }\n"
#define GROUPS(a, b)                                                                               \
    "    groups: [{name: first, cases: a*, points: " #a "}, {name: second, cases: b*, points: " #b \
    "}]\n"

/* Each has the cases a and b. */
static const struct {
    const char *name, *settings, *answers[2], *file, *text;
    const char *cause; /* NULL if it is sound. */
} PROBLEMS[] = {
    {"ordinary", "", .answers = {"3\n", "7\n"}},
    {"one empty answer", "", .answers = {"", "7\n"}},
    {"all answers empty", "", .answers = {"", " \r\n"}, .cause = "a.ans are empty"},
    {"all empty, and said so", "    no_output: '*'\n", .answers = {"", ""}},
    {"all empty, and one said so", "    no_output: a\n", .answers = {"", ""},
     .cause = "b.ans are empty"},
    {"any output", "    compare: any\n", .answers = {"", ""}},
    {"a status instead", "    status: 3\n", .answers = {"", ""}},
    {"one case's status instead", "", .answers = {"", ""}, "cases/p/b.status", "1\n"},
    {"standard error instead", "", .answers = {"", ""}, "cases/p/b.err", "oops\n"},
    {"a file instead", "", .answers = {"", ""}, "cases/p/b.expect/out", "7\n"},
    {"a group for the usual status", GROUPS(5, 5), .answers = {"", ""}, "cases/p/b.status", "1\n"},
    {"only arguments", "", .answers = {"", ""}, "cases/p/b.args", "--help\n", "are empty"},
    {"an empty output file", "    output_file: out.txt\n", .answers = {"", ""},
     .cause = "are empty"},
    {"all is ignored", "    compare: {ignore: ['[0-9]*']}\n", .answers = {"3\n", "7\n"},
     .cause = "`compare` leaves nothing"},
    {"all of a group is ignored",
     GROUPS(9, 1) "    overrides: [{cases: b, compare: {ignore: ['.*']}}]\n",
     .answers = {"3\n", "7\n"}, .cause = "1 points in the group second"},
    {"a large group is empty", GROUPS(4, 6), .answers = {"3\n", ""},
     .cause = "6 points in the group second"},
    {"an edge case is a group", GROUPS(9, 1), .answers = {"3\n", ""}},
    {"an empty group needs another",
     "    groups: [{name: first, cases: a, points: 1}, {name: second, cases: b, points: 9, "
     "require_pass: a}]\n",
     .answers = {"3\n", ""}},
    {"a checker rejects nothing", "    checker: c.c\n", .answers = {"3\n", "7\n"}, "c.c",
     REJECTS_NOTHING, "the checker c.c accepts"},
    {"a checker reads what there is", "    checker: c.c\n", .answers = {"3\n", "7\n"}, "c.c",
     ONLY_WHAT_IS_PRINTED, "the checker c.c accepts"},
    {"a checker needs no answers", "    checker: c.c\n", .answers = {"", ""}, "c.c",
     "#include <stdio.h>\nint main(void) { return getchar() == EOF ? 43 : 42; }\n"},
    {"a checker gives most", "    checker: {sources: c.c, convention: testlib}\n",
     .answers = {"3\n", "7\n"}, "c.c",
     "#include <stdio.h>\nint main(void) { fputs(\"points 0.6\\n\", stderr); return 7; }\n",
     "earns 60 of 100 points"},
    {"an interactor rejects nothing", "    checker: c.c\n    interactive: true\n",
     .answers = {"", ""}, "c.c", REJECTS_NOTHING, "the checker c.c accepts"},
    {"an interactor leaves no log", "    interactor: {sources: c.c, convention: testlib}\n",
     .answers = {"3\n", "7\n"}, "c.c", "int main(void) { return 0; }\n",
     "the interactor c.c accepts"},
    {"a driver judges by its status", "    build: {with: [d.c]}\n", .answers = {"", ""}, "d.c",
     "int f(void);\nint main(void) { return f() != 1; }\n"},
};

static void make_cases(const char *first, const char *second)
{
    put("cases/p/a.in", "1 2\n");
    put("cases/p/a.ans", first);
    put("cases/p/b.in", "3 4\n");
    put("cases/p/b.ans", second);
    put("sum.c", SUM_IN_C);
}

TABLE(a_program_that_does_nothing_is_tried, PROBLEMS)
{
    put("config.yaml", format("problems:\n  p:\n    time_limit: 2s\n%s", row->settings));
    make_cases(row->answers[0], row->answers[1]);
    if (row->file)
        put(row->file, row->text);
    Result verified = EXPECT_EXIT(row->cause != NULL, "verify"),
           graded = GAUNTLET("grade", "p", "sum.c");
    if (!row->cause) {
        EXPECT(graded.status <= 1, "%s", graded.err);
        return;
    }
    EXPECT_IN(verified.out, row->cause);
    EXPECT_IN(EXPECT_STATUS(graded, 2).err, row->cause);
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "sum.c", "--shard", "2/2").err, row->cause);
}

TEST(a_reference_that_prints_elsewhere_is_named)
{
    put("config.yaml", "problems:\n  p: {reference: r.c, tests: [{name: t, inputs: ['1 2']}]}\n");
    put("r.c", "#include <stdio.h>\nint main(void) { fputs(\"3\\n\", stderr); }\n");
    EXPECT_EXIT(0, "gen");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "r.c").err, "Have the reference print them");
}

TEST(a_folder_of_empty_answers_is_refused)
{
    make_cases("", "");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "--cases", "cases/p", "sum.c").err, "are empty");
}

TEST(a_case_with_an_empty_answer_can_be_run_alone)
{
    make_cases("", "7\n");
    EXPECT_EXIT(1, "grade", "--cases", "cases/p", "sum.c", "--case", "a");
}

TEST(one_real_answer_does_not_save_a_group_that_shares_its_points)
{
    put("config.yaml",
        "problems:\n  p: {groups: [{name: all, cases: '*', points: 10, scoring: each}]}\n");
    make_cases("3\n", "");
    EXPECT_EXIT(1, "grade", "p", "sum.c");
    for (int i = 0; i < 3; i++) {
        put(format("cases/p/c%d.in", i), "5 6\n");
        put(format("cases/p/c%d.ans", i), "");
    }
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "sum.c").err, "earns 8 points");
}

TEST(verify_warns_of_a_checker_that_fails_on_no_output)
{
    put("config.yaml", "problems:\n  p: {checker: c.c}\n");
    put("c.c", "#include <stdio.h>\nint main(void) { return getchar() == EOF ? 1 : 42; }\n");
    make_cases("3\n", "7\n");
    Result result = EXPECT_EXIT(1, "verify", "--json");
    EXPECT_IN(result.out, "does nothing cannot be judged on a");
    EXPECT_IN(result.out, "gives no verdict on an empty output");
}

TEST(verify_warns_of_a_few_points_for_no_output)
{
    put("config.yaml", "problems:\n  p: {checker: {sources: c.c, convention: testlib}}\n");
    put("c.c",
        "#include <stdio.h>\nint main(void) { fputs(\"points 0.1\\n\", stderr); return 7; }\n");
    make_cases("3\n", "7\n");
    EXPECT_IN(EXPECT_EXIT(0, "verify", "--json").out, "does nothing gets part marks on a");
}

static void put_cases(const char *start, int count, const char *answer)
{
    for (int i = 0; i < count; i++) {
        put(format("cases/p/%s%02d.in", start, i), "1 2\n");
        put(format("cases/p/%s%02d.ans", start, i), answer);
    }
}

static const struct {
    const char *name, *settings, *answered, *empty;
    int answered_count, empty_count;
    const char *gain;
} MIXTURES[] = {
    {"the real answers come first", "groups: [{name: all, cases: '*', points: 100, scoring: each}]",
     "a", "b", 10, 40, "earns 80 points"},
    {"only the samples have one", "", "sample-", "b", 2, 3, "passes every case but the samples"},
    {"graders take the best folder",
     "graders: [{on_reject: continue}, {folder: secret, on_reject: continue, grader_flags: max "
     "accept_if_any_accepted}, {folder: secret/b, grader_flags: min, accept_score: 100}]",
     "secret/a/", "secret/b/", 2, 2, "earns 100 of 100"},
};

TABLE(a_few_real_answers_do_not_hide_the_empty_ones, MIXTURES)
{
    put("config.yaml", format("problems:\n  p: {%s}\n", row->settings));
    put("sum.c", SUM_IN_C);
    put_cases(row->answered, row->answered_count, "3\n");
    put_cases(row->empty, row->empty_count, "");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "sum.c").err, row->gain);
}
