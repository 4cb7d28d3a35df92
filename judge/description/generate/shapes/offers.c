#include "description/generate/shapes/offers.h"

#include "description/generate/shapes/hard_numbers.h"
#include "description/generate/shapes/shapes.h"
#include "description/measure.h"

/* Whether the scope has one row in a test. */
static bool is_single(const FillPlan *plan, int scope)
{
    return scope == ROOT || (plan->has_whole_tests && scope == plan->tests);
}

bool is_quantity(const FillPlan *plan, int index)
{
    const Variable *variable = &plan->description->variables[index];
    const VariablePlan *role = &plan->variables[index];

    return variable->kind == VARIABLE_NUMBER && !variable->members.count && !role->is_size &&
           !role->is_parent && role->indexes == NONE &&
           !property_of(plan->description, PROPERTY_GRAPH, index);
}

bool is_target(const FillPlan *plan, int index)
{
    const Description *description = plan->description;
    int scope = description->variables[index].scope;

    return is_single(plan, scope) && description->scopes[scope].below != BIT(scope) &&
           !plan->variables[index].is_limit && is_quantity(plan, index);
}

bool is_second_coordinate(const FillPlan *plan, int index)
{
    const Variable *y = &plan->description->variables[index];

    for (int i = index - 1; i <= index; i++) {
        const Variable *variable = &plan->description->variables[MAX(i, 0)];
        const VariablePlan *role = &plan->variables[MAX(i, 0)];
        if (i < 0 || variable->kind != VARIABLE_NUMBER || variable->members.count ||
            variable->scope != y->scope || variable->place.line != y->place.line || role->is_size ||
            role->is_parent || role->indexes != NONE || role->follows != NONE ||
            variable->range.low != y->range.low || variable->range.high != y->range.high)
            return false;
    }
    return y->scope != ROOT && y->scope != plan->tests;
}

static bool has_earlier_string(const FillPlan *plan, int letters)
{
    const Description *description = plan->description;

    for (int i = 0; i < letters; i++)
        if (description->variables[i].kind == VARIABLE_LETTER)
            return true;
    return description_grid(description, ROOT) == NONE &&
           !is_single(plan, description->variables[letters - 1].scope);
}

static bool variable_has(const FillPlan *plan, int index, Aspect aspect)
{
    const Variable *variable = &plan->description->variables[index];
    const VariablePlan *role = &plan->variables[index];
    const Property *graph = property_of(plan->description, PROPERTY_GRAPH, index);
    bool is_value = (variable->kind == VARIABLE_NUMBER || variable->kind == VARIABLE_BIG) &&
                    !role->is_size && !graph && !role->is_parent;

    switch (aspect) {
    case ASPECT_ORDER:
        return is_value && !is_single(plan, variable->scope);
    case ASPECT_TREE:
        return graph || role->is_parent;
    case ASPECT_GRAPH:
        return graph && !property_is_tree(graph);
    case ASPECT_LABELS:
        return graph;
    case ASPECT_STRING:
        return variable->kind == VARIABLE_LETTER;
    case ASPECT_SIZES:
        return role->is_size;
    case ASPECT_QUERIES:
        return is_value && (role->follows != NONE || role->indexes != NONE) &&
               !property_of(plan->description, PROPERTY_DISTINCT, index);
    case ASPECT_POINTS:
        return is_second_coordinate(plan, index);
    case ASPECT_KINDS:
        return variable->words.count;
    case ASPECT_TARGETS:
        return is_target(plan, index);
    case ASPECT_ECHOES:
        return variable->kind == VARIABLE_LETTER && has_earlier_string(plan, index);
    case ASPECT_VALUES:
    case ASPECT_RELATIONS:
        return is_value;
    default:
        return false;
    }
}

static int count_sizes(const FillPlan *plan)
{
    int count = 0;

    for (int i = 0; i < plan->description->variable_count; i++)
        count += plan->variables[i].is_size && i != plan->tests_count;
    return count;
}

static bool has_matrix(const FillPlan *plan)
{
    const Description *description = plan->description;

    for (int i = ROOT + 1; i < description->scope_count; i++) {
        const Scope *scope = &description->scopes[i];
        if (scope->kind == SCOPE_REPEAT && !is_single(plan, scope->parent) &&
            scope->count->variables && is_single(plan, scope->count->scope))
            return true;
    }
    return false;
}

