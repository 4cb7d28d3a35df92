#include "package/icpc/export_solutions.h"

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

static bool export_solution(Export *export, const Assessment *solution, const char *folder,
                            Error *err)
{
    bool is_folder = path_is_folder(solution->submission.location);
    AUTO(Text) name = package_file_name(path_name(solution->submission.path));
    AUTO(Strings) files = {0};

    if (is_folder && !folder_walk(solution->submission.location, &files, err))
        return false;
    for (size_t i = 0; i < (is_folder ? files.count : 1); i++) {
        AUTO(Text) from = is_folder ? path_join(solution->submission.location, files.items[i])
                                    : text_copy(solution->submission.location);
        AUTO(Text) to = text_format("submissions/%s/%s%s%s", folder, name, is_folder ? "/" : "",
                                    is_folder ? files.items[i] : "");
        if (!export_copy(export, to, from, err))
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

bool export_solutions(Export *export, int64_t *slowest, Error *err)
{
    const Verification *verified = &export->verified;
    bool has_accepted = false;

    for (size_t i = 0; i < verified->solutions.count; i++) {
        const Assessment *solution = &verified->solutions.items[i];
        const char *folder = folder_for(export, solution, &verified->checks[i]);
        if (!folder ||
            (export->legacy && legacy_tools_lack(export, solution->submission.language))) {
            PUSH(&export->left_out, text_format("%s is left out: %s", solution->submission.path,
                                                folder ? "verifyproblem cannot run its language "
                                                         "within this memory limit, or at all"
                                                       : "the format has no folder for it"));
            continue;
        }
        has_accepted |= !strcmp(folder, "accepted");
        if (solution->result.verdict == VERDICT_AC)
            *slowest = MAX(*slowest, result_peak(&solution->result).cpu);
        if (!export_solution(export, solution, folder, err))
            return false;
    }
    return has_accepted ||
           error_usage(err, "a package needs an accepted solution, and %s/accepted has none",
                       export->roles->problem->submissions);
}
