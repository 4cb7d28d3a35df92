/* Which rows of a sheet are whose. */
#pragma once

#include "grade/grading/students.h"
#include "report/sheet/sheet.h"

typedef enum { MATCH_FOUND, MATCH_NO_ROW, MATCH_NAMESAKE, MATCH_OTHER_NAME } Match;

typedef struct {
    size_t column;
    Match *students;  /* For each of the results' students. */
    size_t *owners;   /* For each of the sheet's: that one's index, or NO_OWNER. */
    bool *is_claimed; /* For each of the sheet's: some student may be theirs. */
    size_t claims;    /* How many students have a row, or share one with a namesake. */
} Matching;

#define NO_OWNER SIZE_MAX

/* Fails if no student has a row, or if two columns would give the rows to different students. */
bool matching_find(Matching *matching, const Sheet *sheet, const ClassResults *results, Error *err);
void matching_free(Matching *matching);
DEFINE_AUTO(Matching, matching_free)