static bool has_array(const LayoutItem *item)
{
    FOR_EACH (field, &item->fields)
        if (field->is_array)
            return true;
    FOR_EACH (inner, &item->items)
        if (has_array(inner))
            return true;
    return false;
}

/* The HAS_ flags that are about large numbers. */
static unsigned find_large_numbers(const FillPlan *plan)
{
    enum { LEAST_LARGE = 1000 };
    static const unsigned in_a_row[] = {
        HAS_LARGE_NUMBER, HAS_TWO_IN_A_ROW, HAS_THREE_IN_A_ROW, HAS_FOUR_IN_A_ROW, 0, HAS_POINTS};
    const Description *description = plan->description;
    size_t counts[MOST_SCOPES] = {0};
    unsigned offers = has_array(&description->layout) ? 0 : HAS_NO_ARRAY;

    for (int i = 0; i < description->variable_count; i++) {
        const Variable *variable = &description->variables[i];
        if (!is_quantity(plan, i) || variable->range.high < LEAST_LARGE)
            continue;
        if (counts[variable->scope] < COUNT(in_a_row))
            offers |= in_a_row[counts[variable->scope]++];
        if (is_second_coordinate(plan, i))
            offers |= HAS_POINTS;
        if (variable->range.high >= LEAST_USUAL_MODULUS)
            offers |= HAS_MODULUS_ROOM;
        /* A target may complete any pair. */
        if (aspect_applies(plan, ASPECT_TARGETS) && counts[variable->scope] == 2 &&
            !is_single(plan, variable->scope))
            offers |= HAS_THREE_IN_A_ROW;
    }
    return offers;
}

/* The HAS_ flags that hold. */
static unsigned find_offers(const FillPlan *plan)
{
    enum { LEAST_WIDE_BOUND = 10000 };
    const Property *graph = plan->graph;
    unsigned offers = 0;

    for (int i = 0; i < plan->description->variable_count; i++) {
        const Variable *variable = &plan->description->variables[i];
        const VariablePlan *role = &plan->variables[i];
        if (variable->kind == VARIABLE_BIG)
            offers |= HAS_FREE_NUMBER;
        if (variable->kind != VARIABLE_NUMBER || role->is_size)
            continue;
        bool is_value = variable->scope != ROOT && !role->is_parent &&
                        !property_of(plan->description, PROPERTY_GRAPH, i);
        bool is_on_edge = graph && variable->scope == graph->scope;
        bool is_vertex = graph && role->indexes != NONE;
        if (is_value && is_on_edge)
            offers |= HAS_WEIGHTS;
        /* A permutation's values are the same in any shape. */
        if (role->indexes != NONE && property_of(plan->description, PROPERTY_DISTINCT, i))
            continue;
        offers |= HAS_FREE_NUMBER;
        if (is_value && !is_on_edge && !is_vertex && variable->range.high >= LEAST_WIDE_BOUND)
            offers |= HAS_WIDE_VALUES;
    }
    if ((offers & HAS_WIDE_VALUES) || !(offers & HAS_FREE_NUMBER))
        offers |= HAS_VALUES_TO_SORT;
    if (count_sizes(plan) > 1)
        offers |= HAS_SEVERAL_SIZES;
    if (!aspect_applies(plan, ASPECT_TREE) && !aspect_applies(plan, ASPECT_STRING))
        offers |= HAS_NO_TREE_OR_STRING;
    if (description_grid(plan->description, ROOT) == NONE)
        offers |= HAS_NO_GRID;
    if (!(offers & HAS_NO_GRID) || has_matrix(plan))
        offers |= HAS_TABLE;
    return offers | find_large_numbers(plan);
}

void offers_find(FillPlan *plan)
{
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        for (int i = 0; i < plan->description->variable_count; i++)
            if (variable_has(plan, i, aspect))
                plan->aspects |= 1U << aspect;
    if (plan->tests != NONE)
        plan->aspects |= 1U << ASPECT_TESTS;
    if (description_grid(plan->description, ROOT) != NONE)
        plan->aspects |= 1U << ASPECT_GRID;
    if (plan->description->multiset_count)
        plan->aspects |= 1U << ASPECT_FLOW | 1U << ASPECT_MEMBERS;
    if (plan->rule_shapes->name)
        plan->aspects |= 1U << ASPECT_STRUCTURE;
    plan->offers = find_offers(plan);
}
