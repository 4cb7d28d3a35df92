#include "description/edit/positions.h"

#include "description/arithmetic.h"
#include "description/bounds.h"
#include "description/key_set.h"

/* A vertex that goes is merged into a neighbour that stays, and the edge between them goes with it.
 * So a tree stays a tree, a connected graph stays connected, and a path through it only gets
 * shorter. */

typedef struct {
    const FillPlan *plan;
    const Description *description;
    Instance *instance;
    Dimension dimension;
    const Numbers *kept;
    int owner;    /* The size's scope. */
    int *targets; /* For each old position, a new one. */
    bool *stays;
} Selection;

/* The size that the scope's count is, plus `shift`; by way of a length's rule if need be. */
static int counted_by(const Description *description, int scope, int64_t *shift)
{
    int variable = expression_shifted_variable(description->scopes[scope].count, shift);
    int64_t more = 0;

    if (variable == NONE || description->scopes[scope].kind == SCOPE_BRANCH)
        return NONE;
    FOR_EACH (rule, &description->rules) {
        bool is_left = expression_variable(rule->test->a) == variable;
        int other =
            rule->test->op == OP_EQUAL &&
                    (is_left || expression_variable(rule->test->b) == variable)
                ? expression_shifted_variable(is_left ? rule->test->b : rule->test->a, &more)
                : NONE;
        if (other == NONE || other > variable ||
            !scope_within(description, description->variables[variable].scope,
                          description->variables[other].scope))
            continue;
        *shift += more;
        return other;
    }
    return variable;
}

static bool is_dimension(const FillPlan *plan, int variable)
{
    const Description *description = plan->description;
    int64_t shift;

    for (int scope = 1; scope < description->scope_count; scope++)
        if (expression_shifted_variable(description->scopes[scope].count, &shift) == variable &&
            counted_by(description, scope, &shift) != variable)
            return false;
    return plan->variables[variable].is_size &&
           description->variables[variable].kind != VARIABLE_BIG_LENGTH;
}

void dimensions_find(const FillPlan *plan, const Instance *instance, Dimensions *dimensions)
{
    for (int variable = 0; variable < plan->description->variable_count; variable++) {
        const Numbers *column = &instance->columns[variable];
        for (size_t row = is_dimension(plan, variable) ? 0 : column->count; row < column->count;
             row++)
            if (column->items[row] > 0 && column->items[row] <= MOST_GENERATED_ROWS)
                PUSH(dimensions, (Dimension){variable, (int)row, (int)column->items[row]});
    }
}

static Span rows_here(const Selection *selection, int scope)
{
    return scope_within(selection->description, scope, selection->owner)
               ? instance_within(selection->instance, scope, selection->owner,
                                 selection->dimension.row)
               : (Span){0, 0};
}

/* The value of the first position, if the variable's values are the dimension's positions; else
 * NONE. */
static int first_label(const Selection *selection, int index)
{
    const Description *description = selection->description;
    const Variable *variable = &description->variables[index];
    const VariablePlan *role = &selection->plan->variables[index];
    int size = selection->dimension.variable;
    int64_t shift;
    bool is_beside = variable->scope == selection->owner && !role->is_size &&
                     (bounds_relate(description, OP_AT_MOST, index, size) ||
                      bounds_relate(description, OP_LESS, index, size));

    if (role->indexes != size && !is_beside &&
        !(role->is_parent && counted_by(description, variable->scope, &shift) == size))
        return NONE;
    return variable->range.low > 0 ||
           (role->indexes == size && expression_shifted_variable(variable->high, &shift) == size &&
            shift >= 0);
}

static int position_of(const Selection *selection, int variable, int row, int first)
{
    Wide position = (Wide)selection->instance->columns[variable].items[row] - first;

    return position >= 0 && position < selection->dimension.count ? (int)position : NONE;
}

static int leader(int *leaders, int position)
{
    while (leaders[position] != position)
        position = leaders[position] = leaders[leaders[position]];
    return position;
}

/* Unless both are already with positions that stay. */
static bool merge(const Selection *selection, int *leaders, int a, int b)
{
    if (a == NONE || b == NONE || (a = leader(leaders, a)) == (b = leader(leaders, b)) ||
        (selection->stays[a] && selection->stays[b]))
        return false;
    leaders[selection->stays[a] ? b : a] = selection->stays[a] ? a : b;
    return true;
}

static void find_targets(Selection *selection, int *leaders)
{
    const Description *description = selection->description;
    int count = selection->dimension.count, first;

    for (int i = 0; i < count; i++)
        leaders[i] = i;
    for (int index = 0; index < description->variable_count; index++) {
        const Property *graph = property_of(description, PROPERTY_GRAPH, index);
        bool is_parent = selection->plan->variables[index].is_parent;
        if ((first = first_label(selection, index)) == NONE ||
            !(is_parent || (graph && graph->operands[0]->variable == index)))
            continue;
        Span span = rows_here(selection, description->variables[index].scope);
        for (int row = span.first; row < span.end; row++) {
            int other = graph ? position_of(selection, graph->operands[1]->variable, row, first)
                              : count - (span.end - row);
            if (graph || (other >= 0 && !selection->stays[other]))
                merge(selection, leaders, position_of(selection, index, row, first), other);
        }
    }
    for (size_t i = selection->kept->count; i--;)
        selection->targets[selection->kept->items[i]] = (int)i;
    for (int i = 0, before = 0; i < count; i++) {
        before = selection->stays[i] ? selection->targets[i] : before;
        if (!selection->stays[i] && leader(leaders, i) == i)
            selection->targets[i] = before;
    }
    for (int i = 0; i < count; i++)
        selection->targets[i] = selection->targets[leader(leaders, i)];
}

