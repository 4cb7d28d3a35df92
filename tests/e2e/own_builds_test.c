/* One's own program builds and runs as in the shell, and a class's sees none of what that needs. */
#include "harness/harness.h"

#include <unistd.h>

#define PRINTS(value) "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", " value "); }\n"
#define THREE "#pragma once\nstatic int three(void) { return 3; }\n"
#define USES(header) "#include " header "\n" PRINTS("three()")
#define USERS_FILE "settings/gauntlet/config.yaml"
#define USERS_SETTINGS "XDG_CONFIG_HOME=../settings"

/* The command runs in work/, and the answer is 3. Files are pairs of a name and a text, and the
 * first is the program. */
typedef struct {
    const char *name, *files[10], *options[4], *environment, *error;
} Layout;

static const Layout LAYOUTS[] = {
    {"a header beside it", .files = {"work/a.c", USES("\"x.h\""), "work/x.h", THREE}},
    {"a header above it, which includes another",
     .files = {"work/a.c", USES("\"../lib/x.h\""), "lib/x.h", "#include \"y/z.c\"\n", "lib/y/z.c",
               THREE}},
    {"a path that leaves its folder and comes back",
     .files = {"work/a.c", USES("\"../work/x.h\""), "work/x.h", THREE}},
    {"headers that macros name",
     .files = {"work/a.c", "#define H \"x.h\"\n#include G\n" USES("H"), "work/x.h",
               "#if __has_include(\"y\")\n" THREE "#endif\n", "work/y", "", "work/z.h", ""},
     {"-DG=\"z.h\""}},
    {"a folder called program",
     .files = {"work/a.c", USES("\"program/x.h\""), "work/program/x.h", THREE}},
    {"-I, with a computed name",
     .files = {"work/a.c", USES("<x/all>"), "lib/x/all", "#define N <x/y>\n#include N\n", "lib/x/y",
               THREE},
     {"-I", "../lib"}},
    {"-I of a folder that holds the cases",
     .files = {"work/a.c", USES("<x/all>"), "work/x/all", "#include \"x/y\"\n", "work/x/y", THREE},
     {"-I."}},
    {"one header by two ways",
     .files = {"work/a.c", "#include \"x.h\"\n" USES("<y.h>"), "work/x.h", THREE, "work/y.h",
               "#include <x.h>\n"},
     {"-I", "."}},
    {"C_INCLUDE_PATH", .files = {"work/a.c", USES("<x.h>"), "lib/x.h", THREE},
     .environment = "C_INCLUDE_PATH=/nowhere:../lib"},
    {"CPLUS_INCLUDE_PATH", .files = {"work/a.cpp", USES("<x.h>"), "lib/x.h", THREE},
     .environment = "CPLUS_INCLUDE_PATH=../lib"},
    {"a header that is nowhere", .files = {"work/a.c", USES("<x.h>"), "lib/x.h", THREE},
     .error = "-I DIR"},
    {"an error in a header", .files = {"work/a.c", USES("\"../lib/x.h\""), "lib/x.h", "typo"},
     .error = "from a.c:1:\n../lib/x.h:1:"},
    {"-D and --std",
     .files = {"work/a.c", PRINTS("N + (__STDC_VERSION__ == 199901)")},
     {"-DN=2", "--std", "C99"}},
    {"paths in --flags",
     .files = {"work/a.c", ("int three(void);\n" PRINTS("three() * ONE")), "lib/b.c",
               "#include \"c.h\"\nint three(void) { return N; }", "lib/c.h", "#define N 3",
               "lib/d e.h", "#define ONE 1"},
     {"--flags", "../lib/b.c -include '../lib/d e.h'"}},
    {"the user's file",
     .files = {"work/a.c", ("#include <x.h>\n" PRINTS("three() * A * B")), "lib/x.h", THREE,
               USERS_FILE, "build:\r\n  flags: -I ../lib -DA=1 -DB=5\r\n  libraries: [m]\r\n"},
     {"-D", "B=1"},
     USERS_SETTINGS},
    {"Python under another extension, by the user's file",
     .files = {"work/a.three", "print(3)", USERS_FILE,
               "languages: {python: {extensions: [.three]}}"},
     .environment = USERS_SETTINGS},
    {"--language",
     .files = {"work/a.txt", USES("\"x.h\""), "work/x.h", THREE},
     {"--language", "C"}},

    {"a Python module beside it",
     .files = {"work/a.py", "import main\nprint(main.n)", "work/main.py", "from b import n",
               "work/b.py", "n = 3"}},
    {"a Python package above it",
     .files = {"work/a.py", "from lib.x import (\n n)\nprint(n)", "lib/x/__init__.py",
               "from ..y import n", "lib/y.py", "n = 3"}},
    {"a Python module above it hides none of the library's",
     .files = {"work/a.py", "import heapq\nprint(heapq.nlargest(1, [3])[0])", "heapq.py",
               "print 'old'"}},
    {"a folder that Python is told of",
     .files =
         {"work/a.py",
          "import os, sys\nsys.path.insert(0, os.path.join(os.path.dirname(__file__), '..', 'x', "
          "'y'))\nimport heapq\nprint(heapq.n)",
          "x/y/heapq.py", "n = 3"}},
    {"the folder that Python is told of last comes first",
     .files = {"work/a.py",
               "import sys\nsys.path.insert(0, 'x')\nsys.path.insert(0, 'y')\nimport m\nprint(m.n)",
               "work/m.py", "n = 1", "work/x/m.py", "n = 2", "work/y/m.py", "n = 3"}},
    {"a Python package that extends its path",
     .files = {"work/a.py", "from p.m import n\nprint(n)", "work/p/__init__.py",
               "__path__.append(__path__[0] + '/x')", "work/p/x/m.py", "n = 3"}},
    {"PYTHONPATH", .files = {"work/a.py", "print(__import__('x' + 'y').n)", "lib/xy.py", "n = 3"},
     .environment = "PYTHONPATH=../lib"},
    {"a PYTHONPATH that holds the cases",
     .files = {"work/src/a.py", "import x\nprint(x.n)", "work/x.py", "n = 3"},
     .environment = "PYTHONPATH=."},
    {"a Python module that is nowhere",
     .files = {"work/a.py", "import x\nprint(x.n)", "lib/x.py", "n = 3"}, .error = "in PYTHONPATH"},
    {"Python reads nothing else beside it",
     .files = {"work/a.py",
               "import os\nprint(open(os.environ['PYTHONPATH'].split(':')[1] + '/../n').read())",
               "lib/x.py", "", "n", "3"},
     .environment = "PYTHONPATH=../lib", .error = "/../n'"},
    {"Python cannot write to PYTHONPATH",
     .files = {"work/a.py", "import x\nopen(x.__file__, 'a')\nprint(3)", "lib/x.py", ""},
     .environment = "PYTHONPATH=../lib", .error = "lib/x.py'"},
};

