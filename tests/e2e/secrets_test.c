/* Nothing of a teacher's secret files reaches a student, who still learns what is wrong. */
#include "harness/harness.h"

#define DRIVER                                                                                    \
    "#include <assert.h>\n#include <stdio.h>\n#include \"values.h\"\n#include \"half.h\"\n"       \
    "static int classified_check(int classified_value) { return half(classified_value) == 4242; " \
    "}\n"                                                                                         \
    "int main(void) {\n"                                                                          \
    "int classified_result = classified_check(LARGE) && half(8485) == 4242; /* classified */\n"   \
    "printf(\"%sok 1 - open\\n\", half(2) == 1 ? \"\" : \"not \");\n"                             \
    "printf(\"# classified: 8484 is next\\n\");\n"                                                \
    "printf(\"%sok 2 - classified\\n\", classified_result ? \"\" : \"not \");\n}\n"

/* All that a student gets to read. */
static const char *grade_and_read(void)
{
    const char *shown = "";

    EXPECT_EXIT(1, "grade", "p", "class", "--feedback", "notes", "--explain");
    EXPECT_EXIT(1, "grade", "p", "class/ann", "--gradescope", "results.json");
    Result results = TOOL("cat", "results.json");
    for (size_t i = 0; i < json_array_size(value_at(results, "tests")); i++)
        if (strcmp(at(results, format("tests.%zu.visibility", i)), "hidden") != 0)
            shown = format("%s%s\n", shown, at(results, format("tests.%zu", i)));
    return format("%s%s%s", shown, at(results, "output"), slurp("notes/ann/feedback.txt"));
}

static void expect_no_secret(const char *shown)
{
    EXPECT_NOT_IN(shown, "classified");
    EXPECT_NOT_IN(shown, "4242");
    EXPECT_NOT_IN(shown, "848");
}

static const struct {
    const char *name, *flags, *header, *source, *told;
} WORK[] = {
    {"a wrong result type", "", "void half(int);", "void half(int x) {}",
     "where it uses half: error: void value"},
    {"a parameter more", "", "int half(int, int);", "int half(int x, int y) { return x; }",
     "too few arguments to function"},
    {"a parameter of another type", "-Werror", "int half(char *);",
     "int half(char *x) { return 1; }", "argument 1 of"},
    {"a type too narrow", "-Werror", "int half(char);", "int half(char x) { return 1; }",
     "overflow in conversion"},
    {"a missing function", "", "int half(int);", "int halve(int x) { return 1; }",
     "undefined reference to `half'"},
    {"its own slip", "", "int half(int);", "int half(int x) { return y + 17; }",
     "2 | int half(int x) { return y + 17; }"},
    {"a slip in its header", "", "int half(int]);", "", "half.h:1"},
    {"a macro that quotes", "", "#define half(x) ({ _Static_assert(0, #x); 1; })", "int unused;",
     "static assertion failed"},
    {"including the driver", "", "int half(int);", "#define return )\n#include \"driver.c\"",
     "error"},
    {"including its values", "", "int half(int);", "#include \"values.h\"\nchar c[-LARGE];",
     "error"},
    {"a name that is offered", "", "int half(int);\nint x = lassified_table;", "", "undeclared"},
    {"an assertion", "", "int half(int);",
     "#include <assert.h>\nint half(int x) { assert(x < 9); return 1; }",
     "Assertion failed, at half.c:3"},
    {"its own log", "", "int half(int);",
     "#include <stdio.h>\nint half(int x) { fprintf(stderr, \"%d\\n\", x); return *(volatile int "
     "*)0; }",
     "segmentation fault"},
    {"AddressSanitizer", "-fsanitize=address", "int half(int);",
     "#include <stdlib.h>\nint half(int x) { volatile char *p = malloc(x); return p[x]; }",
     "heap-buffer-overflow, at half.c:3"},
    {"UBSan", "-fsanitize=undefined", "int half(int);", "int half(int x) { return x * 1000000; }",
     "signed integer overflow, at half.c:2"},
    {"a comment on the next test", "", "int half(int);", "int half(int x) { return 0; }",
     "open fails"},
    {"the size of a leak", "", "int half(int);",
     "#include <stdlib.h>\nint half(int x) { if (x > 9 && x % 2 == 0) *(volatile char *)malloc(x) "
     "= 0; "
     "return x / 2; }",
     "leaks memory, allocated at half.c:3"},
};

