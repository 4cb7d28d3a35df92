/* First, each solution that ought to break a limit gets a search for its slowest or largest input.
 * Then every peak and every target that is left is a goal of one search. Its lanes give fresh
 * inputs, edits of known ones, climbs on the features, and the guided search. A guide follows one
 * wrong solution or, for the mutants, the accepted one. The search stops if an accepted solution
 * disagrees with the reference. */
#include "search/mutation/harden_search.h"

#include "generate/plan.h"
#include "run/problem/load_case.h"
#include "search/engine/climb.h"
#include "search/engine/editor.h"
#include "search/engine/guide.h"
#include "search/engine/slow.h"

/* Of the time: for the limits, and for checking and shrinking what has been found. */
#define LIMITS_SHARE 0.5
#define CHOOSING_RESERVE 0.25

typedef struct Hunt Hunt;

typedef struct {
    const Hunt *hunt;
    Failure failure;
    bool is_mutant;
} Quarry;

struct Hunt {
    Hardening *hardening;
    Search search; /* Its goals are the peaks, then the targets, and last the original's limits. */
    Stream stream;
    Climb climb;
    Peak *climbed;
    Guide *guides; /* For each target, and then for the original. */
    Lane guided;   /* Of the guide whose turn it is. */
    KitRandom random;
    size_t cross_checks;
    Failure dissent, original_limits;
    bool original_fails; /* The input at hand, which then tells nothing about a mutant. */
};

static void seed_draws(Hunt *hunt, const char *lane, int64_t index)
{
    kit_seed(&hunt->random, derive_number(hunt->hardening->options->seed, lane, index), 0);
}

static size_t draw_below(Hunt *hunt, size_t count)
{
    return (size_t)kit_between64(&hunt->random, 0, (int64_t)count - 1);
}

static bool draw_fresh(Hunt *hunt, Evaluation *made, Error *err)
{
    Recipe recipe = stream_recipe(&hunt->stream, (int64_t)draw_below(hunt, SEED_MASK));

    /* What small inputs can catch, a set has mostly caught already. */
    if (!recipe.arguments.count && kit_chance(&hunt->random, 67))
        recipe.size = kit_chance(&hunt->random, 50) ? 100 : kit_between(&hunt->random, 40, 99);
    return input_from_recipe(hunt->search.oracle, recipe, made, err);
}

static bool make_fresh(void *hunt, int64_t index, Evaluation *made, Error *err)
{
    seed_draws(hunt, "fresh", index);
    return draw_fresh(hunt, made, err);
}

static void start_from(const Hunt *hunt, const Blob *input, Evaluation *made)
{
    blob_copy(&made->item.input, input);
    made->item.settings = hunt->search.oracle->homes.items[0].settings;
    made->maker = "edits of another input";
    evaluation_restart(made);
}

/* A peak's input, a fresh one, or a stored case. */
static bool draw_parent(Hunt *hunt, Evaluation *made, Error *err)
{
    const Hardening *hardening = hunt->hardening;
    size_t choice = draw_below(hunt, 4);
    AUTO(Case) stored = {0};

    if (choice == 0 && hardening->peaks.count) {
        start_from(
            hunt,
            &hunt->search.goals.items[draw_below(hunt, hardening->peaks.count)].best.item.input,
            made);
        return true;
    }
    if (choice == 1 && problem_generates(hardening->roles->problem))
        return draw_fresh(hunt, made, err);
    if (!case_load(hardening->roles, &hardening->cases,
                   &hardening->cases.cases.items[draw_below(hunt, hardening->cases.cases.count)],
                   &stored, err))
        return false;
    start_from(hunt, &stored.input, made);
    return true;
}

