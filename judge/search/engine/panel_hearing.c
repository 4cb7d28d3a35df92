#include "search/engine/panel_hearing.h"

#include "base/interrupt.h"
#include "search/engine/panel_turns.h"

static bool needs_answer(const Panel *panel)
{
    return !panel->oracle->problem->kind->has_output ||
           (panel->answers == ANSWERS_GIVEN && !panel->cannot_judge);
}

/* The members are never judged against the evaluation's own answer, unless they must be. */
bool hearing_begin(Panel *panel, Evaluation *input, Error *err)
{
    Evaluation *current = &panel->current;
    Oracle own = *panel->oracle;

    evaluation_derive(current, input, blob_view(&input->item.input));
    current->standing = INPUT_VALID;
    current->is_trusted = input->is_trusted;
    FOR_EACH (member, &panel->members) {
        member->run.subject = NULL;
        member->is_heard = false;
    }
    own.has_answers = true;
    own.checks_alone = false;
    if (!needs_answer(panel) || oracle_confirm(&own, current, err))
        return true;
    input->standing = current->standing;
    buf_set(&input->said, buf_view(&current->said));
    return false;
}

/* On a busy machine, a run that was working all along may be stopped by the clock on the wall. */
static bool has_timed_out_for_sure(const Member *member)
{
    enum { IDLE_PART = 20 };
    const Outcome *outcome = &member->run.outcome;
    int64_t limit = member_time_limit(member);

    return outcome->cpu >= limit || (outcome->wall >= limit && outcome->cpu < limit / IDLE_PART);
}

static bool must_finish(const Panel *panel, const Member *member, Loops loops)
{
    const Blob *input = &panel->current.item.input;

    if (member->keeps_limit)
        return true;
    if (loops == LOOPS_NONE || member->has_no_limit)
        return false;
    return loops == LOOPS_SUSPECTED ? turn_suggests_loop(member, input) : input_is_small(input);
}

bool hearing_call(Panel *panel, Member *member, RunKind kind, int64_t allowance, Loops loops,
                  Error *err)
{
    Case *item = &panel->current.item;
    bool has_output = panel->oracle->problem->kind->has_output, lacked = item->lacks_answer;
    Error failure;

    item->lacks_answer |= has_output;
    bool ran = member_run(member, kind, &panel->current, allowance, &failure);
    item->lacks_answer = lacked;
    if (!ran &&
        (has_output || failure.kind != ERROR_JUDGE || failure.system_code || interrupt_pending())) {
        *err = failure;
        return error_wrap(err, "%s", member->name);
    }
    if (!ran) { /* The interactor has failed. */
        member->run.subject = &member->subject;
        member->run.outcome = (Outcome){.verdict = VERDICT_JE};
        buf_set(&member->run.message, str(failure.message));
    }
    member->is_heard = member_verdict(member) != VERDICT_TLE ||
                       (must_finish(panel, member, loops) &&
                        (kind == RUN_QUICK || has_timed_out_for_sure(member)));
    return true;
}

bool hearing_sort_all(Panel *panel, Error *err)
{
    const Problem *problem = panel->oracle->problem;
    Split *split = &panel->split;
    bool has_finisher = false;

    /* Where all are slow, that says nothing about any of them. */
    FOR_EACH (member, &panel->members)
        has_finisher |= member->is_heard && member_verdict(member) != VERDICT_TLE;
    FOR_EACH (member, &panel->members)
        member->is_heard &= has_finisher || member->keeps_limit;
    if (!split_find(split, panel->oracle->roles, &panel->members, &panel->current.item,
                    panel->answers, err))
        return false;
    if (split->only_differs)
        panel->ledger->has_only_differed = true;
    /* With sentences of the statement unread, an input that nobody survives may be at fault. */
    if (split->sides.count == 1 && problem->unread.count && !problem_has(problem, ROLE_VALIDATOR))
        split->kind = SPLIT_NONE;
    return true;
}

