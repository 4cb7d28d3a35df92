/* Which values a name of the statement may mean, and how their elements are numbered. */
#pragma once

#include "statement/layout/layout.h"

enum { MOST_DIMENSIONS = 10 };

/* A value, and the subscripts that pick its elements: the i and the j of a_{i,j}. */
typedef struct {
    Field *field;
    Strings indices;
} Binding;

typedef ARRAY(Binding) Bindings;

/* An array, or a repetition around a value. */
typedef struct {
    const char *count;
    int shift;
    bool is_tests;
} Dimension;

/* The outermost first. */
typedef struct {
    Dimension items[MOST_DIMENSIONS];
    size_t count;
    size_t own; /* How many of them lie within one test. */
} Dimensions;

Bindings bindings_of(const Layout *layout, Passage passage, const Word *name, Arena *arena);
/* The same as values only. */
Fields bind_name(const Layout *layout, Passage passage, const Word *name, Arena *arena);

Dimensions field_dimensions(const Field *field);
/* Whether the last subscript picks a letter of a string. */
bool binding_is_letter(const Binding *binding);
/* Whether it is a letter that runs over positions, as i does. */
bool bind_is_index(const Layout *layout, const char *text);
/* The line of `one of`, or the `if` block, that holds the value; or NULL. */
const Part *field_branch(const Field *field);
