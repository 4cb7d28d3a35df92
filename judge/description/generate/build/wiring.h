/* A graph that is put together edge by edge, and takes only those that keep its rules. */
#pragma once

#include "description/key_set.h"
#include "description/model.h"
#include "gauntlet/kit.h"

typedef struct {
    int from, to;
    int row; /* Of the wish that it came from, or NONE. */
} Wire;

typedef struct {
    KitRandom *random;
    int vertices, count; /* It is to have so many edges. */
    unsigned flags;      /* EDGES_ */
    bool is_forward;     /* Edges lead only to later vertices. */
    int most_degree;     /* Or 0 for no limit. */
    /* Or NULL. While it is set, no edge leads to a higher level. */
    const int *levels;

    ARRAY(Wire) made;
    int parts;
    int *degrees;
    int *leaders; /* A leader has minus its part's size. */
    bool *is_odd; /* Whether a vertex is on the other side than the one above it. */
    KeySet pairs;
} Wiring;

/* Takes away all edges. Call it once the first fields are set. */
void wiring_clear(Wiring *wiring);
void wiring_free(Wiring *wiring);
DEFINE_AUTO(Wiring, wiring_free)

bool wiring_has(const Wiring *wiring, int from, int to);
/* Takes the edge if it keeps the rules and leaves enough edges to connect the graph. */
bool wiring_add(Wiring *wiring, Wire wire);
/* Adds edges, short ones first, until it has them all. False if they are not found. */
bool wiring_complete(Wiring *wiring);
/* Joins each vertex to its nearest neighbours around a ring, which fills every degree. */
void wiring_lay_rings(Wiring *wiring);
