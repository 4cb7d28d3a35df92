#include "generate/mix.h"

#include "description/generate/generate.h"
#include "description/generate/shapes/shapes.h"
#include "generate/plan.h"

/* Most bugs show on small inputs, which are also the cheapest. In thousandths. */
static const struct {
    uint64_t share;
    Range size;
} BANDS[] = {{250, {1, 15}}, {500, {10, 30}}, {190, {30, 50}}, {35, {50, 99}}, {15, {100, 100}}};
/* The rest follow a line of the test plan, with its arguments. */

bool mix_open(Mix *mix, Roles *roles, int64_t seed, Error *err)
{
    *mix = (Mix){.problem = roles->problem,
                 .seed = seed,
                 .settings = added_case_settings(roles->problem, ORIGIN_STRESS)};
    FOR_EACH (entry, &roles->problem->tests)
        if (entry_varies(entry) &&
            (entry->generator.sources.count
                 ? !problem_draws(roles->problem) || roles->problem->is_guessed
                 : !roles->problem->has_default_plan || entry->size.low == 100))
            PUSH(&mix->entries, entry);
    return roles_families(roles, &mix->families, err);
}

/* How far sizes reach above their least values, in thousandths of a description's inputs. Each band
 * takes a like share of the time. */
static const struct {
    uint64_t share;
    int64_t least, most;
} REACHES[] = {{130, 0, 2},    {440, 2, 7},     {290, 7, 30},
               {110, 30, 300}, {24, 300, 3000}, {5, 3000, 30000}};

/* The stream starts with a ladder: every few inputs the greatest reach so far, which no other
 * passes. Its first steps are short, so that an exponential reference is seen to slow down before
 * it overflows. */
enum { LADDER_START = 24, LADDER_STRIDE = 4, SHORT_STEPS = 10 };

enum { TOUR_STRIDE = 20, TOUR_REACH = 4000 };

static int64_t ladder_reach(int64_t index)
{
    int64_t reach = MIN(index / 3, 7);

    for (int64_t step = 0;
         LADDER_START + step * LADDER_STRIDE <= index && reach < MOST_GENERATED_ROWS; step++)
        reach = step < SHORT_STEPS ? reach + reach / 4 : 3 * reach;
    return reach;
}

static void choose_described(const Mix *mix, int64_t index, uint64_t share, uint64_t choice,
                             Recipe *recipe)
{
    const FillPlan *plan = mix->problem->described;
    int64_t ceiling = ladder_reach(index), reach = INT64_MAX;
    bool is_step = index >= LADDER_START && index % LADDER_STRIDE == 0 &&
                   ladder_reach(index - 1) < plan->largest;

    for (size_t band = 0; band < COUNT(REACHES) && reach == INT64_MAX;
         share -= REACHES[band++].share)
        if (share < REACHES[band].share)
            reach = REACHES[band].least +
                    (int64_t)(choice & SEED_MASK) % (REACHES[band].most - REACHES[band].least + 1);
    reach = is_step ? ceiling : MIN(reach, ceiling);
    recipe->family = is_step ? "random" : MIXED_FAMILY;
    recipe->size = !plan->largest
                       ? MIN(1 + (int64_t)(choice & SEED_MASK) % 160, MIN(1 + 2 * index, 100))
                   : reach >= plan->largest ? 100
                                            : size_for_reach(plan, reach);
    /* After the ladder, each line of the plan gets a turn at the limits: less often, the more that
     * costs. Beyond that, named shapes are for large inputs. */
    int64_t stride = TOUR_STRIDE + plan->largest / TOUR_REACH,
            turn = (index - MIX_TOUR_START) / stride;
    bool is_tour = index >= MIX_TOUR_START && (index - MIX_TOUR_START) % stride == 0 &&
                   turn < (int64_t)mix->entries.count;
    if (!is_tour && (is_step || !mix->entries.count || (recipe->size < 100 && reach < 300) ||
                     (choice >> 32) % (plan->largest < 300 ? 8 : 2)))
        return;
    const PlanEntry *entry =
        mix->entries.items[is_tour ? (size_t)turn : (choice >> 40) % mix->entries.count];
    recipe->size = is_tour ? entry->size.high : recipe->size;
    recipe_follow(recipe, entry);
}

Recipe mix_recipe(const Mix *mix, int64_t index)
{
    uint64_t drawn = derive_number(mix->seed, "mix", index), share = (drawn >> 32) % 1000;
    uint64_t choice = derive_number(mix->seed, "choice", index);
    Recipe recipe = {.seed = (int64_t)(drawn & SEED_MASK), .settings = mix->settings};
    size_t band = 0;

    if (problem_draws(mix->problem)) {
        choose_described(mix, index, share, choice, &recipe);
        return recipe;
    }
    while (band < COUNT(BANDS) && share >= BANDS[band].share)
        share -= BANDS[band++].share;
    Range size = BANDS[MIN(band, COUNT(BANDS) - 1)].size;
    if (mix->entries.count && (band == COUNT(BANDS) || !mix->families.count)) {
        const PlanEntry *entry = mix->entries.items[(choice >> 32) % mix->entries.count];
        AUTO(Text) first_case = text_format("%s-001", entry->name);
        recipe.settings = problem_case_settings(mix->problem, first_case);
        recipe_follow(&recipe, entry);
        size = band == COUNT(BANDS) ? entry->size : size;
    } else if (mix->families.count) {
        recipe.family = mix->families.items[(choice >> 32) % mix->families.count];
    }
    recipe.size = size.low + (int64_t)(choice & SEED_MASK) % (size.high - size.low + 1);
    return recipe;
}

void mix_free(Mix *mix)
{
    strings_free(&mix->families);
    free(mix->entries.items);
}
