#include "problem/role_program.h"

#include "config/values.h"

#include <sys/wait.h>
#include <unistd.h>

void actor_claim(Actor *actor, Host *host, int64_t time_limit)
{
    pid_t self = getpid();

    if (actor->owner == self)
        return;
    actor->owner = self;
    fd_close(&actor->channel);
    runner_init(&actor->runner, host, &actor->program,
                (Limits){time_limit, 2048 * MIB, 1024 * MIB, false});
}

bool actor_failure(const Actor *actor, Error *err)
{
    enum { SHOWN = 800 };
    const RunFacts *facts = &actor->runner.facts;
    AUTO(Text) ending = run_describe_ending(facts);
    AUTO(Text) limit = format_duration(actor->runner.limits.time);
    Str log = str_trim(run_log(facts));
    AUTO(Text) tail = str_copy(str_skip(log, log.length - MIN(log.length, SHOWN)));
    AUTO(Text) said = program_reword(&actor->program, tail);

    if (facts->stop == STOP_CPU || facts->stop == STOP_WALL || facts->stop == STOP_ASKED)
        return error_judge(err, "it did not finish within %s (role_time_limit)", limit);
    return error_judge(err, "%s%s%s", ending, *said ? "\n" : "", said);
}

bool actor_run(Actor *actor, const Strings *arguments, const Blob *input, Error *err)
{
    const RunFacts *facts = &actor->runner.facts;

    return runner_run(&actor->runner, arguments, input, err) &&
           ((!facts->stop && WIFEXITED(facts->status)) || actor_failure(actor, err));
}

bool actor_run_for_output(Actor *actor, const Strings *arguments, const Blob *input, Blob *output,
                          Error *err)
{
    if (!actor_run(actor, arguments, input, err))
        return false;
    blob_swap(output, &actor->runner.output);
    return run_exited_with(&actor->runner.facts, 0) || actor_failure(actor, err);
}

bool actor_blame(const Actor *actor, Role role, Error *err)
{
    return error_wrap(err, "the %s %s failed", ROLE_NAMES[role], actor->spec->sources.items[0]);
}

bool actor_is_testlib(const Actor *actor)
{
    const char *convention = actor->spec->convention;
    return convention ? !strcmp(convention, "testlib") : actor->source.testlib;
}

void actor_rest(Actor *actor)
{
    if (actor->owner != getpid())
        return;
    fd_close(&actor->channel);
    runner_close(&actor->runner);
}

void actor_free(Actor *actor)
{
    actor_rest(actor);
    buf_free(&actor->bytes);
    program_free(&actor->program);
    source_free(&actor->source);
}
