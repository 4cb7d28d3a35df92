#include "package/import.h"

#include "base/clock.h"
#include "config/problem_write.h"
#include "grading/matrix.h"
#include "submission/programs.h"

#include <math.h>

/* Far above any contest's time limit. */
#define DERIVING_LIMIT (60 * SECOND)

static bool is_quicker(const Assessment *a, const Assessment *b)
{
    bool a_is_native = language_forks(a->submission.language);

    if (!b || a_is_native != language_forks(b->submission.language))
        return !b || a_is_native;
    /* Only a clear difference counts, so that the choice is the same each time. */
    return 2 * result_peak(&a->result).cpu + 20 * MILLISECOND < result_peak(&b->result).cpu;
}

static bool time_failing(Roles *roles, const TimeRule *rule, const CaseSet *cases, int64_t *slowest,
                         Error *err)
{
    AUTO(Submissions) found = {0};
    AUTO(Assessments) failing = {0};

    if (!submissions_find_filed(&found, roles, rule->failing_folders, err) ||
        !matrix_run(&(Matrix){roles, cases, .skip = SKIP_AFTER_THREE_TIMEOUTS}, &found, &failing,
                    err))
        return false;
    FOR_EACH (solution, &failing)
        for (size_t i = 0; i < cases->cases.count; i++)
            if (solution->result.outcomes[i].verdict != VERDICT_TLE)
                *slowest = MAX(*slowest, solution->result.outcomes[i].cpu);
    return true;
}

static bool study_accepted(Imported *imported, Draft *draft, Roles *roles, Error *err)
{
    const TimeRule *rule = &imported->time_rule;
    Problem *problem = &imported->problem;
    AUTO(CaseSet) cases = {0};
    AUTO(Submissions) found = {0};
    AUTO(Assessments) accepted = {0};
    const Assessment *quickest = NULL;
    int64_t slowest = 0;

    if (!cases_open(&cases, roles->problem->cases, CASES_READ, roles->host->observer, err) ||
        !submissions_find_filed(&found, roles, "accepted", err) ||
        !matrix_run(&(Matrix){roles, &cases, .skip = SKIP_AFTER_FAILURE}, &found, &accepted, err))
        return false;
    FOR_EACH (solution, &accepted) {
        if (solution->result.verdict != VERDICT_AC) {
            LEAVE_OUT(imported, "%s gets %s: %.*s",
                      path_below(solution->submission.path, draft->folder),
                      verdict_code(solution->result.verdict),
                      (int)strcspn(solution->result.message, "\n"), solution->result.message);
            continue;
        }
        slowest = MAX(slowest, result_peak(&solution->result).cpu);
        quickest = is_quicker(solution, quickest) ? solution : quickest;
    }
    if (!problem->limits.time && !quickest)
        return error_usage(err,
                           "%s gives no time limit, and none of its accepted solutions passes here "
                           "to derive one from%s%s; "
                           "put the seconds in a file .timelimit",
                           imported->origin, accepted.count ? ": " : "",
                           accepted.count ? imported->left_out.items[imported->left_out.count - 1]
                                          : "");
    if (!problem->limits.time) {
        if (!time_failing(roles, rule, &cases, &slowest, err))
            return false;
        double steps = MAX(ceil(to_seconds(slowest) * rule->multiplier / rule->resolution), 1);
        problem->limits.time = llround(steps * rule->resolution * SECOND);
        buf_append(&draft->settings, str("# The time limit is derived from the solutions.\n"));
    }
    if (quickest && problem->kind->has_output) {
        Strings sources = {0};
        strings_add(&sources, path_below(quickest->submission.path, draft->folder));
        problem->programs[ROLE_REFERENCE].sources = strings_keep(&imported->arena, sources);
    }
    return true;
}

/* With the paths that the files have in the package, for the draft will be gone. */
static bool blame_package(const Imported *imported, const Draft *draft, Error *err)
{
    AUTO(Text) generator = text_format("generator/%s/", draft->name);
    AUTO(Text) reference = text_format("reference/%s/", draft->name);
    AUTO(Text) shorter = text_replace(err->message, generator, "");
    AUTO(Text) message = text_replace(shorter, reference, "");

    return error_set(err, err->kind, "%s: %s", imported->origin, message);
}

static bool try_draft(Imported *imported, Draft *draft, const Host *host, Error *err)
{
    AUTO(Config) config = {0};
    /* What is left out has been noted already, under the package's own names. */ const Observer
        observer = {host->observer->progress, host->observer->note, SILENT_OBSERVER.warn};
    AUTO(Host) trial_host = {.config = &config, .observer = &observer, .jobs = host->jobs};
    AUTO(Strings) layers = sandbox_layers(&host->sandbox);
    const Problem *drafted;

    Problem tried = imported->problem;
    tried.limits.time = tried.limits.time ? tried.limits.time : DERIVING_LIMIT;
    if (!draft_write_config(draft, &tried, err) || !config_load(&config, draft->folder, err) ||
        !config_problem(&config, draft->name, &drafted, err))
        return error_wrap(err, "%s", imported->origin);
    config.languages = host->config->languages;
    AUTO(Roles) roles = {.host = &trial_host, .problem = drafted};
    if (!host_open(&trial_host, layers.count, &host->sandbox.hidden, err))
        return false;
    if (!roles_prepare(&roles, ROLE_BIT(ROLE_VALIDATOR) | JUDGING_ROLES, err))
        return blame_package(imported, draft, err);
    return study_accepted(imported, draft, &roles, err);
}

bool import_into_draft(Imported *imported, Draft *draft, const Host *host, Error *err)
{
    FOR_EACH (file, &imported->files)
        if (!draft_copy(draft, file->kind, file->path, file->location, err))
            return false;
    if (!try_draft(imported, draft, host, err))
        return false;
    problem_write(&imported->problem, &draft->settings);
    return true;
}
