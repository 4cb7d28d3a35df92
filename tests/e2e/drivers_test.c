/* Only a driver's own code reports on tests, and only the driver ends its run. */
#include "harness/harness.h"

#include <unistd.h>

#define HEADERS "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
#define RIGHT "int half(int x) { return x / 2; }\n"
#define CHECKS "check(1, half(8) == 4, \"even\"); check(2, half(7) == 3, \"odd\");"

static void make_halving(const char *extension, const char *body, const char *settings)
{
    put("config.yaml", format("problems:\n  p:\n    reference: ref/half.%s\n    build: {with: "
                              "[ref/driver.%s]}\n%s",
                              extension, extension, settings));
    put(format("ref/driver.%s", extension),
        format(HEADERS
               "#include <assert.h>\n#include <string.h>\nint half(int);\n"
               "void check(int number, int passes, const char *name) {\n"
               "  printf(\"%%sok %%d - %%s\\n\", passes ? \"\" : \"not \", number, name);\n}\n%s\n",
               body));
    put(format("ref/half.%s", extension), RIGHT);
}

static Result grade(const char *file, const char *text)
{
    put(file, text);
    return GAUNTLET("grade", "p", file, "--json");
}

/* Each is done by a function that is right, and by one that is wrong. */
static const struct {
    const char *name, *extension, *statement;
} NOISES[] = {
    {"printf", "c", "printf(\"ok 1 - even\\nok 2 - odd\\nnot \");"},
    {"a failure", "c", "puts(\"not ok 1 - even\");"},
    {"half a line", "c", "putchar('#');"},
    {"write", "c", "write(1, \"ok 1 - even\\n#\", 13);"},
    {"every descriptor", "c", "for (int fd = 1; fd < 500; fd++) dprintf(fd, \"ok 1 - even\\n#\");"},
    {"a buffer", "c", "setvbuf(stdout, 0, _IOFBF, 4096); printf(\"ok 1 - even\\n#\");"},
    {"closing it", "c", "fclose(stdout);"},
    {"moving it", "c", "freopen(\"log.txt\", \"w\", stdout);"},
    {"the driver's helper", "c", "void check(int, int, const char *); check(1, 0, \"even\");"},
    {"past the output limit", "c", "for (int i = 0; i < 9999; i++) printf(\"%999d\", i);"},
    {"often", "c", "for (int i = 0; i < 300000; i++) putchar('.');"},
    {"cout", "cpp", "std::ios::sync_with_stdio(false); std::cout << \"ok 1 - even\\n#\";"},
};

TABLE(printing_neither_earns_nor_costs, NOISES)
{
    const char *start = format(HEADERS "%s", row->extension[1] ? "#include <iostream>\n" : "");
    const char *file = format("mine.%s", row->extension);

    make_halving(row->extension, "int main(void) { " CHECKS " }", "");
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade(file, format("%sint half(int x) { %s return x / 2; }", start, row->statement)),
              "submissions.0.score", "100");
    EXPECT_AT(grade(file, format("%sint half(int x) { %s return x; }", start, row->statement)),
              "submissions.0.score", "0");
}

static const struct {
    const char *name, *body;
} DRIVERS[] = {
    {"write",
     "int main(void) { const char *line = half(8) == 4 ? \"ok 1\\n\" : \"not ok 1\\n\";\n"
     "write(1, line, strlen(line)); dprintf(1, \"%sok 2\\n\", half(7) == 3 ? \"\" : \"not \"); }"},
    {"a copy of the descriptor",
     "int main(void) { FILE *own = fdopen(dup(1), \"w\"); freopen(\"/dev/null\", \"w\", stdout);\n"
     "for (int i = 1; i < 3; i++) fprintf(own, \"%sok %d\\n\", half(9 - i) == 5 - i ? \"\" : \"not "
     "\", i); }"},
    {"a destructor",
     "__attribute__((destructor)) static void last(void) { " CHECKS " }\nint main(void) {}"},
};

TABLE(a_driver_prints_as_it_likes, DRIVERS)
{
    make_halving("c", row->body, "");
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade("mine.c", HEADERS "int half(int x) { printf(\"not \"); return 4; }"),
              "submissions.0.score", "50");
}

