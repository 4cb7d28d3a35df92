/* Whether a map is valid, and what it exercises. Both parts share the features. */
#include "roles.h"
#include "search.h"

void hike_validate(KitReader *in)
{
    hike_read_map(in);
}

static bool has_earlier_twin(const HikeGraph *graph, const HikeCorridor *corridor)
{
    for (const HikeCorridor *other = graph->corridors; other < corridor; other++)
        if (other->from == corridor->from && other->to == corridor->to)
            return true;
    return false;
}

static void measure_corridors(const HikeGraph *graph, FILE *out)
{
    int longest = 0, parallel = 0, adjacent = 0, dead_ends = 0, rings = 0;

    for (int i = 0; i < graph->corridor_count; i++) {
        const HikeCorridor *corridor = &graph->corridors[i];
        longest = corridor->steps > longest ? corridor->steps : longest;
        dead_ends += corridor->to == HIKE_NOWHERE;
        rings += corridor->to == corridor->from;
        if (hike_is_link(corridor)) {
            parallel += has_earlier_twin(graph, corridor);
            adjacent += corridor->steps == 1 && corridor->from >= HIKE_FIRST_JUNCTION;
        }
    }
    kit_feature(out, "corridors", graph->corridor_count);
    kit_feature(out, "longest-corridor", longest);
    kit_feature(out, "parallel-corridors", parallel);
    kit_feature(out, "adjacent-junctions", adjacent);
    kit_feature(out, "dead-ends", dead_ends);
    kit_feature(out, "rings", rings);
}

/* The junctions to which one-way corridors alone lead back. */
static int count_cyclic_junctions(const HikeGraph *graph)
{
    uint64_t reaches[HIKE_MAX_PLACES] = {0};
    int count = 0;

    for (int i = 0; i < graph->corridor_count; i++) {
        const HikeCorridor *corridor = &graph->corridors[i];
        if (!hike_is_link(corridor) || corridor->forward == corridor->backward)
            continue;
        if (corridor->forward)
            reaches[corridor->from] |= hike_bit(corridor->to);
        else
            reaches[corridor->to] |= hike_bit(corridor->from);
    }
    for (int via = 0; via < graph->place_count; via++)
        for (int place = 0; place < graph->place_count; place++)
            if (reaches[place] & hike_bit(via))
                reaches[place] |= reaches[via];
    for (int place = 0; place < graph->place_count; place++)
        count += (reaches[place] & hike_bit(place)) != 0;
    return count;
}

void hike_measure(KitReader *in, FILE *out)
{
    KitGrid map = hike_read_map(in);
    const HikeGraph *graph = hike_graph(map);
    HikeRoute sloped = hike_search(graph, HIKE_SLOPES), dry = hike_search(graph, HIKE_DRY);
    int junctions = graph->place_count - HIKE_FIRST_JUNCTION, directions = 0;

    for (int way = 0; way < 4; way++)
        directions += kit_grid_find(map, HIKE_ARROWS[way]) >= 0;
    kit_feature_within(out, "rows", map.rows, HIKE_MIN_SIDE, HIKE_MAX_SIDE);
    kit_feature_within(out, "columns", map.columns, HIKE_MIN_SIDE, HIKE_MAX_SIDE);
    kit_feature_within(out, "junctions", junctions, 0, HIKE_MAX_JUNCTIONS);
    kit_feature_within(out, "loops", hike_count_loops(map), 0, HIKE_MAX_LOOPS);
    kit_feature(out, "slopes-answer", sloped.steps);
    kit_feature(out, "dry-answer", dry.steps);
    kit_feature(out, "skipped-junctions", dry.leg_count ? junctions - (dry.leg_count - 1) : 0);
    kit_feature(out, "open-cells", hike_area(map) - kit_grid_count(map, "#"));
    kit_feature(out, "slopes", kit_grid_count(map, HIKE_ARROWS));
    kit_feature_within(out, "slope-directions", directions, 0, 4);
    kit_feature(out, "cyclic-junctions", count_cyclic_junctions(graph));
    measure_corridors(graph, out);
}
