/* The draft is tried before it is added: its validators must build, and its accepted solutions give
 * a reference and, if the package has none, a time limit. */
#include "base/clock.h"
#include "config/values.h"
#include "grading/matrix.h"
#include "package/icpc/package.h"
#include "submission/programs.h"

#include <math.h>
#include <yaml.h>

#define DERIVING_LIMIT (60 * SECOND)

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

/* `seconds` stays 0 if the package gives no time limit. */
static bool import_limits(Package *package, Draft *draft, double *seconds, Error *err)
{
    const Node *limits = node_get(package->settings, "limits");
    double memory = 2048, output = 8, validation = 60;

    if ((limits && !node_expect(limits, NODE_MAP, err)) ||
        !read_limit(limits, "memory", &memory, err) ||
        !read_limit(limits, "output", &output, err) ||
        !read_limit(limits, "validation_time", &validation, err) ||
        !read_limit(limits, "time_limit", seconds, err) ||
        !read_side_limit(package, ".timelimit", "", seconds, err) ||
        !read_side_limit(package, "domjudge-problem.ini", "timelimit", seconds, err))
        return false;
    buf_printf(&draft->settings,
               "time_factors: false\nmemory_limit: %.12gMiB\noutput_limit: "
               "%.12gMiB\nrole_time_limit: %.12gs\n",
               memory, output, validation);
    return true;
}

static bool import_statement(Package *package, Draft *draft, Error *err)
{
    static const char *const folders[] = {"statement", "problem_statement"};
    const char *chosen = NULL;

    for (size_t i = 0; i < COUNT(folders); i++)
        if (!package_copy(package, folders[i], draft, "reference", folders[i], err))
            return false;
    FOR_EACH (entry, &package->entries)
        if ((text_starts_with(entry->name, "statement/problem.") ||
             text_starts_with(entry->name, "problem_statement/problem.")) &&
            (!chosen || (strstr(entry->name, ".en.") && !text_ends_with(entry->name, ".pdf"))))
            chosen = entry->name;
    if (chosen) {
        AUTO(Text) path = text_format("reference/%s/%s", draft->name, chosen);
        buf_append(&draft->settings, str("statement: "));
        yaml_add_text(&draft->settings, path);
        buf_push(&draft->settings, '\n');
    }
    return true;
}

static bool derive_limit(Package *package, int64_t slowest, double *seconds, Error *err)
{
    const Node *limits = node_get(package->settings, "limits");
    double multiplier = package->format == PACKAGE_LEGACY ? 5 : 2, resolution = 1;

    if (!read_limit(limits, "time_multiplier", &multiplier, err) ||
        !read_limit(limits, "time_resolution", &resolution, err) ||
        !read_limit(node_get(limits, "time_multipliers"), "ac_to_time_limit", &multiplier, err))
        return false;
    *seconds = MAX(ceil(to_seconds(slowest) * multiplier / resolution), 1) * resolution;
    return true;
}

static bool is_quicker(const Assessment *a, const Assessment *b)
{
    bool a_is_native = language_forks(a->submission.language);

    if (!b || a_is_native != language_forks(b->submission.language))
        return !b || a_is_native;
    /* Only a clear difference counts, so that the choice is the same each time. */
    return 2 * result_peak(&a->result).cpu + 20 * MILLISECOND < result_peak(&b->result).cpu;
}

/* From 2023-07 on, a derived limit also leaves room for the solutions that fail in other ways. */
static bool time_failing(Roles *roles, const CaseSet *cases, int64_t *slowest, Error *err)
{
    AUTO(Submissions) found = {0};
    AUTO(Assessments) failing = {0};

    if (!submissions_find_filed(&found, roles->host, roles->problem, "wrong_answer,run_time_error",
                                err) ||
        !matrix_run(&(Matrix){roles, cases, .skip = SKIP_AFTER_THREE_TIMEOUTS}, &found, &failing,
                    err))
        return false;
    FOR_EACH (solution, &failing)
        for (size_t i = 0; i < cases->cases.count; i++)
            if (solution->result.outcomes[i].verdict != VERDICT_TLE)
                *slowest = MAX(*slowest, solution->result.outcomes[i].cpu);
    return true;
}

