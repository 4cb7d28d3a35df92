#include "search/engine/instrumented.h"

#include "base/interrupt.h"

bool can_instrument(Host *host, const Language *language, BuildKind kind)
{
    return compile_pattern(host_toolchain(host, language)->language, kind)->count;
}

Instrumented instrumented_of(Roles *roles, const Source *source, BuildKind kind, Limits limits)
{
    return (Instrumented){roles, source, kind, .limits = limits};
}

static bool build(Instrumented *self, Error *err)
{
    const char *purpose = self->kind == BUILD_SANITIZED ? "sanitizers" : "coverage";
    Limits limits = self->limits;

    if (!self->roles->problem->kind->has_output)
        return error_usage(err, "the problem is %s", self->roles->problem->kind->name);
    if (!can_instrument(self->roles->host, self->source->language, self->kind))
        return error_usage(err, "%s has no %s here", self->source->language->title, purpose);
    if (!program_build(&self->program, self->roles->host, self->source, self->kind, err))
        return false;
    if (self->program.complaint && self->kind == BUILD_SANITIZED &&
        !sanitizers_require(self->roles->host, self->source->language, err))
        return false;
    if (self->program.complaint)
        return error_judge(err, "it does not build with the %s:\n%s", purpose,
                           self->program.complaint);
    /* Shadow memory and the quarantine are large, and so are frames without optimisation. */
    limits.memory = 4 * limits.memory + 512 * MIB;
    trial_init(&self->trial, self->roles, &self->program, limits);
    self->trial.runner.never_in_place = self->kind == BUILD_SANITIZED; /* Its word is final. */
    self->trial.runner.forks_from_template = strings_contain(
        compile_pattern(host_toolchain(self->roles->host, self->source->language)->language,
                        self->kind),
        "{fork_server}");
    return true;
}

bool instrumented_open(Instrumented *self)
{
    Error err;

    if (!self->is_tried && self->source && !build(self, &err)) {
        if (interrupt_pending())
            return false;
        self->refusal = text_copy(err.message);
    }
    self->is_tried = true;
    return self->source && !self->refusal;
}

bool instrumented_run(Instrumented *self, const Case *item, int64_t time, Error *err)
{
    self->trial.runner.limits.time = time;
    return runner_run_case(&self->trial.runner, self->roles->problem, NULL, item, err);
}

uint64_t instrumented_steps(const Instrumented *self)
{
    const CoverageArea *area = self->trial.runner.coverage;
    uint64_t steps = 0;

    for (size_t i = 0; area && i < area->site_count; i++)
        steps += area->sites[i].count;
    return steps;
}

void instrumented_close(Instrumented *self)
{
    trial_close(&self->trial);
    program_free(&self->program);
    text_free(&self->refusal);
    free(self->stacks.items);
}
