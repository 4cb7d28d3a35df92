/* A second vault solver, which shares no logic with the reference. It goes breadth first, keeps
 * each walk as text, hashes all of it anew and reads the doors from the printed digest. */
#ifndef VAULT_SLOW_H
#define VAULT_SLOW_H

#include <nettle/md5.h>
#include <stdlib.h>
#include <string.h>

#include "search.h"

/* Zeroed, these are the true rules. Each field makes one mistake. */
typedef struct {
    char closed;   /* A digit that fails to open its door. */
    bool marks;    /* No walk enters a room twice. */
    bool hasty;    /* A room's later doors are skipped once one leads into the vault. */
    bool walks_on; /* The vault does not end a walk. */
} SlowRules;

typedef struct {
    VaultFacts facts;
    const char *shortest_route, *longest_route;
} SlowResult;

typedef struct {
    char *text;
    int row, column;
    unsigned rooms;
} SlowWalk;

typedef struct {
    SlowWalk *walks;
    int count;
} SlowWave;

static void slow_hash(const char *text, char hex[5])
{
    struct md5_ctx hash;
    uint8_t digest[MD5_DIGEST_SIZE];

    md5_init(&hash);
    md5_update(&hash, strlen(text), (const uint8_t *)text);
    md5_digest(&hash, sizeof digest, digest);
    snprintf(hex, 5, "%02x%02x", digest[0], digest[1]);
}

static void slow_extend(SlowWalk walk, SlowRules rules, SlowWave *next)
{
    char hex[5];

    slow_hash(walk.text, hex);
    for (int i = 0; i < 4; i++) {
        int row = walk.row + KIT_ROW_STEP[i], column = walk.column + KIT_COLUMN_STEP[i];
        if (!strchr("bcdef", hex[i]) || hex[i] == rules.closed)
            continue;
        if (row < 0 || row > 3 || column < 0 || column > 3)
            continue;
        unsigned room = 1U << (4 * row + column);
        if (rules.marks && (walk.rooms & room))
            continue;
        size_t size = strlen(walk.text) + 2;
        char *text = malloc(size);
        snprintf(text, size, "%s%c", walk.text, "UDLR"[i]);
        next->walks[next->count++] = (SlowWalk){text, row, column, walk.rooms | room};
        if (rules.hasty && row == 3 && column == 3)
            return;
    }
}

static void slow_arrive(SlowResult *result, const char *route)
{
    VaultFacts *facts = &result->facts;
    int moves = (int)strlen(route);

    if (moves > facts->longest) {
        facts->longest = moves;
        result->longest_route = memcpy(kit_alloc((size_t)moves + 1, 1), route, (size_t)moves + 1);
    }
    if (!facts->routes++) {
        facts->shortest = moves;
        result->shortest_route = result->longest_route;
    }
    facts->ties += moves == facts->shortest;
}

static SlowResult slow_solve(const char *passcode, SlowRules rules)
{
    SlowResult result = {{.shortest = -1, .longest = -1, .deepest = -1}, "", ""};
    VaultFacts *facts = &result.facts;
    SlowWave wave = {malloc(sizeof(SlowWalk)), 1};

    wave.walks[0] = (SlowWalk){strdup(passcode), 0, 0, 1};
    while (wave.count) {
        SlowWave next = {calloc(4 * (size_t)wave.count, sizeof(SlowWalk)), 0};
        facts->deepest++;
        facts->walks += wave.count;
        facts->near_walks += facts->routes ? 0 : wave.count;
        facts->width = wave.count > facts->width ? wave.count : facts->width;
        for (int i = 0; i < wave.count; i++) {
            SlowWalk walk = wave.walks[i];
            bool arrived = walk.row == 3 && walk.column == 3;
            if (arrived)
                slow_arrive(&result, walk.text + strlen(passcode));
            if (!arrived || rules.walks_on)
                slow_extend(walk, rules, &next);
            free(walk.text);
        }
        free(wave.walks);
        wave = next;
    }
    free(wave.walks);
    return result;
}

#endif
