#include "cli/debug.h"

#include "base/clock.h"
#include "generate/stale.h"
#include "grade/results/assessment.h"
#include "grade/submission/programs.h"
#include "report/debugging.h"
#include "run/problem/load_case.h"
#include "run/problem/stated.h"
#include "search/debug/debug.h"
#include "search/engine/certainty.h"
#include "search/stress/case_samples.h"
#include "search/stress/finding.h"
#include "search/stress/statement_samples.h"

#define DEFAULT_TIME (30 * SECOND)

bool run_debug(Invocation *call, Error *err)
{
    const Options *given = &call->options;
    DebugOptions options = {budget_of(given->time ? given->time : DEFAULT_TIME),
                            given->seed < 0 ? 1 : given->seed, .keeps_secrets = false};
    AUTO(CaseSet) cases = {0};
    AUTO(CaseSamples) samples = {0};
    AUTO(Submissions) found = {0};
    AUTO(Assessments) built = {0};
    AUTO(Debugging) result = {0};

    if (!open_problem(call, err))
        return false;
    if (call->operands.count != 1)
        return usage_error(call, err);
    bool generates = problem_generates(&call->problem);
    if (!call->problem.cases && !generates)
        return error_usage(err, "without a PROBLEM, debug needs --cases PATH, or --ref FILE with "
                                "--statement FILE or --input DESCRIPTION");
    if (call->problem.cases && (!roles_open_cases(&call->roles, &cases, err) ||
                                ((cases.cases.count || !generates) &&
                                 !answers_require_current(&call->roles, &cases, err))))
        return false;
    cases_warn(&cases, call->host.observer);
    if (!given->cases &&
        !problem_take_stated(&call->problem, &call->roles, &call->config.arena, err))
        return false;
    if (given->cases && cases.cases.count &&
        (given->reference || options_describe_input(given) || given->validator) &&
        !case_samples_open(&samples, &call->roles, err))
        return false;
    note_several_answers(call);
    call->problem.comparison = comparison_for_certainty(&call->problem);
    SamplesOfStatement stated = {.list = &call->statement.read.page.samples,
                                 .others = &samples.samples,
                                 .drops_answers = call->problem.checker_needed};
    statement_samples_open(&stated, call->statement.file.name, &call->config.arena);
    options.samples = stated.all.count ? &stated.all : NULL;
    options.first = &stated.own;
    if (!submissions_find_one(&found, &call->roles, take_operand(call), err) ||
        !build_with_roles(&call->roles, found.items, ~ROLE_BIT(ROLE_TRACER), err) ||
        !assessments_build(&built, &found, &call->host, err))
        return false;
    if (built.items[0].result.fault)
        return error_judge(err, "%s: %s", built.items[0].submission.path,
                           built.items[0].result.fault);
    if (built.items[0].program.folder && !debug_run(&call->roles, cases.cases.count ? &cases : NULL,
                                                    built.items, &options, &result, err))
        return false;
    if (given->json)
        debugging_print_json(&call->roles, built.items, &result);
    else
        debugging_print_text(&call->problem, built.items, &result);
    call->status = result.is_found || !built.items[0].program.folder;
    return true;
}
