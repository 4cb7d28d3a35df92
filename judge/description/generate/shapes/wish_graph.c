#include "description/generate/shapes/wish_graph.h"

#include "description/arithmetic.h"
#include "description/bounds.h"
#include "description/generate/build/build_routes.h"
#include "description/rules/edges.h"
#include "description/rules/rule_parents.h"

static const Shape *choose_shape(Filler *filler, const Property *graph)
{
    const Shapes *shapes = &filler->shapes;

    if (shapes->chosen[ASPECT_GRAPH] && !property_is_tree(graph))
        return shapes->chosen[ASPECT_GRAPH];
    if (shapes->chosen[ASPECT_TREE])
        return shapes->chosen[ASPECT_TREE];
    bool is_tree = property_is_tree(graph) || kit_chance(&filler->random, 25);
    return shape_draw(filler->plan, is_tree ? TREE_SHAPES : GRAPH_SHAPES, &filler->random);
}

/* The first number of an edge beside its ends, or NONE. */
static int find_weight(const Filler *filler, const Property *graph)
{
    FOR_EACH (variable, &filler->plan->scopes[graph->scope].order)
        if (filler->description->variables[*variable].kind == VARIABLE_NUMBER &&
            !property_of(filler->description, PROPERTY_GRAPH, *variable))
            return *variable;
    return NONE;
}

