#include "report/table.h"

#include "base/unicode.h"

void table_add(Table *table, Style style, const char *format, ...)
{
    AUTO(Buf) text = {0};
    Buf escaped = {0};
    va_list arguments;

    va_start(arguments, format);
    buf_vprintf(&text, format, arguments);
    va_end(arguments);
    utf8_escape(&escaped, buf_view(&text), false);
    PUSH(&table->cells, (Cell){style, buf_take(&escaped)});
}

void table_head(Table *table, const char *alignment, const char *headings)
{
    table->alignment = alignment;
    for (Str rest = str(headings), heading; str_split(&rest, '|', &heading);)
        table_add(table, STYLE_DIM, "%.*s", STR_ARGS(heading));
}

void table_print(const Table *table)
{
    size_t columns = strlen(table->alignment);
    AUTO(Arena) arena = {0};
    int *widths = arena_allocate(&arena, columns, sizeof(int)), owed = 0;

    for (size_t i = 0; i < table->cells.count; i++)
        widths[i % columns] = MAX(widths[i % columns], utf8_width(str(table->cells.items[i].text)));
    for (size_t i = 0; i < table->cells.count; i++) {
        const Cell *cell = &table->cells.items[i];
        int padding = widths[i % columns] - utf8_width(str(cell->text));
        bool right = table->alignment[i % columns] == 'r';
        /* Spaces are printed only once something follows them. */
        owed += 2 + (right ? padding : 0);
        if (*cell->text) {
            say("%*s", owed, "");
            paint(cell->style, "%s", cell->text);
            owed = 0;
        }
        owed += right ? 0 : padding;
        if (i % columns == columns - 1) {
            say("\n");
            owed = 0;
        }
    }
}

void table_free(Table *table)
{
    FOR_EACH (cell, &table->cells)
        free(cell->text);
    free(table->cells.items);
}
