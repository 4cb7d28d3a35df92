#include "run/trial/facts.h"

#include "run/trial/effects.h"

#include <signal.h>
#include <sys/wait.h>

bool ran_out_of_heap(const Runner *runner)
{
    return !runner->facts.stop && runner_logged(runner, &runner->program->language->out_of_memory);
}

Verdict judge_facts(const Runner *runner, int wanted_status)
{
    const RunFacts *facts = &runner->facts;

    if (facts->memory > runner->limits.memory ||
        (ran_out_of_heap(runner) && !run_exited_with(facts, 0)))
        return VERDICT_MLE;
    if (facts->cpu > runner->limits.time || facts->stop == STOP_CPU || facts->stop == STOP_WALL)
        return run_lacked_a_process(facts) ? VERDICT_RE : VERDICT_TLE;
    if (runner->output.size > (size_t)runner->limits.output ||
        (WIFSIGNALED(facts->status) && WTERMSIG(facts->status) == SIGXFSZ))
        return VERDICT_OLE;
    return ending_is_orderly(facts, wanted_status) ? VERDICT_AC : VERDICT_RE;
}
