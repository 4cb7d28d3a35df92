/* Runs in place must be as ordinary ones, whatever the runs before them did. */
#include "harness/harness.h"

#include "base/assets.h"
#include "base/clock.h"
#include "run/toolchain/load.h"
#include "run/toolchain/runner.h"

#include <stdlib.h>
#include <unistd.h>

#ifdef __x86_64__
enum { CAN_STAY = true };
#else
enum { CAN_STAY = false };
#endif

typedef struct {
    Config config;
    Host host;
    Source source;
    Program program;
    Runner quick, ordinary;
    char habit[32];
} Pair;

static void pair_close(Pair *pair)
{
    runner_close(&pair->quick);
    runner_close(&pair->ordinary);
    program_free(&pair->program);
    source_free(&pair->source);
    host_close(&pair->host);
    config_free(&pair->config);
}
DEFINE_AUTO(Pair, pair_close)

static void pair_open(Pair *pair, const char *file, BuildKind kind, const char *habit)
{
    static const Observer silent;
    const Limits limits = {100 * MILLISECOND, 64 * MIB, 2 * MIB, true};
    const char *path = repository(format("tests/fixtures/resident/%s", file));
    Error err;

    if (!CAN_STAY)
        skip_because("programs run in place only on x86-64");
    put("config.yaml", "problems: {}\n");
    pair->host = (Host){.config = &pair->config, .observer = &silent, .jobs = 1};
    EXPECT_OK(
        config_load(&pair->config, ".", &err) &&
        host_open(&pair->host, true, &(Strings){0}, &err) &&
        source_load(&pair->source, language_of(&pair->config.languages, path, false), path, &err) &&
        program_build(&pair->program, &pair->host, &pair->source, kind, &err));
    EXPECT(!pair->program.complaint, "%s", pair->program.complaint);
    runner_init(&pair->quick, &pair->host, &pair->program, limits);
    runner_init(&pair->ordinary, &pair->host, &pair->program, limits);
    snprintf(pair->habit, sizeof pair->habit, "%s", habit);
    pair->quick.preamble = pair->ordinary.preamble = (Str){pair->habit, sizeof pair->habit};
    pair->quick.forks_from_template = true;
}

static const char *run(Runner *runner, int number)
{
    AUTO(Blob) input = {0};
    Error err;

    blob_set(&input, str(format("%d\n", number)));
    EXPECT_OK(runner_run(runner, NULL, &input, &err));
    if (runner->facts.stop || runner->facts.memory > runner->limits.memory ||
        (int64_t)runner->output.size > runner->limits.output)
        return "past a limit";
    return format("%.*s\nstatus %d\n%.*s", STR_ARGS(blob_head(&runner->output)),
                  runner->facts.status, STR_ARGS(run_log(&runner->facts)));
}

/* Whether it ran in place. Its debts are forgiven, which depend on the machine's load. */
static bool run_both(Pair *pair, int number)
{
    pair->quick.resident.credit = 0;
    assert_string_equal(run(&pair->quick, number), run(&pair->ordinary, number));
    assert_false(pair->ordinary.was_in_place);
    return pair->quick.was_in_place;
}

typedef struct {
    const char *name;
    bool forks_if_odd;
} Habit;

static const Habit C_HABITS[] = {
    {"globals", false},        {"arguments", false},     {"small_blocks", false},
    {"large_blocks", false},   {"moving_break", false},  {"large_array", false},
    {"filled_array", false},   {"large_frame", false},   {"recursion", false},
    {"buffers", false},        {"vectors", false},       {"seeking", false},
    {"status", false},         {"closing", false},       {"errors", false},
    {"mapped_input", false},   {"exit_handlers", false}, {"exit_from_callee", false},
    {"unflushed_exit", false}, {"raw_exit", false},      {"rounding", false},
    {"rand", false},           {"errno", false},         {"environment", false},
    {"sorting", false},        {"handlers", false},      {"stack_limit", false},
    {"absent_file", false},    {"own_time", false},      {"branch_past_call", true},
    {"thread", true},          {"file", true},           {"alarm", true},
    {"signal", true},          {"crash", true},          {"constant", true},
    {"past_the_heap", true},   {"freed_mapping", true},  {"division", true},
    {"abort", true},           {"hang", true},           {"flood", true},
    {"bad_buffer", true},      {"memory", true},         {"many_calls", true},
};

static const Habit CPP_HABITS[] = {
    {"unsynced", false},   {"stream_state", false}, {"objects", false},
    {"exceptions", false}, {"uncaught", true},
};

static const Habit PYTHON_HABITS[] = {
    {"state", false},    {"memory", false}, {"recursion", false}, {"exit_handler", true},
    {"exception", true}, {"file", true},    {"module", true},     {"thread", true},
};

