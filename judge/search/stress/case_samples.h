/* A problem's cases as samples. Each is read only when it is asked for. */
#pragma once

#include "search/stress/samples.h"

typedef struct {
    const StoredCase *stored;
    char *name; /* Such as "case 2 of tests.zip". */
    int64_t bytes;
} CaseSample;

typedef struct {
    Samples samples;
    bool ends_lines; /* Set it first, and an input gets the last line feed that it lacks. */
    Roles *roles;
    CaseSet set;
    ARRAY(CaseSample) list; /* The smallest first. */
} CaseSamples;

/* It may not be moved. A blank answer counts as none, since that is what editors save for a test
 * whose answer nobody has typed. */
bool case_samples_open(CaseSamples *self, Roles *roles, Error *err);
void case_samples_close(CaseSamples *self);
DEFINE_AUTO(CaseSamples, case_samples_close)
