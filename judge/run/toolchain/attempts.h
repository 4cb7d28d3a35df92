/* Running the compiler on one source until it takes it, or the fault is plainly the author's. */
#pragma once

#include "run/toolchain/compiler.h"

typedef struct {
    const Strings *standards; /* Others to try, in order. */
    bool is_patient;          /* Try again at all. */
    bool is_strict;           /* The teacher's flags make errors of warnings. */
    bool optimises_unasked;   /* The command's -O is the judge's, and not the teacher's. */
} AttemptRules;

/* The sources are in the box. Leaves the job with the command that worked, or a complaint. */
bool attempts_run(Box *box, CompilerJob *job, const AttemptRules *rules, const Limits *limits,
                  Buf *complaint, bool *lasting, Error *err);
