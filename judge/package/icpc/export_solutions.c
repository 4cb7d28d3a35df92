#include "package/icpc/export_solutions.h"

#include "base/clock.h"
#include "package/icpc/about.h"
#include "package/icpc/export_expectations.h"
#include "package/imported.h"
#include "run/problem/load_case.h"
#include "run/trial/trial.h"

#include <math.h>

/* The format counts memory and output limits as crashes. */
static const char *folder_of_verdict(Verdict verdict)
{
    static const char *const folders[VERDICT_COUNT] = {[VERDICT_AC] = "accepted",
                                                       [VERDICT_WA] = "wrong_answer",
                                                       [VERDICT_TLE] = "time_limit_exceeded",
                                                       [VERDICT_MLE] = "run_time_error",
                                                       [VERDICT_OLE] = "run_time_error",
                                                       [VERDICT_RE] = "run_time_error"};

    return folders[verdict];
}

/* By the one verdict that the package's graders make. */
static const char *legacy_folder(const Export *export, const Assessment *solution)
{
    AUTO(Arena) arena = {0};
    Outcome *outcomes = arena_allocate(&arena, export->cases.count, sizeof *outcomes);
    Strings names = {0};

    FOR_EACH (placed, &export->cases) {
        outcomes[names.count] = solution->result.outcomes[placed->index];
        strings_add(&names, placed->name);
    }
    AUTO(Scheme) scheme = scheme_of((Groups){0}, export->graders, names);
    return folder_of_verdict(scheme_overall_verdict(&scheme, outcomes));
}

/* By the kinds of failure that it has. */
static const char *current_folder(const Export *export, const Assessment *solution)
{
    const char *folder = "accepted";

    FOR_EACH (placed, &export->cases) {
        Verdict verdict = export_verdict(placed, solution);
        if (!verdict_fails(verdict))
            continue;
        if (strcmp(folder, "accepted") != 0 && strcmp(folder, folder_of_verdict(verdict)) != 0)
            return "rejected";
        folder = folder_of_verdict(verdict);
    }
    return folder;
}

/* NULL if the format has no place for it. */
static const char *folder_for(const Export *export, const Assessment *solution,
                              const SolutionCheck *check)
{
    const Scheme *scheme = &export->verified.scheme;

    if (!check->checked || solution->result.verdict == VERDICT_CE)
        return check->checked ? NULL : folder_of_verdict(check->expected);
    const char *folder = (export->legacy ? legacy_folder : current_folder)(export, solution);
    bool passes = solution->result.verdict == VERDICT_AC;
    if (strcmp(folder, "accepted") != 0 || (passes && check->expected == VERDICT_AC))
        return folder;
    double score = scheme_score(scheme, solution->result.outcomes);
    if (problem_is_scored(export->roles->problem) && score < scheme_most(scheme) &&
        (score > 0 || export->legacy))
        return "partially_accepted";
    return passes ? folder : NULL;
}

/* Solutions from several folders may come into one. */
static char *free_name(const Export *export, const char *folder, const char *given_name)
{
    AUTO(Text) name = package_file_name(given_name);

    for (int number = 1;; number++) {
        AUTO(Text) prefix = number > 1 ? text_format("%d-", number) : text_copy("");
        char *place = text_format("%s/%s%s", folder, prefix, name);
        AUTO(Text) path = text_format("%s/submissions/%s", export->folder, place);
        if (!path_exists(path))
            return place;
        free(place);
    }
}

/* `place` is below the package's submissions. */
static bool copy_solution(Export *export, const char *location, const char *place, Error *err)
{
    bool is_folder = path_is_folder(location);
    AUTO(Strings) files = {0};

    if (is_folder && !folder_walk(location, &files, err))
        return false;
    for (size_t i = 0; i < (is_folder ? files.count : 1); i++) {
        AUTO(Text) from = is_folder ? path_join(location, files.items[i]) : text_copy(location);
        AUTO(Text) to = text_format("submissions/%s%s%s", place, is_folder ? "/" : "",
                                    is_folder ? files.items[i] : "");
        if (!export_copy(export, to, from, err))
            return false;
    }
    return true;
}

/* Adds its entry to those of submissions.yaml. */
static bool put_solution(Export *export, const Assessment *solution, const char *folder,
                         json_t *rules, Error *err)
{
    AUTO(Text) place = free_name(export, folder, path_name(solution->submission.path));
    AUTO(Json) entry = export_expectations(export, solution);

    about_export_solution(
        export, path_below(solution->submission.path, export->roles->problem->submissions), entry);
    if (json_object_size(entry))
        json_put(rules, place, json_incref(entry));
    return copy_solution(export, solution->submission.location, place, err);
}

static bool export_set_aside(Export *export, json_t *rules, Error *err)
{
    const Problem *problem = export->roles->problem;

    FOR_EACH (name, &problem->package.set_aside) {
        AUTO(Text) path = path_join(problem->submissions, *name);
        AUTO(Text) parent = path_parent(*name);
        AUTO(Text) folder = package_file_name(parent);
        bool is_checked = false;
        FOR_EACH (solution, &export->verified.solutions)
            is_checked |= !strcmp(solution->submission.location, path);
        if (is_checked || !path_exists(path))
            continue;
        LEAVE_OUT(export, "%s cannot be run here, so it is exported as it was imported, unchecked",
                  path);
        AUTO(Text) place = free_name(export, folder, path_name(*name) + (*path_name(*name) == '.'));
        AUTO(Json) entry = json_object();
        about_export_solution(export, *name, entry);
        if (json_object_size(entry))
            json_put(rules, place, json_incref(entry));
        if (!copy_solution(export, path, place, err))
            return false;
    }
    return true;
}

