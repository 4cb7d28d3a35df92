/* The doors depend on the whole walk, so no two walks share a state and there is nothing to
 * memoise: the walks form a tree, and the cost is one hash for each. Only the limit on walks
 * bounds the tree's depth, so the stack is an array that grows. */
#include "search.h"
#include "walk.h"

#include <string.h>

enum { FIRST_CAPACITY = 64 };

/* One for each length of walk. */
typedef struct VaultLevel {
    VaultWalk walk;   /* The current one. */
    unsigned untried; /* Its open doors that the search has yet to take. */
    int way;          /* The door that the search took last. */
    int walks;        /* Of this length, so far. */
} Level;

static void *enlarged(const void *items, size_t count, size_t new_count, size_t size)
{
    void *copy = kit_alloc(new_count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

static void make_room(VaultSearch *search, int moves)
{
    if (moves < search->capacity)
        return;
    size_t before = (size_t)search->capacity, after = before ? 2 * before : FIRST_CAPACITY;
    search->levels = enlarged(search->levels, before, after, sizeof(Level));
    search->shortest_route = enlarged(search->shortest_route, before, after, 1);
    search->longest_route = enlarged(search->longest_route, before, after, 1);
    search->capacity = (int)after;
}

static void spell(const Level *levels, int moves, char *route)
{
    for (int i = 0; i < moves; i++)
        route[i] = VAULT_MOVES[levels[i].way];
    route[moves] = '\0';
}

static void record_route(VaultSearch *search, int moves)
{
    VaultFacts *facts = &search->facts;

    if (!facts->routes++ || moves < facts->shortest) {
        facts->shortest = moves;
        facts->ties = 0;
        spell(search->levels, moves, search->shortest_route);
    }
    facts->ties += moves == facts->shortest;
    if (moves > facts->longest) {
        facts->longest = moves;
        spell(search->levels, moves, search->longest_route);
    }
}

/* Counts the walk that has just been put at this level, and finds where it can go. */
static void arrive(VaultSearch *search, int moves)
{
    Level *level = &search->levels[moves];
    bool finished = level->walk.room == VAULT_GOAL;

    if (moves > search->facts.deepest) {
        search->facts.deepest = moves;
        level->walks = 0;
    }
    level->walks++;
    search->facts.walks++;
    level->untried = finished ? 0 : vault_open_doors(&level->walk);
    if (finished)
        record_route(search, moves);
}

static void advance(VaultSearch *search, int moves)
{
    make_room(search, moves + 1);
    Level *from = &search->levels[moves], *to = from + 1;

    from->way = __builtin_ctz(from->untried);
    from->untried &= from->untried - 1;
    to->walk = from->walk;
    vault_move(&to->walk, from->way);
}

static void sum_levels(VaultSearch *search)
{
    VaultFacts *facts = &search->facts;

    for (int moves = 0; moves <= facts->deepest; moves++) {
        int walks = search->levels[moves].walks;
        facts->width = walks > facts->width ? walks : facts->width;
        if (!facts->routes || moves <= facts->shortest)
            facts->near_walks += walks;
    }
}

bool vault_search(VaultSearch *search, const char *passcode, int most_walks)
{
    make_room(search, 0);
    search->facts = (VaultFacts){.shortest = -1, .longest = -1, .deepest = -1};
    search->shortest_route[0] = search->longest_route[0] = '\0';
    search->levels[0].walk = vault_start(passcode);
    arrive(search, 0);

    for (int moves = 0; moves >= 0;) {
        if (!search->levels[moves].untried) {
            moves--;
            continue;
        }
        if (search->facts.walks >= most_walks)
            return false;
        advance(search, moves);
        arrive(search, ++moves);
    }
    sum_levels(search);
    return true;
}

const char *vault_read_and_search(KitReader *in, VaultSearch *search)
{
    const char *passcode = vault_read_passcode(in);

    if (!vault_search(search, passcode, VAULT_MAX_WALKS))
        kit_reject_at(1, 1, "the passcode allows more than %d walks", VAULT_MAX_WALKS);
    return passcode;
}
