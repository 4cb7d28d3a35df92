/* What the judge can ask of a problem. Every error here names the program that failed. */
#pragma once

#include "problem/actor.h"

typedef struct Roles {
    Host *host;
    const Problem *problem;
    Actor *actors[ROLE_COUNT]; /* Roles with the same program share one. */
    struct Roles *further;     /* For the problem's further validators, once they are needed. */
    const Override *override;  /* For the case in hand, or NULL. */
} Roles;

#define ROLE_BIT(role) (1U << (role))

/* How to make one input. */
typedef struct {
    const char *family; /* Or NULL. */
    int64_t seed, size;
    Strings arguments; /* Borrowed. */
} Recipe;

char *recipe_describe(const Recipe *recipe);

/* casting.c. Builds, side by side, those of the roles that the problem has. Roles that were left
 * out are built when they are first asked for. */
bool roles_prepare(Roles *roles, unsigned wanted, Error *err);
bool roles_actor(Roles *roles, Role role, Actor **actor, Error *err);
/* Applies the overrides for that stored case to what follows. NULL is any other input. */
void roles_focus(Roles *roles, const char *case_name);
/* NULL if the problem has at most one validator. */
Roles *roles_further(Roles *roles);
/* Of the role's program, which must have been prepared; all zero if there is none. */
Digest roles_fingerprint(const Roles *roles, Role role);
/* Puts the role and its program in front of the message. */
bool roles_blame(const Roles *roles, Role role, Error *err);
/* Ends the programs that this process started. They start again when asked. */
void roles_rest(Roles *roles);
/* Runs the plan on the host's workers, each of which ends the programs that it started. */
bool roles_pool(Roles *roles, PoolPlan plan, Error *err);
void roles_close(Roles *roles);
DEFINE_AUTO(Roles, roles_close)

/* roles.c. The families that a kit generator lists; none for any other. */
bool roles_families(Roles *roles, Strings *families, Error *err);
bool roles_generate(Roles *roles, const Recipe *recipe, Blob *input, Error *err);
/* An interactive problem may do without: its answers are then empty. */
static inline bool roles_need_reference(const Roles *roles)
{
    return !roles->problem->interactive || problem_has(roles->problem, ROLE_REFERENCE);
}
bool roles_solve(Roles *roles, const Blob *input, Blob *answer, Error *err);
/* Empty without a tracer. */
bool roles_trace(Roles *roles, const Blob *input, Blob *trace, Error *err);
/* `said` gets the broken rule, or with `measure` a valid input's features. Without a validator
 * everything is valid. */
bool roles_validate(Roles *roles, const Blob *input, bool measure, bool *valid, Buf *said,
                    Error *err);

typedef enum { EDIT_SIMPLIFY, EDIT_MIRROR, EDIT_VARY } EditKind;

/* Up to `count` edited inputs, from number `start` on; to vary, `start` is a seed instead. */
bool roles_edit(Roles *roles, EditKind kind, const Blob *input, int64_t start, int64_t count,
                Strings *edited, Error *err);

/* checker.c */
bool roles_check(Roles *roles, const Blob *input, const Blob *answer, const Blob *output,
                 bool *right, Buf *reason, Error *err);

/* The checker of an interactive problem, on these two descriptors. Wait for the runner, then ask.
 */
bool roles_start_interactor(Roles *roles, const Blob *input, const Blob *answer, const int fds[2],
                            int64_t extra_wall, Runner **runner, Error *err);
bool roles_interactor_ruling(Roles *roles, bool *right, Buf *reason, Error *err);

/* tidy.c. Undoes what editors add to a typed input, where the validator would object to it. */
bool roles_tidy(Roles *roles, Blob *input, Error *err);
/* Tidies, and fails with ERROR_FINDING and NAME:LINE:COLUMN if the input is invalid even so. */
bool roles_admit(Roles *roles, Blob *input, const char *name, Error *err);
/* A validator's objection, behind the input's name. */
char *objection_at(const char *name, const char *objection);
