#include "description/generate/roles.h"

#include "description/bounds.h"

/* Whether it is a size plus a constant, or a sum of that. */
static bool is_size_term(const FillPlan *plan, const Expression *expression)
{
    int64_t shift;

    while (expression->op == OP_SUM)
        expression = expression->a;
    int variable = expression_shifted_variable(expression, &shift);
    return variable != NONE && plan->variables[variable].is_size;
}

static void mark_sizes(FillPlan *plan, Mask variables)
{
    for (int i = 0; i < plan->description->variable_count; i++)
        plan->variables[i].is_size |= variables >> i & 1;
}

/* A size is whatever counts rows or the vertices of a graph. So is a value that holds a size up,
 * such as k in k <= n. */
static void find_sizes(FillPlan *plan)
{
    const Description *description = plan->description;
    int64_t shift;

    for (int i = 1; i < description->scope_count; i++)
        if (description->scopes[i].kind != SCOPE_BRANCH &&
            (!expression_has_aggregate(description->scopes[i].count) ||
             description->scopes[i].count->op == OP_PRODUCT))
            mark_sizes(plan, description->scopes[i].count->variables);
    for (int i = 0; i < description->variable_count; i++)
        if (description->variables[i].big.is_sized)
            mark_sizes(plan, BIT(description->variables[i].big.length));
    for (int i = 0; i < description->variable_count; i++) {
        int limit = expression_shifted_variable(description->variables[i].high, &shift);
        if (limit == NONE)
            continue;
        plan->variables[limit].is_limit = true;
        if (property_of(description, PROPERTY_GRAPH, i) &&
            description->variables[limit].range.high <= MOST_GENERATED_ROWS)
            mark_sizes(plan, BIT(limit));
    }
    /* What a size must reach is a size too. */
    for (int round = 0; round < DEEPEST_LAYOUT; round++)
        FOR_EACH (rule, &description->rules) {
            const Expression *test = rule->test;
            if (rule->is_implied || test->op < OP_LESS || test->op > OP_EQUAL)
                continue;
            if (is_size_term(plan, test->b) && !expression_has_aggregate(test->a) &&
                (test->op == OP_EQUAL || test->a->scope != test->scope))
                mark_sizes(plan, test->a->variables);
            if (test->op == OP_EQUAL && is_size_term(plan, test->a) &&
                !expression_has_aggregate(test->b))
                mark_sizes(plan, test->b->variables);
        }
    for (int i = 0; i < description->variable_count; i++)
        if (plan->variables[i].is_size)
            plan->largest = (int64_t)MAX(plan->largest, MIN(description->variables[i].range.high -
                                                                description->variables[i].range.low,
                                                            MOST_GENERATED_ROWS));
}

/* The tests are the first outermost repetition that a variable counts and whose rows have sizes
 * that vary. */
static void find_tests(FillPlan *plan)
{
    const Description *description = plan->description;

    plan->tests = plan->tests_count = NONE;
    for (int i = description->scope_count - 1; i > ROOT; i--) {
        const Scope *scope = &description->scopes[i];
        int count = expression_variable(scope->count);
        bool has_sizes = false, has_repeats = false;
        for (int v = 0; v < description->variable_count; v++) {
            const Variable *variable = &description->variables[v];
            has_sizes |= plan->variables[v].is_size && variable->scope == i &&
                         !(variable->low && expressions_equal(variable->low, variable->high));
        }
        for (int inner = i + 1; inner < description->scope_count; inner++)
            has_repeats |= scope_within(description, inner, i) &&
                           description->scopes[inner].kind == SCOPE_REPEAT;
        if (scope->parent != ROOT || scope->kind != SCOPE_REPEAT || !has_sizes || count == NONE)
            continue;
        plan->tests = i;
        plan->tests_count = count;
        plan->has_whole_tests = description->scopes[ROOT].variables == BIT(count) &&
                                (has_repeats || (scope->variables & (scope->variables - 1)));
    }
}

/* Reads the role off the bounds: p <= n makes p a position, l <= r makes r follow l, and p <= i
 * makes p a parent. */
static void find_role(FillPlan *plan, int index)
{
    const Description *description = plan->description;
    const Variable *variable = &description->variables[index];
    VariablePlan *role = &plan->variables[index];
    int64_t shift;
    int limit = expression_shifted_variable(variable->high, &shift);

    role->indexes =
        limit != NONE && !role->is_size && variable->kind == VARIABLE_NUMBER &&
                (plan->variables[limit].is_size || property_of(description, PROPERTY_GRAPH, index))
            ? limit
            : NONE;
    FOR_EACH (property, &description->properties)
        role->is_parent |= property->has_parents && property->operands[0]->variable == index;
    role->follows = NONE;
    for (int other = 0; other < description->variable_count; other++) {
        bool is_below = bounds_relate(description, OP_LESS, other, index) ||
                        bounds_relate(description, OP_AT_MOST, other, index);
        if (is_below && description->variables[other].scope == variable->scope && other < index &&
            !role->is_size) {
            role->follows = other;
            plan->variables[other].is_followed = true;
        }
    }
    FOR_EACH (rule, &description->rules) {
        const Expression *test = rule->test, *bound = test->b;
        if ((test->op != OP_LESS && test->op != OP_AT_MOST) ||
            expression_variable(test->a) != index)
            continue;
        bound = bound->op == OP_ADD || bound->op == OP_SUBTRACT
                    ? bound->b->op == OP_NUMBER ? bound->a : bound
                    : bound;
        role->is_parent |=
            bound->op == OP_POSITION && bound->scope == variable->scope && !role->is_size;
    }
}

void roles_find(FillPlan *plan)
{
    const Description *description = plan->description;

    find_sizes(plan);
    find_tests(plan);
    FOR_EACH (property, &description->properties)
        if (property->kind == PROPERTY_GRAPH && !plan->graph)
            plan->graph = property;
    for (int i = 0; i < description->variable_count; i++)
        find_role(plan, i);
}
