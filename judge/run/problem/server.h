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

/* A batch saves the switches between the two processes. Its replies are kept, and given when the
 * same requests are served in the same order, with any left out or put between. It has small texts
 * and no arguments, and replaces the one before. */
void batch_start(RoleProgram *server);
/* False, and not added, if there is no room for it. */
bool batch_add(RoleProgram *server, Request request);
/* False, and no reply is kept, unless all come soon and are small. A fault of the server is not
 * reported, since it shows again when its request is served alone. */
bool batch_send(RoleProgram *server);
/* Takes the next of the replies, which start as `batch.replies`. False if it is an error. */
bool batch_next_reply(Str *replies, Str *reply);
