/* The switchboard of C and C++. A compile is dear, so one board has all the rows of a table. */
#include "harness/parsed.h"

#include "base/clock.h"
#include "run/toolchain/runner.h"
#include "search/switchboard/compiled_errors.h"
#include "search/switchboard/switchboard.h"

#include <gauntlet/kit.h>

enum { FUEL = 100000 };
static const Limits LIMITS = {.time = 2 * SECOND, .memory = 512 * MIB, .output = 8 * MIB};

typedef struct {
    int64_t compiler_memory; /* Or 0 for the usual. */
    Config config;
    Host host;
    Edits made_up;
    Switchboard board;
    Runner runner;
} Bench;

static void bench_close(Bench *bench)
{
    runner_close(&bench->runner);
    switchboard_close(&bench->board);
    edits_free(&bench->made_up);
    host_close(&bench->host);
    config_free(&bench->config);
}
DEFINE_AUTO(Bench, bench_close)

/* In its first standard, as `debug` has it. */
static const Parsed *settled(const char *language, const char *text)
{
    Parsed *program = (Parsed *)parsed(language, text);

    program->source.standard = text_copy(strcmp(language, "c") ? "gnu++20" : "gnu17");
    return program;
}

static void bench_open(Bench *bench, const SyntaxTree *tree, const Edits *edits)
{
    static const Observer silent;
    SwitchState *states = arena_allocate(test_arena(), edits->count + 1, sizeof *states);
    Error err;

    EXPECT_OK(config_parse(&bench->config, str("problems: {}\n"), ".", &err));
    if (bench->compiler_memory)
        bench->config.compile_limits.memory = bench->compiler_memory;
    bench->host = (Host){.config = &bench->config, .observer = &silent, .jobs = 1};
    EXPECT_OK(host_open(&bench->host, true, &(Strings){0}, &err));
    for (size_t i = 0; i < edits->count; i++)
        states[i] = SWITCH_WAITING;
    bench->board = (Switchboard){tree, edits, .states = states};
    EXPECT_OK(switchboard_build(&bench->board, &bench->host, &err));
    EXPECT(bench->board.variant.program.folder, "%s", bench->board.variant.program.complaint);
    runner_init(&bench->runner, &bench->host, &bench->board.variant.program, LIMITS);
    bench->runner.forks_from_template = true;
}

/* What it prints, or "fails". */
static const char *output_of(Runner *runner)
{
    AUTO(Blob) input = {0};
    Error err;

    blob_set(&input, str("5 3\n"));
    EXPECT_OK(runner_run(runner, NULL, &input, &err));
    return run_exited_with(&runner->facts, 0) ? format("%.*s", STR_ARGS(blob_view(&runner->output)))
                                              : "fails";
}

static const char *run(Bench *bench, Setting setting)
{
    AUTO(Buf) preamble = {0};

    switchboard_set(&bench->board, setting, &preamble);
    bench->runner.preamble = buf_view(&preamble);
    return output_of(&bench->runner);
}

#define ALONE "needs a build"
#define BROKEN "breaks the build"

/* It replaces the first `from` after `after`, within a node of that kind. What the program then
 * prints has `result` in it. */
typedef struct {
    const char *name;
    SyntaxKind kind;
    const char *after, *from, *to, *result;
    unsigned traits;
} Change;

static void make_up(Bench *bench, const Parsed *program, const Change *change)
{
    const char *text = buf_text(&program->source.files.items[0].text);
    const char *after = strstr(text, change->after);
    const char *found = after ? strstr(after + strlen(change->after), change->from) : NULL;
    Splice *splice = arena_allocate(&bench->made_up.arena, 1, sizeof *splice);
    const SyntaxNode *node = NULL;

    EXPECT(found, "%s: its text is not there", change->name);
    *splice = (Splice){{(int)(found - text), (int)(found - text + strlen(change->from))},
                       .with = change->to};
    FOR_EACH (each, &program->tree.nodes)
        if (each->kind == change->kind && bytes_hold(each->bytes, splice->bytes) &&
            !(each->flags & IS_REPEATED))
            node = each;
    EXPECT(node, "%s: its node is not there", change->name);
    PUSH(&bench->made_up,
         (Edit){{.traits = change->traits}, node, .splices = splice, .splice_count = 1});
}

