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

/* reduce.c: for problems that have no editor. Adds the smaller texts numbered from `first`, up to
 * `count` of them. If it must be `careful`, because no validator will look at them, it keeps every
 * count in the text in step with what it counts and every number's sign. */
void reduce_text(Str text, bool careful, int64_t first, int64_t count, Strings *reduced);
