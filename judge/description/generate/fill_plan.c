#include "description/generate/fill_plan.h"

#include "description/generate/mend/mend_plan.h"
#include "description/generate/roles.h"
#include "description/generate/shapes/offers.h"

static bool has_element_of(const Expression *expression, Mask variables)
{
    return expression &&
           ((expression->op == OP_ELEMENT && (variables >> expression->variable & 1)) ||
            has_element_of(expression->a, variables) || has_element_of(expression->b, variables));
}

static Mask divisors_in(const Expression *expression)
{
    return !expression ? 0
                       : divisors_in(expression->a) | divisors_in(expression->b) |
                             (expression->op == OP_REMAINDER ? expression->b->variables : 0);
}

/* Divisors come first, and then sizes, because the rest can be made to fit them. */
static void order_variables(FillPlan *plan, int scope)
{
    const Description *description = plan->description;
    Mask divisors = 0;

    FOR_EACH (rule, &description->rules)
        divisors |= divisors_in(rule->test);
    for (int turn = 0; turn < 3; turn++)
        for (int i = 0; i < description->variable_count; i++)
            if (description->variables[i].scope == scope &&
                turn == (divisors >> i & 1            ? 0
                         : plan->variables[i].is_size ? 1
                                                      : 2))
                ARENA_PUSH(description->arena, &plan->scopes[scope].order, i);
}

/* Whether it mentions one of the variables that belongs to the scope, or to one within it. */
static bool mentions_within(const Description *description, const Expression *expression, int scope,
                            Mask variables)
{
    for (int i = 0; i < description->variable_count; i++)
        if ((expression->variables & variables) >> i & 1 &&
            scope_within(description, description->variables[i].scope, scope))
            return true;
    return false;
}

/* The mender cannot change how many rows there are, or what a builder has made. So a sum of such
 * values is shared out while they are drawn. So is a count of letters, which the shapes place. */
static bool needs_budget(const FillPlan *plan, const Expression *sum)
{
    const Description *description = plan->description;
    Mask fixed = plan->built;

    for (int i = 1; i < description->scope_count; i++)
        fixed |= description->scopes[i].count->variables;
    for (int i = 0; i < description->variable_count; i++)
        fixed |= plan->variables[i].is_size ? BIT(i) : 0;
    return sum->a->op == OP_AMONG || mentions_within(description, sum->a, sum->over, fixed);
}

/* A sum over nested scopes is a budget in each, from the outside in. A rule that is itself within
 * the sum's rows has none. */
static void add_budgets(FillPlan *plan, const Rule *rule, const Expression *expression)
{
    const Description *description = plan->description;

    if (!expression)
        return;
    for (const Expression *level = expression;
         level->op == OP_SUM && scope_within(description, rule->test->scope, expression->scope) &&
         !scope_within(description, rule->test->scope, level->over) && needs_budget(plan, level);
         level = level->a)
        ARENA_PUSH(description->arena, &plan->scopes[level->over].budgets,
                   (LimitedSum){rule, expression, level->a});
    if (is_aggregate(expression))
        return;
    add_budgets(plan, rule, expression->a);
    add_budgets(plan, rule, expression->b);
}

/* Deepens `context` to each scope outside `scope` that the expression takes a value from. */
static void find_context(const Description *description, const Expression *expression, int scope,
                         int *context)
{
    if (!expression)
        return;
    if (expression->scope != scope && scope_within(description, scope, expression->scope) &&
        scope_within(description, expression->scope, *context))
        *context = expression->scope;
    find_context(description, expression->a, scope, context);
    find_context(description, expression->b, scope, context);
}

static void mark_linked(FillPlan *plan, Mask variables)
{
    for (int i = 0; i < plan->description->variable_count; i++)
        plan->variables[i].is_linked |= variables >> i & 1;
}

static void mark_deep(FillPlan *plan, Mask variables)
{
    for (int i = 0; i < plan->description->variable_count; i++)
        plan->variables[i].is_deep |= variables >> i & 1;
}

/* A comparison of two plain values, or of one with something from an outer scope. Narrowing the
 * ranges keeps such a rule exactly. */
static bool is_kept_by_ranges(const Expression *test, int scope)
{
    if (test->op < OP_LESS || test->op > OP_EQUAL)
        return false;
    return (test->a->op <= OP_POSITION && test->b->op <= OP_POSITION) ||
           (test->a->op == OP_VALUE && test->b->scope != scope) ||
           (test->b->op == OP_VALUE && test->a->scope != scope);
}

/* Such as u != v, or x != 1 or y != 1. */
static bool only_forbids_values(const Expression *test)
{
    return test->op == OP_UNEQUAL ||
           (test->op == OP_OR && only_forbids_values(test->a) && only_forbids_values(test->b));
}

/* For a rule about single rows of the scope. It is a link if it ties a row's variables to each
 * other or to the position; != narrows too little to be one. Unless the ranges keep it, it is also
 * tested once the last of its variables has a value. */
static void add_row_rule(FillPlan *plan, int index, const Rule *rule)
{
    const Description *description = plan->description;
    const Expression *test = rule->test;
    ScopePlan *scope = &plan->scopes[index];
    Mask own = test->variables & description->scopes[index].variables;
    bool has_several = own & (own - 1);
    int last = NONE;

    if ((has_several || test->is_positional) &&
        (!only_forbids_values(test) || test->scope != index)) {
        ARENA_PUSH(description->arena, &scope->links, rule);
        mark_linked(plan, own);
    }
    FOR_EACH (variable, &scope->order)
        last = own >> *variable & 1 ? *variable : last;
    if (!is_kept_by_ranges(test, index))
        ARENA_PUSH(description->arena, &plan->variables[last].closing, rule);
}

