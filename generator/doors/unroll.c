#include "unroll.h"
#include "map.h"
#include "search.h"

#include <string.h>

typedef enum {
    EVERY_STEP,
    FIRST_VISITS,    /* Without the steps that only went back to enter a switch again. */
    SWITCHES_BEHIND, /* The detour to a switch becomes a walk away from the exit. */
    ONE_FLIP_SHORT,  /* Every step but the first flip, which the walker must now make up for. */
    LAYOUTS
} Layout;

/* Searched for only when an edit on the page needs it. */
typedef struct {
    KitGrid map;
    bool through_doors; /* A wrong answer that is too small comes from some such route. */
    bool searched;
    DoorsRoute route;
} LazyRoute;

static DoorsRoute find_route(LazyRoute *lazy)
{
    if (!lazy->searched) {
        KitGrid map = kit_grid_copy(lazy->map);
        for (char *cell = map.cells; lazy->through_doors && *cell; cell++)
            if (doors_is_door(*cell) || doors_is_switch(*cell))
                *cell = '.';
        DoorsSearch search;
        doors_search(map, &search);
        lazy->route = doors_route(&search);
        lazy->searched = true;
    }
    return lazy->route;
}

/* The route's cells that hold one of `kept`, as far as they fit into a row. */
static KitGrid unroll(KitGrid map, DoorsRoute route, const char *kept, Layout layout)
{
    char behind[DOORS_MAX_SIDE] = "", ahead[DOORS_MAX_SIDE] = "";
    bool *visited = kit_alloc((size_t)map.rows * (size_t)map.columns, sizeof *visited);
    bool skip_flip = layout == ONE_FLIP_SHORT;
    int length = 2;

    for (int i = 0; i < route.length && length < DOORS_MAX_SIDE; i++) {
        int cell = route.states[i].cell;
        char letter = map.cells[cell];
        if (visited[cell] || !strchr(kept, letter))
            continue;
        if (skip_flip && doors_is_switch(letter)) {
            skip_flip = false;
            continue;
        }
        visited[cell] = layout == FIRST_VISITS || layout == SWITCHES_BEHIND;
        char *side = layout == SWITCHES_BEHIND && doors_is_switch(letter) ? behind : ahead;
        side[strlen(side)] = letter;
        length++;
    }
    KitGrid row = kit_grid(1, length, '.');
    snprintf(row.cells, (size_t)length + 1, "%sS%sE", behind, ahead);
    return row;
}

void doors_offer_unrolled(KitEdits *edits, KitGrid map)
{
    static const char *const KEPT[] = {"aA", "bB", "cC", "abcABC", ".abcABC"};
    LazyRoute routes[] = {{.map = map}, {.map = map, .through_doors = true}};

    for (size_t kept = 0; kept < sizeof KEPT / sizeof *KEPT; kept++) {
        for (size_t i = 0; i < sizeof routes / sizeof *routes; i++) {
            for (Layout layout = EVERY_STEP; layout < LAYOUTS; layout++) {
                FILE *out = kit_edit(edits);
                if (out)
                    kit_grid_print_sized(out,
                                         unroll(map, find_route(&routes[i]), KEPT[kept], layout));
            }
        }
    }
}
