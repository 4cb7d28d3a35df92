#include "report/sheet/fill.h"

#include "report/note.h"
#include "report/sheet/matching.h"

typedef enum {
    REMARK_ABSENT,
    REMARK_NO_ROW,
    REMARK_NAMESAKE,
    REMARK_OTHER_NAME,
    REMARK_WITHHELD,
    REMARK_NO_PROGRAM,
    REMARK_LOCKED,
    REMARK_SAME,
    REMARK_KEPT,
    REMARK_REPLACED,
    REMARK_COUNT
} Remark;

static const char *const REMARKS[REMARK_COUNT] = {
    [REMARK_ABSENT] = "no work of these was graded, and their rows are as they were",
    [REMARK_NO_ROW] = "these were graded, but have no row",
    [REMARK_NAMESAKE] = "these cannot be told from a namesake, and get no mark",
    [REMARK_OTHER_NAME] = "the rows with the ids of these have other names, so they get no mark",
    [REMARK_WITHHELD] = "the judge failed on these, and they get no mark",
    [REMARK_NO_PROGRAM] = "these handed in nothing that could be graded, which counts as 0",
    [REMARK_LOCKED] = "these are locked or excused, and stay so",
    [REMARK_SAME] = "these marks were there already, and are kept; the new ones are the same",
    [REMARK_KEPT] = "these marks were there already, and are kept; --overwrite replaces them",
    [REMARK_REPLACED] = "these marks are replaced",
};

typedef struct {
    Sheet *sheet;
    const ClassResults *results;
    bool overwrites;
    Strings named[REMARK_COUNT];
} Filling;

static char *with_id(const char *name, const char *id)
{
    return id && strcmp(name, id) != 0 ? text_format("%s (%s)", name, id) : text_copy(name);
}

static char *row_title(const Sheet *sheet, const CsvRow *row)
{
    return with_id(csv_cell(row, sheet->name_column), sheet_id(sheet, row));
}

static double scaled_mark(const ClassResults *results, const MarkColumn *mark, double score)
{
    double most = class_most(results, mark->problem);

    return rounded_mark(mark->most > 0 && most > 0 ? score * mark->most / most : score);
}

static bool lacks_program(const ClassResults *results, const StudentResults *student,
                          size_t problem)
{
    for (size_t i = 0; i < results->problems->count; i++)
        if ((problem == ALL_PROBLEMS || problem == i) && student->answers[i].best &&
            student->answers[i].best->result.language)
            return false;
    return true;
}

static void put_mark(Filling *filling, CsvRow *row, const MarkColumn *mark,
                     const StudentResults *student)
{
    Sheet *sheet = filling->sheet;
    const char *old = csv_cell(row, mark->column);
    AUTO(Text) title = row_title(sheet, row);
    AUTO(Text) who = sheet->marks.count > 1
                         ? text_format("%s in %s", title, csv_cell(sheet->header, mark->column))
                         : text_copy(title);
    double score;

    if (!student_score(filling->results, student, mark->problem, &score)) {
        strings_add(&filling->named[REMARK_WITHHELD], who);
        return;
    }
    AUTO(Text) plain = text_format("%.10g", scaled_mark(filling->results, mark, score));
    AUTO(Text) text = text_replace(plain, ".", mark->has_decimal_comma ? "," : ".");
    if (sheet_is_locked(sheet, row, mark->column)) {
        PUSH(&filling->named[REMARK_LOCKED], text_format("%s would get %s", who, text));
    } else if (are_same_mark(old, text)) {
        PUSH(&filling->named[REMARK_SAME], text_format("%s has %s", who, old));
    } else if (*old && !filling->overwrites) {
        PUSH(&filling->named[REMARK_KEPT],
             text_format("%s has %s and would get %s", who, old, text));
    } else {
        if (*old)
            PUSH(&filling->named[REMARK_REPLACED],
                 text_format("%s had %s and gets %s", who, old, text));
        if (lacks_program(filling->results, student, mark->problem))
            strings_add(&filling->named[REMARK_NO_PROGRAM], who);
        csv_file_replace(&sheet->file, row, mark->column, text);
    }
}

bool sheet_fill(Sheet *sheet, const ClassResults *results, bool overwrites, Strings *remarks,
                Error *err)
{
    static const Remark of_match[] = {[MATCH_NO_ROW] = REMARK_NO_ROW,
                                      [MATCH_NAMESAKE] = REMARK_NAMESAKE,
                                      [MATCH_OTHER_NAME] = REMARK_OTHER_NAME};
    AUTO(Matching) matching = {0};
    Filling filling = {sheet, results, .overwrites = overwrites};

    if (!matching_find(&matching, sheet, results, err))
        return false;
    for (size_t i = 0; i < sheet->students.count; i++) {
        CsvRow *row = sheet->students.items[i];
        if (!matching.is_claimed[i])
            PUSH(&filling.named[REMARK_ABSENT], row_title(sheet, row));
        for (size_t k = 0; k < sheet->marks.count && matching.owners[i] != NO_OWNER; k++)
            put_mark(&filling, row, &sheet->marks.items[k],
                     &results->students.items[matching.owners[i]]);
    }
    for (size_t i = 0; i < results->students.count; i++) {
        const Submission *who = results->students.items[i].who;
        if (matching.students[i] != MATCH_FOUND)
            PUSH(&filling.named[of_match[matching.students[i]]],
                 with_id(submission_title(who), who->student.id));
    }
    for (Remark kind = 0; kind < REMARK_COUNT; kind++) {
        AUTO(Strings) names = filling.named[kind];
        AUTO(Text) list = strings_join(&names, "; ");
        if (names.count)
            PUSH(remarks, text_format("%s: %s: %s", sheet->path, REMARKS[kind], list));
    }
    return true;
}

void sheet_describe_columns(const Sheet *sheet, const ClassResults *results,
                            const Observer *observer)
{
    FOR_EACH (mark, &sheet->marks) {
        double most = class_most(results, mark->problem);
        AUTO(Buf) text = {0};
        buf_printf(&text, "%s: the marks are in \"%s\"", sheet->path,
                   csv_cell(sheet->header, mark->column));
        if (mark->most <= 0)
            buf_printf(&text, ", which has no points possible, so they are out of %g", most);
        else if (mark->most != most)
            buf_printf(&text, ", which is out of %g, so the scores out of %g are scaled",
                       mark->most, most);
        (mark->most <= 0 ? observer->warn : observer->note)(buf_text(&text));
    }
}
