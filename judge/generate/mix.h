/* An endless, seeded stream of recipes over all of a generator's families and sizes. */
#pragma once

#include "run/problem/generator.h"

/* A description's stream grows to its limits, and from here on each line of its plan gets a turn.
 */
enum { MIX_TOUR_START = 110 };

typedef struct {
    const Problem *problem;
    int64_t seed;
    CaseSettings settings;
    Strings families;
    ARRAY(const PlanEntry *) entries; /* Those of the plan that are generated. */
} Mix;

/* A recipe that follows a line of the plan has the settings of that line's cases. Any other has
 * those that `stress --save` would give it. */
bool mix_open(Mix *mix, Roles *roles, int64_t seed, Error *err);
Recipe mix_recipe(const Mix *mix, int64_t index);
void mix_free(Mix *mix);
DEFINE_AUTO(Mix, mix_free)
