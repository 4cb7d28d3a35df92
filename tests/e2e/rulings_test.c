/* Part marks, interactors' logs, and what validators, checkers and references say in odd ways. */
#include "harness/harness.h"

#define MAIN(body)                                                                               \
    "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **w) { " \
    "int a = 0, b = 0; " body " }"

/* What testlib prints and returns for each. */
static const struct {
    const char *name, *setting, *said;
    int status;
    const char *verdict, *score;
} MARKS[] = {
    {"_pc(0)", "", "partially correct (0) none", 0, "WA", "0"},
    {"_pc(3)", "", "partially correct (3) few", 3, "WA", "3"},
    {"_pc(50)", "", "debug\\npartially correct (50) half", 50, "WA", "50"},
    {"_pc(100)", "", "partially correct (100) all", 100, "AC", "100"},
    {"_pc(20) from 50 up", "", "partially correct (20) few", 70, "WA", "20"},
    {"a rejection that quotes a mark", "", "wrong answer:\\npartially correct (100)", 1, "WA", "0"},
    {"quitp(0.25)", "", "points 0.25 some", 7, "WA", "25"},
    {"quitp(40)", "", "points 40 some", 7, "WA", "40"},
    {"quitp(1) of 4", ", full_points: 4", "points 1", 7, "WA", "25"},
    {"quitp(5) of 4", ", full_points: 4", "points 5", 7, "JE", "0"},
    {"quitpi", "", "points_info=x", 7, "JE", "0"},
};

TABLE(testlib_gives_part_marks, MARKS)
{
    make_sum(format("    checker: {sources: check.c, convention: testlib%s}\n    no_output: '*'\n",
                    row->setting));
    put("check.c", format(MAIN("fputs(\"%s\\n\", stderr); return %d;"), row->said, row->status));
    put("a.c", SUM_IN_C);
    Result result = GAUNTLET("grade", "sum", "a.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", row->verdict);
    EXPECT_AT(result, "submissions.0.score", row->score);
}

/* The checker gives that mark to an output of 0, and accepts all others. */
TABLE(an_exported_checker_gives_the_same_marks, MARKS)
{
    const char *checker =
        format("    checker: {sources: check.c, convention: testlib%s}\n", row->setting);
    bool is_part = !strcmp(row->verdict, "WA") && strcmp(row->score, "0") != 0;

    make_sum(checker);
    put("check.c",
        format(
            MAIN("if (fscanf(fopen(w[2], \"r\"), \"%%d\", &a) < 1) return 2; if (a) return n != 4; "
                 "fputs(\"%s\\n\", stderr); return %d;"),
            row->said, row->status));
    put("submissions/sum/accepted/a.c", SUM_IN_C);
    put("zero.c", MAIN("puts(\"0\");"));
    EXPECT_EXIT(0, "export", "sum", "--out", "plain", "--legacy");
    EXPECT_EXIT(0, "-C", "work", "import", "plain");
    EXPECT_AT(GAUNTLET("-C", "work", "grade", "plain", "zero.c", "--json"), "submissions.0.verdict",
              row->verdict);
    make_sum(format("%s    groups: [{name: all, cases: '*', points: 100}]\n", checker));
    EXPECT_EXIT(0, "export", "sum", "--out", "scored");
    EXPECT_EXIT(0, "-C", "work", "import", "scored");
    Result result = GAUNTLET("-C", "work", "grade", "scored", "zero.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", is_part ? "AC" : row->verdict);
    EXPECT_AT(result, "submissions.0.score", row->score);
    if (is_part)
        EXPECT_IN(EXPECT_EXIT(2, "export", "sum", "--out", "old", "--legacy").err,
                  "scores for the group all differently");
}

static const struct {
    const char *name, *settings, *verdict, *message;
} LOGS[] = {
    {"with a checker", "    interactor: talk.c\n    checker: check.c\n", "WA", "not 999"},
    {"with the comparator", "    interactor: talk.c\n", "WA", "expected 3, printed 999"},
    {"with neither", "    interactive: true\n    checker: talk.c\n", "JE",
     "leaves a log for a checker"},
};

