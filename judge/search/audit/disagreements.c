#include "search/audit/disagreements.h"

#include "run/problem/load_case.h"
#include "search/audit/splits.h"
#include "workspace/config/values.h"

#include <inttypes.h>

/* A solution that was compared on fewer inputs has not been checked, unless there are no more: they
 * have been counted through, or each has come up so many times. */
enum { FEWEST_COMPARED = 30, REPEATS_OF_ALL = 50 };
/* Even a slow language gets through so many in a minute, so nobody sits out and no guide is needed.
 */
enum { FEW_INPUTS = 1000 };
/* With less, their compiles would take too much of it. */
#define TIME_FOR_GUIDES (15 * SECOND)
/* An input that is cut off this long after the search's end has not just come late. */
#define STUCK_TIME (2 * SECOND)

/* For small inputs and for large ones, each of which costs some twenty runs. */
static const int EDGE_SHARES[] = {1, 2};

static const char THING[] = "accepted solutions against each other";

/* The sanitizers pass on what they object to, and that may be a case with arguments or files. */
static bool score_split(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    Panel *panel = context;
    Objective split = panel_objective(panel);

    *score = 0;
    if (evaluation->objection.line)
        return true;
    if (!split.score(panel, evaluation, score, err))
        return false;
    /* It is not to be edited further, since its edits would mostly show the known split again. */
    if (*score <= 0 && panel->split.omits_known && panel->oracle->problem->is_guessed)
        evaluation->standing = INPUT_REPEATED;
    return true;
}

static void leave(void *context)
{
    Disagreements *self = context;

    sanitized_leave(&self->sanitized);
    if (self->leave_lanes)
        self->leave_lanes(&self->lanes);
}

/* The count must have every input, and loses the jobs that are under way at a finding. */
static void count_again(Disagreements *self)
{
    Lane *lane = &self->search.lanes.items[self->lanes.counting.lane];

    if (self->lanes.counting.ledger) {
        lane->issued = 0;
        lane->has_ended = false;
    }
}

/* A turn waits for a compile that is under way, so the other workers may as well go on. */
static void steer(void *context)
{
    Disagreements *self = context;
    Budget *budget = &self->search.budget;

    if (sanitized_is_building(&self->sanitized))
        budget->end = MAX(budget->end, MIN(budget->now() + JOB_TIME, self->inquiry->budget.end));
    if (!self->steer_count)
        return;
    self->steer_count(&self->lanes.counting);
    /* An input that was compared by nobody, since all but one sat it out, is still open. */
    const Lane *lanes = self->search.lanes.items;
    if (self->inquiry->panel.runs_all && lanes[self->lanes.counting.lane].has_ended &&
        !lanes[0].has_ended)
        count_again(self);
}

/* For the lanes to edit. */
static bool load_small_cases(Inquiry *inquiry, Evaluations *small, Error *err)
{
    const Verification *result = inquiry->result;

    for (size_t i = 0; i < result->cases.cases.count && small->count < MOST_EDITED_SAMPLES; i++) {
        const StoredCase *stored = &result->cases.cases.items[i];
        AUTO(Evaluation) adopted = {0};
        AUTO(Case) item = {0};
        if (inquiry->stored_sizes.items[i] > LARGEST_NEARBY || stored->extras || stored->test ||
            result->audits[i].flaw)
            continue;
        if (!case_load(&inquiry->roles, &result->cases, stored, &item, err))
            return false;
        oracle_adopt(&inquiry->oracle, &item, "edits of a stored case", &adopted);
        evaluations_add(small, &adopted);
    }
    return true;
}

/* An input at an edge was dear to make, so nobody waits for a turn on it. */
static bool watch_edge(void *context, Evaluation *evaluation, Score *passed, Error *err)
{
    Panel *panel = context;
    Objective split = panel_objective(panel);
    bool ran_all = panel->runs_all;

    panel->runs_all = true;
    bool heard = split.score(split.context, evaluation, passed, err);
    panel->runs_all = ran_all;
    return heard;
}

/* With one solution there is nothing to compare at an edge. */
static void add_edges(Disagreements *self)
{
    Inquiry *inquiry = self->inquiry;
    NewInputs *inputs = &inquiry->inputs;
    const InputSource starts[] = {new_inputs_starts(inputs), new_inputs_large_starts(inputs)};
    const Panelist *quickest = NULL;

    FOR_EACH (panelist, &inquiry->panelists)
        if (panelist->stored_time && (!quickest || panelist->stored_time < quickest->stored_time))
            quickest = panelist;
    if (!quickest || inquiry->panelists.count < 2 || !inquiry->problem.kind->has_output ||
        !new_inputs_take_edits(inputs))
        return;
    for (size_t i = 0; i < COUNT(starts); i++) {
        self->edges[i] =
            (Edges){inputs, starts[i], &quickest->member->subject, .budget = &self->search.budget};
        PUSH(&self->search.lanes, (Lane){edges_source(&self->edges[i]), EDGE_SHARES[i],
                                         .watch = {watch_edge, .context = &inquiry->panel}});
    }
}

