#include "search/engine/panel.h"

#include "base/clock.h"
#include "search/engine/panel_turns.h"
#include "search/engine/tuning.h"

#include <sys/mman.h>

/* A longer pause between two inputs is no part of a search. */
#define LONGEST_PAUSE (200 * MILLISECOND)
/* Further ordinary hearings of a split that the first has not confirmed, and the time for them. */
enum { MOST_REHEARINGS = 200 };
#define REHEARING_TIME SECOND

Member *panel_add(Panel *panel, const char *name, Subject subject)
{
    if (!panel->ledger)
        panel->ledger = mmap(NULL, sizeof(PanelLedger), PROT_READ | PROT_WRITE,
                             MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (panel->ledger == MAP_FAILED)
        abort();
    PUSH(&panel->members, member_of(name, subject));
    return &panel->members.items[panel->members.count - 1];
}

size_t panel_count(const Panel *panel)
{
    size_t count = 0;

    FOR_EACH (member, &panel->members)
        count += !member->is_excused;
    return count;
}

bool panel_has_only_differed(const Panel *panel)
{
    return panel->ledger && panel->ledger->has_only_differed;
}

/* In a search */

static bool take_turn(Panel *panel, Member *member, Error *err)
{
    const Blob *input = &panel->current.item.input;
    int64_t started = clock_now();

    if (!hearing_call(panel, member, RUN_QUICK, turn_allowance(member, input), LOOPS_SUSPECTED,
                      err))
        return false;
    int64_t time = MAX(clock_now() - started, member->run.outcome.wall);
    turn_note(member, input, time);
    if (!member->is_heard && !member->has_no_limit && !member->suspect.standing &&
        input_is_small(input))
        evaluation_copy(&member->suspect, &panel->current);
    panel->elapsed += time;
    return true;
}

/* The quick ones go first, so that their answer can tell how rare the input is. */
static bool take_turns(Panel *panel, Turn *turns, Error *err)
{
    Members *members = &panel->members;
    const Blob *input = &panel->current.item.input;
    const Member *first = NULL;

    turns_find(members, input, panel->elapsed, turns);
    for (size_t i = 0; i < members->count; i++) {
        Member *member = &members->items[i];
        if (member->is_excused || turns[i] != TURN_ALWAYS)
            continue;
        if (!take_turn(panel, member, err))
            return false;
        first = !first && member->is_heard ? member : first;
    }
    size_t kind = turn_kind(input, first ? blob_head(&first->run.output) : str(""));
    for (size_t i = 0; i < members->count; i++) {
        Member *member = &members->items[i];
        if (member->is_excused || turns[i] != TURN_RATIONED ||
            !(panel->runs_all || turn_is_due(members, member, kind, panel->elapsed)))
            continue;
        member->speed.seen[kind]++;
        if (!take_turn(panel, member, err))
            return false;
    }
    return true;
}

static bool hear_in_turns(Panel *panel, Evaluation *evaluation, Error *err)
{
    AUTO(Arena) arena = {0};
    Turn *turns = arena_allocate(&arena, panel->members.count, sizeof *turns);
    panel->elapsed += MIN(clock_now() - panel->left_at, LONGEST_PAUSE);
    if (!hearing_begin(panel, evaluation, err) || !take_turns(panel, turns, err))
        return false;
    panel->left_at = clock_now();
    if (!hearing_sort(panel, err))
        return false;
    FOR_EACH (member, &panel->members)
        if (!member->is_excused)
            member_note(member, &panel->current.item, panel->split.is_compared,
                        member->run.subject ||
                            turns[member - panel->members.items] == TURN_TOO_SLOW);
    hearing_record(panel, evaluation, false);
    return true;
}

/* An early time-out may prove to be a loop once larger inputs have been quick. That input then
 * takes the place of the one that has just passed. */
static bool reopen_suspect(Panel *panel, Member *member, Evaluation *passed, Error *err)
{
    AUTO(Evaluation) suspect = {0};

    evaluation_swap(&suspect, &member->suspect);
    if (!hearing_begin(panel, &suspect, err))
        return false;
    FOR_EACH (each, &panel->members)
        if (!each->is_excused &&
            !hearing_call(panel, each, RUN_QUICK, turn_allowance(each, &suspect.item.input),
                          LOOPS_SUSPECTED, err))
            return false;
    if (!hearing_sort(panel, err))
        return false;
    if (!panel->split.kind)
        return true;
    suspect.position = 0;
    hearing_record(panel, &suspect, false);
    evaluation_swap(passed, &suspect);
    return true;
}

static bool score_split(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    Panel *panel = context;

    /* A lane's watch may have asked already. */
    if (evaluation->run.subject != panel && !hear_in_turns(panel, evaluation, err))
        return false;
    FOR_EACH (member, &panel->members)
        if (!panel->split.kind && !member->is_excused && member->suspect.standing &&
            turn_suggests_loop(member, &member->suspect.item.input) &&
            !reopen_suspect(panel, member, evaluation, err))
            return false;
    *score = evaluation_verdict(evaluation) == VERDICT_WA;
    return true;
}

/* Those of the list, by ordinary runs. One that has had such a run only gets another if `afresh`.
 */
static bool hear_again(Panel *panel, const Numbers *places, bool afresh, Loops loops, Error *err)
{
    FOR_EACH (place, places) {
        Member *member = &panel->members.items[*place];
        if (afresh || (member_verdict(member) == VERDICT_TLE && !member->keeps_limit))
            member->run.subject = NULL;
        if (!hearing_call(panel, member, RUN_ORDINARY, INT64_MAX, loops, err))
            return false;
    }
    return hearing_sort(panel, err);
}

/* A split must show twice. A time-out that does not is put down to the machine, and anything else
 * to a member that varies. */
static bool repeat_split(Panel *panel, Loops loops, Error *err)
{
    AUTO(Split) first = panel->split;
    AUTO(Buf) kept = {0};
    Numbers places = {0};

    panel->split = (Split){0};
    FOR_EACH (side, &first.sides)
        FOR_EACH (place, &side->members)
            if (first.kind != SPLIT_TIME_LIMIT || side->verdict == VERDICT_TLE)
                PUSH(&places, *place);
    bool heard = hear_again(panel, &places, true, loops, err);
    free(places.items);
    if (!heard || panel->split.kind || first.kind == SPLIT_TIME_LIMIT)
        return heard;
    first.is_intermittent = true;
    split_pack(&first, &kept);
    split_unpack(&panel->split, buf_view(&kept));
    return true;
}

/* Each miss halves the effort, so all of them together cost at most twice the first. */
static bool chase_split(Panel *panel, const Numbers *places, Error *err)
{
    int halvings = MIN(panel->ledger->misses, 20);
    int64_t end = clock_now() + (REHEARING_TIME >> halvings);

    for (int left = MOST_REHEARINGS >> halvings; left && !panel->split.kind && clock_now() < end;
         left--)
        if (!hear_again(panel, places, true, LOOPS_NONE, err))
            return false;
    panel->split.is_intermittent = panel->split.kind;
    panel->ledger->misses += !panel->split.kind;
    return true;
}

static bool confirm_among(Panel *panel, const Numbers *places, Error *err)
{
    AUTO(Split) seen = panel->split;
    Loops loops = seen.kind == SPLIT_TIME_LIMIT ? LOOPS_ON_SMALL_INPUTS : LOOPS_NONE;
    int64_t differed = panel->oracle->roles->host->shortcuts->differed;

    panel->split = (Split){0};
    if (!hear_again(panel, places, false, loops, err))
        return false;
    if (panel->split.kind)
        return repeat_split(panel, loops, err);
    /* A quick run may break a limit for reasons of its own, or be misled by a reused process. */
    if (seen.kind == SPLIT_TIME_LIMIT || seen.kind == SPLIT_LIMIT || panel->split.omits_known ||
        differed != panel->oracle->roles->host->shortcuts->differed)
        return true;
    if (!chase_split(panel, places, err))
        return false;
    FOR_EACH (side, &seen.sides)
        FOR_EACH (place, &side->members)
            if (!panel->split.kind && (side->verdict != VERDICT_AC || side != seen.sides.items))
                member_note_unconfirmed(&panel->members.items[*place]);
    return true;
}

/* It follows `score_split` on the same input. */
static bool confirm_split(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    Panel *panel = context;
    Numbers places = {0};

    FOR_EACH (member, &panel->members) {
        /* A time-out would cost the whole limit again, and prove nothing more. */
        if (member->is_heard && member_verdict(member) == VERDICT_TLE &&
            panel->split.kind != SPLIT_TIME_LIMIT)
            member->is_heard = false;
        if (member->is_heard)
            PUSH(&places, member - panel->members.items);
    }
    bool heard = confirm_among(panel, &places, err);
    free(places.items);
    if (heard)
        hearing_record(panel, evaluation, true);
    *score = panel->split.kind != SPLIT_NONE;
    return heard;
}

Objective panel_objective(Panel *panel)
{
    return (Objective){score_split, panel, confirm_split};
}

/* One input */

bool panel_hear(Panel *panel, Evaluation *input, Split *split, Error *err)
{
    if (!hearing_call_everybody(panel, input, LOOPS_ON_SMALL_INPUTS, err))
        return false;
    /* Beside another split, a member that may be slow has just sat out. */
    if (panel->split.kind && panel->split.kind != SPLIT_TIME_LIMIT) {
        FOR_EACH (member, &panel->members)
            member->is_heard &= member->keeps_limit || member_verdict(member) != VERDICT_TLE;
        if (!hearing_sort(panel, err))
            return false;
    }
    FOR_EACH (member, &panel->members)
        if (!member->is_excused)
            member_note(member, &panel->current.item, panel->split.is_compared, true);
    if (panel->split.kind == SPLIT_TIME_LIMIT && !repeat_split(panel, LOOPS_ON_SMALL_INPUTS, err))
        return false;
    hearing_record(panel, input, true);
    panel_recall(input, split);
    return true;
}

bool panel_agrees(Panel *panel, const Numbers *places, const Case *item, bool *agrees, Error *err)
{
    AUTO(Evaluation) input = {.item.settings = item->settings};

    blob_copy(&input.item.input, &item->input);
    if (!hearing_begin(panel, &input, err))
        return false;
    FOR_EACH (place, places) {
        Member *member = &panel->members.items[*place];
        if (!hearing_call(panel, member, RUN_QUICK, SMALL_INPUT_TIME, LOOPS_NONE, err))
            return false;
        member->is_heard &= member_verdict(member) != VERDICT_TLE;
    }
    if (!hearing_sort_all(panel, err))
        return false;
    *agrees = !panel->split.kind;
    return true;
}

void panel_recall(const Evaluation *finding, Split *split)
{
    split_unpack(split, buf_view(&finding->run.team_message));
}

void panel_excuse(Panel *panel, const Split *split)
{
    bool has_failure = false;

    FOR_EACH (side, &split->sides)
        has_failure |= side->verdict != VERDICT_AC && side->verdict != VERDICT_TLE;
    FOR_EACH (side, &split->sides)
        FOR_EACH (place, &side->members) {
            Member *member = &panel->members.items[*place];
            if (side->verdict == VERDICT_TLE && member->keeps_limit)
                member->keeps_limit = false;
            else
                member->is_excused |=
                    side->verdict != VERDICT_AC ||
                    (!has_failure && split->kind == SPLIT_OUTPUTS && side != split->sides.items);
        }
}

void panel_pass_over(Panel *panel, const Side *side)
{
    KnownSide known = {.verdict = side->verdict};

    FOR_EACH (place, &side->members)
        PUSH(&known.members, *place);
    PUSH(&panel->known, known);
}

void panel_rest(void *panel)
{
    FOR_EACH (member, &((Panel *)panel)->members)
        member_rest(member);
}

void panel_close(Panel *panel)
{
    FOR_EACH (member, &panel->members)
        member_free(member);
    free(panel->members.items);
    FOR_EACH (absentee, &panel->absent) {
        free(absentee->name);
        free(absentee->reason);
    }
    free(panel->absent.items);
    FOR_EACH (known, &panel->known)
        free(known->members.items);
    free(panel->known.items);
    free(panel->cannot_judge);
    evaluation_free(&panel->current);
    split_free(&panel->split);
    if (panel->ledger)
        munmap(panel->ledger, sizeof(PanelLedger));
    *panel = (Panel){0};
}
