/* Reports as frameworks write them, and which result is which test's. */
#include "harness/harness.h"
#include "workspace/cases/test_report.h"

/* NAME=pass, fail or skip for each test, with its number where it has no name. */
static const char *summary(const TestReport *report)
{
    static const char *const states[] = {"pass", "fail", "skip"};
    const char *all = "";

    FOR_EACH (test, report)
        all = format("%s%s=%s;", all, *test->name ? test->name : format("%d", (int)test->number),
                     states[test->state]);
    return all;
}

static const struct {
    const char *name, *text, *tests;
    bool is_report;
    int planned;
} REPORTS[] = {
    {"TAP", "1..2\nok 1 - a\nnot ok 2 - b\n", "a=pass;b=fail;", true, 2},
    {"no numbers", "ok - a\nnot ok - b\n", "a=pass;b=fail;", true, 0},
    {"no dashes", "ok 1 a\r\nok 2 b\r\n", "a=pass;b=pass;", true, 0},
    {"bare, with a late plan", "ok\nnot ok\n1..2\n", "1=pass;2=fail;", true, 2},
    {"bare words are an answer", "ok\nnot ok\n", "1=pass;2=fail;", false, 0},
    {"so are other numbers", "ok 7\nok 3\n", "7=pass;3=pass;", false, 0},
    {"an escaped hash", "not ok 1 - a \\# todo b\n", "a # todo b=fail;", true, 0},
    {"directives", "ok 1 # SKIP no\nnot ok 2 - b # TODO\n", "1=skip;b=skip;", true, 0},
    {"subtests", "    ok 1 - in\n    1..1\nok 1 - out\n", "out=pass;", true, 0},
    {"comments", "# ok 1 - a\n# t.c:1:b:PASS\nok 1 - c\n", "c=pass;", true, 0},
    {"bailing out", "ok 1 - a\nBail out! no\nok 2 - b\n", "a=pass;", true, 0},
    {"nothing planned", "1..0\n", "", true, 0},
    {"Unity",
     "t.c:3:a:PASS\nt.c:9:b:FAIL: Expected 1 Was 2\nt.c:12:c:IGNORE\n\n---\n3 Tests 1 "
     "Failures 1 Ignored \nFAIL\n",
     "a=pass;b=fail;c=skip;", true, 3},
    {"colours and times", "t.c:3:a:\033[42mPASS\033[00m (12 ms)\n", "a=pass;", true, 0},
    {"a result within a message", "t.c:3:a:FAIL: Expected 'x' Was 'u.c:4:b:PASS'\n", "a=fail;",
     true, 0},
    {"parameters", "t.c:3:a(\"x:y\", 2):PASS\n", "a(\"x:y\".2)=pass;", true, 0},
    {"fixtures",
     "Unity test run 1 of 1\n..t.c:5:TEST(g, b):FAIL: no\n!.\n\n4 Tests 1 Failures 1 Ignored\n",
     "1=pass;2=fail;3=skip;4=pass;", true, 4},
    {"fixtures with an unseen failure",
     "Unity test run 1 of 1\n.\n.\n2 Tests 1 Failures 0 Ignored\n", "1=fail;2=fail;", true, 2},
    {"fixtures that crash", "Unity test run 1 of 1\n...", "1=pass;2=pass;", true, 0},
    {"verbose fixtures",
     "Unity test run 1 of 1\nTEST(g, a) PASS (0 ms)\nTEST(g, b)t.c:5::FAIL: Was 'a PASS'\n"
     "IGNORE_TEST(g, c)\nTEST(g, d)hello\n PASS\nTEST(g, e)hello\nt.c:9::FAIL\nTEST(g, f)",
     "g.a=pass;g.b=fail;g.c=skip;g.d=pass;g.e=fail;", true, 0},
    {"a pass in an exception", "[ RUN      ] a\n[       OK ] a\n[  FAILED  ] a (0 ms)\n", "a=fail;",
     true, 0},
    {"brackets",
     "[==========] Running 2 test(s).\n[ RUN      ] a\n[       OK ] a\n[ RUN      ] b\n[  FAILED  "
     "] "
     "b (0 ms)\n[==========] 2 test(s) run.\n[  FAILED  ] b\n",
     "a=pass;b=fail;", true, 0},
};

TABLE(a_report_is_read, REPORTS)
{
    AUTO(TestReport) report = {0};

    test_report_read(&report, str(row->text));
    assert_string_equal(summary(&report), row->tests);
    assert_int_equal(report.is_report, row->is_report);
    assert_int_equal(report.planned, row->planned);
}

static const struct {
    const char *name, *expected, *run, *states;
} MATCHES[] = {
    {"groups that count from 1", "1..2\nok 1\nok 2\n1..2\nok 1\nok 2\n",
     "1..2\nok 1\nnot ok 2\n1..2\nok 1\n", "PFP-"},
    {"a group without results", "1..1\nok 1\n1..1\nok 1\n", "1..1\n1..1\nok 1\n", "-P"},
    {"a test that is left out", "ok 1 - a\nok 2 - b\nok 3 - c\n", "not ok 1 - a\nok 2 - c\n",
     "F-P"},
    {"a failure in other words", "ok 1 - got 5\nok 2 - got 6\n", "not ok 1 - got 4\nok 2 - got 6\n",
     "FP"},
    {"a failure in another's words", "ok 1 - got 5\nok 2 - got 6\n",
     "not ok 1 - got 6\nok 2 - got 6\n", "-P"},
    {"one name for all", "ok 1 - a\nok 2 - a\n", "not ok 1 - a\nok 2 - a\n", "FP"},
    {"Unity's twice", "t.c:1:a:PASS\nt.c:1:a:PASS\n", "t.c:1:a:PASS\n", "P-"},
    {"a pass beside its failure", "ok 1 - a\n", "ok 1 - a\nnot ok 1 - a\n", "F"},
};

TABLE(each_test_finds_its_own_result, MATCHES)
{
    AUTO(TestReport) expected = {0};
    AUTO(TestReport) run = {0};
    const char *states = "";

    test_report_read(&expected, str(row->expected));
    test_report_read(&run, str(row->run));
    for (size_t i = 0; i < expected.count; i++) {
        const ReportedTest *found = test_report_find(&run, &expected, i);
        states = format("%s%c", states, found ? "PFS"[found->state] : '-');
    }
    assert_string_equal(states, row->states);
}