/* Whether all of its members that are heard are on that side, and with the same verdict. */
static bool recurs_on(const Panel *panel, const KnownSide *known, const Side *side)
{
    FOR_EACH (place, &known->members)
        if (panel->members.items[*place].is_heard && !numbers_contain(&side->members, *place))
            return false;
    return known->verdict == side->verdict;
}

static bool is_known(const Panel *panel, const Side *side)
{
    FOR_EACH (place, &side->members) {
        bool is_covered = false;
        FOR_EACH (known, &panel->known)
            is_covered |= numbers_contain(&known->members, *place) && recurs_on(panel, known, side);
        if (!is_covered)
            return false;
    }
    return true;
}

static void set_aside(Panel *panel, const Numbers *places, bool is_aside)
{
    FOR_EACH (place, places) {
        panel->members.items[*place].is_heard = !is_aside;
        panel->members.items[*place].is_excused = is_aside;
    }
}

/* The others are sorted again without the known sides, whose outputs may have condemned theirs. */
bool hearing_sort(Panel *panel, Error *err)
{
    Numbers known = {0};

    if (!hearing_sort_all(panel, err))
        return false;
    FOR_EACH (side, &panel->split.sides)
        if (panel->split.kind && is_known(panel, side))
            FOR_EACH (place, &side->members)
                PUSH(&known, *place);
    if (!known.count)
        return true;
    set_aside(panel, &known, true);
    bool sorted = hearing_sort_all(panel, err);
    set_aside(panel, &known, false);
    panel->split.omits_known = true;
    free(known.items);
    return sorted;
}

/* The split travels with the evaluation, in place of a message that no search shows. */
void hearing_record(Panel *panel, Evaluation *evaluation, bool is_ordinary)
{
    const Split *split = &panel->split;
    const Side *largest = split->sides.items;
    const Member *source = NULL;
    Run *run = &evaluation->run;

    run->subject = panel;
    run->is_ordinary = is_ordinary;
    run->is_intermittent = split->is_intermittent;
    run->in_place = NULL;
    run->outcome = (Outcome){.verdict = !largest      ? VERDICT_NONE
                                        : split->kind ? VERDICT_WA
                                                      : VERDICT_AC};
    blob_copy(&run->output, largest ? &largest->output : &(Blob){0});
    buf_resize(&run->team_message, 0);
    if (is_ordinary)
        split_pack(split, &run->team_message);
    FOR_EACH (member, &panel->members) {
        run->outcome.wall += member->is_heard ? member->run.outcome.wall : 0;
        if (member->is_heard && member_verdict(member) == VERDICT_AC &&
            (member->is_reference || (!source && !panel->oracle->has_answers)))
            source = member;
    }
    if (evaluation->standing != INPUT_VALID && panel->oracle->has_answers)
        return;
    if (needs_answer(panel)) {
        blob_copy(&evaluation->item.answer, &panel->current.item.answer);
        evaluation->item.lacks_answer = panel->current.item.lacks_answer;
    } else if (source && split->is_compared) {
        blob_copy(&evaluation->item.answer, &source->run.output);
        evaluation->item.lacks_answer = false;
        evaluation->solved = (Provenance){!source->run.is_ordinary, NULL};
    } else if (panel->oracle->has_answers) {
        return;
    }
    evaluation->standing = INPUT_SOLVED;
}

bool hearing_call_everybody(Panel *panel, Evaluation *input, Loops loops, Error *err)
{
    if (!hearing_begin(panel, input, err))
        return false;
    FOR_EACH (member, &panel->members) {
        /* The reference's own limit is many times that of the solutions. */
        int64_t allowance =
            member->keeps_limit ? INT64_MAX : 2 * panel->oracle->problem->limits.time;
        if (!member->is_excused &&
            !hearing_call(panel, member, RUN_ORDINARY,
                          must_finish(panel, member, loops) ? INT64_MAX : allowance, loops, err))
            return false;
    }
    return hearing_sort(panel, err);
}
