/* A job is a run of numbers in one lane, sized to take about JOB_TIME. It goes to the lane that is
 * furthest behind its share. It brings the goals' scores, and the best inputs that are news to the
 * worker. The reply has the worker's notes, the inputs that beat a goal, and any finding.
 *
 * Replies of the first lane wait until those before them have come, so a finding there is the
 * earliest one, and the evidence is that of the inputs up to it. */
#include "search/engine/search.h"

#include "base/interrupt.h"
#include "base/wire.h"
#include "search/engine/search_worker.h"

typedef struct {
    int64_t first;
    Buf reply; /* Empty while the job is under way. */
} Awaited;

typedef struct {
    Search *search;
    int workers;
    int64_t reserve;
    int64_t *told;          /* For each worker and each goal, the gains that it knows of. */
    ARRAY(Awaited) awaited; /* The first lane's jobs, in their order. */
    bool is_stopping;       /* A reply has a finding or an error, though it may be waiting. */
    Report ending;
    int trying;       /* Jobs under way that may hold a run of the subject, and no first compile. */
    int64_t differed; /* The count in `Shortcuts` at its start. */
    Evaluation current; /* In a worker. */
} Engine;

/* In a worker */

static bool work(void *context, Str message, Buf *reply, Error *err)
{
    Engine *engine = context;

    (void)err;
    search_do_job(engine->search, engine->differed, &engine->current, message, reply);
    return true;
}

static void leave(void *context)
{
    const Search *search = ((Engine *)context)->search;

    if (search->leave)
        search->leave(search->context);
}

/* In the parent: giving out jobs */

static void set_quotas(Search *search)
{
    int64_t shares = 0, left = search->count;

    FOR_EACH (lane, &search->lanes)
        shares += lane->repeats ? 0 : lane->share;
    FOR_EACH (lane, &search->lanes) {
        lane->job_size = 1;
        lane->quota = lane->repeats ? lane->repeats : search->count * lane->share / MAX(shares, 1);
        left -= lane->repeats ? 0 : lane->quota;
        if (!search->count)
            lane->quota = INT64_MAX;
    }
    search->lanes.items[0].quota += search->count ? left : 0;
}

static bool lane_is_open(const Lane *lane)
{
    return !lane->has_ended && !lane->is_held && lane->issued < lane->quota;
}

static bool lane_may_start(const Search *search, const Lane *lane)
{
    if (!lane->head_start || lane->issued)
        return true;
    const Lane *before = lane - 1;
    if (!lane_is_open(before))
        return lane_may_start(search, before);
    return before->made >= lane->head_start ||
           (!search->count && before->spent - before->spent_on_first > LONGEST_HEAD_START);
}

static double progress_of(const Search *search, const Lane *lane)
{
    return search->count ? (double)lane->issued / (double)lane->quota
                         : (double)lane->spent / MAX(lane->share, 1);
}

/* Among the late lanes, or among the others. */
static Lane *furthest_behind(const Search *search, bool late)
{
    Lane *chosen = NULL;

    FOR_EACH (lane, &search->lanes)
        if ((lane->head_start > 0) == late && lane_is_open(lane) && lane_may_start(search, lane) &&
            (!chosen || progress_of(search, lane) < progress_of(search, chosen)))
            chosen = lane;
    return chosen;
}

static Lane *choose_lane(const Engine *engine, int worker)
{
    const Search *search = engine->search;
    Lane *early = furthest_behind(search, false), *late = furthest_behind(search, true);
    int64_t spent = 0, shares = 0;

    if (!late || (engine->workers > 1 && worker % 2 == 0))
        return early;
    if (!early)
        return late;
    if (engine->workers > 1)
        return search->count || progress_of(search, late) <= progress_of(search, early) ? late
                                                                                        : early;
    if (search->count)
        return progress_of(search, late) < progress_of(search, early) ? late : early;
    /* The late lanes count as one, so that a lone worker does not do their compiles in a row. */
    FOR_EACH (lane, &search->lanes) {
        spent += lane->head_start ? lane->spent : 0;
        shares += lane->head_start && !lane->has_ended ? lane->share : 0;
    }
    return (double)spent / (double)MAX(shares, 1) < progress_of(search, early) ? late : early;
}