/* Fisher and Yates's, with the places drawn ahead so that their memory is on its way. */
static int *draw_permutation(KitRandom *random, int count, bool is_shuffled, Arena *arena)
{
    enum { AHEAD = 16 };
    int *order = arena_allocate(arena, (size_t)count, sizeof *order);

    for (int i = 0; i < count; i++)
        order[i] = is_shuffled ? kit_between(random, 0, i) : i;
    for (int i = 0; i < count; i++) {
        int other = order[i];
        __builtin_prefetch(&order[order[MIN(i + AHEAD, count - 1)]]);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

static void give_label(int64_t *labels, int count, int vertex, int64_t label)
{
    for (int i = 0; i < count; i++)
        if (labels[i] == label)
            labels[i] = labels[vertex];
    labels[vertex] = label;
}

/* A shape starts at its first vertex and ends at its last. Those get the labels of a source and a
 * target that the input names, or else often the least and the greatest. */
static void draw_labels(Filler *filler, const Property *graph, Interval range, bool is_shuffled,
                        bool keeps_ends, int64_t *labels, int count)
{
    const Description *description = filler->description;
    int64_t ends[] = {(int64_t)range.low, (int64_t)range.high};
    int size = filler->plan->variables[graph->operands[1]->variable].indexes, found = 0;

    AUTO(Arena) arena = {0};
    const int *order = draw_permutation(&filler->random, count, is_shuffled, &arena);
    bool is_every = count == 1 || range.high - range.low == count - 1;

    for (int i = 0; i < count; i++)
        labels[i] =
            (int64_t)(range.low +
                      (is_every ? order[i] : (range.high - range.low) * order[i] / (count - 1)));
    for (int i = 0; i < description->variable_count && found < 2 && size != NONE; i++) {
        const Variable *variable = &description->variables[i];
        if (variable->scope == description->variables[size].scope &&
            variable->kind == VARIABLE_NUMBER && !filler->plan->variables[i].is_size &&
            (bounds_relate(description, OP_AT_MOST, i, size) ||
             bounds_relate(description, OP_LESS, i, size)))
            ends[found++] = (int64_t)wide_clamp(
                filler_column(filler, i)[filler->evaluator.rows[variable->scope]], range);
    }
    find_route_ends(filler, graph, ends);
    Spanning spanning = find_spanning(description, graph);
    if (spanning.has_sink && !spanning.has_source && ends[0] == ends[1])
        ends[0] = (int64_t)(ends[1] == range.low ? range.high : range.low);
    if (keeps_ends && count > 1 && ends[0] != ends[1])
        give_label(labels, count, count - 1, ends[1]);
    if (keeps_ends)
        give_label(labels, count, 0, ends[0]);
}

/* A row that the pattern lacks: in a tree, the edge to a new leaf. */
static void extend_pattern(Filler *filler, const Property *graph, Span span, Interval range)
{
    for (int row = span.first; row < span.end && range.low <= range.high; row++) {
        Wide leaf = MIN(range.high, range.low + row - span.first + 1);
        filler_column(filler, graph->operands[0]->variable)[row] = filler_draw(
            filler,
            (Interval){range.low, property_is_tree(graph) ? MAX(range.low, leaf - 1) : range.high});
        filler_column(filler, graph->operands[1]->variable)[row] =
            property_is_tree(graph) ? (int64_t)leaf : filler_draw(filler, range);
    }
}

/* Shapes spread from their first vertex. This makes them gather at the last. */
static void mirror(KitGraph graph)
{
    for (int i = 0; i < graph.count; i++) {
        KitEdge edge = graph.edges[i];
        graph.edges[i] =
            (KitEdge){graph.vertices - 1 - edge.to, graph.vertices - 1 - edge.from, edge.weight};
    }
}

void wish_edges(Filler *filler, const Property *graph, Span span)
{
    const Description *description = filler->description;
    int ends[] = {graph->operands[0]->variable, graph->operands[1]->variable},
        count = span.end - span.first, weight = find_weight(filler, graph);
    Interval range = {evaluate(&filler->evaluator, graph->low),
                      evaluate(&filler->evaluator, graph->high)};
    AUTO(Arena) arena = {0};

    if (filler->pattern || range.low > range.high) {
        extend_pattern(filler, graph, span, range);
        return;
    }
    const Shape *shape = choose_shape(filler, graph);
    bool is_aimed = (shape->traits & IS_KILLER) && weight != NONE,
         is_directed = graph->edges & EDGES_DIRECTED;
    int order = bounds_relate(description, OP_LESS, ends[0], ends[1]) ||
                        bounds_relate(description, OP_AT_MOST, ends[0], ends[1])
                    ? 1
                : bounds_relate(description, OP_LESS, ends[1], ends[0]) ||
                        bounds_relate(description, OP_AT_MOST, ends[1], ends[0])
                    ? -1
                    : 0;
    bool is_shuffled = shape_has(&filler->shapes, ASPECT_LABELS, IS_SHUFFLED);
    Interval weights =
        is_aimed ? (Interval){wide_clamp(1, filler->hull[weight]), filler->hull[weight].high}
                 : (Interval){0, 0};
    KitGraph made = {(int)MIN(range.high - range.low + 1, 2 * (Wide)count + 2), count,
                     order ? graph->edges & ~(graph->edges & EDGES_ACYCLIC ? 0 : EDGES_DIRECTED)
                           : graph->edges,
                     (int64_t)MIN(weights.high - weights.low, INT64_MAX),
                     arena_allocate(&arena, (size_t)count, sizeof(KitEdge))};
    int64_t *labels = arena_allocate(&arena, (size_t)made.vertices, sizeof *labels);
    kit_graph(&filler->random, shape->name, made);
    Spanning spanning = find_spanning(description, graph);
    if (spanning.has_sink && !spanning.has_source)
        mirror(made);
    bool may_relabel = !(order && is_directed),
         keeps_ends = is_aimed || spanning.has_source != spanning.has_sink ||
                      (spanning.has_source && (graph->edges & (EDGES_ACYCLIC | EDGES_BIPARTITE))) ||
                      (kit_chance(&filler->random, 70) && is_shuffled);
    draw_labels(filler, graph, range, is_shuffled && may_relabel, keeps_ends && may_relabel, labels,
                made.vertices);
    for (int i = 0; !may_relabel && order < 0 && i < made.vertices; i++)
        labels[i] = (int64_t)(range.low + range.high - labels[i]);
    const int *shuffled = draw_permutation(&filler->random, count, is_shuffled, &arena);
    for (int i = 0; i < count; i++) {
        const KitEdge edge = made.edges[shuffled[i]],
                      *soon = &made.edges[shuffled[MIN(i + 8, count - 1)]];
        __builtin_prefetch(&made.edges[shuffled[MIN(i + 16, count - 1)]]);
        __builtin_prefetch(&labels[soon->from]);
        __builtin_prefetch(&labels[soon->to]);
        bool is_turned = order ? (labels[edge.from] > labels[edge.to]) == (order > 0)
                               : is_shuffled && !is_directed && kit_next(&filler->random) % 2;
        filler_column(filler, ends[is_turned])[span.first + i] = labels[edge.from];
        filler_column(filler, ends[!is_turned])[span.first + i] = labels[edge.to];
        if (is_aimed)
            filler_column(filler, weight)[span.first + i] = (int64_t)(weights.low + edge.weight);
    }
}

bool wishes_spare_edges(Filler *filler, const Property *graph)
{
    const Shapes *shapes = &filler->shapes;
    const Shape *shape = shapes->chosen[shapes->chosen[ASPECT_GRAPH] ? ASPECT_GRAPH : ASPECT_TREE];
    Spanning spanning = find_spanning(filler->description, graph);

    if (!spanning.has_source || !spanning.has_sink)
        return false;
    return shape ? !(shape->traits & IS_THIN) : !shapes->named && kit_chance(&filler->random, 50);
}

void wish_parents(Filler *filler, int variable, Span span)
{
    int count = span.end - span.first, *parents = allocate((size_t)count + 1, sizeof *parents);
    const Shape *shape = filler->shapes.chosen[ASPECT_TREE];

    shape = shape ? shape : shape_draw(filler->plan, TREE_SHAPES, &filler->random);
    kit_tree(&filler->random, shape->name, parents, count + 1);
    for (int i = 0; i < count; i++)
        filler_column(filler, variable)[span.first + i] =
            (int64_t)MIN(filler->hull[variable].low + parents[i + 1], INT64_MAX);
    free(parents);
}

bool wish_far_pair(Filler *filler, int size_variable, int64_t pair[2])
{
    const Description *description = filler->description;

    for (int i = 0; i < description->variable_count; i++) {
        const Property *graph = property_of(description, PROPERTY_GRAPH, i);
        const Variable *variable = &description->variables[i];
        int outer = MAX(description->scopes[variable->scope].parent, ROOT);
        const Property *parents = property_checked_by(description, check_parents, i);
        bool is_tree = filler->plan->variables[i].is_parent && !(parents && parents->value_count) &&
                       description->scopes[variable->scope].count->variables == BIT(size_variable);
        if (!(filler->ranges.finished >> i & 1) ||
            !scope_within(description, filler->ranges.active, outer) ||
            !(is_tree || (graph && graph->high->variables == BIT(size_variable))))
            continue;
        Span span =
            instance_children(filler->instance, variable->scope, filler->evaluator.rows[outer]);
        int count = span.end - span.first;
        int64_t *children = allocate(graph ? 0 : (size_t)count, sizeof *children);
        for (int row = 0; row < count && !graph; row++)
            children[row] = (int64_t)(variable->range.low + row + 1);
        if (count)
            edges_find_far_pair(
                graph ? (EdgeList){filler_column(filler, graph->operands[0]->variable) + span.first,
                                   filler_column(filler, graph->operands[1]->variable) + span.first,
                                   count, evaluate(&filler->evaluator, graph->low),
                                   evaluate(&filler->evaluator, graph->high)}
                      : (EdgeList){filler_column(filler, i) + span.first, children, count,
                                   variable->range.low, variable->range.low + count},
                pair);
        free(children);
        return count;
    }
    return false;
}
