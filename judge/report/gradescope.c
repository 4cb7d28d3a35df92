/* Points sit on the groups. What depends on a secret case shows once the grades are published, and
 * a secret case itself never does. */
#include "report/gradescope.h"

#include "grade/grading/exhibits.h"
#include "report/note.h"

static void add_test(json_t *tests, const char *problem, const char *name, const char *visibility,
                     json_t *test)
{
    AUTO(Text) title = text_format("%s: %s", problem, name);

    json_put(test, "name", json_text(title));
    json_put(test, "visibility", json_text(visibility));
    json_array_append_new(tests, test);
}

static void add_groups(json_t *tests, const Grading *grading, const Outcome *outcomes)
{
    const Scheme *scheme = &grading->scheme;

    for (size_t group = 0; group < MAX(scheme->groups.count, 1); group++) {
        const Group *entry = scheme->groups.count ? &scheme->groups.items[group] : NULL;
        bool is_public = true;
        for (size_t i = 0; i < scheme->cases.count; i++)
            if (!entry || (scheme->members[i] | scheme->required_by[i]) >> group & 1)
                is_public &= case_is_public(&scheme->groups, scheme->cases.items[i]);
        double score =
            entry ? scheme_group_points(scheme, group, outcomes) : scheme_score(scheme, outcomes);
        double most = entry ? entry->points : scheme_most(scheme);
        add_test(tests, grading->problem, entry ? entry->name : "all cases",
                 is_public ? "visible" : "after_published",
                 json_pack("{soso}", "score", json_amount(rounded_mark(score)), "max_score",
                           json_amount(rounded_mark(most))));
    }
}

static void add_cases(json_t *tests, const Grading *grading, const Assessment *graded)
{
    for (size_t i = 0; i < grading->scheme.cases.count; i++) {
        const char *name = grading->scheme.cases.items[i];
        const CaseFailure *failure = result_failure(&graded->result, i);
        Verdict verdict = graded->result.outcomes[i].verdict;
        bool is_public = case_is_public(&grading->scheme.groups, name);
        AUTO(Buf) output = {0};
        buf_append(&output, str(verdict_title(verdict)));
        if (failure && is_public)
            buf_printf(&output, ": %s\n",
                       failure->team_message ? failure->team_message : failure->message);
        if (failure && is_public && (*failure->expected || *failure->printed))
            buf_printf(&output, "\nInput:\n%s\nExpected:\n%s\nPrinted:\n%s",
                       grading_input(grading, graded, failure), failure->expected,
                       failure->printed);
        add_test(tests, grading->problem, name, is_public ? "visible" : "hidden",
                 json_pack("{ssso}", "status", verdict == VERDICT_AC ? "passed" : "failed",
                           "output", json_bytes(buf_view(&output))));
    }
}

void gradescope_write(FILE *out, const ClassResults *results)
{
    const StudentResults *student = results->students.items;
    AUTO(Json) root = json_pack("{ssssssss}", "output_format", "text", "test_output_format", "text",
                                "test_name_format", "text", "stdout_visibility", "hidden");
    AUTO(Json) tests = json_array();
    AUTO(Text) note = note_for(results, student);
    AUTO(Text) title = class_title(results, ", ");
    AUTO(Buf) output = {0};
    double score;

    for (size_t i = 0; i < results->problems->count; i++) {
        const Grading *grading = &results->problems->items[i];
        const Assessment *graded = student->answers[i].best;
        if (!graded)
            continue;
        AUTO(Text) withheld = grading_describe_withheld(grading);
        if (withheld)
            buf_printf(&output, "%s: %s.\n", grading->problem, withheld);
        add_groups(tests, grading, graded->result.outcomes);
        if (graded->result.verdict == VERDICT_CE)
            buf_printf(&output, "%s: %s\n", grading->problem,
                       result_authors_message(&graded->result));
        else
            add_cases(tests, grading, graded);
    }
    add_test(tests, title, "feedback", "after_published",
             json_pack("{so}", "output", json_text(note)));
    /* Without a score, Gradescope shows a failed run and gives no zero. */
    if (student_score(results, student, ALL_PROBLEMS, &score)) {
        json_put(root, "score", json_amount(rounded_mark(score)));
        json_put(root, "tests", json_incref(tests));
    } else {
        buf_append(
            &output,
            str("The judge itself failed, so there is no score yet. That is not your fault.\n"));
    }
    json_put(root, "output", json_bytes(buf_view(&output)));
    json_dumpf(root, out, JSON_INDENT(1) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
    fputc('\n', out);
}
