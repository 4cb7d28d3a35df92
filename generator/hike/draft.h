/* The steps from which the families build their maps. */
#ifndef HIKE_DRAFT_H
#define HIKE_DRAFT_H

#include "map.h"

/* An option that must lie from low to high. */
int hike_option(const KitRequest *request, const char *name, int fallback, int low, int high);
/* The longest side that the request's size allows. */
int hike_longest_side(const KitRequest *request, int shortest);
/* Forest with two openings. Takes the options rows= and columns=, which default to the arguments.
 */
KitGrid hike_forest(const KitRequest *request, int rows, int columns);
/* Likewise, with sides that follow the request's size. */
KitGrid hike_blank(const KitRequest *request, int shortest);
void hike_set_openings(KitGrid map, int start_column, int end_column);
/* Carves straight paths that cross, and joins the openings to them. A small map gets fewer. */
void hike_carve_lattice(KitRandom *random, KitGrid map, int horizontals, int verticals);
/* Winds the corridors, from not at all to as far as they go. */
void hike_meander(KitRandom *random, KitGrid map);
/* Adds slopes and prints the map. Takes slopes=, the percentage of corridors that get one, which
 * is drawn from `fewest` to 100. */
void hike_finish(const KitRequest *request, KitGrid map, int fewest);

#endif
