#include "cli/mutation.h"

#include "base/clock.h"
#include "generate/stale.h"
#include "report/mutation.h"
#include "run/problem/guess.h"
#include "run/problem/load_case.h"
#include "search/mutation/harden.h"

#define HARDEN_TIME (60 * SECOND)

bool run_mutate(Invocation *call, Error *err)
{
    AUTO(CaseSet) cases = {0};
    AUTO(MutationTest) test = {.triages = true};
    AUTO(Text) path = NULL;

    if (!open_problem(call, err) || !roles_open_cases(&call->roles, &cases, err) ||
        !answers_require_current(&call->roles, &cases, err))
        return false;
    cases_warn(&cases, call->host.observer);
    if (call->operands.count)
        path = text_copy(take_operand(call));
    else if (!mutate_default_path(&call->roles, &path, err))
        return false;
    if (!path)
        return error_usage(err, "%s has no accepted solution in C, C++ or Python; name a FILE",
                           call->problem.name);
    if (!mutate_run(&call->roles, &cases, path, &test, err))
        return false;
    if (call->options.json)
        mutation_test_print_json(&call->roles, &test);
    else
        mutation_test_print_text(&test);
    call->status = test.counts[MUTANT_SURVIVED] > 0;
    return true;
}

bool run_harden(Invocation *call, Error *err)
{
    const Options *given = &call->options;
    Budget budget = budget_of(given->time);

    if (!open_problem(call, err) ||
        !problem_guess(&call->problem, &call->roles, &call->config.arena, err))
        return false;
    HardenOptions options = {take_operand(call),
                             seed_or_fresh(call),
                             budget,
                             given->time || given->count ? 0 : HARDEN_TIME,
                             given->count,
                             given->dry_run,
                             given->no_feedback};
    AUTO(Hardening) hardening = {.roles = &call->roles, .options = &options};
    if (!harden_run(&hardening, err))
        return false;
    (given->json ? hardening_print_json : hardening_print_text)(&hardening);
    call->status = hardening.dissenter || hardening.passing.count;
    return true;
}
