/* One column tells who a row is, for the whole sheet: the one that knows most students. It is the
 * id, the name, or another, such as a team's name or a student's number. */
#include "report/sheet/fill.h"

#include "base/unicode.h"
#include "report/note.h"

#include <strings.h>

static char *name_key(const char *name)
{
    AUTO(Strings) words = unicode_words(name);

    strings_sort(&words);
    return strings_join(&words, " ");
}

static char *student_key(const Sheet *sheet, const Submission *who, size_t column)
{
    AUTO(Text) stem = path_stem(who->path);

    if (column == sheet->id_column)
        return text_copy(who->student.id ? who->student.id : stem);
    return name_key(who->student.name ? who->student.name : stem);
}

static char *row_key(const Sheet *sheet, const CsvRow *row, size_t column)
{
    return column == sheet->id_column ? text_copy(sheet_id(sheet, row))
                                      : name_key(csv_cell(row, column));
}

static void count_key(json_t *counts, char *key)
{
    AUTO(Text) taken = key;

    if (*taken)
        json_object_set_new_nocheck(
            counts, taken, json_integer(json_integer_value(json_object_get(counts, taken)) + 1));
}

typedef struct {
    size_t column, matched;
    json_t *rows, *students; /* How many have each key. */
} Matching;

static void matching_free(Matching *matching)
{
    json_decref(matching->rows);
    json_decref(matching->students);
}
DEFINE_AUTO(Matching, matching_free)

static Matching match_by(const Sheet *sheet, const ClassResults *results, size_t column)
{
    Matching matching = {column, 0, json_object(), json_object()};
    const char *key;
    json_t *count;

    FOR_EACH (row, &sheet->students)
        count_key(matching.rows, row_key(sheet, *row, column));
    FOR_EACH (student, &results->students)
        count_key(matching.students, student_key(sheet, student->who, column));
    json_object_foreach (matching.students, key, count)
        matching.matched +=
            json_object_get(matching.rows, key) ? (size_t)json_integer_value(count) : 0;
    return matching;
}

/* A team's id may equal a participant's by chance, so of equally good columns the id only beats
 * the name. */
static Matching best_matching(const Sheet *sheet, const ClassResults *results)
{
    Matching best = match_by(sheet, results, sheet->id_column);

    for (size_t column = 0; column < sheet->key_columns; column++) {
        Matching other = match_by(sheet, results, column);
        bool is_better = other.matched > best.matched ||
                         (other.matched == best.matched && column != sheet->name_column);
        matching_free(is_better ? &best : &other);
        best = is_better ? other : best;
    }
    return best;
}

static bool put_marks(Sheet *sheet, CsvRow *row, const ClassResults *results,
                      const StudentResults *student)
{
    bool is_whole = true;

    FOR_EACH (mark, &sheet->marks) {
        double score, most = class_most(results, mark->problem);
        bool is_given = student_score(results, student, mark->problem, &score);
        AUTO(Text) text = text_format(
            "%.10g", rounded_mark(mark->most > 0 && most > 0 ? score * mark->most / most : score));
        AUTO(Text) local = text_replace(text, ".", mark->has_decimal_comma ? "," : ".");
        is_whole &= is_given;
        if (is_given &&
            strcasecmp(csv_cell(row, mark->column), "EX") != 0) /* Canvas's "excused". */
            csv_file_replace(&sheet->file, row, mark->column, local);
    }
    return is_whole;
}

static void name_all(const Observer *observer, const Sheet *sheet, const char *what,
                     const Strings *names)
{
    AUTO(Text) list = strings_join(names, "; ");
    AUTO(Text) warning = text_format("%s: %s: %s", sheet->path, what, list);

    if (names->count)
        observer->warn(warning);
}

static char *with_id(const char *name, const char *id)
{
    return id && strcmp(name, id) != 0 ? text_format("%s (%s)", name, id) : text_copy(name);
}

bool sheet_fill(Sheet *sheet, const ClassResults *results, const Observer *observer, Error *err)
{
    AUTO(Matching) matching = best_matching(sheet, results);
    AUTO(Strings) keys = {0};
    AUTO(Strings) absent = {0};
    AUTO(Strings) unlisted = {0};
    AUTO(Strings) unclear = {0};
    AUTO(Strings) withheld = {0};

    if (!matching.matched)
        return error_usage(
            err, "%s has none of these students, by id or by name; is it another assignment's?",
            sheet->path);
    FOR_EACH (row, &sheet->students) {
        PUSH(&keys, row_key(sheet, *row, matching.column));
        if (!json_object_get(matching.students, keys.items[keys.count - 1]))
            PUSH(&absent, with_id(csv_cell(*row, sheet->name_column), sheet_id(sheet, *row)));
    }
    FOR_EACH (student, &results->students) {
        AUTO(Text) key = student_key(sheet, student->who, matching.column);
        json_int_t rows = json_integer_value(json_object_get(matching.rows, key));
        Strings *trouble = !rows ? &unlisted
                           : json_integer_value(json_object_get(matching.students, key)) > 1 ||
                                   (rows > 1 && matching.column == sheet->name_column)
                               ? &unclear
                               : NULL;
        for (size_t i = 0; i < keys.count && (!trouble || trouble == &withheld); i++)
            if (!strcmp(keys.items[i], key) &&
                !put_marks(sheet, sheet->students.items[i], results, student))
                trouble = &withheld;
        if (trouble)
            PUSH(trouble, with_id(submission_title(student->who), student->who->student.id));
    }
    FOR_EACH (mark, &sheet->marks) {
        AUTO(Text) note = text_format("%s: \"%s\" is out of %g, so the scores out of %g are scaled",
                                      sheet->path, csv_cell(sheet->header, mark->column),
                                      mark->most, class_most(results, mark->problem));
        if (mark->most > 0 && mark->most != class_most(results, mark->problem))
            observer->note(note);
        if (mark->most <= 0)
            name_all(observer, sheet,
                     "no points possible are given for this column, so its scores are not scaled",
                     STRINGS((char *)csv_cell(sheet->header, mark->column)));
    }
    name_all(observer, sheet, "these handed nothing in, and their rows are as they were", &absent);
    name_all(observer, sheet, "these were graded, but have no row", &unlisted);
    name_all(observer, sheet, "these cannot be told from a namesake, and get no mark", &unclear);
    name_all(observer, sheet, "the judge failed on these, and they get no mark", &withheld);
    return true;
}
