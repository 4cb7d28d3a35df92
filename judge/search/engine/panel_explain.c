#include "search/engine/panel_explain.h"

#include "search/engine/tuning.h"

/* Of the time for explaining a split. The rest is for hearing everybody. */
#define SHRINKING_SHARE 0.8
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

    if (!hearing_call(panel, member, kind, is_hurried ? SMALL_INPUT_TIME : INT64_MAX, LOOPS_NONE,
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
    return hearing_sort(panel, err);
}

static bool score_duel_by(const Duel *duel, RunKind kind, Evaluation *evaluation, Score *score,
                          Error *err)
{
    Panel *panel = duel->panel;

    if (!hearing_begin(panel, evaluation, err))
        return false;
    for (size_t i = 0; i < COUNT(duel->members) && duel->members[i]; i++)
        if (!hear_duellist(panel, duel->members[i], kind, err))
            return false;
    if (!hearing_sort_all(panel, err) || !ask_others_if_known(duel, kind, err))
        return false;
    hearing_record(panel, evaluation, kind == RUN_ORDINARY);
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
    bool heard = hearing_call_everybody(panel, finding, LOOPS_NONE, err);
    if (budget_lift(enforced) && !heard)
        return true;
    if (heard && panel->split.kind && panel->split.kind != SPLIT_TIME_LIMIT) {
        hearing_record(panel, finding, true);
        panel_recall(finding, split);
    } else if (heard && panel->split.omits_known) {
        split_free(split);
    } else {
        split->is_intermittent = true;
    }
    return heard;
}
