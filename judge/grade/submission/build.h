/* Compiling a submission, in each way that its author may have meant. */
#pragma once

#include "grade/submission/submission.h"
#include "run/toolchain/build.h"

/* Lowers the count of helpers if it compiles only with fewer, and frees nothing: pass a copy. */
bool submission_build(Host *host, Submission *submission, Program *program, Error *err);
/* Keeps the first so many, with a note on the rest. */
void submission_drop_helpers(Submission *submission, size_t kept);
