/* What the plain compiler builds is built, with GCC or with Clang, and its rules are enforced. */
#include "harness/harness.h"

#include <sys/stat.h>
#include <unistd.h>

#define THREE "#include <stdio.h>\nint main(void) { puts(\"3\"); return 0; }\n"

static const struct {
    const char *name, *settings, *file, *text, *error;
} PROGRAMS[] = {
    {"a warning of -O2's", "    build: {flags: -Wall -Werror}\n", "a.c",
     "#include <stdio.h>\nint main(void) { int a, b, s; scanf(\"%d %d\", &a, &b); if (a) s = a + "
     "b; printf(\"%d\", s); }",
     NULL},
    {"the teacher's own -O2", "    build: {flags: -O2 -Wall -Werror}\n", "a.c",
     "#include <stdio.h>\nint main(void) { int a, b, s; if (scanf(\"%d %d\", &a, &b) < 2) return "
     "1; for (; a < b; a++) s = a + b; printf(\"%d\", s); }",
     "uninitialized"},
    {"a warning of the teacher's", "    build: {flags: -Wall -Werror}\n", "a.c",
     "static int unused;\n" THREE, "unused"},
    {"a plain inline", "    build: {flags: -Wall -Werror}\n", "a.c",
     "#include <stdio.h>\ninline int three(void) { return 3; }\nint main(void) { printf(\"%d\", "
     "three()); }",
     NULL},
    {"a missing function", "    build: {flags: -Wall -Werror}\n", "a.c",
     "int gone(void);\nint main(void) { return gone(); }", "undefined reference to `gone'"},
    {"a name of POSIX's", "    build: {flags: -std=c99}\n", "a.c", "int fileno;\n" THREE, NULL},
    {"a free of its own", "", "a.c", "int free(void) { return 0; }\n" THREE, NULL},
    {"a library that is only shared", "    build: {libraries: [cmocka]}\n", "a.c", THREE, NULL},
    {"C++11", "", "a.cpp",
     "#include <cstdio>\nint main() { char line[9]; std::gets(line); std::puts(\"3\"); }", NULL},
    {"C++14", "", "a.cpp",
     "#include <array>\n#include <cstdio>\nusing namespace std;\nint size = 3;\nauto f() { return "
     "size; }\nint main() { printf(\"%d\", f()); }",
     NULL},
    {"C++17", "", "a.cpp", "int requires;\nauto [a] = *(int (*)[1])&requires;\n" THREE, NULL},
    {"C++23", "", "a.cpp",
     "#include <utility>\nenum E { e };\nint i = std::to_underlying(e);\n" THREE, NULL},
    {"the teacher's standard", "    build: {flags: -std=c++17}\n", "a.cpp",
     "#include <utility>\nenum E { e };\nint i = std::to_underlying(e);\n" THREE, "to_underlying"},
    {"that of a compile line",
     "languages: {cpp: {compile: [g++, -std=c++17, -o, program, '{sources}']}}\n", "a.cpp",
     "consteval int f() { return 1; }\n" THREE, "consteval"},
    {"a global called link, in C++20", "", "a.cpp",
     "#include <memory>\nint link[3];\nconsteval int f() { return 1; }\n" THREE, NULL},
};

TABLE(it_compiles_if_the_plain_compiler_takes_it, PROGRAMS)
{
    make_sum(row->settings);
    put(row->file, row->text);
    Result result = EXPECT_EXIT(row->error != NULL, "grade", "sum", row->file, "--json");
    EXPECT_AT(result, "submissions.0.verdict", row->error ? "CE" : "AC");
    EXPECT_IN(at(result, "submissions.0.message"), row->error ? row->error : "");
}

TEST(only_what_no_standard_takes_is_blamed)
{
    const char *const valid[] = {"int requires;", "consteval int f() { return 1; }",
                                 "static_assert(__cplusplus > 202002);"};

    make_sum("");
    for (size_t i = 0; i < COUNT(valid); i++) {
        put("a.cpp", format("%s\nint main() { return typo; }\n", valid[i]));
        const char *message =
            at(EXPECT_EXIT(1, "grade", "sum", "a.cpp", "--json"), "submissions.0.message");
        EXPECT_IN(message, "a.cpp:2:");
        EXPECT_NOT_IN(message, "a.cpp:1:");
    }
}

