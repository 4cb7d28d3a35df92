#include "bench.h"

#include "run/pool/pool.h"

#include <stdio.h>
#include <unistd.h>

const char *repository, *build_folder, *judge;

static void run_puzzle(const char *name, const char *what, double target)
{
    AUTO(Text) program = text_format("%s/bench/%s", build_folder, name);
    AUTO(Ending) ending = process_finish(process_start((Launch){0}, WORDS(program)));

    report(what, ending.status ? 0 : strtod(buf_text(&ending.out), NULL), "x", AT_LEAST, target);
}

static void bench_references(void)
{
    run_puzzle("vault", "vault reference, against rehashing the whole path", 3);
    run_puzzle("hike", "hike reference, against a bitmask search over junctions", 30);
}

static const struct {
    const char *name;
    void (*run)(void);
    bool on_request; /* It takes minutes. */
} SECTIONS[] = {
    {"grade", bench_grade, false},
    {"gen", bench_gen, false},
    {"scale", bench_scale, false},
    {"load", bench_load, false},
    {"cycle", bench_cycle, false},
    {"jobs", bench_jobs, false},
    {"afl", bench_afl, false},
    {"stress", bench_stress, false},
    {"endurance", bench_endurance, true},
    {"shrink", bench_shrink, false},
    {"mutate", bench_mutate, false},
    {"description", bench_description, false},
    {"rules", bench_rules, false},
    {"edit", bench_edit, false},
    {"cpp-class", bench_cpp_class, false},
    {"python", bench_python, false},
    {"large", bench_large, false},
    {"class", bench_class, false},
    {"audit", bench_audit, false},
    {"references", bench_references, false},
};

static bool enter_workspace(const char *folder)
{
    static const char *const linked[] = {"generator", "reference", "submissions"};
    AUTO(Text) cache = path_join(folder, "cache");

    if (chdir(folder) != 0 || setenv("GAUNTLET_CACHE", cache, 1) != 0)
        return false;
    for (size_t i = 0; i < COUNT(linked); i++) {
        AUTO(Text) target = path_join(repository, linked[i]);
        if (symlink(target, linked[i]) != 0)
            return false;
    }
    compile_bare(SOLUTION, "solution");
    return true;
}

int main(int argc, char **argv)
{
    AUTO(Text) root = path_resolve(".");
    AUTO(Text) build = path_resolve(argc > 1 ? argv[1] : "build");
    AUTO(Text) binary = path_join(build, "gauntlet");
    AUTO(Text) prefix = path_join(build, "bench/workspace-");
    bool ran = false;

    repository = root;
    build_folder = build;
    judge = binary;
    printf("On %d cores. A ratio is the median of %d rounds, unless one round takes long.\n\n",
           pool_processors(), ROUNDS);
    for (size_t i = 0; i < COUNT(SECTIONS); i++) {
        AUTO(TempFolder) folder = NULL;
        Error err;
        if (argc > 2 ? strcmp(argv[2], SECTIONS[i].name) != 0 : SECTIONS[i].on_request)
            continue;
        if (!temp_folder_make(prefix, &folder, &err) || !enter_workspace(folder)) {
            perror("bench: cannot make a workspace");
            return 2;
        }
        SECTIONS[i].run();
        ran = true;
    }
    for (size_t i = 0; i < COUNT(SECTIONS) && !ran; i++)
        fprintf(stderr, "%s%s", i ? "|" : "usage: make bench ONLY=", SECTIONS[i].name);
    printf("\n%d target%s missed\n", missed_targets, missed_targets == 1 ? "" : "s");
    return ran ? missed_targets > 0 : 2;
}
