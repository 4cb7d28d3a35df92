#include "description/generate/fill_plan.h"

#include "description/bounds.h"
#include "description/generate/mend_plan.h"
#include "description/generate/offers.h"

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

static void find_sizes(FillPlan *plan)
{
    const Description *description = plan->description;
    int64_t shift;

    for (int i = 1; i < description->scope_count; i++)
        if (description->scopes[i].kind != SCOPE_BRANCH &&
            !expression_has_aggregate(description->scopes[i].count))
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

static void find_roles(FillPlan *plan, int index)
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

static void mark(FillPlan *plan, Mask variables, bool is_deep)
{
    for (int i = 0; i < plan->description->variable_count; i++)
        *(is_deep ? &plan->variables[i].is_deep : &plan->variables[i].is_linked) |=
            variables >> i & 1;
}

static void place_rule(FillPlan *plan, int index, const Rule *rule, Mask inner)
{
    const Description *description = plan->description;
    const Expression *test = rule->test;
    ScopePlan *scope = &plan->scopes[index];
    Mask own = test->variables & description->scopes[index].variables;
    bool is_here = test->scope == index,
         is_outside = !scope_within(description, test->scope, index);
    bool is_comparison = test->op >= OP_LESS && test->op <= OP_EQUAL &&
                         test->a->op <= OP_POSITION && test->b->op <= OP_POSITION;
    int last = NONE;

    if (!is_outside)
        find_context(description, test, index, &scope->context);
    if (!is_outside && (!is_here || (test->variables & inner)))
        mark(plan, own, true);
    scope->is_memoized &= is_outside || is_here || !test->is_positional;
    if (!own || is_left_to_mender(plan, rule) ||
        !(is_here || (is_outside && scope_within(description, index, test->scope) &&
                      has_element_of(test, own))))
        return;
    if (((own & (own - 1)) || test->is_positional) && (test->op != OP_UNEQUAL || is_outside)) {
        ARENA_PUSH(description->arena, &scope->links, rule);
        mark(plan, own, false);
    }
    FOR_EACH (variable, &scope->order)
        last = own >> *variable & 1 ? *variable : last;
    bool is_bound = test->op >= OP_LESS && test->op <= OP_EQUAL &&
                    ((test->a->op == OP_VALUE && test->b->scope != index) ||
                     (test->b->op == OP_VALUE && test->a->scope != index));
    if (!is_comparison && !is_bound)
        ARENA_PUSH(description->arena, &plan->variables[last].closing, rule);
}

static int deeper(const Description *description, int a, int b)
{
    return scope_within(description, a, b) ? a : b;
}

static void plan_scope(FillPlan *plan, int index)
{
    const Description *description = plan->description;
    ScopePlan *scope = &plan->scopes[index];
    Mask own = description->scopes[index].variables, inner = 0;
    int deep_count = 0;

    scope->is_memoized = true;
    for (int i = index + 1; i < description->scope_count; i++) {
        const Expression *count = description->scopes[i].count;
        if (!scope_within(description, i, index))
            continue;
        inner |= description->scopes[i].variables;
        find_context(description, count, index, &scope->context);
        scope->is_memoized &= !count->is_positional;
        if (description->scopes[i].kind != SCOPE_LETTERS)
            mark(plan, count->variables & own, true);
    }
    FOR_EACH (rule, &description->rules)
        place_rule(plan, index, rule, inner);
    FOR_EACH (budget, &scope->budgets) {
        mark(plan,
             description->scopes[index].kind == SCOPE_LETTERS ? 0 : budget->term->variables & own,
             false);
        if (budget->term->variables & inner)
            mark(plan, own, true);
        scope->is_memoized &= !(budget->term->variables & inner);
    }
    FOR_EACH (variable, &scope->order)
        deep_count += plan->variables[*variable].is_deep;
    scope->is_memoized &= deep_count == 1 && !scope->links.count && index != ROOT;
    scope->is_loose = !deep_count && !scope->budgets.count;
    FOR_EACH (variable, &scope->order) {
        scope->is_loose &= !plan->variables[*variable].is_size;
        FOR_EACH (rule, &plan->variables[*variable].closing)
            scope->is_loose &= !(*rule)->test->is_positional;
    }
    FOR_EACH (rule, &scope->links)
        scope->is_loose &= !(*rule)->test->is_positional;
    scope->batch = scope->context;
    if (plan->tests != NONE && plan->tests != index &&
        scope_within(description, index, plan->tests))
        scope->batch = deeper(description, scope->batch, plan->tests);
    FOR_EACH (property, &description->properties)
        if (property->scope == index)
            scope->batch = deeper(description, scope->batch, property->outer);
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
    find_sizes(plan);
    find_tests(plan);
    FOR_EACH (property, &description->properties)
        if (property->kind == PROPERTY_GRAPH && !plan->graph)
            plan->graph = property;
    for (int i = 0; i < description->variable_count; i++)
        find_roles(plan, i);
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
