#include "description/generate/wish_relations.h"

#include "description/arithmetic.h"

/* From the current rows, or from anywhere before them. */
static Wide draw_earlier(Filler *filler, int own)
{
    const Description *description = filler->description;

    for (int tries = 0; tries < 8; tries++) {
        int index = kit_chance(&filler->random, 40)
                        ? own
                        : kit_between(&filler->random, 0, description->variable_count - 1),
            scope = description->variables[index].scope;
        bool is_current = scope_within(description, filler->ranges.active, scope);
        int last =
            is_current
                ? filler->evaluator.rows[scope] - (scope == filler->ranges.active && index >= own)
            : filler->ranges.finished >> index & 1 ? instance_count(filler->instance, scope) - 1
                                                   : -1;
        if (last >= 0 && description->variables[index].kind == VARIABLE_NUMBER)
            return filler_column(
                filler, index)[is_current && index != own
                                   ? last
                                   : kit_between(&filler->random, MAX(0, last - 20), last)];
    }
    return 0;
}

int64_t wish_related(Filler *filler, int variable, int64_t wish, Interval range)
{
    if (!kit_chance(&filler->random, 50))
        return wish;
    Wide a = draw_earlier(filler, variable), b = draw_earlier(filler, variable);
    const Wide related[] = {a,
                            a,
                            a,
                            a + b,
                            a + b,
                            a - b,
                            a - b,
                            a + 1,
                            a - 1,
                            -a,
                            2 * a,
                            a / 2,
                            wide_multiply(a, b),
                            (a + b) / 2};
    Wide value = related[kit_between(&filler->random, 0, COUNT(related) - 1)];

    return value >= range.low && value <= range.high ? (int64_t)value : wish;
}
