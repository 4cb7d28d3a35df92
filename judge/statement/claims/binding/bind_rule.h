/* What the steps of binding share. */
#pragma once

#include "statement/claims/binding/bind_name.h"

/* The letter runs from `low` to `high`, which are in the layout's names. */
typedef struct {
    const char *letter, *low, *high;
    bool is_shared; /* By two letters, as in 1 <= i < j <= n. */
} PositionRange;

typedef struct {
    const Layout *layout;
    Passage passage;
    Arena *arena;
    ARRAY(PositionRange) ranges;
    const char *pairs; /* The sign of i != j, i < j or i == j; or NULL. */
    const char *kind;  /* Of query; or NULL. */
    Words exception;   /* The opposite of the condition; or none. */
} Binder;

/* A rule with one value chosen for each name. */
typedef struct {
    Words words;
    Binding *bindings; /* For each word. Its field is NULL unless the word names a value. */
} BoundRule;
