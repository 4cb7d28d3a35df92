#include "problem/request.h"

#include "problem/server.h"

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

bool roles_solve(Roles *roles, Case *item, Error *err)
{
    blob_set(&item->answer, str(""));
    item->lacks_answer = false;
    return !problem_needs_reference(roles->problem) ||
           roles_request(roles, ROLE_REFERENCE, STRINGS("solve"), &item->input, &item->answer, err);
}

bool roles_trace(Roles *roles, const Blob *input, Blob *trace, Error *err)
{
    return !problem_has(roles->problem, ROLE_TRACER) ||
           roles_request(roles, ROLE_TRACER, STRINGS("trace"), input, trace, err);
}
