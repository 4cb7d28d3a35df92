#include "grade/grading/students.h"

#include "grade/grading/best_program.h"

static StudentResults *find_student(ClassResults *results, const Submission *who, size_t problem)
{
    for (size_t i = 0; problem && i < results->students.count; i++) {
        StudentResults *known = &results->students.items[i];
        if (!known->answers[problem].best &&
            (who->student.id ? same_student(who, known->who)
                             : !strcmp(who->path, known->who->path)))
            return known;
    }
    PUSH(&results->students,
         (StudentResults){who, allocate(results->problems->count, sizeof(Answer))});
    return &results->students.items[results->students.count - 1];
}

ClassResults class_results_of(const Gradings *problems)
{
    ClassResults results = {.problems = problems};

    for (size_t i = 0; i < problems->count; i++) {
        const Grading *grading = &problems->items[i];
        for (size_t first = 0, end = 0; first < grading->assessments.count; first = end) {
            const Assessment *best = next_best(&grading->assessments, &grading->scheme, &end);
            find_student(&results, &best->submission, i)->answers[i] = (Answer){best, end - first};
        }
    }
    return results;
}

void class_results_free(ClassResults *results)
{
    FOR_EACH (student, &results->students)
        free(student->answers);
    free(results->students.items);
}

bool student_score(const ClassResults *results, const StudentResults *student, size_t problem,
                   double *score)
{
    *score = 0;
    for (size_t i = 0; i < results->problems->count; i++) {
        const Assessment *best = student->answers[i].best;
        if (!best || (problem != ALL_PROBLEMS && problem != i))
            continue;
        if (best->result.fault)
            return false;
        *score += scheme_score(&results->problems->items[i].scheme, best->result.outcomes);
    }
    return true;
}

double class_most(const ClassResults *results, size_t problem)
{
    double most = 0;

    for (size_t i = 0; i < results->problems->count; i++)
        if (problem == ALL_PROBLEMS || problem == i)
            most += scheme_most(&results->problems->items[i].scheme);
    return most;
}

char *class_title(const ClassResults *results, const char *separator)
{
    AUTO(Strings) names = {0};

    FOR_EACH (grading, results->problems)
        strings_add(&names, grading->problem);
    return strings_join(&names, separator);
}
