/* What the generator works out once about a description: what each variable is for, and which rules
 * to consult for it. */
#pragma once

#include "description/generate/shapes/shape.h"
#include "description/model.h"

typedef ARRAY(const Rule *) RuleList;

/* A rule as the mender sees it. */
typedef struct {
    const Rule *rule;
    int last_scope; /* It can be tested once this one is filled. */
    bool is_bound;  /* A < or <= with no aggregate or element in it. */
} Guard;

typedef ARRAY(Guard) Guards;

/* A sum that a rule limits and that is shared out as the rows are filled, seen from one of the
 * scopes that it runs over. Other sums are left to the mender. */
typedef struct {
    const Rule *rule;
    const Expression *sum, *term; /* The term is what one row of that scope adds. */
} LimitedSum;

typedef struct {
    bool is_size;   /* It decides how large the input is. */
    bool is_limit;  /* It bounds values further in. */
    bool is_linked; /* Its range changes from row to row. */
    bool is_deep;   /* The scopes within its own depend on it. */
    bool is_parent; /* In a rooted tree: it is bounded by its position, or a rule says so. */
    int indexes;    /* The size that it is a position or a vertex of, or NONE. */
    int follows;    /* The earlier variable of its row that it may not be below, or NONE. */
    bool is_followed;
    RuleList closing; /* To test once it has its value. */

    /* For the mender. */
    Guards guards; /* The rules to test when it moves. */
    int reach;     /* From how many rows away rules see it: 1 for a[i - 1]. */
    const Property *order, *distinct, *tuple; /* The last is one such as distinct(x, y). Or NULL. */
} VariablePlan;

typedef struct {
    ARRAY(int) order; /* Of its variables. */
    RuleList links;   /* That tie a row's variables to each other or to its position. */
    RuleList mended;  /* That the mender sees to once this scope is filled. */
    Mask movable;     /* What it may change then. */
    ARRAY(LimitedSum) budgets;
    int context;      /* Its ranges are the same for all rows within one row of this scope. */
    int batch;        /* One shape is drawn for all rows within one row of this. */
    bool is_memoized; /* Whether a value leaves room further in depends on nothing else in the row.
                       */
    bool is_loose; /* It has no sizes, sums or positions, and nothing further in depends on it. */
} ScopePlan;

typedef struct FillPlan {
    const Description *description;
    VariablePlan variables[MOST_VARIABLES];
    ScopePlan scopes[MOST_SCOPES];
    int tests;       /* The outermost repetition whose rows have sizes of their own, or NONE. */
    int tests_count; /* The variable that counts them, or NONE. */
    bool has_whole_tests;     /* They are more than one line each. */
    const Property *graph;    /* The first, or NULL. */
    const Shape *rule_shapes; /* The table of those that its rules bring. */
    unsigned aspects;         /* A bit for each that applies. */
    unsigned offers;          /* The HAS_ flags that hold. */
    int64_t largest;          /* The widest range of a size; 0 if there is none. */
    int64_t reaches[101];     /* For each size up to 100, how much of that range it allows. */
    Guards guards;            /* All rules but constant bounds. */
    Mask built;               /* The variables that a builder makes, such as the ends of edges. */
    Mask summed;              /* Those in the terms of sums and counts that the mender sees to. */
} FillPlan;
