#include "report/sheet/sheet.h"

#include "base/unicode.h"
#include "grade/grading/students.h"
#include "workspace/config/values.h"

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
static bool has_decimal_comma(const char *text)
{
    const char *comma = strrchr(text, ','), *point = strrchr(text, '.');

    return comma && (!point || point < comma);
}

bool read_amount(const char *text, double *value)
{
    AUTO(Text) ungrouped = text_replace(text, has_decimal_comma(text) ? "." : ",", "");
    AUTO(Text) plain = text_replace(ungrouped, ",", ".");

    return parse_decimal(str(plain), value);
}

bool are_same_mark(const char *a, const char *b)
{
    double first, second;

    return read_amount(a, &first) && read_amount(b, &second) ? first == second : !strcmp(a, b);
}

bool is_assignment(const char *heading)
{
    return text_matches(heading, ". \\([0-9]+\\)$");
}

bool is_exemption(const char *cell)
{
    return !strcasecmp(cell, "EX") || !strcasecmp(cell, "N/A");
}

bool sheet_add_column(Sheet *sheet, size_t column, size_t problem, const char *most, Error *err)
{
    bool has_semicolons = sheet->file.separator == ';';
    MarkColumn mark = {column, problem, 0,
                       has_decimal_comma(most) || (has_semicolons && !strchr(most, '.'))};

    if (text_matches(most, has_semicolons ? "^[1-9][0-9]{0,2}\\.[0-9]{3}$"
                                          : "^[1-9][0-9]{0,2},[0-9]{3}$"))
        return error_usage(err,
                           "%s: the maximum for \"%s\" is %s, which may have a decimal mark or one "
                           "for thousands; write it with neither",
                           sheet->path, csv_cell(sheet->header, column), most);
    if (*most && !read_amount(most, &mark.most))
        return error_usage(err, "%s: the maximum for \"%s\" is \"%s\", which is no number",
                           sheet->path, csv_cell(sheet->header, column), most);
    PUSH(&sheet->marks, mark);
    return true;
}

/* Moodle's "Grade can be changed" follows the maximum, or the state of the marking workflow. */
bool sheet_is_locked(const Sheet *sheet, const CsvRow *row, size_t column)
{
    static const char NO[] = "no nein non não nee nej nei ei nie ne nem nu hayır tidak không όχι "
                             "нет ні не לא لا خیر いいえ 否 아니오 ไม่";

    if (!sheet->is_moodle)
        return is_exemption(csv_cell(row, column));
    AUTO(Strings) denials = unicode_words(NO);
    for (size_t later = column + 2; later <= column + 3; later++) {
        AUTO(Strings) words = unicode_words(csv_cell(row, later));
        if (words.count == 1 && strings_contain(&denials, words.items[0]))
            return true;
    }
    return false;
}

/* Moodle's "Group" comes before the grade, or before the marker. */
bool sheet_may_name_teams(const Sheet *sheet, size_t column)
{
    return sheet->is_moodle && column > sheet->name_column && column + 2 >= sheet->key_columns &&
           !strchr(csv_cell(sheet->students.items[0], column), '@');
}

/* The first row whose cell there is not the first student's positive number, or NULL. */
static const CsvRow *find_other_maximum(const Sheet *sheet, size_t column)
{
    const char *first = csv_cell(sheet->students.items[0], column);
    double value;

    FOR_EACH (row, &sheet->students)
        if (!read_amount(csv_cell(*row, column), &value) || value <= 0 ||
            !are_same_mark(csv_cell(*row, column), first))
            return *row;
    return NULL;
}

/* The column after a maximum has no number. */
static bool precedes_maximum(const Sheet *sheet, size_t column)
{
    double value;

    return !read_amount(csv_cell(sheet->students.items[0], column + 2), &value) &&
           !find_other_maximum(sheet, column + 1);
}

/* The teacher may have typed a word in place of some. */
static bool holds_grades(const Sheet *sheet, size_t column)
{
    size_t words = 0;
    double value;

    FOR_EACH (row, &sheet->students)
        words += *csv_cell(*row, column) && !read_amount(csv_cell(*row, column), &value);
    return 2 * words <= sheet->students.count;
}

/* 0 if there is none, or several might be it. */
static size_t find_grade_column(const Sheet *sheet)
{
    size_t found = 0, count = 0;

    for (size_t column = 2; column < sheet->header->count; column++) {
        if (!strcasecmp(csv_cell(sheet->header, column), "Grade"))
            return precedes_maximum(sheet, column) ? column : 0;
        if (precedes_maximum(sheet, column) && holds_grades(sheet, column)) {
            found = column;
            count++;
        }
    }
    return count == 1 ? found : 0;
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
    sheet->key_columns = sheet->students.count ? find_grade_column(sheet) : 0;
    sheet->name_column = sheet->is_moodle = sheet->key_columns != 0;
    return sheet->is_moodle;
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

/* The column of that title in the first row that has one; or SIZE_MAX. */
static size_t find_title(const Sheet *sheet, const char *title)
{
    FOR_EACH (row, &sheet->file.rows)
        for (size_t column = 0; column < row->count; column++)
            if (!strcasecmp(csv_cell(row, column), title))
                return column;
    return SIZE_MAX;
}

/* After find_moodle has failed. NULL unless the titles show what the file was meant to be. */
static char *describe_flaw(const Sheet *sheet)
{
    size_t grade = find_title(sheet, "Grade"), identifier = find_title(sheet, "Identifier");
    size_t student = find_title(sheet, "Student");

    if (identifier == SIZE_MAX && student == SIZE_MAX)
        return NULL;
    if (MIN(identifier, student) > 0)
        return text_copy("its columns are not in the order in which they were downloaded");
    if (identifier != 0)
        return text_copy(
            "it needs, in this order, a column \"ID\" and one such as \"Title (123)\", "
            "and a row for a student");
    if (!sheet->students.count || grade == SIZE_MAX)
        return text_copy("it needs a column \"Grade\", and a row for a participant");
    const CsvRow *odd = find_other_maximum(sheet, grade + 1);
    odd = odd ? odd : sheet->students.items[0];
    return text_format(
        "the column after \"Grade\" must have the same maximum in points in every row, "
        "and has \"%.40s\" for %s; a scale cannot be filled in",
        csv_cell(odd, grade + 1), csv_cell(odd, 0));
}

bool sheet_open(Sheet *sheet, const char *path, Error *err)
{
    AUTO(Text) flaw = NULL;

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
            return !is_moodle ||
                   sheet_add_column(sheet, sheet->key_columns, ALL_PROBLEMS,
                                    csv_cell(sheet->students.items[0], sheet->key_columns + 1),
                                    err);
        }
        flaw = flaw ? flaw : describe_flaw(sheet);
    }
    if (flaw || !sheet->file.rows.count)
        return error_usage(err, "%s: %s", path, flaw ? flaw : "it is empty");
    return error_usage(
        err,
        "%s is neither a Moodle grading worksheet, with participants and one column of grades "
        "before a maximum in points, nor a Canvas gradebook, with students, an ID and a column "
        "\"Title (number)\"",
        path);
}

void sheet_close(Sheet *sheet)
{
    csv_file_free(&sheet->file);
    free(sheet->students.items);
    free(sheet->marks.items);
}
