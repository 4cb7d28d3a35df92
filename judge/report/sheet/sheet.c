#include "report/sheet/sheet.h"

#include "base/unicode.h"
#include "config/values.h"
#include "grading/students.h"

#include <strings.h>

static const char *last_digits(const char *text)
{
    const char *at = text + strlen(text);

    while (at > text && is_digit(at[-1]))
        at--;
    return at;
}

const char *sheet_id(const Sheet *sheet, const CsvRow *row)
{
    return last_digits(csv_cell(row, sheet->id_column));
}

/* Of a point and a comma, the last is the decimal mark. */
static bool read_amount(const char *text, double *value, bool *has_comma)
{
    const char *comma = strrchr(text, ','), *point = strrchr(text, '.');

    *has_comma = comma && (!point || point < comma);
    AUTO(Text) ungrouped = text_replace(text, *has_comma ? "." : ",", "");
    AUTO(Text) plain = text_replace(ungrouped, ",", ".");
    return parse_decimal(str(plain), value);
}

/* Whether the column holds grades, and the next one the same maximum in every row. */
static bool is_grade_column(const Sheet *sheet, MarkColumn *mark)
{
    double value;
    bool has_comma;

    if (!read_amount(csv_cell(sheet->students.items[0], mark->column + 1), &mark->most,
                     &mark->has_decimal_comma) ||
        mark->most <= 0)
        return false;
    FOR_EACH (row, &sheet->students) {
        const char *grade = csv_cell(*row, mark->column);
        if ((*grade && !read_amount(grade, &value, &has_comma)) ||
            !read_amount(csv_cell(*row, mark->column + 1), &value, &has_comma) ||
            value != mark->most)
            return false;
    }
    return true;
}

static bool find_moodle(Sheet *sheet)
{
    enum { LEAST_COLUMNS = 5 };

    FOR_EACH (row, &sheet->file.rows) {
        const char *id = csv_cell(row, 0), *digits = last_digits(id);
        if (sheet->header && *digits && digits > id && row->count > 2)
            PUSH(&sheet->students, row);
        else if (!sheet->students.count && row->count >= LEAST_COLUMNS &&
                 *csv_cell(row, LEAST_COLUMNS - 1))
            sheet->header = row;
    }
    for (size_t column = sheet->students.count ? sheet->header->count - 1 : 0; column > 1;
         column--) {
        MarkColumn mark = {column, ALL_PROBLEMS, 0, false};
        if (!is_grade_column(sheet, &mark))
            continue;
        PUSH(&sheet->marks, mark);
        sheet->name_column = 1;
        sheet->key_columns = column;
        return sheet->is_moodle = true;
    }
    return false;
}

static bool is_assignment(const char *title)
{
    return text_matches(title, ". \\([0-9]+\\)$");
}

static bool find_canvas(Sheet *sheet)
{
    FOR_EACH (row, &sheet->file.rows) {
        char *id = sheet->header && sheet->id_column < row->count
                       ? row->items[sheet->id_column].text
                       : NULL;
        if (id && text_matches(id, "^[0-9]+[.,]0+$")) /* A spreadsheet took it for an amount. */
            id[strcspn(id, ".,")] = '\0';
        if (sheet->header && *sheet_id(sheet, row))
            PUSH(&sheet->students, row);
        for (size_t i = 0; !sheet->header && i < row->count; i++) {
            if (!strcasecmp(csv_cell(row, i), "ID"))
                sheet->id_column = i;
            if (sheet->id_column && is_assignment(csv_cell(row, i))) {
                sheet->header = row;
                sheet->key_columns = i;
            }
        }
        sheet->id_column = sheet->header ? sheet->id_column : 0;
    }
    return sheet->students.count;
}

/* The one assignment that has that title or id, or else those words in its title; or 0. */
static size_t find_assignment(const Sheet *sheet, const char *wanted)
{
    AUTO(Strings) words = unicode_words(wanted);
    size_t found[2] = {0}, counts[2] = {0};

    for (size_t i = sheet->key_columns; i < sheet->header->count; i++) {
        AUTO(Strings) title = unicode_words(csv_cell(sheet->header, i));
        bool has_all = is_assignment(csv_cell(sheet->header, i));
        FOR_EACH (word, &words)
            has_all &= strings_contain(&title, *word);
        for (int exact = 0; has_all && exact <= (words.count + 1 >= title.count); exact++) {
            found[exact] = i;
            counts[exact]++;
        }
    }
    return counts[1] == 1 ? found[1] : counts[0] == 1 ? found[0] : 0;
}

static void add_assignment(Sheet *sheet, size_t column, size_t problem)
{
    MarkColumn mark = {column, problem, 0, false};

    for (const CsvRow *row = sheet->header + 1; row < sheet->students.items[0]; row++)
        if (read_amount(csv_cell(row, column), &mark.most, &mark.has_decimal_comma))
            mark.has_decimal_comma |=
                sheet->file.separator == ';' && !strchr(csv_cell(row, column), '.');
    PUSH(&sheet->marks, mark);
}

static bool choose_assignments(Sheet *sheet, const Strings *problems, const Strings *titles,
                               Error *err)
{
    const Strings *wanted = titles->count ? titles : problems;
    AUTO(Strings) known = {0};

    if (titles->count > 1 && titles->count != problems->count)
        return error_usage(err, "give --column once for the sum, or once for each problem");
    for (size_t i = 0; i < wanted->count; i++) {
        size_t column = find_assignment(sheet, wanted->items[i]);
        FOR_EACH (mark, &sheet->marks)
            column = mark->column == column ? 0 : column;
        if (column)
            add_assignment(sheet, column, wanted->count > 1 ? i : ALL_PROBLEMS);
    }
    if (sheet->marks.count == wanted->count)
        return true;
    FOR_EACH (cell, sheet->header)
        if (is_assignment(cell->text))
            strings_add(&known, cell->text);
    AUTO(Text) list = strings_join(&known, ", ");
    if (titles->count || known.count != 1)
        return error_usage(err, "%s: say with --column which of these to fill: %s", sheet->path,
                           list);
    sheet->marks.count = 0;
    add_assignment(sheet, find_assignment(sheet, known.items[0]), ALL_PROBLEMS);
    return true;
}

bool sheet_open(Sheet *sheet, const char *path, const Strings *problems, const Strings *titles,
                Error *err)
{
    sheet->path = path;
    if (!csv_file_read(&sheet->file, path, err))
        return false;
    for (const char *separator = ",;\t|:"; *separator; separator++) {
        bool is_whole = csv_file_split(&sheet->file, *separator);
        for (int is_moodle = 0; is_moodle < 2; is_moodle++) {
            sheet->header = NULL;
            sheet->students.count = sheet->id_column = 0;
            if (!(is_moodle ? find_moodle(sheet) : find_canvas(sheet)))
                continue;
            if (!is_whole)
                return error_usage(err, "%s: a quote in its last row is never closed", path);
            if (is_moodle && titles->count)
                return error_usage(err,
                                   "%s is a Moodle worksheet, which has one column for marks and "
                                   "takes no --column",
                                   path);
            return is_moodle || choose_assignments(sheet, problems, titles, err);
        }
    }
    return error_usage(
        err,
        "%s is neither a Moodle grading worksheet, with participants, a grade and a maximum grade "
        "in points, nor a Canvas gradebook, with students, an ID and a column \"Title (number)\"",
        path);
}

void sheet_close(Sheet *sheet)
{
    csv_file_free(&sheet->file);
    free(sheet->students.items);
    free(sheet->marks.items);
}
