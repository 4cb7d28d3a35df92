/* Backtracking through the inputs of one box. */
#pragma once

#include "description/enumerate/input_box.h"
#include "description/enumerate/itinerary.h"
#include "description/evaluate.h"

enum { MOST_EARLIER_BOXES = 64 };

/* The inputs that have come before: those of a box, up to the last if it was given up. */
typedef struct {
    const InputBox *box;
    const Numbers *last; /* Its slots' values; or NULL. */
} EarlierBox;

/* A bit for each earlier box. */
typedef struct {
    uint64_t within; /* It has an input that starts with these values. */
    uint64_t tied;   /* They are those of its last input. */
} EarlierBits;

/* One value of the input, and all that is needed to give it another. */
typedef struct {
    int move, row;
    int64_t choice, choices, value;
    bool is_on_diagonal;
    /* As they were before it. */
    size_t opened, big_values;
    int64_t lines;
    EarlierBits earlier;
} Slot;

typedef struct {
    const Itinerary *itinerary;
    const InputBox *box;
    EarlierBox earlier_boxes[MOST_EARLIER_BOXES];
    Instance instance;
    Evaluator place, judge; /* At the row that is being filled, and at any. */
    ARRAY(Slot) slots;
    ARRAY(int) opened; /* The scopes that have been given rows, in that order. */
    int64_t lines;
    EarlierBits earlier; /* For the values so far. */
    bool has_started;
    int64_t work; /* In values that were tried, about. */
} Walk;

typedef enum {
    WALK_FILLED, /* The instance is in the box, and no rule has objected yet. */
    WALK_ENDED,
    WALK_STUCK, /* The work is used up, or an input of the box is too long. */
    /* Only within the walk. */
    WALK_GOES_ON,
    WALK_DEAD_END
} WalkResult;

typedef struct {
    double inputs, work;
    int64_t spent; /* On the estimate itself. */
} WalkEstimate;

/* The walk may not be moved afterwards. */
void walk_start(Walk *walk, const Itinerary *itinerary, const InputBox *box);
/* Before the first step, for up to MOST_EARLIER_BOXES. */
void walk_add_earlier(Walk *walk, EarlierBox earlier);
WalkResult walk_next(Walk *walk, int64_t most_work);
/* The validator's word on an instance that has been filled. */
bool walk_is_valid(Walk *walk);
void walk_free(Walk *walk);
DEFINE_AUTO(Walk, walk_free)

/* Of a whole walk, from a few random ways down. It is the same each time. */
WalkEstimate walk_estimate(const Itinerary *itinerary, const InputBox *box);