static void put_case(void)
{
    put("work/tests/1.in", "1 2\n");
    put("work/tests/1.ans", "3\n");
}

static void put_files(const char *const *files, size_t room)
{
    for (size_t i = 0; i < room && files[i]; i += 2)
        put(files[i], files[i + 1]);
}

static void grade_layout(const Layout *row, HostKind host)
{
    const Launch how = {"work", .environment = {row->environment}, .host = host};

    if (strstr(row->name, "Python") || strstr(row->name, "PYTHON"))
        need("python3");
    put_case();
    put_files(row->files, COUNT(row->files));
    Result result =
        GAUNTLET_AS(how, "grade", "--json", "--cases", "tests", row->files[0] + strlen("work/"),
                    row->options[0], row->options[1], row->options[2], row->options[3]);
    EXPECT_STATUS(result, row->error != NULL);
    EXPECT_IN(at(result, "submissions.0.message"), row->error ? row->error : "");
}

TABLE(it_runs_as_in_the_shell, LAYOUTS)
{
    grade_layout(row, HOST_AS_IT_IS);
}

TABLE(also_without_namespaces, LAYOUTS)
{
    grade_layout(row, HOST_WITHOUT_NAMESPACES);
}

TEST(a_header_may_be_named_in_full_or_be_behind_a_link)
{
    AUTO(Text) header = path_resolve("elsewhere/x.h");

    put_case();
    put(header, THREE);
    put("work/a.c", format("#include \"%s\"\n%s", header, PRINTS("three()")));
    EXPECT_EXIT(0, "grade", "--cases", "work/tests", "work/a.c");
    put("lib/other.h", "");
    EXPECT(!symlink("../elsewhere", "lib/x"), "no link");
    put("work/b.c", USES("<x/x.h>"));
    EXPECT_EXIT(0, "grade", "--cases", "work/tests", "-Ilib", "work/b.c");
}

TEST(python_imports_from_beside_the_script_that_a_link_leads_to)
{
    need("python3");
    put_case();
    put_files((const char *[]){"real/a.py", "import m\nprint(m.n)", "real/m.py", "n = 3",
                               "work/m.py", "n = 4"},
              6);
    EXPECT(!symlink("../real/a.py", "work/a.py"), "no link");
    EXPECT_EXIT(0, "grade", "--cases", "work/tests", "work/a.py");
}

