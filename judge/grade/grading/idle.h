/* Whether a problem can tell a program that does nothing from a right one. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/cases.h"

typedef struct {
    char *flaw;  /* It cannot: why, and what to do about it. Else NULL. */
    char *doubt; /* What such a program earns short of that, or why it cannot be judged; or NULL. */
} IdleFinding;

/* A driver's cases must have been split. */
bool idle_try(Roles *roles, const CaseSet *cases, IdleFinding *finding, Error *err);
/* Fails with the flaw, if there is one. */
bool idle_require_sound(const IdleFinding *finding, const Problem *problem, Error *err);
void idle_finding_free(IdleFinding *finding);
DEFINE_AUTO(IdleFinding, idle_finding_free)
