/* Small stress cycles from a description, where the programs do next to nothing. */
#include "bench.h"

#include "gauntlet/kit.h"

#define SMALL "n; a[n]; where; 5 <= n <= 10; 1 <= a <= 1e9"
#define SEARCH(description, program, ...)                                                          \
    JUDGE(0, "stress", "--input", description, "--ref", program, program, "--seed", "1", "--json", \
          __VA_ARGS__)

static void write_small_inputs(const char *folder)
{
    enum { INPUTS = 1000 };
    KitRandom random;

    kit_seed(&random, 1, 0);
    for (int i = 0; i < INPUTS; i++) {
        AUTO(Text) path = text_format("%s/%d.in", folder, i);
        AUTO(Buf) values = {0};
        int count = kit_between(&random, 5, 10);
        for (int at = 0; at < count; at++)
            buf_printf(&values, "%s%d", at ? " " : "", kit_between(&random, 1, 1000000000));
        write_file(path, "%d\n%s\n", count, buf_text(&values));
    }
}

/* It is its own reference, and all its builds are in the cache afterwards. */
static char *prepare_program(const char *name)
{
    char *source = text_format("%s/bench/peers/%s", repository, name);

    if (text_ends_with(name, ".cpp"))
        measure(0,
                WORDS("g++", "-O2", "-std=gnu++20", "-static", "-o", "bare", source, "-pthread"));
    else
        compile_bare(source, "bare");
    SEARCH(SMALL, source, "--count", "1", "--no-feedback");
    return source;
}

static void time_cycle(const char *what, const char *name, double target)
{
    AUTO(Text) source = prepare_program(name);
    double cost[ROUNDS], bare[ROUNDS], own[ROUNDS];

    for (int i = 0; i < ROUNDS; i++) {
        bare[i] = spawns_a_second("./bare", "inputs");
        own[i] = cycles_a_second(SEARCH(SMALL, source, "--time", "1500ms", "--no-feedback", "-j1"));
        cost[i] = bare[i] / own[i];
    }
    report(what, median(cost), "x", AT_MOST, target);
    report_detail("%.1f us against %.0f us", 1e6 / median(own), 1e6 / median(bare));
}

void bench_cycle(void)
{
    write_small_inputs("inputs");
    time_cycle("a small cycle in C at -j1, against a bare spawn", "sum.c", 0.15);
    time_cycle("the same in C++ with iostream", "sum.cpp", 0.15);
    time_cycle("the same in C with a global array of 80 MB", "sum_in_array.c", 0.4);
}

void bench_jobs(void)
{
    AUTO(Text) source = prepare_program("sum.c");
    double gain[ROUNDS], one[ROUNDS], two[ROUNDS];

    for (int i = 0; i < ROUNDS; i++) {
        one[i] = cycles_a_second(SEARCH(SMALL, source, "--time", "3s", "--no-feedback", "-j1"));
        two[i] = cycles_a_second(SEARCH(SMALL, source, "--time", "3s", "--no-feedback", "-j2"));
        gain[i] = two[i] / one[i];
    }
    report("small cycles at -j2, against -j1", median(gain), "x", AT_LEAST, 1.8);
    report_detail("%.0f a second against %.0f", median(two), median(one));
}

void bench_endurance(void)
{
    /* Up to a third of the inputs are repeats. */
    static const char longer[] = "n; a[n]; where; 10 <= n <= 15; 1e11 <= a < 1e12";
    AUTO(Text) source = prepare_program("sum.c");
    double brief = SEARCH(longer, source, "--count", "10000", "--no-feedback").memory_mib;
    Measurement lasting = SEARCH(longer, source, "--count", "15000000", "--no-feedback");

    report("peak memory over ten million cycles, against 10,000", lasting.memory_mib / brief, "x",
           AT_MOST, 1.1);
    report_detail("%.1f MiB against %.1f MiB; %.0f cycles in %.0f s", lasting.memory_mib, brief,
                  cycles_a_second(lasting) * lasting.seconds, lasting.seconds);
}
