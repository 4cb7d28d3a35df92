/* From a run of a test driver to the verdict of one test, or of them all. */
#pragma once

#include "base/text.h"
#include "cases/test_report.h"
#include "trial/verdict.h"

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

/* `test` counts the expected ones from 1, and the one after the last is for leaks. 0 stands for
 * all. */
Verdict driver_judge(const DriverRun *run, const TestReport *expected, size_t test,
                     DriverTelling telling, Buf *message);