static bool study_accepted(Package *package, Draft *draft, Roles *roles, double seconds, Error *err)
{
    AUTO(CaseSet) cases = {0};
    AUTO(Submissions) found = {0};
    AUTO(Assessments) accepted = {0};
    const Assessment *quickest = NULL;
    int64_t slowest = 0;

    if (!cases_open(&cases, roles->problem->cases, CASES_READ, roles->host->observer, err) ||
        !submissions_find_filed(&found, roles->host, roles->problem, "accepted", err) ||
        !matrix_run(&(Matrix){roles, &cases, .skip = SKIP_AFTER_FAILURE}, &found, &accepted, err))
        return false;
    FOR_EACH (solution, &accepted) {
        if (solution->result.verdict != VERDICT_AC) {
            LEAVE_OUT(package, "%s gets %s: %.*s",
                      path_below(solution->submission.path, draft->folder),
                      verdict_code(solution->result.verdict),
                      (int)strcspn(solution->result.message, "\n"), solution->result.message);
            continue;
        }
        slowest = MAX(slowest, result_peak(&solution->result).cpu);
        quickest = is_quicker(solution, quickest) ? solution : quickest;
    }
    if (seconds <= 0 && !quickest)
        return error_usage(err,
                           "%s gives no time limit, and none of its accepted solutions passes here "
                           "to derive one from%s%s; "
                           "put the seconds in a file .timelimit",
                           package->path, accepted.count ? ": " : "",
                           accepted.count ? package->left_out.items[package->left_out.count - 1]
                                          : "");
    bool derived = seconds <= 0;
    if (derived &&
        ((package->format != PACKAGE_LEGACY && !time_failing(roles, &cases, &slowest, err)) ||
         !derive_limit(package, slowest, &seconds, err)))
        return false;
    buf_printf(&draft->settings, "time_limit: %.12gs%s\n", seconds,
               derived ? " # Derived from the solutions." : "");
    if (quickest && !package->interactive) {
        buf_append(&draft->settings, str("reference: "));
        yaml_add_text(&draft->settings, path_below(quickest->submission.path, draft->folder));
        buf_push(&draft->settings, '\n');
    }
    return true;
}

/* With the paths that the files have in the package, for the draft will be gone. */
static bool blame_package(const Package *package, const Draft *draft, Error *err)
{
    AUTO(Text) generator = text_format("generator/%s/", draft->name);
    AUTO(Text) reference = text_format("reference/%s/", draft->name);
    AUTO(Text) shorter = text_replace(err->message, generator, "");
    AUTO(Text) message = text_replace(shorter, reference, "");

    return error_set(err, err->kind, "%s: %s", package->path, message);
}

static bool try_draft(Package *package, Draft *draft, const Host *host, double seconds, Error *err)
{
    AUTO(Config) config = {0};
    /* What is left out has been noted already, under the package's own names. */
    const Observer observer = {host->observer->progress, host->observer->note,
                               SILENT_OBSERVER.warn};
    AUTO(Host) trial_host = {.config = &config, .observer = &observer, .jobs = host->jobs};
    AUTO(Strings) layers = sandbox_layers(&host->sandbox);
    const Problem *drafted;

    if (!draft_write_config(draft, err) || !config_load(&config, draft->folder, err) ||
        !config_problem(&config, draft->name, &drafted, err))
        return error_wrap(err, "%s", package->path);
    config.languages = host->config->languages;
    Problem problem = *drafted;
    problem.limits.time = seconds > 0 ? llround(seconds * SECOND) : DERIVING_LIMIT;
    AUTO(Roles) roles = {.host = &trial_host, .problem = &problem};
    if (!host_open(&trial_host, layers.count, &host->sandbox.hidden, err))
        return false;
    if (!roles_prepare(&roles, ROLE_BIT(ROLE_VALIDATOR) | ROLE_BIT(ROLE_CHECKER), err))
        return blame_package(package, draft, err);
    return study_accepted(package, draft, &roles, seconds, err);
}

bool package_import(Package *package, Draft *draft, const Host *host, Error *err)
{
    double seconds = 0;

    return import_statement(package, draft, err) && import_limits(package, draft, &seconds, err) &&
           import_programs(package, draft, &host->config->languages, err) &&
           import_cases(package, draft, err) && import_name_unused(package, err) &&
           try_draft(package, draft, host, seconds, err);
}
