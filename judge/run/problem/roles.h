/* Finding and building the programs that play a problem's roles. */
#pragma once

#include "run/problem/role_program.h"

typedef struct {
    const ProgramSpec *spec;
    Role role;
    RoleProgram *instance; /* Roles with the same program and arguments share one. */
} Binding;

typedef struct {
    size_t bytes;
    int digits; /* Of its longest number. */
    int64_t cost;
} SlowInput;

/* What pace.c has seen of the reference. */
typedef struct {
    int64_t started, spent, least, solved;
    SlowInput slow[32];
    size_t count;
    bool has_warned;
} Pace;

typedef struct {
    Host *host;
    const Problem *problem;
    ARRAY(Binding) bindings;
    Pace pace;
} Roles;

#define ROLE_BIT(role) (1U << (role))
/* Those that lines of the plan name for themselves. */
#define PLAN_GENERATORS ROLE_BIT(ROLE_COUNT)
#define JUDGING_ROLES (ROLE_BIT(ROLE_CHECKER) | ROLE_BIT(ROLE_INTERACTOR))

/* Builds, side by side, those of the roles that the problem has. Roles that were left out are built
 * when they are first asked for. */
bool roles_prepare(Roles *roles, unsigned wanted, Error *err);
/* The same, while another program is built into the cache, for its caller to fetch afterwards. */
bool roles_prepare_beside(Roles *roles, unsigned wanted, const Source *other, Error *err);
/* Only reads them, which is enough for their fingerprints. */
bool roles_bind(Roles *roles, unsigned wanted, Error *err);
/* Ready to run. `number` counts the role's programs from 0. */
bool roles_program(Roles *roles, Role role, size_t number, RoleProgram **instance, Error *err);
bool roles_program_of(Roles *roles, Role role, const ProgramSpec *spec, RoleProgram **instance,
                      Error *err);
/* Its files may have been left behind, as on a grading server. */
bool program_is_here(const Roles *roles, const ProgramSpec *spec);
/* The first program of a role that has been prepared, or NULL. */
const RoleProgram *roles_prepared(const Roles *roles, Role role);
/* Of the role's programs, which must have been prepared; all zero if there is none. */
Digest roles_fingerprint(const Roles *roles, Role role);
/* Of the problem's description, together with those programs. */
Digest description_fingerprint(const Problem *problem, Digest programs);
/* Of its first program, which need not have been prepared, and is not compiled for this. */
bool roles_read_fingerprint(const Roles *roles, Role role, Digest *fingerprint, Error *err);
/* Runs the plan on the host's workers, each of which ends the programs that it started. */
bool roles_pool(Roles *roles, PoolPlan plan, Error *err);
void roles_close(Roles *roles);
DEFINE_AUTO(Roles, roles_close)
