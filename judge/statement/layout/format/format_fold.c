/* Dots stand between two groups of nodes that are alike but for their indices. The group before
 * them is followed back to its first occurrence and the one behind them on to its last, and the
 * indices in which those two differ give the count. Lines are folded in the same way as values,
 * the narrowest groups first, so that rows within rows are folded from the inside. */
#include "statement/layout/format/format_fold.h"

#include "statement/layout/format/format_index.h"

enum { WIDEST_GROUP = 12 };

/* How the indices change from one group to another. */
typedef struct {
    const char *from;
    const char *distance; /* NULL if none changes. */
    const char *product;  /* Of the counts of the first value that changes. */
    bool is_uneven;       /* They change by different amounts, or two change in one value. */
} Change;

static bool have_one_shape(const Node *a, const Node *b, size_t width)
{
    for (; width--; a++, b++)
        if (a->kind != b->kind || a->kind == NODE_DOTS || a->index_count != b->index_count ||
            (a->text && strcmp(a->text, b->text) != 0) || a->nodes.count != b->nodes.count ||
            !have_one_shape(a->nodes.items, b->nodes.items, a->nodes.count))
            return false;
    return true;
}

static void note_change(const Node *a, const Node *b, size_t width, Arena *arena, Change *change)
{
    for (; width--; a++, b++) {
        bool is_first = !change->distance, has_changed = false;
        for (int i = 0; i < a->index_count; i++) {
            if (!strcmp(a->indices[i], b->indices[i]))
                continue;
            const char *distance = index_add(b->indices[i], -1, a->indices[i], arena);
            const char *count = index_add(distance, 1, "1", arena);
            if (!change->distance)
                *change = (Change){a->indices[i], distance, count, false};
            else if (is_first)
                change->product =
                    arena_keep(arena, text_format(strchr(change->product, ' ') || strchr(count, ' ')
                                                      ? "(%s) * (%s)"
                                                      : "%s * %s",
                                                  change->product, count));
            change->is_uneven |= has_changed || strcmp(distance, change->distance) != 0;
            has_changed = true;
        }
        note_change(a->nodes.items, b->nodes.items, a->nodes.count, arena, change);
    }
}

/* It has no distance if the groups differ in more than their indices. */
static Change change_between(const Node *a, const Node *b, size_t width, Arena *arena)
{
    Change change = {0};

    if (have_one_shape(a, b, width))
        note_change(a, b, width, arena, &change);
    return change;
}

static bool is_step(const Node *a, const Node *b, size_t width, const char *step, Arena *arena)
{
    Change change = change_between(a, b, width, arena);

    return change.distance && !change.is_uneven && !strcmp(change.distance, step);
}

/* The count of a run in row i, from those in the first and the last row; or NULL. */
static const char *count_in_any_row(const char *first, const char *last, const Change *change,
                                    Arena *arena)
{
    static const int slopes[] = {1, -1, 2, -2};
    const char *growth = index_add(last, -1, first, arena), *any = index_of_any_row(last, arena);

    if (!strcmp(growth, "0"))
        return first;
    if (!strcmp(index_of_any_row(first, arena), any))
        return any;
    for (size_t i = 0; i < COUNT(slopes); i++)
        if (!strcmp(index_add(growth, -slopes[i], change->distance, arena), "0"))
            return index_add(first, slopes[i], "i - 1", arena);
    return NULL;
}

/* What two groups of one shape have in common. */
static bool merge(const Folding *folding, const Node *a, const Node *b, size_t width,
                  const Change *change, Nodes *merged)
{
    for (; width--; a++, b++) {
        Node node = *a;
        node.nodes = (Nodes){0};
        node.is_letters |= b->is_letters;
        for (int i = 0; i < a->index_count; i++)
            if (strcmp(a->indices[i], b->indices[i]) != 0)
                node.indices[i] = "";
        if (a->kind == NODE_RUN)
            node.count = count_in_any_row(a->count, b->count, change, folding->arena);
        if (a->kind == NODE_RUN && !node.count && !folding->is_loose)
            return false;
        node.count = node.count ? node.count : a->count;
        if (!merge(folding, a->nodes.items, b->nodes.items, a->nodes.count, change, &node.nodes))
            return false;
        ARENA_PUSH(folding->arena, merged, node);
    }
    return true;
}

