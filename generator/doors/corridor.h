/* Puzzles written as one row, then stretched along the only way through a larger map. */
#ifndef DOORS_CORRIDOR_H
#define DOORS_CORRIDOR_H

#include "map.h"

typedef struct {
    KitGrid map;
    int *cells; /* Indices into the map, in walking order. No two touch unless consecutive. */
    int length;
} DoorsCorridor;

/* The shortest way over a map of floor and walls, from its first cell to its last floor. */
DoorsCorridor doors_corridor(KitGrid map);
/* Walls up every cell that is not on the corridor. */
void doors_isolate(DoorsCorridor corridor);

/* A script is a row of map letters, in which a space stands for any amount of floor, even none.
 * Letters with no space between them stay neighbours, and get no side passage to step into. */
void doors_lay_script(KitRandom *random, DoorsCorridor corridor, const char *script);
/* A maze with the script laid through it; a single row where the size allows no such maze. */
KitGrid doors_scripted_maze(const KitRequest *request, const char *script);

#endif