TEST(an_edited_library_is_built_and_run_again)
{
    put_case();
    put("work/a.c", USES("<x.h>"));
    put("lib/x.h", "#include \"y.h\"\n");
    put("lib/y.h", THREE);
    EXPECT_EXIT(0, "grade", "--cases", "work/tests", "-Ilib", "work/a.c", "--resume");
    edit("lib/y.h", "3", "4");
    EXPECT_EXIT(1, "grade", "--cases", "work/tests", "-Ilib", "work/a.c", "--resume");
}

TEST(a_shared_library_is_there_when_it_runs)
{
    put_case();
    put("lib/x.c", "int three(void) { return 3; }");
    EXPECT_STATUS(TOOL("gcc", "-shared", "-fPIC", "-o", "lib/libx.so", "lib/x.c"), 0);
    put("work/a.c", "int three(void);\n" PRINTS("three()"));
    EXPECT_IN(EXPECT_EXIT(1, "grade", "--cases", "work/tests", "--flags=-lx", "work/a.c").out,
              "-L DIR");
    EXPECT_EXIT(0, "grade", "--cases", "work/tests", "--flags", "-L lib -lx", "work/a.c");
}

TEST(a_python_virtual_environment_is_for_ones_own_program)
{
    need("python3");
    put_case();
    EXPECT_STATUS(TOOL("python3", "-m", "venv", "--without-pip", "work/.venv"), 0);
    AUTO(Text) tools = path_resolve("work/.venv/bin");
    const Launch how = {"work", .environment = {format("PATH=%s:%s", tools, getenv("PATH"))}};
    const char *packages = TOOL("work/.venv/bin/python3", "-c",
                                "import sysconfig; print(sysconfig.get_path('purelib'), end='')")
                               .out;
    put(format("%s/installed/__init__.py", packages), "n = 3");
    put("work/class/a.py", "import installed\nprint(installed.n)");
    EXPECT_STATUS(GAUNTLET_AS(how, "grade", "--cases", "tests", "class/a.py"), 0);
    EXPECT_IN(EXPECT_STATUS(GAUNTLET_AS(how, "grade", "--cases", "tests", "class"), 1).out,
              "No module named 'installed'");
}

TEST(language_is_that_of_the_judged_program_alone)
{
    need("pypy3");
    put("ref.py", "import sys\nprint(int(input()), sys.implementation.name == 'cpython')");
    put("a.py", "import sys\nprint(int(input()), sys.implementation.name == 'pypy')");
    EXPECT_EXIT(0, "stress", "--input", "n; where; 1 <= n <= 99", "--ref", "ref.py", "--count", "5",
                "--language", "pypy3", "a.py");
}

TEST(a_search_sees_into_a_header_under_the_flags_of_a_contest_site)
{
    put("lib/x.h", "static int table[9];\nstatic int at(int i) { return table[i] + ZERO; }\n");
    put("work/a.c", "#include <stdio.h>\n#include \"../lib/x.h\"\n"
                    "int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n + at(n)); }");
    put("work/ref.c", "#include <stdio.h>\n#include <zero.h>\n"
                      "int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n + zero); }");
    put("include/zero.h", "int zero = ZERO;");
    Result result = EXPECT_EXIT(1, "stress", "--json", "--input", "n; where; 0 <= n <= 9", "--ref",
                                "work/ref.c", "-Iinclude", "-DZERO=0", "--flags", "-static -s -O2",
                                "--count", "1000", "work/a.c");
    EXPECT_AT(result, "verdict", "UB");
    EXPECT_AT(result, "undefined_behaviour.0.file", "../lib/x.h");
    EXPECT_IN(at(result, "replay"), "-I include -D ZERO=0 --flags '-static -s -O2'");
}

/* Each would print the right answer if it could reach what it names. */
static const struct {
    const char *name, *file, *text;
} REACHES[] = {
    {"another student's header", "a.c", USES("\"../bob/x.h\"")},
    {"the teacher's header", "a.c", USES("\"../../x.h\"")},
    {"the teacher's CPATH", "a.c", USES("<in_path.h>")},
    {"the teacher's own flags", "a.c", PRINTS("FROM_FILE")},
    {"a Python module above", "a.py", "import above\nprint(above.n)"},
    {"another student's Python module", "a.py",
     "import sys\nsys.path.append('../bob')\nimport bobs\nprint(bobs.n)"},
    {"the teacher's PYTHONPATH", "a.py", "import in_path\nprint(in_path.n)"},
};

