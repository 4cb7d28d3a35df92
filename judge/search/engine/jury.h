/* What an input must pass before it is stored: every validator, under the settings of the place
 * that it would have; the reference; and every accepted solution. */
#pragma once

#include "grade/results/assessment.h"
#include "search/engine/budget.h"
#include "search/engine/oracle.h"
#include "search/engine/subject.h"

typedef struct {
    char *name; /* Below the problem's submissions folder. */
    Subject subject;
} Juror;

typedef struct {
    Oracle *oracle;
    Assessments accepted;
    ARRAY(Juror) jurors;
} Jury;

typedef struct {
    Evaluation evaluation; /* With its answer, and a dissenter's run. */
    const Home *home;      /* NULL unless it may be stored. */
    char *obstacle;        /* Why not. */
    const Juror *dissenter;
    char *near_limit; /* Says which accepted solution needs over half of its time; or NULL. */
} Certificate;

/* Fails if the problem has a validator that cannot run, or nothing that gives answers. */
bool jury_require_possible(const Roles *roles, Error *err);
/* A solution that cannot be built here is left out, with a warning. */
bool jury_open(Jury *jury, Oracle *oracle, Budget budget, Error *err);
/* The juror that runs this program, which joins under that name if it is none yet. That may move
 * the others. */
Juror *jury_include(Jury *jury, const char *name, const Program *program);
/* Whether that juror's run, which the evaluation has, is one that the problem does not allow it. */
bool juror_dissents(const Jury *jury, const Juror *juror, const Evaluation *evaluation);
bool jury_certify(Jury *jury, const Evaluation *input, Certificate *certificate, Error *err);
/* Its last step: runs the jurors on the certificate's case, until one gives it an obstacle. */
bool jury_hear(Jury *jury, Certificate *certificate, Error *err);
/* Ends the programs that this process started. */
void jury_rest(Jury *jury);
void jury_close(Jury *jury);
DEFINE_AUTO(Jury, jury_close)

void certificate_free(Certificate *certificate);
DEFINE_AUTO(Certificate, certificate_free)
