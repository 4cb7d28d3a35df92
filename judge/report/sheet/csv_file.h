/* Somebody's CSV file, in which cells can be replaced while every other byte stays. */
#pragma once

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>

typedef struct {
    char *text;        /* Without its quotes and the spaces around it. */
    size_t start, end; /* In the file. */
    char *replacement; /* Or NULL. */
} CsvCell;

typedef ARRAY(CsvCell) CsvRow;

typedef struct {
    Buf bytes;
    bool has_byte_order_mark;
    char separator;
    ARRAY(CsvRow) rows;
} CsvFile;

bool csv_file_read(CsvFile *file, const char *path, Error *err);
/* Makes the rows anew. False if a quote is never closed. */
bool csv_file_split(CsvFile *file, char separator);
/* Empty if the row has no such cell. */
const char *csv_cell(const CsvRow *row, size_t column);
void csv_file_replace(CsvFile *file, CsvRow *row, size_t column, const char *text);
void csv_file_write(const CsvFile *file, FILE *out);
void csv_file_free(CsvFile *file);
