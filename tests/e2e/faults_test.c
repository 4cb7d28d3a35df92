#include "harness/harness.h"

#include "base/clock.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE (20 * SECOND)

static const char SLEEPER[] = "#include <stdio.h>\n#include <unistd.h>\nint main() { int s; "
                              "scanf(\"%d\", &s); usleep(s); puts(\"3\"); }";

/* Waits until the judge runs a program, and returns the first descendant of that name. */
static pid_t find_once_running(pid_t judge, const char *name)
{
    for (int64_t deadline = clock_now() + PATIENCE; clock_now() < deadline; usleep(2000)) {
        pid_t found[64], wanted = 0;
        bool running = false;
        for (size_t i = process_descendants(judge, found, COUNT(found)); i--;) {
            running |= process_is_named(found[i], "program");
            wanted = process_is_named(found[i], name) ? found[i] : wanted;
        }
        if (running && wanted)
            return wanted;
    }
    give_up(__FILE__, __LINE__, "the judge started no %s", name);
}

/* Orphans come to this process, so having no child means that nothing is left. */
static void expect_nothing_left(void)
{
    int64_t deadline = clock_now() + PATIENCE;

    while (waitpid(-1, NULL, WNOHANG) >= 0) {
        EXPECT(clock_now() < deadline, "a process outlives the judge");
        usleep(1000);
    }
}

static const struct {
    const char *name;
    int signal;
    bool whole_group;
    HostKind host;
} STOPS[] = {
    {"Ctrl-C", SIGINT, true, HOST_AS_IT_IS},
    {"SIGTERM", SIGTERM, false, HOST_AS_IT_IS},
    {"SIGKILL", SIGKILL, false, HOST_AS_IT_IS},
    {"SIGKILL without namespaces", SIGKILL, false, HOST_WITHOUT_NAMESPACES},
    {"SIGKILL of the group without namespaces", SIGKILL, true, HOST_WITHOUT_NAMESPACES},
};

TABLE(nothing_outlives_the_judge, STOPS)
{
    Launch how = {.host = row->host, .environment = {"GAUNTLET_CACHE=cache"}};

    make_sum("    time_limit: 60s\n");
    put("a.c", SLEEPER);
    if (strstr(GAUNTLET_AS(how, "grade", "sum", "a.c").err, "neither namespaces nor Landlock"))
        skip_because("this kernel has no Landlock");
    put("cases/sum/1.in", "60000000\n");
    Process judge = start_gauntlet(how, WORDS("grade", "sum", "a.c"));
    find_once_running(judge.pid, "program");
    kill(row->whole_group ? -judge.pid : judge.pid, row->signal);
    EXPECT_STATUS(await(judge), 128 + row->signal);
    expect_nothing_left();

    put("cases/sum/1.in", "1\n");
    EXPECT_STATUS(GAUNTLET_AS(how, "grade", "sum", "a.c"), 0);
    assert_string_equal(TOOL("ls", "--ignore=entries-*", "cache").out, "");
}

static const struct {
    const char *name;
} VICTIMS[] = {{"gauntlet"}, {"sandbox-init"}, {"program"}};

TABLE(killed_process_costs_no_result, VICTIMS)
{
    make_sum("");
    put("a.c", SLEEPER);
    for (int i = 1; i <= 3; i++) {
        put(format("cases/sum/%d.in", i), "250000\n");
        put(format("cases/sum/%d.ans", i), "3\n");
    }
    Process judge = start_gauntlet((Launch){0}, WORDS("grade", "sum", "a.c", "-j1", "--json"));
    assert_int_equal(kill(find_once_running(judge.pid, row->name), SIGKILL), 0);
    Result result = EXPECT_STATUS(await(judge), 0);
    EXPECT_AT(result, "submissions.0.passed", "3");
    assert_int_equal(json_array_size(value_at(result, "submissions.0.cases")), 3);
    expect_nothing_left();
}

static void make_generated(const char *body, int count)
{
    put("config.yaml", format("problems:\n  sum:\n    generator: gen.c\n    reference: ref.c\n    "
                              "tests: [{name: t, count: %d}]\n",
                              count));
    put("gen.c", format("#include <stdio.h>\n#include <unistd.h>\nint main(int n, char **w) { %s; "
                        "printf(\"%%s 1\\n\", w[1]); }",
                        body));
    put("ref.c", SUM_IN_C);
}

