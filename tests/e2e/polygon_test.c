/* Polygon packages. Their programs follow testlib's convention without its header. */
#include "harness/package.h"

#include <unistd.h>

static const char DESCRIPTOR[] =
    "<?xml version='1.0' encoding='utf-8'?>\n<problem>\n<names><name language='english' "
    "value='Sum'/></names>\n"
    "<judging input-file='' output-file=''>\n<testset "
    "name='tests'>\n<time-limit>500</time-limit><memory-limit>268435456</memory-limit>\n"
    "<test-count>5</test-count>\n<input-path-pattern>tests/%02d</"
    "input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>\n<tests>\n"
    "  <test method='manual' sample='true' group='0'/>\n  <test cmd='gen 2 2' method='generated' "
    "group='1' points='10'/>\n"
    "  <test cmd='gen 3 2' method='generated' group='1' points='20'/>\n  <test cmd='many' "
    "from-file='4' method='generated' group='2' points='70'/>\n"
    "  <test method='manual' group='2'/>\n</tests>\n"
    "<groups><group name='1' points-policy='each-test'/><group name='2' "
    "points-policy='complete-group'>"
    "<dependencies><dependency group='0'/></dependencies></group></groups>\n</testset></judging>\n"
    "<files><executables><executable><source path='files/gen.c'/></executable><executable><source "
    "path='files/many.c'/></executable></executables></files>\n"
    "<assets><checker type='testlib'><source "
    "path='files/check.c'/></checker>\n<validators><validator><source "
    "path='files/val.c'/></validator></validators>\n"
    "<solutions><solution tag='main'><source path='solutions/main.c'/></solution><solution "
    "tag='wrong-answer'><source path='solutions/wrong.c'/></solution>\n"
    "<solution tag='time-limit-exceeded-or-accepted'><source path='solutions/maybe.c'/></solution>"
    "<solution tag='accepted'><source "
    "path='solutions/old.pas'/></solution></solutions></assets></problem>\n";

static void make_polygon(void)
{
    put("sum/problem.xml", DESCRIPTOR);
    put("sum/tests/01", "1 2\r\n");
    put("sum/tests/05", "5 2\n");
    put("sum/tests/05.a", "7\n");
    put("sum/files/gen.c", MAIN("printf(\"%s %s\\n\", w[1], w[n - 1]);"));
    put("sum/files/many.c", MAIN("fputs(\"500 2\\n\", fopen(\"4\", \"w\"));"));
    put("sum/files/limit.h", "#define SMALL 9\n");
    put("sum/files/val.c",
        "#include \"limit.h\"\n" MAIN("return !(" READS_PAIR
                                      ") || (a > SMALL && n > 4 && strcmp(w[4], \"2\")) ? 3 : 0;"));
    put("sum/files/check.c",
        MAIN("fscanf(fopen(w[3], \"r\"), \"%d\", &b); return !(" READS_OUTPUT ") || a != b;"));
    put("sum/solutions/main.c", SUM_IN_C);
    put("sum/solutions/maybe.c", "#include \"limit.h\"\n" SOLUTION("b += SMALL - 9;"));
    put("sum/solutions/wrong.c", SOLUTION("b += a < 3;"));
    put("sum/solutions/old.pas", "begin end.");
}

TEST(tests_are_generated_and_scored_by_their_groups)
{
    make_polygon();
    EXPECT_IN(IN_WORKSPACE(0, "import", "sum").err, "old.pas is not run");
    assert_string_equal(slurp("work/cases/sum/secret/03.in"), "3 2\n");
    assert_string_equal(slurp("work/cases/sum/secret/04.ans"), "502\n");
    assert_int_equal(
        json_array_size(value_at(IN_WORKSPACE(0, "verify", "--json"), "problems.0.submissions")),
        3);
    Result result = IN_WORKSPACE(1, "grade", "sum", "sum/solutions/wrong.c", "--json");
    EXPECT_AT(result, "max_score", "100");
    EXPECT_AT(result, "submissions.0.score", "20");
    EXPECT_AT(result, "time_limit_ms", "500.0");
    put("work/cases/sum/secret/02.in", "10 2\n");
    IN_WORKSPACE(1, "validate", "sum");
}

TEST(an_accepted_solution_replaces_a_main_one_that_does_not_compile)
{
    make_polygon();
    put("sum/solutions/main.c", "#include <windows.h>\n");
    EXPECT_IN(IN_WORKSPACE(2, "import", "sum").err, "windows.h");
    edit("sum/problem.xml", "time-limit-exceeded-or-accepted", "accepted");
    EXPECT_IN(IN_WORKSPACE(0, "import", "sum").err, "so accepted/maybe takes its place");
    assert_string_equal(slurp("work/cases/sum/secret/04.ans"), "502\n");
    Result result = IN_WORKSPACE(1, "verify", "--json");
    assert_int_equal(json_array_size(value_at(result, "problems.0.flaws")), 1);
    EXPECT_IN(at(result, "problems.0.flaws.0"), "main.c must compile");
}

