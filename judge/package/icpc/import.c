#include "package/icpc/import.h"

#include "base/clock.h"
#include "package/icpc/about.h"
#include "package/icpc/constants.h"
#include "package/icpc/import_cases.h"
#include "package/icpc/import_expectations.h"
#include "package/icpc/import_graders.h"
#include "package/icpc/import_groups.h"
#include "package/icpc/import_plan.h"
#include "package/icpc/import_programs.h"
#include "package/icpc/import_self_tests.h"
#include "package/icpc/import_unused.h"
#include "workspace/config/values.h"

#include <math.h>

static bool read_limit(const Node *map, const char *key, double *value, Error *err)
{
    const Node *node = node_get(map, key);
    return !node || (field_number(node, value, NULL, err) &&
                     ((*value > 0 && *value < 1e6) ||
                      node_error(node, err, "%s must be above 0 and below a million", key)));
}

/* From .timelimit, or from DOMjudge's settings. */
static bool read_side_limit(const Package *package, const char *name, const char *key,
                            double *seconds, Error *err)
{
    AUTO(Text) value = NULL;
    int64_t time;

    if (*seconds > 0)
        return true;
    if (!package_side_setting(package, name, key, &value, err))
        return false;
    if (value && !parse_duration(str(value), &time))
        return error_usage(err, "%s/%s: the time limit \"%s\" is no number of seconds",
                           package->files->path, name, value);
    *seconds = value ? to_seconds(time) : 0;
    return true;
}

static bool read_contest_limit(Package *package, double *seconds, Error *err)
{
    const Node *list;

    if (*seconds > 0)
        return true;
    if (!package_read_contest_yaml(package, package->files->problem_list, "problems.yaml", &list,
                                   err))
        return false;
    FOR_EACH (item, &list->values)
        if (node_get(*item, "id") && str_is(str(node_get(*item, "id")->text), package->files->id))
            return read_limit(*item, "timelimit", seconds, err) &&
                   read_limit(*item, "time_limit", seconds, err);
    return true;
}

static bool read_time_rule(Package *package, const Node *limits, Error *err)
{
    TimeRule *rule = &package->imported->time_rule;

    *rule = package->format == PACKAGE_LEGACY ? (TimeRule){5, .resolution = 1}
                                              : (TimeRule){2, .resolution = 1};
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
        !read_side_limit(package, "domjudge-problem.ini", "timelimit", &seconds, err) ||
        !read_contest_limit(package, &seconds, err))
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
        contents_take(package->files, folders[i], "reference", folders[i]);
    FOR_EACH (entry, &package->files->entries)
        if ((text_starts_with(entry->name, "statement/problem.") ||
             text_starts_with(entry->name, "problem_statement/problem.")) &&
            (!chosen || (strstr(entry->name, ".en.") && !text_ends_with(entry->name, ".pdf"))))
            chosen = entry->name;
    Problem *problem = &package->imported->problem;
    if (chosen)
        problem->statement = arena_keep(&package->imported->arena,
                                        text_format("reference/%s/%s", problem->name, chosen));
}

static bool import_identity(Package *package, Error *err)
{
    const Node *name = node_get(package->settings, "name"),
               *uuid = node_get(package->settings, "uuid");
    Imported *imported = package->imported;

    imported->problem.package.uuid =
        uuid && uuid->kind == NODE_TEXT ? imported_keep(imported, uuid->text) : NULL;
    return !name || name->kind == NODE_EMPTY ||
           field_package_name(name, &imported->problem.package, &imported->arena, err);
}

/* The format's own tools run Python 3 with PyPy, unless a contest's languages.yaml says otherwise.
 */
static bool import_python(Package *package, Error *err)
{
    Imported *imported = package->imported;
    const Node *languages;

    if (!package_read_contest_yaml(package, package->files->language_list, "languages.yaml",
                                   &languages, err))
        return false;
    const Node *run = node_get(node_get(languages, "python3"), "run");
    imported->python = !run                                   ? PYTHON_PYPY_IF_HERE
                       : str_contains(str(run->text), "pypy") ? PYTHON_PYPY
                                                              : PYTHON_PLAIN;
    FOR_EACH (entry, &package->files->entries)
        if (path_within(entry->name, "submissions/accepted") && entry_contains(entry, "#!", true) &&
            entry_contains(entry, "pypy", true))
            imported->python = PYTHON_PYPY;
    return true;
}

/* DOMjudge may name programs of its own, which the package does not have. */
static bool check_domjudge_programs(const Package *package, Error *err)
{
    static const char *const usual[][2] = {{"special_compare", "compare"}, {"special_run", "run"}};

    for (size_t i = 0; i < COUNT(usual) && !package->custom_checker; i++) {
        AUTO(Text) name = NULL;
        if (!package_side_setting(package, "domjudge-problem.ini", usual[i][0], &name, err))
            return false;
        if (name && *name && strcmp(name, usual[i][1]) != 0)
            return error_usage(err,
                               "%s/domjudge-problem.ini: %s names the program \"%s\", which is not "
                               "in the package",
                               package->files->path, usual[i][0], name);
    }
    return true;
}

/* Packages in the 2023 draft have the settings of either neighbour. */
static bool import_scoring(Package *package, Error *err)
{
    bool is_older_draft =
        package->format == PACKAGE_2023 &&
        package_has_setting(package, "accept_score reject_score grader_flags grading") &&
        !package_has_setting(package, "max_score score_aggregation scoring");
    const Node *objective = node_get(node_get(package->settings, "grading"), "objective");

    if (package->scoring && node_has_word(objective, "min"))
        return node_error(objective, err,
                          "a problem in which the lowest score is the best is not supported");
    package->has_graders = package->format == PACKAGE_LEGACY || is_older_draft;
    if (package->has_graders)
        return import_graders(package, err);
    return !package->scoring || import_groups(package, err);
}

bool icpc_read_scoring(Package *package, Host *host, const Strings *more_inputs, Error *err)
{
    if (!import_programs(package, host, err) || !check_domjudge_programs(package, err) ||
        !import_plan(package, host, err))
        return false;
    FOR_EACH (input, more_inputs)
        contents_alias(package->files, *input, NULL);
    return import_cases(package, err) && import_scoring(package, err);
}

bool icpc_read(Contents *contents, Host *host, Error *err)
{
    AUTO(Package) package = {0};

    if (!package_open(&package, contents, err) || !constants_apply(&package, err))
        return false;
    import_statement(&package);
    if (!about_import(&package, err) || !import_identity(&package, err) ||
        !import_limits(&package, err) || !import_python(&package, err) ||
        !icpc_read_scoring(&package, host, &(Strings){0}, err))
        return false;
    imported_add_overrides(package.imported, &package.cases, package.case_settings);
    return import_self_tests(&package, host, err) && import_expectations(&package, err) &&
           import_unused(&package, err);
}
