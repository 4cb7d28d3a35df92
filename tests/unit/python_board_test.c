/* Python's switchboard, with edits that the tests make up. */
#include "harness/harness.h"

#include "base/clock.h"
#include "run/syntax/parse.h"
#include "run/toolchain/runner.h"
#include "search/switchboard/switchboard.h"

enum { FUEL = 250000, LITTLE_FUEL = 5000 };

typedef struct {
    Config config;
    Host host;
    Source source;
    SyntaxTree tree;
    Edits edits;
    SwitchState state;
    Splice splice;
    Switchboard board;
    Runner runner;
} Bench;

static void bench_close(Bench *bench)
{
    runner_close(&bench->runner);
    switchboard_close(&bench->board);
    edits_free(&bench->edits);
    tree_free(&bench->tree);
    source_free(&bench->source);
    host_close(&bench->host);
    config_free(&bench->config);
}
DEFINE_AUTO(Bench, bench_close)

/* Its one edit replaces the first `from`, in the module if there is one. */
static void bench_open(Bench *bench, const char *main, const char *module, const char *from,
                       const char *to)
{
    static const Observer silent;
    const char *text = module ? module : main, *found = strstr(text, from);
    Error err;

    need("python3");
    EXPECT(found, "no \"%s\" in:\n%s", from, text);
    EXPECT_OK(config_parse(&bench->config, str("problems: {}\n"), ".", &err));
    bench->host = (Host){.config = &bench->config, .observer = &silent, .jobs = 1};
    EXPECT_OK(host_open(&bench->host, true, &(Strings){0}, &err));
    bench->source.language = language_of(&bench->config.languages, "main.py", true);
    source_add_text(&bench->source, "main.py", str(main));
    if (module)
        source_add_text(&bench->source, "part.py", str(module));
    EXPECT_OK(source_parse(&bench->host, &bench->source, &bench->tree, &err));
    bench->splice = (Splice){{(int)(found - text), (int)(found - text + strlen(from))}, .with = to};
    PUSH(&bench->edits,
         (Edit){.file = module != NULL, .splices = &bench->splice, .splice_count = 1});
    bench->state = SWITCH_WAITING;
    bench->board = (Switchboard){&bench->tree, &bench->edits, .states = &bench->state};
    EXPECT_OK(switchboard_build(&bench->board, &bench->host, &err));
    assert_int_equal(bench->state, SWITCH_WIRED);
    runner_init(&bench->runner, &bench->host, &bench->board.variant.program,
                (Limits){.time = 2 * SECOND, .memory = 256 * MIB, .output = 8 * MIB});
    bench->runner.forks_from_template = true;
}

/* What it prints, or "fails". */
static const char *run(Bench *bench, Setting setting)
{
    AUTO(Buf) preamble = {0};
    AUTO(Blob) input = {0};
    Error err;

    blob_set(&input, str("5 3\n"));
    switchboard_set(&bench->board, setting, &preamble);
    bench->runner.preamble = buf_view(&preamble);
    EXPECT_OK(runner_run(&bench->runner, NULL, &input, &err));
    return run_exited_with(&bench->runner.facts, 0)
               ? format("%.*s", STR_ARGS(blob_view(&bench->runner.output)))
               : "fails";
}

#define READ "a, b = map(int, input().split())\n"
#define DEPTH                                                                                \
    "import sys\nsys.tracebacklimit = 0\ndef f(n):\n    try:\n        return f(n + 1)\n    " \
    "except "                                                                                \
    "RecursionError:\n        return n\n"

static const struct {
    const char *name, *main, *from, *to, *before, *after;
    bool forks;
    const char *module;
} RUNS[] = {
    {.name = "input", READ "print(a - b)\n", "-", "+", "2\n", "8\n"},
    {.name = "descriptor", "print(open(0).read() * 1, end='')", "1", "2", "5 3\n", "5 3\n5 3\n"},
    {.name = "buffer", "import sys\nprint(sys.stdin.buffer.read()[0])\n", "0", "2", "53\n", "51\n"},
    {.name = "input_from_its_start",
     "import sys\nsys.stdin.seek(0)\nprint(input()[0])\n",
     "[0]",
     "[2]",
     "5\n",
     "3\n",
     true},
    {.name = "into_a_loop",
     READ "for i in range(2):\n    a += 1\nprint(a)\n",
     "print",
     "    print",
     "7\n",
     "6\n7\n"},
    {.name = "out_of_a_loop",
     READ "for i in range(2):\n    a += 1\n    print(a)\n",
     "    print",
     "print",
     "6\n7\n",
     "7\n"},
    {.name = "new_branch",
     READ "if a < b:\n    a = 0\nprint(a)\n",
     "print",
     "else:\n    a = 1\nprint",
     "5\n",
     "1\n"},
    {.name = "decorator",
     "from functools import lru_cache\n@lru_cache(None)\ndef f():\n    return [1]\n"
     "print(f() is f())\n",
     "None",
     "0",
     "True\n",
     "False\n"},
    {.name = "future",
     "from __future__ import annotations\ndef f(x: Missing):\n    return 1\nprint(f(0))\n",
     "1",
     "2",
     "1\n",
     "2\n"},
    {.name = "names",
     "import os, sys\nprint(__name__, os.path.basename(__file__), sys.argv[0] == __file__)\n",
     "==",
     "!=",
     "__main__ main.py True\n",
     "__main__ main.py False\n"},
    {.name = "recursion_limit", DEPTH "print(f(1))\n", "f(1)", "f(2)", "999\n", "1000\n"},
    {.name = "exit", READ "print(a)\nexit(0)\nprint(b)\n", "0", "3", "5\n", "fails"},
    {.name = "exception", READ "print([a, b][1])\n", "1", "2", "3\n", "fails"},
    {.name = "syntax_error", READ "print(a)\n", "(a)", "(a", "5\n", "fails"},
    {.name = "unflushed_stream", "out = open(1, 'w')\nout.write('a')\n", "'a'", "'b'", "a", "b"},
    {.name = "at_exit", "import atexit\natexit.register(print, 1)\n", "1", "2", "1\n", "2\n"},
    {.name = "missing_module",
     "try:\n    import no_such_module\nexcept ImportError:\n    print(1)\n",
     "1",
     "2",
     "1\n",
     "2\n"},
    {.name = "thread",
     "import threading\nthreading.stack_size(1 << 26)\n"
     "threading.Thread(target=lambda: print(1)).start()\n",
     "print(1)",
     "print(2)",
     "1\n",
     "2\n",
     true},
    {.name = "module",
     "from part import f\nprint(f())\n",
     "1",
     "2",
     "1\n",
     "2\n",
     .module = "def f():\n    return 1\n"},
};

