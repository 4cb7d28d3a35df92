/* Joining the shards of a grading run. */
#pragma once

#include "grade/grading/grading.h"

/* Refuses shards that are missing, repeated, damaged or from different runs. */
bool shards_merge(Grading *merged, const Strings *paths, Error *err);
