/* What runtimes need from the sandbox, on the problem "print 3" and on each kind of host. */
#include "harness/harness.h"

#include <sys/resource.h>
#include <sys/stat.h>

#define JAVA(body)                                                                              \
    "A.java", "import java.io.*; import java.nio.file.*;\npublic class A { public static void " \
              "main(String[] w) throws Exception { " body " } }"
#define C(before, body)                                                             \
    "a.c", "#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n" before \
           "\nint main(void) { " body " }"

static const struct {
    const char *name, *tool, *verdict, *message, *file, *text;
} PROGRAMS[] = {
    {"tmpfile", "gcc", "AC", "",
     C("", "FILE *f = tmpfile(), *g = tmpfile(); fputs(\"3\", f); fputs(\"4\", g); rewind(f); "
           "putchar(getc(f));")},
    {"a thread that recurses 40 MB deep", "gcc", "AC", "",
     C("int d(int n) { volatile char a[1000]; a[0] = 0; return n ? d(n - 1) + a[0] : 3; }\nvoid "
       "*w(void *p) { printf(\"%d\", d(40000)); return p; }",
       "pthread_t t; pthread_create(&t, 0, w, 0); pthread_join(t, 0);")},
    {"500 threads", "gcc", "AC", "",
     C("void *w(void *p) { return p; }", "pthread_t t; for (int i = 0; i < 500; i++) if "
                                         "(pthread_create(&t, 0, w, 0)) return 1; puts(\"3\");")},
    {"tkill, as musl's abort uses it", "gcc", "RE", "SIGABRT",
     C("#include <sys/syscall.h>\n#include <unistd.h>",
       "syscall(SYS_tkill, getpid(), 6); return *(volatile int *)8;")},
    {"what GCC 14 no longer takes", "gcc", "AC", "", "a.c",
     "three() { long *p = 3; return (int)(long)p; }\nmain() { printf(\"%d\", three()); }"},
    {"uint64_t without its header", "g++", "AC", "", "a.cpp",
     "#include <cstdio>\nint main() { uint64_t n = 3; printf(\"%d\", (int)n); }"},
    {"an array called link", "g++", "AC", "", "a.cpp",
     "#include <bits/stdc++.h>\nint link[2] = {3};\nint main() { std::cout << link[0]; }"},
    {"output to a file", "gcc", "WA", "It wrote the file out.txt, but only standard output",
     C("", "freopen(\"out.txt\", \"w\", stdout); puts(\"3\");")},
    {"a byte order mark", "gcc", "WA", "starts with a byte order mark",
     C("", "puts(\"\\xEF\\xBB\\xBF\" \"3\");")},
    {"a huge array with an initial value", "gcc", "CE", "An array that has an initial value",
     C("int a[130000000] = {1};", "return a[rand()];")},
    {"Python's ThreadPool", "python3", "AC", "", "a.py",
     "from multiprocessing.pool import ThreadPool\nimport multiprocessing, tempfile\nwith "
     "ThreadPool(2) as pool, multiprocessing.RLock(), tempfile.TemporaryFile():\n    "
     "print(sum(pool.map(abs, [1, -2])))"},
    {"Python's Pool", "python3", "RE", "It tries to start a process", "a.py",
     "import multiprocessing\nif __name__ == '__main__': "
     "print(sum(multiprocessing.Pool(2).map(abs, [1, 2])))"},
    {"Python's long numbers", "python3", "AC", "", "a.py", "print(str(2**20000)[0])"},
    {"Java's temporary files", "javac", "AC", "",
     JAVA("File.createTempFile(\"abc\", null); Files.createTempFile(null, null); "
          "System.out.println(3);")},
    {"Java with 120 MiB alive", "javac", "AC", "",
     JAVA("byte[][] k = new byte[1920][]; for (int i = 0; i < 12000; i++) k[i % 1920] = new "
          "byte[65536]; System.out.println(3);")},
    {"Java with one array of 195 MiB", "javac", "AC", "",
     JAVA("byte[] k = new byte[195 << 20]; System.out.println(k[5] + 3);")},
    {"Java's heap in a second thread", "javac", "MLE", "",
     JAVA("System.out.println(); new Thread(() -> System.out.println(new long[1 << "
          "29].length)).start();")},
    {"Go with 100 MiB alive", "go", "AC", "", "a.go",
     "package main\nimport \"fmt\"\nvar k [1600][]byte\nfunc main() { for i := 0; i < 20000; i++ { "
     "b := make([]byte, 65536); for j := 0; j < 65536; j += 4096 { b[j] = 1 }; k[i % 1600] = b }; "
     "fmt.Println(3) }"},
    {"JavaScript with 100 MiB alive", "node", "AC", "", "a.js",
     "const k = []; for (let i = 0; i < 12000; i++) k[i % 1600] = new Array(8192).fill(i + .5); "
     "console.log(3);"},
    {"C# with 100 MiB alive, a Task and a temporary file", "mcs", "AC", "", "a.cs",
     "using System.Threading.Tasks; class P { static void Main() { "
     "System.IO.Path.GetTempFileName(); var k = new byte[1000][]; for (int i = 0; i < 9000; i++) { "
     "k[i % 1000] = new byte[100000]; for (int j = 0; j < 100000; j += 4096) k[i % 1000][j] = 1; } "
     "System.Console.WriteLine(Task.Run(() => 3).Result); } }"},
    {"a JavaScript module", "node", "AC", "", "a.js",
     "import fs from 'fs'; console.log(await Promise.resolve(3));"},
    {"a JavaScript module's syntax", "node", "CE", "a.js:2", "a.js",
     "import fs from 'fs';\nlet = = 3;"},
    {"TypeScript that is not strict", "tsc", "AC", "", "a.ts",
     "function f(n) { let s: string = null; return n; } console.log(f(3));"},
};

