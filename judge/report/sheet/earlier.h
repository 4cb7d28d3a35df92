/* The file that a filled-in sheet is about to replace may be an earlier one, with marks of its own.
 */
#pragma once

#include "report/sheet/sheet.h"

/* Fails if the sheet at `path` has a cell that `sheet` leaves empty, or, if somebody has edited it
 * since sheet_record, one that differs. Any other file passes. */
bool sheet_check_earlier(const Sheet *sheet, const char *path, Error *err);
/* Notes in the cache that gauntlet wrote the file as it now is. */
void sheet_record(const char *path);
