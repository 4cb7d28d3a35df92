#include "description/rules/rule_independent.h"

#include "description/bounds.h"
#include "description/expression.h"
#include "description/rules/rule_sequence.h"

bool xor_basis_add(XorBasis *basis, int64_t value)
{
    for (uint64_t rest = (uint64_t)value; rest;) {
        uint64_t *row = &basis->by_top_bit[63 - __builtin_clzll(rest)];
        if (!*row) {
            *row = rest;
            return true;
        }
        rest ^= *row;
    }
    return false;
}

bool prepare_independent(Description *description, Property *property, Error *err)
{
    const Variable *variable = &description->variables[property->operands[0]->variable];

    if (!prepare_whole_array(description, property, err))
        return false;
    return (variable->low && variable->low->op == OP_NUMBER && variable->low->number >= 0) ||
           description_error(description, property->place, err,
                             "this needs a rule such as 0 <= %s < 2^30", variable->name);
}

const char *check_independent(const Group *group, Blame *blame)
{
    const int64_t *values = group_values(group, 0);
    XorBasis basis = {{0}};

    for (int row = 0; row < group_size(group); row++)
        if (!xor_basis_add(&basis, values[row])) {
            blame->row += row;
            return values[row] ? "is the xor of earlier values, against"
                               : "is the xor of no values, against";
        }
    return NULL;
}

/* There are no more values than bits. */
void imply_for_independent(Description *description, Property *property)
{
    const Expression *high = description->variables[property->operands[0]->variable].high;
    int bits = 0;

    while (bits < 63 && (!high || high->op != OP_NUMBER || high->number >> bits > 0))
        bits++;
    bounds_imply(description, description->scopes[property->scope].count, OP_AT_MOST,
                 expression_number(description, bits, 0), property->text, property->place);
}
