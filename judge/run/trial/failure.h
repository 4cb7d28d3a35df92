/* A failed run in words. */
#pragma once

#include "run/toolchain/runner.h"
#include "run/trial/verdict.h"

typedef enum { FOR_JUDGES, FOR_AUTHOR, AUDIENCE_COUNT } Audience;

/* Adds what went wrong and the likely cause. For a wrong answer, that is only the lines that follow
 * the checker's reason. */
void failure_describe(const Runner *runner, Verdict verdict, Audience audience, Buf *message);
