/* Shards of a grading run, read back from their JSON and joined. */
#pragma once

#include "report/grading.h"

typedef struct {
    Grading grading; /* Points into the rest. */
    Arena arena;
    Problem problem;
    Strings layers;
    CaseSet cases;
    Scheme scheme;
    Submissions submissions;
} Merged;

/* Refuses shards that are missing, repeated, damaged or from different runs. */
bool shards_merge(Merged *merged, const Strings *paths, Error *err);
void merged_free(Merged *merged);
DEFINE_AUTO(Merged, merged_free)
