/* Which columns of a Canvas gradebook get the marks. */
#pragma once

#include "report/sheet/sheet.h"

/* Fills sheet->marks. `titles` are those of the columns that the user chose, if any. */
bool sheet_choose_columns(Sheet *sheet, const Strings *problems, const Strings *titles, Error *err);
