/* An instance that is being filled. */
#pragma once

#include "description/generate/plan.h"
#include "description/generate/shapes/shapes.h"
#include "description/ranges.h"
#include "gauntlet/kit.h"

/* The values that costly shapes have searched for. A larger input gets more searches. */
enum { FEWEST_SEARCHES = 6, MOST_SEARCHES = 200 };

typedef struct {
    Wide values[MOST_SEARCHES];
    const Shape *shapes[MOST_SEARCHES];
    int count;
} FoundValues;

/* Where the mender puts a total that a rule limits. */
typedef enum {
    SPREAD_OUT,
    IN_FEW_ROWS, /* These keep their wishes, and the others give up all that they can. */
    IN_ONE_ROW,  /* Likewise, after one row has risen as far as it can. */
} Concentration;

struct Filler {
    const FillPlan *plan;
    const Description *description;
    Instance *instance;
    KitRandom random;
    Shapes shapes;
    Concentration concentration;
    int size;
    int64_t reach; /* How far above its least value a size may be. */

    const Instance *pattern;      /* Whose values are kept where the rules allow; or NULL. */
    Numbers origins[MOST_SCOPES]; /* For each row, the one in its place in the pattern, or NONE. */

    Evaluator evaluator;
    Ranges ranges;
    Interval hull[MOST_VARIABLES];   /* For all rows of the current batch. */
    Interval values[MOST_VARIABLES]; /* For the current row. */
    Mask wraps;   /* A wish of these that is out of range is taken modulo it, and not to its nearest
                     end. */
    int64_t work; /* Rows that were filled, and values that the mender looked at. */
    bool holds_back; /* A quarter of each sum is left for a later pass to use. */
    int64_t effort;  /* Tries that may still fail. */
    FoundValues found;
};

static inline int64_t *filler_column(const Filler *filler, int variable)
{
    return filler->instance->columns[variable].items;
}

static inline int filler_origin(const Filler *filler, int scope, int row)
{
    return filler->pattern ? (int)filler->origins[scope].items[row] : NONE;
}

static inline int64_t filler_draw(Filler *filler, Interval interval)
{
    return kit_between64(&filler->random, (int64_t)interval.low, (int64_t)interval.high);
}

/* The input's shape of that aspect, or one that is drawn now if it has none. */
const Shape *filler_shape(Filler *filler, Aspect aspect);
/* What the budget's rule lets its sum come to, within the current row of the sum's scope. */
Interval filler_allowed_total(Filler *filler, const LimitedSum *budget);
/* An expression's interval in any input. */
Interval filler_static_range(const Filler *filler, const Expression *expression);
/* Which of its rule's shapes a group gets, by index: the one that the family names, the first if it
 * names only others, or else any. */
int structure_shape(Filler *filler, const Property *property);
