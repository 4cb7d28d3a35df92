#include "search/audit/slowness.h"

#include "search/audit/splits.h"
#include "search/audit/timing.h"
#include "search/engine/slow.h"
#include "workspace/config/values.h"

#include <inttypes.h>

/* Fewer show nothing about the limits, unless there are no more. */
enum { FEWEST_INPUTS = 3 };

typedef ARRAY(Panelist *) Panelists;

static const char THING[] = "inputs that are slower than the stored ones";

static bool is_to_be_timed(const Panelist *panelist)
{
    return panelist->member->keeps_limit && !panelist->is_timed;
}

/* The panel's inputs are mostly small, but one of those may be the slowest there is. */
static bool follow_up_panel(Inquiry *inquiry, Panelist *panelist, Error *err)
{
    AUTO(Case) item = {.lacks_answer = true};
    Outcome slowest = {VERDICT_AC, .cpu = member_record(panelist->member).slowest};

    return !inquiry->problem.kind->has_output || !member_slowest_input(panelist->member, &item) ||
           timing_report(inquiry, panelist, &item, slowest, 0, err);
}

/* Any failure but a time-out goes before the whole panel. */
static bool follow_up(Inquiry *inquiry, Panelist *panelist, Evaluation *worst, Error *err)
{
    Verdict verdict = evaluation_verdict(worst);
    AUTO(Split) split = {0};

    if (verdict == VERDICT_AC || verdict == VERDICT_TLE)
        return timing_report(inquiry, panelist, &worst->item, worst->run.outcome, 1, err);
    if (panelist->member->is_excused)
        return true;
    bool done = panel_hear(&inquiry->panel, worst, &split, err) &&
                (!split.kind || split_report(inquiry, worst, err));
    AUTO(Text) thing = text_format("a new input on which %s got %s once", panelist->member->name,
                                   verdict_code(verdict));
    panel_rest(&inquiry->panel);
    if (done && !split.kind && !split.omits_known)
        inquiry_leave_unchecked(inquiry, "%s: that did not happen again", thing);
    return done || inquiry_give_up(inquiry, thing, err);
}

static void conclude(Inquiry *inquiry, const Panelists *timed, const Evaluations *worst,
                     const Evidence *evidence)
{
    int64_t count = evidence->different_inputs;
    AUTO(Text) too_small = inquiry_doubt_sizes(inquiry, evidence->tally.largest);
    AUTO(Text) largest = format_bytes((int64_t)evidence->tally.largest);
    const Member *nearest = NULL;
    double highest = -1;

    for (size_t i = 0; i < worst->count; i++) {
        const Member *member = timed->items[i]->member;
        double part = (double)worst->items[i].run.outcome.cpu / (double)member_time_limit(member);
        if (is_to_be_timed(timed->items[i]) && part > highest) {
            nearest = member;
            highest = part;
        }
    }
    if (!nearest)
        return;
    if (count < FEWEST_INPUTS && evidence->ran_out_of_time)
        inquiry_leave_unchecked(inquiry, "%s: there was time for only %" PRId64, THING, count);
    else if (too_small)
        inquiry_leave_unchecked(inquiry, "%s: %s", THING, too_small);
    else
        PUSH(&inquiry->result->grounds,
             text_format("the slowest run on %" PRId64
                         " new input%s of up to %s took %s%.0f%% of the limit (%s)",
                         count, plural(count), largest, highest < 0.01 ? "under " : "",
                         MAX(100 * highest, 1), nearest->name));
}

static bool search(Inquiry *inquiry, const Panelists *timed, Budget budget, Error *err)
{
    const SlowOptions options = {inquiry->seed, inquiry_count(inquiry), .budget = budget};
    AUTO(Evidence) evidence = {0};
    Subjects subjects = {0};
    Evaluations worst = {0};

    FOR_EACH (panelist, timed)
        PUSH(&subjects, &(*panelist)->member->subject);
    inquiry->inputs.sizes = MOSTLY_LARGE;
    bool ran = slow_search_several(&inquiry->inputs, &subjects, &options, &evidence, &worst, err);
    inquiry->inputs.sizes = MOSTLY_SMALL;
    bool done = ran || inquiry_give_up(inquiry, THING, err);
    for (size_t i = 0; done && i < worst.count; i++)
        done = !worst.items[i].standing || !is_to_be_timed(timed->items[i]) ||
               follow_up(inquiry, timed->items[i], &worst.items[i], err);
    if (ran && done)
        conclude(inquiry, timed, &worst, &evidence);
    evaluations_free(&worst);
    free(subjects.items);
    return done;
}

bool slowness_search(Inquiry *inquiry, Budget budget, Error *err)
{
    Panelists timed = {0};
    bool done = true;

    FOR_EACH (panelist, &inquiry->panelists) {
        done = done && (!is_to_be_timed(panelist) || follow_up_panel(inquiry, panelist, err));
        if (is_to_be_timed(panelist) && !inquiry_has_tried_all(inquiry, panelist))
            PUSH(&timed, panelist);
    }
    if (timed.count && budget_is_spent(budget))
        inquiry_leave_unchecked(inquiry, "%s: the time ran out", THING);
    else if (timed.count && done)
        done = search(inquiry, &timed, budget, err);
    free(timed.items);
    return done;
}
