#include "search/engine/search_worker.h"

#include "base/wire.h"

int64_t search_count_differed(const Search *search)
{
    return search->oracle->roles->host->shortcuts->differed;
}

/* Only a quick run of a subject or of the reference can have been misled. */
bool search_is_spoilt(const Search *search, int64_t differed)
{
    return (search->evidence || search->stop.confirm) && search_count_differed(search) != differed;
}

static bool pursue_goals(Search *search, Evaluation *evaluation, Buf *gains, Error *err)
{
    for (size_t i = 0; i < search->goals.count && (!i || !budget_is_spent(search->budget)); i++) {
        Goal *goal = &search->goals.items[i];
        Score score;
        if (goal_is_settled(goal))
            continue;
        if (!objective_assess(goal->objective, evaluation, goal->score, &score, err))
            return false;
        if (score <= goal->score)
            continue;
        if (!oracle_insist(search->oracle, evaluation, err))
            return false;
        goal->score = score;
        evaluation_copy(&goal->best, evaluation);
        gains[i].length = 0;
        WIRE_PUT(&gains[i], score);
        evaluation_pack(evaluation, &gains[i]);
    }
    return true;
}

static bool score_input(Search *search, const Lane *lane, Evaluation *evaluation, Buf *gains,
                        bool *is_finding, Error *err)
{
    Score passed = 1, stops = 0;

    if (lane->watch.score && !lane->watch.score(lane->watch.context, evaluation, &passed, err))
        return false;
    if (passed <= 0)
        return true;
    if (search->stop.score && !objective_assess(search->stop, evaluation, 0, &stops, err))
        return false;
    *is_finding = stops > 0;
    return *is_finding || pursue_goals(search, evaluation, gains, err);
}

/* With sentences of the statement unread and no validator, the input may be what is at fault. */
static bool pass_over_broken_reference(Search *search, Evaluation *evaluation)
{
    const Problem *problem = search->oracle->problem;

    if (evaluation->standing != INPUT_BREAKS_REFERENCE || !search->evidence ||
        !problem->unread.count || problem_has(problem, ROLE_VALIDATOR))
        return false;
    evaluation->standing = INPUT_INVALID;
    search->notes.tally.broke_reference++;
    return true;
}

static bool evaluate(Search *search, Job job, Evaluation *evaluation, Buf *gains, Report *report)
{
    const Lane *lane = &search->lanes.items[job.lane];
    int64_t index = job.first + report->made;
    Error *err = &report->error;

    evaluation->standing = INPUT_NONE;
    if (!lane->source.make(lane->source.context, index, evaluation, err) ||
        !oracle_admit(search->oracle, evaluation, err))
        return false;
    if ((report->has_ended = evaluation->standing == INPUT_NONE))
        return true;
    evaluation->position = job.lane ? 0 : index + 1;
    bool scored = !evaluation_is_valid(evaluation) ||
                  score_input(search, lane, evaluation, gains, &report->has_finding, err) ||
                  pass_over_broken_reference(search, evaluation);
    /* Nobody is blamed on an input that has not been validated. */
    if ((!scored || report->has_finding) && !oracle_insist(search->oracle, evaluation, err))
        return report->has_finding = false;
    AUTO(Text) origin = scored ? NULL : evaluation_origin(evaluation);
    if (origin)
        return error_wrap(err, "on the input from %s:\n%.*s\nwhile searching", origin,
                          STR_ARGS(evaluation_excerpt(evaluation)));
    report->made++;
    if (lane->finish)
        lane->finish(lane->source.context, index, evaluation);
    if (search->evidence)
        evidence_note(&search->notes, search->oracle, evaluation, !lane->repeats);
    search->notes.tally.guided += job.lane && !lane->repeats;
    return true;
}

void search_do_job(Search *search, int64_t differed, Evaluation *current, Str message, Buf *reply)
{
    int64_t started = search->budget.now();
    AUTO(Arena) arena = {0};
    Buf *gains = arena_allocate(&arena, search->goals.count, sizeof(Buf));
    Report report = {0};
    Job job;

    WIRE_GET(&message, job);
    WIRE_GET(&message, search->budget);
    FOR_EACH (goal, &search->goals) {
        WIRE_GET(&message, goal->score);
        Str best = wire_get_str(&message);
        if (best.length)
            evaluation_unpack(&goal->best, &best);
    }
    do
        report.has_failed = !evaluate(search, job, current, gains, &report);
    while (!report.has_failed && !report.has_finding && !report.has_ended &&
           report.made < job.count && !search_is_spoilt(search, differed) &&
           !budget_is_spent(search->budget));
    report.time = search->budget.now() - started;
    WIRE_PUT(reply, report);
    evidence_pack(&search->notes, reply);
    for (size_t i = 0; i < search->goals.count; i++) {
        wire_put_str(reply, buf_view(&gains[i]));
        buf_free(&gains[i]);
    }
    if (report.has_finding || current->standing == INPUT_BREAKS_REFERENCE)
        evaluation_pack(current, reply);
}
