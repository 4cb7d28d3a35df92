#include "run/problem/role_program.h"

#include "run/pool/pool.h"
#include "run/toolchain/advice.h"
#include "workspace/config/values.h"

#include <sys/wait.h>

void role_program_claim(RoleProgram *self, Host *host, int64_t time_limit)
{
    pid_t process = pool_process();
    if (self->owner == process)
        return;
    self->owner = process;
    fd_close(&self->channel);
    runner_init(&self->runner, host, &self->program,
                (Limits){time_limit, 2048 * MIB, 1024 * MIB, false});
    self->runner.is_role = true;
    self->runner.forks_from_template =
        language_has_fork_server(host_toolchain(host, self->program.language)->language);
    /* A checker's has an input, an answer and an output. */
    self->runner.scratch_limit = 3 * self->runner.limits.output;
}

bool role_program_failure(const RoleProgram *self, Error *err)
{
    enum { SHOWN = 800 };
    const RunFacts *facts = &self->runner.facts;
    AUTO(Text) ending = run_describe_ending(facts);
    AUTO(Text) limit = format_duration(self->runner.limits.time);
    Str log = str_trim(run_log(facts));
    AUTO(Text) tail = str_copy(str_skip(log, log.length - MIN(log.length, SHOWN)));
    AUTO(Text) said = program_reword(&self->program, tail);

    if (run_lacked_a_process(facts))
        return error_judge(err, "it tries to start a process, which no program may do here%s%s",
                           *said ? "\n" : "", said);
    if (facts->stop == STOP_CPU || facts->stop == STOP_WALL || facts->stop == STOP_ASKED)
        return error_judge(err, "it did not finish within %s (role_time_limit)", limit);
    return error_judge(err, "%s%s%s%s", ending, *said ? "\n" : "", said,
                       advice_on_missing(self->program.access, log));
}

bool role_program_run(RoleProgram *self, const Strings *arguments, const Blob *input, Error *err)
{
    const RunFacts *facts = &self->runner.facts;

    return runner_run(&self->runner, arguments, input, err) &&
           ((!facts->stop && WIFEXITED(facts->status)) || role_program_failure(self, err));
}

bool role_program_run_for_output(RoleProgram *self, const Strings *arguments, const Blob *input,
                                 Blob *output, Error *err)
{
    if (!role_program_run(self, arguments, input, err))
        return false;
    blob_swap(output, &self->runner.output);
    return run_exited_with(&self->runner.facts, 0) || role_program_failure(self, err);
}

bool role_program_blame(const RoleProgram *self, Role role, Error *err)
{
    return error_wrap(err, "the %s %s failed", ROLE_NAMES[role], self->spec->sources.items[0]);
}

Convention role_program_stated_convention(const RoleProgram *self)
{
    Convention named = convention_named(self->spec->convention ? self->spec->convention : "");
    bool has_testlib = self->source.testlib || self->source.language->validates_only;

    /* One --convention is for all the programs, and testlib's is plain with more to it. */
    if (has_testlib && (!named || (named == CONVENTION_PLAIN && self->spec->is_on_trial)))
        return CONVENTION_TESTLIB;
    return named || (self->spec->is_on_trial && !self->source.kit) ? named : CONVENTION_ICPC;
}

Convention role_program_convention(const RoleProgram *self)
{
    Convention known = self->convention ? self->convention : role_program_stated_convention(self);
    return known ? known : CONVENTION_ICPC;
}

bool role_program_is_testlib(const RoleProgram *self)
{
    return role_program_convention(self) == CONVENTION_TESTLIB;
}

void role_program_rest(RoleProgram *self)
{
    if (self->owner != pool_process())
        return;
    fd_close(&self->channel);
    runner_close(&self->runner);
}

void role_program_free(RoleProgram *self)
{
    role_program_rest(self);
    buf_free(&self->bytes);
    buf_free(&self->batch.requests);
    buf_free(&self->batch.replies);
    free(self->batch.ends.items);
    strings_free(&self->served_arguments);
    program_free(&self->program);
    source_free(&self->source);
}
