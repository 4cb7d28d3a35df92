#include "bench.h"

#include "run/pool/pool.h"

#include <signal.h>
#include <unistd.h>

static void make_small_cases(int count)
{
    AUTO(Text) tests = text_format("{family: random, count: %d, size: 15-30}", count);

    write_doors_config(tests);
    JUDGE(0, "gen");
    JUDGE(0, "grade", "bench", SOLUTION, "--case", "random-001");
}

void bench_grade(void)
{
    double cost[ROUNDS], gain[ROUNDS], bare[ROUNDS], one[ROUNDS];
    size_t count;

    make_small_cases(2000);
    for (int i = 0; i < ROUNDS; i++) {
        bare[i] = spawn_bare("./solution", "cases/bench", &count);
        one[i] = JUDGE(0, "grade", "bench", SOLUTION, "-j1").seconds;
        cost[i] = one[i] / bare[i];
        gain[i] = one[i] / JUDGE(0, "grade", "bench", SOLUTION, "-j2").seconds;
    }
    report("grade 2,000 cases at -j1, against bare spawns", median(cost), "x", AT_MOST, 1.15);
    report_detail("%.3f ms a case against %.3f ms", median(one) * 1e3 / (double)count,
                  median(bare) * 1e3 / (double)count);
    report("grade at -j2, against -j1", median(gain), "x", AT_LEAST, 1.7);
}

void bench_gen(void)
{
    double cost[ROUNDS], time[ROUNDS];
    size_t count;

    use_bundled("doors");
    JUDGE(0, "gen", "doors", "--check");
    for (int i = 0; i < ROUNDS; i++) {
        folder_remove("fresh");
        time[i] = JUDGE(0, "gen", "doors", "-j1", "--out", "fresh").seconds;
        cost[i] = time[i] / spawn_bare("./solution", "fresh", &count);
    }
    report("gen doors into an empty folder at -j1, in bare spawns a case", median(cost), "",
           AT_MOST, 10);
    report_detail("%.2f ms a case, %zu cases", median(time) * 1e3 / (double)count, count);
}

void bench_scale(void)
{
    double growth[ROUNDS], memory = 0;

    make_small_cases(2000);
    measure(0, WORDS("cp", "-R", "cases/bench", "small"));
    make_small_cases(20000);
    for (int i = 0; i < ROUNDS; i++) {
        Measurement large = JUDGE(0, "grade", "bench", SOLUTION);
        growth[i] =
            large.seconds / JUDGE(0, "grade", "bench", SOLUTION, "--cases", "small").seconds;
        memory = MAX(memory, large.memory_mib);
    }
    report("grade 20,000 cases, against 2,000", median(growth), "x", AT_MOST, 11);
    report("peak memory of grade at 20,000 cases", memory, " MiB", AT_MOST, 32);
    report("peak memory of gen at 20,000 cases", JUDGE(0, "gen", "--force").memory_mib, " MiB",
           AT_MOST, 32);

    write_file("large/1.in", "%s", "");
    write_file("large/1.ans", "100000000\n");
    measure(0, WORDS("truncate", "-s", "100000000", "large/1.in"));
    write_file("count.c",
               "#include <stdio.h>\nchar a[65536];\nint main() { long n = 0, got; "
               "while ((got = fread(a, 1, sizeof a, stdin))) n += got; printf(\"%%ld\", n); }\n");
    JUDGE(0, "grade", "--cases", "large", "count.c");
    report("peak memory of grade with a 100 MB input",
           JUDGE(0, "grade", "--cases", "large", "count.c").memory_mib, " MiB", AT_MOST, 32);
}

void bench_load(void)
{
    enum { RUNS = 1000, LOOPS_PER_CORE = 4 };
    ARRAY(Process) loops = {0};
    double time_outs = 0, longest = 0;

    for (int i = 0; i < RUNS; i++) {
        AUTO(Text) input = text_format("load/%d.in", i);
        AUTO(Text) answer = text_format("load/%d.ans", i);
        write_file(input, "\n");
        write_file(answer, "done\n");
    }
    write_file("steady.c", "#include <stdio.h>\n#include <time.h>\nint main() { while (clock() < "
                           "14000) for (volatile int i = 0; i < 9999; i++); puts(\"done\"); }\n");
    write_file("loop.c",
               "#include <unistd.h>\nint main() { alarm(900); for (volatile int i;;) i++; }\n");
    compile_bare("loop.c", "loop");
    for (int i = 0; i < LOOPS_PER_CORE * pool_processors(); i++)
        PUSH(&loops, process_start((Launch){0}, WORDS("./loop")));
    AUTO(Ending) graded = process_finish(
        process_start((Launch){0}, WORDS(judge, "grade", "--cases", "load", "steady.c",
                                         "--time-limit", "20ms", "--all", "--json")));
    FOR_EACH (loop, &loops) {
        kill(loop->pid, SIGKILL);
        AUTO(Ending) ending = process_finish(*loop);
    }
    free(loops.items);

    AUTO(Json) result = json_loads(buf_text(&graded.out), 0, NULL);
    const json_t *cases =
        json_object_get(json_array_get(json_object_get(result, "submissions"), 0), "cases");
    for (size_t i = 0; i < RUNS; i++) {
        const json_t *run = json_array_get(cases, i);
        time_outs += !str_is(str(json_string_value(json_object_get(run, "verdict"))), "AC");
        longest = MAX(longest, json_number_value(json_object_get(run, "wall_ms")));
    }
    report("false verdicts in 1,000 runs beside 4 busy loops a core", time_outs, "", AT_MOST, 0);
    report_detail("each uses 14 ms of its 20 ms; the longest took %.0f ms of wall time", longest);
}
