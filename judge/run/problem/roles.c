#include "run/problem/roles.h"

#include "description/generate/fill_plan.h"
#include "description/parse.h"
#include "run/toolchain/apply_rules.h"
#include "run/toolchain/gather.h"

typedef ARRAY(Binding) Bindings;

typedef struct {
    Host *host;
    Bindings unbuilt; /* One without an instance stands for the other program. */
    const Source *other;
} Building;

static RoleProgram *find_program(const Roles *roles, const ProgramSpec *spec)
{
    FOR_EACH (binding, &roles->bindings)
        if (binding->spec == spec)
            return binding->instance;
    return NULL;
}

/* A server that is given cases' arguments would restart between the roles that it shares. */
static bool may_share(const Problem *problem, Role role)
{
    FOR_EACH (override, &problem->overrides)
        if ((role == ROLE_VALIDATOR && (override->settings.validator_arguments.count ||
                                        override->settings.named_arguments.count)) ||
            (role == ROLE_CHECKER && override->settings.checker_arguments.count))
            return false;
    return true;
}

static bool same_program(const ProgramSpec *a, const ProgramSpec *b)
{
    return strings_equal(&a->sources, &b->sources) && strings_equal(&a->libraries, &b->libraries) &&
           strings_equal(&a->arguments, &b->arguments) && !a->is_on_trial && !b->is_on_trial &&
           str_equal(str(a->convention), str(b->convention));
}

static bool read_program(const Roles *roles, Role role, const ProgramSpec *spec, Source *source,
                         Digest *fingerprint, Error *err)
{
    if (!source_gather(source, roles->host->config, spec, err) ||
        (role == ROLE_REFERENCE && !source_apply_to_reference(source, &roles->problem->rules, err)))
        return false;
    FOR_EACH (file, &source->files) { /* A checkout may change its line ends. */
        AUTO(Text) plain = text_replace(buf_text(&file->text), "\r\n", "\n");
        if (strlen(buf_text(&file->text)) == file->text.length)
            buf_set(&file->text, str(plain));
    }
    Digest text = source_digest(source);
    Hash hash = hash_start();
    hash_field(&hash, str(text.hex));
    hash_fields(&hash, &spec->arguments);
    *fingerprint = hash_finish(&hash);
    return true;
}

bool roles_read_fingerprint(const Roles *roles, Role role, Digest *fingerprint, Error *err)
{
    const RoleProgram *bound = roles_prepared(roles, role);
    AUTO(Source) source = {0};

    if (bound)
        *fingerprint = bound->fingerprint;
    return bound ||
           read_program(roles, role, &roles->problem->programs[role], &source, fingerprint, err);
}

static bool bind_program(Roles *roles, Role role, const ProgramSpec *spec, RoleProgram **instance,
                         Error *err)
{
    AUTO(Source) source = {0};

    if ((*instance = find_program(roles, spec)))
        return true;
    FOR_EACH (other, &roles->bindings)
        if (same_program(spec, other->spec) && may_share(roles->problem, role) &&
            may_share(roles->problem, other->role))
            *instance = other->instance;
    if (!*instance) {
        Digest fingerprint;
        if (!read_program(roles, role, spec, &source, &fingerprint, err))
            return false;
        *instance = allocate(1, sizeof(RoleProgram));
        **instance = (RoleProgram){spec, source, .fingerprint = fingerprint};
        host_toolchain(roles->host, source.language);
        source = (Source){0};
    }
    PUSH(&roles->bindings, (Binding){spec, role, *instance});
    return true;
}

static bool build(Host *host, Role role, const RoleProgram *instance, Program *program, Error *err)
{
    if (!program_build(program, host, &instance->source, BUILD_PLAIN, err))
        return role_program_blame(instance, role, err);
    return !program->complaint ||
           error_usage(err, "the %s %s does not compile:\n%s", ROLE_NAMES[role],
                       instance->spec->sources.items[0], program->complaint);
}

static bool build_in_worker(void *context, Str job, Buf *result, Error *err)
{
    const Building *building = context;
    const Binding *binding = &building->unbuilt.items[pool_index(job)];
    AUTO(Program) program = {0};

    if (!binding->instance) {
        program_build(&program, building->host, building->other, BUILD_PLAIN, err);
        return true;
    }
    if (!build(building->host, binding->role, binding->instance, &program, err))
        return false;
    program_pack(&program, result);
    return true;
}

static void take_program(void *context, Str job, Str result)
{
    if (result.length)
        program_unpack(&((Building *)context)->unbuilt.items[pool_index(job)].instance->program,
                       &result);
}

bool roles_prepare(Roles *roles, unsigned wanted, Error *err)
{
    return roles_prepare_beside(roles, wanted, NULL, err);
}

bool roles_bind(Roles *roles, unsigned wanted, Error *err)
{
    const ProgramSpec *spec;
    RoleProgram *instance;

    for (Role role = 0; role < ROLE_COUNT; role++)
        for (size_t i = 0;
             (wanted & ROLE_BIT(role)) && (spec = problem_program(roles->problem, role, i)); i++)
            if (!bind_program(roles, role, spec, &instance, err))
                return false;
    FOR_EACH (entry, &roles->problem->tests)
        if ((wanted & PLAN_GENERATORS) && entry->generator.sources.count &&
            !bind_program(roles, ROLE_GENERATOR, &entry->generator, &instance, err))
            return false;
    return true;
}

