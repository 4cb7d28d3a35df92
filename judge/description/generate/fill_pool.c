#include "description/generate/fill_pool.h"

#include "description/arithmetic.h"
#include "description/rules/rule_different.h"

static uint64_t key_of(const Filler *filler, int variable, int row)
{
    return hash_step(0, filler_column(filler, variable)[row]);
}

void pool_enter(Filler *filler, const Property *property, KeySet *pool)
{
    const Group group = {property, filler->instance,
                         .outer_row = filler->evaluator.rows[property->outer]};

    key_set_reset(pool, different_count(&group));
    for (int i = 0; i < property->operand_count; i++) {
        Span span = different_span(&group, i);
        for (int row = span.first;
             row < span.end && property->operands[i]->scope != property->scope; row++)
            key_set_add(pool, key_of(filler, property->operands[i]->variable, row));
    }
}

bool pool_has(const Filler *filler, const Property *property, const KeySet *pool, int variable,
              int row)
{
    Mask own = property_variables(property);

    if (!(own >> variable & 1))
        return false;
    for (const int *other = filler->plan->scopes[property->scope].order.items; *other != variable;
         other++)
        if ((own >> *other & 1) && key_of(filler, *other, row) == key_of(filler, variable, row))
            return true;
    return key_set_has(pool, key_of(filler, variable, row));
}

void pool_add_row(const Filler *filler, const Property *property, KeySet *pool, int row)
{
    for (int i = 0; i < property->operand_count; i++)
        if (property->operands[i]->scope == property->scope)
            key_set_add(pool, key_of(filler, property->operands[i]->variable, row));
}
