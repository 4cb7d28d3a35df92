/* A few unlike pieces of work, such as builds, done side by side on the workers. */
#pragma once

#include "run/problem/roles.h"

typedef struct {
    bool (*work)(void *context, Buf *reply, Error *err); /* In a worker. */
    void (*take)(void *context, Str reply);              /* In the parent. */
    void *context;
    /* If it can be done without, what to warn of when it fails. It then has no reply. */
    const char *loss;
} Errand;

typedef ARRAY(Errand) Errands;

/* They start in their order. */
bool errands_run(Roles *roles, const Errands *errands, const char *activity, Error *err);
