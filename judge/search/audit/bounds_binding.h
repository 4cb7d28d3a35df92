/* Which value of a layout each name in a statement's formulas stands for. */
#pragma once

#include "description/instance.h"
#include "statement/reading/formulas.h"

typedef ARRAY(Instance) Instances;

typedef struct {
    int *variables; /* For each name; NONE where that is in doubt. */
    bool is_whole; /* Every number of the layout has a name, and every name with a bound a value. */
} NameBinding;

/* The examples are stored inputs, read by the layout, which `has_own_names` if it was read from the
 * statement. The result lives in the arena. */
NameBinding names_bind(const Formulas *formulas, const Description *layout, bool has_own_names,
                       const Instances *examples, Arena *arena);
/* A rule's text in the layout's names; NULL if it has a name that is not bound. */
const char *names_translate(const char *text, const Formulas *formulas, const NameBinding *binding,
                            const Description *layout, Arena *arena);
