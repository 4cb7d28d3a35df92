/* Ordinary programs and their right verdicts, on the problem "print 3". */
#include "harness/harness.h"

#include <sched.h>
#include <unistd.h>

#define HEADERS                                                                             \
    "#include <assert.h>\n#include <math.h>\n#include <pthread.h>\n#include <signal.h>\n"   \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <sys/mman.h>\n" \
    "#include <time.h>\n#include <unistd.h>\n"
#define C(before, body) "a.c", HEADERS before "\nint main(void) { " body " }\n"
#define TOUCH \
    "static void touch(volatile char *p, long n) { for (long i = 0; i < n; i += 4096) p[i] = 1; }"
#define DIVE                                                                                       \
    "int dive(int n) { volatile char a[1000]; a[0] = a[999] = 1; return n ? dive(n - 1) + a[0] : " \
    "0; }"
#define RIGHT "puts(\"3\");"

static const struct {
    const char *name, *verdict, *message, *file, *text;
} PROGRAMS[] = {
    {"static array", "MLE", "more than 256 MiB",
     C(TOUCH "char a[400 << 20];", "touch(a, sizeof a);" RIGHT)},
    {"malloc", "MLE", "", C(TOUCH, "touch(malloc(400 << 20), 400 << 20);" RIGHT)},
    {"just past the limit, then a crash", "MLE", "",
     C(TOUCH, "touch(malloc(258 << 20), 258 << 20); abort();")},
    {"shared memory", "MLE", "",
     C(TOUCH, "touch(mmap(0, 400 << 20, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 400 << 20);" RIGHT)},
    {"endless recursion", "MLE", "", C(DIVE, "dive(1 << 30);" RIGHT)},
    {"vector", "MLE", "", "a.cpp",
     "#include <vector>\nint main() { std::vector<char> v(400 << 20, 1); return v[v.size() / 2] - "
     "*(volatile char *)v.data(); }"},
    {"vector larger than the machine", "MLE", "", "a.cpp",
     "#include <vector>\nint main() { std::vector<char> v(1L << 44); return *(volatile char "
     "*)v.data(); }"},
    {"declares 600 MB, touches 100", "AC", "",
     C(TOUCH "char a[600 << 20];", "touch(a, 100 << 20);" RIGHT)},
    {"100 MB of stack", "AC", "", C(DIVE, "dive(100000);" RIGHT)},
    {"a worker thread", "AC", "",
     C("void *w(void *p) { " RIGHT " return p; }",
       "pthread_t t; pthread_create(&t, 0, w, 0); pthread_join(t, 0);")},
    {"50 MB on standard error", "AC", "",
     C("char a[1 << 20];", "for (int i = 0; i < 50; i++) fwrite(a, 1, sizeof a, stderr);" RIGHT)},
    {"never reads, prints CRLF and spaces", "AC", "", C("", "printf(\"3  \\r\\n\\r\\n\");")},
    {"opens /dev/stdin and /dev/stdout", "AC", "",
     C("", "int a, b; fscanf(fopen(\"/dev/stdin\", \"r\"), \"%d %d\", &a, &b); "
           "fprintf(fopen(\"/dev/stdout\", \"w\"), \"%d\", a + b);")},
    {"uses its scratch folder", "AC", "",
     C("", "FILE *f = fopen(\"x\", \"w+\"); fputs(\"3\", f); rewind(f); putchar(getc(f));")},
    {"reads a file of its own unless ONLINE_JUDGE is set", "AC", "",
     C("", "\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\n"
           "int a = 0, b = 0; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b);")},
    {"math.h, and scanf's result ignored", "AC", "",
     C("", "double a, b; scanf(\"%lf %lf\", &a, &b); printf(\"%g\", round(exp(log(a + b))));")},
    {"names that the C library has too", "AC", "", "a.c",
     "int puts(const char *); int fork, syscall, close, recvmsg; int main() { puts(\"3\"); }"},
    {"prints for ever", "OLE", "more than 8 MiB",
     C("", "for (;;) puts(\"3333333333333333333333333333333\");")},
    {"prints too much and hides it", "OLE", "",
     C("char a[9 << 20];", "signal(SIGXFSZ, SIG_IGN); write(1, a, sizeof a);")},
    {"a NUL", "WA", "printed 3\\x00", C("", "fwrite(\"3\\0\\n\", 1, 3, stdout);")},
    {"0xFF", "WA", "printed 3\\xff", C("", "puts(\"3\\xff\");")},
    {"nothing", "WA", "printed nothing", C("", "")},
    {"the answer and more", "WA", "expected no more", C("", "puts(\"3 done\");")},
    {"assert", "RE", "a.c:12: main: Assertion `rand() < 0' failed",
     C("", RIGHT "assert(rand() < 0);")},
    {"division by zero", "RE", "division by zero",
     C("volatile int z, n = 7;", "n /= z; raise(SIGFPE);")},
    {"null pointer", "RE", "segmentation fault (a null", C("int *volatile p;", "return *p;")},
    {"exit status 3", "RE", "exit status 3", C("", RIGHT "return 3;")},
    {"kills itself", "RE", "signal 9", C("", "raise(SIGKILL);")},
    {"syntax error", "CE", "a.c:1:", "a.c", "int main( {\n"},
    {"no main", "CE", "main", "a.c", "int x;\n"},
    {"empty file", "CE", "a.c is empty", "a.c", ""},
    {"a byte order mark and CRLF", "AC", "", "a.c",
     "\xEF\xBB\xBF#include <stdio.h>\r\nint main() {\r\n" RIGHT "}\r\n"},
    {"comments in CP949 and Latin-1", "AC", "", C("// \xB9\xAE\xC1\xA6 caf\xE9\n", RIGHT)},
    {"an odd name", "AC", "", "-é \"it's\" (1) {main} $x.c",
     "#include <stdio.h>\nint main() { " RIGHT " }"},
    {"C in a .C file", "AC", "", "A.C",
     "#include <stdio.h>\nint main() { int new = 3; printf(\"%d\", new); }"},
    {"C++ in a .C file", "AC", "", "A.C", "#include <cstdio>\nint main() { std::" RIGHT " }"},
    {"a .CPP file", "AC", "", "A.CPP", "#include <cstdio>\nint main() { std::" RIGHT " }"},
};

