/* What a checker or an interactor says about an output. */
#pragma once

#include "workspace/cases/case.h"

typedef struct {
    bool right;
    bool is_scored; /* Else a right output earns all of the case's points, and a wrong one none. */
    double share;   /* Of those points, if it is scored. */
    Buf reason;     /* Why not. */
    Buf for_team;   /* What of that the program's author may be told. */
    CaseFiles checker_files; /* All that the checker left, if it asks for another pass. */
} Ruling;

/* A part mark is no rejection. */
static inline bool ruling_rejects(const Ruling *ruling)
{
    return !ruling->right && !(ruling->is_scored && ruling->share > 0);
}

static inline void ruling_free(Ruling *ruling)
{
    buf_free(&ruling->reason);
    buf_free(&ruling->for_team);
    case_files_free(&ruling->checker_files);
}
DEFINE_AUTO(Ruling, ruling_free)
