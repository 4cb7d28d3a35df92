#include "solve.h"
#include "search.h"

static void solve(KitReader *in, FILE *out, HikeRules rules)
{
    fprintf(out, "%d\n", hike_search(hike_graph(hike_read_saved_map(in)), rules).steps);
}

static void trace(KitReader *in, FILE *out, HikeRules rules)
{
    KitGrid map = hike_read_saved_map(in);
    const HikeGraph *graph = hike_graph(map);
    HikeRoute route = hike_search(graph, rules);
    int *cells = kit_alloc((size_t)hike_area(map), sizeof *cells);
    int count = hike_route_cells(graph, &route, cells);
    int junctions = graph->place_count - HIKE_FIRST_JUNCTION, passed = 0;

    kit_trace_grid(out, map);
    kit_trace_style(out, "wall", "#");
    kit_trace_style(out, "floor", rules == HIKE_DRY ? "." HIKE_ARROWS : ".");
    if (rules == HIKE_SLOPES)
        kit_trace_style(out, "yellow", HIKE_ARROWS);
    for (int i = 0; i < count; i++) {
        kit_trace_step(out, cells[i] / map.columns, cells[i] % map.columns);
        if (hike_degree(map, cells[i]) >= 3)
            kit_trace_event(out, "junction %d", ++passed);
    }
    if (count)
        kit_trace_note(out, "%d steps, through %d of %d junction%s", route.steps, passed, junctions,
                       junctions == 1 ? "" : "s");
    else
        kit_trace_note(out, "no route");
}

void hike_solve_slopes(KitReader *in, FILE *out)
{
    solve(in, out, HIKE_SLOPES);
}

void hike_trace_slopes(KitReader *in, FILE *out)
{
    trace(in, out, HIKE_SLOPES);
}

void hike_solve_dry(KitReader *in, FILE *out)
{
    solve(in, out, HIKE_DRY);
}

void hike_trace_dry(KitReader *in, FILE *out)
{
    trace(in, out, HIKE_DRY);
}