/* Pairs of a name and a text. The driver prints the sum of first() and second(). */
static const struct {
    const char *name, *settings, *files[8];
} PROJECTS[] = {
    {"a helper without a header",
     "",
     {"lib.c", "int one(void);\nint first(void) { return one(); }\nint second(void) { return 2; }",
      "aid.c", "int one(void) { return 1; }"}},
    {"two that do not know each other",
     "",
     {"a.c", "int first(void) { return 1; }", "b.c", "int second(void) { return 2; }"}},
    {"beside the one that is asked for",
     "    file: a.c\n",
     {"a.c", "int first(void) { return 1; }", "b.c", "int second(void) { return 2; }"}},
    {"with a draft",
     "    file: a.c\n",
     {"a.c", "int first(void) { return 1; }", "b.c", "int second(void) { return 2; }", "a_old.c",
      "int first(void) { return 7; }"}},
    {"one has a main",
     "",
     {"a.c", "int first(void) { return 1; }\nint main(void) { return 1; }", "b.c",
      "int second(void) { return 2; }"}},
    {"one includes the other",
     "",
     {"a.c", "#include \"b.c\"\nint first(void) { return 1; }", "b.c",
      "int second(void) { return 2; }"}},
    {"with a test program",
     "",
     {"a.c", "int first(void) { return 1; }\nint second(void) { return 2; }", "try.c",
      "#error\nint main(void) {}"}},
};

TABLE(a_library_may_have_several_files, PROJECTS)
{
    make_sum(format("    build: {with: [driver.c]}\n%s", row->settings));
    put("driver.c", "#include <stdio.h>\nint first(void), second(void);\nint main(void) { "
                    "printf(\"%d\", first() + second()); }\n");
    for (const char *const *file = row->files; *file; file += 2)
        put(format("class/ann/%s", file[0]), file[1]);
    put("class/bob/a.c", "int first(void) { return 1; }\nint second(void) { return 2; }");
    Result result = EXPECT_EXIT(0, "grade", "sum", "class", "--json");
    assert_int_equal(json_array_size(value_at(result, "submissions")), 2);
}

#define VECTOR "#include <vector>\nstd::vector<int> v;\n"
#define ALGORITHM "#include <algorithm>\n" VECTOR
#define LIST "#include <list>\n"

static const struct {
    const char *name, *forbidden, *code;
    bool is_caught;
    const char *headers; /* Only those that it uses, since they take most of the time. */
} CALLS[] = {
    {"a ranges algorithm", "sort", "std::ranges::sort(v);", true, ALGORITHM},
    {"by its whole name", "std::sort", "std::ranges::sort(v);", true, ALGORITHM},
    {"with a lambda", "sort", "std::sort(v.begin(), v.end(), [](int a, int b) { return a > b; });",
     true, ALGORITHM},
    {"beside a namesake", "sort", "sort(3); std::sort(v.begin(), v.end());", true, ALGORITHM},
    {"the namesake", "sort", "sort(3);", false, ALGORITHM},
    {"a member", "sort", "std::list<int>().sort();", true, LIST},
    {"no member by std::", "std::sort", "std::list<int>().sort();", false, LIST},
    {"what the library calls", "swap", "std::sort(v.begin(), v.end());", false, ALGORITHM},
    {"what a loop calls", "begin", "for (int x : v) sort(x);", false, VECTOR},
    {"a class", "std::list", "std::list<int> l;", true, LIST},
    {"under a pragma", "atoi",
     "[]() __attribute__((optimize(\"O3,inline\"))) { return atoi(getenv(\"HOME\")); }();", true,
     ""},
    {"a keyword", "goto", "goto end; end:;", true, ""},
    {"a keyword in a comment", "goto", "/* goto */", false, ""},
    {"with brackets", "'qsort()'", "int n; std::qsort(&n, 0, 1, 0);", true, ""},
};

