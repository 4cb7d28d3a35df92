/* Calling a checker: as a kit server, by the ICPC convention, or by testlib's. */
#pragma once

#include "cases/case.h"
#include "problem/roles.h"

typedef struct {
    bool right;
    double share; /* Of the case's points, that an output earns though it is not right. */
    Buf reason;   /* Why not. */
    Buf for_team; /* What of that the program's author may be told. */
} Ruling;

static inline void ruling_free(Ruling *ruling)
{
    buf_free(&ruling->reason);
    buf_free(&ruling->for_team);
}
DEFINE_AUTO(Ruling, ruling_free)

bool roles_check(Roles *roles, const Case *item, const Blob *output, Ruling *ruling, Error *err);
/* On these two descriptors. Wait for its runner, then ask for its ruling. */
bool roles_start_interactor(Roles *roles, const Case *item, const int fds[2], int64_t extra_wall,
                            RoleProgram **interactor, Error *err);
/* `log` gets what a testlib interactor wrote for a checker. */
bool interactor_ruling(Roles *roles, RoleProgram *interactor, Ruling *ruling, Blob *log,
                       Error *err);
