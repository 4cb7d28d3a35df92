/* The kinds of problem. Code asks for a kind's properties, never for its name. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *name; /* In shards. */
    /* The checker runs beside the program and talks to it, so a problem must have one. */
    bool converses;
    /* A run turns an input into one output, which can be made again, shown and compared with an
     * answer. Without one, a problem needs no reference, and its answers may be empty. */
    bool has_output;
    const char *icpc_type; /* What the package format calls it, or NULL. */
} ProblemKind;

enum { KIND_BATCH, KIND_INTERACTIVE, KIND_MULTI_PASS, KIND_COUNT };

extern const ProblemKind PROBLEM_KINDS[KIND_COUNT];

/* NULL if there is none of that name. */
const ProblemKind *problem_kind_named(const char *name);
