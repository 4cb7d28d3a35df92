/* Making sure that an accepted solution is near its time limit, or over it. */
#pragma once

#include "search/audit/inquiry.h"

/* After so many runs with that outcome. If it was slow, and further runs bear that out, it adds a
 * hole. Without the time for them it leaves the input unchecked. */
bool timing_report(Inquiry *inquiry, Panelist *panelist, const Case *item, Outcome first, int runs,
                   Error *err);
