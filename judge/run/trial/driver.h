/* From a run of a test driver to the verdict of one test, or of them all. */
#pragma once

#include "base/text.h"
#include "run/trial/verdict.h"
#include "workspace/cases/test_report.h"

typedef struct {
    Verdict verdict; /* AC if it ended by itself, with any status. */
    bool exited_well;
    bool left_early; /* The author's code ended it. */
    TestReport printed;
} DriverRun;

/* What one reader may be told of a run. */
typedef struct {
    Str ending, leaks; /* In words; empty if there is nothing to say. */
    bool has_loose_details;
} DriverTelling;

bool driver_ended_well(const DriverRun *run);
/* `test` counts the expected ones from 1, and the one after the last is for leaks. 0 stands for
 * all. */
Verdict driver_judge(const DriverRun *run, const TestReport *expected, size_t test,
                     DriverTelling telling, Buf *message);
