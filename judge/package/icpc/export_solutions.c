#include "package/icpc/export_solutions.h"

#include "base/clock.h"
#include "package/imported.h"
#include "problem/load_case.h"
#include "trial/trial.h"

#include <math.h>

/* The format counts memory and output limits as crashes. */
typedef struct {
    bool wrong, slow, crashes;
} Failures;

static Failures failures_of(const Assessment *solution, size_t case_count)
{
    Failures seen = {0};

    for (size_t i = 0; i < case_count; i++) {
        Verdict verdict = solution->result.outcomes[i].verdict;
        seen.wrong |= verdict == VERDICT_WA;
        seen.slow |= verdict == VERDICT_TLE;
        seen.crashes |= verdict == VERDICT_RE || verdict == VERDICT_MLE || verdict == VERDICT_OLE;
    }
    return seen;
}

/* NULL if the format has no place for it. */
static const char *folder_for(const Export *export, const Assessment *solution,
                              const SolutionCheck *check)
{
    const Verification *verified = &export->verified;
    Failures seen = failures_of(solution, verified->cases.cases.count);
    Verdict verdict = check->checked ? solution->result.verdict : check->expected;
    double score = scheme_score(&verified->scheme, solution->result.outcomes);

    if (verdict == VERDICT_AC || verdict == VERDICT_CE || verdict == VERDICT_NONE)
        return verdict == VERDICT_AC ? "accepted" : NULL;
    if (export->legacy && score > 0)
        return "partially_accepted";
    if (!export->legacy && seen.wrong + seen.slow + seen.crashes > 1)
        return "rejected";
    if (seen.crashes || (verdict != VERDICT_WA && verdict != VERDICT_TLE))
        return "run_time_error";
    return seen.slow || verdict == VERDICT_TLE ? "time_limit_exceeded" : "wrong_answer";
}

static bool copy_solution(Export *export, const char *location, const char *folder,
                          const char *given_name, Error *err)
{
    bool is_folder = path_is_folder(location);
    AUTO(Text) name = package_file_name(given_name);
    AUTO(Strings) files = {0};

    if (is_folder && !folder_walk(location, &files, err))
        return false;
    for (size_t i = 0; i < (is_folder ? files.count : 1); i++) {
        AUTO(Text) from = is_folder ? path_join(location, files.items[i]) : text_copy(location);
        AUTO(Text) to = text_format("submissions/%s/%s%s%s", folder, name, is_folder ? "/" : "",
                                    is_folder ? files.items[i] : "");
        if (!export_copy(export, to, from, err))
            return false;
    }
    return true;
}

static bool export_set_aside(Export *export, Error *err)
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
        if (!copy_solution(export, path, folder, path_name(*name) + (*path_name(*name) == '.'),
                           err))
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

    if (!times_out(export, solution, export->legacy ? 2 * margins->limit : 3 * margins->limit / 2,
                   &clearly, err) ||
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
        const Submission *submission = &verified->solutions.items[i].submission;
        has_accepted |= str_is(str(folders[i]), "accepted");
        if ((str_is(str(folders[i]), "time_limit_exceeded") &&
             !check_margin(export, &verified->solutions.items[i], &folders[i], margins, err)) ||
            (folders[i] && !copy_solution(export, submission->location, folders[i],
                                          path_name(submission->path), err)))
            return false;
    }
    return has_accepted
               ? export_set_aside(export, err)
               : error_usage(err, "a package needs an accepted solution, and %s/accepted has none",
                             export->roles->problem->submissions);
}
