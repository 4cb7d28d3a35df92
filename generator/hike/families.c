#include "families.h"
#include "roles.h"

const KitFamily hike_families[] = {
    {"random", hike_random},       {"puzzle", hike_puzzle},     {"skips", hike_skips},
    {"lattice", hike_lattice},     {"cycles", hike_cycles},     {"openings", hike_openings},
    {"narrow", hike_narrow},       {"parallel", hike_parallel}, {"adjacent", hike_adjacent},
    {"dead-ends", hike_dead_ends}, {"rings", hike_rings},       {"crowded", hike_crowded},
    {"maze", hike_maze},           {"arrows", hike_arrows},     {"cut", hike_cut},
    {"uphill", hike_uphill},       {"longest", hike_longest},   {0},
};