TEST(named_files_replace_the_streams)
{
    make_polygon();
    edit("sum/problem.xml", "input-file='' output-file=''",
         "input-file='a.in' output-file='a.out'");
    put("sum/solutions/main.c", MAIN("fscanf(fopen(\"a.in\", \"r\"), \"%d %d\", &a, &b); "
                                     "fprintf(fopen(\"a.out\", \"w\"), \"%d\\n\", a + b);"));
    put("streams.c", SUM_IN_C);
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "grade", "sum", "sum/solutions/main.c");
    IN_WORKSPACE(1, "grade", "sum", "streams.c");
}

static const struct {
    const char *name, *runs, *answer;
} INTERACTIONS[] = {{"once", "1", "5 1\n"}, {"twice", "2", "6 1\n"}};

TABLE(an_interactors_log_is_the_answer, INTERACTIONS)
{
    make_polygon();
    edit("sum/problem.xml", "<validators>",
         "<interactor><source path='files/talk.c'/></interactor><validators>");
    edit("sum/problem.xml", "<judging ", format("<judging run-count='%s' ", row->runs));
    assert_int_equal(unlink("sum/tests/05.a"), 0);
    edit("sum/files/check.c", "%d %c", "%d 1 %c");
    put("sum/files/talk.c",
        MAIN("fscanf(fopen(w[1], \"r\"), \"%d %d\", &a, &b); printf(\"%d %d\\n\", a, b); "
             "fflush(stdout); scanf(\"%d\", &a); fprintf(fopen(w[2], \"w\"), \"%d 1\\n\", a);"));
    IN_WORKSPACE(0, "import", "sum");
    assert_string_equal(slurp("work/cases/sum/secret/03.ans"), row->answer);
    IN_WORKSPACE(0, "gen");
    IN_WORKSPACE(0, "verify");
}

TEST(only_the_checker_is_told_the_group)
{
    make_polygon();
    edit("sum/problem.xml", "<validators>",
         "<interactor><source path='files/talk.c'/></interactor><validators>");
    put("sum/files/talk.c",
        MAIN("fscanf(fopen(w[1], \"r\"), \"%d %d\", &a, &b); printf(\"%d %d\\n\", a, b); "
             "fflush(stdout); scanf(\"%d\", &a); fprintf(fopen(w[2], \"w\"), \"%d\", a); "
             "return n == 4 ? 0 : 3;"));
    edit("sum/files/check.c", "return",
         "if (strcmp(w[6], \"--group\")) return 3; /* checker.group() */ return");
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "verify");
}

/* The sample and the last test have no points, and the 70 of the fourth depend on both. */
static const struct {
    const char *name, *full_mark, *fails_if, *verdict, *score;
} WORTHLESS[] = {
    {"quitp(0) is all that it gives", "0", "0", "AC", "100"},
    {"the jury gets more, and so must others", "5", "0", "AC", "100"},
    {"then quitp(0) on the sample is a failure", "5", "a == 1", "WA", "30"},
    {"and so it is within a group", "5", "a == 5", "WA", "30"},
};

TABLE(a_test_without_points, WORTHLESS)
{
    make_polygon();
    put("sum/files/check.c",
        format("#define MARK %s\n%s", row->full_mark,
               MAIN("int first; fscanf(fopen(w[1], \"r\"), \"%d\", &first); if (!(" READS_OUTPUT
                    ")) return 1; "
                    "if (first != 1 && first != 5) return a != first + 2; "
                    "fprintf(stderr, \"points %d\", a == first + 2 ? MARK : 0); return 7;")));
    put("a.c", format("#define FAILS (%s)\n%s", row->fails_if, SOLUTION("b += FAILS;")));
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "verify");
    Result result = GAUNTLET("-C", "work", "grade", "sum", "a.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", row->verdict);
    EXPECT_AT(result, "submissions.0.score", row->score);
}

static const struct {
    const char *name, *from, *to, *message;
} DAMAGE[] = {
    {"an entity", "<problem>", "<!DOCTYPE problem [<!ENTITY x SYSTEM 'tests/05'>]><problem>&x;",
     "has a DOCTYPE"},
    {"bad XML", "</tests>", "</test>", "sum/problem.xml:"},
    {"a lost test", "<test method='manual' group='2'/>", "", "counts 5 tests, and lists 4"},
    {"a format", "tests/%02d<", "tests/%s%n<", "must have one %d"},
    {"a path that leaves", "files/check.c", "../sum/files/check.c", "the package has no file"},
    {"an unknown generator", "gen 2 2", "other 2 2",
     "problem.xml:11: no executable is called other"},
    {"an invalid test", "gen 2 2", "gen 20 2", "printed an invalid input"},
};

TABLE(a_damaged_package_changes_nothing, DAMAGE)
{
    make_polygon();
    edit("sum/problem.xml", row->from, row->to);
    EXPECT_IN(IN_WORKSPACE(2, "import", "sum").err, row->message);
    assert_false(path_exists("work"));
}

