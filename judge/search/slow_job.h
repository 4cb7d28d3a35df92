/* What a worker does in the search for the slowest input. */
#pragma once

#include "generate/mix.h"
#include "search/attempt.h"
#include "search/instrumented.h"

typedef struct {
    int64_t seed;
    int64_t count, time; /* 0 for no limit. */
    bool for_memory;
    bool is_plain; /* Without the coverage build. */
    bool with_growth;
    CaseSettings settings;
} SlowOptions;

typedef enum {
    JOB_RUN,   /* Tries a recipe at the limits. */
    JOB_PROBE, /* Counts a recipe's steps at two small sizes, and scales that up to an estimate. */
    JOB_CLIMB, /* Edits a small input, and keeps each edit that adds steps. */
    JOB_SWEEP, /* Runs many small inputs, for loops that never end. */
    JOB_KINDS
} SlowJobKind;

typedef struct {
    Recipe recipe; /* Its family is in `family`. */
    char family[160];
    double estimate, cost; /* 0 until known. */
    bool is_run, is_probed;
} Lead;

typedef struct {
    SlowJobKind kind;
    size_t slot;
    Lead lead;
    int64_t number;
    double worst;
} SlowJob;

typedef struct {
    double value; /* An estimate or a cost. */
    int64_t time, inputs;
    int64_t swept;               /* The number of a sweep's last recipe. */
    bool has_coverage, is_worst; /* Then the input is in a file. */
    Outcome outcome;
} SlowReply;

typedef struct {
    Roles *roles;
    const SlowOptions *options;
    Mix *mix;
    int64_t deadline;
    Tester tester;
    Instrumented covered;
} SlowWorker;

Lead lead_of(Recipe recipe);
Recipe lead_recipe(const Lead *lead);
/* Where the job of this number leaves an input that is the worst so far. */
char *slow_input_path(const Roles *roles, int64_t job);
/* `input` is what a climb starts from. `message` gets the reason for a failure. */
bool slow_job_run(SlowWorker *worker, const SlowJob *job, Str input, SlowReply *reply, Buf *message,
                  Error *err);