TABLE(verdict, PROGRAMS)
{
    need(row->tool);
    make_sum("    time_limit: 5s\n");
    put(row->file, row->text);
    for (HostKind host = HOST_AS_IT_IS; host <= HOST_WITHOUT_NAMESPACES; host++) {
        Result result = GAUNTLET_AS((Launch){.host = host}, "grade", "sum", row->file, "--json");
        if (strstr(result.err, "neither namespaces nor Landlock"))
            skip_because("this kernel has no Landlock");
        EXPECT_AT(result, "submissions.0.verdict", row->verdict);
        EXPECT_IN(at(result, "submissions.0.message"), row->message);
    }
}

TEST(a_syntax_error_in_an_imported_file_is_a_compile_error)
{
    need("node");
    make_sum("");
    put("work/main.js", "console.log(require('./three'));");
    put("work/three.js", "module.exports = = 3;");
    Result result = EXPECT_EXIT(1, "grade", "sum", "work", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "CE");
    EXPECT_IN(at(result, "submissions.0.message"), "three.js:1");
}

TEST(tmp_is_the_runs_own)
{
    make_sum("");
    put("cases/sum/2.in", "1 2\n");
    put("cases/sum/2.ans", "3\n");
    put(C("", "puts(fopen(\"/tmp/gauntlet-mark\", \"wx\") && fopen(\"/dev/shm/gauntlet-other\", "
              "\"wx\") ? \"3\" : \"4\");"));
    Result result = GAUNTLET("grade", "sum", "a.c", "-j1", "--json");
    if (!strstr(at(result, "sandbox"), "namespaces"))
        skip_because("this host has no namespaces");
    EXPECT_AT(result, "submissions.0.passed", "2");
    assert_false(path_exists("/tmp/gauntlet-mark"));
}

TEST(a_complaint_that_a_language_lists_is_compiled_again)
{
    make_sum("languages: {c: {retry: {'error: .*THREE': [-DTHREE=3]}}}\n");
    put(C("", "printf(\"%d\", THREE);"));
    EXPECT_EXIT(0, "grade", "sum", "a.c");
}

/* As pyenv's does, it starts the real one by way of a file that the sandbox does not show. */
TEST(python_is_found_behind_a_shim)
{
    AUTO(Text) here = path_resolve(".");

    need("python3");
    make_sum("");
    put("a.py", "print(3)\n");
    put("version", TOOL("python3", "-c", "import sys; print(sys.executable)").out);
    put("shims/python3", format("#!/bin/sh\nexec \"$(cat '%s/version')\" \"$@\"\n", here));
    assert_int_equal(chmod("shims/python3", 0755), 0);
    Launch how = {.environment = {format("PATH=%s/shims:%s", here, getenv("PATH"))}};
    EXPECT_STATUS(GAUNTLET_AS(how, "grade", "sum", "a.py"), 0);
}

TEST(java_without_a_class_is_left_to_the_compiler)
{
    need("javac");
    make_sum("");
    put("a.java", "class Three { int n = 3; }\nvoid main() { System.out.println(new Three().n); }");
    bool is_new = strtol(TOOL("javac", "--version").out + strlen("javac"), NULL, 10) >= 25;
    Result result = GAUNTLET("grade", "sum", "a.java", "--json");
    EXPECT_AT(result, "submissions.0.verdict", is_new ? "AC" : "CE");
    EXPECT_NOT_IN(at(result, "submissions.0.message"), "no class has a main");
}

/* Each in namespaces of its own, so that the machine stays as it is. */
static const struct {
    const char *name, *script;
    int status;
    const char *message;
} HOSTS[] = {
    {"a noexec cache", "mount -t tmpfs -o noexec tmpfs cache", 3, "mounted noexec"},
    {"vm.memfd_noexec=2", "echo 2 >/proc/sys/vm/memfd_noexec", 0, "1 AC"},
};

TABLE(hardened_host, HOSTS)
{
    AUTO(Text) gauntlet = path_resolve(gauntlet_path());

    make_sum("");
    put("a.c", SUM_IN_C);
    put("cache/.keep", "");
    Result result = TOOL(
        "unshare", "--mount", "--pid", "--fork", "--mount-proc", "sh", "-c",
        format("%s || exit 9; GAUNTLET_CACHE=cache exec \"$0\" grade sum a.c 2>&1", row->script),
        gauntlet);
    if (result.status == 9 || strstr(result.err, "unshare"))
        skip_because("this needs root, and Linux 6.3");
    EXPECT_IN(EXPECT_STATUS(result, row->status).out, row->message);
}

TEST(a_program_may_raise_its_stack_limit_and_gains_no_memory)
{
    struct rlimit host;

    if (getrlimit(RLIMIT_STACK, &host) != 0 || host.rlim_max != RLIM_INFINITY)
        skip_because("this shell has a hard limit on stacks");
    make_sum("    memory_limit: 32MiB\n");
    put("a.c", "#include <stdio.h>\n#include <sys/resource.h>\nint dive(int n) { volatile char "
               "pad[999]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 3; }\n"
               "int main(void) { struct rlimit l; getrlimit(RLIMIT_STACK, &l); if (l.rlim_cur == "
               "l.rlim_max) return 1; l.rlim_cur = l.rlim_max;\n"
               "return setrlimit(RLIMIT_STACK, &l) || printf(\"%d\", dive(9)) < 0; }\n");
    EXPECT_EXIT(0, "grade", "sum", "a.c");
    edit("a.c", "dive(9)", "dive(400000)");
    EXPECT_AT(EXPECT_EXIT(1, "grade", "sum", "a.c", "--json"), "submissions.0.verdict", "MLE");
}
