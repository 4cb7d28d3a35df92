#include "run/problem/request.h"

#include "run/problem/driven.h"
#include "run/problem/named_files.h"
#include "run/problem/server.h"
#include "workspace/config/values.h"

bool roles_request(Roles *roles, Role role, const Strings *words, const Blob *input, Blob *reply,
                   Error *err)
{
    AUTO(Strings) arguments = {0};
    RoleProgram *instance;

    if (!roles_program(roles, role, 0, &instance, err))
        return false;
    if (instance->source.kit)
        return role_program_serve(instance, (Request){words, .texts = {input}}, reply, NULL, err) ||
               role_program_blame(instance, role, err);
    strings_add_all(&arguments, &instance->spec->arguments);
    if (role == ROLE_EDITOR)
        strings_add_all(&arguments, words);
    return role_program_run_for_output(instance, &arguments, input, reply, err) ||
           role_program_blame(instance, role, err);
}

/* What it prints without its files is no answer. */
static bool require_files_named(const Problem *problem, const RoleProgram *reference, bool has_run,
                                Error *err)
{
    AUTO(Text) advice = named_files_advice(problem, &reference->runner, has_run);

    return !advice ||
           error_usage(err, "the reference %s %s", reference->spec->sources.items[0], advice);
}

static bool run_reference(Roles *roles, const Case *item, bool keeps_all, RoleProgram **reference,
                          Error *err)
{
    if (!roles_program(roles, ROLE_REFERENCE, 0, reference, err))
        return false;
    RoleProgram *self = *reference;
    if (self->source.kit)
        return error_usage(err,
                           "a reference that is built on the kit takes no arguments and no files");
    const RunFacts *facts = &self->runner.facts;
    self->runner.keeps_all_files = keeps_all;
    bool is_first = !self->was_tried && !item->extras.kinds;
    if (is_first && !require_files_named(roles->problem, self, false, err))
        return false;
    bool ran = driven_run_reference(roles->problem, self, item, err);
    if (is_first && !require_files_named(roles->problem, self, true, err))
        return false;
    self->was_tried = true;
    /* What it printed without them is no answer. A closing system("pause") does no harm. */
    if (facts->refused_fork || (facts->refused_processes && item->extras.kinds))
        return error_usage(err, "the reference %s starts processes, which no program may do here",
                           self->spec->sources.items[0]);
    return ran || role_program_blame(self, ROLE_REFERENCE, err);
}

bool roles_run_reference(Roles *roles, const Case *item, RoleProgram **reference, Error *err)
{
    return run_reference(roles, item, true, reference, err);
}

bool roles_solve(Roles *roles, Case *item, Error *err)
{
    const ProgramRules *rules = &roles->problem->rules;
    RoleProgram *reference;

    blob_set(&item->answer, str(""));
    item->lacks_answer = false;
    if (!problem_needs_reference(roles->problem))
        return true;
    if (!roles_program(roles, ROLE_REFERENCE, 0, &reference, err))
        return false;
    if (reference->source.kit && !item->extras.kinds)
        return roles_request(roles, ROLE_REFERENCE, STRINGS("solve"), &item->input, &item->answer,
                             err);
    if (!run_reference(roles, item, false, &reference, err))
        return false;
    blob_swap(&item->answer, &reference->runner.output);
    /* In a case with extras, the status is one of the things to be recorded or compared. */
    return item->extras.kinds || rules->status == STATUS_ANY ||
           run_exited_with(&reference->runner.facts, rules->status) ||
           role_program_failure(reference, err) ||
           role_program_blame(reference, ROLE_REFERENCE, err);
}

bool roles_trace(Roles *roles, const Blob *input, Blob *trace, Error *err)
{
    return !problem_has(roles->problem, ROLE_TRACER) ||
           roles_request(roles, ROLE_TRACER, STRINGS("trace"), input, trace, err);
}
