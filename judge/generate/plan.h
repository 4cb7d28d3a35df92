/* The cases that a problem's samples and test plan stand for. */
#pragma once

#include "run/problem/generator.h"
#include "workspace/cases/manifest.h"

typedef struct {
    Record record;              /* Without its stamps. */
    const char *input, *answer; /* As config.yaml gives them, if it does. */
    const char *place;
    bool leads;            /* It is the first of its line of the plan. */
    const PlanEntry *line; /* NULL for a sample. */
} PlannedCase;

typedef struct {
    Arena arena;
    ARRAY(PlannedCase) cases;
} Plan;

void plan_expand(Plan *plan, const Problem *problem, int64_t seed);
void plan_free(Plan *plan);
DEFINE_AUTO(Plan, plan_free)

Recipe planned_recipe(const Problem *problem, const PlannedCase *planned);
/* Whether both are made by the same call of the generator. */
bool record_same_recipe(const Record *a, const Record *b);
/* The settings of a case that a search of that origin adds. A group's rules do not narrow the
 * search: they only decide where its finds may be stored. */
CaseSettings added_case_settings(const Problem *problem, Origin origin);
/* A number that depends on these three alone, so that no other case or worker can change it. */
uint64_t derive_number(int64_t seed, const char *purpose, int64_t index);
/* Fits the `int` of any generator. */
#define SEED_MASK 0x7FFFFFFF
