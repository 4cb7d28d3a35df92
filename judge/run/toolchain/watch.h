/* The judge's side of the watcher in a program that has a driver. */
#pragma once

#include "run/sandbox/box.h"
#include "run/sandbox/watch_protocol.h"
#include "run/toolchain/build.h"

/* What the output may have beyond its limit, until the report is taken out of it. */
enum { ROOM_FOR_MARKS = 56 * MIB };

typedef enum {
    ENDING_USUAL, /* Or not watched. */
    ENDING_EARLY, /* The driver did not get to its end. */
    ENDING_IDLE,  /* It did, without calling any of the author's functions. */
} DriverEnding;

typedef struct {
    char mark[WATCH_MARK_BYTES + 1];
    bool wants_report;   /* The output is then only what the driver printed. */
    DriverEnding ending; /* Of the last run. */
} Watch;

/* Draws a mark, and changes how the program is started. */
void watch_prepare(Watch *watch, const Program *program, const Language *language,
                   BoxPolicy *policy, Strings *run_pattern);
/* After a run: finds its ending, and takes the watcher's text out of standard error. */
void watch_take_ending(Watch *watch, RunFacts *facts, Blob *errors);
void watch_take_report(const Watch *watch, Blob *output);
