#include "description/instance.h"

Instance instance_new(const Description *description)
{
    Instance instance = {description, allocate((size_t)description->scope_count, sizeof(Rows)),
                         allocate((size_t)description->variable_count, sizeof(Numbers)),
                         .big_texts = {0}};

    instance_add_rows(&instance, ROOT, 1);
    return instance;
}

#define DUPLICATE(array)                                                                    \
    ((array)->items = (array)->count                                                        \
                          ? memcpy(allocate((array)->count, sizeof *(array)->items),        \
                                   (array)->items, (array)->count * sizeof *(array)->items) \
                          : NULL,                                                           \
     (array)->capacity = (array)->count)

Instance instance_copy(const Instance *instance)
{
    const Description *description = instance->description;
    Instance copy = {description, allocate((size_t)description->scope_count, sizeof(Rows)),
                     allocate((size_t)description->variable_count, sizeof(Numbers)),
                     .big_ends = instance->big_ends};

    for (int i = 0; i < description->scope_count; i++) {
        copy.rows[i] = instance->rows[i];
        DUPLICATE(&copy.rows[i].parents);
        DUPLICATE(&copy.rows[i].starts);
    }
    for (int i = 0; i < description->variable_count; i++) {
        copy.columns[i] = instance->columns[i];
        DUPLICATE(&copy.columns[i]);
    }
    DUPLICATE(&copy.big_ends);
    if (instance->big_texts.length)
        buf_set(&copy.big_texts, buf_view(&instance->big_texts));
    return copy;
}

void instance_free(Instance *instance)
{
    for (int i = 0; instance->rows && i < instance->description->scope_count; i++) {
        free(instance->rows[i].parents.items);
        free(instance->rows[i].starts.items);
    }
    for (int i = 0; instance->columns && i < instance->description->variable_count; i++)
        free(instance->columns[i].items);
    free(instance->rows);
    free(instance->columns);
    buf_free(&instance->big_texts);
    free(instance->big_ends.items);
    *instance = (Instance){0};
}

Span instance_within(const Instance *instance, int scope, int outer, int outer_row)
{
    if (scope == outer)
        return (Span){outer_row, outer_row + 1};
    Span parents =
        instance_within(instance, instance->description->scopes[scope].parent, outer, outer_row);
    return (Span){instance_children(instance, scope, parents.first).first,
                  instance_children(instance, scope, parents.end).first};
}

int instance_outer_row(const Instance *instance, int scope, int row, int outer)
{
    for (; scope != outer; scope = instance->description->scopes[scope].parent)
        row = instance->rows[scope].parents.items[row];
    return row;
}

void instance_add_rows(Instance *instance, int scope, int count)
{
    Rows *rows = &instance->rows[scope];
    int32_t parent = (int32_t)rows->starts.count;

    PUSH(&rows->starts, (int32_t)rows->parents.count);
    if (rows->parents.count + (size_t)count > rows->parents.capacity)
        rows->parents.items = make_room(rows->parents.items, &rows->parents.capacity,
                                        rows->parents.count + (size_t)count, sizeof(int32_t));
    while (count--)
        rows->parents.items[rows->parents.count++] = parent;
}

static void select_columns(Instance *instance, int scope, const Numbers *chosen)
{
    for (int variable = 0; variable < instance->description->variable_count; variable++) {
        Numbers *column = &instance->columns[variable];
        if (instance->description->variables[variable].scope != scope)
            continue;
        Numbers selected = {allocate(chosen->count, sizeof(int64_t)), chosen->count, chosen->count};
        for (size_t i = 0; i < chosen->count; i++)
            selected.items[i] = column->items[chosen->items[i]];
        free(column->items);
        *column = selected;
    }
}

static void replace_rows(Instance *instance, int scope, const Numbers *counts)
{
    instance->rows[scope].parents.count = instance->rows[scope].starts.count = 0;
    FOR_EACH (count, counts)
        instance_add_rows(instance, scope, (int)*count);
}

static void select_within(Instance *instance, int scope, const Numbers *chosen)
{
    select_columns(instance, scope, chosen);
    for (int child = scope + 1; child < instance->description->scope_count; child++) {
        Numbers rows = {0}, counts = {0};
        if (instance->description->scopes[child].parent != scope)
            continue;
        FOR_EACH (row, chosen) {
            Span span = instance_children(instance, child, (int)*row);
            PUSH(&counts, span.end - span.first);
            while (span.first < span.end)
                PUSH(&rows, span.first++);
        }
        replace_rows(instance, child, &counts);
        select_within(instance, child, &rows);
        free(rows.items);
        free(counts.items);
    }
}

void instance_select(Instance *instance, int scope, const Numbers *chosen)
{
    const Rows *rows = &instance->rows[scope];
    Numbers counts = {allocate(rows->starts.count, sizeof(int64_t)), rows->starts.count, 0};

    FOR_EACH (row, chosen)
        counts.items[rows->parents.items[*row]]++;
    replace_rows(instance, scope, &counts);
    free(counts.items);
    select_within(instance, scope, chosen);
}
