/* What the parts of `debug` share. */
#pragma once

#include "base/memory.h"
#include "grade/results/score.h"
#include "run/syntax/tree.h"
#include "search/debug/witnesses.h"
#include "search/engine/budget.h"
#include "search/engine/oracle.h"
#include "search/engine/subject.h"
#include "workspace/cases/cases.h"

#include <math.h>

/* What is known about one line. */
typedef struct {
    bool has_code;
    int failing, passing; /* The traced witnesses that run it. */
    int tried, altering;  /* Its edits, and those that alter a failing run. */
    int mending;          /* Those that mend one. */
    double gain;          /* The most that one edit of it mends, less what that breaks: 0 to 1. */
    double later_gain;    /* The same for an edit on top of others. */
    double cause;         /* The weight of the plain causes that point at it. */
} LineFacts;

typedef enum { CAUSE_OF_A_RUN, CAUSE_WARNING, CAUSE_OPTIMISATION, CAUSE_CALLER } CauseClass;

typedef struct {
    int file, line; /* The line is 0 if it is not known. */
    char kind[80];  /* Says nothing about any input or answer. */
    char detail[240];
    double weight;
    CauseClass class;
    unsigned remedies; /* The traits of the edits that it calls for. */
} Cause;

typedef ARRAY(Cause) Causes;

typedef struct {
    Roles *roles;
    const Source *source;
    const Program *program;
    const CaseSet *cases; /* Or NULL. */
    Budget budget;
    int64_t seed;
    bool keeps_secrets; /* No text of a secret answer may go into a fix. */
    Oracle oracle;
    Subject subject;
    Witnesses witnesses;
    const Evaluations *voted;           /* Inputs whose answers a class agrees on; or NULL. */
    ARRAY(LineFacts) *lines;            /* For each file, by the line's number. */
    int traced_failing, traced_passing; /* The witnesses that those facts rest on. */
    const SyntaxTree *tree;             /* Once the source is parsed; else NULL. */
    Causes causes;
} Study;

static inline LineFacts *study_line(const Study *study, int file, int line)
{
    return &study->lines[file].items[(size_t)line < study->lines[file].count ? line : 0];
}

static inline bool study_generates(const Study *study)
{
    return problem_generates(study->roles->problem) && cases_take_streams(study->cases);
}

/* Whether the answer of that stored case is a secret. That of another input, for which the name is
 * NULL, is one wherever it may be the same text. */
static inline bool study_hides(const Study *study, const char *name)
{
    return name ? !case_is_public(&study->roles->problem->groups, name) : study->cases != NULL;
}

static inline bool study_is_over(const Study *study)
{
    return budget_is_spent(study->budget);
}

/* Ochiai's measure, from 0 to 1: how closely running the line goes with failing. */
static inline double line_suspicion(const Study *study, const LineFacts *line)
{
    return line->failing ? line->failing /
                               sqrt((double)study->traced_failing * (line->failing + line->passing))
                         : 0;
}
