/* The map families. Each takes rows= and columns=, and all but puzzle and skips take slopes=. */
#ifndef HIKE_FAMILIES_H
#define HIKE_FAMILIES_H

#include <gauntlet/kit.h>

/* lattice_families.c */
void hike_puzzle(const KitRequest *request);
void hike_skips(const KitRequest *request);
void hike_lattice(const KitRequest *request);
void hike_cycles(const KitRequest *request);
void hike_openings(const KitRequest *request);
void hike_narrow(const KitRequest *request);

/* shape_families.c */
void hike_parallel(const KitRequest *request);
void hike_adjacent(const KitRequest *request);
void hike_dead_ends(const KitRequest *request);
void hike_rings(const KitRequest *request);
void hike_crowded(const KitRequest *request);
void hike_random(const KitRequest *request);

/* route_families.c */
void hike_maze(const KitRequest *request);
void hike_arrows(const KitRequest *request);
void hike_cut(const KitRequest *request);
void hike_uphill(const KitRequest *request);
void hike_longest(const KitRequest *request);

#endif