static void check_habit(const char *file, const Habit *habit)
{
    static const int numbers[] = {2, 8, 3, 8, 4, 2};
    AUTO(Pair) pair = {0};

    pair_open(&pair, file, BUILD_PLAIN, habit->name);
    if (pair.program.language->fork.count)
        pair.quick.limits.time = pair.ordinary.limits.time = 2 * SECOND;
    for (size_t i = 0; i < COUNT(numbers); i++) {
        bool forks = habit->forks_if_odd && numbers[i] % 2;
        EXPECT(run_both(&pair, numbers[i]) != forks, "run %zu %s", i,
               forks ? "was in place" : "was forked");
    }
}

TABLE(a_c_program_leaves_nothing_behind, C_HABITS)
{
    check_habit("habits.c", row);
}

TABLE(a_cpp_program_leaves_nothing_behind, CPP_HABITS)
{
    check_habit("habits.cpp", row);
}

TABLE(a_python_program_leaves_nothing_behind, PYTHON_HABITS)
{
    need("python3");
    check_habit("habits.py", row);
}

TEST(python_gets_new_arguments_and_new_random_numbers)
{
    AUTO(Pair) pair = {0};
    AUTO(Blob) input = {0};
    AUTO(Text) too_long = text_format("%*s", RESIDENT_ARGUMENTS, "");
    const Strings *arguments[] = {STRINGS("a long one", "", "\xC3\xA9"), STRINGS("7"), NULL,
                                  STRINGS(too_long)};
    Error err;

    need("python3");
    pair_open(&pair, "habits.py", BUILD_PLAIN, "state");
    pair.quick.limits.time = pair.ordinary.limits.time = 2 * SECOND;
    pair.quick.sampler.next = INT64_MAX;
    blob_set(&input, str("3\n"));
    for (size_t i = 0; i < COUNT(arguments); i++) {
        EXPECT_OK(runner_run(&pair.quick, arguments[i], &input, &err) &&
                  runner_run(&pair.ordinary, arguments[i], &input, &err));
        assert_int_equal(pair.quick.was_in_place, i + 1 < COUNT(arguments));
        assert_true(run_exited_with(&pair.quick.facts, 3));
        assert_string_equal(buf_text(&pair.quick.output.head),
                            buf_text(&pair.ordinary.output.head));
    }
    strncpy(pair.habit, "seeds", sizeof pair.habit);
    const char *first = run(&pair.quick, 1);
    assert_string_not_equal(run(&pair.quick, 1), first);
    assert_true(pair.quick.was_in_place);
}

/* Enough runs lie between the large ones for their pages to be protected again. */
TEST(pages_that_fell_out_of_use_are_still_put_back)
{
    AUTO(Pair) pair = {0};

    pair_open(&pair, "habits.c", BUILD_PLAIN, "filled_array");
    const char *small = run(&pair.ordinary, 1);
    for (int round = 0; round < 3; round++) {
        assert_true(run_both(&pair, 4));
        for (int i = 0; i < 200; i++)
            assert_string_equal(run(&pair.quick, 1), small);
    }
}

TEST(seeds_differ_between_runs)
{
    AUTO(Pair) pair = {0};
    AUTO(Strings) lines = {0};

    pair_open(&pair, "habits.c", BUILD_PLAIN, "seeds");
    pair.quick.may_vary = true;
    /* The cross-check puts ordinary runs in the place of some. */
    for (int i = 0; i < 50 && lines.count < 8; i++) {
        run(&pair.quick, 0);
        if (pair.quick.was_in_place)
            strings_add_pieces(&lines, str_trim(blob_head(&pair.quick.output)), '\n');
    }
    assert_int_equal(lines.count, 8);
    for (size_t i = 1; i < 4; i++)
        assert_string_not_equal(lines.items[i], lines.items[i + 4]);
}

TEST(coverage_is_that_of_one_run)
{
    AUTO(Pair) pair = {0};

    pair_open(&pair, "habits.c", BUILD_COVERAGE, "recursion");
    for (int number = 3; number >= 0; number--) {
        assert_true(run_both(&pair, number));
        const CoverageArea *quick = pair.quick.coverage, *ordinary = pair.ordinary.coverage;
        assert_true(quick->site_count > 10);
        assert_int_equal(quick->site_count, ordinary->site_count);
        assert_memory_equal(quick->words, ordinary->words, sizeof quick->words);
        for (size_t i = 0; i < quick->site_count; i++) {
            assert_int_equal(quick->sites[i].place, ordinary->sites[i].place);
            assert_int_equal(quick->sites[i].count, ordinary->sites[i].count);
        }
    }
}

TEST(a_large_input_is_forked)
{
    AUTO(Pair) pair = {0};
    AUTO(Blob) input = {0};
    Error err;

    pair_open(&pair, "habits.c", BUILD_PLAIN, "globals");
    for (int extra = 0; extra < 2; extra++) {
        blob_set(&input, str(format("%*d", RESIDENT_INPUT - (int)sizeof pair.habit + extra, 2)));
        EXPECT_OK(runner_run(&pair.quick, NULL, &input, &err));
        assert_int_equal(pair.quick.was_in_place, !extra);
        assert_string_equal(buf_text(&pair.quick.output.head), "7 0 9 1\n7\n");
    }
}

