/* A class by student, across the problems that were graded. */
#pragma once

#include "base/memory.h"
#include "grade/grading/grading.h"
#include "grade/results/assessment.h"

typedef struct {
    const Assessment *best; /* The program that counts; NULL if there is none for this problem. */
    size_t programs;
} Answer;

typedef struct {
    const Submission *who;
    Answer *answers; /* For each problem. */
} StudentResults;

typedef struct {
    const Gradings *problems;
    ARRAY(StudentResults) students;
} ClassResults;

ClassResults class_results_of(const Gradings *problems);
void class_results_free(ClassResults *results);
DEFINE_AUTO(ClassResults, class_results_free)

/* These take a problem's index, or this for the sum of all. */
#define ALL_PROBLEMS SIZE_MAX
/* False if the judge failed, and the mark is withheld. */
bool student_score(const ClassResults *results, const StudentResults *student, size_t problem,
                   double *score);
double class_most(const ClassResults *results, size_t problem);
/* The problems' names. */
char *class_title(const ClassResults *results, const char *separator);