static void try_changes(Bench *bench, const Parsed *program, const Change *changes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        make_up(bench, program, &changes[i]);
    bench_open(bench, &program->tree, &bench->made_up);
    for (int i = 0; i < (int)count; i++) {
        SwitchState state = bench->board.states[i];
        const char *result = state == SWITCH_WIRED ? run(bench, (Setting){{{i}, 1}, .fuel = FUEL})
                             : state == SWITCH_NEEDS_BUILD  ? ALONE
                             : state == SWITCH_BREAKS_BUILD ? BROKEN
                                                            : "waits";
        EXPECT(strstr(result, changes[i].result), "%s: %s", changes[i].name, result);
        EXPECT(bench->runner.facts.cpu < LIMITS.time / 4, "%s: it had no fuel", changes[i].name);
    }
}

static const char IN_C[] =
    "#include <stdio.h>\n"
    "#define SIZE 4\n"
    "#define BASE 10\n"
    "#define LOOSE 1 + 1\n"
    "#define SQUARE(x) x * x\n"
    "#define SHOW(x) printf(#x \"=%d \", x)\n"
    "#define SPIN(x) while (x > 99) x += 0\n"
    "int table[SIZE];\n"
    "int fall(int n) { return n <= 0 ? 0 : fall(n - 1) + 0 * fall(n - 2); }\n"
    "int main(void) {\n"
    "    int a, b, unset, marks[3], two = LOOSE;\n"
    "    char large[1 << 27];\n"
    "    scanf(\"%d %d\", &a, &b);\n"
    "    int big = a * 400000000;\n"
    "    large[0] = table[0] = fall(a);\n"
    "    if (a < b)\n"
    "        if (a) puts(\"less\"); else puts(\"zero\");\n"
    "    else\n"
    "        printf(\"more \");\n"
    "    switch (b) { case 3: printf(\"three \"); break; default: ; }\n"
    "    do b--; while (b > 3);\n"
    "again: if (b > 50) goto again;\n"
    "    SPIN(b);\n"
    "    SHOW(a - b);\n"
    "    { int twice = big + big; printf(\"%lld \", 0LL + twice); }\n"
    "    printf(\"u%d m%d \", !unset, !marks[2]);\n"
    "    printf(\"s%d t%d l%d h%g\", SQUARE(a), BASE * two, LOOSE * 3, 1.0 * (a / b));\n"
    "}\n";

static const Change CHANGES_IN_C[] = {
    {"condition", SYNTAX_BINARY, "if (a ", "<", ">", "less\n", 0},
    {"real for whole", SYNTAX_BINARY, "1.0 * (", "a", "1.0 * a", "h2.5", EDIT_RETYPES},
    {"argument without brackets", SYNTAX_NAME, ", SQUARE(", "a", "a + 1", "s11 ", 0},
    {"quoted argument", SYNTAX_BINARY, "SHOW(a ", "-", "+", "a + b=7 ", 0},
    {"macro's value", SYNTAX_MACRO, "BASE ", "10", "11", "t22 ", EDIT_DECLARES},
    {"macro without brackets", SYNTAX_MACRO, "LOOSE 1 ", "+", "-", ALONE, EDIT_DECLARES},
    {"array's length", SYNTAX_MACRO, "SIZE ", "4", "5", ALONE, EDIT_DECLARES},
    {"initial value", SYNTAX_VARIABLE, "unset", "", " = 0", "u1 m0", EDIT_INITIALISES},
    {"initial values", SYNTAX_VARIABLE, "marks[3]", "", " = {0}", "u0 m1", EDIT_INITIALISES},
    {"local's type", SYNTAX_VARIABLE, "SHOW(a - b);", "int twice = ", "long twice = 0L + ",
     " 4000000000 ", EDIT_DECLARES},
    {"before a label", SYNTAX_VARIABLE, "&b);\n    ", "int", "long", ALONE, EDIT_DECLARES},
    {"in a case", SYNTAX_EFFECT, "case 3: ", "printf(\"three \");", ";", "more a - b", 0},
    {"inserted", SYNTAX_EFFECT, "&b);", "", " a++;", "s36 ", 0},
    {"unknown name", SYNTAX_NAME, "if (", "a", "nobody", BROKEN, 0},
    {"endless do", SYNTAX_BINARY, "while (b ", "> 3", "|| 1", "fails", 0},
    {"endless goto", SYNTAX_BINARY, "if (b ", ">", "<", "fails", 0},
    {"endless macro", SYNTAX_EFFECT, "again;\n    SPIN(b);\n    ", "", "b = 100; SPIN(b); ",
     "fails", 0},
    {"endless copy", SYNTAX_IF, "fall(a);\n    ", "if (a < b)", "while (a); if (a < b)", "fails",
     0},
    {"endless calls", SYNTAX_NAME, "] = fall(", "a", "90", "fails", 0},
};

