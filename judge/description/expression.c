#include "description/expression.h"

#include "description/arithmetic.h"
#include "description/big/big_constants.h"

const Expression *expression_make(Description *description, Expression parts)
{
    Expression *made = arena_allocate(description->arena, 1, sizeof *made);
    const Expression *operands[] = {parts.a, parts.b};

    *made = parts;
    made->id = description->expression_count++;
    if (parts.op == OP_VALUE || parts.op == OP_ELEMENT || parts.op == OP_SEEN)
        made->variables = BIT(parts.variable);
    made->multisets = parts.op == OP_MULTISET ? 1U << parts.over : 0;
    made->is_positional = parts.op >= OP_POSITION && parts.op <= OP_SEEN;
    for (size_t i = 0; i < COUNT(operands) && operands[i]; i++) {
        made->variables |= operands[i]->variables;
        made->multisets |= operands[i]->multisets;
        made->is_positional |= operands[i]->is_positional;
        made->depth = MAX(made->depth, operands[i]->depth + 1);
        if (!is_aggregate(made) && scope_within(description, operands[i]->scope, made->scope))
            made->scope = operands[i]->scope;
    }
    return made;
}

const Expression *expression_number(Description *description, Wide number, int decimals)
{
    return expression_make(description,
                           (Expression){OP_NUMBER, .number = number, .decimals = decimals});
}

const Expression *expression_value(Description *description, int variable)
{
    return expression_make(description,
                           (Expression){OP_VALUE, .variable = variable,
                                        .decimals = description->variables[variable].decimals,
                                        .scope = description->variables[variable].scope});
}

/* Whether `a op b` adds a small constant, which goes into `shift`. */
static bool is_shift(Operator op, const Expression *b, Wide *shift)
{
    if ((op != OP_ADD && op != OP_SUBTRACT) || !b || b->op != OP_NUMBER ||
        wide_abs(b->number) > KIB)
        return false;
    *shift = op == OP_ADD ? b->number : -b->number;
    return true;
}

static const Expression *combine(Description *description, Operator op, const Expression *a,
                                 const Expression *b, int decimals)
{
    Wide outer, inner;

    /* So that n - 1 + 1 is known to be n. */
    if (!decimals && is_shift(op, b, &outer) && is_shift(a->op, a->b, &inner) && !a->decimals &&
        !a->a->decimals)
        return combine(description, outer + inner < 0 ? OP_SUBTRACT : OP_ADD, a->a,
                       expression_number(description, wide_abs(outer + inner), 0), 0);
    if (!decimals && is_shift(op, b, &outer) && !outer && !a->decimals)
        return a;
    if (a->op != OP_NUMBER || (b && b->op != OP_NUMBER))
        return expression_make(description, (Expression){op, a, b, .decimals = decimals});
    Wide result = wide_apply(op, a->number, b ? b->number : 0);
    return wide_abs(result) == UNBOUNDED || is_big_constant(a) || (b && is_big_constant(b))
               ? expression_make(description, big_constant_fold(description, op, a, b, decimals))
               : expression_number(description, result, decimals);
}

static const Expression *rescale(Description *description, const Expression *a, int decimals)
{
    return decimals == a->decimals
               ? a
               : combine(description, OP_MULTIPLY, a,
                         expression_number(description, wide_power(10, decimals - a->decimals), 0),
                         decimals);
}

const Expression *expression_apply(Description *description, Operator op, const Expression *a,
                                   const Expression *b)
{
    if (!b)
        return combine(description, op, a, NULL, a->decimals);
    int decimals = MAX(a->decimals, b->decimals);

    if (!scope_within(description, a->scope, b->scope) &&
        !scope_within(description, b->scope, a->scope))
        return NULL;
    if (op == OP_MULTIPLY)
        return combine(description, op, a, b, a->decimals + b->decimals);
    if (op == OP_DIVIDE)
        return combine(description, op, rescale(description, a, decimals + b->decimals), b,
                       decimals);
    if (op == OP_POWER && b->op == OP_NUMBER && b->number < 0 && b->number >= -MOST_DECIMALS &&
        a->op == OP_NUMBER && a->number == 10)
        return expression_number(description, 1, (int)-b->number);
    if (op == OP_POWER)
        return combine(description, op, a, b,
                       b->op == OP_NUMBER
                           ? a->decimals *
                                 (int)wide_clamp(b->number, (Interval){0, 2 * MOST_DECIMALS})
                           : 0);
    return combine(description, op, rescale(description, a, decimals),
                   rescale(description, b, decimals), op >= OP_LESS ? 0 : decimals);
}

const Expression *expression_plus(Description *description, const Expression *a, int constant)
{
    return constant ? combine(description, OP_ADD, a, expression_number(description, constant, 0),
                              a->decimals)
                    : a;
}

const Expression *expression_aggregate(Description *description, Operator op,
                                       const Expression *term, int inner, int outer)
{
    for (; inner != outer; inner = description->scopes[inner].parent)
        term = expression_make(
            description, (Expression){op, term, .over = inner, .decimals = term->decimals,
                                      .scope = description->scopes[inner].parent,
                                      .variables = description->scopes[inner].count->variables});
    return term;
}

const Expression *expression_at_position(Description *description, const Expression *expression,
                                         int scope, const Expression *position)
{
    if (expression->op == OP_POSITION && expression->scope == scope)
        return position;
    if (expression->op < OP_ADD)
        return expression;
    return combine(
        description, expression->op,
        expression_at_position(description, expression->a, scope, position),
        expression->b ? expression_at_position(description, expression->b, scope, position) : NULL,
        expression->decimals);
}