TABLE(a_class_reaches_nothing, REACHES)
{
    const char *const files[] = {"work/class/bob/x.h",
                                 THREE,
                                 "work/x.h",
                                 THREE,
                                 "lib/in_path.h",
                                 THREE,
                                 USERS_FILE,
                                 "build: {flags: -DFROM_FILE=3}",
                                 "work/above.py",
                                 "n = 3",
                                 "work/class/bob/bobs.py",
                                 "n = 3",
                                 "lib/in_path.py",
                                 "n = 3"};
    const Launch how = {"work",
                        .environment = {"CPATH=../lib", "PYTHONPATH=../lib", USERS_SETTINGS}};
    const char *path = format("class/ann/%s", row->file);
    const char *const ways[][3] = {{"class"},
                                   {"class.tar"},
                                   {"class/ann"},
                                   {path, "class/bob/bobs.py"},
                                   {path, "--csv", "marks.csv"},
                                   {path, "--one-student"}};

    need("python3");
    put_case();
    put_files(files, COUNT(files));
    put(format("work/%s", path), row->text);
    EXPECT_STATUS(TOOL("tar", "-C", "work", "-cf", "work/class.tar", "class"), 0);
    EXPECT_STATUS(GAUNTLET_AS(how, "grade", "--cases", "tests", path), 0);
    for (size_t i = 0; i < COUNT(ways); i++) {
        Result result = GAUNTLET_AS(how, "grade", "--json", "--cases", "tests", ways[i][0],
                                    ways[i][1], ways[i][2]);
        EXPECT_IN(at(result, "submissions.0.path"), "ann");
        EXPECT_AT(result, "submissions.0.verdict", text_ends_with(path, ".c") ? "CE" : "RE");
    }
    put("work/config.yaml", "problems: {sum: {}}");
    put("work/cases/sum/1.in", "1 2\n");
    put("work/cases/sum/1.ans", "3\n");
    EXPECT_STATUS(GAUNTLET_AS(how, "grade", "sum", path), 1);
}

TEST(several_programs_see_a_named_folder_and_no_way_out_of_it)
{
    put_case();
    put("lib/x.h", THREE);
    put("secret.h", THREE);
    put("class/a.c", USES("<x.h>"));
    put("class/b.c", USES("<../secret.h>"));
    Result result = EXPECT_EXIT(1, "grade", "--json", "--cases", "work/tests", "-Ilib", "class/a.c",
                                "class/b.c");
    EXPECT_AT(result, "submissions.0.verdict", "AC");
    EXPECT_AT(result, "submissions.1.verdict", "CE");
    EXPECT_IN(at(result, "submissions.1.message"), "several programs");
    EXPECT_IN(EXPECT_EXIT(2, "grade", "--cases", "work/tests", "-Ilib", "class").err, "as a class");
    EXPECT_IN(
        EXPECT_EXIT(2, "grade", "--cases", "work/tests", "-Iclass", "class/a.c", "class/b.c").err,
        "would show class/a.c");
}

TEST(the_line_that_reproduces_a_students_failure_keeps_it_a_students)
{
    put_case();
    put("class/a.c", PRINTS("4"));
    put("class/b.c", PRINTS("3"));
    EXPECT_IN(EXPECT_EXIT(1, "grade", "--cases", "work/tests", "class").out,
              "class/a.c --one-student --case 1");
}

static const struct {
    const char *name, *option, *users_file, *error;
} MISTAKES[] = {
    {"no such folder", "-Inowhere", "", "there is no folder nowhere"},
    {"a bare number", "--std=17", "", "such as c++23"},
    {"the compiler's own spelling", "-std=c++17", "", "--flags '-std=c++17'"},
    {"an output", "--flags=-o a.out", "", "leave out -o"},
    {"an open quote", "--flags='-O2", "", "--flags: a ' is not closed"},
    {"no such language", "--language=cobol", "", "pypy"},
    {"a workspace's key", "-DA", "\nproblems: {}", "gauntlet/config.yaml:2:1"},
    {"a flag in the user's file", "-DA", "build: {flags: [-c]}", "config.yaml:1:16: leave out -c"},
};

TABLE(a_mistake_is_named, MISTAKES)
{
    const Launch how = {"work", .environment = {USERS_SETTINGS}};

    put_case();
    put("work/a.c", PRINTS("3"));
    put(USERS_FILE, row->users_file);
    EXPECT_IN(
        EXPECT_STATUS(GAUNTLET_AS(how, "grade", "--cases", "tests", row->option, "a.c"), 2).err,
        row->error);
}
