#include "problem/roles.h"

#include "toolchain/gather.h"

typedef ARRAY(Binding) Bindings;

typedef struct {
    Host *host;
    Bindings unbuilt;
} Building;

static Actor *find_actor(const Roles *roles, const ProgramSpec *spec)
{
    FOR_EACH (binding, &roles->bindings)
        if (binding->spec == spec)
            return binding->actor;
    return NULL;
}

/* A server that is given cases' arguments would restart between the roles that it shares. */
static bool may_share(const Problem *problem, Role role)
{
    FOR_EACH (override, &problem->overrides)
        if ((role == ROLE_VALIDATOR && override->settings.validator_arguments.count) ||
            (role == ROLE_CHECKER && override->settings.checker_arguments.count))
            return false;
    return true;
}

static bool same_program(const ProgramSpec *a, const ProgramSpec *b)
{
    return strings_equal(&a->sources, &b->sources) && strings_equal(&a->libraries, &b->libraries) &&
           strings_equal(&a->arguments, &b->arguments) &&
           str_equal(str(a->convention), str(b->convention));
}

static bool bind_program(Roles *roles, Role role, const ProgramSpec *spec, Actor **actor,
                         Error *err)
{
    AUTO(Source) source = {0};

    if ((*actor = find_actor(roles, spec)))
        return true;
    FOR_EACH (other, &roles->bindings)
        if (same_program(spec, other->spec) && may_share(roles->problem, role) &&
            may_share(roles->problem, other->role))
            *actor = other->actor;
    if (!*actor) {
        if (!source_gather(&source, roles->host->config, spec, err))
            return false;
        Digest text = source_digest(&source);
        Hash hash = hash_start();
        hash_field(&hash, str(text.hex));
        hash_fields(&hash, &spec->arguments);
        *actor = allocate(1, sizeof(Actor));
        **actor = (Actor){spec, source, .fingerprint = hash_finish(&hash)};
        host_toolchain(roles->host, source.language);
        source = (Source){0};
    }
    PUSH(&roles->bindings, (Binding){spec, role, *actor});
    return true;
}

static bool build(Host *host, Role role, const Actor *actor, Program *program, Error *err)
{
    if (!program_build(program, host, &actor->source, false, err))
        return actor_blame(actor, role, err);
    return !program->complaint ||
           error_usage(err, "the %s %s does not compile:\n%s", ROLE_NAMES[role],
                       actor->spec->sources.items[0], program->complaint);
}

static bool build_in_worker(void *context, Str job, Buf *result, Error *err)
{
    const Building *building = context;
    const Binding *binding = &building->unbuilt.items[pool_index(job)];
    AUTO(Program) program = {0};

    if (!build(building->host, binding->role, binding->actor, &program, err))
        return false;
    program_pack(&program, result);
    return true;
}

static void take_program(void *context, Str job, Str result)
{
    program_unpack(&((Building *)context)->unbuilt.items[pool_index(job)].actor->program, &result);
}

bool roles_prepare(Roles *roles, unsigned wanted, Error *err)
{
    Building building = {.host = roles->host};
    const ProgramSpec *spec;
    Actor *actor;

    for (Role role = 0; role < ROLE_COUNT; role++)
        for (size_t i = 0;
             (wanted & ROLE_BIT(role)) && (spec = problem_program(roles->problem, role, i)); i++)
            if (!bind_program(roles, role, spec, &actor, err))
                return false;
    FOR_EACH (binding, &roles->bindings)
        if (binding->actor->spec == binding->spec && !binding->actor->program.folder)
            PUSH(&building.unbuilt, *binding);
    bool built =
        host_pool(roles->host,
                  (PoolPlan){&building, .count = building.unbuilt.count, .work = build_in_worker,
                             .done = take_program, .activity = "Compiling"},
                  err);
    free(building.unbuilt.items);
    return built;
}

bool roles_actor(Roles *roles, Role role, size_t number, Actor **actor, Error *err)
{
    const ProgramSpec *spec = problem_program(roles->problem, role, number);

    if (!spec)
        return error_usage(err, "%s has no %s; name one in config.yaml", roles->problem->name,
                           ROLE_NAMES[role]);
    if (!bind_program(roles, role, spec, actor, err))
        return false;
    if (!(*actor)->program.folder) {
        program_free(&(*actor)->program);
        if (!build(roles->host, role, *actor, &(*actor)->program, err))
            return false;
    }
    actor_claim(*actor, roles->host, roles->problem->role_time_limit);
    return true;
}

const Actor *roles_prepared(const Roles *roles, Role role)
{
    return find_actor(roles, &roles->problem->programs[role]);
}

/* Manifests store this, so the way in which several are joined is frozen. */
static Digest fingerprint_from(const Roles *roles, Role role, size_t number)
{
    const Actor *actor = find_actor(roles, problem_program(roles->problem, role, number));

    if (!actor || !problem_program(roles->problem, role, number + 1))
        return actor ? actor->fingerprint : (Digest){{0}};
    Digest others = fingerprint_from(roles, role, number + 1);
    AUTO(Text) both = text_format("%s %s", actor->fingerprint.hex, others.hex);
    return hash_of(str(both));
}

Digest roles_fingerprint(const Roles *roles, Role role)
{
    return fingerprint_from(roles, role, 0);
}

static void end_programs(void *roles)
{
    FOR_EACH (binding, &((Roles *)roles)->bindings)
        actor_rest(binding->actor);
}

bool roles_pool(Roles *roles, PoolPlan plan, Error *err)
{
    plan.shared = roles;
    plan.leave_shared = end_programs;
    return host_pool(roles->host, plan, err);
}

void roles_close(Roles *roles)
{
    /* Backwards, because the first binding of an actor owns it. */
    while (roles->bindings.count) {
        const Binding *last = &roles->bindings.items[--roles->bindings.count];
        if (last->actor->spec != last->spec)
            continue;
        actor_free(last->actor);
        free(last->actor);
    }
    free(roles->bindings.items);
    *roles = (Roles){.host = roles->host, .problem = roles->problem};
}
