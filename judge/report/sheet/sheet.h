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

/* A Canvas gradebook has no column for marks yet. */
bool sheet_open(Sheet *sheet, const char *path, Error *err);
/* Makes it a column for marks. `most` is the cell that has its maximum. */
bool sheet_add_column(Sheet *sheet, size_t column, size_t problem, const char *most, Error *err);
/* Whether the site would take no mark there. */
bool sheet_is_locked(const Sheet *sheet, const CsvRow *row, size_t column);
bool sheet_may_name_teams(const Sheet *sheet, size_t column);
/* The digits that a row's id ends in. */
const char *sheet_id(const Sheet *sheet, const CsvRow *row);
void sheet_close(Sheet *sheet);
DEFINE_AUTO(Sheet, sheet_close)

/* A number, with a decimal point or a decimal comma. */
bool read_amount(const char *text, double *value);
/* As numbers if both are, and otherwise as text. */
bool are_same_mark(const char *a, const char *b);
/* A Canvas heading: "Title (number)". */
bool is_assignment(const char *heading);
/* What Canvas has for one who is excused from an assignment, or was never given it. */
bool is_exemption(const char *cell);
