#include "run/trial/test_run.h"

#include "run/problem/driven.h"
#include "run/trial/effects.h"
#include "run/trial/facts.h"
#include "workspace/cases/names.h"
#include "workspace/cases/test_split.h"
#include "workspace/config/values.h"

/* Watching makes printing slow, and that must cost no test. So only a run that is too slow without
 * the report as well is too slow. */
static bool run_for_report(const Problem *problem, Runner *runner, const Case *item, Error *err)
{
    AUTO(Runner) ordinary = {0};

    runner_want_report(runner, !problem->rules.output_file);
    if (!runner_run_case(runner, problem, NULL, item, err))
        return false;
    if (!runner->watch.wants_report || judge_facts(runner, STATUS_ANY) != VERDICT_TLE)
        return true;
    runner_init(&ordinary, runner->host, runner->program, problem->limits);
    ordinary.limits = runner->limits;
    ordinary.limits.output += ROOM_FOR_MARKS;
    ordinary.preamble = runner->preamble;
    if (!runner_run_case(&ordinary, problem, NULL, item, err))
        return false;
    Verdict verdict = judge_facts(&ordinary, STATUS_ANY);
    if (verdict != VERDICT_AC && verdict != VERDICT_RE)
        return true;
    runner->facts = ordinary.facts;
    return driven_run_again(problem, runner, item, err);
}

static bool has_secret_test(const Problem *problem, const Case *item, const TestReport *expected)
{
    for (size_t i = 0; i < expected->count && item->stem; i++) {
        AUTO(Text) name = test_case_name(item->stem, expected, i);
        if (!case_is_public(&problem->groups, name))
            return true;
    }
    return !item->stem;
}

/* How much a run leaks may be a secret test's value. */
static void describe(TestRun *self, const Runner *runner, const LeakCheck *leak_check)
{
    const char *leaks = buf_text(&self->leaks[FOR_JUDGES]);
    Verdict verdict = self->run.verdict == VERDICT_AC ? VERDICT_RE : self->run.verdict;

    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
        buf_set(&self->endings[audience], str(self->run.left_early ? LEFT_EARLY ", with " : ""));
        failure_describe(runner, verdict, audience, &self->endings[audience]);
    }
    buf_set(&self->leaks[FOR_AUTHOR], str(leaks));
    if (*leaks && leak_check->has_leak && self->has_secret_test) {
        buf_set(&self->leaks[FOR_AUTHOR], str(LEAK_START "memory"));
        leak_append_place(leak_check, &self->leaks[FOR_AUTHOR]);
    }
}

/* Unity exits with the number of its failures, so any status is orderly. */
static bool run_driver(TestRun *self, Roles *roles, Runner *runner, LeakCheck *leak_check,
                       const Case *item, Error *err)
{
    const Problem *problem = roles->problem;
    const RunFacts *facts = &runner->facts;
    DriverRun *run = &self->run;
    int wanted = case_status(problem, item);

    if (!driven_require_report(problem, runner->program, err) ||
        !run_for_report(problem, runner, item, err))
        return false;
    test_report_free(&run->printed);
    *run = (DriverRun){judge_facts(runner, STATUS_ANY),
                       .exited_well = wanted == STATUS_ANY || run_exited_with(facts, wanted)};
    test_report_read(&run->printed, blob_view(&runner->output));
    buf_resize(&self->leaks[FOR_JUDGES], 0);
    if (run->verdict == VERDICT_AC &&
        (!driven_left_early(roles, runner, item, &run->left_early, err) ||
         !leak_check_run(leak_check, runner, problem, item, &self->leaks[FOR_JUDGES], err)))
        return false;
    self->has_secret_test = has_secret_test(problem, item, &self->expected);
    describe(self, runner, leak_check);
    self->outcome = (Outcome){run->verdict, (int32_t)(facts->memory / KIB), facts->cpu, facts->wall,
                              .score = 0};
    self->stem = item->test ? item->stem : NULL;
    return true;
}

bool test_run_update(TestRun *self, Roles *roles, Runner *runner, LeakCheck *leak_check,
                     const Case *item, Error *err)
{
    if (self->stem && item->test && !strcmp(self->stem, item->stem))
        return true;
    self->stem = NULL;
    test_report_free(&self->expected);
    tests_expected(&self->expected, roles->problem, &item->answer);
    return !self->expected.count || run_driver(self, roles, runner, leak_check, item, err);
}

Outcome test_run_judge(const TestRun *self, size_t test, Audience audience, Buf *message)
{
    DriverTelling telling = {buf_view(&self->endings[audience]), buf_view(&self->leaks[audience]),
                             audience == FOR_JUDGES || !self->has_secret_test};
    Outcome outcome = self->outcome;

    outcome.verdict = driver_judge(&self->run, &self->expected, test, telling, message);
    outcome.score = outcome.verdict == VERDICT_AC;
    Digest said = hash_of(buf_view(message));
    outcome.signature = outcome.verdict == VERDICT_WA ? digest_number(&said) : 0;
    return outcome;
}

void test_run_free(TestRun *self)
{
    test_report_free(&self->expected);
    test_report_free(&self->run.printed);
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
        buf_free(&self->endings[audience]);
        buf_free(&self->leaks[audience]);
    }
    self->stem = NULL;
}
