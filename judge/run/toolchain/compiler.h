/* One run of a compiler in a box. It sees copies of the sources, and never the cache. */
#pragma once

#include "run/toolchain/host.h"
#include "run/toolchain/placeholders.h"

enum { COMPILER_SCRATCH_BYTES = 1024 * MIB };

/* A file that the judge adds to the sources, or to the results. */
typedef struct {
    const char *name;
    Str contents;
} Extra;
typedef ARRAY(Extra) Extras;

typedef struct {
    const Toolchain *toolchain;
    Extras extras;
    Text watcher_path; /* The name of one of them; or NULL. */
    Strings command;
    BoxPolicy policy;
    Buf *log;
    bool tries_gold; /* Before the usual linker. */
} CompilerJob;

void compiler_job_free(CompilerJob *job);
DEFINE_AUTO(CompilerJob, compiler_job_free)

/* By shell patterns. */
void command_drop_words(Strings *command, const Strings *patterns);
/* As in -std=STANDARD. */
void command_set_standard(Strings *command, const char *standard);
/* The one in force, or NULL. */
const char *command_standard(const Strings *command);
bool complaint_is_cut(const Buf *complaint);
BoxPolicy compiler_policy(const Toolchain *toolchain, const Placeholders *values);
bool compiler_place_file(const Box *box, const char *name, Str contents, Error *err);
bool compiler_make_executable(const Box *box, const char *name, Error *err);
/* A source that does not compile is no error: it leaves a complaint, and sets `lasting`. */
bool compiler_run(Box *box, const CompilerJob *job, const Limits *limits, Buf *complaint,
                  bool *lasting, Error *err);
bool compiler_keep_results(const Box *box, const char *folder, Error *err);
