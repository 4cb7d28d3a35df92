/* Prints how many times as fast the hike reference is as a plain bitmask DFS over junctions, on
 * full-size lattices. The reference is timed from the text to the answer; the DFS is given its
 * graph for free. */
#include "private.h"
#include "roles.h"
#include "search.h"

#include <stdlib.h>
#include <time.h>

enum { MAPS = 4, REFERENCE_RUNS = 25 };

typedef struct {
    int count, to[4], steps[4];
} Exits;

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static KitReader generate(int seed)
{
    char number[16], *text = NULL;
    size_t length = 0, digits = (size_t)snprintf(number, sizeof number, "%d", seed);
    const KitField fields[] = {{"generate", 8}, {"puzzle", 6}, {number, digits}, {"100", 3}};
    const char *message;
    FILE *out = open_memstream(&text, &length);

    if (!out)
        kit_fail("out of memory");
    if (kit_dispatch(&(KitProgram){.families = hike_families}, fields, 4, out, &message) !=
        KIT_DONE)
        kit_fail("%s", message);
    fclose(out);
    return (KitReader){text, length, 0};
}

static void list_exits(KitReader input, Exits *exits)
{
    const HikeGraph *graph = hike_graph(hike_read_map(&input));

    for (int i = 0; i < graph->corridor_count; i++) {
        const HikeCorridor *link = &graph->corridors[i];
        for (int back = 0; back < 2 && hike_is_link(link); back++) {
            Exits *here = &exits[back ? link->to : link->from];
            here->to[here->count] = back ? link->from : link->to;
            here->steps[here->count++] = link->steps;
        }
    }
}

static void walk(const Exits *exits, int place, uint64_t seen, int steps, int *best)
{
    if (place == HIKE_END) {
        *best = steps > *best ? steps : *best;
        return;
    }
    seen |= hike_bit(place);
    for (int i = 0; i < exits[place].count; i++)
        if (!(seen & hike_bit(exits[place].to[i])))
            walk(exits, exits[place].to[i], seen, steps + exits[place].steps[i], best);
}

static int reference(KitReader input)
{
    int steps = hike_search(hike_graph(hike_read_saved_map(&input)), HIKE_DRY).steps;
    kit_release();
    return steps;
}

int main(void)
{
    double plain_time = 0, reference_time = 0;

    for (int seed = 1; seed <= MAPS; seed++) {
        KitReader input = generate(seed);
        Exits exits[HIKE_MAX_PLACES] = {0};
        int best = -1;

        list_exits(input, exits);
        double began = seconds();
        walk(exits, HIKE_START, 0, 0, &best);
        double walked = seconds();
        for (int run = 0; run < REFERENCE_RUNS; run++)
            if (reference(input) != best)
                kit_fail("seed %d: the reference and the DFS disagree", seed);
        reference_time += (seconds() - walked) / REFERENCE_RUNS;
        plain_time += walked - began;
        free((char *)input.text);
    }
    printf("%.1f\n", plain_time / reference_time);
    return 0;
}