static void relabel(const Selection *selection)
{
    for (int index = 0; index < selection->description->variable_count; index++) {
        int first = first_label(selection, index), position;
        Span span = first == NONE
                        ? (Span){0, 0}
                        : rows_here(selection, selection->description->variables[index].scope);
        for (int row = span.first; row < span.end; row++)
            if ((position = position_of(selection, index, row, first)) != NONE)
                selection->instance->columns[index].items[row] =
                    selection->targets[position] + first;
    }
}

static void add_stretch(Numbers *rows, int first, int end)
{
    while (first < end)
        PUSH(rows, first++);
}

/* Of n - 1 rows, the first position has none if they are parents, and else the last. */
static void select_rows(const Selection *selection, int scope, int shift)
{
    const Description *description = selection->description;
    Instance *instance = selection->instance;
    Span parents = rows_here(selection, description->scopes[scope].parent),
         all = rows_here(selection, scope);
    int length = expression_variable(description->scopes[scope].count), offset = 0;
    Numbers rows = {0};

    FOR_EACH (variable, &selection->plan->scopes[scope].order)
        offset = selection->plan->variables[*variable].is_parent ? MIN(shift, 0) : offset;
    add_stretch(&rows, 0, all.first);
    for (int parent = parents.first; parent < parents.end; parent++) {
        Span span = instance_children(instance, scope, parent);
        size_t before = rows.count, wanted = (size_t)MAX(0, (int)selection->kept->count + shift);
        for (size_t i = (size_t)-offset; i < selection->kept->count && rows.count - before < wanted;
             i++) {
            int row = span.first + (int)selection->kept->items[i] + offset;
            if (row >= span.first && row < span.end)
                PUSH(&rows, row);
        }
        add_stretch(&rows, MIN(span.end, span.first + selection->dimension.count), span.end);
        if (length != NONE && length != selection->dimension.variable &&
            description->variables[length].scope == description->scopes[scope].parent)
            instance->columns[length].items[parent] = (int64_t)(rows.count - before);
    }
    add_stretch(&rows, all.end, instance_count(instance, scope));
    instance_select(instance, scope, &rows);
    free(rows.items);
}

/* Drops the edges that merging has made loops or repeats, where those may not be. */
static void tidy_edges(const Selection *selection, const Property *graph)
{
    Instance *instance = selection->instance;
    Span span = rows_here(selection, graph->scope);
    int64_t *from = instance->columns[graph->operands[0]->variable].items,
            *to = instance->columns[graph->operands[1]->variable].items, shift;
    int count = counted_by(selection->description, graph->scope, &shift);
    bool is_sorted = selection->plan->variables[graph->operands[1]->variable].follows ==
                     graph->operands[0]->variable;
    AUTO(KeySet) keys = {0};
    Numbers rows = {0};

    key_set_reset(&keys, (size_t)(span.end - span.first));
    add_stretch(&rows, 0, span.first);
    for (int row = span.first; row < span.end; row++) {
        int64_t low = MIN(from[row], to[row]), high = MAX(from[row], to[row]);
        from[row] = is_sorted ? low : from[row];
        to[row] = is_sorted ? high : to[row];
        uint64_t key = graph->edges & EDGES_DIRECTED ? hash_step(hash_step(0, from[row]), to[row])
                                                     : hash_step(hash_step(0, low), high);
        if (!(low == high && (graph->edges & EDGES_NO_LOOPS)) &&
            (!(graph->edges & EDGES_NO_REPEATS) || key_set_add(&keys, key)))
            PUSH(&rows, row);
    }
    if (count != NONE && count != selection->dimension.variable &&
        selection->description->variables[count].scope == selection->owner)
        instance->columns[count].items[selection->dimension.row] =
            (int64_t)rows.count - span.first - shift;
    add_stretch(&rows, span.end, instance_count(instance, graph->scope));
    instance_select(instance, graph->scope, &rows);
    free(rows.items);
}

void dimension_select(const FillPlan *plan, Instance *instance, Dimension dimension,
                      const Numbers *kept)
{
    const Description *description = plan->description;
    AUTO(Arena) arena = {0};
    Selection selection = {plan,
                           description,
                           instance,
                           dimension,
                           kept,
                           description->variables[dimension.variable].scope,
                           arena_allocate(&arena, (size_t)dimension.count, sizeof(int)),
                           arena_allocate(&arena, (size_t)dimension.count, sizeof(bool))};
    Mask graphs = 0;
    int64_t shift;

    FOR_EACH (position, kept)
        selection.stays[*position] = true;
    find_targets(&selection, arena_allocate(&arena, (size_t)dimension.count, sizeof(int)));
    relabel(&selection);
    FOR_EACH (property, &description->properties) {
        if (property->kind != PROPERTY_GRAPH ||
            first_label(&selection, property->operands[1]->variable) == NONE)
            continue;
        graphs |= BIT(property->scope);
        tidy_edges(&selection, property);
    }
    for (int scope = 1; scope < description->scope_count; scope++)
        if (!(graphs >> scope & 1) && counted_by(description, scope, &shift) == dimension.variable)
            select_rows(&selection, scope, (int)shift);
    instance->columns[dimension.variable].items[dimension.row] = (int64_t)kept->count;
}

void dimension_cut(const FillPlan *plan, Instance *instance, Dimension dimension, Span cut)
{
    Numbers kept = {0};

    add_stretch(&kept, 0, cut.first);
    add_stretch(&kept, cut.end, dimension.count);
    dimension_select(plan, instance, dimension, &kept);
    free(kept.items);
}
