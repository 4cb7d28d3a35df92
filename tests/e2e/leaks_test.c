/* `leaks: fail`: what is a program's leak, and what is the runtime's or the driver's. */
#include "harness/harness.h"

#define C_HEADERS                                                              \
    "#define _GNU_SOURCE\n#include <locale.h>\n#include <malloc.h>\n#include " \
    "<pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"

static const struct {
    const char *name, *file, *globals, *body, *message;
} HEAPS[] = {
    {"a global holds it", "a.c", "char *kept;", "kept = malloc(9);",
     "9 bytes in 1 block, allocated at a.c:3"},
    {"a global with a first value holds it", "a.c", "char *kept = \"\";", "kept = calloc(3, 3);",
     "9 bytes in 1 block"},
    {"a thread-local holds it", "a.c", "__thread char *kept;", "kept = malloc(9);", "9 bytes"},
    {"a local held it", "a.c", "", "char *p = malloc(24); *p = 0;",
     "24 bytes in 1 block, allocated at a.c:3"},
    {"a ring", "a.c", "", "void **p = malloc(8); *p = p;", "a.c:3"},
    {"grown", "a.c", "char *kept;", "kept = realloc(realloc(0, 5), 500);", "500 bytes in 1 block"},
    {"not grown", "a.c", "char *kept;",
     "kept = malloc(5); if (realloc(kept, (size_t)1 << 60)) return 1;", "5 bytes in 1 block"},
    {"aligned", "a.c", "void *kept[3];",
     "kept[0] = aligned_alloc(64, 64); kept[1] = memalign(64, 10); posix_memalign(kept + 2, 64, "
     "1);",
     "75 bytes in 3 blocks"},
    {"a copy that strtok points into", "a.c", "", "strtok(strdup(\"a b c\"), \" \");",
     "6 bytes in 1 block, allocated at a.c:3"},
    {"a line", "a.c", "char *line; size_t room;",
     "getline(&line, &room, stdin); strtok(line, \" \");", "in 1 block, allocated at a.c:3"},
    {"a line that is freed", "a.c", "char *line; size_t room;",
     "getline(&line, &room, stdin); free(line);", ""},
    {"a formatted text", "a.c", "char *text;", "asprintf(&text, \"%d\", 12);",
     "3 bytes in 1 block"},
    {"an open file", "a.c", "", "fgetc(fopen(\"/dev/null\", \"r\"));",
     "in 1 block, allocated at a.c:3"},
    {"a closed file", "a.c", "", "FILE *f = fopen(\"/dev/null\", \"r\"); fgetc(f); fclose(f);", ""},
    {"a reopened stream", "a.c", "", "freopen(\"/dev/null\", \"r\", stdin); getchar();", ""},
    {"what the C library keeps", "a.c", "void bye(void) {}",
     "time_t t = 0; setlocale(LC_ALL, \"C.UTF-8\"); localtime(&t); strerror(9999); setenv(\"A\", "
     "\"b\", 1); getchar(); ungetc(1, stdin); ungetc(2, stdin); for (int i = 0; i < 99; i++) "
     "atexit(bye);",
     ""},
    {"freed at exit", "a.c", "char *kept; void bye(void) { free(kept); }",
     "kept = malloc(9); atexit(bye);", ""},
    {"exit with it in hand", "a.c", "", "char *p = malloc(9); puts(\"3\"); exit(!p);", "9 bytes"},
    {"_exit with it in hand", "a.c", "",
     "char *p = malloc(9); puts(\"3\"); fflush(stdout); _Exit(!p);", "9 bytes"},
    {"standard error is closed", "a.c", "char *kept;", "kept = malloc(9); fclose(stderr);",
     "9 bytes"},
    {"a joined thread", "a.c", "void *idle(void *a) { free(malloc(5)); pthread_exit(a); }",
     "pthread_t t; pthread_create(&t, 0, idle, 0); pthread_join(t, 0);", ""},
    {"a thread's", "a.c", "void *idle(void *a) { return malloc(5); }",
     "pthread_t t; pthread_create(&t, 0, idle, 0); pthread_join(t, 0);", "5 bytes in 1 block"},
    {"many that are freed", "a.c", "char *p[9999];",
     "for (int i = 0; i < 9999; i++) p[i] = malloc(i); for (int i = 0; i < 9999; i++) "
     "free(realloc(p[i], 50));",
     ""},
    {"new", "a.cpp", "int *kept;", "kept = new int[3];",
     "12 bytes in 1 block, allocated at a.cpp:3"},
    {"new before main", "a.cpp", "int *kept = new int[3];", "", "12 bytes in 1 block"},
    {"new that is aligned, or may fail", "a.cpp", "struct alignas(64) Wide {} *wide; int *one;",
     "wide = new Wide; one = new (nothrow) int;", "68 bytes in 2 blocks"},
    {"deleted", "a.cpp", "", "delete[] new int[3];", ""},
    {"global containers", "a.cpp",
     "vector<string> all(3, string(99, 'a')); map<int, string> named; thread_local vector<int> "
     "own;",
     "static auto one = make_shared<int>(); own.resize(9); named[1] = all[0];", ""},
    {"a container that is never deleted", "a.cpp", "vector<int> *all;",
     "all = new vector<int>(100);", "424 bytes in 2 blocks, allocated at a.cpp:3"},
    {"a ring of shared pointers", "a.cpp", "struct Node { shared_ptr<Node> next; };",
     "auto node = make_shared<Node>(); node->next = node;", "in 1 block"},
    {"what the C++ library keeps", "a.cpp", "struct Dots : numpunct<char> {};",
     "ios::sync_with_stdio(false); int n; cin >> n; cout.imbue(locale(cout.getloc(), new Dots)); "
     "cerr << 1.5; try { throw runtime_error(string(99, 'a')); } catch (...) {} thread([] "
     "{}).join();",
     ""},
    {"exit with containers in hand", "a.cpp", "",
     "vector<string> all(3, string(99, 'a')); ifstream file(\"/dev/null\"); auto one = "
     "make_unique<int>(); puts(\"3\"); exit(0);",
     ""},
    {"_exit with global containers", "a.cpp", "vector<string> all(3, string(99, 'a'));",
     "all.push_back(all[0]); puts(\"3\"); fflush(stdout); _Exit(0);", ""},
    {"exit with new in hand", "a.cpp", "", "int *p = new int; puts(\"3\"); exit(!p);",
     "4 bytes in 1 block"},
};

