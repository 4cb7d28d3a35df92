/* The means that a problem has to make new inputs for some homes, and what a process has made. */
#pragma once

#include "run/problem/sounding.h"
#include "search/engine/editor.h"
#include "search/engine/parents.h"
#include "search/engine/sources.h"

typedef struct InputMakers {
    Oracle *oracle;
    const CaseSet *cases; /* Or NULL. */
    const Home *home;     /* NULL for any. */

    Arena arena;
    KitRandom random;
    SettingsList widest;   /* Of the home, or of those that no other one covers. */
    CaseSettings settings; /* The first of them. */
    Stream stream;         /* The problem's own. */
    bool has_stream;       /* That is its generator's, and is used. */
    ARRAY(Mix *) mixes;    /* Of the descriptions to draw from. */
    ARRAY(Drawing *) drawings;
    ARRAY(const PlanEntry *) generated; /* Lines of the plan that have a generator of their own. */
    Guess guess; /* To edit by, unless the problem has a description or an editor of its own. */
    SizedCases stored; /* With the settings that their edits get. */
    Parents parents;
    uint64_t rejected[REMEMBERED_INPUTS]; /* Hashes of small inputs. A collision evicts. */
    int64_t small_misses, large_misses;   /* They grow with each draw in a row that is invalid. */
    bool infers, edits;
    const char *means;
} InputMakers;

static inline bool makes_fresh(const InputMakers *makers)
{
    return makers->mixes.count || makers->has_stream || makers->generated.count;
}

/* Set the first three fields before. If there are none, it fails with ERROR_USAGE and says why. */
bool input_makers_choose(InputMakers *makers, int64_t seed, Error *err);
void input_makers_free(InputMakers *makers);
