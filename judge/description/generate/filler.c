#include "description/generate/filler.h"

#include "description/arithmetic.h"

const Shape *filler_shape(Filler *filler, Aspect aspect)
{
    const Shape *chosen = filler->shapes.chosen[aspect];

    return chosen ? chosen
                  : shape_draw(filler->plan, aspect_shapes(filler->plan, aspect), &filler->random);
}

static void load_static_ranges(const Description *description, Interval *values)
{
    for (int i = 0; i < description->variable_count; i++)
        values[i] = description->variables[i].range;
}

Interval filler_allowed_total(Filler *filler, const LimitedSum *budget)
{
    Interval values[MOST_VARIABLES];
    Ranges ranges = {filler->description,     values,
                     &filler->evaluator,      budget->sum->scope,
                     filler->ranges.finished, .watched = budget->sum,
                     .allowed = EVERYTHING};

    load_static_ranges(filler->description, values);
    ranges_obey(&ranges, budget->rule);
    return ranges.allowed;
}

Interval filler_static_range(const Filler *filler, const Expression *expression)
{
    Interval values[MOST_VARIABLES];

    load_static_ranges(filler->description, values);
    return range_of(&(Ranges){filler->description, values, .active = NONE}, expression);
}

int structure_shape(Filler *filler, const Property *property)
{
    const char *const *shapes = property->type->shapes;
    int count = 0;

    for (; shapes[count]; count++)
        if (shape_is(&filler->shapes, ASPECT_STRUCTURE, shapes[count]))
            return count;
    return filler->shapes.named || !count ? 0 : kit_between(&filler->random, 0, count - 1);
}