TEST(a_resident_that_is_killed_is_replaced)
{
    AUTO(Pair) pair = {0};

    pair_open(&pair, "habits.c", BUILD_PLAIN, "globals");
    assert_true(run_both(&pair, 1));
    box_stop(&pair.quick.resident.box);
    RunFacts facts;
    Error err;
    EXPECT_OK(box_wait(&pair.quick.resident.box, &facts, &err));
    assert_false(run_both(&pair, 2));
    assert_true(run_both(&pair, 3));
}

TEST(a_resident_that_wastes_time_rests_for_a_while)
{
    AUTO(Pair) pair = {0};
    int hangs = 0;

    pair_open(&pair, "habits.c", BUILD_PLAIN, "hang");
    pair.quick.limits.time = 10 * MILLISECOND;
    do {
        EXPECT(++hangs < 20, "it never rests");
        run(&pair.quick, 1);
        run(&pair.quick, 2);
    } while (pair.quick.was_in_place);
    for (int64_t started = clock_now(); !pair.quick.was_in_place; usleep(10000)) {
        EXPECT(clock_now() - started < 20 * SECOND, "it never comes back");
        run(&pair.quick, 2);
    }
}

TEST(it_can_be_turned_off)
{
    AUTO(Pair) pair = {0};
    AUTO(Pair) without = {0};

    pair_open(&pair, "habits.c", BUILD_PLAIN, "globals");
    assert_true(run_both(&pair, 1));
    pair.quick.never_in_place = true;
    assert_false(run_both(&pair, 1));

    setenv("GAUNTLET_IN_PLACE", "0", 1);
    pair_open(&without, "habits.c", BUILD_PLAIN, "globals");
    unsetenv("GAUNTLET_IN_PLACE");
    assert_false(run_both(&without, 1));
}

static const struct {
    const char *name;
    int landlock;
} HOSTS[] = {{"with Landlock's scopes", 99}, {"with a filter on signals", 3}};

TABLE(it_works_without_namespaces, HOSTS)
{
    AUTO(Pair) pair = {0};

    pair_open(&pair, "habits.c", BUILD_PLAIN, "signal");
    pair.host.sandbox.namespaces = 0;
    pair.host.sandbox.landlock = MIN(pair.host.sandbox.landlock, row->landlock);
    for (int number = 0; number < 3; number++)
        assert_int_equal(run_both(&pair, number), number != 1);
}

/* The program may define any name. Weak references are only used where they are defined. */
TEST(what_is_linked_in_needs_no_name_and_exports_none)
{
    AUTO(Strings) lines = {0};

    put_bytes("server.o", asset("fork-server.o"));
    strings_add_pieces(&lines, str(EXPECT_STATUS(TOOL("nm", "-gP", "server.o"), 0).out), '\n');
    FOR_EACH (line, &lines)
        EXPECT(!**line || strstr(*line, " w") || strstr(*line, "_GLOBAL_OFFSET_TABLE_"), "%s",
               *line);
}

/* A stand-in for a resident that is out of order. Only the first reply is sound. */
static const struct {
    const char *name;
} REPLIES[] = {{"sound"},  {"output"}, {"log"},  {"status"}, {"time"},
               {"memory"}, {"shrunk"}, {"dead"}, {"silent"}};

TABLE(a_reply_is_checked, REPLIES)
{
    AUTO(Pair) pair = {0};
    AUTO(Blob) input = {0};
    AUTO(Blob) output = {0};
    AUTO(BoxPolicy) policy = {.scratch_limit = MIB};
    AUTO(Text) program = NULL;
    Resident *resident = &pair.quick.resident;
    RunFacts facts;
    Error err;

    pair_open(&pair, "habits.c", BUILD_PLAIN, "");
    put("stand-in/.keep", "");
    EXPECT_STATUS(TOOL("gcc", "-static", format("-I%s", repository("judge")), "-o",
                       "stand-in/program", repository("tests/fixtures/resident/stand_in.c")),
                  0);
    program = path_resolve("stand-in/program");
    PUSH(&policy.readable, path_resolve("stand-in"));
    EXPECT_OK(box_open(&resident->box, &pair.host.sandbox, &policy, &err));
    ResidentRun request = {.command = STRINGS(program),
                           .limits = {SECOND, SECOND, 64 * MIB, .file_size = 8 * MIB},
                           .preamble = str(row->name),
                           .input = &input};
    bool is_sound = row == REPLIES;
    assert_int_equal(resident_run(resident, &request, &facts, &output), is_sound);
    assert_int_equal(output.size, is_sound ? 2 : 0);
}
