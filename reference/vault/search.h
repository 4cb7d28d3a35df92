/* The reference solution: a depth-first search over every walk. A route is a walk that has
 * entered the vault. */
#ifndef VAULT_SEARCH_H
#define VAULT_SEARCH_H

#include "passcode.h"

typedef struct {
    int walks;             /* Finished or not, the one without moves included. */
    int routes;            /* The finished ones. */
    int shortest, longest; /* Moves of a route, or -1. */
    int ties;              /* Routes of the shortest length. */
    int deepest;           /* Moves of the longest walk, finished or not. */
    int width;             /* The most walks of one length. */
    int near_walks;        /* No longer than the shortest route: a breadth-first search's work. */
} VaultFacts;

/* Start with a zeroed one. It keeps its kit memory from one search to the next. */
typedef struct {
    VaultFacts facts;
    char *shortest_route, *longest_route; /* Of equals, the first in the order U, D, L, R. */

    struct VaultLevel *levels;
    int capacity;
} VaultSearch;

/* Returns false, with the search unfinished, if the passcode allows more than most_walks. */
bool vault_search(VaultSearch *search, const char *passcode, int most_walks);
/* Reads a passcode and searches it. Rejects the input if it allows too many walks. */
const char *vault_read_and_search(KitReader *in, VaultSearch *search);

#endif
