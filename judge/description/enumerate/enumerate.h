/* Counting through a description's small inputs: all the valid ones of a box, then those of the
 * next larger box that are new. The order depends on nothing but the description. */
#pragma once

#include "description/enumerate/walk.h"

/* No box is begun that seems to have more inputs. */
enum { MOST_IN_A_BOX = 3000000 };
enum { BOX_SERIES = 6 };

/* Boxes that grow in one way, such as longer arrays of two values. */
typedef struct {
    int step;
    bool has_ended;
    InputBox box; /* Its next, if that has been made. */
    Numbers last; /* The values of that box's latest input, until it is finished. */
    WalkEstimate estimate;
    int64_t credit; /* The work that it may still do without finding an input. */
} Series;

typedef struct {
    InputBox box;
    bool adds_inputs; /* It has some that no box before it had. */
    bool is_outgrown;
} FinishedBox;

typedef struct {
    BoxMaker maker;
    Itinerary itinerary;
    Series series[BOX_SERIES];
    Series *current; /* Or NULL, between boxes. */
    Walk walk;
    ARRAY(FinishedBox) finished;
    int64_t count;    /* Of the inputs so far. */
    bool is_complete; /* They are all that the description allows. */
} Enumeration;

Enumeration *enumeration_new(const FillPlan *plan);
void enumeration_free(Enumeration *self);
/* The next input, which lasts until the one after it; or NULL if no box is left. No input comes
 * twice. A box is `finished` by the call after its last. */
const Instance *enumeration_next(Enumeration *self);
/* About how many inputs the description allows; INFINITY if they cannot be counted through. */
double enumeration_estimate_all(const FillPlan *plan);
