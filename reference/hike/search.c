/* A dynamic program over a frontier of places.
 *
 * It takes the links in a fixed order, and either uses each or leaves it out. The links used so far
 * form pieces of path. What may follow depends only on the frontier, the places that have links
 * both behind and ahead: whether each is untouched, passed through, or the end of a piece, and then
 * where that piece's other end is. Of all choices that agree on this, only the longest is kept.
 *
 * The search begins with one imaginary piece from the end to the start. A route is then a link that
 * closes a piece into a ring while no other piece exists. Nothing here assumes a lattice or limits
 * the frontier's width, so the result is exact on every map. */
#include "search.h"
#include "order.h"

#include <string.h>

/* A place's mark. The end of a piece holds the place at its other end in the low bits. Under
 * slopes a piece has a direction, and the end from which it goes on is its HEAD. */
enum { UNTOUCHED = 0, PASSED = 1, OTHER_END = 0x3f, PIECE_END = 0x40, HEAD = 0x80 };
enum { WORDS = (HIKE_MAX_PLACES + 7) / 8 };

typedef struct {
    union {
        uint8_t marks[8 * WORDS];
        uint64_t words[WORDS];
    };
    uint64_t links; /* Those used, by their index in the order. */
    int steps;
} State;

typedef struct {
    State *states;
    size_t count;
} Layer;

typedef struct {
    HikeOrder order;
    uint8_t head; /* HEAD under slopes. Without it, both directions of a piece share a state. */
    Layer current, next;
    size_t room;     /* In each layer. */
    uint32_t *slots; /* A hash table of `next`: an index plus one, or 0. */
    size_t slot_count;
    State best; /* Has no links until a route is found. */
} Search;

static uint64_t hash(const State *state)
{
    uint64_t value = 0;

    for (int i = 0; i < WORDS; i++) {
        value = (value ^ state->words[i]) * 0x9e3779b97f4a7c15;
        value ^= value >> 32;
    }
    return value;
}

/* Takes a place off the frontier after its last link. A piece that ends there is stranded. */
static bool retire(const Search *search, State *state, int place, int index)
{
    if (search->order.last_link[place] != index)
        return true;
    bool stranded = state->marks[place] & PIECE_END;
    state->marks[place] = UNTOUCHED;
    return !stranded;
}

static void keep(Search *search, State state, const HikeCorridor *link, int index)
{
    if (!retire(search, &state, link->from, index) || !retire(search, &state, link->to, index))
        return;
    size_t mask = search->slot_count - 1, slot = hash(&state) & mask;
    for (; search->slots[slot]; slot = (slot + 1) & mask) {
        State *rival = &search->next.states[search->slots[slot] - 1];
        if (!memcmp(rival->words, state.words, sizeof state.words)) {
            if (state.steps > rival->steps)
                *rival = state;
            return;
        }
    }
    search->next.states[search->next.count++] = state;
    search->slots[slot] = (uint32_t)search->next.count;
}

static bool has_loose_ends(const State *state)
{
    for (int i = 0; i < WORDS; i++)
        if (state->words[i] & (PIECE_END * 0x0101010101010101))
            return true;
    return false;
}

static void use(Search *search, State state, const HikeCorridor *link, int index, bool reversed)
{
    int from = reversed ? link->to : link->from, to = reversed ? link->from : link->to;
    uint8_t leaving = state.marks[from], entering = state.marks[to];

    if (leaving == PASSED || entering == PASSED)
        return;
    if ((leaving != UNTOUCHED && (leaving & HEAD) != search->head) || (entering & HEAD))
        return;
    int tail = leaving == UNTOUCHED ? from : leaving & OTHER_END;
    int head = entering == UNTOUCHED ? to : entering & OTHER_END;
    state.marks[from] = state.marks[to] = PASSED;
    state.links |= hike_bit(index);
    state.steps += link->steps;
    if (tail != to) {
        state.marks[tail] = (uint8_t)(PIECE_END | head);
        state.marks[head] = (uint8_t)(PIECE_END | tail | search->head);
        keep(search, state, link, index);
    } else if (!has_loose_ends(&state) &&
               (!search->best.links || state.steps > search->best.steps)) {
        search->best = state;
    }
}

/* Empties the next layer, and makes room for three successors of each state. */
static void prepare_layer(Search *search)
{
    size_t most = 3 * search->current.count;

    if (most > search->room) {
        search->room = 2 * most;
        State *states = kit_alloc(2 * search->room, sizeof *states);
        memcpy(states, search->current.states, search->current.count * sizeof *states);
        search->current.states = states;
        search->next.states = states + search->room;
        search->slots = kit_alloc(4 * search->room, sizeof *search->slots);
    }
    for (search->slot_count = 1; search->slot_count < 2 * most;)
        search->slot_count *= 2;
    memset(search->slots, 0, search->slot_count * sizeof *search->slots);
    search->next.count = 0;
}

static void advance(Search *search, const HikeCorridor *link, int index)
{
    prepare_layer(search);
    Layer done = search->current;
    for (const State *state = done.states; state < done.states + done.count; state++) {
        keep(search, *state, link, index);
        if (!search->head || link->forward)
            use(search, *state, link, index, false);
        if (search->head && link->backward)
            use(search, *state, link, index, true);
    }
    search->current = search->next;
    search->next = done;
}

/* Puts the best state's links in walking order. */
static HikeRoute unwind(const HikeGraph *graph, const Search *search)
{
    uint64_t links = search->best.links;
    HikeRoute route = {.steps = links ? search->best.steps : -1};

    for (int place = HIKE_START, index = 0; links; index = (index + 1) % search->order.count) {
        int corridor = search->order.corridors[index];
        const HikeCorridor *link = &graph->corridors[corridor];
        if ((links & hike_bit(index)) && (link->from == place || link->to == place)) {
            route.legs[route.leg_count++] = (HikeLeg){corridor, link->to == place};
            place = link->from + link->to - place;
            links ^= hike_bit(index);
        }
    }
    return route;
}

HikeRoute hike_search(const HikeGraph *graph, HikeRules rules)
{
    State first = {0};
    Search search = {
        .order = hike_order(graph),
        .head = rules == HIKE_SLOPES ? HEAD : 0,
        .current = {&first, 1},
    };

    first.marks[HIKE_END] = PIECE_END | HIKE_START;
    first.marks[HIKE_START] = PIECE_END | HIKE_END | search.head;
    for (int index = 0; index < search.order.count; index++)
        advance(&search, &graph->corridors[search.order.corridors[index]], index);
    return unwind(graph, &search);
}

int hike_route_cells(const HikeGraph *graph, const HikeRoute *route, int *cells)
{
    int count = 0;

    for (const HikeLeg *leg = route->legs; leg < route->legs + route->leg_count; leg++) {
        const HikeCorridor *corridor = &graph->corridors[leg->corridor];
        const int *course = hike_corridor_cells(graph, corridor);
        for (int i = count ? 1 : 0; i <= corridor->steps; i++)
            cells[count++] = course[leg->reversed ? corridor->steps - i : i];
    }
    return count;
}