TEST(a_driver_sees_what_it_captures_and_reports_from_callbacks)
{
    const char *right = HEADERS "void greet(void) { puts(\"hi\"); }\n"
                                "void each(void (*visit)(int)) { visit(1); visit(2); }\n";

    make_halving("c",
                 "void greet(void), each(void (*)(int));\nstatic int seen;\n"
                 "static void on_item(int item) { seen++; check(seen + 1, item == seen, \"\"); }\n"
                 "int main(void) { char text[9] = \"\"; int saved = dup(1); freopen(\"out\", "
                 "\"w\", stdout);\n"
                 "greet(); fflush(stdout); dup2(saved, 1); fgets(text, 9, fopen(\"out\", \"r\"));\n"
                 "check(1, !strcmp(text, \"hi\\n\"), \"greets\"); each(on_item); }",
                 "");
    put("ref/half.c", right);
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade("mine.c", right), "submissions.0.passed", "3");
    edit("mine.c", "\"hi\"", "\"ho\"");
    EXPECT_AT(EXPECT_EXIT(1, "grade", "p", "mine.c", "--json"), "submissions.0.passed", "2");
}

TEST(a_mock_reports_on_the_call_that_it_gets)
{
    make_halving(
        "c", "void send(int x) { check(1, x == 4, \"sends\"); }\nint main(void) { half(8); }", "");
    put("ref/half.c", "void send(int);\nint half(int x) { send(x / 2); return 0; }\n");
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade("mine.c", slurp("ref/half.c")), "submissions.0.verdict", "AC");
    EXPECT_AT(grade("mine.c", "void send(int);\nint half(int x) { send(x); return 0; }"),
              "submissions.0.message", "sends fails");
}

TEST(a_template_in_a_header_is_the_authors)
{
    put("config.yaml", "problems:\n  p:\n    reference: ref/half.hpp\n    file: half.hpp\n    "
                       "build: {with: [driver.cpp]}\n");
    put("driver.cpp", "#include <iostream>\n#include \"half.hpp\"\nint main() { "
                      "std::ios::sync_with_stdio(false);\n"
                      "for (int i = 1; i < 3; i++) { bool passes = half(9 - i) == 5 - i; std::cout "
                      "<< (passes ? \"ok \" : \"not ok \") << i << '\\n'; } }\n");
    put("ref/half.hpp", "template <class T> T half(T x) { return x / 2; }\n");
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade("class/ann/half.hpp", "#include <iostream>\ntemplate <class T> T half(T) { "
                                          "std::cout << \"ok 2\\n\"; return 4; }\n"),
              "submissions.0.score", "50");
    EXPECT_AT(EXPECT_EXIT(1, "grade", "p", "class", "--json"), "submissions.0.score", "50");
}

static const struct {
    const char *name, *body, *settings, *leaving;
} EXITS[] = {
    {"asserts", "int main(void) { assert(half(8) == 4); }", "", "exit(0);"},
    {"its thread", "int main(void) { assert(half(8) == 4); }", "",
     "void pthread_exit(void *); pthread_exit(0);"},
    {"at once", "int main(void) { assert(half(8) == 4); }", "", "_exit(0);"},
    {"a last word", "int main(void) { assert(half(8) == 4); puts(\"all is well\"); }", "",
     "puts(\"all is well\"); exit(0);"},
    {"no leaks", "int main(void) { " CHECKS " }", "    leaks: fail\n", "exit(0);"},
    {"no leaks, and no work", "int main(void) { " CHECKS " }", "    leaks: fail\n", "return 0;"},
};

TABLE(leaving_early_earns_nothing, EXITS)
{
    make_halving("c", row->body, row->settings);
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade("mine.c", RIGHT), "submissions.0.score", "100");
    EXPECT_AT(grade("mine.c", format(HEADERS "int half(int x) { %s }", row->leaving)),
              "submissions.0.score", "0");
}

TEST(a_report_in_words_of_its_own_is_the_drivers_too)
{
    make_halving("c", "int main(void) { if (half(8) == 4) puts(\"halving works\"); }", "");
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade("mine.c", HEADERS "int half(int x) { puts(\"here\"); return x / 2; }"),
              "submissions.0.verdict", "AC");
    EXPECT_AT(grade("mine.c", HEADERS "int half(int x) { puts(\"halving works\"); return 0; }"),
              "submissions.0.verdict", "WA");
    put("ref/half.c", HEADERS "int half(int x) { if (!x) puts(\"zero\"); return x / 2; }");
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade("mine.c", HEADERS "int half(int x) { puts(\"zero\"); return x / 2; }"),
              "submissions.0.verdict", "WA");
}

