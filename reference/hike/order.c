/* A sweep takes one place at a time, always the one that leaves the smallest frontier. Where it
 * begins matters, so every beginning is tried. */
#include "order.h"

#include <limits.h>

typedef struct {
    int count;
    int places[HIKE_MAX_PLACES];
    uint64_t cost; /* An estimate of the search's states. */
} Sweep;

static int lowest(uint64_t set)
{
    return __builtin_ctzll(set);
}

/* By how many places the frontier grows if this one is taken next. */
static int growth(const uint64_t *neighbours, uint64_t taken, int place)
{
    uint64_t ahead = ~(taken | hike_bit(place));
    int change = (neighbours[place] & ahead) != 0;

    for (uint64_t rest = neighbours[place] & taken; rest; rest &= rest - 1)
        change -= !(neighbours[lowest(rest)] & ahead);
    return change;
}

static Sweep sweep_from(const uint64_t *neighbours, int first)
{
    Sweep sweep = {1, {first}, 0};
    uint64_t taken = hike_bit(first);

    for (int width = 1;;) {
        int best = HIKE_NOWHERE, least = INT_MAX;
        /* A tie goes to a neighbour of the oldest place, which keeps the frontier straight. */
        for (int i = 0; i < sweep.count; i++) {
            for (uint64_t rest = neighbours[sweep.places[i]] & ~taken; rest; rest &= rest - 1) {
                int change = growth(neighbours, taken, lowest(rest));
                if (change < least) {
                    least = change;
                    best = lowest(rest);
                }
            }
        }
        if (best == HIKE_NOWHERE)
            return sweep;
        sweep.places[sweep.count++] = best;
        taken |= hike_bit(best);
        width += least;
        sweep.cost += hike_bit(width * 3 / 2);
    }
}

static Sweep best_sweep(const HikeGraph *graph)
{
    uint64_t neighbours[HIKE_MAX_PLACES] = {0};

    for (int i = 0; i < graph->corridor_count; i++) {
        const HikeCorridor *corridor = &graph->corridors[i];
        if (hike_is_link(corridor)) {
            neighbours[corridor->from] |= hike_bit(corridor->to);
            neighbours[corridor->to] |= hike_bit(corridor->from);
        }
    }
    Sweep reachable = sweep_from(neighbours, HIKE_START), best = reachable;
    for (int i = 1; i < reachable.count; i++) {
        Sweep sweep = sweep_from(neighbours, reachable.places[i]);
        if (sweep.cost < best.cost)
            best = sweep;
    }
    return best;
}

HikeOrder hike_order(const HikeGraph *graph)
{
    Sweep sweep = best_sweep(graph);
    HikeOrder order = {0};
    uint64_t taken = 0;

    for (const int *place = sweep.places; place < sweep.places + sweep.count; place++) {
        for (int i = 0; i < graph->corridor_count; i++) {
            const HikeCorridor *link = &graph->corridors[i];
            if (!hike_is_link(link) || (link->from != *place && link->to != *place) ||
                !(taken & (hike_bit(link->from) | hike_bit(link->to))))
                continue;
            if (order.count == HIKE_MAX_LINKS)
                kit_fail("the map has more than %d loops", HIKE_MAX_LOOPS);
            order.last_link[link->from] = order.last_link[link->to] = order.count;
            order.corridors[order.count++] = i;
        }
        taken |= hike_bit(*place);
    }
    return order;
}
