/* First, each solution that is too slow or too large gets a search for its worst input in the
 * groups that it holds. Then the places have their turns. In each, the suspects that hold its
 * stakes are hunted in squads, since only so many have a sandbox at once. A squad first meets what
 * has been found for the others, which catches the common mistakes. */
#include "search/mutation/harden_search.h"

#include "generate/plan.h"
#include "search/engine/filed.h"
#include "search/engine/slow.h"
#include "search/mutation/hunt.h"

/* Of the time: for the limits, and for checking and shrinking what has been found. */
#define LIMITS_SHARE 0.5
#define CHOOSING_RESERVE 0.25
#define AUDIT_LIMITS_SHARE 0.3
#define AUDIT_RESERVE 0.45
/* Where there are several hunts, each has a short one first, so that later ones have its finds. */
#define FIRST_ROUND_SHARE 0.3
/* Of a hunt for points that a solution must not have, or for the peaks, against another's. */
enum { URGENT_WEIGHT = 3 };

typedef struct {
    const Destination *place;
    Squad squad;
    int weight;
    bool is_first; /* Of its place. */
} Turn;

typedef ARRAY(Turn) Turns;

typedef struct {
    Hardening *hardening;
    Budget budget;
    int64_t reserve;
    NewInputs *inputs; /* For each place; opened when it is needed. */
} Campaign;

static Budget time_left(const Campaign *campaign)
{
    return campaign->hardening->finds.count ? budget_less(campaign->budget, campaign->reserve)
                                            : campaign->budget;
}

/* A run that is under way may be the catch, so it is not cut off early. */
static Budget slice_of(Budget whole, double share)
{
    return (Budget){whole.now, budget_share(whole, share).end, whole.cutoff};
}

static bool is_over(const Campaign *campaign)
{
    return hardening_doubts_answers(campaign->hardening) || budget_is_spent(time_left(campaign));
}

/* The limit that it is filed as breaking, or that it breaks in other groups; or none. */
static Verdict weakness_of(const Hardening *hardening, const Suspect *suspect)
{
    if (suspect->kind != SUSPECT_SOLUTION)
        return VERDICT_NONE;
    Verdict filed = filed_verdict(hardening->roles->problem, suspect->label);
    if (filed == VERDICT_TLE || filed == VERDICT_MLE || filed == VERDICT_RE)
        return filed;
    for (size_t i = 0; i < hardening->cases->cases.count; i++)
        if (suspect->outcomes[i].verdict == VERDICT_TLE ||
            suspect->outcomes[i].verdict == VERDICT_MLE)
            return suspect->outcomes[i].verdict;
    return VERDICT_NONE;
}

static NewInputs *inputs_of(const Campaign *campaign, const Destination *place)
{
    return &campaign->inputs[place - campaign->hardening->stakes.places.items];
}

static bool seek_worst_input(Hardening *hardening, Suspect *suspect, const Destination *place,
                             Budget budget, int64_t count, Error *err)
{
    const HardenOptions *given = hardening->options;
    const SlowOptions options = {given->seed, count, budget,
                                 weakness_of(hardening, suspect) != VERDICT_TLE,
                                 given->is_plain ? NULL : &suspect->source};
    Problem narrowed = *hardening->roles->problem;
    AUTO(Evaluation) worst = {0};

    narrowed.described = place->described ? place->described : narrowed.described;
    hardening_enter(hardening, place);
    hardening->oracle.problem = &narrowed;
    bool ran = slow_search(&hardening->oracle, &suspect->subject, &options, &hardening->evidence,
                           &worst, err);
    hardening->oracle.problem = hardening->roles->problem;
    if (!ran)
        return hardening_note_unsolved(hardening, &worst);
    return !verdict_fails(evaluation_verdict(&worst)) ||
           finds_add_catch(hardening, place, &worst, suspect, err);
}

/* The search for the worst input draws at the limits of the description. Where only the validators
 * know a group's, it is large inputs that are tried. */