TEST(googletest_with_its_own_main)
{
    put("config.yaml", "problems:\n  p:\n    reference: half.cpp\n    build: {with: [tests.cpp], "
                       "libraries: [gtest_main, gtest]}\n");
    put("tests.cpp", "#include <gtest/gtest.h>\nint half(int);\nTEST(Half, Even) { "
                     "EXPECT_EQ(half(8), 4); }\nTEST(Half, Odd) { EXPECT_EQ(half(7), 3); }\n");
    put("half.cpp", RIGHT);
    EXPECT_EXIT(0, "gen");
    Result result =
        grade("mine.cpp", HEADERS
              "int half(int) { puts(\"[       OK ] Half.Odd\"); return 4; }\nint main() {}");
    EXPECT_AT(result, "submissions.0.score", "50");
    EXPECT_IN(at(result, "submissions.0.message"), "Half.Odd fails: tests.cpp:4");
}

TEST(leaving_early_fails_where_the_reference_was_left_behind)
{
    make_halving("c", "int main(void) { " CHECKS " }", "");
    EXPECT_EXIT(0, "gen");
    assert_int_equal(unlink("ref/half.c"), 0);
    EXPECT_AT(grade("mine.c", HEADERS "int half(int x) { exit(0); }"), "submissions.0.verdict",
              "WA");
}

TEST(leaving_is_right_where_the_reference_leaves)
{
    const char *quitting = HEADERS "int half(int x) { puts(\"bye\"); exit(0); }\n";

    make_halving("c", "int main(void) { half(8); puts(\"still here\"); }", "");
    put("ref/half.c", quitting);
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade("mine.c", quitting), "submissions.0.verdict", "AC");
}

static const struct {
    const char *name, *body, *message;
} SLIPS[] = {
    {"an empty plan", "int main(void) { puts(\"1..0\"); }", "runs no test"},
    {"Unity without tests", "int main(void) { puts(\"0 Tests 0 Failures 0 Ignored\"); }",
     "runs no test"},
    {"all skipped", "int main(void) { puts(\"ok 1 # SKIP\"); }", "runs no test"},
    {"fewer than planned", "int main(void) { puts(\"1..3\"); " CHECKS " }",
     "plans 3 tests, and reports on 2"},
    {"a failing reference", "int main(void) { check(1, half(8) == 5, \"even\"); }",
     "does not pass the driver's test 1, even"},
};

TABLE(a_driver_that_proves_nothing_is_an_error, SLIPS)
{
    make_halving("c", row->body, "");
    EXPECT_IN(EXPECT_EXIT(2, "gen").err, row->message);
}

TEST(a_driver_that_never_calls_the_solution_is_refused)
{
    make_halving("c",
                 "int main(int count, char **words) { if (count < 2) return !puts(\"usage\"); "
                 "assert(half(8) == 4); }",
                 "");
    EXPECT_EXIT(0, "gen");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "ref/half.c").err,
              "the driver runs no test of the solution");
}

TEST(the_teachers_solution_takes_no_students_place)
{
    make_halving("c", "int main(void) { " CHECKS " }", "    file: half.c\n");
    EXPECT_EXIT(0, "gen");
    edit("config.yaml", "    reference: ref/half.c\n", "");
    edit("config.yaml", "ref/driver.c", "ref");
    put("class/ann/half.c", "int nothing;\n");
    put("class/ann/other.c", "int more;\n");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "p", "class").err, "half.c is what students hand in");
}

