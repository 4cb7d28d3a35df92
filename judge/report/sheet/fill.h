/* Puts each student's marks into their row of a sheet. */
#pragma once

#include "grading/students.h"
#include "report/sheet/sheet.h"

/* Warns of the students who are on one side only. Fails if that is all of them. */
bool sheet_fill(Sheet *sheet, const ClassResults *results, const Observer *observer, Error *err);