TEST(edits_of_c_are_switched)
{
    AUTO(Bench) bench = {0};

    try_changes(&bench, settled("c", IN_C), CHANGES_IN_C, COUNT(CHANGES_IN_C));
    assert_string_equal(run(&bench, (Setting){.fuel = FUEL}),
                        "more three a - b=3 -294967296 u0 m0 s25 t20 l4 h2");
#ifdef __x86_64__
    assert_true(bench.runner.was_in_place);
#endif
}

static const char IN_CPP[] =
    "#pragma GCC optimize(\"O3\")\n"
    "#include <cstdio>\n"
    "#include <utility>\n"
    "#define int long long\n"
    "#define rep(i, from, to) for (int i = (from); i <= (to); i++)\n"
    "#define per(i, from, to) for (int i = (to); i >= (from); i--)\n"
    "const int LIMIT = 7, ROOM = 2, TWICE = 2 * ROOM;\n"
    "constexpr int FAR = 40, NEAR = 1;\n"
    "#define LEAVE return 0;\n"
    "int grid[TWICE];\n"
    "constexpr int cube(int x) { int y = x; for (int i = 0; i < 2; i++) y *= x; return y; }\n"
    "static_assert(cube(2) == 8);\n"
    "template <class T> T half(T x) { return x / 2; }\n"
    "template <class T> void raise(T &x, T y) { if (x < y) x = y; }\n"
    "signed main() {\n"
    "    int a, b, digits = 0, most = 0;\n"
    "    scanf(\"%lld %lld\", &a, &b);\n"
    "    rep(i, 1, b - 1) digits = 10 * digits + i;\n"
    "    const int step = 2;\n"
    "    auto next = [](auto x) { return x + step; };\n"
    "    auto sum = [a](int x) { if (x) return a + x; return a; };\n"
    "    auto [low, high] = std::pair(b, a);\n"
    "    raise(most, high);\n"
    "    printf(\"d%lld c%lld h%g n%lld s%lld m%lld l%lld\", digits, cube(a), half(5.0) + "
    "half(a),\n"
    "           next(low), sum(1), most, LIMIT + grid[0] + FAR % 40);\n"
    "    LEAVE\n"
    "}\n";

static const Change CHANGES_IN_CPP[] = {
    {"macro's bound", SYNTAX_BINARY, "rep(i, 1, b", " - 1", "", "d123 ", 0},
    {"body after a macro", SYNTAX_NUMBER, "b - 1) digits = ", "10", "100", "d102 ", 0},
    {"macro's name", SYNTAX_FOR, "&b);\n    ", "rep", "per", "d21 ", 0},
    {"constant", SYNTAX_NUMBER, "LIMIT = ", "7", "8", "l8", EDIT_DECLARES},
    {"constant behind a length", SYNTAX_NUMBER, "ROOM = ", "2", "3", ALONE, EDIT_DECLARES},
    {"constant that is not captured", SYNTAX_NUMBER, "step = ", "2", "3", "n6 ", EDIT_DECLARES},
    {"constexpr function", SYNTAX_NUMBER, "i < ", "2", "1", "c25 ", 0},
    {"template", SYNTAX_BINARY, "return x ", "/", "*", "h20 ", 0},
    {"generic lambda", SYNTAX_BINARY, "(auto x) { return x ", "+", "-", "n1 ", 0},
    {"another deduced type", SYNTAX_NAME, "return a + x; return ", "a", "0", ALONE, EDIT_RETYPES},
    {"captured", SYNTAX_BINARY, "return a ", "+", "-", "s4 ", 0},
    {"not captured", SYNTAX_NAME, "if (x) return ", "a", "b", BROKEN, 0},
    {"binding's value", SYNTAX_NAME, "pair(b, ", "a", "b", "m3 ", 0},
    {"reference", SYNTAX_NAME, "    raise(", "most", "digits", "m0 ", 0},
    {"error in an instance", SYNTAX_NAME, "+ half(", "a", "&a", BROKEN, EDIT_RETYPES},
    {"constexpr value", SYNTAX_NUMBER, "FAR = ", "40", "42", "l9", EDIT_DECLARES},
    {"parameter", SYNTAX_VARIABLE, "raise(T ", "&", "", ALONE, EDIT_DECLARES},
};

