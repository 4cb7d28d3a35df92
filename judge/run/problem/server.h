/* The judge's end of the kit's protocol, which generator/kit/serve.c describes. */
#pragma once

#include "run/problem/role_program.h"

typedef struct {
    const Strings *words;
    const Blob *texts[3];
    /* The case's own. They go on the server's command line, so it restarts when they change. */
    Strings arguments;
} Request;

/* `refused` is the program's considered "no", with its reason as the reply. */
bool role_program_serve(RoleProgram *server, Request request, Blob *reply, bool *refused,
                        Error *err);
