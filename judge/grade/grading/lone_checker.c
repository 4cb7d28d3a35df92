#include "grade/grading/lone_checker.h"

#include "grade/submission/build.h"
#include "run/trial/convention.h"
#include "run/trial/probe.h"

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

static bool has_outputs(const Specimens *specimens)
{
    FOR_EACH (specimen, specimens)
        if (specimen->is_ready && specimen->output.size)
            return true;
    return false;
}

/* The program has no folder if the submission cannot be built. */
static bool build(Roles *roles, const Submissions *list, size_t number, Program *program,
                  Error *err)
{
    Submission borrowed = list->items[number];

    return !borrowed.language || submission_build(roles->host, &borrowed, program, err);
}

bool lone_interactor_try(Roles *roles, const CaseSet *cases, const Submissions *list, Error *err)
{
    AUTO(Specimens) specimens = {0};

    for (size_t i = 0; i < list->count && probe_suits_interactor(roles); i++) {
        AUTO(Program) program = {0};
        if (!build(roles, list, i, &program, err))
            return false;
        if (program.folder)
            return specimens_add_stored(&specimens, roles, cases, err) &&
                   probe_interactor(roles, &program, &specimens, err);
    }
    return true;
}

bool lone_checker_try(Roles *roles, const CaseSet *cases, const Submissions *list, Error *err)
{
    AUTO(Specimens) specimens = {0};

    if (!roles_prepare(roles, JUDGING_ROLES, err) ||
        !specimens_add_stored(&specimens, roles, cases, err))
        return false;
    specimens.origin = OUTPUTS_OF_PROGRAM;
    for (size_t i = 0; i < list->count && !has_outputs(&specimens); i++) {
        AUTO(Program) program = {0};
        if (!build(roles, list, i, &program, err) ||
            (program.folder && !add_outputs(roles, &program, &specimens, err)))
            return false;
    }
    return convention_try_checker(roles, &specimens, err) &&
           (!checker_accepts_anything(roles, &specimens.items->item) ||
            error_usage(err, "%s has no answers, and without one the checker accepts any output",
                        roles->problem->cases));
}