TEST(edits_of_cpp_are_switched)
{
    AUTO(Bench) bench = {0};

    try_changes(&bench, settled("cpp", IN_CPP), CHANGES_IN_CPP, COUNT(CHANGES_IN_CPP));
    assert_string_equal(run(&bench, (Setting){.fuel = FUEL}), "d12 c125 h4.5 n5 s6 m5 l7");
    assert_true(switchboard_can_join(&bench.board, 0, 1));
    assert_false(switchboard_can_join(&bench.board, 1, 2));
    assert_string_equal(run(&bench, (Setting){{{0, 1, 3, 10}, 4}, .fuel = FUEL}),
                        "d10203 c125 h4.5 n5 s4 m5 l8");
}

/* As one chain of choices, these copies took GCC gigabytes. */
TEST(many_edits_of_one_condition_take_little_memory)
{
    enum { EDITS = 300 };
    const Parsed *program =
        settled("cpp", "int x, y, n = 2, m = 3;\n"
                       "int main() { if (x < 0 || y < 0 || x >= n || y >= m) return 1; }\n");
    AUTO(Bench) bench = {.compiler_memory = 256 * MIB};

    for (int i = 0; i < EDITS; i++)
        make_up(&bench, program,
                &(Change){"guard", SYNTAX_BINARY, "if (", "x < 0 || y < 0 || x >= n || y >= m",
                          format("(x < 0 || y < 0 || x >= n || y >= m) && x != %d", i),
                          .traits = 0});
    bench_open(&bench, &program->tree, &bench.made_up);
    for (int i = 0; i < EDITS; i++)
        assert_int_equal(bench.board.states[i], SWITCH_WIRED);
}

#define READ "#include <stdio.h>\nint main(void) {\nint a, b; scanf(\"%d %d\", &a, &b);\n"

static const struct {
    const char *name, *text;
    const char *lines; /* Each that is watched, after a minus if it is not reached. */
    int64_t steps;
} TRAILS[] = {
    {"branch", READ "if (a < b)\na = 0;\nelse\nb = 0;\n}\nint unused(void) { return 1; }\n",
     "3 4 -5 7 ", 1},
    {"crash", READ "while (a--)\nb++;\n*(volatile int *)0 = 0;\nreturn 0;\n}\n", "3 4 5 6 -7 ", 7},
    {"endless", READ "for (;;)\n;\nreturn 0;\n}\n", "3 4 5 -6 ", FUEL},
    {"inline function", "inline int f(int a) { return a; }\nint main(void) { return f(0); }\n",
     "1 2 ", 2},
    {"output elsewhere", READ "freopen(\"out\", \"w\", stdout);\nputs(\"x\");\n}\n", "3 4 5 ", 1},
};

TABLE(a_trail_has_the_lines_and_the_steps, TRAILS)
{
    const Parsed *program = settled("c", row->text);
    AUTO(Bench) bench = {0};
    AUTO(Buf) lines = {0};
    Trail trail = {0};

    bench_open(&bench, &program->tree, &program->edits);
    run(&bench, (Setting){.fuel = FUEL, .traces = true});
    switchboard_read_trail(&bench.board, blob_view(&bench.runner.output), &trail);
    FOR_EACH (watched, &trail.lines)
        buf_printf(&lines, "%d ", watched->is_reached ? watched->line : -watched->line);
    free(trail.lines.items);
    assert_string_equal(buf_text(&lines), row->lines);
    assert_in_range(trail.steps, row->steps, 2 * row->steps);
}

static const struct {
    const char *name, *log;
    int copy, frame;
} LOGS[] = {
    {"copy", "main.c:2:5: error: no\n", 7, NONE},
    {"frame", "./main.c:1:5: error: no\n", NONE, 4},
    {"elsewhere", "other.c:2:5: error: no\nmain.c:9:1: error: no\n", NONE, NONE},
    {"macro", "main.c:1:1: error: no\nmain.c:2:1: note: in expansion of macro 'f'\n", 7, NONE},
    {"template", "main.c:2:1:   required from here\nx.h:5:1: error: no\n", 7, NONE},
    {"template in Clang",
     "x.h:5:1: error: no\nmain.c:2:1: note: in instantiation of 'f' requested here\n", 7, NONE},
    {"next error in a template",
     "main.c:2:1:   required from here\nx.h:5:1: error: no\nmain.c:1:1: error: no\n", 7, NONE},
    {"next function",
     "main.c:2:1:   required from here\nmain.c: In function 'f':\nmain.c:1:1: error: no\n", NONE,
     4},
    {"lost track", "main.c:1:1: error: expected '}' before 'else'\nmain.c:2:1: error: no\n", NONE,
     4},
    {"assembler", "main.c: Assembler messages:\nmain.c:2: Error: no\n", 7, NONE},
    {"candidate", "main.c:1:1: error: no\nmain.c:2:1: note: candidate: f\n", NONE, 4},
};

