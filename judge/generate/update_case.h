/* The work of `gen` on one case, done in a worker. */
#pragma once

#include "generate/draw_planned.h"
#include "generate/plan.h"
#include "generate/record_effects.h"
#include "workspace/cases/cases.h"
#include "workspace/cases/staging.h"

typedef struct {
    const char *folder;
    int64_t seed;
    bool check;        /* Write nothing, but make every case again and list what differs. */
    bool force;        /* Make every case again, even if the manifest says that it is current. */
    bool only_missing; /* Pass over the cases that have both files and are not in the plan. */
} GenOptions;

typedef enum { CHANGE_NONE, CHANGE_ADDED, CHANGE_UPDATED, CHANGE_REMOVED, CHANGE_COUNT } Change;

/* What all cases of one run share. */
typedef struct {
    Roles *roles;
    const GenOptions *options;
    const CaseSet *set;
    const Staging *staging;
    const Manifest *before, *after;
    bool keeps_earlier; /* See earlier.h. */
} GenContext;

typedef struct {
    Origin origin;
    Stamp input, answer;
    RecordedEffects extras;
    Change change;
    bool drops_answer;
    Undersize undersize;
    int64_t draw;
    char remark[640]; /* A warning, or with `check` how the case has drifted. */
} CaseUpdate;

/* One of `planned` and `stored` may be NULL. */
bool update_case(const GenContext *gen, const PlannedCase *planned, const StoredCase *stored,
                 CaseUpdate *update, Error *err);
/* Whether the reference gives the case its stored answer, and the effects that were recorded. The
 * options must have `check`. */
bool answer_is_reproduced(const GenContext *gen, const StoredCase *stored, bool *is_same,
                          Error *err);