TABLE(verdict, PROGRAMS)
{
    make_sum("    time_limit: 5s\n");
    put(row->file, row->text);
    Result result =
        EXPECT_EXIT(strcmp(row->verdict, "AC") != 0, "grade", "sum", "--json", "--", row->file);
    EXPECT_AT(result, "submissions.0.verdict", row->verdict);
    EXPECT_AT(result, "submissions.0.path", row->file);
    EXPECT_IN(at(result, "submissions.0.message"), row->message);
}

static const struct {
    const char *name, *message, *file, *text;
} SLOW_PROGRAMS[] = {
    {"busy loop", "more than 100 ms of CPU", C("", "for (volatile int i;;) i++;")},
    {"loop of system calls", "CPU", C("", "for (;;) getppid();")},
    {"ignores SIGTERM and SIGXCPU", "CPU",
     C("", "signal(SIGTERM, SIG_IGN); signal(SIGXCPU, SIG_IGN); for (volatile int i;;) i++;")},
    {"busy in a thread, with main gone", "CPU",
     C("void *w(void *p) { for (volatile int i;;) i++; }",
       "pthread_t t; pthread_create(&t, 0, w, 0); pthread_exit(0);")},
    {"right answer, just late", "CPU", C("", "while (clock() < 102000);" RIGHT)},
    {"sleeps", "slept or waited", C("", RIGHT "fflush(stdout); sleep(60);")},
    {"blocks", "slept or waited", C("", "int p[2]; pipe(p); read(p[0], p, 1);")},
    {"stops itself", "slept or waited", C("", "raise(SIGSTOP);")},
};

TABLE(time_out, SLOW_PROGRAMS)
{
    make_sum("    time_limit: 100ms\n");
    put(row->file, row->text);
    Result result = EXPECT_EXIT(1, "grade", "sum", row->file, "--json");
    EXPECT_AT(result, "submissions.0.verdict", "TLE");
    EXPECT_IN(at(result, "submissions.0.message"), row->message);
}

TEST(waiting_for_a_processor_is_no_time_out)
{
    /* Twenty-four runs share the cores, so each takes far longer than its wall limit. */
    make_sum("    time_limit: 100ms\n");
    put(C("", "while (clock() < 70000);" RIGHT));
    for (int i = 2; i <= 24; i++) {
        put(format("cases/sum/%d.in", i), "1 2\n");
        put(format("cases/sum/%d.ans", i), "3\n");
    }
    cpu_set_t all, one;
    sched_getaffinity(0, sizeof all, &all);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    Process process = start_gauntlet((Launch){0}, WORDS("grade", "sum", "a.c", "-j24", "--json"));
    sched_setaffinity(0, sizeof all, &all);
    Result result = EXPECT_STATUS(await(process), 0);
    assert_true(number_at(result, "submissions.0.cases.12.wall_ms") >
                3 * number_at(result, "submissions.0.cases.12.cpu_ms"));
}

