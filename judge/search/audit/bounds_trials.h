/* Breaking each of a statement's promises by itself, and asking the validators. */
#pragma once

#include "search/audit/bounds_promises.h"

/* What the validators make of a promise. A later one overrides an earlier. */
typedef enum {
    RULE_UNTRIED,
    RULE_UNBREAKABLE,
    RULE_IMPLIED, /* It breaks only together with others. */
    RULE_UNCLEAR, /* They reject the twin too. */
    RULE_TOO_LARGE,
    RULE_REJECTS, /* There is no twin. */
    RULE_EXACT,
    RULE_LAX,
    RULE_NOT_THEIRS, /* A stored case breaks it, or it is a group's and they know no groups. */
} Enforcement;

/* What the validators are told about some of the stored cases. */
typedef struct {
    const char *name; /* Of a group or a folder, as `validate --group` takes it; or NULL. */
    CaseSettings settings;
} Venue;

typedef struct {
    Enforcement enforcement;
    Buf input;          /* The latest that has broken the promise. */
    const Venue *venue; /* Where that passes. */
} PromiseTrial;

typedef struct {
    Roles *roles;
    Promises *promises;
    ARRAY(Venue) venues; /* The last seems to ask the least of an input. */
    PromiseTrial *items; /* For each promise. */
} PromiseTrials;

/* After a failure, they still have what was found until then. */
bool promise_trials_run(PromiseTrials *trials, int64_t seed, Budget budget, Error *err);
const Venue *venue_of_case(const PromiseTrials *trials, const char *name);
void promise_trials_free(PromiseTrials *trials);
DEFINE_AUTO(PromiseTrials, promise_trials_free)
