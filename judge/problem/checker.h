/* Calling a checker: as a kit server, by the ICPC convention, or by testlib's. */
#pragma once

#include "cases/case.h"
#include "problem/roles.h"

typedef struct {
    bool right;
    Buf reason; /* Why not. */
} Ruling;

static inline void ruling_free(Ruling *ruling)
{
    buf_free(&ruling->reason);
}
DEFINE_AUTO(Ruling, ruling_free)

bool roles_check(Roles *roles, const Case *item, const Blob *output, Ruling *ruling, Error *err);
/* The checker of an interactive problem, on these two descriptors. Wait for its runner, then ask.
 */
bool roles_start_interactor(Roles *roles, const Case *item, const int fds[2], int64_t extra_wall,
                            RoleProgram **interactor, Error *err);
bool interactor_ruling(RoleProgram *interactor, Ruling *ruling, Error *err);