TEST(found_cases_go_back_as_manual_tests)
{
    make_polygon();
    IN_WORKSPACE(0, "import", "sum");
    put("work/cases/sum/harden-0000000a.in", "77 7\n");
    put("work/cases/sum/harden-0000000a.ans", "84\n");
    IN_WORKSPACE(0, "export", "sum", "--into", "sum", "--group", "2");
    AUTO(Text) counted = text_replace(DESCRIPTOR, "<test-count>5", "<test-count>6");
    AUTO(Text) wanted =
        text_replace(counted, "</tests>", "  <test group=\"2\" method=\"manual\"/>\n</tests>");
    assert_string_equal(slurp("sum/problem.xml"), wanted);
    assert_string_equal(slurp("sum/tests/06.a"), "84\n");
}

TEST(tests_that_a_killed_run_left_unlisted_are_listed)
{
    make_polygon();
    IN_WORKSPACE(0, "import", "sum");
    put("work/cases/sum/harden-0000000b.in", "77 7\n");
    put("work/cases/sum/harden-0000000b.ans", "84\n");
    put("sum/tests/06", "a stranger's\n");
    EXPECT_IN(IN_WORKSPACE(2, "export", "sum", "--into", "sum", "--group", "2").err,
              "06 exists already");
    put("sum/tests/06", "77 7\n");
    put("work/cases/sum/harden-0000000a.in", "66 6\n");
    put("work/cases/sum/harden-0000000a.ans", "72\n");
    IN_WORKSPACE(0, "export", "sum", "--into", "sum", "--group", "2");
    EXPECT_IN(slurp("sum/problem.xml"), "<test-count>7<");
    assert_string_equal(TOOL("sh", "-c", "cat sum/tests/0[67]*").out, "66 6\n72\n77 7\n84\n");
}

static const struct {
    const char *name, *dependency;
    int status;
} EACH_TEST[] = {{"alone", "<dependency group='0'/>", 2},
                 {"needed by another", "<dependency group='1'/>", 0}};

TABLE(a_test_goes_only_where_failing_it_costs_points, EACH_TEST)
{
    make_polygon();
    edit("sum/problem.xml", "points='20'", "points='10'");
    edit("sum/problem.xml", "<dependency group='0'/>", row->dependency);
    IN_WORKSPACE(0, "import", "sum");
    put("work/cases/sum/harden-0000000a.in", "7 7\n");
    put("work/cases/sum/harden-0000000a.ans", "14\n");
    Result result = IN_WORKSPACE(row->status, "export", "sum", "--into", "sum", "--group", "1");
    assert_int_equal(path_exists("sum/tests/06"), !row->status);
    if (row->status)
        EXPECT_IN(result.err, "in the group 1 would cost no points");
}

static const struct {
    const char *name, *score;
} SAMPLE_MARKS[] = {{"0", "30"}, {"1", "30"}, {"5", "30"}, {"70", "100"}};

TABLE(a_mark_on_a_sample_that_the_jury_passes_has_one_scale, SAMPLE_MARKS)
{
    make_polygon();
    put("sum/files/check.c",
        MAIN("fscanf(fopen(w[2], \"r\"), \"%d\", &a); fscanf(fopen(w[3], \"r\"), \"%d\", &b); "
             "if (a == b) return 0; fprintf(stderr, \"points %d\", a); return 7;"));
    put("a.c", format("#define MARK %s\n%s", row->name, SOLUTION("if (a == 1) b = MARK - 1;")));
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_AT(GAUNTLET("-C", "work", "grade", "sum", "a.c", "--json"), "submissions.0.score",
              row->score);
}

/* Each goes on once its input has ended, and so after the interactor's ruling. */
static const struct {
    const char *name, *ending, *verdict, *score;
} AFTER_A_PART_MARK[] = {{"an exit", "", "WA", "5"},
                         {"a crash", "abort();", "RE", "0"},
                         {"a loop", "for (volatile int i = 0;; i = 1);", "TLE", "0"}};

TABLE(an_interactors_part_mark_excuses_nothing, AFTER_A_PART_MARK)
{
    put("config.yaml", "problems:\n  p:\n    interactive: true\n    time_limit: 300ms\n"
                       "    checker: {sources: talk.c, convention: testlib}\n"
                       "    groups: [{name: all, cases: '*', points: 10}]\n");
    put("cases/p/1.in", "1\n");
    put("cases/p/1.ans", "1\n");
    put("talk.c", MAIN("fputs(\"points 0.5\", stderr); return 7;"));
    put("a.c",
        format("#define ENDING %s\n%s", row->ending, MAIN("getchar(); usleep(100000); ENDING")));
    Result result = EXPECT_EXIT(1, "grade", "p", "a.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", row->verdict);
    EXPECT_AT(result, "submissions.0.score", row->score);
}
