#include "description/generate/build/build_sequence.h"

#include "description/generate/spread.h"
#include "description/rules/rule_parents.h"
#include "description/rules/rule_sequence.h"

/* After an edit either half is kept, so that any value can change. */
void build_palindrome(Filler *filler, const Group *group)
{
    int64_t *values = group_values(group, 0);
    bool is_end_kept = filler->pattern && kit_chance(&filler->random, 50);

    for (int first = 0, last = group_size(group) - 1; first < last; first++, last--)
        values[first] = values[last] = values[is_end_kept ? last : first];
}

/* The shapes of rearrangement(a, b), as properties.c lists them. */
enum { ANY_ORDER, SAME_ORDER, OPPOSITE_ORDER, ROTATED, ONE_SWAP };

/* The values that the source has stay, and the rest become those that are left of it. */
static void mend_rearrangement(int64_t *values, const int64_t *source, int count)
{
    AUTO(Arena) arena = {0};
    int *own = values_ranking(values, count, &arena),
        *other = values_ranking(source, count, &arena);
    int places = 0, spares = 0;

    for (int i = 0, j = 0; i < count || j < count;) {
        if (i < count && j < count && values[own[i]] == source[other[j]]) {
            i++;
            j++;
        } else if (j == count || (i < count && values[own[i]] < source[other[j]])) {
            own[places++] = own[i++];
        } else {
            other[spares++] = other[j++];
        }
    }
    for (int i = 0; i < places; i++)
        values[own[i]] = source[other[i]];
}

static void draw_rearrangement(KitRandom *random, int shape, int64_t *values, const int64_t *source,
                               int count)
{
    int a = kit_between(random, 0, count - 1), b = kit_between(random, 0, count - 1);

    for (int i = 0; i < count; i++)
        values[i] = source[shape == OPPOSITE_ORDER ? count - 1 - i
                           : shape == ROTATED      ? (i + a) % count
                                                   : i];
    if (shape == ANY_ORDER)
        kit_shuffle(random, values, (size_t)count, sizeof *values);
    if (shape == ONE_SWAP) {
        values[a] = source[b];
        values[b] = source[a];
    }
}

/* Whether the row keeps the rules that tie the variable to other values of that row. */
static bool row_suits(Filler *filler, int variable, int row)
{
    const int scope = filler->description->variables[variable].scope;

    evaluator_move(&filler->evaluator, scope, row);
    FOR_EACH (guard, &filler->plan->variables[variable].guards) {
        const Expression *test = guard->rule->test;
        filler->evaluator.is_missing = false;
        if (test->scope == scope && guard->last_scope == scope && !expression_has_aggregate(test) &&
            !evaluate(&filler->evaluator, test) && !filler->evaluator.is_missing)
            return false;
    }
    return true;
}

/* Under a rule such as a != b, a value changes places with one where both then suit. If a row finds
 * no such partner, the rest are left, since the attempt is lost. */
static void swap_to_suit(Filler *filler, const Group *group)
{
    /* The stride is a prime above any count, so it visits all rows, and leaves a run at once. */
    enum { SWAPS_PER_ROW = 20, STRIDE = 1000000007 };
    const int variable = group->property->operands[1]->variable, count = group_size(group),
              first = group->span.first;
    int64_t *values = group_values(group, 1), swaps = SWAPS_PER_ROW * (int64_t)count;

    for (int at = 0; at < count; at++) {
        if (row_suits(filler, variable, first + at))
            continue;
        int start = kit_between(&filler->random, 0, count - 1), step = 0;
        for (; step < count && swaps-- > 0; step++) {
            int other = (int)((start + (int64_t)step * STRIDE) % count);
            int64_t own = values[at], others = values[other];
            values[at] = others;
            values[other] = own;
            if (row_suits(filler, variable, first + at) &&
                row_suits(filler, variable, first + other))
                break;
            values[at] = own;
            values[other] = others;
        }
        if (!row_suits(filler, variable, first + at))
            return;
    }
}

void build_rearrangement(Filler *filler, const Group *group)
{
    const Numbers source = rearrangement_source(group);
    const Property *order =
        property_of(filler->description, PROPERTY_ORDER, group->property->operands[1]->variable);
    int64_t *values = group_values(group, 1);

    if (source.count != (size_t)group_size(group))
        return;
    if (filler->pattern)
        mend_rearrangement(values, source.items, group_size(group));
    else
        draw_rearrangement(&filler->random, structure_shape(filler, group->property), values,
                           source.items, group_size(group));
    if (order)
        kit_order(&filler->random, order->direction > 0 ? "sorted" : "reversed", values,
                  source.count);
    else
        swap_to_suit(filler, group);
}

static void draw_parents(Filler *filler, const ParentList *list, int *parents, Arena *arena)
{
    int *drawn = arena_allocate(arena, (size_t)list->vertices, sizeof *drawn),
        *labels = arena_allocate(arena, (size_t)list->vertices, sizeof *labels);
    const Shape *shape = filler->shapes.chosen[ASPECT_TREE];

    kit_tree(&filler->random, shape ? shape->name : NULL, drawn, list->vertices);
    for (int i = 0; i < list->vertices; i++)
        labels[i] = i;
    if (!shape_is(&filler->shapes, ASPECT_LABELS, "plain"))
        kit_shuffle(&filler->random, labels + list->first, (size_t)(list->vertices - list->first),
                    sizeof *labels);
    for (int i = 0; i < list->vertices; i++)
        parents[labels[i]] = i ? labels[drawn[i]] : NONE;
}

/* A vertex without a parent, and one of each cycle, becomes the root or a child of it. */
static void mend_parents(int *parents, int vertices, Arena *arena)
{
    int *walks = arena_allocate(arena, (size_t)vertices, sizeof *walks), root = NONE;

    for (int start = 0; start < vertices; start++) {
        int vertex = start, last = NONE;
        for (; vertex != NONE && !walks[vertex]; vertex = parents[vertex]) {
            walks[vertex] = start + 1;
            last = vertex;
        }
        if (last == NONE || (vertex != NONE && walks[vertex] != start + 1))
            continue;
        parents[last] = root;
        root = root == NONE ? last : root;
    }
}

void build_parents(Filler *filler, const Group *group)
{
    const ParentList list = parent_list(group);
    int64_t *values = group_values(group, 0);
    AUTO(Arena) arena = {0};
    int *parents = arena_allocate(&arena, (size_t)list.vertices, sizeof *parents);

    if (filler->pattern) {
        for (int i = 0; i < list.vertices; i++)
            parents[i] = i < list.first ? NONE : parent_list_vertex(&list, values[i - list.first]);
        mend_parents(parents, list.vertices, &arena);
    } else {
        draw_parents(filler, &list, parents, &arena);
    }
    for (int i = list.first; i < list.vertices; i++)
        values[i - list.first] =
            (int64_t)(parents[i] == NONE ? list.mark : list.label + parents[i]);
}