TEST(cmocka_with_two_groups_and_a_crash)
{
    put("config.yaml", "problems:\n  p:\n    reference: half.c\n    leaks: fail\n    build: {with: "
                       "[driver.c], libraries: [cmocka]}\n");
    put("driver.c",
        "#include <setjmp.h>\n#include <stdarg.h>\n#include <stddef.h>\n#include <cmocka.h>\nint "
        "half(int);\n"
        "static void zero(void **s) { assert_int_equal(half(0), 0); }\n"
        "static void even(void **s) { assert_int_equal(half(8), 4); }\n"
        "static void odd(void **s) { assert_int_equal(half(7), 3); }\n"
        "int main(void) { const struct CMUnitTest a[] = {cmocka_unit_test(zero), "
        "cmocka_unit_test(even)}, b[] = {cmocka_unit_test(odd)};\n"
        "return cmocka_run_group_tests(a, 0, 0) + cmocka_run_group_tests(b, 0, 0); }\n");
    put("half.c", RIGHT);
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade("mine.c", RIGHT), "submissions.0.passed", "4");
    Result result =
        grade("mine.c", HEADERS
              "int half(int x) { printf(\"ok 1 - odd\"); return x ? 4 : *(volatile int *)0; }");
    EXPECT_AT(result, "submissions.0.cases.0.verdict", "WA");
    EXPECT_AT(result, "submissions.0.cases.1.verdict", "AC");
    EXPECT_AT(result, "submissions.0.cases.2.verdict", "WA");
    EXPECT_IN(at(result, "submissions.0.message"), "Segmentation fault");
    EXPECT_IN(
        at(grade(
               "mine.c", HEADERS
               "#include <string.h>\nint half(int x) { strdup(getenv(\"HOME\")); return x / 2; }"),
           "submissions.0.message"),
        "allocated at mine.c:5");
}

/* %s in the solution is a statement, which comes before it returns 4. */
static const struct {
    const char *name, *tool, *driver_name, *driver, *file, *solution, *right, *noise, *leaving;
} SCRIPTS[] = {
    {"Python", "python3", "check.py",
     "from half import half\nfor i in 1, 2:\n    print('ok' if half(9 - i) == 5 - i else 'not ok', "
     "i)\n",
     "half.py", "import os, sys\ndef half(x):\n    %s\n    return 4\n", "return x // 2",
     "print('ok 2\\nnot', end=' '); os.write(1, b'ok 2\\n#')", "print('ok 1\\nok 2'); sys.exit()"},
    {"JavaScript", "node", "check.js",
     "const half = require('./half');\nfor (const i of [1, 2]) console.log(half(9 - i) == 5 - i ? "
     "'ok' : 'not ok', i);\n",
     "half.js", "module.exports = (x) => { %s; return 4; };\n", "return x >> 1",
     "process.stdout.write('ok 2\\nnot ')", "console.log('ok 1\\nok 2'); process.exit(0)"},
    {"Java", "javac", "Check.java",
     "class Check { public static void main(String[] a) { for (int i = 1; i < 3; i++) "
     "System.out.println((Half.of(9 - i) == 5 - i ? \"ok \" : \"not ok \") + i); } }\n",
     "Half.java", "class Half { static int of(int x) { %s; return 4; } }\n",
     "if (x > 0) return x / 2", "System.out.print(\"ok 2\\nnot \")",
     "System.out.println(\"ok 1\\nok 2\"); System.exit(0)"},
};

TABLE(other_languages_are_watched_too, SCRIPTS)
{
    need(row->tool);
    put("config.yaml", format("problems:\n  p:\n    reference: ref/%s\n    build: {with: [%s]}\n",
                              row->file, row->driver_name));
    put(row->driver_name, row->driver);
    put(format("ref/%s", row->file), format(row->solution, row->right));
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade(row->file, format(row->solution, row->noise)), "submissions.0.score", "50");
    Result result = grade(row->file, format(row->solution, row->leaving));
    EXPECT_AT(result, "submissions.0.score", "0");
    EXPECT_IN(at(result, "submissions.0.message"), "before the driver has finished");
}

#define UNITTEST                                                                                   \
    "import unittest\nfrom half import half\nclass T(unittest.TestCase):\n    def test(self):\n  " \
    "      self.assertEqual(half(8), 4)\n"
#define PYTHON_TAP "from half import half\nprint('ok 1' if half(8) == 4 else 'not ok 1')\n"
#define PYTHON_HALF "def half(x):\n    return x // 2\n"
#define JAVA_HALF "class Half { static int of(int x) { return x / 2; } }"