TABLE(forbid_reads_whole_names, CALLS)
{
    size_t line = 5;

    for (const char *letter = row->headers; *letter; letter++)
        line += *letter == '\n';
    make_sum(format("    forbid: [%s]\n", row->forbidden));
    put("a.cpp", format("#include <cstdio>\n#include <cstdlib>\n%svoid sort(int) {}\nint main() "
                        "{\n%s\nstd::puts(\"3\"); }\n",
                        row->headers, row->code));
    Result result = EXPECT_EXIT(row->is_caught, "grade", "sum", "a.cpp", "--json");
    EXPECT_IN(at(result, "submissions.0.message"),
              row->is_caught ? format("a.cpp:%zu: it ", line) : "");
}

TEST(cpp_may_have_a_helper_in_c)
{
    make_sum("");
    put("ann/a.cpp",
        "#include <cstdio>\nint three();\nint main() { std::printf(\"%d\", three()); }\n");
    put("ann/lib.c", "int three(void) { return 3; }\n");
    EXPECT_EXIT(0, "grade", "sum", "ann", "--one-student");
}

TEST(a_main_for_a_librarys_own_tests_is_no_program)
{
    make_sum("");
    put("ann/a.c",
        "#include <stdio.h>\nint three(void);\nint main(void) { printf(\"%d\", three()); }\n");
    put("ann/lib.c", "int three(void) { return 3; }\n#ifdef TEST\nint main(void) {}\n#endif\n");
    EXPECT_EXIT(0, "grade", "sum", "ann");
    EXPECT_EXIT(0, "grade", "sum", "ann", "--one-student");
}

TEST(the_teachers_sanitizer_sees_a_store_that_nothing_reads)
{
    make_sum("    build: {flags: -fsanitize=address}\n");
    put("a.c", "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { char *p = malloc(2); "
               "p[2] = 1; free(p); puts(\"3\"); }\n");
    EXPECT_IN(EXPECT_EXIT(1, "grade", "sum", "a.c").out, "heap-buffer-overflow");
}

#define OWN_COMPILE "languages: {c: {compile: [gcc, -o, program, '{sources}']}}\n"

TEST(a_compile_line_switches_nothing_off)
{
    make_sum("    forbid: [atoi]\n    leaks: fail\n" OWN_COMPILE);
    put("calls.c", "#include <stdlib.h>\nint f(void) { return atoi(\"\"); }\n" THREE);
    put("leaks.c", "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { puts(malloc(1) ? "
                   "\"3\" : \"\"); }");
    put("wrong.c", "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, "
                   "&b);\nprintf(\"%d\", a - b); }");
    Result result = EXPECT_EXIT(1, "grade", "sum", "calls.c", "leaks.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "CE");
    EXPECT_AT(result, "submissions.1.verdict", "RE");
    EXPECT_AT(EXPECT_EXIT(1, "debug", "sum", "wrong.c", "--json"), "suspects.0.line", "3");
}

static const struct {
    const char *name, *settings, *file, *message;
} UNENFORCED[] = {
    {"forbid", "    forbid: [sorted]\n    languages: [c, python]\n", "a.c",
     "`forbid` cannot be enforced in Python"},
    {"leaks", "    leaks: fail\n    languages: [java]\n", "a.c",
     "`leaks` cannot be enforced in Java"},
    {"in what is handed in", "    forbid: [sorted]\n", "a.py",
     "a.py: config.yaml:3:5: `forbid` cannot"},
    {"an ability that is given up", "    leaks: fail\nlanguages: {c: {abilities: []}}\n", "a.c",
     "`leaks` cannot be enforced in C"},
    {"flags, in a language of one's own",
     "    build: {flags: -Wall}\nlanguages: {mine: {extensions: .c, compile: [gcc, '{sources}'], "
     "run: ['{folder}/a.out']}}\n",
     "a.c", "`build.flags` cannot"},
    {"an interactive problem", "    leaks: fail\n    interactive: true\n    checker: a.c\n", "a.c",
     "that is interactive"},
    {"LeakSanitizer", "    build: {flags: -fsanitize=leak}\n", "a.c", "`leaks: fail` instead"},
    {"a header", "    forbid: [string.h]\n", "a.c", "\"string.h\" cannot be forbidden"},
};

TABLE(a_rule_that_cannot_be_enforced_is_an_error, UNENFORCED)
{
    need("python3");
    make_sum(row->settings);
    put("a.c", THREE);
    put("a.py", "print(3)\n");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "sum", row->file).err, row->message);
}

