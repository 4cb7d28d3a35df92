/* The reference solution: a breadth-first search over (cell, set of open colours). */
#ifndef DOORS_SEARCH_H
#define DOORS_SEARCH_H

#include "map.h"

enum {
    DOORS_DOOR_SETS = 1 << DOORS_COLOURS,
    DOORS_MAX_STATES = DOORS_MAX_SIDE * DOORS_MAX_SIDE * DOORS_DOOR_SETS,
};

typedef struct {
    int cell;      /* An index into the map's cells. */
    unsigned open; /* Bit 0 for A, 1 for B, 2 for C, after any flip in this cell. */
} DoorsState;

/* Needs no initialising: a search touches only as much of it as its map has states. */
typedef struct {
    int moves;  /* -1 if there is no route. */
    int states; /* Taken from the queue, up to and including the exit. */

    int columns;
    uint16_t queue[DOORS_MAX_STATES];
    uint16_t parent[DOORS_MAX_STATES]; /* The place in the queue that each entry came from. */
} DoorsSearch;

typedef struct {
    DoorsState *states; /* From S to E. */
    int length;         /* 0 if there is no route. */
} DoorsRoute;

/* The map must be valid. */
void doors_search(KitGrid map, DoorsSearch *search);
/* The states in the order searched, for an index below search->states. */
DoorsState doors_searched_state(const DoorsSearch *search, int index);
DoorsRoute doors_route(const DoorsSearch *search);
int doors_route_flips(DoorsRoute route);

#endif