static bool seek_limit(Campaign *campaign, Suspect *suspect, const Destination *place,
                       Budget budget, int64_t count, Error *err)
{
    Hardening *hardening = campaign->hardening;

    if (problem_generates(hardening->roles->problem) &&
        (place->described || place == hardening->stakes.places.items))
        return seek_worst_input(hardening, suspect, place, budget, count, err);
    return hunt_run(hardening,
                    &(Hunt){place, &(Squad){&suspect, 1, 0}, inputs_of(campaign, place),
                            MOSTLY_LARGE, .budget = budget, .count = count},
                    err);
}

/* From the widest group down, until one that it may have holds. The narrower ones are easier. */
static bool seek_limits_of(Campaign *campaign, Suspect *suspect, Budget budget, int64_t count,
                           Error *err)
{
    FOR_EACH (place, &campaign->hardening->stakes.places) {
        uint64_t sought = suspect->open & place->own & ~suspect->claims.due;
        uint64_t later = suspect->open & suspect->claims.forbidden & ~place->reach;
        if (!sought || budget_is_spent(budget) || is_over(campaign))
            continue;
        if (!finds_borrow(campaign->hardening, place, budget, err) ||
            !finds_try(campaign->hardening, &(Squad){&suspect, 1, 0}, TRY_UNTIL_CAUGHT, budget,
                       err) ||
            (suspect->open & sought &&
             !seek_limit(campaign, suspect, place, later ? slice_of(budget, 0.5) : budget, count,
                         err)))
            return false;
        if (suspect->open & sought && !later)
            break;
    }
    return true;
}

static int limit_weight(const Hardening *hardening, const Suspect *suspect)
{
    if (!(suspect->open & ~suspect->claims.due) || !weakness_of(hardening, suspect))
        return 0;
    return suspect->claims.forbidden ? URGENT_WEIGHT : 1;
}

static bool seek_limits(Campaign *campaign, Error *err)
{
    Hardening *hardening = campaign->hardening;
    const HardenOptions *given = hardening->options;
    Budget budget =
        budget_share(campaign->budget, given->is_audit ? AUDIT_LIMITS_SHARE : LIMITS_SHARE);
    int64_t left = 0;

    FOR_EACH (suspect, &hardening->suspects)
        left += limit_weight(hardening, suspect);
    if (!left)
        return true;
    budget.cutoff = campaign->budget.cutoff;
    int64_t total = left;
    for (int weight = URGENT_WEIGHT; weight; weight--)
        FOR_EACH (suspect, &hardening->suspects) {
            if (limit_weight(hardening, suspect) != weight)
                continue;
            if (!seek_limits_of(campaign, suspect, slice_of(budget, (double)weight / (double)left),
                                given->count ? MAX(given->count * weight / (2 * total), 1) : 0,
                                err))
                return false;
            left -= weight;
        }
    return true;
}

static void turns_free(Turns *turns)
{
    FOR_EACH (turn, turns)
        free(turn->squad.items);
    free(turns->items);
}
DEFINE_AUTO(Turns, turns_free)

/* The mutants on a board need no sandbox of their own, and go with the last squad. */
static void add_turns(const Hardening *hardening, const Destination *place, Turns *turns)
{
    bool has_peaks = place == hardening->stakes.places.items && hardening->peaks.count;
    Turn turn = {place, .weight = has_peaks ? URGENT_WEIGHT : 1, .is_first = true};
    size_t awake = 0;

    FOR_EACH (suspect, &hardening->suspects) {
        if (!(suspect->open & place->own))
            continue;
        if (!suspect->board && awake++ == MOST_AWAKE) {
            PUSH(turns, turn);
            turn = (Turn){place, .weight = 1};
            awake = 1;
        }
        PUSH(&turn.squad, suspect);
        if (suspect->open & place->own & suspect->claims.forbidden)
            turn.weight = URGENT_WEIGHT;
    }
    if (turn.squad.count || has_peaks)
        PUSH(turns, turn);
}

