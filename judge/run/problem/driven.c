#include "run/problem/driven.h"

#include "workspace/cases/test_report.h"

#include <inttypes.h>
#include <sys/wait.h>

bool driven_require_report(const Problem *problem, const Program *program, Error *err)
{
    return !program->has_driver || problem->rules.output_file ||
           language_can(program->language, ABILITY_DRIVERS) ||
           error_usage(err,
                       "in %s, a driver's report cannot be told from what a student prints; have "
                       "the driver write it to a file, and name that as `output_file`",
                       program->language->title);
}

static bool run(const Problem *problem, RoleProgram *reference, const Case *item, bool for_report,
                Error *err)
{
    const RunFacts *facts = &reference->runner.facts;

    runner_want_report(&reference->runner, for_report);
    return runner_run_case(&reference->runner, problem, &reference->spec->arguments, item, err) &&
           ((!facts->stop && WIFEXITED(facts->status)) || role_program_failure(reference, err));
}

static bool check_report(TestReport *report, Error *err)
{
    if (report->planned > (int64_t)report->count)
        return error_usage(err, "the driver plans %" PRId64 " tests, and reports on %zu",
                           report->planned, report->count);
    test_report_drop_skipped(report);
    FOR_EACH (test, report)
        if (test->state == TEST_FAILED)
            return error_usage(err, "it does not pass the driver's test %zu%s%s%s%s",
                               (size_t)(test - report->items) + 1, *test->name ? ", " : "",
                               test->name, *test->details ? ": " : "", test->details);
    return report->count || error_usage(err, "the driver runs no test");
}

bool driven_run_reference(const Problem *problem, RoleProgram *reference, const Case *item,
                          Error *err)
{
    const Runner *runner = &reference->runner;
    AUTO(TestReport) report = {0};

    if (!run(problem, reference, item, false, err))
        return false;
    if (!reference->program.has_driver || !problem->rules.with.count)
        return true;
    if (runner->watch.ending == ENDING_IDLE && !runner->output.size)
        return error_usage(err, "the driver runs no test: it prints nothing, and calls none of the "
                                "solution's functions");
    if (!problem_has(problem, ROLE_CHECKER))
        test_report_read(&report, blob_view(&runner->output));
    if (!report.is_report)
        return true;
    test_report_free(&report);
    if (!driven_require_report(problem, &reference->program, err) ||
        (!problem->rules.output_file && !run(problem, reference, item, true, err)))
        return false;
    test_report_read(&report, blob_view(&runner->output));
    if (!report.is_report)
        return error_usage(err, "its output is a test report, which only the driver's own code may "
                                "print, and only to the standard output that it was given");
    return check_report(&report, err);
}

bool driven_run_again(const Problem *problem, Runner *runner, const Case *item, Error *err)
{
    enum { WATCHED_SLOWDOWN = 30 };
    const int64_t limit = runner->limits.time, cpu = runner->facts.cpu, wall = runner->facts.wall;

    runner_want_report(runner, true);
    runner->limits.time *= WATCHED_SLOWDOWN;
    bool ran = runner_run_case(runner, problem, NULL, item, err);
    runner->limits.time = limit;
    runner->facts.cpu = cpu;
    runner->facts.wall = wall;
    return ran;
}

bool driven_drop_strays(Roles *roles, Runner *runner, const Case *item, Error *err)
{
    const Problem *problem = roles->problem;
    RoleProgram *reference;

    if (!runner->program->prints_unasked || item->lacks_answer || problem->rules.output_file ||
        !problem->kind->has_output || problem->passes)
        return true;
    if (!roles_program(roles, ROLE_REFERENCE, 0, &reference, err))
        return false;
    if (!reference->program.is_watched)
        return true;
    if (!run(problem, reference, item, true, err))
        return role_program_blame(reference, ROLE_REFERENCE, err);
    return !str_equal(str_trim(blob_view(&reference->runner.output)),
                      str_trim(blob_view(&item->answer))) ||
           driven_run_again(problem, runner, item, err);
}

bool driven_left_early(Roles *roles, const Runner *runner, const Case *item, bool *left_early,
                       Error *err)
{
    RoleProgram *reference;

    *left_early = runner->watch.ending == ENDING_EARLY;
    if (runner->watch.ending == ENDING_USUAL)
        return true;
    /* With nothing to go by, leaving is allowed where the case may ask for it. */
    if (!program_is_here(roles, &roles->problem->programs[ROLE_REFERENCE])) {
        *left_early &=
            !item->input.size && !item->extras.kinds && roles->problem->rules.status <= 0;
        return true;
    }
    if (!roles_program(roles, ROLE_REFERENCE, 0, &reference, err))
        return false;
    if (!reference->program.is_watched)
        return true;
    if (!driven_run_reference(roles->problem, reference, item, err))
        return role_program_blame(reference, ROLE_REFERENCE, err);
    *left_early &= reference->runner.watch.ending != ENDING_EARLY;
    return true;
}