TABLE(a_student_reads_no_secret, WORK)
{
    put("config.yaml", format("problems:\n  p:\n    file: half.c\n    reference: ref/half.c\n    "
                              "leaks: fail\n    build: {with: [driver.c, values.h], flags: [%s]}\n"
                              "    groups: [{name: a, cases: ['*/open', '*/no leaks'], points: 1, "
                              "public: true}, {name: b, cases: '*', points: 9}]\n",
                              row->flags));
    put("driver.c", DRIVER);
    put("values.h", "#define LARGE 8484\nextern int classified_table;\n");
    put("ref/half.h", "int half(int);\n");
    put("ref/half.c", "#include \"half.h\"\nint half(int x) { return x / 2; }\n");
    EXPECT_EXIT(0, "gen");
    put("class/ann/half.h", format("%s\n", row->header));
    put("class/ann/half.c", format("#include \"half.h\"\n%s\n", row->source));
    const char *shown = grade_and_read();
    expect_no_secret(shown);
    EXPECT_IN(shown, row->told);
}

static const struct {
    const char *name, *tool, *driver_name, *driver, *file, *right, *wrong, *told;
} OTHERS[] = {
    {"a template", "g++", "driver.cpp",
     "#include <cstdio>\n#include \"box.hpp\"\nstruct classified {};\nint main() { Box<classified, "
     "4242> box; std::printf(\"ok 1 - open\\nok 2 - %d\\n\", box.size()); }\n",
     "box.hpp", "template <class T, int N> struct Box { int size() { return 0; } };\n",
     "template <class T, int N> struct Box { int size() { return T() + N; } };\n", "box.hpp:1"},
    {"a missing member", "g++", "driver.cpp",
     "#include <cstdio>\n#include \"box.hpp\"\nint main() { Box<4242> classified; std::printf(\"ok "
     "1 - open\\nok 2 - %d\\n\", classified.size()); }\n",
     "box.hpp", "template <int N> struct Box { int size() { return 0; } };\n",
     "template <int N> struct Box {};\n", "no member named ‘size’"},
    {"a traceback", "python3", "check.py",
     "from half import half\nhalf(8484)  # classified\nprint('ok 1 - open\\nok 2')\n", "half.py",
     "def half(x):\n    pass\n", "def half(x):\n    return {}[x]\n", "KeyError, at half.py:2"},
    {"javac", "javac", "Check.java",
     "class Check { public static void main(String[] a) {\nint classified = "
     "Half.of(8484);\nSystem.out.println(\"ok 1 - open\\nok 2\"); } }\n",
     "Half.java", "class Half { static int of(int x) { return 0; } }\n",
     "class Half { static int off(int x) { return 0; } }\n", "method of(int)"},
};

TABLE(nor_in_other_languages, OTHERS)
{
    need(row->tool);
    put("config.yaml", format("problems:\n  p:\n    reference: ref/%s\n    build: {with: [%s]}\n"
                              "    groups: [{name: a, cases: '*/open', points: 1, public: true}, "
                              "{name: b, cases: '*', points: 9}]\n",
                              row->file, row->driver_name));
    put(row->driver_name, row->driver);
    put(format("ref/%s", row->file), row->right);
    EXPECT_EXIT(0, "gen");
    put(format("class/ann/%s", row->file), row->wrong);
    const char *shown = grade_and_read();
    expect_no_secret(shown);
    EXPECT_IN(shown, row->told);
}

TEST(a_backup_among_the_teachers_files_is_not_handed_out)
{
    make_sum("    build: {with: [given, kept.old]}\n");
    put("given/solution.c.bak", "classified");
    put("given/words.txt", "a");
    put("kept.old", "a");
    put("a.c", "#include <stdio.h>\n#include <unistd.h>\nint main(void) { printf(\"%d\", "
               "!access(\"given/words.txt\", 0) + !access(\"kept.old\", 0) + "
               "!!access(\"given/solution.c.bak\", 0)); }\n");
    EXPECT_EXIT(0, "grade", "sum", "a.c");
}

TEST(a_run_cannot_read_the_drivers_source)
{
    put("config.yaml", "problems:\n  p:\n    build: {with: [driver.c]}\n");
    put("cases/p/sample-1.ans", "hello\n");
    put("driver.c", "void greet(const char *);\nint main(int count, char **words) { greet(*words); "
                    "} /* classified */\n");
    put("class/ann/greet.c",
        "#include <stdio.h>\n#include <string.h>\nvoid greet(const char *self) { char path[999];\n"
        "strcpy(strrchr(strcpy(path, self), '/'), \"/driver.c\"); FILE *file = fopen(path, "
        "\"r\");\n"
        "puts(file ? \"found\" : \"absent\"); while (file && fgets(path, 999, file)) puts(path); "
        "}\n");
    const char *shown = grade_and_read();
    expect_no_secret(shown);
    EXPECT_IN(shown, "absent");
}