bool roles_prepare_beside(Roles *roles, unsigned wanted, const Source *other, Error *err)
{
    Building building = {.host = roles->host, .other = other};

    if (!roles_bind(roles, wanted, err))
        return false;
    if (other) {
        host_toolchain(roles->host, other->language);
        PUSH(&building.unbuilt, (Binding){0});
    }
    FOR_EACH (binding, &roles->bindings)
        if (binding->instance->spec == binding->spec && !binding->instance->program.folder)
            PUSH(&building.unbuilt, *binding);
    bool built =
        host_pool(roles->host,
                  (PoolPlan){&building, .count = building.unbuilt.count, .work = build_in_worker,
                             .done = take_program, .activity = "Compiling"},
                  err);
    free(building.unbuilt.items);
    return built;
}

bool roles_program(Roles *roles, Role role, size_t number, RoleProgram **instance, Error *err)
{
    const ProgramSpec *spec = problem_program(roles->problem, role, number);

    if (!spec)
        return error_usage(err, "%s has no %s; name one in config.yaml", roles->problem->name,
                           ROLE_NAMES[role]);
    return roles_program_of(roles, role, spec, instance, err);
}

bool roles_program_of(Roles *roles, Role role, const ProgramSpec *spec, RoleProgram **instance,
                      Error *err)
{
    if (!(*instance = find_program(roles, spec)) && !bind_program(roles, role, spec, instance, err))
        return false;
    if (!(*instance)->program.folder) {
        program_free(&(*instance)->program);
        if (!build(roles->host, role, *instance, &(*instance)->program, err))
            return false;
    }
    role_program_claim(*instance, roles->host, roles->problem->role_time_limit);
    /* Nobody would confirm what a validator or a checker has said. */
    Runner *runner = &(*instance)->runner;
    runner->never_in_place =
        roles->host->haste != HASTE_IN_PLACE || (role != ROLE_REFERENCE && role != ROLE_GENERATOR);
    runner->wants_ordinary = roles->host->haste == HASTE_NONE && role == ROLE_REFERENCE;
    runner->may_vary = role == ROLE_GENERATOR;
    return true;
}

bool program_is_here(const Roles *roles, const ProgramSpec *spec)
{
    FOR_EACH (source, &spec->sources) {
        AUTO(Text) path = path_join(spec->place ? roles->host->config->folder : ".", *source);
        if (path_exists(path))
            return true;
    }
    return false;
}

const RoleProgram *roles_prepared(const Roles *roles, Role role)
{
    return find_program(roles, &roles->problem->programs[role]);
}

/* Manifests store this: see hash.h. */
static Digest fingerprint_from(const Roles *roles, Role role, size_t number)
{
    const RoleProgram *instance =
        find_program(roles, problem_program(roles->problem, role, number));

    if (!instance || !problem_program(roles->problem, role, number + 1))
        return instance ? instance->fingerprint : (Digest){{0}};
    Digest others = fingerprint_from(roles, role, number + 1);
    AUTO(Text) both = text_format("%s %s", instance->fingerprint.hex, others.hex);
    return hash_of(str(both));
}

/* Manifests store this too, so the 1 never changes. */
Digest description_fingerprint(const Problem *problem, Digest programs)
{
    AUTO(Buf) all = {0};

    buf_printf(&all, "1 %s %s", programs.hex, problem->described->description->text);
    FOR_EACH (group, &problem->groups) {
        AUTO(Text) patterns = group->where ? strings_join(&group->cases, "\n") : NULL;
        if (patterns)
            buf_printf(&all, "\ngroup\n%s\nwhere\n%s", patterns, group->where->text);
    }
    return hash_of(buf_view(&all));
}

Digest roles_fingerprint(const Roles *roles, Role role)
{
    const Problem *problem = roles->problem;
    bool is_drawn = role == ROLE_GENERATOR && problem_draws(problem);
    Digest programs = fingerprint_from(roles, is_drawn ? ROLE_VALIDATOR : role, 0);

    FOR_EACH (entry, &problem->tests) {
        const RoleProgram *own =
            role == ROLE_GENERATOR ? find_program(roles, &entry->generator) : NULL;
        AUTO(Text) both = own ? text_format("%s %s", programs.hex, own->fingerprint.hex) : NULL;
        programs = own ? hash_of(str(both)) : programs;
    }
    if (!is_drawn && (role != ROLE_VALIDATOR || !problem->described))
        return programs;
    return description_fingerprint(problem, programs);
}

static void end_programs(void *roles)
{
    FOR_EACH (binding, &((Roles *)roles)->bindings)
        role_program_rest(binding->instance);
}

bool roles_pool(Roles *roles, PoolPlan plan, Error *err)
{
    plan.shared = roles;
    plan.leave_shared = end_programs;
    return host_pool(roles->host, plan, err);
}

void roles_close(Roles *roles)
{
    /* Backwards, because the first binding of a program owns it. */
    while (roles->bindings.count) {
        const Binding *last = &roles->bindings.items[--roles->bindings.count];
        if (last->instance->spec != last->spec)
            continue;
        role_program_free(last->instance);
        free(last->instance);
    }
    free(roles->bindings.items);
    *roles = (Roles){.host = roles->host, .problem = roles->problem};
}