/* Leaves the input as it is if the edit is not valid. */
static bool edit_once(Hunt *hunt, Evaluation *made, Error *err)
{
    static const struct {
        EditKind kind;
        size_t starts;
    } edits[] = {{EDIT_MIRROR, MOST_MIRRORS}, {EDIT_SIMPLIFY, BOLD_EDITS}, {EDIT_VARY, SEED_MASK}};
    size_t choice = draw_below(hunt, 8);
    AUTO(Strings) edited = {0};
    AUTO(Evaluation) candidate = {0};

    choice = MIN(choice, COUNT(edits) - 1);
    if (!editor_edit(hunt->search.oracle, edits[choice].kind, &made->item.input,
                     (int64_t)draw_below(hunt, edits[choice].starts), 1, &edited, err))
        return false;
    if (!edited.count || !edited.items[0])
        return true;
    start_from(hunt, &(Blob){0}, &candidate);
    blob_set(&candidate.item.input, str(edited.items[0]));
    if (!oracle_admit(hunt->search.oracle, &candidate, err))
        return false;
    if (evaluation_is_valid(&candidate))
        evaluation_swap(made, &candidate);
    return true;
}

static bool make_edited(void *context, int64_t index, Evaluation *made, Error *err)
{
    Hunt *hunt = context;

    seed_draws(hunt, "edited", index);
    if (!draw_parent(hunt, made, err))
        return false;
    for (size_t edits = 1 + draw_below(hunt, MOST_EDITS_OF_A_CASE); edits--;)
        if (!edit_once(hunt, made, err))
            return false;
    return true;
}

static bool score_feature(void *peak, Evaluation *evaluation, Score *score, Error *err)
{
    int64_t value = INT64_MIN;

    (void)err;
    feature_find(buf_view(&evaluation->said), ((const Peak *)peak)->name, &value);
    *score = value;
    return true;
}

static bool score_climbed(void *hunt, Evaluation *evaluation, Score *score, Error *err)
{
    return score_feature(((Hunt *)hunt)->climbed, evaluation, score, err);
}

static bool start_climb(void *context, int64_t index, Evaluation *start, Error *err)
{
    Hunt *hunt = context;
    size_t count = hunt->hardening->peaks.count;

    seed_draws(hunt, "climb", index);
    start->standing = INPUT_NONE;
    for (size_t i = 0, first = draw_below(hunt, count); i < count; i++) {
        const Goal *goal = &hunt->search.goals.items[(first + i) % count];
        if (goal_is_settled(goal))
            continue;
        hunt->climbed = goal->objective.context;
        start_from(hunt, &goal->best.item.input, start);
        return !kit_chance(&hunt->random, 25) || draw_parent(hunt, start, err);
    }
    return true;
}

/* That of a target which is still open, with a preference for the wrong solutions; or NULL. */
static Guide *pick_guide(Hunt *hunt)
{
    const Hardening *hardening = hunt->hardening;
    size_t count = hardening->targets.count, first = draw_below(hunt, count), chosen = SIZE_MAX;
    bool prefers_solution = kit_chance(&hunt->random, 67);

    for (size_t i = 0; i < count; i++) {
        size_t index = (first + i) % count,
               own = hardening->targets.items[index].is_mutant ? count : index;
        if (!goal_is_settled(&hunt->search.goals.items[hardening->peaks.count + index]) &&
            guide_is_of_use(&hunt->guides[own]) &&
            (chosen == SIZE_MAX || (prefers_solution && chosen == count)))
            chosen = own;
    }
    return chosen == SIZE_MAX ? NULL : &hunt->guides[chosen];
}

static bool make_guided(void *context, int64_t index, Evaluation *made, Error *err)
{
    Hunt *hunt = context;

    for (bool is_new_turn = index % GUIDED_TURN == 0 || !hunt->guided.share;
         made->standing == INPUT_NONE; is_new_turn = true) {
        seed_draws(hunt, "guided", index);
        Guide *guide = is_new_turn ? pick_guide(hunt) : hunt->guided.source.context;
        if (!guide)
            return true;
        hunt->guided = guide_lane(guide, GUIDED_SHARE, 0);
        if (!hunt->guided.source.make(guide, index, made, err))
            return false;
    }
    return true;
}

static bool watch_guided(void *context, Evaluation *step, Score *passed, Error *err)
{
    const Objective *watch = &((Hunt *)context)->guided.watch;

    return watch->score(watch->context, step, passed, err);
}