/* Notes what the rule means for filling the scope. `inner` has the variables of the scopes within
 * it. */
static void place_rule(FillPlan *plan, int index, const Rule *rule, Mask inner)
{
    const Description *description = plan->description;
    const Expression *test = rule->test;
    ScopePlan *scope = &plan->scopes[index];
    Mask own = test->variables & description->scopes[index].variables;
    bool is_here = test->scope == index,
         is_further_in = !is_here && scope_within(description, test->scope, index),
         is_further_out = !is_here && scope_within(description, index, test->scope);

    if (is_here || is_further_in)
        find_context(description, test, index, &scope->context);
    if (is_further_in || (is_here && (test->variables & inner)))
        mark_deep(plan, own);
    if (is_further_in && test->is_positional)
        scope->is_memoized = false;
    /* A rule such as a[1] == 0 belongs to the outer scope, and still binds one row here. */
    if (own && !is_left_to_mender(plan, rule) &&
        (is_here || (is_further_out && has_element_of(test, own))))
        add_row_rule(plan, index, rule);
}

static int deeper(const Description *description, int a, int b)
{
    return scope_within(description, a, b) ? a : b;
}

/* Notes what the counts of the scopes within this one depend on. Returns their variables. */
static Mask place_counts(FillPlan *plan, int index)
{
    const Description *description = plan->description;
    ScopePlan *scope = &plan->scopes[index];
    Mask inner = 0;

    for (int i = index + 1; i < description->scope_count; i++) {
        const Expression *count = description->scopes[i].count;
        if (!scope_within(description, i, index))
            continue;
        inner |= description->scopes[i].variables;
        find_context(description, count, index, &scope->context);
        scope->is_memoized &= !count->is_positional;
        if (description->scopes[i].kind != SCOPE_LETTERS)
            mark_deep(plan, count->variables & description->scopes[index].variables);
    }
    return inner;
}

static void place_budgets(FillPlan *plan, int index, Mask inner)
{
    const Scope *scope = &plan->description->scopes[index];

    FOR_EACH (budget, &plan->scopes[index].budgets) {
        if (scope->kind != SCOPE_LETTERS)
            mark_linked(plan, budget->term->variables & scope->variables);
        if (budget->term->variables & inner) {
            mark_deep(plan, scope->variables);
            plan->scopes[index].is_memoized = false;
        }
    }
}

static bool has_independent_rows(const FillPlan *plan, const ScopePlan *scope)
{
    FOR_EACH (variable, &scope->order) {
        const VariablePlan *role = &plan->variables[*variable];
        if (role->is_size || role->is_deep)
            return false;
        FOR_EACH (rule, &role->closing)
            if ((*rule)->test->is_positional)
                return false;
    }
    FOR_EACH (rule, &scope->links)
        if ((*rule)->test->is_positional)
            return false;
    return !scope->budgets.count;
}

/* A batch lies within one context, one test, and one group of each rule about a whole array. */
static int find_batch(const FillPlan *plan, int index)
{
    const Description *description = plan->description;
    int batch = plan->scopes[index].context;

    if (plan->tests != NONE && plan->tests != index &&
        scope_within(description, index, plan->tests))
        batch = deeper(description, batch, plan->tests);
    FOR_EACH (property, &description->properties)
        if (property->scope == index)
            batch = deeper(description, batch, property->outer);
    return batch;
}

static void plan_scope(FillPlan *plan, int index)
{
    ScopePlan *scope = &plan->scopes[index];
    int deep_count = 0;

    scope->is_memoized = index != ROOT;
    Mask inner = place_counts(plan, index);
    FOR_EACH (rule, &plan->description->rules)
        place_rule(plan, index, rule, inner);
    place_budgets(plan, index, inner);
    FOR_EACH (variable, &scope->order)
        deep_count += plan->variables[*variable].is_deep;
    scope->is_memoized &= deep_count == 1 && !scope->links.count;
    scope->is_loose = has_independent_rows(plan, scope);
    scope->batch = find_batch(plan, index);
}

static const Shape *find_rule_shapes(const Description *description)
{
    Shape *shapes = arena_allocate(
        description->arena, description->properties.count * MOST_RULE_SHAPES + 1, sizeof *shapes);
    AUTO(Strings) found = {0};

    FOR_EACH (property, &description->properties)
        for (const char *const *shape = property->type->shapes; *shape; shape++)
            if (!strings_contain(&found, *shape)) {
                shapes[found.count] = (Shape){*shape, .planned = {1}};
                strings_add(&found, *shape);
            }
    return shapes;
}

const FillPlan *fill_plan_make(const Description *description)
{
    FillPlan *plan = arena_allocate(description->arena, 1, sizeof *plan);

    plan->description = description;
    plan->rule_shapes = find_rule_shapes(description);
    roles_find(plan);
    for (size_t size = 0; size < COUNT(plan->reaches); size++)
        plan->reaches[size] = kit_log_scaled((int)size, 0, plan->largest);
    for (int i = 0; i < description->scope_count; i++)
        order_variables(plan, i);
    mend_plan_make(plan);
    FOR_EACH (rule, &description->rules)
        add_budgets(plan, rule, rule->test);
    for (int i = 0; i < description->scope_count; i++)
        plan_scope(plan, i);
    offers_find(plan);
    return plan;
}
