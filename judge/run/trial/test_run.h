/* One run of a driver, which serves all the tests of its case. */
#pragma once

#include "run/problem/roles.h"
#include "run/toolchain/leaks.h"
#include "run/trial/driver.h"
#include "run/trial/failure.h"
#include "run/trial/outcome.h"

typedef struct {
    const char *stem; /* Of the case, if the run may serve its other tests; else NULL. */
    TestReport expected;
    bool has_secret_test;
    Outcome outcome;
    DriverRun run;
    Buf endings[AUDIENCE_COUNT], leaks[AUDIENCE_COUNT];
} TestRun;

/* Runs the program if the case's answer is a report, unless the last run was for that case too.
 * Otherwise there are no `expected` tests. */
bool test_run_update(TestRun *self, Roles *roles, Runner *runner, LeakCheck *leak_check,
                     const Case *item, Error *err);
/* `test` is as for driver_judge. */
Outcome test_run_judge(const TestRun *self, size_t test, Audience audience, Buf *message);
void test_run_free(TestRun *self);