static bool ask_juror(Hunt *hunt, Juror *juror, Evaluation *evaluation, Score *dissents, Error *err)
{
    hunt->dissent.subject = &juror->subject;
    if (!objective_assess(failure_objective(&hunt->dissent), evaluation, 0, dissents, err))
        return false;
    *dissents *= juror_dissents(&hunt->hardening->jury, juror, evaluation);
    return true;
}

/* The original sees every input. The other accepted solutions that start quickly take turns. */
static bool score_dissent(void *context, Evaluation *evaluation, Score *dissents, Error *err)
{
    Hunt *hunt = context;
    Jury *jury = &hunt->hardening->jury;
    Juror *original = hunt->hardening->original;
    Juror *other =
        jury->jurors.count ? &jury->jurors.items[hunt->cross_checks++ % jury->jurors.count] : NULL;

    *dissents = 0;
    if (other && other != original && other->subject.forks &&
        evaluation->item.input.size <= LARGEST_CROSS_CHECKED &&
        !ask_juror(hunt, other, evaluation, dissents, err))
        return false;
    if (*dissents > 0 || !original)
        return true;
    bool asked = ask_juror(hunt, original, evaluation, dissents, err);
    hunt->original_fails = verdict_fails(evaluation_verdict(evaluation));
    return asked;
}

static bool score_original_limits(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    Hunt *hunt = context;

    *score = 0;
    return !hunt->original_fails || failure_confirm(&hunt->original_limits, evaluation, score, err);
}

static bool score_catch(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    Quarry *quarry = context;

    *score = 0;
    return (quarry->is_mutant && quarry->hunt->original_fails) ||
           objective_assess(failure_objective(&quarry->failure), evaluation, 0, score, err);
}

static void add_goals(Hunt *hunt, Quarry *quarries)
{
    Hardening *hardening = hunt->hardening;
    Search *search = &hunt->search;

    FOR_EACH (peak, &hardening->peaks) {
        PUSH(&search->goals,
             (Goal){{score_feature, .context = peak}, peak->stored, .enough = peak->limit});
        evaluation_copy(&search->goals.items[search->goals.count - 1].best, &peak->input);
    }
    FOR_EACH (target, &hardening->targets) {
        *quarries = (Quarry){hunt, target_failure(hardening, target), target->is_mutant};
        PUSH(&search->goals, (Goal){{score_catch, .context = quarries++},
                                    target->found.standing != INPUT_NONE,
                                    .enough = 1});
    }
    search->goals_sought = search->goals.count;
    if (!hardening->original)
        return;
    hunt->original_limits =
        (Failure){search->oracle, &hardening->original->subject, .verdicts = LIMIT_VERDICTS};
    PUSH(&search->goals, (Goal){{score_original_limits, .context = hunt}, .enough = 1});
}

static void add_lanes(Hunt *hunt)
{
    Hardening *hardening = hunt->hardening;
    Search *search = &hunt->search;
    size_t count = hardening->targets.count;

    if (problem_generates(search->oracle->problem))
        PUSH(&search->lanes, (Lane){{make_fresh, hunt}, .share = FRESH_SHARE});
    if (!oracle_edits(search->oracle))
        return;
    PUSH(&search->lanes, (Lane){{make_edited, hunt}, .share = EDITED_SHARE});
    if (hardening->peaks.count)
        PUSH(&search->lanes, climb_lane(&hunt->climb, FEATURE_CLIMB_SHARE, 0));
    if (hardening->options->is_plain || !count)
        return;
    for (size_t i = 0; i <= count; i++) {
        const Source *source =
            i < count ? &hardening->targets.items[i].source : &hardening->mutation.source;
        if (source->language && guide_is_possible(search->oracle, source->language))
            hunt->guides[i] = guide_of(search, source, hardening->options->seed + (int64_t)i);
    }
    PUSH(&search->lanes,
         (Lane){{make_guided, hunt}, GUIDED_SHARE, .watch = {watch_guided, .context = hunt}});
}

