/* Aligned columns of text. */
#pragma once

#include "report/terminal.h"

typedef struct {
    Style style;
    char *text;
} Cell;

typedef struct {
    const char *alignment; /* 'l' or 'r' for each column. */
    ARRAY(Cell) cells;
} Table;

void table_add(Table *table, Style style, const char *format, ...) PRINTF(3);
/* The headings, separated by "|". */
void table_head(Table *table, const char *alignment, const char *headings);
void table_print(const Table *table);
void table_free(Table *table);
DEFINE_AUTO(Table, table_free)
