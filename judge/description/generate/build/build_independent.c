#include "description/generate/build/build_independent.h"

#include "description/arithmetic.h"
#include "description/rules/rule_independent.h"

/* A wish that earlier values give has one bit flipped. Any bit does that is the top one of no row
 * in the basis, since that bit alone is outside the span. So is the bit itself, as a last resort.
 */
void build_independent(Filler *filler, const Group *group)
{
    const Interval range = filler->hull[group->property->operands[0]->variable];
    int64_t *values = group_values(group, 0);
    XorBasis basis = {{0}};

    for (int64_t *value = values; value < values + group_size(group); value++) {
        *value = (int64_t)wide_clamp(*value, range);
        bool is_added = xor_basis_add(&basis, *value);
        for (int way = 0; way < 2 * 63 && !is_added; way++) {
            int64_t flipped = (way < 63 ? *value : 0) ^ INT64_C(1) << way % 63;
            if (basis.by_top_bit[way % 63] || flipped < range.low || flipped > range.high)
                continue;
            *value = flipped;
            is_added = xor_basis_add(&basis, flipped);
        }
    }
}
