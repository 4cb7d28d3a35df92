#include "description/generate/mend/mend_plan.h"

#include "description/arithmetic.h"

/* A rule such as a[i - 100] < a is still mended, but a move does not look that far for it. */
enum { FARTHEST_REACH = 8 };

static bool has_operator(const Expression *expression, Operator op)
{
    return expression && (expression->op == op || has_operator(expression->a, op) ||
                          has_operator(expression->b, op));
}

/* The last scope that must be filled before the expression has a value. */
static int last_scope_of(const Description *description, const Expression *expression)
{
    if (!expression)
        return ROOT;
    int own = expression->op == OP_ELEMENT ? description->variables[expression->variable].scope
              : is_aggregate(expression)   ? expression->over
                                           : expression->scope;
    int a = last_scope_of(description, expression->a),
        b = last_scope_of(description, expression->b);
    return MAX(own, MAX(a, b));
}

static void find_reach(FillPlan *plan, const Expression *expression)
{
    if (!expression)
        return;
    const Expression *position = expression->a;
    if (expression->op == OP_ELEMENT && (position->op == OP_ADD || position->op == OP_SUBTRACT) &&
        position->a->op == OP_POSITION && position->b->op == OP_NUMBER) {
        int *reach = &plan->variables[expression->variable].reach;
        *reach = (int)wide_clamp(wide_abs(position->b->number), (Interval){*reach, FARTHEST_REACH});
    }
    find_reach(plan, expression->a);
    find_reach(plan, expression->b);
}

/* The mender keeps orders, distinct values and classes such as the primes itself. It leaves the
 * variables of any other rule about a whole array as that rule's builder made them. */
static void note_properties(FillPlan *plan)
{
    FOR_EACH (property, &plan->description->properties)
        for (int i = 0; i < property->operand_count; i++) {
            const Expression *operand = property->operands[i];
            VariablePlan *role = &plan->variables[operand->variable];
            if (property->number_class)
                continue;
            if (property->kind != PROPERTY_ORDER && property->kind != PROPERTY_DISTINCT)
                plan->built |= operand->variables;
            else if (operand->op != OP_VALUE)
                continue;
            else if (property->kind == PROPERTY_ORDER)
                role->order = property;
            else
                *(property->operand_count == 1 ? &role->distinct : &role->tuple) = property;
        }
}

static bool is_comparison(const Expression *test)
{
    return test->op == OP_LESS || test->op == OP_AT_MOST;
}

/* A value never leaves its range, which already has such a rule in it. */
static bool is_constant_bound(const Expression *test)
{
    return is_comparison(test) && ((test->a->op == OP_VALUE && test->b->op == OP_NUMBER) ||
                                   (test->a->op == OP_NUMBER && test->b->op == OP_VALUE));
}

/* A rule guards a variable if testing it after a move is cheap. Any other is only looked at in the
 * next round. */
static void add_guard(FillPlan *plan, const Rule *rule)
{
    const Description *description = plan->description;
    const Expression *test = rule->test;
    const Guard guard = {rule, last_scope_of(description, test),
                         is_comparison(test) && !expression_has_aggregate(test) &&
                             !has_operator(test, OP_ELEMENT)};

    ARENA_PUSH(description->arena, &plan->guards, guard);
    if (!rule->is_implied && (expression_has_aggregate(test) || has_operator(test, OP_ELEMENT) ||
                              is_left_to_mender(plan, rule)))
        ARENA_PUSH(description->arena, &plan->scopes[guard.last_scope].mended, rule);
    for (int i = 0; i < description->variable_count && !has_operator(test, OP_HASH); i++) {
        int scope = description->variables[i].scope;
        if (test->variables >> i & 1 && (scope_within(description, scope, test->scope) ||
                                         scope_within(description, test->scope, scope)))
            ARENA_PUSH(description->arena, &plan->variables[i].guards, guard);
    }
}

/* A size can move only while the rows that it counts are not made yet. */
static void find_movable(FillPlan *plan)
{
    const Description *description = plan->description;
    Mask filled = 0, fixed = plan->built;

    for (int scope = 0; scope < description->scope_count; scope++) {
        filled |= description->scopes[scope].variables;
        fixed |= scope == ROOT ? 0 : description->scopes[scope].count->variables;
        plan->scopes[scope].movable = filled & ~fixed;
        FOR_EACH (variable, &plan->scopes[scope].order)
            fixed |= plan->variables[*variable].is_size ? BIT(*variable) : 0;
    }
}

bool element_is_queried(const Description *description, const Expression *element)
{
    int scope = description->variables[element->variable].scope;

    return !scope_within(description, scope, element->scope);
}

/* A matrix's cell that no builder makes, or any element that queries pick. */
static bool has_picked_element(const FillPlan *plan, const Expression *expression)
{
    return expression &&
           ((expression->op == OP_ELEMENT &&
             ((expression->b && !(plan->built >> expression->variable & 1)) ||
              element_is_queried(plan->description, expression))) ||
            has_picked_element(plan, expression->a) || has_picked_element(plan, expression->b));
}

/* A distinct value that steps aside takes that of a later row, which must step aside in turn; the
 * mender swaps the two instead. And under a[n] == 5, an ordered array would find out too late that
 * it has gone too far. */
bool is_left_to_mender(const FillPlan *plan, const Rule *rule)
{
    const Expression *test = rule->test;
    bool has_element = has_operator(test, OP_ELEMENT);

    if (!rule->is_implied && has_picked_element(plan, test))
        return true;
    for (int i = 0; i < plan->description->variable_count && !rule->is_implied; i++) {
        const Variable *variable = &plan->description->variables[i];
        const VariablePlan *role = &plan->variables[i];
        if (!((test->variables & ~plan->built) >> i & 1) || role->is_size)
            continue;
        if (role->order ? has_element && test->scope != variable->scope &&
                              !variable->members.count && !variable->number_class
                        : role->distinct && (has_element || test->op == OP_UNEQUAL))
            return true;
    }
    return false;
}

/* The variables that change from one term of a sum to the next, and that the mender can move. */
static Mask summed_in(const FillPlan *plan, const Expression *expression)
{
    if (!expression)
        return 0;
    Mask summed = summed_in(plan, expression->a) | summed_in(plan, expression->b);
    for (int i = 0; i < plan->description->variable_count && expression->op == OP_SUM; i++)
        if (plan->description->variables[i].scope == expression->over &&
            !plan->variables[i].is_size)
            summed |= expression->a->variables & BIT(i) & ~plan->built;
    return summed;
}

void mend_plan_make(FillPlan *plan)
{
    note_properties(plan);
    find_movable(plan);
    FOR_EACH (rule, &plan->description->rules) {
        find_reach(plan, rule->test);
        plan->summed |= rule->is_implied ? 0 : summed_in(plan, rule->test);
        if (!is_constant_bound(rule->test))
            add_guard(plan, rule);
    }
}
