#include "package/icpc/import.h"

#include "base/clock.h"
#include "config/values.h"
#include "package/icpc/import_cases.h"
#include "package/icpc/import_groups.h"
#include "package/icpc/import_programs.h"
#include "package/icpc/import_unused.h"

#include <math.h>

static bool read_limit(const Node *map, const char *key, double *value, Error *err)
{
    const Node *node = node_get(map, key);
    return !node || (field_number(node, value, NULL, err) &&
                     ((*value > 0 && *value < 1e6) ||
                      node_error(node, err, "%s must be above 0 and below a million", key)));
}

/* From .timelimit, or a line `timelimit = '2.5'` of DOMjudge's settings. */
static bool read_side_limit(const Package *package, const char *name, const char *key,
                            double *seconds, Error *err)
{
    const Entry *entry = package_find(package, name);
    AUTO(Buf) text = {0};
    int64_t time;

    if (!entry || *seconds > 0)
        return true;
    if (!file_read(entry->location, MIB, &text, err))
        return false;
    for (Str rest = str_skip_bom(buf_view(&text)), line; str_split(&rest, '\n', &line);) {
        line = str_trim(line);
        if (!line.length || !str_take_prefix(&line, key))
            continue;
        while (line.length && strchr(" \t='\"", line.data[0]))
            line = str_skip(line, 1);
        while (line.length && strchr("'\"", line.data[line.length - 1]))
            line.length--;
        if (!parse_duration(line, &time))
            return error_usage(err, "%s/%s: the time limit \"%.*s\" is no number of seconds",
                               package->path, name, STR_ARGS(line));
        *seconds = to_seconds(time);
    }
    return true;
}

static bool read_time_rule(Package *package, const Node *limits, Error *err)
{
    TimeRule *rule = &package->imported->time_rule;

    *rule = package->format == PACKAGE_LEGACY ? (TimeRule){5, 1, ""}
                                              : (TimeRule){2, 1, "wrong_answer,run_time_error"};
    return read_limit(limits, "time_multiplier", &rule->multiplier, err) &&
           read_limit(limits, "time_resolution", &rule->resolution, err) &&
           read_limit(node_get(limits, "time_multipliers"), "ac_to_time_limit", &rule->multiplier,
                      err);
}

static bool import_limits(Package *package, Error *err)
{
    Problem *problem = &package->imported->problem;
    const Node *limits = node_get(package->settings, "limits");
    double memory = 2048, output = 8, validation = 60, seconds = 0;

    if ((limits && !node_expect(limits, NODE_MAP, err)) ||
        !read_limit(limits, "memory", &memory, err) ||
        !read_limit(limits, "output", &output, err) ||
        !read_limit(limits, "validation_time", &validation, err) ||
        !read_limit(limits, "time_limit", &seconds, err) ||
        !read_side_limit(package, ".timelimit", "", &seconds, err) ||
        !read_side_limit(package, "domjudge-problem.ini", "timelimit", &seconds, err))
        return false;
    problem->limits = (Limits){llround(seconds * SECOND), llround(memory * MIB),
                               llround(output * MIB), .same_for_all = true};
    problem->role_time_limit = llround(validation * SECOND);
    return seconds > 0 || read_time_rule(package, limits, err);
}

static void import_statement(Package *package)
{
    static const char *const folders[] = {"statement", "problem_statement"};
    const char *chosen = NULL;

    for (size_t i = 0; i < COUNT(folders); i++)
        package_take(package, folders[i], "reference", folders[i]);
    FOR_EACH (entry, &package->entries)
        if ((text_starts_with(entry->name, "statement/problem.") ||
             text_starts_with(entry->name, "problem_statement/problem.")) &&
            (!chosen || (strstr(entry->name, ".en.") && !text_ends_with(entry->name, ".pdf"))))
            chosen = entry->name;
    Problem *problem = &package->imported->problem;
    if (chosen)
        problem->statement = arena_keep(&package->imported->arena,
                                        text_format("reference/%s/%s", problem->name, chosen));
}

bool icpc_read(Imported *imported, const char *path, const char *name, const Host *host, Error *err)
{
    AUTO(Package) package = {.imported = imported};
    AUTO(Strings) cases = {0};

    *imported = (Imported){path, .problem = problem_defaults(name)};
    if (!package_open(&package, path, host->cache.temporary, err))
        return false;
    import_statement(&package);
    return import_limits(&package, err) &&
           import_programs(&package, &host->config->languages, err) &&
           import_cases(&package, &cases, err) &&
           (!package.scoring || import_groups(&package, &cases, err)) &&
           import_name_unused(&package, err);
}
