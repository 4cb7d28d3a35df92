#include "cli/mutation.h"

#include "base/clock.h"
#include "generate/stale.h"
#include "report/hardening.h"
#include "report/mutation.h"
#include "run/problem/guess.h"
#include "run/problem/load_case.h"
#include "search/mutation/harden.h"

#define HARDEN_TIME (60 * SECOND)

bool run_mutate(Invocation *call, Error *err)
{
    AUTO(CaseSet) cases = {0};
    AUTO(MutationTest) test = {0};
    AUTO(Text) path = NULL;

    if (!open_problem(call, err) || !require_one_right_output(call, err) ||
        !roles_open_cases(&call->roles, &cases, err) ||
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

    if (given->one_student && !given->against)
        return error_usage(err, "--one-student says what --against is, so it needs that");
    if (!open_problem(call, err) || !require_one_right_output(call, err) ||
        !problem_guess(&call->problem, &call->roles, &call->config.arena, err))
        return false;
    HardenOptions options = {take_operand(call),
                             seed_or_fresh(call),
                             budget,
                             given->time || given->count ? 0 : HARDEN_TIME,
                             given->count,
                             given->dry_run,
                             given->no_feedback,
                             given->against,
                             .is_one_students = given->one_student};
    AUTO(HardenRun) run = {.hardening = {.roles = &call->roles, .options = &options}};
    const Hardening *hardening = &run.hardening;
    if (!harden_run(&run, err))
        return false;
    (given->json ? hardening_print_json : hardening_print_text)(&run);
    call->status = hardening->dissenter || hardening->unsolved.standing ||
                   hardening->breaches.count || run.passing.count;
    return true;
}
