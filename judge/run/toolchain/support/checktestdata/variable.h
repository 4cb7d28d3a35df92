/* A script's variable: a value for each list of indices, of which one is the empty list. */
#pragma once

#include "run/toolchain/support/checktestdata/value.h"

typedef struct {
    Str key; /* Its indices, in one text. */
    Value value;
} Element;

typedef struct {
    char *name;
    Element *plain;            /* The one without indices, or NULL. */
    ARRAY(Element *) elements; /* The others. */
    void *by_key;              /* A search tree of those. */
    void *by_value;            /* A second one, once `variable_holds` has been asked. */
    bool has_values_tree;
} Variable;

typedef ARRAY(Variable *) Variables;

void key_add_index(Buf *key, const Value *index);
/* NULL if it has none there. */
const Value *variable_get(const Variable *variable, Str key);
/* Takes the value. */
void variable_set(Variable *variable, Str key, Value value);
void variable_unset(Variable *variable);
/* Whether one of its elements with indices has that value. */
bool variable_holds(Variable *variable, const Value *value);
/* Whether they all have the same indices, and no two of those give the same row of values. */
bool variables_are_unique(const Variables *variables);