static bool add_feedback(Disagreements *self, Error *err)
{
    Inquiry *inquiry = self->inquiry;
    Panel *panel = &inquiry->panel;
    bool has_few_inputs = counting_is_possible(&inquiry->oracle) &&
                          enumeration_estimate_all(inquiry->problem.described) <= FEW_INPUTS;
    const StressOptions options = {inquiry->seed, .skips_sanitizers = true,
                                   .skips_guides = has_few_inputs ||
                                                   budget_left(inquiry->budget) < TIME_FOR_GUIDES};

    self->stress = (Stress){&inquiry->oracle, &panel->members.items[0].subject, .panel = panel};
    if (!load_small_cases(inquiry, &self->stress.samples, err) ||
        !lanes_open(&self->lanes, &self->stress, &options, &self->search, err))
        return false;
    self->leave_lanes = self->search.leave;
    self->steer_count = self->search.steer;
    panel->runs_all = has_few_inputs;
    if (!has_few_inputs)
        add_edges(self);
    return true;
}

bool disagreements_open(Disagreements *self, Error *err)
{
    Inquiry *inquiry = self->inquiry;
    Search *search = &self->search;

    *search = (Search){&inquiry->oracle, .evidence = &self->evidence};
    self->has_panel = inquiry->has_inputs && panel_count(&inquiry->panel);
    if (self->has_panel) {
        search->stop = panel_objective(&inquiry->panel);
        search->stop.score = score_split;
        new_inputs_add_lanes(&inquiry->inputs, search);
    }
    self->sanitized = (Sanitized){inquiry, .search = search};
    sanitized_join(&self->sanitized);
    if (self->has_panel && !add_feedback(self, err))
        return false;
    search->leave = leave;
    search->steer = steer;
    search->context = search->steering = self;
    self->has_ended = !search->lanes.count;
    return true;
}

/* Having been through every valid input counts only for those who have not sat any out. The others
 * get one more count, in which nobody waits for a turn. */
static void resume_for_the_slow(Disagreements *self)
{
    Inquiry *inquiry = self->inquiry;
    bool is_needed = false;

    FOR_EACH (panelist, &inquiry->panelists)
        is_needed |= !panelist->member->is_excused && !panelist->is_timed &&
                     !inquiry_has_tried_all(inquiry, panelist);
    if (!inquiry->all_inputs || !is_needed)
        return;
    inquiry->panel.runs_all = true;
    self->has_ended = false;
    self->steer_count = NULL;
    count_again(self);
}

static bool run_once(Disagreements *self, Budget budget, Error *err)
{
    Inquiry *inquiry = self->inquiry;
    Search *search = &self->search;

    search->budget = budget;
    self->evidence.was_cut_off = false;
    sanitized_begin(&self->sanitized, budget);
    if (!search_run(search, err))
        return false;
    self->was_stuck |= self->evidence.was_cut_off && budget.now() > search->budget.end + STUCK_TIME;
    self->has_ended = !search->has_finding && !budget_is_spent(budget);
    if (self->has_ended && self->steer_count) {
        counting_report(&self->lanes.counting);
        inquiry->all_inputs = self->evidence.all_inputs;
    }
    if (!search->has_finding)
        return true;
    count_again(self);
    bool reported = split_report(inquiry, &search->finding, err);
    panel_rest(&inquiry->panel);
    return reported;
}

bool disagreements_search(Disagreements *self, Budget budget, Error *err)
{
    Inquiry *inquiry = self->inquiry;

    resume_for_the_slow(self);
    while (!self->has_ended && !budget_is_spent(budget)) {
        if (!run_once(self, budget, err)) {
            self->has_ended = true;
            if (!inquiry_give_up(inquiry, THING, err))
                return false;
        }
        /* With nobody left, only the sanitizers have work. */
        FOR_EACH (lane, &self->search.lanes)
            lane->has_ended |= !lane->repeats && !panel_count(&inquiry->panel);
    }

    return sanitized_follow_up(&self->sanitized, err);
}

/* Concluding */

static void doubt_inputs(Disagreements *self)
{
    Inquiry *inquiry = self->inquiry;
    const Evidence *evidence = &self->evidence;
    AUTO(Text) too_small = inquiry_doubt_sizes(inquiry, evidence->tally.largest_judged);

    if (evidence->all_inputs)
        return;
    if (evidence->different_answers == 1 && inquiry->problem.kind->has_output)
        inquiry_leave_unchecked(inquiry, "%s: all %" PRId64 " new inputs had the same answer",
                                THING, evidence->compared);
    else if (too_small)
        inquiry_leave_unchecked(inquiry, "%s: %s", THING, too_small);
}

