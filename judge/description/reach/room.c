#include "description/reach/room.h"

#include "description/arithmetic.h"
#include "description/ranges.h"

Room room_of(const Description *description)
{
    Room room = {.description = description};

    for (int i = 0; i < description->variable_count; i++)
        room.values[i] = description->variables[i].range;
    return room;
}

/* Assumes it of one row, and narrows `trial` by what follows. False on a contradiction. */
static bool assume(const Room *room, Room *trial, const Expression *expression, Interval wanted)
{
    const Scope *scopes = room->description->scopes;
    Ranges ranges = {room->description,   trial->values,          .active = NONE,
                     .has_changed = true, .others = room->values, .singled_out = expression->scope};

    for (int sweep = 0; sweep < MOST_SWEEPS && ranges.has_changed; sweep++) {
        ranges.has_changed = false;
        for (int scope = expression->scope; scope != ROOT; scope = scopes[scope].parent)
            if (!range_narrow(&ranges, scopes[scope].count, (Interval){1, UNBOUNDED}))
                return false;
        if (!range_narrow(&ranges, expression, wanted) || !ranges_sweep(&ranges, ROOT) ||
            (ranges.emptied >> expression->scope & 1))
            return false;
    }
    return true;
}

static bool has_sum_over(const Expression *expression, int scope)
{
    return expression && ((expression->op == OP_SUM && expression->over == scope) ||
                          has_sum_over(expression->a, scope) || has_sum_over(expression->b, scope));
}

static bool is_summed_over(const Description *description, int scope)
{
    FOR_EACH (rule, &description->rules)
        if (!rule->is_implied && has_sum_over(rule->test, scope))
            return true;
    return false;
}

/* In sum(d) == 2n - 2, intervals would take a small n on the left and a large one on the right. So
 * under a sum, one of a few particular numbers of rows must do. */
bool room_allows(const Room *room, const Expression *expression, Interval wanted)
{
    const Description *description = room->description;
    Room trial = *room;

    if (!assume(room, &trial, expression, wanted))
        return false;
    if (!is_summed_over(description, expression->scope))
        return true;
    const Expression *count = description->scopes[expression->scope].count;
    Interval counts = range_of(&(Ranges){description, trial.values, .active = NONE}, count);
    const Wide least = MAX(counts.low, 1), tried[] = {least, least + 1, (least + counts.high) / 2,
                                                      counts.high - 1, counts.high};
    for (size_t i = 0; i < COUNT(tried); i++) {
        Room pinned = trial;
        if (range_narrow(&(Ranges){description, pinned.values, .active = NONE}, count,
                         (Interval){tried[i], tried[i]}) &&
            assume(room, &pinned, expression, wanted))
            return true;
    }
    return false;
}

Wide room_farthest(const Room *room, const Expression *expression, Wide known, Wide bound)
{
    int direction = bound > known ? 1 : -1;

    for (Wide tried = bound; known != bound; tried = bound - (bound - known) / 2) {
        if (room_allows(room, expression, (Interval){MIN(tried, bound), MAX(tried, bound)}))
            known = tried;
        else
            bound = tried - direction;
    }
    return known;
}

static bool is_beyond_intervals(const Expression *expression)
{
    static const bool BEYOND[OP_OR + 1] = {
        [OP_ELEMENT] = true,   [OP_AMONG] = true, [OP_HASH] = true,
        [OP_REMAINDER] = true, [OP_GCD] = true,
    };

    return expression && (BEYOND[expression->op] || is_beyond_intervals(expression->a) ||
                          is_beyond_intervals(expression->b));
}

/* Of values that must differ, the implied rules know only how many fit between their bounds. */
static Mask uncertain_by_property(const Property *property, Mask aggregated)
{
    Mask variables = 0;
    bool is_plain = property->kind != PROPERTY_OTHER;

    for (int i = 0; i < property->operand_count; i++) {
        variables |= property->operands[i]->variables;
        is_plain &= property->operands[i]->op == OP_VALUE;
    }
    return is_plain && !(variables & aggregated) ? 0 : variables;
}

Mask room_uncertain(const Description *description)
{
    Mask uncertain = 0, aggregated = 0;

    FOR_EACH (rule, &description->rules) {
        if (!rule->is_implied && is_beyond_intervals(rule->test))
            uncertain |= rule->test->variables;
        if (!rule->is_implied && expression_has_aggregate(rule->test))
            aggregated |= rule->test->variables;
    }
    FOR_EACH (property, &description->properties)
        uncertain |= uncertain_by_property(property, aggregated);
    FOR_EACH (rule, &description->big_rules)
        if (!rule->constant.length || (rule->allows_less && rule->allows_greater) || rule->modulus)
            uncertain |= rule->source.test->variables;
    for (int i = 0; i < description->variable_count; i++)
        if ((uncertain & description->big_variables) >> i & 1)
            uncertain |= BIT(description->variables[i].big.length);
    for (int scope = description->scope_count - 1; scope > ROOT; scope--)
        if (description->scopes[scope].variables & uncertain)
            uncertain |= description->scopes[scope].count->variables;
    return uncertain;
}
