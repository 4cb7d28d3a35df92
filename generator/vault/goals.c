#include "goals.h"
#include "slips.h"

#include <string.h>

/* Many walks, and none arrives. Catches assuming that a route exists. */
int vault_score_no_route(const char *passcode, const VaultFacts *facts)
{
    (void)passcode;
    return facts->routes ? 0 : facts->walks;
}

/* Several shortest routes, all of which the checker must accept. */
int vault_score_tie(const char *passcode, const VaultFacts *facts)
{
    (void)passcode;
    return facts->ties > 1 ? facts->ties : 0;
}

/* Catches a cap on the moves, and an MD5 that is right only for one block. */
int vault_score_long_shortest(const char *passcode, const VaultFacts *facts)
{
    (void)passcode;
    return facts->routes ? facts->shortest : 0;
}

/* A breadth-first search meets many walks before its first route. Catches a short queue. */
int vault_score_late_route(const char *passcode, const VaultFacts *facts)
{
    (void)passcode;
    return facts->routes ? facts->near_walks : 0;
}

/* Catches a cap on the moves, a short buffer and a low recursion limit. */
int vault_score_long_longest(const char *passcode, const VaultFacts *facts)
{
    (void)passcode;
    return facts->routes ? facts->longest : 0;
}

/* Catches slow hashing, and keeping every walk. */
int vault_score_large_tree(const char *passcode, const VaultFacts *facts)
{
    (void)passcode;
    return facts->routes ? facts->walks : 0;
}

/* An unfinished walk outlasts every route. Catches measuring walks that never arrive. */
int vault_score_dead_end(const char *passcode, const VaultFacts *facts)
{
    (void)passcode;
    return facts->routes ? facts->deepest - facts->longest : 0;
}

/* The fewest characters, then the longest route. Catches assuming eight letters. */
int vault_score_short_passcode(const char *passcode, const VaultFacts *facts)
{
    int spare = VAULT_SHORT_PASSCODE - (int)strlen(passcode);
    return facts->routes && spare >= 0 ? spare * VAULT_MAX_WALKS + facts->longest : 0;
}

/* All 32 characters, and a shortest route that takes the hashed text into later MD5 blocks. */
int vault_score_long_passcode(const char *passcode, const VaultFacts *facts)
{
    return facts->routes && strlen(passcode) == VAULT_MAX_LENGTH ? facts->shortest : 0;
}

/* The goals below each expose a slip, and prefer a tree that is small enough to follow by hand. */
static int smallness(const VaultFacts *facts)
{
    return facts->routes && facts->walks < VAULT_SLIP_WALKS ? VAULT_SLIP_WALKS - facts->walks : 0;
}

static int spoils_both_answers(const char *passcode, const VaultFacts *facts, VaultSlip slip)
{
    if (!smallness(facts))
        return 0;
    VaultSlipped slipped = vault_slip(passcode, slip);
    bool spoilt = slipped.shortest != facts->shortest && slipped.longest != facts->longest;
    return spoilt ? smallness(facts) : 0;
}

/* Both answers need a door that the digit e opens. */
int vault_score_needs_e(const char *passcode, const VaultFacts *facts)
{
    return spoils_both_answers(passcode, facts, (VaultSlip){.e_is_closed = true});
}

/* Every shortest and every longest route enters some room twice. Catches visited flags. */
int vault_score_revisit(const char *passcode, const VaultFacts *facts)
{
    return spoils_both_answers(passcode, facts, (VaultSlip){.no_room_twice = true});
}

/* The longest route turns away from an open door to the vault. There are four such turns, and
 * which of them a solution loses by leaving a room early depends on the order of its doors, so
 * the more of them the route needs, the better. */
int vault_score_passes_vault(const char *passcode, const VaultFacts *facts)
{
    static const VaultSlip TURNS[] = {
        {.skip_room = VAULT_GOAL - VAULT_SIDE, .skipped = 1 << VAULT_UP},
        {.skip_room = VAULT_GOAL - VAULT_SIDE, .skipped = 1 << VAULT_LEFT},
        {.skip_room = VAULT_GOAL - 1, .skipped = 1 << VAULT_UP},
        {.skip_room = VAULT_GOAL - 1, .skipped = 1 << VAULT_LEFT},
    };
    int needed = 0;

    if (!smallness(facts) || facts->routes < 2)
        return 0;
    for (size_t i = 0; i < sizeof TURNS / sizeof *TURNS; i++)
        needed += vault_slip(passcode, TURNS[i]).longest != facts->longest;
    return needed ? needed * VAULT_SLIP_WALKS + smallness(facts) : 0;
}

/* Walking on through the vault soon ends, with a longer route. On large trees it does not end. */
int vault_score_beyond_vault(const char *passcode, const VaultFacts *facts)
{
    if (!smallness(facts))
        return 0;
    VaultSlipped slipped = vault_slip(passcode, (VaultSlip){.through_vault = true});
    return !slipped.cut_off && slipped.longest > facts->longest ? smallness(facts) : 0;
}