TABLE(an_error_is_traced_to_its_branch, LOGS)
{
    LineOwner lines[] = {{NONE, NONE}, {NONE, 4}, {7, 4}};
    BoardText text = {.owners = &(typeof(*text.owners)){lines, COUNT(lines), 0}};

    PUSH(&text.source.files, (SourceFile){.name = text_copy("main.c")});
    AUTO(Blame) blame = blame_of(&text, str(row->log));
    source_free(&text.source);
    assert_int_equal(blame.copies.count ? blame.copies.items[0] : NONE, row->copy);
    assert_int_equal(blame.frames.count ? blame.frames.items[0] : NONE, row->frame);
}

/* No edit makes them read outside their arrays, where two builds may differ. */
static const struct {
    const char *name, *language, *text;
    int edits;
} SAMPLES[] = {
    {"c", "c",
     "#include <stdio.h>\n#define MOD 97\n#define MAX(a, b) ((a) > (b) ? (a) : (b))\n"
     "static int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }\n"
     "int main(void) {\n    int n = 0, k = 0, best = 0;\n    double mean = 0;\n    char c = 'a';\n"
     "    scanf(\"%d %d\", &n, &k);\n    for (int i = 1; i <= n; i++) {\n"
     "        if (i % k == 0 && i > 1) continue;\n        best = MAX(best, i * 31 % MOD);\n"
     "        mean += best / 2;\n        c++;\n    }\n"
     "    printf(\"%d %.2f %c %d\\n\", best, mean / n, c, gcd(n + 1, k));\n}\n",
     25},
    {"cpp", "cpp",
     "#include <cstdio>\n#define rep(i, n) for (int i = 0; i < n; i++)\nusing ll = long long;\n"
     "const ll MOD = 1e9 + 7;\nstruct Sum { ll all = 1; void add(ll x) { all = (all * 1000 + x) % "
     "MOD; } };\n"
     "template <class T> bool lower(T &a, T b) { return b < a ? a = b, true : false; }\n"
     "int main() {\n    int n = 0, k = 0, least = 99;\n    scanf(\"%d %d\", &n, &k);\n    Sum "
     "sum;\n"
     "    auto count = [&](auto self, int x) -> int { return x <= 0 ? k : 1 + self(self, x - 2); "
     "};\n"
     "    rep(i, n) rep(j, k - 1) {\n        if (lower(least, 9 - i * j)) sum.add(i + j);\n"
     "        sum.add(count(count, i));\n    }\n    printf(\"%lld %d\\n\", sum.all, least);\n}\n",
     25},
};

TABLE(a_wired_edit_does_what_its_own_build_does, SAMPLES)
{
    const Parsed *program = settled(row->language, row->text);
    AUTO(Bench) bench = {0};
    KitRandom random;
    Error err;

    bench_open(&bench, &program->tree, &program->edits);
    kit_seed(&random, 1, 0);
    const char *unedited = run(&bench, (Setting){.fuel = FUEL});
    for (int compared = 0, tries = 0; compared < row->edits; tries++) {
        Combination chosen = {{kit_between(&random, 0, (int)program->edits.count - 1)}, 1};
        AUTO(Variant) variant = {0};
        AUTO(Runner) alone = {0};
        assert_in_range(tries, 0, 10 * row->edits);
        if (bench.board.states[chosen.edits[0]] != SWITCH_WIRED)
            continue;
        const char *switched = run(&bench, (Setting){chosen, .fuel = FUEL});
        if (!strcmp(switched, "fails"))
            continue;
        AUTO(Source) edited = edits_apply(&program->tree, program->edits.items, chosen);
        EXPECT_OK(variant_build(&variant, &bench.host, &edited, STRINGS("-w", "-O0"), &err));
        EXPECT(variant.program.folder, "%s", variant.program.complaint);
        runner_init(&alone, &bench.host, &variant.program, LIMITS);
        EXPECT(!strcmp(switched, output_of(&alone)), "the board prints %s for\n%s", switched,
               buf_text(&edited.files.items[0].text));
        compared += strcmp(switched, unedited) != 0;
    }
}