static void replace(Nodes *nodes, size_t first, size_t end, Node run)
{
    nodes->items[first] = run;
    memmove(nodes->items + first + 1, nodes->items + end, (nodes->count - end) * sizeof run);
    nodes->count -= end - first - 1;
}

static bool falls(const Change *change)
{
    return *change->distance == '-' || (is_digit(*change->distance) && !is_digit(*change->from) &&
                                        strstr(change->distance, " - "));
}

/* Makes one run of the groups from the one at `first` to the one at `last`. */
static bool make_run(const Folding *folding, Nodes *nodes, size_t first, size_t last, size_t width)
{
    const Node *a = &nodes->items[first], *b = &nodes->items[last];
    Change change = change_between(a, b, width, folding->arena);
    Node run = {
        NODE_RUN, .count = change.product, .is_attached = a->is_attached, .mention = a->mention,
        .is_letters = a[width].is_attached && (b->is_attached || a[width].kind != NODE_DOTS)};
    int from;

    if (!change.distance || (change.is_uneven && !folding->is_loose) ||
        !merge(folding, a, b, width, &change, &run.nodes))
        return false;
    if ((run.is_backward = falls(&change)))
        run.count = index_add("1", -1, change.distance, folding->arena);
    else if (index_is_number(change.from, &from))
        run.index_shift = from - 1;
    if (a->mention.sentence == b->mention.sentence)
        run.mention.end = b[width - 1].mention.end;
    replace(nodes, first, last + width, run);
    return true;
}

static bool goes_on(const Folding *folding, const Node *a, size_t width, const char *step)
{
    return folding->is_loose ? have_one_shape(a, a + width, width)
                             : is_step(a, a + width, width, step, folding->arena);
}

static bool fold_dots_at(const Folding *folding, Nodes *nodes, size_t at, size_t width)
{
    const Node *items = nodes->items;
    size_t first = at - width, last = at + 1;

    if (last + width > nodes->count)
        return false;
    Change change = change_between(items + first, items + last, width, folding->arena);
    if (!change.distance)
        return false;
    const char *step = falls(&change) ? "-1" : "1";
    while (first >= width && goes_on(folding, items + first - width, width, step))
        first -= width;
    for (size_t next; (next = last + width) + width <= nodes->count;)
        if (goes_on(folding, items + last, width, step))
            last = next;
        else if (folding->is_loose && items[next].kind == NODE_DOTS &&
                 next + width < nodes->count &&
                 have_one_shape(items + last, items + next + 1, width))
            last = next + 1;
        else
            break;
    return make_run(folding, nodes, first, last, width);
}

static bool is_counted_by(const Node *nodes, size_t count, const char *name, Arena *arena)
{
    for (const Node *node = nodes; node < nodes + count; node++) {
        Words words = words_of_formula(str(node->count), arena);
        FOR_EACH (word, &words)
            if (word_is(word, name))
                return true;
        if (is_counted_by(node->nodes.items, node->nodes.count, name, arena))
            return true;
    }
    return false;
}

/* The only single value in the first `end` lines that counts nothing yet; or NULL. */
static const char *spare_value(const Nodes *lines, size_t end, Arena *arena)
{
    const char *spare = NULL;

    for (const Node *line = lines->items; line < lines->items + end; line++)
        FOR_EACH (value, &line->nodes)
            if (value->kind == NODE_VALUE && !value->index_count &&
                !is_counted_by(lines->items, lines->count, value->text, arena)) {
                if (spare)
                    return NULL;
                spare = value->text;
            }
    return spare;
}

static bool are_equal(const Node *a, const Node *b, size_t width, Arena *arena)
{
    return have_one_shape(a, b, width) && !change_between(a, b, width, arena).distance;
}

/* Lines that recur with no index that changes, before the dots or around them. */
static bool fold_equal_lines(const Folding *folding, Nodes *lines, size_t at, size_t width)
{
    const Node *model = lines->items + at - width;
    size_t first = at - width, end = at + 1;
    Arena *arena = folding->arena;

    while (first >= width && are_equal(lines->items + first - width, model, width, arena))
        first -= width;
    if (end + width <= lines->count && are_equal(lines->items + end, model, width, arena))
        end += width;
    Node run = {NODE_RUN, .mention = model->mention};
    if (end - first <= 2 * width || !(run.count = spare_value(lines, first, arena)))
        return false;
    for (size_t i = 0; i < width; i++)
        ARENA_PUSH(arena, &run.nodes, model[i]);
    run.is_tests = first == 1 && end == lines->count && width > 1;
    replace(lines, first, end, run);
    return true;
}

