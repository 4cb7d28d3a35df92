#include "generate/mix.h"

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
        if (!entry->inputs.count)
            PUSH(&mix->entries, entry);
    return roles_families(roles, &mix->families, err);
}

Recipe mix_recipe(const Mix *mix, int64_t index)
{
    uint64_t drawn = derive_number(mix->seed, "mix", index), share = (drawn >> 32) % 1000;
    uint64_t choice = derive_number(mix->seed, "choice", index);
    Recipe recipe = {.seed = (int64_t)(drawn & SEED_MASK), .settings = mix->settings};
    size_t band = 0;

    while (band < COUNT(BANDS) && share >= BANDS[band].share)
        share -= BANDS[band++].share;
    Range size = BANDS[MIN(band, COUNT(BANDS) - 1)].size;
    if (mix->entries.count && (band == COUNT(BANDS) || !mix->families.count)) {
        const PlanEntry *entry = mix->entries.items[(choice >> 32) % mix->entries.count];
        AUTO(Text) first_case = text_format("%s-001", entry->name);
        recipe.settings = problem_case_settings(mix->problem, first_case);
        recipe.family = entry->family;
        recipe.arguments = entry->arguments;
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
