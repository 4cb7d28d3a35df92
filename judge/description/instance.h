/* One input, as the tables of its description. */
#pragma once

#include "base/memory.h"
#include "description/model.h"

typedef struct {
    ARRAY(int32_t) parents; /* For each row. */
    ARRAY(int32_t) starts;  /* For each row of the parent, its first row here. */
} Rows;

typedef struct {
    const Description *description;
    Rows *rows;       /* For each scope. */
    Numbers *columns; /* For each variable. */
    Buf big_texts;    /* See big_values.h. */
    Numbers big_ends;
} Instance;

typedef struct {
    int first, end;
} Span;

/* With the root's one row, and nothing else. */
Instance instance_new(const Description *description);
Instance instance_copy(const Instance *instance);
void instance_free(Instance *instance);
DEFINE_AUTO(Instance, instance_free)

static inline int instance_count(const Instance *instance, int scope)
{
    return (int)instance->rows[scope].parents.count;
}

/* The scope's rows within one row of its parent. */
static inline Span instance_children(const Instance *instance, int scope, int parent_row)
{
    const Rows *rows = &instance->rows[scope];
    size_t at = (size_t)parent_row;

    return (Span){at < rows->starts.count ? rows->starts.items[at] : (int)rows->parents.count,
                  at + 1 < rows->starts.count ? rows->starts.items[at + 1]
                                              : (int)rows->parents.count};
}

/* The same within a row of any outer scope, or of itself. */
Span instance_within(const Instance *instance, int scope, int outer, int outer_row);
/* The row of the outer scope that holds the row. */
int instance_outer_row(const Instance *instance, int scope, int row, int outer);
/* Gives the parent's next row so many rows. */
void instance_add_rows(Instance *instance, int scope, int count);
/* Replaces the scope's rows with those listed, each with all that is within it. They may repeat,
 * and stay in the order of their parents. */
void instance_select(Instance *instance, int scope, const Numbers *chosen);
