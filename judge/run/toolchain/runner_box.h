/* A built program in its box: what it may use there, starting it, and waiting for its end. */
#pragma once

#include "base/blob.h"
#include "run/sandbox/box.h"
#include "run/sandbox/resident.h"
#include "run/toolchain/build.h"
#include "run/toolchain/stream_files.h"
#include "run/toolchain/watch.h"
#include "workspace/cases/case.h"
#include "workspace/cases/case_files.h"

typedef struct Runner {
    Host *host;
    const Program *program;
    Limits limits; /* With the language's time factor. */
    /* Start each run as a fork of one waiting process, which needs a fork server. It is faster, and
     * leaves start-up out of the time and memory figures. */
    bool forks_from_template;
    /* Such runs happen in one process, which puts itself back after each, where the program allows
     * that. This turns it off from the next run on. */
    bool never_in_place;

    int64_t heap; /* What a garbage collector is told that it may use. */
    int64_t scratch_limit;
    bool names_lines;     /* In the reports of a build for the sanitizers, which takes long. */
    bool is_role;         /* One of the problem's own programs, such as its reference. */
    bool keeps_all_files; /* In `left`. */
    bool keeps_printed;   /* In `output`, also if the problem names a file for the answer. */
    Watch watch;          /* If the program is watched. */
    Str preamble;         /* Comes before each input. */
    Box box;              /* Opened by the first run. */
    Resident resident;
    StreamFiles streams;
    Strings command;

    bool wants_ordinary; /* In spite of `forks_from_template`, which costs a second box. */
    bool may_vary;       /* Its output need not follow from its input. */
    bool gives_leads; /* Nothing is reported on its word, so its runs in place are not checked. */
    struct Runner *ordinary; /* For such runs, and for checking those in place. */
    Shortcut *shortcut;
    Sampler sampler;
    int checked_status; /* The last but 0 with which a role's run in place has been checked. */

    /* Of the last run. */
    RunFacts facts;
    bool was_in_place;
    Blob output;
    CoverageArea *coverage; /* If it is built for that. Only its counts can be trusted. */
    Buf left_file;          /* One that it wrote, if it printed nothing. */
    Blob errors;            /* All of standard error, if the case has some or it keeps all files. */
    CaseFiles left;         /* Of the files that the case expects, those that are there. */
} Runner;

/* The program must outlive the runner. */
void runner_init(Runner *runner, Host *host, const Program *program, Limits limits);
void runner_set_heap(Runner *runner, int64_t heap);
/* From the next run on, the output is only what the driver prints; or all of it again. */
void runner_want_report(Runner *runner, bool wants_report);
/* Whether the last run's standard error has one of the texts. */
bool runner_logged(const Runner *runner, const Strings *signs);
/* Opens the box, so that files can be put in its scratch folder. */
bool runner_prepare(Runner *runner, Error *err);

/* The steps of a run, for a program that talks over the descriptors that become its 0 and 1. */
bool runner_start(Runner *runner, const Strings *arguments, const int fds[2], int64_t extra_wall,
                  Error *err);
bool runner_wait(Runner *runner, Error *err);
/* `name` is what a compiled program is told that it is called, or NULL. A third descriptor, unless
 * it is 0, is for standard error. */
bool runner_start_named(Runner *runner, const char *name, const Strings *arguments,
                        const int fds[3], int64_t extra_wall, Error *err);
void runner_tidy(Runner *runner);
int64_t runner_wall_limit(const Runner *runner);
/* Starts the program with no time limit and `channel` as its descriptor 3. */
bool runner_start_server(Runner *runner, const Strings *arguments, int channel, Error *err);
void runner_close(Runner *runner);
DEFINE_AUTO(Runner, runner_close)

/* For a run in another box than the runner's own, such as its resident's. */
bool runner_open_box(Runner *runner, Box *box, Error *err);
RunLimits runner_run_limits(const Runner *runner);
bool runner_is_sanitized(const Runner *runner);
bool runner_check_host_limits(const Runner *runner, Error *err);

Limits limits_for(Limits limits, const Language *language);
