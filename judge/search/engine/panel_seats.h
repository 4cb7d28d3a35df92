/* Who sits on a panel, and finding out how their outputs can be judged. */
#pragma once

#include "grade/results/assessment.h"
#include "search/engine/panel.h"

/* One that has no program goes among the absent, and one whose source has a seat already among that
 * member's `copies`. The solution must outlive the panel. */
bool panel_seat(Panel *panel, const Assessment *solution, const char *name, bool keeps_limit,
                Error *err);
/* Those of the list that are filed as right, by their names below the submissions folder. Each must
 * keep the time limit, unless its rules under `expect` allow a time-out. */
bool panel_seat_accepted(Panel *panel, const Assessments *solutions, Error *err);
/* Call it once the others are seated. It seats the reference, if the problem has one that is a
 * solution, and tries the checker or the interactor on a few small cases. `cases` may be NULL. */
bool panel_open(Panel *panel, const CaseSet *cases, Error *err);
