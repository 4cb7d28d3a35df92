/* What a test driver prints: TAP, or the results of Unity, cmocka or GoogleTest. */
#pragma once

#include "base/memory.h"
#include "base/text.h"

typedef enum { TEST_PASSED, TEST_FAILED, TEST_SKIPPED } TestState;

typedef struct {
    char *name;     /* May be empty. */
    int64_t number; /* 0 in a format that goes by names. */
    /* Numbers may start again, as in each of cmocka's groups, and a name may come again. */
    int64_t round;
    TestState state;
    char *details;          /* Of a failure. */
    bool has_loose_details; /* They are comments, which may be about the next test instead. */
} ReportedTest;

typedef struct {
    ReportedTest *items;
    size_t count, capacity;
    bool is_report;  /* It has a report's form, even if it has no test. A bare "ok" does not. */
    int64_t planned; /* As many tests as its plans or totals speak of. */
} TestReport;

void test_report_read(TestReport *report, Str output);
/* How one of the expected tests went in a run, or NULL if it has no result. */
const ReportedTest *test_report_find(const TestReport *run, const TestReport *expected,
                                     size_t index);
void test_report_drop_skipped(TestReport *report);
void test_report_free(TestReport *report);
DEFINE_AUTO(TestReport, test_report_free)
