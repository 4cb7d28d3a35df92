/* A case whose answer is a driver's report stands for each of its tests. */
#pragma once

#include "base/blob.h"
#include "workspace/cases/cases.h"
#include "workspace/cases/test_report.h"
#include "workspace/config/problem.h"

/* The tests that count, which are none unless the problem has files of the teacher's and the answer
 * is a report. */
void tests_expected(TestReport *report, const Problem *problem, const Blob *answer);
/* The one after the last is for leaks. */
char *test_case_name(const char *whole, const TestReport *report, size_t index);
/* Replaces each case whose answer is a report by one for each test, and one more for leaks. */
bool cases_split_tests(CaseSet *set, const Problem *problem, Error *err);
