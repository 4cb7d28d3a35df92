#include "problem/request.h"

#include "problem/server.h"

bool roles_request(Roles *roles, Role role, const Strings *words, const Blob *input, Blob *reply,
                   Error *err)
{
    AUTO(Strings) arguments = {0};
    Actor *actor;

    if (!roles_actor(roles, role, 0, &actor, err))
        return false;
    if (actor->source.kit)
        return actor_serve(actor, (Request){words, .texts = {input}}, reply, NULL, err) ||
               actor_blame(actor, role, err);
    strings_add_all(&arguments, &actor->spec->arguments);
    if (role == ROLE_EDITOR)
        strings_add_all(&arguments, words);
    return actor_run_for_output(actor, &arguments, input, reply, err) ||
           actor_blame(actor, role, err);
}

bool roles_solve(Roles *roles, Case *item, Error *err)
{
    blob_set(&item->answer, str(""));
    return !problem_needs_reference(roles->problem) ||
           roles_request(roles, ROLE_REFERENCE, STRINGS("solve"), &item->input, &item->answer, err);
}

bool roles_trace(Roles *roles, const Blob *input, Blob *trace, Error *err)
{
    return !problem_has(roles->problem, ROLE_TRACER) ||
           roles_request(roles, ROLE_TRACER, STRINGS("trace"), input, trace, err);
}
