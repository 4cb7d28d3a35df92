/* Calling a checker: as a kit server, by the ICPC convention, or by testlib's. */
#pragma once

#include "cases/case.h"
#include "problem/roles.h"

typedef struct {
    bool right;
    bool is_scored; /* Else a right output earns all of the case's points, and a wrong one none. */
    double share;   /* Of those points, if it is scored. */
    Buf reason;     /* Why not. */
    Buf for_team;   /* What of that the program's author may be told. */
    CaseFiles feedback; /* All that the checker left, if it asks for another pass. */
} Ruling;

static inline void ruling_free(Ruling *ruling)
{
    buf_free(&ruling->reason);
    buf_free(&ruling->for_team);
    case_files_free(&ruling->feedback);
}
DEFINE_AUTO(Ruling, ruling_free)

/* Among the feedback: the input of the next pass. */
#define NEXT_PASS_FILE "nextpass.in"

bool roles_check(Roles *roles, const Case *item, const Blob *output, Ruling *ruling, Error *err);
/* On these two descriptors. Wait for its runner, then ask for its ruling. */
bool roles_start_interactor(Roles *roles, const Case *item, const int fds[2], int64_t extra_wall,
                            RoleProgram **interactor, Error *err);
/* `log` gets what a testlib interactor wrote for a checker. */
bool interactor_ruling(Roles *roles, const Case *item, RoleProgram *interactor, Ruling *ruling,
                       Blob *log, Error *err);
