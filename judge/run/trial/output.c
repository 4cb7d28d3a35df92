#include "run/trial/output.h"

#include "run/trial/compare.h"
#include "run/trial/effects.h"

bool output_judge(Roles *roles, const Case *item, const Blob *output, Ruling *ruling, Error *err)
{
    if (problem_has(roles->problem, ROLE_CHECKER))
        return roles_check(roles, item, output, ruling, err);
    bool compared = compare_texts(problem_comparison(roles->problem, &item->settings),
                                  &item->answer, output, &ruling->right, &ruling->reason, err);
    buf_set(&ruling->for_team, buf_view(&ruling->reason));
    return compared;
}

bool reference_judge(Roles *roles, const Case *item, const Blob *output, Ruling *ruling, Error *err)
{
    return output_judge(roles, item, output, ruling, err) &&
           (!ruling->right || !item->extras.kinds ||
            effects_judge(roles->problem, item, &roles_prepared(roles, ROLE_REFERENCE)->runner,
                          ruling, &(Difference){0}, err));
}

/* A log may be the program's answers, which must match, or a count of queries, which need not. */
static bool judge_doubted_log(Roles *roles, const Case *item, const Blob *log, Ruling *ruling,
                              Error *err)
{
    const RoleProgram *interactor = roles_prepared(roles, ROLE_INTERACTOR);
    bool has_answer = item->answer.size;

    return output_judge(roles, item, log, ruling, err) &&
           (ruling->right ||
            error_usage(err,
                        "the interactor %s accepts, but leaves a log for a checker%s. Give "
                        "--checker FILE, or --compare tokens%s if the log must match, or --compare "
                        "any if the interactor alone judges",
                        interactor->spec->sources.items[0],
                        has_answer ? ", which is not the answer" : "",
                        has_answer ? "" : " and --ref FILE"));
}

bool interactor_log_judge(Roles *roles, const Case *item, const Blob *log, Ruling *ruling,
                          Error *err)
{
    const Problem *problem = roles->problem;

    if (!ruling->right)
        return true;
    if (problem->programs[ROLE_INTERACTOR].is_on_trial && log->size &&
        !problem_has(problem, ROLE_CHECKER) &&
        (problem->doubts_log || (!item->answer.size && !problem->comparison.any)))
        return judge_doubted_log(roles, item, log, ruling, err);
    if (problem_has(problem, ROLE_INTERACTOR))
        return (!log->size && !problem_has(problem, ROLE_CHECKER)) ||
               output_judge(roles, item, log, ruling, err);
    if (log->size &&
        !compare_texts(&(Comparison){0}, &item->answer, log, &ruling->right, &ruling->reason, err))
        return false;
    return ruling->right ||
           error_judge(
               err,
               "the interactor %s leaves a log for a checker, which is not the answer (%s); name "
               "it as the `interactor`, and give a `checker` or `compare` for the log",
               problem->programs[ROLE_CHECKER].sources.items[0], buf_text(&ruling->reason));
}
