/* The limits of one run, and the facts that come back. Verdicts are made elsewhere. */
#pragma once

#include "base/text.h"

#include <stdint.h>

/* Microseconds and bytes. */
typedef struct {
    int64_t cpu;       /* User and system time. 0 for a server, which has no time limits. */
    int64_t wall;      /* Not counting time spent waiting for a processor. */
    int64_t memory;    /* Resident. */
    int64_t file_size; /* Of each file written, standard output included. */
    /* Bytes of private mappings beside the stacks, as a distant backstop. 0 for none. */
    int64_t address_space;
    int32_t log_descriptor; /* Unless it is 0, standard error goes there, and so is not capped. */
    int32_t has_own_name;   /* The path to run is not its first argument, which comes next. */
} RunLimits;

/* Why the sandbox ended the program. */
typedef enum {
    STOP_NONE,
    STOP_CPU,
    STOP_WALL,
    STOP_MEMORY,
    STOP_OUTPUT,  /* Many runtimes go on when a write fails. */
    STOP_SCRATCH, /* It filled its scratch folder. */
    STOP_TASKS,   /* It started too many threads or processes. */
    STOP_STARVED, /* The host gave it almost no processor for a long time. */
    STOP_ASKED,
} RunStop;

enum { RUN_LOG_HEAD = 6144, RUN_LOG_TAIL = 2048, RUN_MOST_TASKS = 1024 };
#define RUN_LOG_GAP "\n...\n"

typedef struct {
    int status; /* As from wait. */
    RunStop stop;
    int64_t cpu, wall, memory;
    uint32_t refused_processes; /* Attempts to start one. Some hosts do not report them. */
    bool refused_fork;          /* One of them was for a copy of the program. */
    bool left_temporary_files;  /* In /tmp, so the box must not be used again. */
    /* Standard error: its start and, if it is long, RUN_LOG_GAP and its end. Keep this last. */
    uint32_t log_length;
    char log[RUN_LOG_HEAD + RUN_LOG_TAIL + 8];
} RunFacts;

/* How a run ended, in words: "segmentation fault (...)", "exit status 3". */
char *run_describe_ending(const RunFacts *facts);
/* Whether a run that took too long did so for want of a process. */
bool run_lacked_a_process(const RunFacts *facts);
bool run_exited_with(const RunFacts *facts, int status);
Str run_log(const RunFacts *facts);
