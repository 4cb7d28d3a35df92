#include "grade/grading/best_program.h"

/* One that the judge failed on might have been the best, so only a full pass outranks it. */
static bool is_better(const SubmissionResult *a, const SubmissionResult *b, const Scheme *scheme)
{
    const double merits[2][5] = {
        {a->verdict == VERDICT_AC, a->fault != NULL, scheme_score(scheme, a->outcomes),
         (double)a->passed, a->verdict != VERDICT_CE},
        {b->verdict == VERDICT_AC, b->fault != NULL, scheme_score(scheme, b->outcomes),
         (double)b->passed, b->verdict != VERDICT_CE},
    };

    for (size_t i = 0; i < COUNT(*merits); i++)
        if (merits[0][i] != merits[1][i])
            return merits[0][i] > merits[1][i];
    return false;
}

const Assessment *next_best(const Assessments *list, const Scheme *scheme, size_t *index)
{
    const Assessment *best = &list->items[*index];

    while (++*index < list->count &&
           same_student(&best->submission, &list->items[*index].submission))
        best = is_better(&list->items[*index].result, &best->result, scheme) ? &list->items[*index]
                                                                             : best;
    return best;
}

/* Without the class's part of it. */
static const char *own_path(const Submission *submission)
{
    const char *prefix = submission->student.prefix;
    const char *found = prefix ? strstr(submission->path, prefix) : NULL;

    return found ? found + strlen(prefix) : path_name(submission->path);
}

void keep_best(Assessments *list, const Scheme *scheme)
{
    size_t kept = 0;

    for (size_t first = 0, end = 0; first < list->count; first = end) {
        size_t best = (size_t)(next_best(list, scheme, &end) - list->items);
        bool only_best = list->items[best].submission.student.best_only;
        SubmissionResult *result = &list->items[best].result;
        const char *rivals = list->items[best].submission.ungraded_rivals;
        if (rivals && result->verdict != VERDICT_AC && !result->fault) /* One might be better. */
            result->fault = text_format("%s; remove some, or give the problem a `file`", rivals);
        for (size_t i = first; i < end && only_best; i++)
            if (i != best)
                PUSH(&list->items[best].submission.notes,
                     text_format("%s was graded too, got %s, and does not count",
                                 own_path(&list->items[i].submission),
                                 verdict_code(list->items[i].result.verdict)));
        for (size_t i = first; i < end; i++) {
            if (i == best || !only_best)
                list->items[kept++] = list->items[i];
            else
                assessment_free(&list->items[i]);
        }
    }
    list->count = kept;
}
