#include "description/edit/vary_all.h"

#include "description/arithmetic.h"
#include "description/edit/edit_big.h"
#include "description/generate/generate.h"
#include "description/validate.h"
#include "description/write.h"

static bool is_free_number(const FillPlan *plan, int index)
{
    const Variable *variable = &plan->description->variables[index];

    return variable->kind == VARIABLE_NUMBER && !variable->members.count &&
           !is_of_big_number(variable) && !plan->variables[index].is_size &&
           plan->variables[index].indexes == NONE;
}

/* Mostly a short way, or else until a value meets a bound. */
static Wide draw_shift(const Numbers *column, Interval range, KitRandom *random)
{
    Interval room = {range.low - range.high, range.high - range.low};
    int way = kit_between(random, 0, 7);

    FOR_EACH (value, column)
        room = (Interval){MAX(room.low, range.low - *value), MIN(room.high, range.high - *value)};
    if (way < 2)
        return way ? room.high : room.low;
    return wide_clamp((Wide)kit_log_between(random, 1, 64) * (way % 2 ? 1 : -1), room);
}

bool instance_shift(const FillPlan *plan, Instance *instance, KitRandom *random)
{
    int chosen = NONE, seen = 0;

    for (int i = 0; i < plan->description->variable_count; i++)
        if (is_free_number(plan, i) && instance->columns[i].count &&
            !kit_between(random, 0, seen++))
            chosen = i;
    if (chosen == NONE)
        return false;
    const Variable *variables = plan->description->variables;
    Wide shift = draw_shift(&instance->columns[chosen], variables[chosen].range, random);
    bool moves_all = kit_chance(random, 30);
    for (int i = 0; i < plan->description->variable_count; i++)
        if (i == chosen || (moves_all && is_free_number(plan, i)))
            FOR_EACH (value, &instance->columns[i])
                *value = (int64_t)wide_clamp(*value + shift, variables[i].range);
    return instance_mend(plan, kit_next(random), instance);
}

bool instance_make_tiny(const FillPlan *plan, Instance *instance, KitRandom *random)
{
    Wide width = kit_log_between(random, 2, 20);

    for (int i = 0; i < plan->description->variable_count; i++) {
        Interval range = plan->description->variables[i].range;
        Wide centre = wide_clamp(0, range);
        Interval tiny = {MAX(range.low, centre - width), MIN(range.high, centre + width)};
        if (!is_free_number(plan, i))
            continue;
        FOR_EACH (value, &instance->columns[i])
            if (*value < tiny.low || *value > tiny.high)
                *value = kit_between64(random, (int64_t)tiny.low, (int64_t)tiny.high);
    }
    return instance_mend(plan, kit_next(random), instance);
}

void input_change_all(const FillPlan *plan, typeof(instance_shift) *change, KitRandom *random,
                      Blob *input)
{
    AUTO(Instance) instance = instance_new(plan->description);
    AUTO(Buf) text = {0};

    if (!description_validate(&instance, blob_view(input), NULL) ||
        !change(plan, &instance, random))
        return;
    instance_write(&instance, &text);
    blob_set(input, buf_view(&text));
}
