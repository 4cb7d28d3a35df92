#include "grade/results/behaviour.h"

enum { SHOWN_DIGITS = 12 };

void behaviours_free(Behaviours *list)
{
    free(list->items);
    *list = (Behaviours){0};
}

static char *hash_outcomes(const SubmissionResult *result, bool tells_crashes_apart)
{
    Hash hash = hash_start();

    for (size_t i = 0; i < result->case_count; i++) {
        hash_number(&hash, result->outcomes[i].verdict);
        hash_number(&hash, (int64_t)result->outcomes[i].signature);
        if (tells_crashes_apart && result->outcomes[i].crash)
            hash_number(&hash, (int64_t)result->outcomes[i].crash);
    }
    Digest digest = hash_finish(&hash);
    return str_copy(str_head(str(digest.hex), SHOWN_DIGITS));
}

char *behaviour_of(const SubmissionResult *result)
{
    return hash_outcomes(result, false);
}

void behaviours_name(Assessments *assessments, const KnownMistakes *hints)
{
    FOR_EACH (graded, assessments) {
        size_t count = graded->result.case_count;
        AUTO(Text) behaviour = hints->count ? behaviour_of(&graded->result) : NULL;
        Diagnosis *diagnosis = &graded->feedback.diagnosis;
        FOR_EACH (hint, hints) {
            if (diagnosis->name || strcmp(hint->behaviour, behaviour) != 0)
                continue;
            free(diagnosis->hint);
            *diagnosis = (Diagnosis){text_copy(hint->name),
                                     str_copy(str(hint->text)),
                                     count,
                                     count,
                                     count - graded->result.passed,
                                     0};
        }
    }
}

void behaviours_mark(Assessments *assessments)
{
    FOR_EACH (graded, assessments) {
        const SubmissionResult *result = &graded->result;
        text_free(&graded->feedback.behaviour);
        if (result->failed_case != NO_CASE && !result->fault && !graded->feedback.diagnosis.name)
            graded->feedback.behaviour = hash_outcomes(result, true);
    }
}

static int behaviour_order(const void *a, const void *b)
{
    const Behaviour *first = a, *second = b;

    if (first->size != second->size)
        return first->size > second->size ? -1 : 1;
    return first->first < second->first ? -1 : 1;
}

Behaviours behaviours_list(const Assessments *assessments)
{
    Behaviours list = {0};

    FOR_EACH (graded, assessments) {
        size_t at = 0;
        if (!graded->feedback.behaviour)
            continue;
        while (at < list.count &&
               strcmp(list.items[at].first->feedback.behaviour, graded->feedback.behaviour) != 0)
            at++;
        if (at == list.count)
            PUSH(&list, (Behaviour){graded, 0});
        list.items[at].size++;
    }
    SORT(&list, behaviour_order);
    return list;
}

bool behaviours_lead(const Behaviours *list, const Assessment *graded)
{
    FOR_EACH (group, list)
        if (group->first == graded)
            return group->size > 1;
    return false;
}
