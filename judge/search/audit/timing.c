#include "search/audit/timing.h"

#include "workspace/config/values.h"

/* A time is claimed only if every run has it; the last may fall to the deadline. To be over the
 * limit, or slower than the stored cases, it must be so by more than the noise between runs. */
enum { RUNS = 3, FEWEST_RUNS = 2 };
#define NOISE 1.2

typedef struct {
    int runs;
    int64_t least;
    bool never_ended; /* Every run was stopped: the further ones well past the limit. */
} Timing;

static bool is_slow(const Panelist *panelist, const Timing *timing)
{
    int64_t time = timing->least, limit = member_time_limit(panelist->member);

    return timing->never_ended || time > limit ||
           (2 * time > limit && (double)time > NOISE * (double)panelist->stored_time);
}

/* A run is also stopped for waiting. That may be the machine's load, unless it has hardly run. */
static bool is_stuck(Outcome outcome, int64_t limit)
{
    enum { HARDLY = 50 };

    return outcome.verdict == VERDICT_TLE && (outcome.cpu > limit || HARDLY * outcome.cpu < limit);
}

static bool time_again(Inquiry *inquiry, const Panelist *panelist, const Case *item, Timing *timing,
                       Error *err)
{
    const Subject *usual = &panelist->member->subject;
    Limits limits = usual->limits;
    Outcome outcome;

    limits.time = (int64_t)(NOISE * (double)limits.time);
    AUTO(Subject) patient = subject_of(&inquiry->roles, usual->program, limits);
    for (; timing->runs < RUNS && is_slow(panelist, timing); timing->runs++) {
        if (!subject_outcome(&patient, RUN_ORDINARY, item, &outcome, err))
            return false;
        timing->never_ended &= is_stuck(outcome, member_time_limit(panelist->member));
        timing->least = MIN(timing->least, outcome.cpu);
    }
    return true;
}

/* The input stays as it is: it would shrink to the very edge of the limit. */
static void add_hole(Inquiry *inquiry, Panelist *panelist, const Case *item, const Timing *timing)
{
    AUTO(Text) limit = format_duration(member_time_limit(panelist->member));
    AUTO(Text) least = format_duration(timing->least);
    AUTO(Text) stored = format_duration(panelist->stored_time);
    Hole *hole = inquiry_add_hole(inquiry, timing->never_ended ? HOLE_OVER_LIMIT : HOLE_NEAR_LIMIT,
                                  panelist->member->name, panelist->path, item,
                                  timing->never_ended
                                      ? text_format("does not finish within its limit of %s", limit)
                                      : text_format("takes %s, and its limit is %s", least, limit));

    AUTO(Text) detail = text_format(
        "That is the best of %d runs. Its slowest stored case takes %s.", timing->runs, stored);
    hole_add_detail(hole, str(detail));
    panelist->is_timed = true;
    if (timing->never_ended && !panelist->is_blamed)
        inquiry_blame(inquiry, panelist);
}

bool timing_report(Inquiry *inquiry, Panelist *panelist, const Case *item, Outcome first, int runs,
                   Error *err)
{
    bool was_stopped = first.verdict == VERDICT_TLE;
    Timing timing = {runs, was_stopped ? INT64_MAX : first.cpu, was_stopped};
    AUTO(Text) thing = text_format("a new input on which %s was slow once", panelist->member->name);

    if (!time_again(inquiry, panelist, item, &timing, err) && timing.runs < FEWEST_RUNS)
        return inquiry_give_up(inquiry, thing, err);
    if (is_slow(panelist, &timing))
        add_hole(inquiry, panelist, item, &timing);
    return true;
}
