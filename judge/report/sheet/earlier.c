#include "report/sheet/earlier.h"

#include "base/json.h"
#include "run/toolchain/cache.h"

/* The cache's entry for a file with these contents; NULL if there can be none. */
static char *record_of(const char *path)
{
    AUTO(Buf) contents = {0};
    Cache cache = {0};
    Hash hash = hash_start();
    Error unknown;

    bool is_known = path_is_file(path) && file_read(path, SIZE_MAX, &contents, &unknown) &&
                    cache_open(&cache, &unknown);
    hash_field(&hash, str("filled-in sheet"));
    hash_field(&hash, buf_view(&contents));
    Digest key = hash_finish(&hash);
    char *entry = is_known ? cache_entry(&cache, &key) : NULL;
    cache_close(&cache);
    return entry;
}

void sheet_record(const char *path)
{
    AUTO(Text) entry = record_of(path);
    Error only_a_refusal_later;

    if (entry)
        file_replace(entry, str(""), &only_a_refusal_later);
}

static char *cell_key(const Sheet *sheet, const CsvRow *row, size_t column)
{
    return text_format("%s %s", sheet_id(sheet, row), csv_cell(sheet->header, column));
}

/* What each cell but those that say who a student is will hold. */
static json_t *index_cells(const Sheet *sheet)
{
    json_t *cells = json_object();

    FOR_EACH (row, &sheet->students)
        for (size_t column = sheet->key_columns; column < sheet->header->count; column++) {
            AUTO(Text) key = cell_key(sheet, *row, column);
            json_object_set_new_nocheck(cells, key, json_string_nocheck(csv_cell(*row, column)));
        }
    return cells;
}

bool sheet_check_earlier(const Sheet *sheet, const char *path, Error *err)
{
    AUTO(Sheet) earlier = {0};
    Error is_no_sheet;

    if (!path_is_file(path) || !sheet_open(&earlier, path, &is_no_sheet))
        return true;
    AUTO(Json) cells = index_cells(sheet);
    AUTO(Text) record = record_of(path);
    bool is_edited = !record || !cache_has(record);

    FOR_EACH (row, &earlier.students)
        for (size_t column = earlier.key_columns; column < earlier.header->count; column++) {
            AUTO(Text) key = cell_key(&earlier, *row, column);
            const char *old = csv_cell(*row, column),
                       *now = json_string_value(json_object_get(cells, key));
            bool is_emptied = now && !*now, differs = !now || !are_same_mark(old, now);
            if (*old && (is_emptied || (is_edited && differs)))
                return error_usage(
                    err,
                    "%s has \"%.40s\" for %s under \"%s\", which would be lost; give "
                    "that file as --sheet to add to it, or --csv another name",
                    path, old, csv_cell(*row, earlier.name_column),
                    csv_cell(earlier.header, column));
        }
    return true;
}