static void leave(void *context)
{
    Hunt *hunt = context;

    for (size_t i = 0; i <= hunt->hardening->targets.count; i++)
        guide_close(&hunt->guides[i]);
    FOR_EACH (target, &hunt->hardening->targets)
        subject_close(&target->subject);
    jury_rest(&hunt->hardening->jury);
}

static void take_results(Hardening *hardening, Search *search)
{
    Goal *goal = search->goals.items;

    FOR_EACH (peak, &hardening->peaks) {
        peak->best = (int64_t)goal->score;
        evaluation_swap(&peak->input, &goal++->best);
    }
    for (size_t i = 0; i < hardening->targets.count; i++, goal++)
        if (goal->gains)
            evaluation_swap(&hardening->targets.items[i].found, &goal->best);
    if (hardening->original && goal->gains)
        hardening_note_dissent(hardening, &goal->best);
    if (search->has_finding)
        hardening_note_dissent(hardening, &search->finding);
}

static bool hunt_for_all(Hardening *hardening, Budget budget, int64_t count, Error *err)
{
    AUTO(Arena) arena = {0};
    Hunt hunt = {hardening,
                 {&hardening->oracle, budget, count, .stop = {score_dissent, .context = &hunt},
                  .reserve = CHOOSING_RESERVE, .leave = leave, .context = &hunt,
                  .evidence = &hardening->evidence},
                 .stream.has_fixed_settings = true,
                 .climb = {&hunt.search,
                           {start_climb, &hunt},
                           {score_climbed, .context = &hunt},
                           FEATURE_CLIMB_STEPS,
                           .seed = hardening->options->seed},
                 .guides = arena_allocate(&arena, hardening->targets.count + 1, sizeof(Guide)),
                 .dissent = {&hardening->oracle, .verdicts = FAULT_VERDICTS}};

    add_goals(&hunt, arena_allocate(&arena, hardening->targets.count, sizeof(Quarry)));
    add_lanes(&hunt);
    hardening->oracle.measures = hardening->peaks.count;
    bool ran = !hunt.search.goals_sought ||
               ((!problem_generates(hardening->roles->problem) ||
                 stream_open(&hunt.stream, &hardening->oracle, hardening->options->seed, err)) &&
                search_run(&hunt.search, err));
    hardening->oracle.measures = false;
    take_results(hardening, &hunt.search);
    search_free(&hunt.search);
    stream_close(&hunt.stream);
    return ran;
}

static bool aims_at_limit(const Hardening *hardening, const Target *target)
{
    return problem_generates(hardening->roles->problem) &&
           (target->expected == VERDICT_TLE || target->expected == VERDICT_MLE ||
            target->expected == VERDICT_RE);
}

bool harden_search(Hardening *hardening, Error *err)
{
    const HardenOptions *given = hardening->options;
    Budget budget = budget_part(hardening->budget, given->search_time);
    Budget for_limits = budget_share(budget, LIMITS_SHARE);
    int64_t left = 0, reserve = 0;

    FOR_EACH (target, &hardening->targets)
        left += aims_at_limit(hardening, target);
    int64_t count_each = given->count ? MAX(given->count / (2 * MAX(left, 1)), 1) : 0;
    FOR_EACH (target, &hardening->targets) {
        if (!aims_at_limit(hardening, target))
            continue;
        /* A run that is under way may be the catch, so it is not cut off early. */
        Budget own = {budget.now, budget_share(for_limits, 1.0 / (double)left--).end,
                      budget.cutoff};
        const SlowOptions options = {given->seed, count_each, own, target->expected != VERDICT_TLE,
                                     given->is_plain ? NULL : &target->source};
        bool ran = slow_search(&hardening->oracle, &target->subject, &options, &hardening->evidence,
                               &target->found, err);
        if (!verdict_fails(evaluation_verdict(&target->found)))
            evaluation_free(&target->found);
        else if (!budget_is_endless(hardening->budget))
            reserve = (int64_t)(CHOOSING_RESERVE * (double)budget_left(budget));
        if (!ran)
            return false;
    }
    return hunt_for_all(hardening, budget_less(budget, reserve),
                        given->count ? MAX(given->count - hardening->evidence.tally.tried, 1) : 0,
                        err);
}
