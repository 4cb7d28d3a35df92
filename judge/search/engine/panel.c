#include "search/engine/panel.h"

#include "base/interrupt.h"
#include "search/engine/panel_turns.h"
#include "search/engine/tuning.h"

#include <stdatomic.h>
#include <sys/mman.h>

/* A longer pause between two inputs is no part of a search. */
#define LONGEST_PAUSE (200 * MILLISECOND)
/* Further ordinary hearings of a split that the first has not confirmed, and the time for them. */
enum { MOST_REHEARINGS = 200 };
#define REHEARING_TIME SECOND
/* Of the time for explaining a split. The rest is for hearing everybody. */
#define SHRINKING_SHARE 0.8

typedef struct PanelLedger {
    _Atomic bool has_only_differed;
    _Atomic int misses; /* Splits that no ordinary runs have repeated. */
} PanelLedger;

/* Which time-outs are sides, besides those of members that must keep the limit. */
typedef enum { LOOPS_NONE, LOOPS_SUSPECTED, LOOPS_ON_SMALL_INPUTS } Loops;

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

/* Hearing members */

static bool needs_answer(const Panel *panel)
{
    return !panel->oracle->problem->kind->has_output ||
           (panel->answers == ANSWERS_GIVEN && !panel->cannot_judge);
}

/* The members are never judged against the evaluation's own answer, unless they must be. */
static bool take_input(Panel *panel, Evaluation *input, Error *err)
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

static bool hear_member(Panel *panel, Member *member, RunKind kind, int64_t allowance, Loops loops,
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

static bool sort_all_members(Panel *panel, Error *err)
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
static bool sort_members(Panel *panel, Error *err)
{
    Numbers known = {0};

    if (!sort_all_members(panel, err))
        return false;
    FOR_EACH (side, &panel->split.sides)
        if (panel->split.kind && is_known(panel, side))
            FOR_EACH (place, &side->members)
                PUSH(&known, *place);
    if (!known.count)
        return true;
    set_aside(panel, &known, true);
    bool sorted = sort_all_members(panel, err);
    set_aside(panel, &known, false);
    panel->split.omits_known = true;
    free(known.items);
    return sorted;
}

/* The split travels with the evaluation, in place of a message that no search shows. */
static void leave_result(Panel *panel, Evaluation *evaluation, bool is_ordinary)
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

/* In a search */

static bool take_turn(Panel *panel, Member *member, Error *err)
{
    const Blob *input = &panel->current.item.input;
    int64_t started = clock_now();

    if (!hear_member(panel, member, RUN_QUICK, turn_allowance(member, input), LOOPS_SUSPECTED, err))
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
    if (!take_input(panel, evaluation, err) || !take_turns(panel, turns, err))
        return false;
    panel->left_at = clock_now();
    if (!sort_members(panel, err))
        return false;
    FOR_EACH (member, &panel->members)
        if (!member->is_excused)
            member_note(member, &panel->current.item, panel->split.is_compared,
                        member->run.subject ||
                            turns[member - panel->members.items] == TURN_TOO_SLOW);
    leave_result(panel, evaluation, false);
    return true;
}

/* An early time-out may prove to be a loop once larger inputs have been quick. That input then
 * takes the place of the one that has just passed. */
static bool reopen_suspect(Panel *panel, Member *member, Evaluation *passed, Error *err)
{
    AUTO(Evaluation) suspect = {0};

    evaluation_swap(&suspect, &member->suspect);
    if (!take_input(panel, &suspect, err))
        return false;
    FOR_EACH (each, &panel->members)
        if (!each->is_excused &&
            !hear_member(panel, each, RUN_QUICK, turn_allowance(each, &suspect.item.input),
                         LOOPS_SUSPECTED, err))
            return false;
    if (!sort_members(panel, err))
        return false;
    if (!panel->split.kind)
        return true;
    suspect.position = 0;
    leave_result(panel, &suspect, false);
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
        if (!hear_member(panel, member, RUN_ORDINARY, INT64_MAX, loops, err))
            return false;
    }
    return sort_members(panel, err);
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
        leave_result(panel, evaluation, true);
    *score = panel->split.kind != SPLIT_NONE;
    return heard;
}

Objective panel_objective(Panel *panel)
{
    return (Objective){score_split, panel, confirm_split};
}

/* One input */

