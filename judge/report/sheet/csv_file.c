#include "report/sheet/csv_file.h"

#include "base/files.h"
#include "base/unicode.h"

#include <csv.h>

typedef struct {
    CsvFile *file;
    CsvRow row;
    size_t start, at;
} Splitter;

bool csv_file_read(CsvFile *file, const char *path, Error *err)
{
    AUTO(Buf) saved = {0};

    if (!file_read(path, 64 * MIB, &saved, err))
        return error_blame(err, ERROR_USAGE);
    if (text_starts_with(buf_text(&saved), "PK\3\4") ||
        text_starts_with(buf_text(&saved), "\xD0\xCF\x11\xE0"))
        return error_usage(err, "%s is a workbook; save it as CSV", path);
    utf8_from_file(&file->bytes, buf_view(&saved));
    file->has_byte_order_mark = !str_equal(buf_view(&saved), buf_view(&file->bytes));
    return true;
}

static void free_rows(CsvFile *file)
{
    FOR_EACH (row, &file->rows) {
        FOR_EACH (cell, row) {
            free(cell->text);
            free(cell->replacement);
        }
        free(row->items);
    }
    file->rows.count = 0;
}

static void end_cell(void *text, size_t length, void *context)
{
    Splitter *splitter = context;

    PUSH(&splitter->row,
         (CsvCell){str_copy(str_trim((Str){text, length})), splitter->start, splitter->at, NULL});
    splitter->start = splitter->at + 1;
}

static void end_row(int ending, void *context)
{
    Splitter *splitter = context;

    (void)ending;
    if (splitter->row.count)
        PUSH(&splitter->file->rows, splitter->row);
    splitter->row = (CsvRow){0};
    splitter->start = splitter->at + 1;
}

/* libcsv would pass over a tab as space, even if it is the separator. */
static int is_blank(unsigned char letter)
{
    return letter == ' ';
}

/* A byte at a time, for libcsv does not say where a cell ends. */
bool csv_file_split(CsvFile *file, char separator)
{
    Splitter splitter = {.file = file};
    struct csv_parser parser;

    free_rows(file);
    file->separator = separator;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_blank);
    for (; splitter.at < file->bytes.length; splitter.at++)
        csv_parse(&parser, file->bytes.data + splitter.at, 1, end_cell, end_row, &splitter);
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    bool is_whole = csv_fini(&parser, end_cell, end_row, &splitter) == 0;
    end_row(0, &splitter);
    csv_free(&parser);
    return is_whole;
}

const char *csv_cell(const CsvRow *row, size_t column)
{
    return column < row->count ? row->items[column].text : "";
}

void csv_file_replace(CsvFile *file, CsvRow *row, size_t column, const char *text)
{
    while (row->count <= column) { /* A spreadsheet may leave out a row's last, empty cells. */
        size_t end = row->items[row->count - 1].end;
        PUSH(row, (CsvCell){text_copy(""), end, end, text_format("%c", file->separator)});
    }
    CsvCell *cell = &row->items[column];
    bool is_added = column && cell->start == cell[-1].end;
    bool is_quoted = strchr(text, file->separator) || buf_text(&file->bytes)[cell->start] == '"';

    free(cell->text);
    cell->text = text_copy(text);
    free(cell->replacement);
    cell->replacement =
        text_format(is_quoted ? "%.*s\"%s\"" : "%.*s%s", is_added, &file->separator, text);
}

void csv_file_write(const CsvFile *file, FILE *out)
{
    size_t written = 0;

    fputs(file->has_byte_order_mark ? "\xEF\xBB\xBF" : "", out);
    FOR_EACH (row, &file->rows)
        FOR_EACH (cell, row) {
            if (!cell->replacement)
                continue;
            fwrite(file->bytes.data + written, 1, cell->start - written, out);
            fputs(cell->replacement, out);
            written = cell->end;
        }
    fwrite(file->bytes.data + written, 1, file->bytes.length - written, out);
}

void csv_file_free(CsvFile *file)
{
    free_rows(file);
    free(file->rows.items);
    buf_free(&file->bytes);
}