static bool has_forbidden_target(const Hardening *hardening, const Destination *place)
{
    FOR_EACH (suspect, &hardening->suspects)
        if (suspect->open & place->own & suspect->claims.forbidden)
            return true;
    return false;
}

/* Otherwise the narrowest come first, whose finds are mostly valid in the wider ones too. */
static Turns plan_turns(const Hardening *hardening)
{
    const Destination *places = hardening->stakes.places.items;
    Turns turns = {0};

    for (int urgent = 1; urgent >= 0; urgent--)
        for (size_t i = hardening->stakes.places.count; i--;)
            if (has_forbidden_target(hardening, &places[i]) == urgent)
                add_turns(hardening, &places[i], &turns);
    return turns;
}

static bool take_turn(Campaign *campaign, const Turn *turn, Hunt hunt, Error *err)
{
    Hardening *hardening = campaign->hardening;

    hunt.place = turn->place;
    hunt.squad = &turn->squad;
    hunt.inputs = inputs_of(campaign, turn->place);
    hunt.sizes = hardening->options->is_audit ? MOSTLY_SMALL : MOSTLY_LARGE;
    hunt.is_first = turn->is_first;
    hunt.reserve = hardening->finds.count ? 0 : hunt.reserve;
    return (!turn->is_first || finds_borrow(hardening, turn->place, hunt.budget, err)) &&
           finds_try(hardening, &turn->squad, TRY_UNTIL_CAUGHT, hunt.budget, err) &&
           hunt_run(hardening, &hunt, err);
}

/* A count is shared among the places. Each squad of one meets that many inputs. */
static bool run_round(Campaign *campaign, const Turns *turns, double share, Hunt hunt, Error *err)
{
    Hardening *hardening = campaign->hardening;
    int64_t end = budget_share(campaign->budget, share).end, weights = 0, place_weights = 0;
    int64_t count = hardening->options->count, own_count = 0;

    FOR_EACH (turn, turns) {
        weights += turn->weight;
        place_weights += turn->is_first ? turn->weight : 0;
    }
    for (const Turn *turn = turns->items; weights && !is_over(campaign);
         weights -= turn++->weight) {
        Budget left = time_left(campaign);
        left.end = MIN(left.end, end);
        if (count && turn->is_first) {
            own_count = (count - hardening->evidence.tally.tried) * turn->weight / place_weights;
            place_weights -= turn->weight;
        }
        hunt.count = count ? MAX(own_count, 1) : 0;
        hunt.budget = slice_of(left, (double)turn->weight / (double)weights);
        if (!take_turn(campaign, turn, hunt, err))
            return false;
    }
    return true;
}

static bool run_rounds(Campaign *campaign, double reserve, Error *err)
{
    const HardenOptions *given = campaign->hardening->options;
    AUTO(Turns) turns = plan_turns(campaign->hardening);
    Hunt hunt = {.is_guided = !given->is_plain, .reserve = reserve};

    if (turns.count < 2 || given->count || given->is_audit)
        return run_round(campaign, &turns, 1, hunt, err);
    if (!run_round(campaign, &turns, FIRST_ROUND_SHARE, (Hunt){.reserve = reserve}, err))
        return false;
    AUTO(Turns) later = plan_turns(campaign->hardening);
    hunt.round = 1;
    return run_round(campaign, &later, 1, hunt, err);
}

bool harden_search(Hardening *hardening, Budget budget, Error *err)
{
    size_t places = hardening->stakes.places.count;
    double reserve = hardening->options->is_audit ? AUDIT_RESERVE : CHOOSING_RESERVE;
    Campaign campaign = {
        hardening, budget,
        budget.cutoff == INT64_MAX ? 0 : (int64_t)(reserve * (double)budget_left(budget)),
        allocate(places, sizeof(NewInputs))};
    int64_t enforced = budget_enforce(budget);
    bool ran = seek_limits(&campaign, err) && run_rounds(&campaign, reserve, err);

    ran |= budget_lift(enforced);
    for (size_t i = 0; i < places; i++)
        new_inputs_close(&campaign.inputs[i]);
    free(campaign.inputs);
    return ran;
}