static bool hear_everybody(Panel *panel, Evaluation *input, Loops loops, Error *err)
{
    if (!take_input(panel, input, err))
        return false;
    FOR_EACH (member, &panel->members) {
        /* The reference's own limit is many times that of the solutions. */
        int64_t allowance =
            member->keeps_limit ? INT64_MAX : 2 * panel->oracle->problem->limits.time;
        if (!member->is_excused &&
            !hear_member(panel, member, RUN_ORDINARY,
                         must_finish(panel, member, loops) ? INT64_MAX : allowance, loops, err))
            return false;
    }
    return sort_members(panel, err);
}

bool panel_hear(Panel *panel, Evaluation *input, Split *split, Error *err)
{
    if (!hear_everybody(panel, input, LOOPS_ON_SMALL_INPUTS, err))
        return false;
    /* Beside another split, a member that may be slow has just sat out. */
    if (panel->split.kind && panel->split.kind != SPLIT_TIME_LIMIT) {
        FOR_EACH (member, &panel->members)
            member->is_heard &= member->keeps_limit || member_verdict(member) != VERDICT_TLE;
        if (!sort_members(panel, err))
            return false;
    }
    FOR_EACH (member, &panel->members)
        if (!member->is_excused)
            member_note(member, &panel->current.item, panel->split.is_compared, true);
    if (panel->split.kind == SPLIT_TIME_LIMIT && !repeat_split(panel, LOOPS_ON_SMALL_INPUTS, err))
        return false;
    leave_result(panel, input, true);
    panel_recall(input, split);
    return true;
}

bool panel_agrees(Panel *panel, const Numbers *places, const Case *item, bool *agrees, Error *err)
{
    AUTO(Evaluation) input = {.item.settings = item->settings};

    blob_copy(&input.item.input, &item->input);
    if (!take_input(panel, &input, err))
        return false;
    FOR_EACH (place, places) {
        Member *member = &panel->members.items[*place];
        if (!hear_member(panel, member, RUN_QUICK, SMALL_INPUT_TIME, LOOPS_NONE, err))
            return false;
        member->is_heard &= member_verdict(member) != VERDICT_TLE;
    }
    if (!sort_all_members(panel, err))
        return false;
    *agrees = !panel->split.kind;
    return true;
}

void panel_recall(const Evaluation *finding, Split *split)
{
    split_unpack(split, buf_view(&finding->run.team_message));
}

/* Shrinking */

typedef struct {
    Panel *panel;
    SplitKind kind;
    Member *members[2]; /* The second is NULL if there is one side. */
} Duel;

static bool has_known_side(const Panel *panel, const Member *member)
{
    FOR_EACH (known, &panel->known)
        if (member && numbers_contain(&known->members, member - panel->members.items))
            return true;
    return false;
}

static bool hear_duellist(Panel *panel, Member *member, RunKind kind, Error *err)
{
    bool is_hurried = kind == RUN_QUICK && panel->current.item.input.size <= LARGEST_PARENT;

    if (!hear_member(panel, member, kind, is_hurried ? SMALL_INPUT_TIME : INT64_MAX, LOOPS_NONE,
                     err))
        return false;
    member->is_heard &= member_verdict(member) != VERDICT_TLE;
    return true;
}

/* Two members cannot tell whether shrinking has slipped into a split that is known. */
static bool ask_others_if_known(const Duel *duel, RunKind kind, Error *err)
{
    Panel *panel = duel->panel;

    if (panel->split.kind != duel->kind ||
        (!has_known_side(panel, duel->members[0]) && !has_known_side(panel, duel->members[1])))
        return true;
    FOR_EACH (member, &panel->members)
        if (!member->is_excused && !member->run.subject && !hear_duellist(panel, member, kind, err))
            return false;
    return sort_members(panel, err);
}

static bool score_duel_by(const Duel *duel, RunKind kind, Evaluation *evaluation, Score *score,
                          Error *err)
{
    Panel *panel = duel->panel;

    if (!take_input(panel, evaluation, err))
        return false;
    for (size_t i = 0; i < COUNT(duel->members) && duel->members[i]; i++)
        if (!hear_duellist(panel, duel->members[i], kind, err))
            return false;
    if (!sort_all_members(panel, err) || !ask_others_if_known(duel, kind, err))
        return false;
    leave_result(panel, evaluation, kind == RUN_ORDINARY);
    *score = panel->split.kind == duel->kind;
    /* Without a validator, an input that neither survives is most likely broken. */
    if (duel->members[1] && panel->split.sides.count < 2 && !oracle_knows_validity(panel->oracle))
        *score = 0;
    return true;
}

