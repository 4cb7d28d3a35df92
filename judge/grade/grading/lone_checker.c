#include "grade/grading/lone_checker.h"

#include "grade/submission/build.h"
#include "run/trial/convention.h"

static bool add_outputs(Roles *roles, const Program *program, Specimens *specimens, Error *err)
{
    AUTO(Runner) runner = {0};

    runner_init(&runner, roles->host, program, roles->problem->limits);
    FOR_EACH (specimen, specimens) {
        if (!runner_run_case(&runner, roles->problem, NULL, &specimen->item, err))
            return false;
        blob_copy(&specimen->output, &runner.output);
        specimen->is_ready = run_exited_with(&runner.facts, 0);
        if (runner.facts.stop)
            break;
    }
    return true;
}

bool lone_checker_try(Roles *roles, const CaseSet *cases, const Submissions *list, Error *err)
{
    AUTO(Specimens) specimens = {0};
    AUTO(Program) program = {0};

    if (!roles_prepare(roles, JUDGING_ROLES, err) ||
        !specimens_add_stored(&specimens, roles, cases, err))
        return false;
    specimens.origin = OUTPUTS_OF_PROGRAM;
    for (size_t i = 0; i < list->count && !program.folder; i++) {
        Submission borrowed = list->items[i];
        program_free(&program);
        program = (Program){0};
        if (borrowed.language && !submission_build(roles->host, &borrowed, &program, err))
            return false;
    }
    return (!program.folder || add_outputs(roles, &program, &specimens, err)) &&
           convention_try_checker(roles, &specimens, err) &&
           (!checker_accepts_anything(roles, &specimens.items->item) ||
            error_usage(err, "%s has no answers, and without one the checker accepts any output",
                        roles->problem->cases));
}
