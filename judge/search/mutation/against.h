/* Others' submissions as suspects, and what the new cases do to their marks. */
#pragma once

#include "search/mutation/hardening.h"

/* One student's, or that of one program which is nobody's in particular. */
typedef struct {
    const Submission *who;
    double before, after;
    Verdict verdict_before, verdict_after;
    Strings cases; /* The new ones that the program which counted fails. */
} MarkChange;

/* Many programs that passed give one answer, which is not the reference's. */
typedef struct {
    const NewCase *new_case;
    size_t programs;
    Evaluation example; /* With the run of one of them. */
} Consensus;

typedef struct {
    Assessments all;      /* Built. A student's are neighbours. */
    Assessments distinct; /* One for each source that builds, with its result. */
    size_t *suspects;     /* For each of all, its suspect's index; or SIZE_MAX. */
    size_t students;
    /* Of the distinct ones: those that hold a stake, those that lose one, and those that there was
     * no time to try on new inputs. */
    size_t passing, caught, untried;
    ARRAY(MarkChange) changes;
    ARRAY(Consensus) consensuses;
} Against;

/* Builds them as `grade` does. */
bool against_build(Against *against, Roles *roles, const HardenOptions *options, Error *err);
/* Grades them on the stored cases, and adds the suspects. */
bool against_grade(Against *against, Hardening *hardening, Error *err);
/* Once the new cases have been chosen. */
bool against_conclude(Against *against, Hardening *hardening, Error *err);
void against_free(Against *against);