static bool score_duel(void *duel, Evaluation *evaluation, Score *score, Error *err)
{
    return score_duel_by(duel, RUN_QUICK, evaluation, score, err);
}

static bool confirm_duel(void *duel, Evaluation *evaluation, Score *score, Error *err)
{
    return score_duel_by(duel, RUN_ORDINARY, evaluation, score, err);
}

static Member *cheapest_of(const Panel *panel, const Side *side)
{
    Member *cheapest = NULL;
    double least = 0;

    FOR_EACH (place, &side->members) {
        Member *member = &panel->members.items[*place];
        /* Those that have sat out the least are the quickest. */
        double cost = (member->subject.is_cheap ? 0
                       : member->subject.forks  ? 1
                                                : 2) +
                      1 / (2.0 + (double)member_record(member).ran);
        if (!cheapest || cost < least) {
            cheapest = member;
            least = cost;
        }
    }
    return cheapest;
}

/* Whether the split would be of its kind with just these two. */
static bool shows_kind(SplitKind kind, const Side *first, const Side *second)
{
    static const unsigned verdicts[] = {
        [SPLIT_BEATEN] = VERDICT_BIT(VERDICT_WA),
        [SPLIT_OUTPUTS] = VERDICT_BIT(VERDICT_WA) | VERDICT_BIT(VERDICT_AC),
        [SPLIT_CRASH] = VERDICT_BIT(VERDICT_RE),
        [SPLIT_LIMIT] = VERDICT_BIT(VERDICT_MLE) | VERDICT_BIT(VERDICT_OLE),
        [SPLIT_CHECKER] = VERDICT_BIT(VERDICT_JE),
        [SPLIT_TIME_LIMIT] = 0};

    return (verdicts[kind] & VERDICT_BIT(second->verdict)) &&
           (!first || (first->verdict == VERDICT_AC && (kind != SPLIT_BEATEN || first->is_better)));
}

/* A time-out has none, since it would shrink to the very edge of the limit. */
static Duel choose_duel(Panel *panel, const Split *split)
{
    FOR_EACH (first, &split->sides)
        FOR_EACH (second, &split->sides)
            if (first != second && shows_kind(split->kind, first, second))
                return (Duel){
                    panel, split->kind, {cheapest_of(panel, first), cheapest_of(panel, second)}};
    FOR_EACH (side, &split->sides)
        if (shows_kind(split->kind, NULL, side) && oracle_knows_validity(panel->oracle))
            return (Duel){panel, split->kind, {cheapest_of(panel, side)}};
    return (Duel){0};
}

static bool shrink_duel(Duel *duel, Budget budget, Evaluation *finding, ShrinkEffort *effort,
                        Error *err)
{
    bool is_cheap = true;

    for (size_t i = 0; i < COUNT(duel->members) && duel->members[i]; i++)
        is_cheap &= duel->members[i]->subject.is_cheap;
    return shrink((Shrinker){duel->panel->oracle,
                             {score_duel, duel, confirm_duel},
                             budget,
                             is_cheap ? QUICK_PATIENCE : SLOW_PATIENCE},
                  finding, effort, err);
}

bool panel_explain(Panel *panel, Budget budget, bool shrinks, Evaluation *finding, Split *split,
                   ShrinkEffort *effort, Error *err)
{
    panel_recall(finding, split);
    Duel duel = choose_duel(panel, split);
    if (split->is_intermittent)
        return true;
    if (shrinks && duel.members[0] &&
        !shrink_duel(&duel, budget_share(budget, SHRINKING_SHARE), finding, effort, err))
        return false;
    panel_recall(finding, split);
    if (!split->sat_out.count || split->kind == SPLIT_TIME_LIMIT)
        return true;
    int64_t enforced = budget_enforce(budget);
    bool heard = hear_everybody(panel, finding, LOOPS_NONE, err);
    if (budget_lift(enforced) && !heard)
        return true;
    if (heard && panel->split.kind && panel->split.kind != SPLIT_TIME_LIMIT) {
        leave_result(panel, finding, true);
        panel_recall(finding, split);
    } else if (heard && panel->split.omits_known) {
        split_free(split);
    } else {
        split->is_intermittent = true;
    }
    return heard;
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