/* They limit address space, and neither Node nor Go starts in less than a gigabyte of that. */
static bool legacy_tools_lack(const Export *export, const Language *language)
{
    bool reserves = !strcmp(language->name, "javascript") || !strcmp(language->name, "go");

    return !strcmp(language->name, "typescript") ||
           (reserves && export->roles->problem->limits.memory < 1024 * MIB);
}

static void settle_limit(Export *export, const char *const *folders, TimeMargins *margins)
{
    const Verification *verified = &export->verified;
    const Strings *timed = STRINGS("accepted", "wrong_answer", "run_time_error");

    for (size_t i = 0; i < verified->solutions.count; i++)
        if (folders[i] &&
            (export->legacy ? !strcmp(folders[i], "accepted") : strings_contain(timed, folders[i])))
            margins->slowest =
                MAX(margins->slowest, result_peak(&verified->solutions.items[i].result).cpu);
    margins->limit = export->roles->problem->limits.time;
    if (2 * margins->slowest <= margins->limit)
        return;
    margins->limit = llround(ceil(to_seconds(2 * margins->slowest))) * SECOND;
    LEAVE_OUT(export,
              "the time limit is raised to %g s: a package has one for all languages, and it must "
              "be twice the slowest run that may not time out",
              to_seconds(margins->limit));
}

/* Only the cases that it timed out on or skipped are run again. */
static bool times_out(Export *export, const Assessment *solution, int64_t limit, bool *does,
                      Error *err)
{
    Problem problem = *export->roles->problem;
    AUTO(Roles) roles = {export->roles->host, .problem = &problem};
    const CaseSet *cases = &export->verified.cases;
    AUTO(Trial) trial = {0};

    problem.limits.time = limit;
    problem.limits.same_for_all = true;
    trial_init(&trial, &roles, &solution->program, problem.limits);
    *does = !solution->program.folder || result_peak(&solution->result).cpu > limit;
    for (size_t i = cases->cases.count; i-- && !*does;) {
        Verdict verdict = solution->result.outcomes[i].verdict;
        AUTO(Case) item = {0};
        Outcome outcome;
        if (verdict != VERDICT_TLE && verdict != VERDICT_SK)
            continue;
        if (!case_load(&roles, cases, &cases->cases.items[i], &item, err) ||
            !trial_run(&trial, &item, &outcome, err))
            return false;
        *does = outcome.verdict == VERDICT_TLE;
    }
    return true;
}

/* Takes the folder from a solution that does not time out in the package. */
static bool check_margin(Export *export, const Assessment *solution, const char **folder,
                         TimeMargins *margins, Error *err)
{
    bool clearly, at_all = true;

    if (!times_out(export, solution,
                   llround(export_timeout_margin(export) * (double)margins->limit), &clearly,
                   err) ||
        (!clearly && !times_out(export, solution, margins->limit, &at_all, err)))
        return false;
    if (!at_all)
        LEAVE_OUT(export, "%s is left out: it does not time out under the package's limit",
                  solution->submission.path);
    else if (!clearly)
        LEAVE_OUT(export,
                  "%s only just times out, so the package asks for no margin above its limit",
                  solution->submission.path);
    margins->is_narrow |= at_all && !clearly;
    *folder = at_all ? *folder : NULL;
    return true;
}

bool export_solutions(Export *export, TimeMargins *margins, Error *err)
{
    Verification *verified = &export->verified;
    const char **folders =
        arena_allocate(&verified->arena, verified->solutions.count, sizeof *folders);
    AUTO(Json) rules = json_object();
    bool has_accepted = false;

    for (size_t i = 0; i < verified->solutions.count; i++) {
        const Assessment *solution = &verified->solutions.items[i];
        const char *folder = folder_for(export, solution, &verified->checks[i]);
        if (folder && !(export->legacy && legacy_tools_lack(export, solution->submission.language)))
            folders[i] = folder;
        else
            LEAVE_OUT(
                export, "%s is left out: %s", solution->submission.path,
                folder ? "verifyproblem cannot run its language within this memory limit, or at all"
                       : "the format has no folder for it");
    }
    settle_limit(export, folders, margins);
    for (size_t i = 0; i < verified->solutions.count; i++) {
        const Assessment *solution = &verified->solutions.items[i];
        has_accepted |= str_is(str(folders[i]), "accepted");
        if ((str_is(str(folders[i]), "time_limit_exceeded") &&
             !check_margin(export, solution, &folders[i], margins, err)) ||
            (folders[i] && !put_solution(export, solution, folders[i], rules, err)))
            return false;
    }
    if (!has_accepted)
        return error_usage(err, "a package needs an accepted solution, and %s/accepted has none",
                           export->roles->problem->submissions);
    return export_set_aside(export, rules, err) &&
           (!json_object_size(rules) ||
            export_put_yaml(export, "submissions/submissions.yaml", json_incref(rules), err));
}
