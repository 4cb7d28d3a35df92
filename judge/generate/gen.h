/* Brings a case folder into line with the problem's plan and programs. */
#pragma once

#include "cases/staging.h"
#include "generate/plan.h"

typedef struct {
    const char *folder;
    int64_t seed;
    bool check; /* Write nothing, but make every case again and list what differs. */
    bool force; /* Make every case again, even if the manifest says that it is current. */
} GenOptions;

typedef enum { CHANGE_NONE, CHANGE_ADDED, CHANGE_UPDATED, CHANGE_REMOVED, CHANGE_COUNT } Change;

typedef struct {
    size_t total, changes[CHANGE_COUNT];
    Strings drift;
} GenReport;

bool gen_run(Roles *roles, const GenOptions *options, GenReport *report, Error *err);

/* Adds an input that a search found, with its answer, unless the set has it already. `name` gets
 * the case's name either way. The inputs must be valid. */
typedef struct {
    const Blob *input, *answer;
    const char *note;
    char *name;
    bool added;
} Addition;

/* add.c */
bool cases_add(Roles *roles, Origin origin, Addition *additions, size_t count, Error *err);

/* remake.c: the work on one case, done in a worker. */
typedef struct {
    Roles *roles;
    const GenOptions *options;
    const CaseSet *set;
    const Staging *staging;
    const Manifest *before, *after;
} Workshop;

typedef struct {
    Origin origin;
    Stamp input, answer;
    Change change;
    bool drops_answer;
    char remark[640]; /* A warning, or with `check` how the case has drifted. */
} Remade;

/* One of `planned` and `stored` may be NULL. */
bool remake_case(const Workshop *workshop, const PlannedCase *planned, const Case *stored,
                 Remade *remade, Error *err);
