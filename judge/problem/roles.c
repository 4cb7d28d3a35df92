/* Finding and building the programs that play a problem's roles. */
#include "problem/roles.h"

#include "toolchain/gather.h"

typedef struct {
    Roles *roles;
    Role unbuilt[ROLE_COUNT];
    size_t count, built;
} Casting;

bool roles_blame(const Roles *roles, Role role, Error *err)
{
    return error_wrap(err, "the %s %s failed", ROLE_NAMES[role],
                      roles->problem->programs[role].sources.items[0]);
}

static Digest spec_digest(const ProgramSpec *spec)
{
    Hash hash = hash_start();

    hash_fields(&hash, &spec->sources);
    hash_fields(&hash, &spec->libraries);
    hash_fields(&hash, &spec->arguments);
    hash_field(&hash, str(spec->convention));
    return hash_finish(&hash);
}

static bool cast(Roles *roles, Role role, Error *err)
{
    const ProgramSpec *spec = &roles->problem->programs[role];
    Digest wanted = spec_digest(spec);

    for (Role other = 0; other < ROLE_COUNT; other++) {
        Digest known = spec_digest(&roles->problem->programs[other]);
        if (roles->actors[other] && digest_equal(&wanted, &known)) {
            roles->actors[role] = roles->actors[other];
            return true;
        }
    }
    AUTO(Source) source = {0};
    if (!source_gather(&source, roles->host->config, spec, err))
        return false;
    Digest text = source_digest(&source);
    Hash hash = hash_start();
    hash_field(&hash, str(text.hex));
    hash_fields(&hash, &spec->arguments);
    roles->actors[role] = allocate(1, sizeof(Actor));
    *roles->actors[role] = (Actor){spec, source, .fingerprint = hash_finish(&hash)};
    host_toolchain(roles->host, source.language);
    source = (Source){0};
    return true;
}

static bool build(Roles *roles, Role role, Program *program, Error *err)
{
    if (!program_build(program, roles->host, &roles->actors[role]->source, false, err))
        return roles_blame(roles, role, err);
    return !program->complaint ||
           error_usage(err, "the %s %s does not compile:\n%s", ROLE_NAMES[role],
                       roles->problem->programs[role].sources.items[0], program->complaint);
}

static bool build_in_worker(void *context, Str job, Buf *result, Error *err)
{
    Casting *casting = context;
    AUTO(Program) program = {0};

    if (!build(casting->roles, casting->unbuilt[pool_index(job)], &program, err))
        return false;
    program_pack(&program, result);
    return true;
}

static void take_program(void *context, Str job, Str result)
{
    Casting *casting = context;

    program_unpack(&casting->roles->actors[casting->unbuilt[pool_index(job)]]->program, &result);
}

void roles_focus(Roles *roles, const char *case_name)
{
    roles->override = NULL;
    FOR_EACH (override, &roles->problem->overrides)
        if (case_name && !roles->override && name_matches(&override->cases, case_name))
            roles->override = override;
}

Roles *roles_further(Roles *roles)
{
    if (roles->problem->further && !roles->further) {
        roles->further = allocate(1, sizeof(Roles));
        *roles->further = (Roles){.host = roles->host, .problem = roles->problem->further};
    }
    if (roles->further)
        roles->further->override = roles->override;
    return roles->further;
}

Digest roles_fingerprint(const Roles *roles, Role role)
{
    if (!roles->actors[role] || role != ROLE_VALIDATOR || !roles->further)
        return roles->actors[role] ? roles->actors[role]->fingerprint : (Digest){{0}};
    Digest others = roles_fingerprint(roles->further, role);
    AUTO(Text) both = text_format("%s %s", roles->actors[role]->fingerprint.hex, others.hex);
    return hash_of(str(both));
}

bool roles_prepare(Roles *roles, unsigned wanted, Error *err)
{
    Casting casting = {roles, {0}, 0, 0};

    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (!(wanted & ROLE_BIT(role)) || !problem_has(roles->problem, role))
            continue;
        if (!roles->actors[role] && !cast(roles, role, err))
            return false;
        bool needed = !roles->actors[role]->program.folder;
        for (size_t i = 0; i < casting.count; i++)
            needed &= roles->actors[casting.unbuilt[i]] != roles->actors[role];
        if (needed)
            casting.unbuilt[casting.count++] = role;
    }
    if (roles_further(roles) && !roles_prepare(roles->further, wanted, err))
        return false;

    return host_pool(roles->host,
                     (PoolPlan){&casting, .count = casting.count, .work = build_in_worker,
                                .done = take_program, .activity = "Compiling"},
                     err);
}

bool roles_actor(Roles *roles, Role role, Actor **actor, Error *err)
{
    if (!problem_has(roles->problem, role))
        return error_usage(err, "%s has no %s; name one in config.yaml", roles->problem->name,
                           ROLE_NAMES[role]);
    if (!roles->actors[role] && !cast(roles, role, err))
        return false;
    *actor = roles->actors[role];
    if (!(*actor)->program.folder) {
        program_free(&(*actor)->program);
        if (!build(roles, role, &(*actor)->program, err))
            return false;
    }
    actor_claim(*actor, roles->host, roles->problem->role_time_limit);
    return true;
}

void roles_rest(Roles *roles)
{
    if (roles->further)
        roles_rest(roles->further);
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (roles->actors[role])
            actor_rest(roles->actors[role]);
}

static void rest_in_worker(void *roles)
{
    roles_rest(roles);
}

bool roles_pool(Roles *roles, PoolPlan plan, Error *err)
{
    plan.shared = roles;
    plan.leave_shared = rest_in_worker;
    return host_pool(roles->host, plan, err);
}

void roles_close(Roles *roles)
{
    if (roles->further)
        roles_close(roles->further);
    free(roles->further);
    roles->further = NULL;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        Actor *actor = roles->actors[role];
        for (Role other = role; other < ROLE_COUNT; other++)
            if (roles->actors[other] == actor)
                roles->actors[other] = NULL;
        if (actor)
            actor_free(actor);
        free(actor);
    }
}
