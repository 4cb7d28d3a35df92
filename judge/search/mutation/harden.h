/* The search for the cases that a test set lacks. */
#pragma once

#include "search/mutation/against.h"

/* Of a solution that is filed as wrong or partly right, in a problem with points. */
typedef struct {
    const Suspect *suspect;
    double before, after;
    Strings lost; /* Groups. */
} PointsChange;

typedef struct {
    Hardening hardening; /* Set its first two fields. */
    CaseSet cases;
    Assessments wrong, original;
    Against against;
    ARRAY(PointsChange) points;
    Strings passing; /* The wrong solutions that get too much even with the new cases. */
} HardenRun;

bool harden_run(HardenRun *run, Error *err);
void harden_run_free(HardenRun *run);
DEFINE_AUTO(HardenRun, harden_run_free)