/* Lists those that are left and have been compared too seldom, and those that have sat some out. */
static void count_turns(const Disagreements *self, Strings *too_few, Strings *not_all)
{
    const Evidence *evidence = &self->evidence;
    bool has_no_more =
        evidence->all_inputs ||
        (evidence->compared && evidence->tally.tried > REPEATS_OF_ALL * evidence->different_inputs);
    int64_t fewest = has_no_more ? MIN(evidence->compared, FEWEST_COMPARED) : FEWEST_COMPARED;

    FOR_EACH (panelist, &self->inquiry->panelists) {
        const Member *member = panelist->member;
        MemberRecord record = member_record(member);
        if (!member->is_excused && !panelist->is_blamed &&
            (record.compared < fewest || record.sat_out))
            PUSH(record.compared < fewest ? too_few : not_all,
                 text_format("%s had %" PRId64, member->name, record.compared));
    }
}

/* NULL if outputs were compared. */
static char *why_uncompared(const Disagreements *self)
{
    const Inquiry *inquiry = self->inquiry;
    const Evidence *evidence = &self->evidence;
    const char *objection = buf_text(&evidence->objection);

    if (!evidence->different_inputs && evidence->tally.rejected)
        return text_format("all %" PRId64 " new inputs were invalid, one with: %.*s",
                           evidence->tally.rejected, (int)strcspn(objection, "\n"), objection);
    if (!evidence->different_inputs)
        return text_copy("there was no time for one input");
    if (inquiry->panel.cannot_judge)
        return text_format("only crashes and limits were looked for, since %s",
                           inquiry->panel.cannot_judge);
    if (panel_has_only_differed(&inquiry->panel))
        return text_copy("their outputs differ, but several are right and there is no checker");
    if (inquiry->panelists.count == 1 && !evidence->compared)
        return text_copy(
            "only one program passes the stored cases, so only crashes and limits were looked for");
    return NULL;
}

static size_t count_blamed(const Inquiry *inquiry)
{
    size_t count = 0;

    FOR_EACH (panelist, &inquiry->panelists)
        count += panelist->is_blamed;
    return count;
}

static void conclude_panel(Disagreements *self)
{
    Inquiry *inquiry = self->inquiry;
    const Evidence *evidence = &self->evidence;
    AUTO(Text) why = why_uncompared(self);
    AUTO(Text) largest = format_bytes((int64_t)evidence->tally.largest_judged);
    AUTO(Strings) too_few = {0};
    AUTO(Strings) counts = {0};

    if (self->was_stuck)
        inquiry_leave_unchecked(inquiry,
                                "one new input: the time ran out while it was being tried");
    FOR_EACH (panelist, &inquiry->panelists)
        if (!panelist->is_blamed && member_record(panelist->member).unconfirmed)
            inquiry_leave_unchecked(
                inquiry, "%s: it stood apart on a new input once, and not in further runs",
                panelist->member->name);
    size_t blamed = count_blamed(inquiry);
    if (blamed && inquiry->panelists.count < blamed + 2)
        return;
    if (why) {
        inquiry_leave_unchecked(inquiry, "%s: %s", THING, why);
        return;
    }
    count_turns(self, &too_few, &counts);
    AUTO(Text) each = strings_join(too_few.count ? &too_few : &counts, ", ");
    if (too_few.count) {
        inquiry_leave_unchecked(inquiry, "%s: too few new inputs were compared; %s", THING, each);
        return;
    }
    doubt_inputs(self);
    PUSH(&inquiry->result->grounds,
         text_format("%sthe %saccepted solutions %s on %s%" PRId64
                     " new inputs of up to %s, from %s%s%s",
                     !blamed && inquiry->panel.known.count ? "but for that finding, " : "",
                     blamed ? "other " : "", inquiry->problem.kind->has_output ? "agree" : "pass",
                     evidence->all_inputs ? "all " : "",
                     evidence->all_inputs ? evidence->all_inputs : evidence->compared, largest,
                     new_inputs_means(&inquiry->inputs), counts.count ? "; " : "", each));
}

void disagreements_conclude(Disagreements *self)
{
    if (self->has_panel)
        conclude_panel(self);
    else if (self->inquiry->has_inputs)
        inquiry_leave_unchecked(self->inquiry, "%s: there is none that passes the stored cases",
                                THING);
    sanitized_conclude(&self->sanitized);
}

void disagreements_close(Disagreements *self)
{
    sanitized_close(&self->sanitized);
    for (size_t i = 0; i < COUNT(self->edges); i++)
        edges_close(&self->edges[i]);
    lanes_close(&self->lanes);
    stress_free(&self->stress);
    search_free(&self->search);
    evidence_free(&self->evidence);
}
