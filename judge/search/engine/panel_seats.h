/* Who sits on a panel, and finding out how their outputs can be judged. */
#pragma once

#include "grade/results/assessment.h"
#include "search/engine/panel.h"

/* By its path. One that has no program goes among the absent. It must outlive the panel. */
bool panel_seat(Panel *panel, const Assessment *solution, Error *err);
/* The same for those of the list that are filed as right, by their names below the submissions
 * folder. One whose source has a seat already goes among that member's `copies`. Each must keep the
 * time limit, unless its rules under `expect` allow a time-out. */
bool panel_seat_accepted(Panel *panel, const Assessments *solutions, Error *err);
/* `audition`, for judging programs from the command line. It comes before `panel_open`. */
bool panel_audition(Panel *panel, const CaseSet *cases, const Case *given, Error *err);
/* Call it once the others are seated. It seats the reference, if the problem has one that is a
 * solution, and tries the checker or the interactor on a few small cases. `cases` may be NULL. */
bool panel_open(Panel *panel, const CaseSet *cases, Error *err);
/* Whether no two members differ in their source. */
bool panel_has_one_source(const Panel *panel);
