#include "bench.h"

#include "generate/mix.h"

#include <inttypes.h>

#define CYCLES "60000"

/* The first inputs that `stress --seed 1` makes, for the bare spawns, and a shell loop over the
 * same recipes. */
static bool write_stream(Error *err)
{
    enum { SPAWNED = 2000, SHELL_CYCLES = 300 };
    AUTO(Config) config = {0};
    AUTO(Host) host = {.config = &config, .observer = &SILENT_OBSERVER, .jobs = 1};
    AUTO(Roles) roles = {.host = &host};
    AUTO(Mix) mix = {0};
    AUTO(Blob) input = {0};
    AUTO(Buf) recipes = {0};
    RoleProgram *generator, *reference;

    if (!config_load(&config, ".", err) || !config_problem(&config, "doors", &roles.problem, err) ||
        !host_open(&host, true, &(Strings){0}, err) || !mix_open(&mix, &roles, 1, err) ||
        !roles_program(&roles, ROLE_GENERATOR, 0, &generator, err) ||
        !roles_program(&roles, ROLE_REFERENCE, 0, &reference, err))
        return false;
    for (int64_t i = 0; i < SPAWNED; i++) {
        Recipe recipe = mix_recipe(&mix, i);
        AUTO(Text) path = text_format("stream/%" PRId64 ".in", i);
        AUTO(Text) arguments = strings_join(&recipe.arguments, " ");
        if (!roles_generate(&roles, &recipe, &input, err))
            return false;
        write_file(path, "%s", buf_text(&input.head));
        if (i < SHELL_CYCLES)
            buf_printf(&recipes, "%s %" PRId64 " %" PRId64 " %s\n", recipe.family, recipe.seed,
                       recipe.size, arguments);
    }
    write_file("recipes", "%s", buf_text(&recipes));
    write_file("loop.sh",
               "while read -r recipe; do\n'%s/program' generate $recipe >in && '%s/program' solve "
               "<in >ans &&\n"
               "./solution <in >out && cmp -s ans out || exit 1\ndone <recipes\n",
               generator->program.folder, reference->program.folder);
    double seconds = measure(0, WORDS("sh", "loop.sh")).seconds;
    report("a shell loop's cycle, unsandboxed, against a bare spawn",
           seconds / SHELL_CYCLES * spawns_a_second("./solution", "stream"), "x", NO_TARGET, 0);
    return true;
}

void bench_stress(void)
{
    double cost[ROUNDS], gain[ROUNDS], one[ROUNDS], two[ROUNDS];
    Error err;

    use_bundled("doors");
    JUDGE(0, "stress", "doors", SOLUTION, "--count", "1");
    if (!write_stream(&err))
        report(err.message, 1, "", AT_MOST, 0);
    for (int i = 0; i < ROUNDS; i++) {
        double bare = spawns_a_second("./solution", "stream");
        one[i] = cycles_a_second(JUDGE(0, "stress", "doors", SOLUTION, "--seed", "1", "--count",
                                       CYCLES, "--json", "-j1"));
        two[i] = cycles_a_second(JUDGE(0, "stress", "doors", SOLUTION, "--seed", "1", "--count",
                                       CYCLES, "--json", "-j2"));
        cost[i] = bare / one[i];
        gain[i] = two[i] / one[i];
    }
    report("a doors cycle from the kit at -j1, against a bare spawn", median(cost), "x", AT_MOST,
           0.3);
    report("that search at -j2, against -j1", median(gain), "x", AT_LEAST, 1.8);
    report_detail("%.0f cycles a second at -j1, and %.0f at -j2", median(one), median(two));
}

static void shrink_trap(const char *name, double *cells, double *seconds)
{
    enum { MAPS = 5 };
    AUTO(Text) trap = text_format("submissions/doors/wrong_answer/%s.c", name);
    AUTO(Json) graded =
        json_incref(JUDGE(1, "grade", "doors", trap, "--cases", "full", "--json").json);
    const json_t *cases =
        json_object_get(json_array_get(json_object_get(graded, "submissions"), 0), "cases");

    for (size_t i = 0, done = 0; i < json_array_size(cases) && done < MAPS; i++) {
        const json_t *run = json_array_get(cases, i);
        if (strcmp(json_string_value(json_object_get(run, "verdict")), "WA") != 0)
            continue;
        AUTO(Text) map = text_format("full/%s.in", json_string_value(json_object_get(run, "name")));
        Measurement shrunk = JUDGE(1, "shrink", "doors", trap, map, "--json");
        char *end;
        double rows = strtod(json_string_value(json_object_get(shrunk.json, "input")), &end);
        double area = rows * strtod(end, NULL);
        *cells = MAX(*cells, area);
        *seconds = MAX(*seconds, shrunk.seconds);
        done++;
    }
}

void bench_shrink(void)
{
    static const char *const traps[] = {"or-keys", "single-visited", "shared-map", "precedence"};
    double cells = 0, seconds = 0;

    write_doors_config("{family: random, count: 100, args: [rows=30, columns=30]}");
    JUDGE(0, "gen", "--out", "full");
    use_bundled("doors");
    for (size_t i = 0; i < COUNT(traps); i++)
        shrink_trap(traps[i], &cells, &seconds);
    report("largest result of shrinking 30x30 maps for the four traps", cells, " cells", AT_MOST,
           8);
    report("longest such `shrink`, with its diagnosis", seconds, " s", AT_MOST, 2);
}
