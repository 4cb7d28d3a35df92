#include "description/generate/shapes/wish_chains.h"

#include "description/arithmetic.h"

/* Unsorted wishes would be pushed up one after the other, and reach the top of their range within
 * a few rows. */

/* One side of a rule: a variable, so many rows on. */
typedef struct {
    int variable; /* NONE if the side is something else. */
    Wide offset;
} Link;

/* `tightening` is the operator that only makes the rule stricter on this side: a + k <= a[i + 1]
 * climbs, and a - 1 <= a[i + 1] does not. */
static Link link_of(const Filler *filler, const Expression *side, Operator tightening, int scope)
{
    const Link none = {NONE, 0};

    while (side->op == tightening)
        side = side->a;
    if (side->op != OP_VALUE && side->op != OP_ELEMENT)
        return none;
    const Variable *variable = &filler->description->variables[side->variable];
    const VariablePlan *role = &filler->plan->variables[side->variable];
    if (variable->scope != scope || role->is_size || role->order ||
        filler->plan->built >> side->variable & 1)
        return none;
    if (side->op == OP_VALUE)
        return (Link){side->variable, 0};
    const Expression *position = side->a;
    if ((position->op != OP_ADD && position->op != OP_SUBTRACT) || position->a->op != OP_POSITION ||
        position->b->op != OP_NUMBER)
        return none;
    return (Link){side->variable,
                  position->op == OP_ADD ? position->b->number : -position->b->number};
}

/* Pools the wishes of the two variables, which may be one, and deals them out in rising order: in
 * each row first to the rule's greater side, as that follows the lesser side of the row before. */
static void deal_in_order(Filler *filler, Span rows, Link lesser, Link greater, bool is_strict)
{
    int64_t *columns[] = {filler_column(filler, greater.variable),
                          filler_column(filler, lesser.variable)};
    const size_t width = lesser.variable == greater.variable ? 1 : 2,
                 count = width * (size_t)(rows.end - rows.first);
    const Interval range = {filler->hull[greater.variable].low, filler->hull[lesser.variable].high};
    int64_t *pool = allocate(count, sizeof *pool);

    for (size_t i = 0; i < count; i++)
        pool[i] = (int64_t)wide_clamp(columns[i % width][rows.first + (int)(i / width)], range);
    kit_sort(pool, count);
    if (range.high - range.low + 1 >= (Wide)count && (is_strict || width == 2))
        kit_make_distinct(pool, count, (int64_t)range.low, (int64_t)range.high);
    for (size_t i = 0; i < count; i++) {
        int step = (int)(i / width);
        columns[i % width]
               [lesser.offset < greater.offset ? rows.first + step : rows.end - 1 - step] = pool[i];
    }
    filler->wraps &= ~(BIT(lesser.variable) | BIT(greater.variable));
    free(pool);
}

bool wish_chains(Filler *filler, int scope, Span span)
{
    const Instance *instance = filler->instance;
    bool has_chain = false;

    FOR_EACH (rule, &filler->plan->scopes[scope].links) {
        const Expression *test = (*rule)->test;
        if ((test->op != OP_LESS && test->op != OP_AT_MOST) || test->scope != scope)
            continue;
        Link lesser = link_of(filler, test->a, OP_ADD, scope),
             greater = link_of(filler, test->b, OP_SUBTRACT, scope);
        if (lesser.variable == NONE || greater.variable == NONE || lesser.offset == greater.offset)
            continue;
        has_chain = true;
        bool is_strict = test->op == OP_LESS || test->a->op == OP_ADD || test->b->op == OP_SUBTRACT;
        for (Span rows = {0, span.first}; rows.end < span.end;) {
            rows =
                instance_children(instance, scope, instance->rows[scope].parents.items[rows.end]);
            deal_in_order(filler, rows, lesser, greater,
                          is_strict &&
                              !filler->description->variables[lesser.variable].members.count);
        }
    }
    return has_chain;
}