static bool has_nothing_to_seek(const Search *search)
{
    const Evidence *evidence = search->evidence;
    bool all_settled = search->goals_sought;

    for (size_t i = 0; i < search->goals_sought; i++)
        all_settled &= goal_is_settled(&search->goals.items[i]);
    if (all_settled || !evidence)
        return all_settled;
    if (!evidence->different_inputs)
        return evidence->tally.rejected >= HOPELESS_REJECTIONS && !evidence->tally.largest;
    return evidence->different_inputs == 1 && evidence->tally.tried >= HOPELESS_REPEATS;
}

static void describe_goals(Engine *engine, int worker, Buf *message)
{
    int64_t *told = engine->told + (size_t)worker * engine->search->goals.count;

    FOR_EACH (goal, &engine->search->goals) {
        AUTO(Buf) best = {0};
        if (*told != goal->gains && !goal_is_settled(goal))
            evaluation_pack(&goal->best, &best);
        *told++ = goal->gains;
        WIRE_PUT(message, goal->score);
        wire_put_str(message, buf_view(&best));
    }
}

static bool is_trying(const Search *search, Job job)
{
    return !job.lane || (job.first && !search->lanes.items[job.lane].repeats);
}

static bool next_job(void *context, int worker, Buf *message)
{
    Engine *engine = context;
    Search *search = engine->search;

    if (search->steer)
        search->steer(search->steering);
    Lane *lane = choose_lane(engine, worker);
    if (!lane || engine->is_stopping || search_is_spoilt(search, engine->differed) ||
        has_nothing_to_seek(search) ||
        (search->lanes.items[0].issued && budget_is_spent(search->budget)))
        return false;
    int64_t fair_part = 1 + (lane->quota - lane->issued - 1) / (2 * (int64_t)engine->workers);
    Job job = {(size_t)(lane - search->lanes.items), lane->issued, MIN(lane->job_size, fair_part)};
    lane->issued += job.count;
    engine->trying += is_trying(search, job);
    if (!job.lane)
        PUSH(&engine->awaited, (Awaited){.first = job.first});
    WIRE_PUT(message, job);
    WIRE_PUT(message, search->budget);
    describe_goals(engine, worker, message);
    return true;
}

/* In the parent: taking replies */

static bool has_stopped(const Engine *engine)
{
    return engine->ending.has_finding || engine->ending.has_failed;
}

static void take_gain(Engine *engine, Goal *goal, Str gain)
{
    Search *search = engine->search;
    Score score;

    WIRE_GET(&gain, score);
    if (!search->is_local && (score <= goal->score || goal_is_settled(goal)))
        return;
    goal->score = score;
    goal->gains++;
    evaluation_unpack(&goal->best, &gain);
    search->budget = budget_less(search->budget, MIN(engine->reserve, budget_left(search->budget)));
    engine->reserve = 0;
}

static void take_results(Engine *engine, Str reply)
{
    Search *search = engine->search;
    AUTO(Evidence) unwanted = {0};

    if (has_stopped(engine))
        return;
    WIRE_GET(&reply, engine->ending);
    evidence_unpack(search->evidence ? search->evidence : &unwanted, &reply);
    FOR_EACH (goal, &search->goals) {
        Str gain = wire_get_str(&reply);
        if (gain.length)
            take_gain(engine, goal, gain);
    }
    if (reply.length)
        evaluation_unpack(&search->finding, &reply);
}

/* Those that have come, up to the first that has not; or all of them. */
static void take_awaited(Engine *engine, bool all)
{
    size_t taken = 0;

    for (; taken < engine->awaited.count && (all || engine->awaited.items[taken].reply.length);
         taken++) {
        Buf *reply = &engine->awaited.items[taken].reply;
        if (reply->length)
            take_results(engine, buf_view(reply));
        buf_free(reply);
    }
    engine->awaited.count -= taken;
    if (taken)
        memmove(engine->awaited.items, engine->awaited.items + taken,
                engine->awaited.count * sizeof(Awaited));
}

static void account(Engine *engine, Job job, const Report *report)
{
    Search *search = engine->search;
    Lane *lane = &search->lanes.items[job.lane];
    bool is_repeatable = search->count && engine->workers == 1 && search->lanes.count > 1;

    lane->spent += report->time + 1;
    lane->spent_on_first = job.first ? lane->spent_on_first : report->time;
    lane->made += report->made;
    engine->trying -= is_trying(search, job);
    lane->job_size =
        MIN(2 * lane->job_size,
            is_repeatable ? FIXED_JOB_SIZE : 1 + report->made * JOB_TIME / (report->time + 1));
    /* The first lane makes up the count. */
    if (report->has_ended && search->count && job.lane && !lane->repeats)
        search->lanes.items[0].quota +=
            job.count - report->made + (lane->has_ended ? 0 : lane->quota - lane->issued);
    lane->has_ended |= report->has_ended;
    engine->is_stopping |= report->has_finding || report->has_failed;
}

