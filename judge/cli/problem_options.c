#include "cli/problem_options.h"

#include "workspace/config/values.h"

static void recast(Problem *problem, Role role, const char *const *path)
{
    if (*path)
        problem->programs[role] = (ProgramSpec){.sources = {(char **)path, 1, 0}};
}

bool problem_apply_options(Problem *problem, const Options *options, Arena *arena, Error *err)
{
    (void)arena;
    Comparison *comparison = &problem->comparison;

    problem->limits.time = options->time_limit ? options->time_limit : problem->limits.time;
    problem->limits.memory = options->memory_limit ? options->memory_limit : problem->limits.memory;
    problem->limits.output = options->output_limit ? options->output_limit : problem->limits.output;
    problem->cases = options->cases ? options->cases : problem->cases;
    if (options->generator || options->input) /* The plan is for another generator. */
        memset(&problem->tests, 0, sizeof problem->tests);
    if (options->input) {
        problem->programs[ROLE_GENERATOR] = problem->programs[ROLE_EDITOR] = (ProgramSpec){0};
    }
    recast(problem, ROLE_GENERATOR, &options->generator);
    recast(problem, ROLE_REFERENCE, &options->reference);
    recast(problem, ROLE_VALIDATOR, &options->validator);
    recast(problem, ROLE_CHECKER, &options->checker);
    if (!options->tolerance)
        return true;
    if (!parse_decimal(str(options->tolerance), &comparison->absolute) || comparison->absolute < 0)
        return error_usage(err, "--tolerance takes a number such as 1e-6, not \"%s\"",
                           options->tolerance);
    comparison->relative = comparison->absolute;
    comparison->floats = true;
    comparison->exact = false;
    return true;
}
