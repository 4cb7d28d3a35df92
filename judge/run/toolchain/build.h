/* Compiling, in the sandbox and once. */
#pragma once

#include "run/toolchain/compile.h"
#include "run/toolchain/host.h"
#include "run/toolchain/source.h"

typedef struct {
    const Language *language;
    char *folder; /* In the cache: the sources and what the compiler made of them. */
    char *main, *given_name, *class_name; /* As in its Source. */
    char *complaint;         /* Why the source was rejected, or NULL if there is a program. */
    char *authors_complaint; /* The same without the teacher's secrets. */
    char *teachers_files, *authors_files; /* Their names without folders, each between slashes. */
    Access access;
    char *start, *run_paths; /* As in its Surroundings, with a path on each line. */
    BuildKind kind;
    bool is_sanitized; /* By the teacher's flags. */
    bool checks_leaks;
    bool has_driver, is_watched; /* As in its Source. */
    bool prints_unasked; /* It is watched, and its code prints where the reference's never does. */
} Program;

/* Fails only if the judge, the toolchain or the host is at fault. */
bool program_build(Program *program, Host *host, const Source *source, BuildKind kind, Error *err);
/* For a program that is used once: into a folder of the caller's, past the cache. `log` gets all
 * that the compiler says, and may be NULL. */
bool program_build_into(Program *program, Host *host, const Source *source, const char *folder,
                        Buf *log, Error *err);
/* The language's program that does nothing. If that does not build, the toolchain is broken. */
bool program_build_canary(Program *program, Host *host, const Language *language, Error *err);
/* Fails, and names the cause, if not even that program builds with them. */
bool sanitizers_require(Host *host, const Language *language, Error *err);
/* For a source that is about to be edited: an edit that does not compile is tried in no other. */
void source_keep_standard(Source *source, const Program *program);
/* A compiler's or runtime's message, with the files named as their author knows them. */
char *program_reword(const Program *program, const char *message);
void program_pack(const Program *program, Buf *message);
void program_unpack(Program *program, Str *message);
void program_free(Program *program);
DEFINE_AUTO(Program, program_free)
