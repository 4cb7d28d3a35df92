#include "description/generate/mend/concentration.h"

Concentration concentration_draw(Filler *filler)
{
    enum { MIXED_PER_CENT = 20 };
    const Shapes *shapes = &filler->shapes;

    if (!filler->plan->summed || filler->pattern)
        return SPREAD_OUT;
    if (shape_has(shapes, ASPECT_ORDER, CONCENTRATES))
        return IN_ONE_ROW;
    /* Only scaling keeps an order. */
    if (shape_has(shapes, ASPECT_VALUES, CONCENTRATES) && !aspect_is_named(shapes, ASPECT_ORDER))
        return IN_FEW_ROWS;
    if (shapes->named || !kit_chance(&filler->random, MIXED_PER_CENT))
        return SPREAD_OUT;
    return kit_chance(&filler->random, 50) ? IN_ONE_ROW : IN_FEW_ROWS;
}

/* Half makes the product of the size and the value greatest. */
int concentration_demand(const Filler *filler)
{
    static const int DEMANDS[] = {[SPREAD_OUT] = 0, [IN_FEW_ROWS] = 90, [IN_ONE_ROW] = 50};
    bool is_size_given =
        filler->shapes.named ? aspect_is_named(&filler->shapes, ASPECT_SIZES) : filler->size == 100;

    return is_size_given ? 0 : DEMANDS[filler->concentration];
}
