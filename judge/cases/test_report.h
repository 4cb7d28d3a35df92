/* What a test driver prints: lines of TAP, or of Unity. */
#pragma once

#include "base/blob.h"
#include "base/memory.h"
#include "cases/cases.h"
#include "config/problem.h"

typedef struct {
    char *name;
    int64_t number; /* In TAP; else 0. */
    enum { TEST_PASSED, TEST_FAILED, TEST_SKIPPED } state;
    char *details; /* Of a failure. */
} ReportedTest;

typedef ARRAY(ReportedTest) TestReport;

void test_report_read(TestReport *report, Str output);
/* The tests that count, which are none unless the problem has a driver and the answer is a report.
 */
void test_report_expect(TestReport *report, const Problem *problem, const Blob *answer);
/* How that test went in a run: a failure if any line says so. NULL if none names it. */
const ReportedTest *test_report_find(const TestReport *report, const ReportedTest *wanted);
void test_report_free(TestReport *report);
DEFINE_AUTO(TestReport, test_report_free)

/* Replaces each case whose answer is a report by one for each test, and one more for leaks. */
bool cases_split_tests(CaseSet *set, const Problem *problem, Error *err);
