/* From the paths that a user gives to a finished grading. */
#pragma once

#include "debug/explain.h"
#include "feedback/review.h"
#include "grading/row.h"
#include "grading/slurm.h"

typedef struct {
    Strings paths;        /* None for the problem's own submissions folder. */
    Strings only_cases;   /* Patterns; none for all. */
    bool foreign_cases;   /* The case folder is not the one that the problem's groups are for. */
    bool is_detailed;     /* With the texts of many failures, and the sources. */
    bool is_one_students; /* Each path holds one student's files. */
    const char *student;  /* The only one to grade, or NULL. */
    bool gives_marks;     /* So warn if they would not be final. */
    SkipRule skip;
    ReviewOptions review;
    ExplainOptions explain;    /* With no time, nothing is explained. */
    const char *command;       /* For the Grading. */
    Shard shard;               /* Its index and count. */
    const SlurmOptions *slurm; /* NULL to grade here. */
} GradeOptions;

bool grade_run(Roles *roles, const GradeOptions *options, Grading *grading, Error *err);
