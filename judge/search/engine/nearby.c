/* With no coverage to go by, the answers say which inputs are rare: see parents.h. */
#include "search/engine/nearby.h"

#include "description/edit/vary_all.h"
#include "description/generate/generate.h"
#include "generate/plan.h"
#include "search/engine/editor.h"

bool nearby_is_possible(const Oracle *oracle)
{
    return oracle_edits(oracle) && problem_draws(oracle->problem) &&
           oracle->problem->kind->has_output;
}

/* Workers start at different numbers, and so draw differently. */
static bool start(Nearby *nearby, int64_t index, Error *err)
{
    int64_t seed = nearby->seed + index * ((int64_t)SEED_MASK + 1);

    kit_seed(&nearby->random, (uint64_t)seed, 1);
    FOR_EACH (sample, nearby->samples)
        parents_keep(&nearby->parents, &sample->item, &nearby->random);
    nearby->fresh.has_fixed_settings = true;
    return stream_open(&nearby->fresh, nearby->oracle, seed ^ SEED_MASK, err);
}

static bool draw_fresh(Nearby *nearby, Evaluation *made, Error *err)
{
    const FillPlan *plan = nearby->oracle->problem->described;
    /* Far on, the stream has its usual mix. */
    Recipe recipe = stream_recipe(&nearby->fresh, KIB + nearby->steps);

    if (plan->largest)
        recipe.size = MIN(recipe.size,
                          size_for_reach(plan, kit_log_between(&nearby->random, 1, NEARBY_REACH)));
    return input_from_recipe(nearby->oracle, recipe, made, err);
}

static Str draw_parent(Nearby *nearby)
{
    const Evaluations *samples = nearby->samples;
    KitRandom *random = &nearby->random;

    if (samples->count && kit_chance(random, SAMPLE_PERCENT))
        return blob_view(
            &samples->items[kit_between(random, 0, (int)samples->count - 1)].item.input);
    return str(parents_draw(&nearby->parents, random)->text);
}

static bool edit_parent(Nearby *nearby, Evaluation *made, Error *err)
{
    KitRandom *random = &nearby->random;
    Str parent = draw_parent(nearby);

    blob_set(&made->item.input, parent);
    made->item.settings = nearby->fresh.mix.settings;
    if (kit_chance(random, SHIFT_PERCENT))
        input_change_all(nearby->oracle->problem->described, instance_shift, &nearby->random,
                         &made->item.input);
    return !str_equal(blob_view(&made->item.input), parent) ||
           editor_vary(nearby->oracle, &made->item.input, random,
                       kit_chance(random, HINTED_PERCENT) ? &nearby->hints : NULL, err);
}

static bool make_step(void *context, int64_t index, Evaluation *made, Error *err)
{
    Nearby *nearby = context;

    if (!nearby->steps++ && !start(nearby, index, err))
        return false;
    bool is_fresh = !nearby->parents.classes.count || kit_chance(&nearby->random, FRESH_PERCENT);
    if (!(is_fresh ? draw_fresh : edit_parent)(nearby, made, err))
        return false;
    /* A short input is slow only for its large numbers. */
    if (nearby->overspent > 0 || (is_fresh && kit_chance(&nearby->random, TINY_PERCENT)))
        input_change_all(nearby->oracle->problem->described, instance_make_tiny, &nearby->random,
                         &made->item.input);
    made->maker = "the edits of small inputs";
    evaluation_restart(made);
    if (stream_repeats(&nearby->fresh, &made->item.input))
        made->standing = INPUT_REPEATED;
    return true;
}

/* What the reference is too slow for is left to the stream. */
static bool watch_step(void *context, Evaluation *step, Score *passed, Error *err)
{
    Nearby *nearby = context;
    const RoleProgram *reference = roles_prepared(nearby->oracle->roles, ROLE_REFERENCE);

    if (!oracle_solve(nearby->oracle, step, err))
        return false;
    *passed = !step->item.lacks_answer || !nearby->oracle->has_answers;
    int64_t cost = reference ? reference->runner.facts.cpu : 0;
    bool is_quick = cost <= QUICK_REFERENCE + 3 * nearby->oracle->roles->pace.least;
    if (*passed > 0)
        nearby->overspent += is_quick ? -MAX(cost, MILLISECOND) : cost;
    if (*passed > 0 && is_quick && step->item.input.size <= LARGEST_NEARBY)
        parents_keep(&nearby->parents, &step->item, &nearby->random);
    return true;
}

Lane nearby_lane(Nearby *nearby, int share, int64_t head_start)
{
    return (Lane){
        {make_step, nearby}, share, {watch_step, .context = nearby}, .head_start = head_start};
}

void nearby_close(Nearby *nearby)
{
    parents_free(&nearby->parents);
    hints_free(&nearby->hints);
    stream_close(&nearby->fresh);
    *nearby = (Nearby){0};
}
