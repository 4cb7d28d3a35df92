/* A layout as a flat list of moves, with what can be judged after each value. */
#pragma once

#include "description/instance.h"

typedef struct {
    enum {
        MOVE_VALUE,
        MOVE_FIRST_ROW, /* It jumps past the rows if there are none. */
        MOVE_NEXT_ROW,  /* It jumps back if there is another. */
        MOVE_END_LINE   /* Only for a line that has to do with a multiset. */
    } kind;
    int index; /* Of the variable or the scope. */
    int target;
} Move;

/* A rule that is judged in all its rows within the current row of `around`. */
typedef struct {
    const Expression *test;
    int around;
    bool has_memos;
} EarlyRule;

typedef struct {
    ARRAY(EarlyRule) rules;     /* Those whose last variable it is. */
    ARRAY(Property) properties; /* The same, of those that hold for every start of a valid array. */
    const Property *diagonal;   /* That sets some of its values; or NULL. */
} Stop;

typedef struct {
    const Description *description;
    ARRAY(Move) moves;
    Stop stops[MOST_VARIABLES];
    bool has_open_rows;
} Itinerary;

void itinerary_make(Itinerary *itinerary, const Description *description);
void itinerary_free(Itinerary *itinerary);
