/* Every stored case before the validator and the reference. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/case.h"
#include "workspace/cases/cases.h"
#include "workspace/cases/manifest.h"

/* What the validator and the reference say about one stored case. */
typedef struct {
    Stamp input;
    bool tidied; /* Programs get other bytes than the file has. */
    char *features;
    char *flaw;        /* It is invalid, or its answer is wrong; else NULL. */
    bool is_misplaced; /* The flaw is only that it breaks what its group or its place asks. */
} CaseAudit;

/* The texts live in the arena. `answers` asks the reference too. */
bool audit_cases(Roles *roles, const CaseSet *cases, bool answers, Arena *arena, CaseAudit **audits,
                 Error *err);
/* A validator that fails with those settings' arguments has not accepted it. */
bool case_is_valid_under(Roles *roles, const Case *item, const CaseSettings *settings);
