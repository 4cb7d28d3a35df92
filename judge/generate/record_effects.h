/* Storing what the reference does beside its output. */
#pragma once

#include "run/toolchain/runner.h"
#include "workspace/cases/case.h"
#include "workspace/cases/cases.h"
#include "workspace/cases/staging.h"
#include "workspace/config/problem.h"

typedef struct {
    Stamp stamps[EXTRA_COUNT];
    unsigned replaced; /* A bit for each kind whose old files go. */
} RecordedEffects;

/* A kind that is not as `recorded` has it is the user's, and stays. Without `staging`, nothing is
 * written. */
bool effects_record(const Problem *problem, const Case *item, Runner *reference,
                    const Staging *staging, const char *name, RecordedEffects *recorded,
                    Error *err);
/* Adds the files of those kinds that were not written anew. */
void effects_list_dropped(const CaseSet *set, const Staging *staging, const char *name,
                          unsigned replaced, Strings *dropped);
