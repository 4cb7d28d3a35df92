/* Whether a map is valid, and what it exercises. */
#include "map.h"
#include "roles.h"
#include "search.h"

void doors_validate(KitReader *in)
{
    doors_read_map(in);
}

static int most_door_sets(KitGrid map, const DoorsSearch *search)
{
    int *entries = kit_alloc((size_t)map.rows * (size_t)map.columns, sizeof *entries);
    int most = 0;

    for (int i = 0; i < search->states; i++) {
        int count = ++entries[doors_searched_state(search, i).cell];
        most = count > most ? count : most;
    }
    return most;
}

/* The most states that wait in the queue at once. */
static int widest_frontier(const DoorsSearch *search)
{
    int most = 1;

    for (int i = 1; i < search->states; i++)
        most = i - search->parent[i] > most ? i - search->parent[i] : most;
    return most;
}

void doors_measure(KitReader *in, FILE *out)
{
    KitGrid map = doors_read_map(in);
    DoorsSearch search;
    doors_search(map, &search);

    kit_feature_within(out, "rows", map.rows, 1, DOORS_MAX_SIDE);
    kit_feature_within(out, "columns", map.columns, 1, DOORS_MAX_SIDE);
    kit_feature(out, "answer", search.moves);
    kit_feature(out, "states", search.states);
    kit_feature(out, "frontier", widest_frontier(&search));
    kit_feature(out, "door-sets", most_door_sets(map, &search));
    kit_feature(out, "flips", doors_route_flips(doors_route(&search)));
    kit_feature(out, "doors", kit_grid_count(map, DOORS_DOORS));
    kit_feature(out, "switches", kit_grid_count(map, DOORS_SWITCHES));
}
