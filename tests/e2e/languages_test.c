#include "harness/harness.h"

static const struct {
    const char *name, *tool, *solution;
} LANGUAGES[] = {
    {"c", "gcc", "bfs.c"},
    {"cpp", "g++", "tuples.cpp"},
    {"python", "python3", "frozen_sets.py"},
    {"javascript", "node", "growing-array.js"},
    {"typescript", "tsc", "typed-waves.ts"},
    {"java", "javac", "Doors.java"},
    {"csharp", "mcs", "Escape.cs"},
    {"rust", "rustc", "matching.rs"},
    {"go", "go", "statemap.go"},
};

TABLE(doors_solution_is_accepted, LANGUAGES)
{
    /* Landlock alone, and namespaces on top, each let a runtime see different things. */
    static const Launch hosts[] = {{0}, {.host = HOST_WITHOUT_NAMESPACES}};

    need(row->tool);
    for (size_t i = 0; i < COUNT(hosts); i++) {
        Result result = GAUNTLET_AS(
            hosts[i], "-C", repository(""), "grade", "doors", "--case", "sample-1", "--case",
            "longest-001", "--memory-limit", i ? "256MiB" : "4GiB",
            repository(format("submissions/doors/accepted/%s", row->solution)), "--json");
        if (i && strstr(result.err, "neither namespaces nor Landlock"))
            skip_because("this kernel has no Landlock");
        EXPECT_AT(EXPECT_STATUS(result, 0), "submissions.0.language", row->name);
        EXPECT_AT(result, "submissions.0.passed", "2");
    }
}

#define JAVA(body)                                                                   \
    "public class Any { static int d(int n) { return n == 0 ? 0 : d(n - 1) + 1; }\n" \
    "public static void main(String[] w) { " body " } }"
#define CSHARP(body)                                                                             \
    "using System; class P { static int D(int n) { return n == 0 ? 0 : D(n - 1) + 1; }\nstatic " \
    "void Main() { " body " } }"
#define GO(body) "package main\nimport \"fmt\"\nfunc main() { " body " }"