static void expect_leak(Result result, const char *message)
{
    EXPECT_AT(result, "submissions.0.verdict", *message ? "RE" : "AC");
    EXPECT_IN(at(result, "submissions.0.message"), message);
}

/* Only those that the code uses, since each takes longer to compile than all the rest. */
static const char *cpp_headers(const char *code)
{
    static const char *const needs[][2] = {
        {"ifstream", "fstream"}, {"cout", "iostream"},  {"map<", "map"},      {"make_", "memory"},
        {"string", "string"},    {"thread(", "thread"}, {"vector<", "vector"}};
    const char *headers = "#include <cstdio>\n#include <cstdlib>\n#include <new>\n";

    for (size_t i = 0; i < COUNT(needs); i++)
        if (strstr(code, needs[i][0]))
            headers = format("%s#include <%s>\n", headers, needs[i][1]);
    return format("%susing namespace std;\n", headers);
}

TABLE(a_leak_is_what_the_program_does_not_free, HEAPS)
{
    const char *code =
        format("%s\nint main(void) {\n%s\nputs(\"3\");\n}\n", row->globals, row->body);

    make_sum("    leaks: fail\n");
    put(row->file, format("%s#line 1\n%s",
                          text_ends_with(row->file, ".c") ? C_HEADERS : cpp_headers(code), code));
    expect_leak(GAUNTLET("grade", "sum", row->file, "--json"), row->message);
}

#define MAKES "void *make(void) { return malloc(10); }\n"
#define FREES "void drop(void *p) { free(p); }\n"
#define FORGETS "void drop(void *p) { }\n"

/* The reference MAKES and FREES. */
static const struct {
    const char *name, *driver, *program, *message, *without_reference;
} DRIVERS[] = {
    {"all is freed", "drop(make());", MAKES FREES, "", ""},
    {"the program's global", "drop(make());",
     "void *last;\nvoid *make(void) { return last = malloc(10); }\n" FORGETS,
     "10 bytes in 1 block, allocated at a.c:2", "a.c:2"},
    {"the driver keeps its own", "kept = malloc(7); drop(make());", MAKES FREES, "", ""},
    {"the driver keeps its own, beside a leak", "kept = malloc(7); drop(make());", MAKES FORGETS,
     "10 bytes in 1 block", "10 bytes in 1 block"},
    {"the driver loses its own", "kept = malloc(7); kept = 0; drop(make());", MAKES FREES, "",
     "7 bytes"},
    {"the driver keeps the program's", "kept = make();", MAKES FREES, "", "10 bytes"},
    {"the driver hands its own over", "drop(malloc(7));", MAKES FORGETS, "7 bytes in 1 block",
     "7 bytes"},
    {"the driver hands over what it keeps", "drop(kept = malloc(7));", MAKES FORGETS,
     "7 bytes in 1 block", ""},
};

static void make_driven(const char *flags, const char *driver, const char *program)
{
    make_sum(format("    leaks: fail\n    reference: r.c\n    build: {with: [d.c], flags: [%s]}\n",
                    flags));
    put("d.c",
        format(C_HEADERS
               "void *kept, *make(void), drop(void *);\nint main(void) { %s puts(\"3\"); }\n",
               driver));
    put("r.c", C_HEADERS MAKES FREES);
    put("a.c", format(C_HEADERS "#line 1\n%s", program));
}

TABLE(the_reference_shows_what_is_the_drivers, DRIVERS)
{
    make_driven("-Wall", row->driver, row->program);
    expect_leak(GAUNTLET("grade", "sum", "a.c", "--json"), row->message);
    edit("config.yaml", "reference: r.c", "");
    expect_leak(GAUNTLET("grade", "sum", "a.c", "--json"), row->without_reference);
}

TEST(a_leak_that_the_reference_has_too_gives_no_mark)
{
    make_driven("-Wall", "make();", MAKES FREES);
    Result result = EXPECT_EXIT(3, "grade", "sum", "a.c", "--json");
    EXPECT_IN(at(result, "submissions.0.message"), "the reference leaks here too");
}

TEST(the_teachers_sanitizer_hides_no_leak)
{
    make_driven("-fsanitize=address", "drop(kept = make());", MAKES FORGETS);
    expect_leak(GAUNTLET("grade", "sum", "a.c", "--json"), "10 bytes in 1 block");
}

TEST(a_crash_in_the_search_is_no_pass)
{
    make_sum("    leaks: fail\n");
    put("a.c",
        C_HEADERS "int main(void) { char *p = malloc(9); free(p); free(p); puts(\"3\"); }\n");
    expect_leak(GAUNTLET("grade", "sum", "a.c", "--json"), "to look for leaks");
}
