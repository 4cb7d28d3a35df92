/* A Moodle grading worksheet or a Canvas gradebook. Titles depend on the site's language, so the
 * columns are found by what they hold. */
#pragma once

#include "base/memory.h"
#include "report/sheet/csv_file.h"

typedef struct {
    size_t column;
    size_t problem; /* Or ALL_PROBLEMS. */
    double most;    /* 0 if the sheet gives none. */
    bool has_decimal_comma;
} MarkColumn;

typedef struct {
    const char *path;
    CsvFile file;
    bool is_moodle;
    const CsvRow *header;
    ARRAY(CsvRow *) students;
    size_t id_column, name_column;
    size_t key_columns; /* The first so many say who a student is. */
    ARRAY(MarkColumn) marks;
} Sheet;

/* `titles` are those of the columns that the user chose, if any. */
bool sheet_open(Sheet *sheet, const char *path, const Strings *problems, const Strings *titles,
                Error *err);
/* The digits that a row's id ends in. */
const char *sheet_id(const Sheet *sheet, const CsvRow *row);
void sheet_close(Sheet *sheet);
DEFINE_AUTO(Sheet, sheet_close)