static const struct {
    const char *name, *tool, *verdict, *message, *file, *text;
} PROGRAMS[] = {
    {"Python lists", "python3", "MLE", "", "a.py",
     "a = [[0] * 100000 for _ in range(400)]\nprint(3)"},
    {"Python prints for ever", "python3", "OLE", "", "a.py", "while True: print('3' * 999)"},
    {"Python raises", "python3", "RE", "File \"my.py\", line 1", "my.py", "print(1 // 0)"},
    {"Python syntax", "python3", "CE", "SyntaxError", "a.py", "print 3"},
    {"Python in Latin-1, as .PY", "python3", "AC", "", "A.PY",
     "# caf\xE9 \xB9\xAE\r\nprint(3)\r\n"},
    {"Python with a declared encoding", "python3", "AC", "", "a.py",
     "# coding: cp949\nprint(len('\xB9\xAE\xC1\xA6') + 1)\n"},
    {"Python with a literal in Windows-1252", "python3", "CE",
     "'utf-8' codec can't decode byte 0x80", "a.py", "print(\"5\x80 # \x80\")\n"},
    {"Python that declares Windows-1252", "python3", "AC", "", "a.py",
     "# coding: cp1252 \xE9\nprint(ord('\x80') - 0x20AC + 3)\n"},
    {"JavaScript with a literal in Windows-1252", "node", "CE",
     "a.js has text on line 3 that is not UTF-8", "a.js",
     "// \xE9\n/* \x80 */\nconsole.log(`\n// 5\x80`);"},
    {"JavaScript with comments in GBK", "node", "AC", "", "a.js",
     "// \xCE\xCA\x85\n/* \xCC\xE2 */ console.log('\xC3\xA9'.length + 2);"},
    {"Java with a literal in Latin-1", "javac", "CE", "line 1 that is not UTF-8", "A.java",
     "class A { char c = '\xE9'; }"},
    {"Python named like a module", "python3", "AC", "", "random.py",
     "import random\nprint(random.randint(3, 3))"},
    {"JavaScript arrays", "node", "MLE", "", "a.js",
     "const a = []; for (let i = 0; i < 400; i++) a.push(new Array(100000).fill(i + .5));"},
    {"JavaScript prints for ever", "node", "OLE", "", "a.js",
     "const s = '3'.repeat(9999); for (;;) console.log(s);"},
    {"JavaScript reads /dev/stdin and recurses", "node", "AC", "", "a.js",
     "require('fs').readFileSync('/dev/stdin'); const d = n => n ? d(n - 1) + 1 : 0; "
     "console.log(d(200000) - 199997);"},
    {"JavaScript syntax", "node", "CE", "SyntaxError", "a.js", "let = = 3;"},
    {"TypeScript without type packages", "tsc", "AC", "", "a.ts",
     "const fs = require(\"fs\"); import * as os from \"os\";\n"
     "const [a, b]: number[] = fs.readFileSync(0, \"utf8\").split(\" \").map(Number); "
     "process.stdout.write(a + b + os.EOL);"},
    {"TypeScript with readline's types and newer methods", "tsc", "AC", "", "a.ts",
     "import * as readline from \"readline\"; import {createInterface} from \"node:readline\";\n"
     "import whole from \"readline\"; const input: NodeJS.ReadableStream = process.stdin;\n"
     "const lines: readline.Interface = createInterface({input}); whole.cursorTo;\n"
     "lines.on(\"line\", (line: string) => console.log([line.replaceAll(\"1 2\", "
     "\"3\")].at(-1)));"},
    {"TypeScript types", "tsc", "CE", "a.ts(1,7)", "a.ts", "const n: number = \"3\";"},
    {"Kotlin", "kotlinc", "AC", "", "a.kt",
     "fun main() { println(readLine()!!.split(\" \").map { it.toInt() }.sum()) }"},
    {"Java heap", "javac", "MLE", "", "a.java",
     JAVA("long[] a = new long[50000000]; System.out.println(a[0]);")},
    {"Java garbage and recursion", "javac", "AC", "", "a.java",
     "package x.y; // caf\xE9\n" JAVA(
         "int[][] k = new int[9][]; for (int i = 0; i < 4000; i++) k[i % 9] = new int[50000]; "
         "System.out.println(d(200000) - 199997);")},
    {"Java prints for ever", "javac", "OLE", "", "a.java",
     JAVA("String s = \"3\".repeat(9999); for (;;) System.out.println(s);")},
    {"Java throws", "javac", "RE", "ArrayIndexOutOfBounds", "a.java",
     JAVA("System.out.println(w[5]);")},
    {"Java asks for ONLINE_JUDGE", "javac", "AC", "", "a.java",
     JAVA("System.out.println(System.getProperty(\"ONLINE_JUDGE\") == null ? 0 : 3);")},
    {"C++ asks for ONLINE_JUDGE", "g++", "AC", "", "a.cpp",
     "#include <cstdio>\nint main() {\n#ifdef ONLINE_JUDGE\nputs(\"3\");\n#endif\n}"},
    {"C# asks for ONLINE_JUDGE", "mcs", "AC", "", "a.cs",
     CSHARP("\n#if ONLINE_JUDGE\nConsole.WriteLine(3);\n#endif\n")},
    {"C# heap", "mcs", "MLE", "", "a.cs",
     CSHARP("var a = new long[50000000]; for (int i = 0; i < a.Length; i++) a[i] = i;")},
    {"C# recursion", "mcs", "AC", "", "a.cs", CSHARP("Console.WriteLine(D(1000000) - 999997);")},
    {"C# prints for ever", "mcs", "OLE", "", "a.cs",
     CSHARP("for (;;) Console.WriteLine(new string('3', 9999));")},
    {"C# throws", "mcs", "RE", "NullReference", "a.cs",
     CSHARP("string s = null; Console.WriteLine(s.Length);")},
    {"Rust panics", "rustc", "RE", "panicked", "a-b c.rs",
     "fn main() { let v: Vec<i32> = vec![]; println!(\"{}\", v[1]); }"},
    {"Rust prints for ever", "rustc", "OLE", "", "a.rs",
     "fn main() { loop { println!(\"{:999}\", 3); } }"},
    {"Go slices", "go", "MLE", "", "a_test.go",
     GO("a := make([]int, 50000000); for i := range a { a[i] = i }; fmt.Println(a[3])")},
    {"Go prints for ever", "go", "OLE", "", "a.go", GO("for { fmt.Printf(\"%9999d\", 3) }")},
};

TABLE(verdict, PROGRAMS)
{
    need(row->tool);
    make_sum("    time_limit: 1s\n    memory_limit: 128MiB\n");
    put(row->file, row->text);
    Result result = GAUNTLET("grade", "sum", row->file, "--json");
    EXPECT_AT(result, "submissions.0.verdict", row->verdict);
    EXPECT_IN(at(result, "submissions.0.message"), row->message);
}