TABLE(a_run_does_what_the_edited_source_would, RUNS)
{
    AUTO(Bench) bench = {0};

    bench_open(&bench, row->main, row->module, row->from, row->to);
    assert_string_equal(run(&bench, (Setting){{{0}, 1}, .fuel = FUEL}), row->after);
#ifdef __x86_64__
    /* On a busy machine a resident may be too slow to start, and the run is then forked. */
    for (int tries = 0; tries < 5 && !row->forks && !bench.runner.was_in_place; tries++) {
        bench.runner.resident.credit = 0;
        assert_string_equal(run(&bench, (Setting){{{0}, 1}, .fuel = FUEL}), row->after);
    }
    assert_int_equal(bench.runner.was_in_place, !row->forks);
#endif
    assert_string_equal(run(&bench, (Setting){.fuel = FUEL}), row->before);
    bench.runner.wants_ordinary = true;
    assert_string_equal(run(&bench, (Setting){{{0}, 1}, .fuel = FUEL}), row->after);
}

static const struct {
    const char *name, *main, *from, *to;
} ENDLESS[] = {
    {"loop", READ "while a:\n    a -= 1\n", "-=", "+="},
    {"recursion",
     "import sys\nsys.setrecursionlimit(10**7)\ndef f(n):\n    return n and f(n - 1)\nf(3)\n", "-",
     "+"},
    {"power", READ "a = a ** (10 * 9)\n", "10 * 9", "10 ** 9"},
    {"range", READ "a = sum(range(10 * 12))\n", "10 * 12", "10 ** 12"},
};

TABLE(an_endless_run_gives_up_soon, ENDLESS)
{
    AUTO(Bench) bench = {0};

    bench_open(&bench, row->main, NULL, row->from, row->to);
    for (int forks = 0; forks < 2; forks++) {
        bench.runner.never_in_place = forks;
        assert_string_equal(run(&bench, (Setting){.fuel = FUEL}), "");
        assert_string_equal(run(&bench, (Setting){{{0}, 1}, .fuel = LITTLE_FUEL}), "fails");
        assert_in_range(bench.runner.facts.cpu, 0, 100 * MILLISECOND);
    }
}

static const struct {
    const char *name, *main, *from, *to;
    const char *lines; /* Each that is watched, after a minus if it is not reached. */
    int64_t least_steps;
} TRAILS[] = {
    {"branch", READ "if a < b:\n    a = 0\nelse:\n    a = (\n        1)\n", "<", "<", "1 2 -3 5 ",
     1},
    {"edited", READ "if a < b:\n    a = 0\n", "<", ">", "1 2 3 ", 1},
    {"added_line", READ "if a < b:\n    a = 0\nb = 1\n", "if", "a += 1\nif", "1 2 -3 4 ", 1},
    {"no_code", "def f():\n    'Says.'\n    global a\n    a = 1\nf()\n", "1", "2", "4 5 ", 1},
    {"exception", READ "a //= 0\nprint(a)\n", "0", "0", "1 2 -3 ", 1},
    {"endless", READ "while a:\n    a += 1\nprint(a)\n", "1", "1", "1 2 3 -4 ", 1000},
    {"like_a_mark", READ "print('gauntlet-trail 0 4')\nif a < b:\n    a = 0\n", "<", "<",
     "1 2 3 -4 ", 1},
};

TABLE(a_trail_has_the_lines_of_the_unedited_source, TRAILS)
{
    AUTO(Bench) bench = {0};
    AUTO(Buf) lines = {0};
    Trail trail = {0};

    bench_open(&bench, row->main, NULL, row->from, row->to);
    run(&bench, (Setting){{{0}, 1}, FUEL, true});
    switchboard_read_trail(&bench.board, blob_view(&bench.runner.output), &trail);
    FOR_EACH (watched, &trail.lines)
        buf_printf(&lines, "%d ", watched->is_reached ? watched->line : -watched->line);
    free(trail.lines.items);
    assert_string_equal(buf_text(&lines), row->lines);
    assert_true(trail.steps >= row->least_steps);
}
