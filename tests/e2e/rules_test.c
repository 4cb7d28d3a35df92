/* A problem's own rules: drivers, flags, forbidden functions and leaks. */
#include "harness/harness.h"

#define STACK                                                                                \
    "#include \"stack.h\"\n#include <stdlib.h>\n"                                            \
    "Stack *push(Stack *below, int value) {\n  Stack *top = malloc(sizeof *top);\n  *top = " \
    "(Stack){below, value};\n  return top;\n}\n"                                             \
    "Stack *pop(Stack *top) {\n  Stack *below = top->below;\n  free(top);\n  return below;\n}\n"

static void make_stack(const char *settings)
{
    put("config.yaml", format("problems:\n  stack:\n    reference: ref/stack.c\n    build: {with: "
                              "[ref/driver.c, ref/stack.h], flags: [-std=c99, -Wall, -Werror]}\n%s",
                              settings));
    put("ref/stack.h", "typedef struct Stack { struct Stack *below; int value; } Stack;\nStack "
                       "*push(Stack *, int), *pop(Stack *);\n");
    put("ref/driver.c",
        "#include \"stack.h\"\n#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n  Stack "
        "*s = push(push(NULL, 1), abs(rand() * 0 - 2));\n"
        "  printf(\"1..3\\n%sok 1 - pushes\\n\", s->value == 2 ? \"\" : \"not \");\n  s = pop(s);\n"
        "  printf(\"%sok 2 - pops\\n\", s->value == 1 ? \"\" : \"not \");\n  printf(\"%sok 3 - "
        "empties\\n\", pop(s) ? \"not \" : \"\");\n}\n");
    put("ref/stack.c", STACK);
    EXPECT_EXIT(0, "gen");
}

static const struct {
    const char *name, *settings, *from, *to, *verdict, *score, *message;
} WORK[] = {
    {"right", "    leaks: fail\n    forbid: [rand, qsort]\n", "int value)",
     "int value) /* no qsort() */", "AC", "100", ""},
    {"one test fails", "", "{below, value}", "{below, 1}", "WA", "66.666667", "pushes fails"},
    {"a crash keeps earlier tests", "", "free(top);", "abort();", "RE", "33.333333",
     "pops gives no result"},
    {"a main of its own", "    leaks: fail\n    forbid: [rand]\n", "Stack *pop(",
     "static int tried(void) { return 1; }\nint main(void) { tried(); }\nStack *pop(", "AC", "100",
     ""},
    {"a typo", "", "Stack *pop(", "Stack *pip(", "CE", "0", "undefined reference to `pop'"},
    {"a warning", "", "free(top);", "int unused; free(top);", "CE", "0", "mine.c:10"},
    {"a leak", "    leaks: fail\n", "free(top);", "", "RE", "75",
     "leaks 32 bytes in 2 blocks, allocated at mine.c:4"},
    {"a leak that is let pass", "", "free(top);", "", "AC", "100", ""},
    {"a forbidden call", "    forbid: [rand]\n", "free(top);",
     "\n#define J(a, b) a##b\nJ(ra, nd)(); free(top);", "CE", "0", "mine.c:12: it calls rand"},
    {"a forbidden builtin", "    forbid: [abs]\n", "{below, value}", "{below, abs(value)}", "CE",
     "0", "it calls abs"},
    {"a forbidden pointer", "    forbid: [atoi]\n", "Stack *pop(",
     "int (*hidden)(const char *) = atoi;\nStack *pop(", "CE", "0", "it uses atoi"},
    {"a namesake of its own", "    forbid: [atoi]\n", "Stack *pop(Stack *top) {",
     "int atoi(const char *s) { return !*s; }\nStack *pop(Stack *top) { top->value = "
     "atoi(\"\");",
     "AC", "100", ""},
};

TABLE(work_is_built_with_the_driver, WORK)
{
    make_stack(row->settings);
    put("mine.c", STACK);
    edit("mine.c", row->from, row->to);
    Result result =
        EXPECT_EXIT(strcmp(row->verdict, "AC") != 0, "grade", "stack", "mine.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", row->verdict);
    assert_float_equal(number_at(result, "submissions.0.score"), strtod(row->score, NULL), 1e-4);
    EXPECT_AT(result, "submissions.0.cases.1.name", "tests/pops");
    EXPECT_IN(at(result, "submissions.0.message"), row->message);
}

TEST(the_teachers_files_win)
{
    make_stack("");
    put("class/ann/stack.c", STACK);
    put("class/ann/Stack.h", "#error mine\n");
    put("class/ann/try.c", "#include \"stack.h\"\nint main(void) { return 1; }\n");
    put("class/bob/stack.py", "print('ok 1')\n");
    Result result = EXPECT_EXIT(1, "grade", "stack", "class", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "AC");
    EXPECT_IN(at(result, "submissions.1.message"),
              "Python is not allowed for this problem, which is to be solved in C");
}

TEST(the_file_that_is_asked_for_stays_though_it_has_a_main)
{
    make_stack("    file: stack.c\n");
    put("ann/stack.c", STACK "int help(void);\nint main(void) { return help(); }\n");
    put("ann/help.c", "int help(void) { return 1; }\n");
    EXPECT_EXIT(0, "grade", "stack", "ann", "--one-student");
}