TABLE(stopped_gen_leaves_the_old_set, STOPS)
{
    make_generated("", 20);
    EXPECT_EXIT(0, "gen");
    const char *before = fingerprint("cases/sum");
    make_generated("usleep(100000); putchar('1')", 20);
    Process judge = start_gauntlet((Launch){0}, WORDS("gen"));
    for (int64_t deadline = clock_now() + PATIENCE; !path_exists("cases/.sum.staging/t-002.in");
         usleep(1000))
        assert_true(clock_now() < deadline);
    kill(row->whole_group ? -judge.pid : judge.pid, row->signal);
    EXPECT_STATUS(await(judge), 128 + row->signal);
    expect_nothing_left();
    assert_string_equal(fingerprint("cases/sum"), before);

    make_generated("", 20);
    EXPECT_EXIT(0, "gen");
    assert_string_equal(fingerprint("cases/sum"), before);
    assert_string_equal(TOOL("ls", "-A", "cases").out, "sum\n");
}

TEST(full_disk_leaves_the_old_set)
{
    /* The small disk exists only for one process, so that one makes the old set and compares it. */
    static const char script[] =
        "gauntlet gen && cp -R cases/sum old && cp more.yaml config.yaml && "
        "{ gauntlet gen; echo status $?; diff -r old cases/sum && ls -A cases; }";

    make_generated("", 50);
    put("more.yaml", slurp("config.yaml"));
    make_generated("", 3);
    assert_int_equal(mkdir("cases", 0755), 0);
    Result result = EXPECT_STATUS(
        await(process_start((Launch){.small_disk = "cases"}, WORDS("sh", "-c", script))), 0);
    EXPECT_IN(result.out, "status 3\nsum\n");
    EXPECT_IN(result.err, "No space left on device");
}

static const struct {
    const char *name;
    Launch how;
} FULL_CACHES[] = {
    {"as it is", {.small_disk = "cache", .environment = {"GAUNTLET_CACHE=cache"}}},
    {"without namespaces",
     {.small_disk = "cache",
      .environment = {"GAUNTLET_CACHE=cache"},
      .host = HOST_WITHOUT_NAMESPACES}},
};

TABLE(full_cache_is_the_judges_fault, FULL_CACHES)
{
    make_sum("");
    put("a.c", SUM_IN_C);
    assert_int_equal(mkdir("cache", 0755), 0);
    Result result = EXPECT_STATUS(GAUNTLET_AS(row->how, "grade", "sum", "a.c", "--json"), 3);
    EXPECT_AT(result, "submissions.0.verdict", "JE");
    EXPECT_IN(at(result, "submissions.0.message"), "No space left on device");
}

TEST(closed_output_pipe_is_reported)
{
    make_sum("");
    put("a.c", SUM_IN_C);
    EXPECT_IN(
        EXPECT_STATUS(GAUNTLET_AS((Launch){.closed_pipe = true}, "grade", "sum", "a.c"), 3).err,
        "cannot write to standard output: Broken pipe");
}

TEST(low_descriptor_limit_is_reported)
{
    make_sum("");
    put("a.c", SUM_IN_C);
    EXPECT_IN(EXPECT_STATUS(GAUNTLET_AS((Launch){.open_files = 12}, "grade", "sum", "a.c"), 3).err,
              "raise `ulimit -n`");
    EXPECT_STATUS(GAUNTLET_AS((Launch){.open_files = 256}, "grade", "sum", "a.c"), 0);
}

TEST(low_file_size_limit_is_no_verdict)
{
    make_sum("");
    put("a.c", "#include <stdio.h>\nint main() { printf(\"%5000000d\", 3); }");
    EXPECT_EXIT(0, "grade", "sum", "a.c");
    EXPECT_IN(
        EXPECT_STATUS(GAUNTLET_AS((Launch){.file_size = 2 * MIB}, "grade", "sum", "a.c"), 3).out,
        "raise `ulimit -f`");
}

TEST(several_judges_share_a_workspace_and_a_cold_cache)
{
    Launch how = {.environment = {"GAUNTLET_CACHE=cache"}};
    Process judges[6];

    make_generated("", 30);
    EXPECT_EXIT(0, "gen");
    make_generated("putchar('1')", 30);
    put("a.c", SUM_IN_C);
    for (size_t i = 0; i < COUNT(judges); i++)
        judges[i] = start_gauntlet(how, i % 2 ? WORDS("gen") : WORDS("grade", "sum", "a.c"));
    for (size_t i = 0; i < COUNT(judges); i++) {
        Result result = await(judges[i]);
        bool is_before_gen = i % 2 == 0 && strstr(result.err, "t-001.in is out of date");
        EXPECT_STATUS(result, is_before_gen ? 2 : 0);
    }
    EXPECT_STATUS(GAUNTLET_AS(how, "gen", "--check"), 0);
}
