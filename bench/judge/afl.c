/* One run of one program, beside AFL++. All three take turns on one processor. */
#include "bench.h"

#include "base/clock.h"
#include "base/processors.h"
#include "run/toolchain/load.h"
#include "search/engine/subject.h"

/* The program in AFL++'s quickest form: a loop that takes its inputs from shared memory. */
static const char PERSISTENT[] =
    "#include <unistd.h>\n"
    "#define main solve\n"
    "#include \"%s\"\n"
    "#undef main\n"
    "__AFL_FUZZ_INIT();\n"
    "int main(void) {\n"
    "    unsigned char *input = __AFL_FUZZ_TESTCASE_BUF;\n"
    "    while (__AFL_LOOP(1000000)) {\n"
    "        stdin = fmemopen(input, __AFL_FUZZ_TESTCASE_LEN, \"r\");\n"
    "        solve();\n"
    "        fflush(stdout);\n"
    "        fclose(stdin);\n"
    "    }\n"
    "}\n";

/* Its own figure. The variables only turn off its checks of the machine's settings, and its own
 * choice of a processor. Its inputs are kept as short as ours. */
static double fuzzed_a_second(const char *program)
{
    AUTO(Buf) statistics = {0};
    Error err;

    folder_remove("fuzzed");
    measure(0, WORDS("env", "AFL_SKIP_CPUFREQ=1", "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1",
                     "AFL_NO_AFFINITY=1", "AFL_NO_UI=1", "afl-fuzz", "-i", "seeds", "-o", "fuzzed",
                     "-s", "1", "-G", "128", "-V", "2", "--", program));
    const char *line = file_read("fuzzed/default/fuzzer_stats", MIB, &statistics, &err)
                           ? strstr(buf_text(&statistics), "execs_per_sec")
                           : NULL;
    if (!line)
        report("AFL++ gave no figure", 1, "", AT_MOST, 0);
    return line ? strtod(line + strcspn(line, "0123456789"), NULL) : 0;
}

/* As a search runs it: in the sandbox, with a verdict, and with its share of ordinary runs. */
static bool time_runs(Subject *subject, double *rate, Error *err)
{
    AUTO(Evaluation) run = {0};
    AUTO(Buf) input = {0};
    int64_t started = clock_now(), runs = 0;

    for (; clock_now() - started < SECOND; runs++) {
        buf_resize(&input, 0);
        buf_printf(&input, "5\n%d 1000000000 31415926 7 271828182\n", (int)runs);
        blob_set(&run.item.input, buf_view(&input));
        evaluation_restart(&run);
        if (!subject_try(subject, RUN_QUICK, &run, err))
            return false;
        if (evaluation_verdict(&run) != VERDICT_AC || !run.run.output.size)
            return error_judge(err, "a run gave no output");
    }
    *rate = (double)runs / to_seconds(clock_now() - started);
    return true;
}

static bool compare_runs(const char *path, Error *err)
{
    AUTO(Config) config = {0};
    AUTO(Host) host = {.config = &config, .observer = &SILENT_OBSERVER, .jobs = 1};
    AUTO(Roles) roles = {.host = &host};
    AUTO(Source) source = {0};
    AUTO(Program) program = {0};
    double own[ROUNDS], forked[ROUNDS], looped[ROUNDS], to_forked[ROUNDS], to_looped[ROUNDS];

    write_doors_config("{family: random}");
    if (!config_load(&config, ".", err) || !config_problem(&config, "bench", &roles.problem, err) ||
        !host_open(&host, true, &(Strings){0}, err) ||
        !source_load(&source, language_of(&config.languages, path, false), path, err) ||
        !program_build(&program, &host, &source, BUILD_PLAIN, err))
        return false;
    host_set_haste(&host, HASTE_IN_PLACE);
    AUTO(Pin) pin = pin_after(sched_getcpu(), 0);
    for (int i = 0; i < ROUNDS; i++) {
        AUTO(Subject) subject = subject_of(&roles, &program, roles.problem->limits);
        if (!time_runs(&subject, &own[i], err))
            return false;
        to_forked[i] = (forked[i] = fuzzed_a_second("./forked")) / own[i];
        to_looped[i] = (looped[i] = fuzzed_a_second("./looped")) / own[i];
    }
    report("one run, against one of AFL++ with its fork server", median(to_forked), "x", AT_MOST,
           1);
    report("one run, against one of AFL++ in persistent mode", median(to_looped), "x", AT_MOST,
           1.5);
    report_detail("%.0f runs a second, against %.0f and %.0f", median(own), median(forked),
                  median(looped));
    return true;
}

void bench_afl(void)
{
    AUTO(Text) source = path_join(repository, "bench/peers/sum.c");
    Error err;

    write_file("seeds/1", "5\n1 1000000000 31415926 7 271828182\n");
    write_file("looped.c", PERSISTENT, source);
    measure(0, WORDS("afl-clang-fast", "-O2", "-static", "-o", "forked", source));
    measure(0, WORDS("afl-clang-fast", "-O2", "-static", "-o", "looped", "looped.c"));
    if (!compare_runs(source, &err))
        report(err.message, 1, "", AT_MOST, 0);
}
