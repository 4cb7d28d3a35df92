/* Every peak and every suspect of the squad is a goal of one search. Its lanes give new inputs,
 * climbs on the features, and the guided search. A guide follows one wrong program or, for the
 * mutants, the accepted one. The search stops if an accepted solution disagrees with the reference.
 */
#include "search/mutation/hunt.h"

#include "generate/plan.h"
#include "search/engine/climb.h"
#include "search/engine/editor.h"
#include "search/engine/guide.h"

/* A guide has two sandboxes. Of a class's programs, only so many of a squad get one. */
enum { MOST_GUIDES = 8 };
/* The mutants of a program in a slow language sit out an input that takes it longer than this. */
#define LONGEST_FOR_SLOW_MUTANTS (100 * MILLISECOND)

typedef struct Chase Chase;

typedef struct {
    const Chase *chase;
    Suspect *suspect;
    Failure failure;
    Guide *guide; /* Or NULL. */
} Quarry;

struct Chase {
    Hardening *hardening;
    const Hunt *hunt;
    int64_t seed;
    /* Its goals are the peaks, then the quarries, and last the original's limits. */
    Search search;
    size_t peaks;
    ARRAY(Quarry) quarries;
    Climb climb;
    Peak *climbed;
    Guide guides[MOST_GUIDES + 1]; /* The last is the original's. */
    Lane guided;                   /* Of the guide whose turn it is. */
    KitRandom random;
    size_t cross_checks;
    Juror *original; /* If it is to see every input. */
    Failure dissent, original_limits;
    bool original_fails; /* The input at hand, which then tells nothing about a mutant. */
    bool original_is_slow;
};

static void seed_draws(Chase *chase, const char *lane, int64_t index)
{
    kit_seed(&chase->random, derive_number(chase->seed, lane, index), 0);
}

static size_t draw_below(Chase *chase, size_t count)
{
    return (size_t)kit_between64(&chase->random, 0, (int64_t)count - 1);
}

static void start_from(const Chase *chase, const Evaluation *parent, Evaluation *made)
{
    blob_copy(&made->item.input, &parent->item.input);
    made->item.settings = chase->hunt->place->home.settings;
    made->maker = "edits of another input";
    evaluation_restart(made);
}

