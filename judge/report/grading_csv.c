/* The gradebook, as RFC 4180 has it. The byte order mark makes Excel read it as UTF-8. */
#include "report/grading_csv.h"

#include "base/unicode.h"
#include "grading/best_program.h"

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

static void write_row(FILE *out, const Grading *grading, const Assessment *graded, size_t programs)
{
    AUTO(Strings) remarks = {0};

    if (programs > 1)
        PUSH(&remarks, text_format("the best of %zu programs", programs));
    strings_add_all(&remarks, &graded->submission.notes);
    AUTO(Text) notes = strings_join(&remarks, "; ");
    const char *trouble = graded->result.fault      ? graded->result.fault
                          : graded->result.language ? ""
                                                    : graded->result.message;
    AUTO(Text) note = text_format("%.*s%s%s", (int)strcspn(trouble, "\n"), trouble,
                                  *trouble && *notes ? "; " : "", notes);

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

void grading_write_csv(FILE *out, const Grading *grading)
{
    fputs("\xEF\xBB\xBF"
          "name,id,verdict,score",
          out);
    FOR_EACH (group, &grading->scheme.groups)
        write_text(out, ",", group->name);
    fputs(",diagnosis,passed,total,late,path,note\r\n", out);
    for (size_t first = 0, end = 0; first < grading->assessments.count; first = end) {
        const Assessment *best = next_best(&grading->assessments, &grading->scheme, &end);
        write_row(out, grading, best, end - first);
    }
}
