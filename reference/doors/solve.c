#include "solve.h"
#include "search.h"

void doors_solve(KitReader *in, FILE *out)
{
    DoorsSearch search;
    doors_search(doors_read_map(in), &search);
    fprintf(out, "%d\n", search.moves);
}

static void trace_step(FILE *out, KitGrid map, DoorsState state)
{
    char letter = map.cells[state.cell];

    kit_trace_step(out, state.cell / map.columns, state.cell % map.columns);
    if (doors_is_switch(letter)) {
        char door = DOORS_DOORS[letter - 'a'];
        bool open = (state.open >> (letter - 'a')) & 1;
        kit_trace_open(out, door, open);
        kit_trace_event(out, "%s %c", open ? "opens" : "closes", door);
    }
}

void doors_trace(KitReader *in, FILE *out)
{
    KitGrid map = doors_read_map(in);
    DoorsSearch search;
    doors_search(map, &search);
    DoorsRoute route = doors_route(&search);
    int flips = doors_route_flips(route);

    kit_trace_grid(out, map);
    kit_trace_style(out, "wall", "#");
    kit_trace_style(out, "floor", ".");
    kit_trace_style(out, "mark", "SE");
    kit_trace_style(out, "red", "Aa");
    kit_trace_style(out, "green", "Bb");
    kit_trace_style(out, "blue", "Cc");
    for (const char *door = DOORS_DOORS; *door; door++)
        kit_trace_open(out, *door, false);
    for (int i = 0; i < route.length; i++)
        trace_step(out, map, route.states[i]);
    if (route.length)
        kit_trace_note(out, "%d move%s, %d flip%s", search.moves, search.moves == 1 ? "" : "s",
                       flips, flips == 1 ? "" : "s");
    else
        kit_trace_note(out, "no route");
}