/* A machine whose only compiler is Clang. */
static Launch with_clang_alone(void)
{
    const Strings *tools = STRINGS("clang", "clang++", "ld", "objdump", "addr2line", "true");

    need("clang");
    mkdir("tools", 0777);
    FOR_EACH (tool, tools)
        assert_int_equal(symlink(format("/usr/bin/%s", *tool), format("tools/%s", *tool)), 0);
    AUTO(Text) folder = path_resolve("tools");
    return (Launch){.environment = {format("PATH=%s", folder), "GAUNTLET_CACHE=cache"}};
}

TEST(clang_builds_with_a_driver)
{
    Launch how = with_clang_alone();

    put("config.yaml", "problems:\n  p:\n    reference: ref.cpp\n    forbid: [atoi]\n    leaks: "
                       "fail\n    build: {with: [driver.cpp], flags: -Wall -Werror}\n");
    put("driver.cpp", "#include <cstdio>\nint one();\nint main() { std::printf(\"%sok 1\\n\", "
                      "one() == 1 ? \"\" : \"not \"); }\n");
    put("ref.cpp", "int one() { return 1; }\n");
    put("mine.cpp",
        "#include <cstdio>\nint one() { return std::printf(\"#\"); }\nint main() { return 1; }\n");
    EXPECT_STATUS(GAUNTLET_AS(how, "gen"), 0);
    EXPECT_STATUS(GAUNTLET_AS(how, "grade", "p", "mine.cpp"), 0);
}

TEST(clang_uses_the_precompiled_header)
{
    Launch how = with_clang_alone();

    make_sum("");
    for (int i = 0; i < 2; i++) {
        put("a.cpp",
            format("#include <bits/stdc++.h>\nint main() { std::cout << \"3\"; return %d * 0; }\n",
                   i));
        EXPECT_STATUS(GAUNTLET_AS(how, "grade", "sum", "a.cpp"), 0);
    }
    /* One that cannot be used is thrown away. */
    EXPECT_IN(TOOL("find", "cache", "-name", "*.gch", "-not", "-path", "*gauntlet-run*").out,
              ".gch");
}

TEST(clangs_sanitizers_work_and_missing_ones_are_named)
{
    Launch how = with_clang_alone();
    const char *overflows = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, "
                            "&b); volatile int c = a * 2000000000; printf(\"%d\", a + b); }\n";

    put("empty.c", "int main(void) {}\n");
    if (TOOL("clang", "-fsanitize=address,undefined", "empty.c").status)
        skip_because("Clang's sanitizers are not installed");
    make_sum("    input: 'a b; where; 1 <= a, b <= 9'\n    reference: sum.c\n");
    put("sum.c", SUM_IN_C);
    put("a.c", overflows);
    EXPECT_IN(GAUNTLET_AS(how, "stress", "sum", "a.c", "--count", "2000").out,
              "signed integer overflow");
    put("config.yaml",
        format("%slanguages: {c: {sanitize: [clang, -lno-such-runtime, '{sources}']}}\n",
               slurp("config.yaml")));
    EXPECT_IN(GAUNTLET_AS(how, "stress", "sum", "a.c", "--count", "2000").out,
              "not looked for: the sanitizers of C are missing");
    EXPECT_IN(GAUNTLET_AS(how, "doctor").err, "the sanitizers of C are missing");
}
