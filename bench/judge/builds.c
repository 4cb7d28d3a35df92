/* Runs that are mostly compiling. Each is one round, from a cold cache, on all cores. A machine's
 * speed drifts in that time, so the bare work is timed before and after. */
#include "bench.h"

#include "base/clock.h"
#include "run/pool/pool.h"
#include "search/mutation/mutants.h"

#include <stdio.h>

typedef struct {
    const Strings *sources;
    bool spawns; /* Also run each on the doors cases. */
} Bare;

static bool build_bare(void *context, Str job, Buf *result, Error *err)
{
    const Bare *bare = context;
    AUTO(Text) program = text_format("bare-%zu", pool_index(job));
    AUTO(Ending) compiled = process_finish(
        process_start((Launch){0}, BARE_COMPILE(bare->sources->items[pool_index(job)], program)));
    size_t count;

    (void)result;
    if (bare->spawns && compiled.status != 0)
        return error_judge(err, "%s", buf_text(&compiled.err));
    if (bare->spawns)
        spawn_bare(program, "cases/doors", &count);
    remove(program);
    return true;
}

static void ignore_result(void *context, Str job, Str result)
{
    (void)context, (void)job, (void)result;
}

static double time_bare(const Strings *sources, bool spawns)
{
    int64_t started = clock_now();
    Error err;

    if (!pool_run(&(PoolPlan){&(Bare){sources, spawns}, .count = sources->count, .work = build_bare,
                              .done = ignore_result},
                  pool_processors(), &err))
        report(err.message, 1, "", AT_MOST, 0);
    return to_seconds(clock_now() - started);
}

static bool write_mutants(Strings *paths, Error *err)
{
    static const Observer silent;
    AUTO(Config) config = {0};
    AUTO(Host) host = {.config = &config, .observer = &silent, .jobs = 1};
    AUTO(Source) source = {0};
    AUTO(Mutants) mutants = {0};
    AUTO(Buf) text = {0};

    if (!config_parse(&config, str("problems: {}\n"), ".", err))
        return false;
    FOR_EACH (language, &config.languages)
        if (!strcmp((*language)->name, "c"))
            source.language = *language;
    if (!source_add(&source, "main.c", SOLUTION, err) ||
        !host_open(&host, true, &(Strings){0}, err) || !mutants_find(&host, &source, &mutants, err))
        return false;
    for (size_t i = 0; i < mutants.edits.count; i++) {
        PUSH(paths, text_format("mutants/%zu.c", i));
        mutant_text(&mutants, i, &text);
        write_file(paths->items[i], "%s", buf_text(&text));
    }
    return true;
}

void bench_mutate(void)
{
    AUTO(Strings) sources = {0};
    Error err;

    use_bundled("doors");
    if (!write_mutants(&sources, &err)) {
        report(err.message, 1, "", AT_MOST, 0);
        return;
    }
    folder_remove("cache");
    double before = time_bare(&sources, false), cold = JUDGE(1, "mutate", "doors").seconds,
           again = JUDGE(1, "mutate", "doors").seconds;
    double bare = (before + time_bare(&sources, false)) / 2;
    report("mutate doors from cold, against its bare compiles", cold / bare, "x", AT_MOST, 2);
    report("mutate doors again, against those compiles", again / bare, "x", AT_MOST, 0.2);
    report_detail("%zu variants: %.1f s and %.2f s against %.1f s", sources.count, cold, again,
                  bare);
}

/* Two in five are right, and the rest are the known slips in turn. A comment makes each distinct.
 */
static Strings write_class(const char *folder, int students)
{
    static const char slips[] = "submissions/doors/wrong_answer";
    AUTO(Strings) names = {0};
    AUTO(Strings) wrong = {0};
    AUTO(Buf) text = {0};
    Strings sources = {0};
    Error err;

    folder_list(slips, &names, &err);
    FOR_EACH (name, &names)
        if (text_ends_with(*name, ".c"))
            PUSH(&wrong, path_join(slips, *name));
    for (int i = 0, slip = 0; i < students && wrong.count; i++) {
        file_read(i % 5 < 2 ? SOLUTION : wrong.items[(size_t)slip++ % wrong.count], MIB, &text,
                  &err);
        PUSH(&sources,
             text_format("%s/Student %d_%d_assignsubmission_file/main.c", folder, i, 1000 + i));
        write_file(sources.items[i], "%s/* %s %d */\n", buf_text(&text), folder, i);
    }
    return sources;
}

static Measurement grade_cold(const char *folder)
{
    folder_remove("cache");
    return JUDGE(1, "grade", "doors", folder, "--csv", "marks.csv");
}

void bench_class(void)
{
    AUTO(Strings) small = write_class("small", 30);
    AUTO(Strings) large = write_class("large", 300);

    use_bundled("doors");
    double before = time_bare(&large, true);
    Measurement many = grade_cold("large");
    double bare = (before + time_bare(&large, true)) / 2;
    report("grade and diagnose 300 students, against compiles and spawns", many.seconds / bare, "x",
           AT_MOST, 1.6);
    report_detail("%.1f s against %.1f s; 180 of them are wrong", many.seconds, bare);
    report("300 students, against 30", many.seconds / grade_cold("small").seconds, "x", AT_MOST,
           11);
    report("peak memory of that run, compilers included", many.memory_mib, " MiB", AT_MOST, 128);
}
