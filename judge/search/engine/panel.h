/* Several solutions of which none is trusted, as an objective: an input on which they split.
 *
 *     AUTO(Panel) panel = {&oracle};
 *     panel_seat_accepted(&panel, &built, err); panel_open(&panel, cases, err);   (panel_seats.h)
 *     search.stop = panel_objective(&panel);   with `panel_rest` as the search's `leave`
 *     panel_explain(&panel, budget, true, &search.finding, &split, NULL, err);   (panel_explain.h)
 *     panel_excuse(&panel, &split);            and search again
 *
 * The reference is a member like any other, so a crash of it is a split and no error. */
#pragma once

#include "search/engine/panel_hearing.h"

/* The result is good until the next is added. */
Member *panel_add(Panel *panel, const char *name, Subject subject);
/* Those that are not excused. */
size_t panel_count(const Panel *panel);

/* It scores 1 for a split, and is confirmed by ordinary runs. Members sit out what they have no
 * time for. The evaluation gets the run of the largest side, for a search's evidence. It also gets
 * that side's output as its answer, unless the oracle has answers and the reference was not heard.
 */
Objective panel_objective(Panel *panel);
/* Whether outputs have differed where several are right, and nothing can judge them. */
bool panel_has_only_differed(const Panel *panel);
/* Hears everybody on a valid input, by ordinary runs. A time-out is a side if the member must keep
 * the limit, or if the input is small. */
bool panel_hear(Panel *panel, Evaluation *input, Split *split, Error *err);
/* The split of an input that the objective has confirmed, or that has been heard, with no new run.
 */
void panel_recall(const Evaluation *finding, Split *split);
/* So that a search goes on to another split: excuses the sides that have failed or, if none has,
 * all but the largest. A member that has only broken its time limit stays, and is freed of that. */
void panel_excuse(Panel *panel, const Split *split);
/* The same with nobody excused: from now on a split leaves out a side that has these members and
 * this verdict, or that consists of several such. Call it only between searches. */
void panel_pass_over(Panel *panel, const Side *side);
/* Whether quick runs of those members show no split on a valid input, not even a known one. A
 * member that is slow on it has no say. */
bool panel_agrees(Panel *panel, const Numbers *places, const Case *item, bool *agrees, Error *err);

/* Ends what this process started. It takes a Panel, and may be a search's `leave`. */
void panel_rest(void *panel);
void panel_close(Panel *panel);
DEFINE_AUTO(Panel, panel_close)
