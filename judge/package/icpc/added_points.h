/* What new cases would do to a package's points. It is read with and without them. */
#pragma once

#include "package/contest.h"
#include "package/write_back.h"

/* Fails unless the job's cases, in a folder below data such as "secret/small", leave the maximum as
 * it is and cost points when they are failed. */
bool added_points_check(const WriteBack *job, Contest *contest, const char *folder, Error *err);