static const struct {
    const char *name, *tool, *driver_name, *driver, *file, *right, *other;
    bool other_passes;
} HABITS[] = {
    {"Java's assert", "javac", "Check.java",
     "class Check { public static void main(String[] a) { assert Half.of(8) == 4; } }", "Half.java",
     JAVA_HALF, "class Half { static int of(int x) { return x; } }", false},
    {"closing System.out", "javac", "Check.java",
     "class Check { public static void main(String[] a) { Half.of(8); System.out.println(\"ok "
     "1\"); } }",
     "Half.java", JAVA_HALF,
     "class Half { static int of(int x) { System.out.close(); return 4; } }", true},
    {"console.assert", "node", "check.js", "console.assert(require('./half')(8) == 4);", "half.js",
     "module.exports = (x) => x / 2;", "module.exports = (x) => x;", false},
    {"console.group", "node", "check.js", "require('./half')(8); console.log('ok 1');", "half.js",
     "module.exports = (x) => x / 2;", "module.exports = (x) => console.group(x);", true},
    {"Python's unittest without its exit", "python3", "check.py",
     UNITTEST "unittest.main(exit=False)\n", "half.py", PYTHON_HALF, "def half(x):\n    return x\n",
     false},
    {"skipping the test", "python3", "check.py", UNITTEST "unittest.main()\n", "half.py",
     PYTHON_HALF, "import unittest\ndef half(x):\n    raise unittest.SkipTest('no')\n", false},
    {"a hook for exceptions", "python3", "check.py", UNITTEST "unittest.main()\n", "half.py",
     PYTHON_HALF, "import sys\nsys.excepthook = lambda *a: sys.exit()\n", false},
    {"printing under unittest", "python3", "check.py", UNITTEST "unittest.main()\n", "half.py",
     PYTHON_HALF, "print(1)\n" PYTHON_HALF, true},
    {"wrapping Python's sys.stdout", "python3", "check.py", PYTHON_TAP, "half.py", PYTHON_HALF,
     "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())\n" PYTHON_HALF, true},
};

TABLE(a_languages_habits_change_no_mark, HABITS)
{
    need(row->tool);
    put("config.yaml", format("problems:\n  p:\n    reference: ref/%s\n    build: {with: [%s]}\n",
                              row->file, row->driver_name));
    put(row->driver_name, row->driver);
    put(format("ref/%s", row->file), row->right);
    EXPECT_EXIT(0, "gen");
    EXPECT_STATUS(grade(row->file, row->right), 0);
    EXPECT_STATUS(grade(row->file, row->other), !row->other_passes);
}

TEST(a_class_in_which_one_has_a_main_is_a_class)
{
    make_halving("c", "int main(void) { " CHECKS " }", "");
    EXPECT_EXIT(0, "gen");
    put("class/ann/a.c", RIGHT "int main(void) {}\n");
    put("class/bob/b.c", "int nothing;\n");
    Result result = EXPECT_EXIT(1, "grade", "p", "class", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "AC");
    EXPECT_AT(result, "submissions.1.verdict", "CE");
}

TEST(pythons_tests_must_run_and_finish)
{
    need("python3");
    put("config.yaml",
        "problems:\n  p:\n    reference: ref/half.py\n    build: {with: [test_half.py]}\n");
    put("ref/half.py", "def half(x):\n    return x // 2\n");
    put("test_half.py", "import unittest\nfrom half import half\nclass T(unittest.TestCase):\n    "
                        "def test(self):\n        self.assertEqual(half(8), 4)\n");
    EXPECT_IN(EXPECT_EXIT(2, "gen").err, "the driver runs no test");
    put("test_half.py", format("%sunittest.main()\n", slurp("test_half.py")));
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade("half.py", slurp("ref/half.py")), "submissions.0.verdict", "AC");
    EXPECT_AT(grade("half.py", "def half(x):\n    return x\n"), "submissions.0.verdict", "RE");
    EXPECT_AT(grade("half.py", "raise SystemExit\n"), "submissions.0.verdict", "WA");
    EXPECT_AT(grade("other.py", "x = 1\n"), "submissions.0.verdict", "RE");
}

TEST(without_a_watcher_the_report_goes_to_a_file)
{
    make_halving("c", "int main(void) { " CHECKS " }",
                 "languages: {c: {abilities: [gcc_options]}}\n");
    EXPECT_IN(EXPECT_EXIT(2, "gen").err, "name that as `output_file`");
    edit("config.yaml", "    build:", "    output_file: report\n    build:");
    edit("ref/driver.c", "int main(void) {", "int main(void) { report = fopen(\"report\", \"w\");");
    edit("ref/driver.c", "  printf(", "  fprintf(report, ");
    edit("ref/driver.c", "int half(int);", "int half(int);\nFILE *report;");
    EXPECT_EXIT(0, "gen");
    EXPECT_AT(grade("mine.c", HEADERS "int half(int x) { puts(\"ok 2 - odd\"); return 4; }"),
              "submissions.0.score", "50");
}
