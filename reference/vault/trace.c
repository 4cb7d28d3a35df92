/* A route over the block of rooms, with the hash digits and open doors that it meets. */
#include "search.h"
#include "solve.h"
#include "walk.h"

#include <string.h>

static void trace_block(FILE *out)
{
    KitGrid block = kit_grid(VAULT_SIDE, VAULT_SIDE, '.');

    block.cells[0] = 'S';
    block.cells[VAULT_GOAL] = 'V';
    kit_trace_grid(out, block);
    kit_trace_style(out, "floor", ".");
    kit_trace_style(out, "mark", "SV");
}

static void trace_room(FILE *out, const VaultWalk *walk)
{
    kit_trace_step(out, walk->room / VAULT_SIDE, walk->room % VAULT_SIDE);
    if (walk->room == VAULT_GOAL)
        return;

    unsigned open = vault_open_doors(walk);
    char letters[VAULT_WAYS + 1] = "";
    for (int way = 0, count = 0; way < VAULT_WAYS; way++)
        if (vault_has_way(open, way))
            letters[count++] = VAULT_MOVES[way];
    kit_trace_event(out, "hash %04x opens %s", vault_digits(walk), letters);
}

static void trace_route(FILE *out, const char *passcode, const char *route, VaultFacts facts)
{
    VaultWalk walk = vault_start(passcode);

    trace_block(out);
    if (!facts.routes) {
        kit_trace_note(out, "no route in %d walk%s", facts.walks, facts.walks == 1 ? "" : "s");
        return;
    }
    trace_room(out, &walk);
    for (const char *move = route; *move; move++) {
        vault_move(&walk, vault_way(*move));
        trace_room(out, &walk);
    }
    kit_trace_note(out, "%zu moves; %d route%s in %d walks", strlen(route), facts.routes,
                   facts.routes == 1 ? "" : "s", facts.walks);
}

void vault_trace_shortest(KitReader *in, FILE *out)
{
    VaultSearch search = {0};
    const char *passcode = vault_read_and_search(in, &search);
    trace_route(out, passcode, search.shortest_route, search.facts);
}

void vault_trace_longest(KitReader *in, FILE *out)
{
    VaultSearch search = {0};
    const char *passcode = vault_read_and_search(in, &search);
    trace_route(out, passcode, search.longest_route, search.facts);
}
