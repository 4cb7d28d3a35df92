/* Makes a failing input smaller while it stays valid and fails in the same way. */
#pragma once

#include "search/attempt.h"

typedef struct {
    int64_t runs, time;
    bool cut_short; /* By the time budget or an interrupt. */
} ShrinkEffort;

/* A set of texts, by their hashes. */
typedef ARRAY(uint64_t) Fingerprints;

void fingerprints_add(Fingerprints *set, Str text);
bool fingerprints_have(const Fingerprints *set, Str text);

typedef struct {
    int64_t budget;
    bool thorough; /* Also wander among inputs of the same size, to get out of a dead end. */
    const Fingerprints *forbidden; /* Inputs that the result may not be; or NULL. */
} ShrinkOptions;

/* `failure` holds a confirmed failure before and after. */
bool shrink_failure(Tester *tester, Attempt *failure, ShrinkOptions options, ShrinkEffort *effort,
                    Error *err);
/* The same for an input on which the reference fails, with that error as the message. */
bool shrink_reference_fault(Roles *roles, Attempt *failure, int64_t budget, ShrinkEffort *effort,
                            Error *err);