static void take_reply(void *context, Str message, Str reply)
{
    Engine *engine = context;
    Search *search = engine->search;
    Str start = reply;
    Report report;
    Job job;

    WIRE_GET(&message, job);
    WIRE_GET(&start, report);
    account(engine, job, &report);
    FOR_EACH (awaited, &engine->awaited)
        if (!job.lane && awaited->first == job.first)
            buf_set(&awaited->reply, reply);
    /* A finding of the first lane is preferred, because its seed replays it. */
    take_awaited(engine, job.lane && report.has_finding);
    if (job.lane)
        take_results(engine, reply);
    if (!search->is_local && search->evidence)
        search->oracle->roles->host->observer->progress("Searching",
                                                        (size_t)search->evidence->tally.tried, 0);
}

static bool is_over(void *context)
{
    const Engine *engine = context;
    const Budget *budget = &engine->search->budget;

    return has_stopped(engine) || budget->now() >= budget->cutoff;
}

static bool run_once(Search *search, bool *was_spoilt, Error *err)
{
    Roles *roles = search->oracle->roles;
    Budget *budget = &search->budget;
    int64_t started = budget->now();
    AUTO(Arena) arena = {0};
    Engine engine = {search, .workers = search->is_local ? 1 : roles->host->jobs,
                     .differed = search_count_differed(search)};
    PoolPlan plan = {&engine,           next_job,      .work = work, .done = take_reply,
                     .enough = is_over, .leave = leave};

    engine.told =
        arena_allocate(&arena, (size_t)engine.workers * search->goals.count, sizeof(int64_t));
    if (budget->cutoff != INT64_MAX)
        engine.reserve = (int64_t)(search->reserve * (double)budget_left(*budget));
    /* Even where nothing waits, an input gets only the time for a run and its confirmation. */
    if (!budget_is_endless(*budget))
        budget->cutoff =
            MIN(budget->cutoff, budget->end + 2 * (2 * roles->problem->limits.time + OVERTIME));
    if (search->evidence && search->evidence->differed != engine.differed) {
        evidence_discard(search->evidence);
        search->evidence->differed = engine.differed;
    }
    set_quotas(search);
    int64_t enforced = budget_enforce(*budget);
    bool ran = search->is_local ? pool_run_here(&plan, err) : roles_pool(roles, plan, err);
    bool was_cut_off = budget_lift(enforced);
    take_awaited(&engine, true);
    free(engine.awaited.items);
    evaluation_free(&engine.current);
    search->has_finding |= engine.ending.has_finding;
    *was_spoilt = search_is_spoilt(search, engine.differed);
    if (search->evidence) {
        search->evidence->time += budget->now() - started;
        search->evidence->was_cut_off |= engine.trying && !has_stopped(&engine);
        search->evidence->ran_out_of_time =
            budget_is_spent(*budget) &&
            (!search->count || search->evidence->tally.tried < search->count);
    }
    if (!engine.ending.has_failed || (was_cut_off && search->is_local))
        return ran || was_cut_off;
    *err = engine.ending.error;
    return false;
}

/* A finding has been confirmed, so it is kept. Only in the first lane may an earlier one be due,
 * and not for a program that fails by chance. */
bool search_run(Search *search, Error *err)
{
    Host *host = search->oracle->roles->host;
    Haste usual = host_set_haste(host, HASTE_IN_PLACE);
    bool ran, was_spoilt;

    search->has_finding = false;
    while ((ran = run_once(search, &was_spoilt, err)) && was_spoilt &&
           (!search->has_finding ||
            (search->finding.position && !search->finding.run.is_intermittent &&
             !budget_is_spent(search->budget))))
        FOR_EACH (lane, &search->lanes) {
            lane->issued = lane->made = lane->spent = lane->spent_on_first = 0;
            lane->has_ended = false;
        }
    host_set_haste(host, usual);
    return ran;
}

void search_free(Search *search)
{
    FOR_EACH (goal, &search->goals)
        evaluation_free(&goal->best);
    free(search->goals.items);
    free(search->lanes.items);
    evidence_free(&search->notes);
    evaluation_free(&search->finding);
}