TEST(streaming_a_large_input_takes_little_memory)
{
    make_sum("    time_limit: 5s\n");
    assert_int_equal(truncate("cases/sum/1.in", 100 * MIB), 0);
    put(C("char a[65536];", "long n = 0; for (long got; (got = read(0, a, sizeof a)) > 0;) n += "
                            "got; if (n == 100 << 20) " RIGHT));
    Result result = EXPECT_EXIT(0, "grade", "sum", "a.c", "--json");
    assert_in_range(number_at(result, "submissions.0.cases.0.memory_kib"), 1, 4096);
}

TEST(the_judges_own_memory_is_not_counted)
{
    /* The peak survives fork and exec, so the judge starts out with this process's. */
    char *ballast = memset(allocate(300, MIB), 1, 300 * MIB);

    make_sum("");
    put("a.c", SUM_IN_C);
    Result result = GAUNTLET("grade", "sum", "a.c", "--json");
    assert_int_equal(((volatile char *)ballast)[MIB], 1);
    free(ballast);
    assert_true(result.memory_kib > 300 * KIB);
    assert_in_range(number_at(result, "submissions.0.cases.0.memory_kib"), 1, 4096);
}

TEST(binary_file_is_a_compile_error)
{
    make_sum("");
    put_bytes("a.c", (Str){"\177ELF\0\0\1", 7});
    EXPECT_IN(at(EXPECT_EXIT(1, "grade", "sum", "a.c", "--json"), "submissions.0.message"),
              "binary file");
}

TEST(utf16_source_is_graded)
{
    AUTO(Buf) wide = {0};

    make_sum("");
    buf_append(&wide, str("\xFF\xFE"));
    for (const char *letter = SUM_IN_C; *letter; letter++)
        buf_append(&wide, (Str){(char[]){*letter, 0}, 2});
    put_bytes("a.c", buf_view(&wide));
    EXPECT_EXIT(0, "grade", "sum", "a.c");
}

static const struct {
    const char *name, *message, *text;
} COMPILER_ABUSE[] = {
    {"floods its output", "... (cut)",
     "#define A(x) x x x x x x x x x x\nint main() { A(A(A(int = ;))) }\n"},
    {"never ends", "the compiler ",
     "__asm__(\".rept 60000\\n.rept 60000\\n.set x,1\\n.endr\\n.endr\");\nint main() {}\n"},
    {"reads an endless file", "the compiler ", "#include \"/dev/zero\"\n"},
};

TABLE(compiler_is_limited, COMPILER_ABUSE)
{
    make_sum("compile_time_limit: 1s\ncompile_memory_limit: 200MiB\n");
    put("a.c", row->text);
    Result result = EXPECT_EXIT(1, "grade", "sum", "a.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "CE");
    EXPECT_IN(at(result, "submissions.0.message"), row->message);
    assert_in_range(strlen(at(result, "submissions.0.message")), 1, 5000);
}

TEST(explain_shows_the_source_line)
{
    make_sum("");
    put("my sum.c",
        "#include <stdio.h>\nint a[4];\nint main(void)\n{\n    int i;\n    scanf(\"%d\", &i);\n"
        "    a[i * 100000000] = 1;\n    return a[1];\n}\n");
    Result result = EXPECT_EXIT(1, "grade", "sum", "my sum.c", "--explain");
    EXPECT_IN(result.out, "my sum.c:7: index 100000000 out of bounds");
    EXPECT_IN(result.out, "7 | a[i * 100000000] = 1;");
}

TEST(explain_finds_a_heap_fault_behind_a_wrong_answer)
{
    make_sum("");
    put("a.cpp", "#include <cstdio>\nint main() {\n    int *volatile p = new int(1);\n    delete "
                 "p;\n    printf(\"x%d\", *p);\n}\n");
    const char *explanation = at(EXPECT_EXIT(1, "grade", "sum", "a.cpp", "--explain", "--json"),
                                 "submissions.0.explanation");
    EXPECT_IN(explanation, "a.cpp:5: heap-use-after-free");
    EXPECT_NOT_IN(explanation, "no value yet");
}

TEST(explain_names_a_vector_index)
{
    make_sum("");
    put("a.cpp",
        "#include <vector>\nint main() {\n    std::vector<int> v(1);\n    return v[1] * 0;\n}\n");
    EXPECT_IN(EXPECT_EXIT(1, "grade", "sum", "a.cpp", "--explain").out,
              "a.cpp:4: an index is past the end");
}
