/* The gradebook, as RFC 4180 has it. The byte order mark makes Excel read it as UTF-8. */
#include "report/grading_csv.h"

#include "base/unicode.h"

#include <stdio.h>

static void write_text(FILE *out, const char *before, const char *text)
{
    AUTO(Buf) clean = {0};

    utf8_escape(&clean, str(text), false);
    Str start = str_trim(buf_view(&clean));
    AUTO(Text) quoted = text_replace(buf_text(&clean), "\"", "\"\"");
    /* A spreadsheet would run these as formulas, even in quotes. */
    bool is_formula = start.length && strchr("=+-@", start.data[0]);
    bool is_plain = !is_formula && !strpbrk(quoted, "\",; ");
    fprintf(out, is_plain ? "%s%s%s" : "%s\"%s%s\"", before, is_formula ? "'" : "", quoted);
}

static char *describe_answer(Answer answer)
{
    const Assessment *graded = answer.best;
    const char *trouble = graded->result.fault      ? graded->result.fault
                          : graded->result.language ? ""
                                                    : graded->result.message;
    AUTO(Strings) remarks = {0};

    if (*trouble)
        PUSH(&remarks, str_copy((Str){trouble, strcspn(trouble, "\n")}));
    if (answer.programs > 1)
        PUSH(&remarks, text_format("the best of %zu programs", answer.programs));
    strings_add_all(&remarks, &graded->submission.notes);
    return strings_join(&remarks, "; ");
}

static void write_row(FILE *out, const Grading *grading, Answer answer)
{
    const Assessment *graded = answer.best;
    AUTO(Text) note = describe_answer(answer);

    write_text(out, "", submission_title(&graded->submission));
    write_text(out, ",", graded->submission.student.id);
    write_text(out, ",", verdict_code(graded->result.verdict));
    /* A mark that the judge could not give is left blank, not made a zero. */
    fprintf(out, graded->result.fault ? "," : ",%.10g",
            scheme_score(&grading->scheme, graded->result.outcomes));
    for (size_t i = 0; i < grading->scheme.groups.count; i++)
        fprintf(out, graded->result.fault ? "," : ",%.10g",
                scheme_group_points(&grading->scheme, i, graded->result.outcomes));
    write_text(out, ",", graded->feedback.diagnosis.name);
    fprintf(out, ",%zu,%zu,%s", graded->result.passed, grading->scheme.cases.count,
            graded->submission.student.late ? "yes" : "no");
    write_text(out, ",", graded->submission.path);
    write_text(out, ",", note);
    fputs("\r\n", out);
}
static void write_score(FILE *out, const ClassResults *results, const StudentResults *student,
                        size_t problem)
{
    double score;
    bool is_given = student_score(results, student, problem, &score);

    fprintf(out, is_given ? ",%.10g" : ",", score);
}

static void write_totals(FILE *out, const ClassResults *results, const StudentResults *student)
{
    AUTO(Buf) notes = {0};
    bool late = false;

    write_text(out, "", submission_title(student->who));
    write_text(out, ",", student->who->student.id);
    write_score(out, results, student, ALL_PROBLEMS);
    for (size_t i = 0; i < results->problems->count; i++) {
        Answer answer = student->answers[i];
        AUTO(Text) note = answer.best ? describe_answer(answer) : text_copy("");
        write_score(out, results, student, i);
        late |= answer.best && answer.best->submission.student.late;
        if (*note)
            buf_printf(&notes, "%s%s: %s", notes.length ? "; " : "",
                       results->problems->items[i].problem, note);
    }
    for (size_t i = 0; i < results->problems->count; i++)
        write_text(out, ",",
                   student->answers[i].best ? verdict_code(student->answers[i].best->result.verdict)
                                            : "");
    write_text(out, ",", late ? "yes" : "no");
    write_text(out, ",", buf_text(&notes));
    fputs("\r\n", out);
}

void grading_write_csv(FILE *out, const ClassResults *results)
{
    const Grading *first = results->problems->items;

    fputs("\xEF\xBB\xBF", out);
    if (results->problems->count == 1) {
        fputs(GRADEBOOK_START "verdict,score", out);
        FOR_EACH (group, &first->scheme.groups)
            write_text(out, ",", group->name);
        fputs(",diagnosis,passed,total,late,path,note\r\n", out);
        FOR_EACH (student, &results->students)
            write_row(out, first, student->answers[0]);
        return;
    }
    fputs(GRADEBOOK_START "score", out);
    FOR_EACH (grading, results->problems)
        write_text(out, ",", grading->problem);
    FOR_EACH (grading, results->problems) {
        AUTO(Text) title = text_format("%s verdict", grading->problem);
        write_text(out, ",", title);
    }
    fputs(",late,note\r\n", out);
    FOR_EACH (student, &results->students)
        write_totals(out, results, student);
}