static bool give_peak(void *context, int64_t index, Evaluation *made, Error *err)
{
    const Chase *chase = context;

    (void)err;
    if (chase->peaks)
        start_from(chase, &chase->search.goals.items[(size_t)index % chase->peaks].best, made);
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

static bool score_climbed(void *chase, Evaluation *evaluation, Score *score, Error *err)
{
    return score_feature(((Chase *)chase)->climbed, evaluation, score, err);
}

static bool start_climb(void *context, int64_t index, Evaluation *start, Error *err)
{
    Chase *chase = context;
    InputSource others = new_inputs_starts(chase->hunt->inputs);

    seed_draws(chase, "climb", index);
    start->standing = INPUT_NONE;
    for (size_t i = 0, first = draw_below(chase, chase->peaks); i < chase->peaks; i++) {
        const Goal *goal = &chase->search.goals.items[(first + i) % chase->peaks];
        if (goal_is_settled(goal))
            continue;
        chase->climbed = goal->objective.context;
        start_from(chase, &goal->best, start);
        return !kit_chance(&chase->random, 25) || others.make(others.context, index, start, err);
    }
    return true;
}

/* That of a quarry which is still free, with a preference for those that are no mutants; or NULL.
 */
static Guide *pick_guide(Chase *chase)
{
    size_t count = chase->quarries.count, first = draw_below(chase, count);
    bool prefers_own = kit_chance(&chase->random, 67);
    Guide *chosen = NULL;

    for (size_t i = 0; i < count; i++) {
        size_t index = (first + i) % count;
        Guide *own = chase->quarries.items[index].guide;
        if (own && !goal_is_settled(&chase->search.goals.items[chase->peaks + index]) &&
            guide_is_of_use(own) &&
            (!chosen || (prefers_own && chosen == &chase->guides[MOST_GUIDES])))
            chosen = own;
    }
    return chosen;
}

static bool make_guided(void *context, int64_t index, Evaluation *made, Error *err)
{
    Chase *chase = context;

    for (bool is_new_turn = index % GUIDED_TURN == 0 || !chase->guided.share;
         made->standing == INPUT_NONE; is_new_turn = true) {
        seed_draws(chase, "guided", index);
        Guide *guide = is_new_turn ? pick_guide(chase) : chase->guided.source.context;
        if (!guide)
            return true;
        chase->guided = guide_lane(guide, GUIDED_SHARE, 0);
        if (!chase->guided.source.make(guide, index, made, err))
            return false;
    }
    return true;
}

static bool watch_guided(void *context, Evaluation *step, Score *passed, Error *err)
{
    const Objective *watch = &((Chase *)context)->guided.watch;

    return watch->score(watch->context, step, passed, err);
}

static bool ask_juror(Chase *chase, Juror *juror, Evaluation *evaluation, Score *dissents,
                      Error *err)
{
    chase->dissent.subject = &juror->subject;
    if (!objective_assess(failure_objective(&chase->dissent), evaluation, 0, dissents, err))
        return false;
    *dissents *= juror_dissents(&chase->hardening->jury, juror, evaluation);
    return true;
}

/* The accepted solutions that start quickly take turns, beside the original. */
static bool score_dissent(void *context, Evaluation *evaluation, Score *dissents, Error *err)
{
    Chase *chase = context;
    Jury *jury = &chase->hardening->jury;
    Juror *other =
        jury->jurors.count ? &jury->jurors.items[chase->cross_checks++ % jury->jurors.count] : NULL;

    *dissents = 0;
    if (other && other != chase->original && other->subject.forks &&
        evaluation->item.input.size <= LARGEST_CROSS_CHECKED &&
        !ask_juror(chase, other, evaluation, dissents, err))
        return false;
    if (*dissents > 0 || !chase->original)
        return true;
    bool asked = ask_juror(chase, chase->original, evaluation, dissents, err);
    chase->original_fails = verdict_fails(evaluation_verdict(evaluation));
    chase->original_is_slow = !chase->original->subject.is_cheap &&
                              evaluation->run.outcome.cpu > LONGEST_FOR_SLOW_MUTANTS;
    return asked;
}

static bool score_original_limits(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    Chase *chase = context;

    *score = 0;
    return !chase->original_fails ||
           failure_confirm(&chase->original_limits, evaluation, score, err);
}

static bool score_catch(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    Quarry *quarry = context;

    *score = 0;
    if (quarry->suspect->kind == SUSPECT_MUTANT &&
        (quarry->chase->original_fails || quarry->chase->original_is_slow))
        return true;
    bool scored = objective_assess(failure_objective(&quarry->failure), evaluation, 0, score, err);
    if (*score > 0)
        subject_close(&quarry->suspect->subject);
    return scored;
}

static void add_goals(Chase *chase)
{
    Hardening *hardening = chase->hardening;
    Search *search = &chase->search;
    bool needs_original =
        chase->hunt->is_first && hardening->original && hardening->original->subject.is_cheap;

    for (Peak *peak = hardening->peaks.items; search->goals.count < chase->peaks; peak++) {
        PUSH(&search->goals,
             (Goal){{score_feature, .context = peak}, peak->best, .enough = peak->limit});
        evaluation_copy(&search->goals.items[search->goals.count - 1].best, &peak->input);
    }
    FOR_EACH (suspect, chase->hunt->squad)
        if ((*suspect)->open & chase->hunt->place->own)
            PUSH(&chase->quarries,
                 (Quarry){chase, *suspect, .failure = suspect_failure(hardening, *suspect)});
    FOR_EACH (quarry, &chase->quarries) {
        PUSH(&search->goals, (Goal){{score_catch, .context = quarry}, .enough = 1});
        needs_original |= quarry->suspect->kind == SUSPECT_MUTANT;
    }
    search->goals_sought = search->goals.count;
    if (hardening->options->is_audit)
        return;
    search->stop = (Objective){score_dissent, .context = chase};
    if (!(chase->original = needs_original ? hardening->original : NULL))
        return;
    chase->original_limits =
        (Failure){search->oracle, &chase->original->subject, .verdicts = LIMIT_VERDICTS};
    PUSH(&search->goals, (Goal){{score_original_limits, .context = chase}, .enough = 1});
}

static void add_guides(Chase *chase)
{
    Search *search = &chase->search;
    size_t used = 0;

    FOR_EACH (quarry, &chase->quarries) {
        bool is_mutant = quarry->suspect->kind == SUSPECT_MUTANT;
        const Source *source =
            is_mutant ? &chase->hardening->mutating.source : &quarry->suspect->source;
        if ((!is_mutant && used == MOST_GUIDES) ||
            !guide_is_possible(search->oracle, source->language))
            continue;
        size_t index = is_mutant ? MOST_GUIDES : used++;
        quarry->guide = &chase->guides[index];
        if (!quarry->guide->search)
            *quarry->guide = guide_of(search, source, chase->seed + (int64_t)index);
    }
    PUSH(&search->lanes,
         (Lane){{make_guided, chase}, GUIDED_SHARE, .watch = {watch_guided, .context = chase}});
}

static bool add_lanes(Chase *chase, Error *err)
{
    Hardening *hardening = chase->hardening;
    NewInputs *inputs = chase->hunt->inputs;

    if (!inputs->makers) {
        *inputs = (NewInputs){&hardening->oracle, hardening->cases, chase->seed, chase->hunt->sizes,
                              .home = &chase->hunt->place->home};
        if (!new_inputs_open(inputs, err))
            return false;
    }
    inputs->seed = chase->seed;
    inputs->sizes = chase->hunt->sizes;
    inputs->parents = (InputSource){give_peak, chase};
    new_inputs_add_lanes(inputs, &chase->search);
    if (!oracle_edits(&hardening->oracle))
        return true;
    if (chase->peaks)
        PUSH(&chase->search.lanes, climb_lane(&chase->climb, FEATURE_CLIMB_SHARE, 0));
    if (chase->hunt->is_guided && chase->quarries.count)
        add_guides(chase);
    return true;
}

static void leave(void *context)
{
    Chase *chase = context;

    for (size_t i = 0; i < COUNT(chase->guides); i++)
        guide_close(&chase->guides[i]);
    hardening_rest(chase->hardening);
}

/* Also after an interrupt. What the workers have confirmed needs no further run. */
static bool take_results(Chase *chase, bool has_met_inputs, Error *err)
{
    Hardening *hardening = chase->hardening;
    Goal *goal = chase->search.goals.items;
    bool taken = true;

    for (size_t i = 0; i < chase->peaks; i++, goal++) {
        hardening->peaks.items[i].best = (int64_t)goal->score;
        evaluation_swap(&hardening->peaks.items[i].input, &goal->best);
    }
    FOR_EACH (quarry, &chase->quarries) {
        quarry->suspect->is_searched |= has_met_inputs;
        if (taken && goal->gains)
            taken =
                finds_add_catch(hardening, chase->hunt->place, &goal->best, quarry->suspect, err);
        goal++;
    }
    if (chase->original && goal->gains)
        hardening_note_dissent(hardening, &goal->best);
    if (chase->search.has_finding)
        hardening_note_dissent(hardening, &chase->search.finding);
    return taken;
}

/* With fewer inputs for a group, what passes it has not been checked. */
enum { FAIR_TRIAL = 30 };

bool hunt_run(Hardening *hardening, const Hunt *hunt, Error *err)
{
    int64_t seed = hardening->options->seed;
    AUTO(Evidence) uncounted = {0};
    Evidence *evidence = hunt->is_first ? &hardening->evidence : &uncounted;
    int64_t ran_before = evidence->tally.ran, tried_before = evidence->tally.tried;
    Chase chase = {
        hardening,
        hunt,
        hunt->round ? (int64_t)(derive_number(seed, "round", hunt->round) & SEED_MASK) : seed,
        {&hardening->oracle, hunt->budget, hunt->count, .reserve = hunt->reserve, .leave = leave,
         .context = &chase, .evidence = evidence},
        hunt->is_first && hunt->place == hardening->stakes.places.items ? hardening->peaks.count
                                                                        : 0,
        .climb = {&chase.search,
                  {start_climb, &chase},
                  {score_climbed, .context = &chase},
                  FEATURE_CLIMB_STEPS,
                  .seed = seed + hunt->round},
        .dissent = {&hardening->oracle, .verdicts = FAULT_VERDICTS}};

    hardening_enter(hardening, hunt->place);
    add_goals(&chase);
    hardening->oracle.measures = chase.peaks;
    bool ran = !chase.search.goals_sought ||
               (add_lanes(&chase, err) && search_run(&chase.search, err)) ||
               hardening_note_unsolved(hardening, &chase.search.finding);
    hardening->oracle.measures = false;
    hardening->evidence.time += uncounted.time;
    if (evidence->tally.ran != ran_before &&
        evidence->tally.tried - tried_before >=
            (hunt->count ? MIN(hunt->count, FAIR_TRIAL) : FAIR_TRIAL))
        FOR_EACH (quarry, &chase.quarries)
            quarry->suspect->well_tried |= hunt->place->own;
    Error later;
    bool taken = take_results(&chase, evidence->tally.ran != ran_before, ran ? err : &later);
    search_free(&chase.search);
    free(chase.quarries.items);
    return ran && taken;
}
