/* Another build of a program, for coverage or with the sanitizers. It gives leads, and never a
 * verdict. */
#pragma once

#include "base/blob.h"
#include "run/problem/roles.h"
#include "run/toolchain/build.h"
#include "run/toolchain/compile.h"
#include "run/trial/trial.h"

typedef struct {
    int file, line; /* An index into the source's files. The line is 0 if none is known. */
} SourcePlace;

enum { MOST_CALLERS = 3 };

/* Where in the source a sanitizer's report with that stack is, and then its callers. */
typedef struct {
    uint64_t stack;
    SourcePlace places[1 + MOST_CALLERS];
} KnownStack;

typedef struct {
    Roles *roles;
    const Source *source;
    BuildKind kind;
    Limits limits; /* Of the ordinary build. */
    bool is_tried;
    char *refusal; /* Why it cannot be had, once it has been tried. */
    Program program;
    Trial trial;
    ARRAY(KnownStack) stacks;
} Instrumented;

bool can_instrument(Host *host, const Language *language, BuildKind kind);
/* Nothing is built yet. The source must outlive it. */
Instrumented instrumented_of(Roles *roles, const Source *source, BuildKind kind, Limits limits);
/* Builds it the first time, and says whether there is one. It may not be moved afterwards. */
bool instrumented_open(Instrumented *self);
/* Runs it without judging its output, for at most that much CPU time. */
bool instrumented_run(Instrumented *self, const Case *item, int64_t time, Error *err);
/* The blocks that its last run went through. */
uint64_t instrumented_steps(const Instrumented *self);
void instrumented_close(Instrumented *self);
DEFINE_AUTO(Instrumented, instrumented_close)