static const struct {
    const char *name, *tool, *files[3][2];
} FOLDERS[] = {
    {"C",
     "gcc",
     {{"solve.c",
       "#include <stdio.h>\n#include \"lib/add.h\"\nint main() { printf(\"%d\", add(1, 2)); }"},
      {"lib/add.h", "int add(int, int);"},
      {"lib/add.c", "/* no main() here */ int add(int a, int b) { return a + b; }"}}},
    {"Python",
     "python3",
     {{"run.py", "from adder import add\nprint(add(1, 2))"},
      {"adder.py", "def add(a, b): return a + b"},
      {"README", "x"}}},
    {"JavaScript",
     "node",
     {{"index.js", "console.log(require('./add')(1, 2));"},
      {"add.js", "module.exports = (a, b) => a + b;"},
      {".hidden", "x"}}},
    {"Java",
     "javac",
     {{"app/Start.java", "package app; public class Start { public static void main(String[] w) { "
                         "System.out.println(util.Add.of(1, 2)); } }"},
      {"util/Add.java",
       "package util; public class Add { public static int of(int a, int b) { return a + b; } }"},
      {"notes.txt", "x"}}},
    {"Rust",
     "rustc",
     {{"main.rs", "mod add; fn main() { println!(\"{}\", add::of(1, 2)); }"},
      {"add.rs", "pub fn of(a: i32, b: i32) -> i32 { a + b }"},
      {"Cargo.toml", ""}}},
};

TABLE(folder_is_one_submission, FOLDERS)
{
    need(row->tool);
    make_sum("");
    for (size_t i = 0; i < COUNT(row->files); i++)
        put(format("my work/%s", row->files[i][0]), row->files[i][1]);
    Result result = EXPECT_EXIT(0, "grade", "sum", "my work", "--json");
    assert_int_equal(json_array_size(value_at(result, "submissions")), 1);
    EXPECT_AT(result, "submissions.0.path", "my work");
}

static const struct {
    const char *name, *change, *message;
} BROKEN_TOOLCHAINS[] = {
    {"missing", "c: {compile: [no-such-cc]}",
     "C needs no-such-cc, which is not installed; install the package gcc"},
    {"rejects everything", "c: {compile: [gcc, -lno-such-library, \"{sources}\"]}",
     "cannot build even an empty program"},
    {"cannot run anything", "c: {run: [\"false\"]}", "cannot run even an empty program"},
    {"makes no program", "c: {compile: [\"true\"]}", "No such file"},
};

TABLE(broken_toolchain_is_the_judges_fault, BROKEN_TOOLCHAINS)
{
    make_sum(format("languages:\n  %s\n", row->change));
    put("a.c", SUM_IN_C);
    Result result = EXPECT_EXIT(3, "grade", "sum", "a.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "JE");
    EXPECT_IN(at(result, "submissions.0.message"), row->message);
}

TEST(time_factor_scales_the_limit)
{
    make_sum("    time_limit: 50ms\n");
    put("a.c", "#include <stdio.h>\n#include <time.h>\nint main() { while (clock() < 100000); "
               "puts(\"3\"); }");
    EXPECT_AT(GAUNTLET("grade", "sum", "a.c", "--json"), "submissions.0.verdict", "TLE");
    make_sum("    time_limit: 50ms\nlanguages: {c: {time_factor: 10}}\n");
    EXPECT_AT(EXPECT_EXIT(0, "grade", "sum", "a.c", "--json"), "submissions.0.time_limit_ms",
              "500.0");
}

TEST(a_workspace_adds_a_language)
{
    make_sum("languages:\n  shell: {extensions: [.sh], run: [sh, \"{main}\"]}\n");
    put("a.sh", "read a b; echo $((a + b))\n");
    EXPECT_AT(EXPECT_EXIT(0, "grade", "sum", "a.sh", "--json"), "submissions.0.language", "shell");
}

TEST(only_the_commands_that_read_c_need_libclang)
{
    const Launch without = {.environment = {"GAUNTLET_LIBCLANG=no-such-library"}};

    make_sum("");
    put("sum.c", SUM_IN_C);
    EXPECT_AT(EXPECT_EXIT(0, "doctor", "--json"), "libclang.found", "true");
    EXPECT_IN(GAUNTLET_AS(without, "doctor").out, "apt-get install libclang1");
    EXPECT_STATUS(GAUNTLET_AS(without, "grade", "sum", "sum.c"), 0);
    EXPECT_IN(GAUNTLET_AS(without, "mutate", "sum", "sum.c").err, "apt-get install libclang1");
}

TEST(doctor_names_layers_and_packages)
{
    make_sum("languages: {go: {compile: [no-such-go]}}\n");
    Result result = EXPECT_EXIT(0, "doctor", "--json");
    EXPECT_AT(result, "isolated", "true");
    EXPECT_IN(at(result, "sandbox"), "seccomp");
    EXPECT_AT(result, "languages.0.works", "true");
    EXPECT_AT(result, "languages.8.works", "false");
    EXPECT_IN(EXPECT_EXIT(0, "doctor").out, "install the package golang-go");
}