TEST(a_student_without_that_file_is_told_what_there_was)
{
    make_stack("    file: stack.c\n");
    put("class/Ann Lee_1_assignsubmission_file/stack (1).c", STACK);
    EXPECT_IN(at(EXPECT_EXIT(1, "grade", "stack", "class", "--json"), "submissions.0.message"),
              "no file is called stack.c; there is stack (1).c");
}

TEST(a_slip_of_the_teachers_is_nobodys_verdict)
{
    make_stack("");
    edit("config.yaml", "-Wall", "-Wal1");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "stack", "ref/stack.c").err, "-Wal1");
    folder_remove("cases");
    put("cases/stack/tests.ans", "ok 1 - pushes\n");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "stack", "ref/stack.c").err,
              "config.yaml:4:12: these files and flags do not compile");
    edit("config.yaml", "driver.c", "drive.c");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "stack", "ref/stack.c").err, "drive.c does not exist");
}

TEST(debug_keeps_to_the_students_files)
{
    make_stack("");
    put("mine.c", STACK);
    edit("mine.c", "return top;", "top->value = value + 1; return top;");
    Result result = EXPECT_EXIT(1, "debug", "stack", "mine.c", "--json");
    EXPECT_AT(result, "suspects.0.file", "mine.c");
    EXPECT_AT(result, "guess.edits.0.line", "6");
}

TEST(debug_blames_a_leak_on_its_allocation_alone)
{
    make_stack("    leaks: fail\n");
    put("mine.c", STACK);
    edit("mine.c", "free(top);", "");
    Result result = EXPECT_EXIT(1, "debug", "stack", "mine.c", "--json", "--time", "1ms");
    assert_int_equal(json_array_size(value_at(result, "causes")), 1);
    assert_int_equal(json_array_size(value_at(result, "suspects")), 1);
    EXPECT_IN(at(result, "causes.0.cause"), "never freed");
    EXPECT_AT(result, "suspects.0.line", "4");
    EXPECT_AT(result, "out_of_time", "true");
}

TEST(a_note_quotes_no_line_of_the_driver)
{
    make_stack("");
    put("class/ann/stack.c", STACK);
    edit("class/ann/stack.c", "return below;", "return below ? NULL : below;");
    EXPECT_EXIT(1, "grade", "stack", "class", "--explain", "--feedback", "notes");
    EXPECT_IN(slurp("notes/ann/feedback.txt"), "driver.c:8");
    EXPECT_NOT_IN(slurp("notes/ann/feedback.txt"), "s->value");
}

TEST(unity_lines_are_tests)
{
    put("config.yaml",
        "problems:\n  p:\n    build: {with: [driver.c]}\n    groups: [{name: easy, cases: "
        "'*/test_one', points: 3}, {name: hard, cases: '*/test_two', points: 7}]\n");
    put("cases/p/all.ans", "t.c:1:test_one:PASS\nt.c:2:test_two:PASS\nt.c:3:test_three:IGNORE\n\n3 "
                           "Tests 0 Failures 1 Ignored\n");
    put("driver.c", "#include <stdio.h>\nint two(void);\nint main(void) { "
                    "puts(\"t.c:1:test_one:\\033[42mPASS\\033[00m\");\n"
                    "puts(two() == 2 ? \"t.c:2:test_two:PASS\" : \"t.c:9:test_two:FAIL: Expected 2 "
                    "Was 3\"); return two() != 2; }\n");
    put("mine.c", "int two(void) { return 3; }\n");
    Result result = EXPECT_EXIT(1, "grade", "p", "mine.c", "--json");
    EXPECT_AT(result, "submissions.0.score", "3");
    EXPECT_AT(result, "submissions.0.total", "2");
    EXPECT_AT(result, "submissions.0.message", "test_two fails: Expected 2 Was 3");
}

TEST(sanitizers_among_the_flags)
{
    make_sum(
        "    memory_limit: 8MiB\n    status: any\n    build: {flags: -fsanitize=address -g}\n");
    put("right.c", SUM_IN_C);
    put("past.c", "#include <stdio.h>\nint main(void) { int a[2], n; scanf(\"%*d %d\", &n); a[n] = "
                  "3; printf(\"%d\", a[n]); return *(volatile int *)&a[n]; }\n");
    Result result = EXPECT_EXIT(1, "grade", "sum", "right.c", "past.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "AC");
    EXPECT_IN(at(result, "submissions.1.message"), "stack-buffer-overflow");
}

TEST(forbidden_in_cpp)
{
    make_sum("    forbid: [std::sort, scanf]\n    languages: [C++]\n");
    put("a.cpp", "#include <algorithm>\n#include <cstdio>\nint main() {\nint a[2];\nscanf(\"%d "
                 "%d\", a, a + 1);\nstd::sort(a, a + 2);\n}\n");
    const char *message =
        at(EXPECT_EXIT(1, "grade", "sum", "a.cpp", "--json"), "submissions.0.message");
    EXPECT_IN(message, "a.cpp:5: it calls scanf");
    EXPECT_IN(message, "a.cpp:6: it calls std::sort");
}

TEST(a_shell_is_told_that_it_may_not_fork)
{
    make_sum("");
    put("wish.c", "#include <unistd.h>\nint main(void) { return fork() < 0; }\n");
    EXPECT_IN(EXPECT_EXIT(1, "grade", "sum", "wish.c").out, "It tries to start a process");
}
