#include "report/sheet/assignments.h"

#include "base/unicode.h"
#include "grade/grading/students.h"

typedef enum { FIT_NONE, FIT_WORDS, FIT_TITLE } Fit;

/* The number in brackets is Canvas's id, so only the user's own choice may go by it. */
static Fit fit_of(const char *heading, const char *wanted, bool is_chosen)
{
    AUTO(Strings) words = unicode_words(wanted);
    AUTO(Strings) title = unicode_words(heading);
    size_t length = title.count - 1, found = 0;

    if (is_chosen && (strings_equal(&words, &title) ||
                      (words.count == 1 && !strcmp(words.items[0], title.items[length]))))
        return FIT_TITLE;
    for (size_t i = 0; i < length && found < words.count; i++)
        found += !strcmp(title.items[i], words.items[found]);
    if (!found || found < words.count)
        return FIT_NONE;
    return found == length ? FIT_TITLE : FIT_WORDS;
}

typedef struct {
    size_t column; /* 0 if none fits, or several fit equally well. */
    Fit fit;
} Choice;

static Choice find_assignment(const Sheet *sheet, const char *wanted, bool is_chosen)
{
    Choice best = {0, FIT_NONE};

    for (size_t column = sheet->key_columns; column < sheet->header->count; column++) {
        const char *heading = csv_cell(sheet->header, column);
        Fit fit = is_assignment(heading) ? fit_of(heading, wanted, is_chosen) : FIT_NONE;
        if (fit >= best.fit)
            best = (Choice){fit > best.fit ? column : 0, fit};
    }
    return best;
}

static bool has_marks(const Sheet *sheet, size_t column)
{
    FOR_EACH (row, &sheet->students)
        if (*csv_cell(*row, column) && !is_exemption(csv_cell(*row, column)))
            return true;
    return false;
}

/* They are in the row that says so, wherever sorting has put it, or else above the students. */
static const char *points_possible(const Sheet *sheet, size_t column)
{
    const char *points = "";
    double value;

    for (const CsvRow *row = sheet->header + 1;
         row < sheet->file.rows.items + sheet->file.rows.count; row++) {
        if (strcasestr(csv_cell(row, 0), "Points Possible"))
            return csv_cell(row, column);
        if (row < sheet->students.items[0] && read_amount(csv_cell(row, column), &value))
            points = csv_cell(row, column);
    }
    return points;
}

/* A guess may be wrong, and a column with marks is then another assignment's. */
static bool take_assignment(Sheet *sheet, size_t column, size_t problem, bool is_guess, Error *err)
{
    if (is_guess && has_marks(sheet, column))
        return error_usage(
            err,
            "%s: \"%s\" has marks in it, so it may be another assignment's; if it is "
            "the one to fill, name it with --column",
            sheet->path, csv_cell(sheet->header, column));
    return sheet_add_column(sheet, column, problem, points_possible(sheet, column), err);
}

bool sheet_choose_columns(Sheet *sheet, const Strings *problems, const Strings *titles, Error *err)
{
    const Strings *wanted = titles->count ? titles : problems;
    AUTO(Arena) arena = {0};
    AUTO(Strings) known = {0};
    Choice *choices = arena_allocate(&arena, wanted->count, sizeof *choices);
    size_t found = 0, last = 0;
    bool are_distinct = true;

    if (sheet->is_moodle)
        return !titles->count || error_usage(err,
                                             "%s is a Moodle worksheet, which has one column for "
                                             "marks and takes no --column",
                                             sheet->path);
    if (titles->count > 1 && titles->count != problems->count)
        return error_usage(err, "give --column once for the sum, or once for each problem");
    for (size_t i = 0; i < wanted->count; i++) {
        choices[i] = find_assignment(sheet, wanted->items[i], titles->count);
        found += choices[i].column != 0;
        for (size_t earlier = 0; earlier < i; earlier++)
            are_distinct &= choices[earlier].column != choices[i].column;
    }
    if (found == wanted->count && are_distinct) {
        for (size_t i = 0; i < wanted->count; i++)
            if (!take_assignment(sheet, choices[i].column, wanted->count > 1 ? i : ALL_PROBLEMS,
                                 !titles->count && choices[i].fit != FIT_TITLE, err))
                return false;
        return true;
    }
    for (size_t column = sheet->key_columns; column < sheet->header->count; column++)
        if (is_assignment(csv_cell(sheet->header, column)))
            strings_add(&known, csv_cell(sheet->header, last = column));
    /* One that is named after only some of the problems is not for the sum of all. */
    if (!titles->count && known.count == 1 && (!found || found == wanted->count))
        return take_assignment(sheet, last, ALL_PROBLEMS, true, err);
    AUTO(Text) list = strings_join(&known, ", ");
    return error_usage(err, "%s: say with --column which of these to fill: %s", sheet->path, list);
}