static bool fold_dots(const Folding *folding, Nodes *nodes)
{
    for (size_t width = 1; width <= WIDEST_GROUP; width++)
        for (size_t at = width; at < nodes->count; at++)
            if (nodes->items[at].kind == NODE_DOTS && (fold_dots_at(folding, nodes, at, width) ||
                                                       fold_equal_lines(folding, nodes, at, width)))
                width = 1, at = 0;
    FOR_EACH (node, nodes)
        if (node->kind == NODE_DOTS)
            return false;
    return true;
}

/* Whether the constraints have a letter for an index in which the two values differ. */
static bool is_mentioned(const Folding *folding, const Node *a, const Node *b)
{
    FOR_EACH (value, folding->mentioned)
        for (int i = 0; have_one_shape(a, value, 1) && i < a->index_count; i++)
            if (strcmp(a->indices[i], b->indices[i]) != 0 && !is_digit(*value->indices[i]))
                return true;
    return false;
}

static bool belong_together(const Folding *folding, const Node *a, const Node *b)
{
    return (a->kind == NODE_VALUE && b->is_attached) || node_first(a)->stands_for ||
           folding->written == WRITTEN_TOGETHER ||
           (folding->written == WRITTEN_AS_MENTIONED &&
            is_mentioned(folding, node_first(a), node_first(b)));
}

static void fold_written(const Folding *folding, Nodes *nodes, size_t widest)
{
    for (size_t width = 1; width <= widest; width++)
        for (size_t first = 0; first + 2 * width <= nodes->count; first++) {
            const Node *items = nodes->items;
            size_t last = first;
            while (last + 2 * width <= nodes->count &&
                   is_step(items + last, items + last + width, width, "1", folding->arena))
                last += width;
            if (last > first && !(belong_together(folding, items + first, items + last) &&
                                  make_run(folding, nodes, first, last, width)))
                first = last;
        }
}

/* A run of one value that has the shape of this value and another index besides, or NULL. */
static const Node *run_like(const Nodes *lines, const Node *value)
{
    FOR_EACH (line, lines)
        FOR_EACH (run, &line->nodes)
            if (run->kind == NODE_RUN && run->nodes.count == 1 && value->index_count > 1 &&
                have_one_shape(run->nodes.items, value, 1))
                return run;
    return NULL;
}

/* The short rows of a triangle have no dots, and become runs like those of its long rows. */
static void fold_short_rows(Nodes *lines, Arena *arena)
{
    FOR_EACH (line, lines)
        for (size_t first = 0; first < line->nodes.count; first++) {
            const Node *value = &line->nodes.items[first], *like = run_like(lines, value);
            size_t count = 1;
            int from;
            if (!like)
                continue;
            while (first + count < line->nodes.count && have_one_shape(value, value + count, 1))
                count++;
            Node run = {NODE_RUN, .count = arena_keep(arena, text_format("%zu", count)),
                        .is_letters = like->is_letters, .mention = value->mention};
            ARENA_PUSH(arena, &run.nodes, *value);
            for (int i = 0; i < value->index_count; i++)
                if (!*like->nodes.items->indices[i]) {
                    run.index_shift = index_is_number(value->indices[i], &from) ? from - 1 : 0;
                    run.nodes.items->indices[i] = "";
                }
            replace(&line->nodes, first, first + count, run);
        }
}

bool format_fold(const Folding *folding, const Nodes *lines, Nodes *folded)
{
    *folded = (Nodes){0};
    FOR_EACH (line, lines) {
        Node copy = *line;
        if (line->kind == NODE_DOTS && line > lines->items && line[-1].kind == NODE_DOTS)
            continue;
        copy.nodes = (Nodes){0};
        FOR_EACH (node, &line->nodes)
            ARENA_PUSH(folding->arena, &copy.nodes, *node);
        if (!fold_dots(folding, &copy.nodes))
            return false;
        ARENA_PUSH(folding->arena, folded, copy);
    }
    fold_short_rows(folded, folding->arena);
    FOR_EACH (line, folded)
        fold_written(folding, &line->nodes, 1);
    if (!fold_dots(folding, folded))
        return false;
    fold_written(folding, folded, WIDEST_GROUP);
    return true;
}
