#include "verify/margin.h"

#include "base/clock.h"
#include "base/wire.h"
#include "run/problem/load_case.h"
#include "run/trial/trial.h"

/* A slow solution is timed up to this multiple of the limit, which is past any margin asked for. */
enum { SLOW_PATIENCE = 3 };

static int64_t normalised(const Roles *roles, const Assessment *solution, int64_t time)
{
    return roles->problem->limits.same_for_all
               ? time
               : (int64_t)((double)time / solution->submission.language->time_factor);
}

typedef struct {
    Roles *roles;
    const CaseSet *cases;
    const Assessment *solution;
    int64_t enough; /* A time past which the exact figure changes nothing. */
    size_t next_case, done;
    int64_t worst;
    bool stopped;
    Trial trial;
} Timing;

static void take_outcome(Timing *timing, Outcome outcome)
{
    timing->stopped |= outcome.verdict == VERDICT_TLE;
    timing->worst = timing->stopped ? SLOW_PATIENCE * timing->roles->problem->limits.time
                                    : MAX(timing->worst,
                                          normalised(timing->roles, timing->solution, outcome.cpu));
    timing->done++;
}

static bool is_timed(void *context)
{
    const Timing *timing = context;

    return timing->stopped || timing->worst >= timing->enough;
}

static bool next_case(void *context, int worker, Buf *job)
{
    Timing *timing = context;

    (void)worker;
    while (timing->next_case < timing->cases->cases.count && !is_timed(timing)) {
        size_t index = timing->next_case++;
        Outcome outcome = timing->solution->result.outcomes[index];
        if (outcome.verdict == VERDICT_TLE || outcome.verdict == VERDICT_SK) {
            WIRE_PUT(job, index);
            return true;
        }
        take_outcome(timing, outcome);
    }
    return false;
}

static bool run_case(void *context, Str job, Buf *result, Error *err)
{
    Timing *timing = context;
    AUTO(Case) item = {0};
    Outcome outcome;

    if (!case_load(timing->roles, timing->cases, &timing->cases->cases.items[pool_index(job)],
                   &item, err) ||
        !trial_run(&timing->trial, &item, &outcome, err))
        return false;
    WIRE_PUT(result, outcome);
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Timing *timing = context;
    Outcome outcome;

    (void)job;
    WIRE_GET(&result, outcome);
    take_outcome(timing, outcome);
    timing->roles->host->observer->progress("Timing the slow solutions", timing->done,
                                            timing->cases->cases.count);
}

static void close_trial(void *context)
{
    trial_close(&((Timing *)context)->trial);
}

/* The judge stops a program at the limit, so it gets longer on the cases it lost or skipped. */
static bool time_solution(Timing *timing, Error *err)
{
    Limits limits = timing->roles->problem->limits;

    limits.time *= SLOW_PATIENCE;
    trial_init(&timing->trial, timing->roles, &timing->solution->program, limits);
    bool timed =
        roles_pool(timing->roles,
                   (PoolPlan){timing, .next = next_case, .work = run_case, .done = take_result,
                              .enough = is_timed, .leave = close_trial},
                   err);
    close_trial(timing);
    return timed;
}

static bool add_to_margin(Roles *roles, Verification *result, size_t index, Error *err)
{
    const Assessment *solution = &result->solutions.items[index];
    const SolutionCheck *check = &result->checks[index];
    Margin *margin = &result->margin;
    bool is_slow = check->earned && check->expected == VERDICT_TLE;
    /* One that fails counts too, unless a rule lets it time out. */
    bool is_accepted = check->checked && check->expected == VERDICT_AC &&
                       solution->program.folder &&
                       (!check->earned || solution->result.verdict != VERDICT_TLE);
    Timing timing = {roles, &result->cases, solution,
                     .enough = is_slow && margin->fastest_slow ? margin->slow_time : INT64_MAX};

    if (!is_slow && !is_accepted)
        return true;
    if (!time_solution(&timing, err))
        return false;
    if (is_slow && (!margin->fastest_slow || timing.worst < margin->slow_time)) {
        margin->fastest_slow = solution;
        margin->slow_time = timing.worst;
        margin->slow_was_stopped = timing.stopped;
    } else if (is_accepted && timing.worst >= margin->accepted_time) {
        margin->slowest_accepted = solution;
        margin->accepted_time = timing.worst;
        margin->accepted_was_stopped = timing.stopped;
    }
    return true;
}

/* The least round figure that is three times the slowest accepted run, or failing that twice, and
 * that the fastest slow solution passes by half again. */
static int64_t suggest_limit(const Margin *margin)
{
    for (int64_t room = ACCEPTED_MARGIN + 1; room >= ACCEPTED_MARGIN; room--) {
        int64_t needed = room * margin->accepted_time;
        int64_t step = needed < SECOND ? 100 * MILLISECOND : SECOND / 2;
        int64_t limit = (needed / step + 1) * step;
        if (!margin->fastest_slow || margin->slow_was_stopped ||
            SLOW_MARGIN * limit <= margin->slow_time)
            return limit;
    }
    return 0;
}

bool margin_measure(Roles *roles, Verification *result, Error *err)
{
    Margin *margin = &result->margin;

    for (size_t i = 0; i < result->solutions.count; i++)
        if (!add_to_margin(roles, result, i, err))
            return false;
    int64_t limit = roles->problem->limits.time;
    margin->suggested =
        margin->slowest_accepted && !margin->accepted_was_stopped ? suggest_limit(margin) : 0;
    if (margin->slowest_accepted && ACCEPTED_MARGIN * margin->accepted_time > limit)
        PUSH(&result->warnings, text_format("%s uses over half of its time limit",
                                            path_below(margin->slowest_accepted->submission.path,
                                                       roles->problem->submissions)));
    if (margin->fastest_slow && margin->slow_time < SLOW_MARGIN * limit)
        PUSH(&result->warnings,
             text_format(
                 "%s needs less than 1.5 times its time limit, and may pass on a faster machine",
                 path_below(margin->fastest_slow->submission.path, roles->problem->submissions)));
    return true;
}
