/* One of a problem's programs. A kit program serves many requests from one process; any other is
 * started for each. */
#pragma once

#include "run/toolchain/runner.h"

enum { ICPC_YES = 42, ICPC_NO = 43 };

/* Requests that were sent together before they were due, and their replies: see server.h. */
typedef struct {
    Buf requests, replies;
    ARRAY(size_t) ends;          /* Of each request. */
    size_t taken, replies_taken; /* The requests that are past, and the bytes of their replies. */
} Batch;

typedef struct {
    const ProgramSpec *spec;
    Source source;
    Program program;
    Digest fingerprint;    /* Of its text and arguments, so the same on every machine. */
    Convention convention; /* As it has been guessed or checked; else unknown. */
    bool was_tried; /* For its convention or, if it is a reference, for the files that it opens. */

    pid_t owner; /* The process that the rest belongs to. A worker starts its own. */
    Runner runner;
    Fd channel;               /* To the server, while it runs. */
    Strings served_arguments; /* The case's, with which that was started. */
    Buf bytes;
    Batch batch;
} RoleProgram;

/* Runs the program once; the facts and the output are then in its runner. */
bool role_program_run(RoleProgram *self, const Strings *arguments, const Blob *input, Error *err);
/* The same for a program that must exit with 0. */
bool role_program_run_for_output(RoleProgram *self, const Strings *arguments, const Blob *input,
                                 Blob *output, Error *err);
/* Puts the role and the program in front of the message. */
bool role_program_blame(const RoleProgram *self, Role role, Error *err);
/* Says how the last run ended, with the end of what it wrote to standard error. */
bool role_program_failure(const RoleProgram *self, Error *err);
/* Unknown if it must be guessed. */
Convention role_program_stated_convention(const RoleProgram *self);
Convention role_program_convention(const RoleProgram *self);
bool role_program_is_testlib(const RoleProgram *self);
/* Makes the runner this process's own. */
void role_program_claim(RoleProgram *self, Host *host, int64_t time_limit);
/* Ends what this process started. */
void role_program_rest(RoleProgram *self);
void role_program_free(RoleProgram *self);
