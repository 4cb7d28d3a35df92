/* The map is copied into a board with a border of walls, and each square keeps a byte with one bit
 * for each door set under which it may not be entered. Walls start with every bit set, and doors
 * with those of the sets that lack their colour; a visit sets one more. One test then covers the
 * bounds, walls, closed doors and repeats. A state is square * DOORS_DOOR_SETS + door set. */
#include "search.h"

#include <string.h>

enum { STRIDE = DOORS_MAX_SIDE + 2, ALWAYS = 0xFF };

typedef struct {
    uint8_t barred, flips;
} Square;

static const Square SQUARE_OF[128] = {
    ['#'] = {ALWAYS, 0}, ['A'] = {0x55, 0}, ['B'] = {0x33, 0}, ['C'] = {0x0F, 0},
    ['a'] = {0, 1},      ['b'] = {0, 2},    ['c'] = {0, 4},
};

static int find_square(KitGrid map, char letter)
{
    int cell = kit_grid_find(map, letter);
    return (cell / map.columns + 1) * STRIDE + cell % map.columns + 1;
}

static void build_board(KitGrid map, Square *board)
{
    memset(board, ALWAYS, (size_t)(map.rows + 2) * STRIDE * sizeof *board);
    for (int row = 0; row < map.rows; row++)
        for (int column = 0; column < map.columns; column++)
            board[(row + 1) * STRIDE + column + 1] = SQUARE_OF[(int)KIT_AT(map, row, column)];
}

static int count_moves(const DoorsSearch *search, int place)
{
    int moves = 0;
    for (; place; place = search->parent[place])
        moves++;
    return moves;
}

void doors_search(KitGrid map, DoorsSearch *search)
{
    static const int STEPS[4] = {-STRIDE, STRIDE, -1, 1};
    Square board[STRIDE * STRIDE];
    int start = find_square(map, 'S'), goal = find_square(map, 'E');
    int head = 0, tail = 1;

    build_board(map, board);
    board[start].barred = 1;
    search->queue[0] = (uint16_t)(start * DOORS_DOOR_SETS);
    search->columns = map.columns;
    for (; head < tail && search->queue[head] / DOORS_DOOR_SETS != goal; head++) {
        int here = search->queue[head] / DOORS_DOOR_SETS;
        int open = search->queue[head] % DOORS_DOOR_SETS;
        for (int way = 0; way < 4; way++) {
            int next = here + STEPS[way];
            int then_open = (open ^ board[next].flips) % DOORS_DOOR_SETS;
            if (board[next].barred & (1 << then_open))
                continue;
            board[next].barred |= (uint8_t)(1 << then_open);
            search->queue[tail] = (uint16_t)(next * DOORS_DOOR_SETS + then_open);
            search->parent[tail++] = (uint16_t)head;
        }
    }
    search->moves = head < tail ? count_moves(search, head) : -1;
    search->states = head < tail ? head + 1 : tail;
}

DoorsState doors_searched_state(const DoorsSearch *search, int index)
{
    int square = search->queue[index] / DOORS_DOOR_SETS;
    return (DoorsState){(square / STRIDE - 1) * search->columns + square % STRIDE - 1,
                        search->queue[index] % DOORS_DOOR_SETS};
}

DoorsRoute doors_route(const DoorsSearch *search)
{
    int length = search->moves + 1, place = search->states - 1;
    DoorsRoute route = {kit_alloc((size_t)length, sizeof *route.states), length};

    for (int i = length - 1; i >= 0; i--) {
        route.states[i] = doors_searched_state(search, place);
        place = i ? search->parent[place] : 0;
    }
    return route;
}

int doors_route_flips(DoorsRoute route)
{
    int flips = 0;
    for (int i = 1; i < route.length; i++)
        flips += route.states[i].open != route.states[i - 1].open;
    return flips;
}
