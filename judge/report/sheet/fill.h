/* Puts each student's marks into their row of a sheet. */
#pragma once

#include "grade/grading/students.h"
#include "report/sheet/sheet.h"

/* A mark that is there already stays, unless `overwrites`. `remarks` gets a line for each kind of
 * student whose cell is not simply filled, with their names. */
bool sheet_fill(Sheet *sheet, const ClassResults *results, bool overwrites, Strings *remarks,
                Error *err);
/* Says which columns were filled, and how the scores were scaled. */
void sheet_describe_columns(const Sheet *sheet, const ClassResults *results,
                            const Observer *observer);
