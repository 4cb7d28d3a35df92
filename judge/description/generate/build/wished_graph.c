#include "description/generate/build/wished_graph.h"

#include "description/arithmetic.h"
#include "description/rules/check_routes.h"

void wished_graph_free(WishedGraph *graph)
{
    arena_free(&graph->arena);
    free(graph->labels.items);
}

static int *vertex_array(WishedGraph *graph)
{
    return arena_allocate(&graph->arena, (size_t)graph->vertices, sizeof(int));
}

/* All of the range, or where that is much wider than the edges could cover, its start and what is
 * in use. */
static void find_labels(WishedGraph *graph, Interval range, const Numbers *named)
{
    Numbers *labels = &graph->labels;
    Wide last = MIN(range.high, range.low + 2 * (Wide)graph->count + 2);
    size_t distinct = 0;

    for (Wide label = range.low; label <= last; label++)
        PUSH(labels, (int64_t)label);
    if (last == range.high)
        return;
    FOR_EACH (label, named)
        PUSH(labels, (int64_t)wide_clamp(*label, range));
    for (int end = 0; end < 2; end++)
        for (int row = 0; row < graph->count; row++)
            PUSH(labels, (int64_t)wide_clamp(group_values(graph->group, end)[row], range));
    kit_sort(labels->items, labels->count);
    FOR_EACH (label, labels)
        if (!distinct || *label != labels->items[distinct - 1])
            labels->items[distinct++] = *label;
    labels->count = distinct;
}

static int rank_of(const WishedGraph *graph, int64_t label)
{
    const Numbers *labels = &graph->labels;
    Wide guess = wide_clamp((Wide)label - labels->items[0], (Interval){0, graph->vertices - 1});

    return labels->items[guess] == label
               ? (int)guess
               : MIN((int)numbers_rank(labels, label), graph->vertices - 1);
}

int wished_graph_vertex(const WishedGraph *graph, int64_t label)
{
    return graph->vertex_at[rank_of(graph, label)];
}

/* Reads the rows under the present numbering. With `is_turned`, those that lead backwards are
 * turned. */
static void link_wishes(WishedGraph *graph, bool is_turned)
{
    const int64_t *tails = group_values(graph->group, 0), *heads = group_values(graph->group, 1);

    memset(graph->first, NONE, (size_t)graph->vertices * sizeof *graph->first);
    for (int row = 0; row < graph->count; row++) {
        int from = wished_graph_vertex(graph, tails[row]),
            to = wished_graph_vertex(graph, heads[row]);
        Wire wish = is_turned && from > to ? (Wire){to, from, row} : (Wire){from, to, row};
        graph->wishes[row] = wish;
        for (int end = 2 * row; end < 2 * row + 2; end++) {
            int *first = &graph->first[end % 2 ? wish.to : wish.from];
            graph->next[end] = *first;
            *first = end;
        }
    }
}

/* Lists the ranks breadth first. Where edges must lead forwards, a vertex waits for all that lead
 * to it, unless a cycle leaves no such vertex. */
static void list_ranks(WishedGraph *graph, int start)
{
    int *waiting = vertex_array(graph), *is_listed = vertex_array(graph), listed = 0, at = 0;

    for (int row = 0; row < graph->count && graph->is_forward; row++)
        waiting[graph->wishes[row].to]++;
    for (int step = 0; step < 2 * graph->vertices; step++) {
        int root = (start + step) % graph->vertices;
        if (is_listed[root] || (waiting[root] > 0 && step < graph->vertices))
            continue;
        for (is_listed[graph->ranks[listed++] = root] = true; at < listed; at++)
            for (int end = graph->first[graph->ranks[at]]; end != NONE; end = graph->next[end]) {
                int other = end % 2 ? graph->wishes[end / 2].from : graph->wishes[end / 2].to;
                if (!(end % 2 && graph->is_forward) && --waiting[other] <= 0 && !is_listed[other])
                    is_listed[graph->ranks[listed++] = other] = true;
            }
    }
}

void wished_graph_read(WishedGraph *graph, const Group *group, const Numbers *named)
{
    const Property *rule = group->property;
    bool is_directed = rule->edges & EDGES_DIRECTED;

    graph->group = group;
    graph->count = group_size(group);
    graph->order = graph_order(group->instance->description, rule);
    graph->is_forward = is_directed && (graph->order || (rule->edges & EDGES_ACYCLIC));
    find_labels(
        graph,
        (Interval){evaluate(group->evaluator, rule->low), evaluate(group->evaluator, rule->high)},
        named);
    graph->vertices = (int)graph->labels.count;
    graph->wishes = arena_allocate(&graph->arena, (size_t)graph->count, sizeof(Wire));
    graph->next = arena_allocate(&graph->arena, 2 * (size_t)graph->count, sizeof(int));
    graph->first = vertex_array(graph);
    graph->ranks = vertex_array(graph);
    graph->vertex_at = vertex_array(graph);
    for (int i = 0; i < graph->vertices; i++)
        graph->ranks[i] = graph->vertex_at[i] =
            is_directed && graph->order < 0 ? graph->vertices - 1 - i : i;
    if (!is_directed || !graph->order) {
        link_wishes(graph, false);
        list_ranks(graph, named->count ? rank_of(graph, named->items[0]) : 0);
    }
    for (int vertex = 0; vertex < graph->vertices; vertex++)
        graph->vertex_at[graph->ranks[vertex]] = vertex;
    link_wishes(graph, graph->is_forward);
}

void wished_graph_swap(WishedGraph *graph, int a, int b)
{
    int rank = graph->ranks[a];

    if (a == b || (graph->is_forward && graph->order))
        return;
    graph->vertex_at[graph->ranks[a] = graph->ranks[b]] = a;
    graph->vertex_at[graph->ranks[b] = rank] = b;
    link_wishes(graph, graph->is_forward);
}

void wished_graph_write(const WishedGraph *graph, const Wiring *wiring)
{
    AUTO(Text) is_kept = allocate((size_t)graph->count, 1);
    int64_t *tails = group_values(graph->group, 0), *heads = group_values(graph->group, 1);
    Numbers free_rows = {0};

    FOR_EACH (wire, &wiring->made)
        if (wire->row != NONE)
            is_kept[wire->row] = true;
    for (int row = 0; row < graph->count; row++)
        if (!is_kept[row])
            PUSH(&free_rows, row);
    kit_shuffle(wiring->random, free_rows.items, free_rows.count, sizeof *free_rows.items);
    for (size_t i = 0, taken = 0; i < wiring->made.count; i++) {
        Wire wire = wiring->made.items[i];
        bool is_new = wire.row == NONE && taken < free_rows.count;
        int64_t row = is_new ? free_rows.items[taken++] : wire.row,
                from = graph->labels.items[graph->ranks[wire.from]],
                to = graph->labels.items[graph->ranks[wire.to]];
        bool is_turned = graph->order ? (from > to) == (graph->order > 0)
                                      : is_new && !(wiring->flags & EDGES_DIRECTED) &&
                                            kit_chance(wiring->random, 50);
        tails[row] = is_turned ? to : from;
        heads[row] = is_turned ? from : to;
    }
    free(free_rows.items);
}
