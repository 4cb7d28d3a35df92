#include "slips.h"

typedef struct {
    VaultSlip slip;
    VaultSlipped result;
    int walks;
} Run;

static unsigned doors_tried(VaultSlip slip, const VaultWalk *walk)
{
    unsigned open = vault_open_doors(walk);
    int to_vault = walk->room == VAULT_GOAL - 1 ? VAULT_RIGHT : VAULT_DOWN;

    if (slip.e_is_closed) {
        unsigned digits = vault_digits(walk);
        for (int way = 0; way < VAULT_WAYS; way++)
            if (vault_digit(digits, way) == 0xE)
                open &= ~(1U << way);
    }
    if (walk->room == slip.skip_room && vault_has_way(open, to_vault))
        open &= ~slip.skipped;
    return open;
}

static void explore(Run *run, const VaultWalk *walk, int moves, unsigned rooms_seen)
{
    VaultSlipped *result = &run->result;
    unsigned room = 1U << walk->room;

    if (run->slip.no_room_twice && (rooms_seen & room))
        return;
    result->cut_off = ++run->walks > VAULT_SLIP_WALKS;
    if (walk->room == VAULT_GOAL) {
        if (result->shortest < 0 || moves < result->shortest)
            result->shortest = moves;
        if (moves > result->longest)
            result->longest = moves;
        if (!run->slip.through_vault)
            return;
    }
    unsigned doors = doors_tried(run->slip, walk);
    for (int way = 0; way < VAULT_WAYS && !result->cut_off; way++) {
        if (!vault_has_way(doors, way))
            continue;
        VaultWalk next = *walk;
        vault_move(&next, way);
        explore(run, &next, moves + 1, rooms_seen | room);
    }
}

VaultSlipped vault_slip(const char *passcode, VaultSlip slip)
{
    Run run = {slip, {-1, -1, false}, 0};
    VaultWalk start = vault_start(passcode);

    explore(&run, &start, 0, 0);
    return run.result;
}