TABLE(an_interactors_log_is_judged, LOGS)
{
    make_sum(row->settings);
    put("testlib.h", "");
    put("talk.c", "#include \"testlib.h\"\n" MAIN("puts(\"1 2\"); fflush(stdout); scanf(\"%d\", "
                                                  "&a); fprintf(fopen(w[2], \"w\"), \"%d\", a);"));
    put("check.c",
        "#include \"testlib.h\"\n" MAIN("fscanf(fopen(w[2], \"r\"), \"%d\", &a); fprintf(stderr, "
                                        "\"not %d\", a); return a != 3;"));
    put("right.c", SUM_IN_C);
    put("wrong.c", MAIN("puts(\"999\");"));
    Result result = GAUNTLET("grade", "sum", "right.c", "wrong.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "AC");
    EXPECT_AT(result, "submissions.1.verdict", row->verdict);
    EXPECT_IN(at(result, "submissions.1.message"), row->message);
}

TEST(a_note_has_the_teams_message_alone)
{
    make_sum(
        "    checker: check.c\n    groups: [{name: all, cases: \"*\", points: 1, public: true}]\n");
    put("check.c", MAIN("fputs(\"for judges\", fopen(\"judgemessage.txt\", \"w\")); fputs(\"for "
                        "teams\", fopen(\"teammessage.txt\", \"w\")); return 43;"));
    put("a.c", SUM_IN_C);
    for (int again = 0; again < 2; again++) {
        EXPECT_IN(EXPECT_EXIT(1, "grade", "sum", "a.c", "--feedback", "notes",
                              again ? "--resume" : "--all")
                      .out,
                  "for judges");
        EXPECT_IN(slurp("notes/a.c.feedback.txt"), "for teams");
        EXPECT_NOT_IN(slurp("notes/a.c.feedback.txt"), "for judges");
    }
    EXPECT_EXIT(1, "grade", "sum", "a.c", "--shard", "1/1", "--out", "1.json");
    EXPECT_EXIT(1, "merge", "1.json", "--feedback", "merged");
    EXPECT_IN(slurp("merged/a.c.feedback.txt"), "for teams");
    EXPECT_NOT_IN(slurp("merged/a.c.feedback.txt"), "for judges");
}

TEST(a_failed_assertion_makes_an_input_invalid)
{
    make_sum("    validator: val.c\n    reference: ref.c\n");
    put("val.c", MAIN("assert(scanf(\"%d %d\", &a, &b) == 2 && a >= 10); return 42;"));
    put("ref.c", SUM_IN_C);
    put("a.c", MAIN("puts(\"1\");"));
    put("big.in", "500 70\n");
    EXPECT_IN(EXPECT_EXIT(1, "validate", "sum", "cases/sum/1.in").out, "Assertion");
    EXPECT_AT(EXPECT_EXIT(1, "shrink", "sum", "a.c", "big.in", "--json"), "input", "10 0\n");
}

TEST(the_input_that_crashes_the_reference_is_shrunk)
{
    put("gen.c", MAIN("printf(\"%d %d\\n\", atoi(w[1]) % 900 + 100, 77);"));
    put("ref.c", MAIN("scanf(\"%d %d\", &a, &b); assert(a < 8); printf(\"%d\", a + b);"));
    put("a.c", SUM_IN_C);
    Result result = EXPECT_EXIT(3, "stress", "--gen", "gen.c", "--ref", "ref.c", "a.c", "--json");
    EXPECT_IN(at(result, "error"), "the reference ref.c failed");
    EXPECT(strlen(at(result, "input")) <= strlen("10 0\n"), "%s", result.out);
    EXPECT_IN(EXPECT_EXIT(3, "stress", "--gen", "gen.c", "--ref", "ref.c", "a.c").out,
              "The reference fails on this input");
}

TEST(a_tolerance_without_its_minus_gets_a_warning)
{
    make_sum("");
    put("a.c", SUM_IN_C);
    EXPECT_IN(EXPECT_EXIT(0, "grade", "sum", "a.c", "--tolerance", "1e6").err,
              "accepts almost any number");
    assert_string_equal(EXPECT_EXIT(0, "grade", "sum", "a.c", "--tolerance", "1e-6").err, "");
}

TEST(an_accepted_solution_that_times_out_is_the_slowest)
{
    make_sum("    time_limit: 50ms\n");
    put("submissions/sum/accepted/quick.c", SUM_IN_C);
    put("submissions/sum/accepted/slow.c", MAIN("for (volatile int i;;) i++;"));
    Result result = EXPECT_EXIT(1, "verify", "--json");
    EXPECT_AT(result, "problems.0.slowest_accepted_ms", "150.0");
    EXPECT_AT(result, "problems.0.accepted_was_stopped", "true");
    EXPECT_AT(result, "problems.0.suggested_limit_ms", "null");
}

TEST(inputs_of_several_megabytes_are_searched_and_tidied)
{
    make_sum("    generator: gen.c\n    reference: ref.c\n");
    put("gen.c", MAIN("for (; a < 1000000; a++) puts(\"1 2\");"));
    put("ref.c",
        MAIN("while ((b = getchar()) > 0) a += b == '1' ? 3 : b == '\\r'; printf(\"%d\", a);"));
    put("submissions/sum/wrong_answer/cut.c",
        MAIN("while (a < 2000000 && (b = getchar()) > 0) a += 3 * (b == '1'); printf(\"%d\", a);"));
    Result result = EXPECT_EXIT(0, "harden", "sum", "--count", "1", "-j1", "--json");
    EXPECT_AT(result, "caught", "1");
    EXPECT_AT(result, "added.0.input_bytes", "4000000");
    TOOL("sh", "-c", "sed 's/$/\\r/' cases/sum/harden-*.in >windows.in");
    assert_string_equal(EXPECT_EXIT(0, "solve", "sum", "windows.in").out, "3000000");
}
