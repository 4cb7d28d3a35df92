/* From the paths that a user gives to a finished grading. */
#pragma once

#include "grade/grading/row.h"
#include "grade/grading/slurm.h"
#include "run/problem/roles.h"

/* Adds to the results what grading itself cannot tell, such as a diagnosis. */
typedef struct {
    bool (*run)(const void *context, Roles *roles, const CaseSet *cases, Assessments *assessments,
                Error *err);
    const void *context;
    bool diagnoses;
} Reviewer;

typedef struct {
    Strings paths;        /* None for the problem's own submissions folder. */
    Strings only_cases;   /* Patterns; none for all. */
    bool foreign_cases;   /* The case folder is not the one that the problem's groups are for. */
    bool is_detailed;     /* With the texts of many failures, and the sources. */
    bool is_one_students; /* Each path holds one student's files. */
    const char *student;  /* The only one to grade, or NULL. */
    bool gives_marks;     /* So warn if they would not be final. */
    SkipRule skip;
    bool resume; /* Take what the result store has. */
    Reviewer reviewer;
    const char *command;       /* For the Grading. */
    Shard shard;               /* Its index and count. */
    const SlurmOptions *slurm; /* NULL to grade here. */
} GradeOptions;

bool grade_run(Roles *roles, const GradeOptions *options, Grading *grading, Error *err);
