#include "walk.h"

#include <string.h>

enum { LOWEST_OPEN_DIGIT = 0xB };

VaultWalk vault_start(const char *passcode)
{
    VaultWalk walk = {.room = 0};

    md5_init(&walk.hash);
    md5_update(&walk.hash, strlen(passcode), (const uint8_t *)passcode);
    return walk;
}

unsigned vault_digits(const VaultWalk *walk)
{
    struct md5_ctx hash = walk->hash; /* Taking a digest resets the state. */
    uint8_t digest[MD5_DIGEST_SIZE];

    md5_digest(&hash, sizeof digest, digest);
    return (unsigned)digest[0] << 8 | digest[1];
}

unsigned vault_doors(int room)
{
    int row = room / VAULT_SIDE, column = room % VAULT_SIDE;

    return (unsigned)((row > 0) << VAULT_UP | (row < VAULT_SIDE - 1) << VAULT_DOWN |
                      (column > 0) << VAULT_LEFT | (column < VAULT_SIDE - 1) << VAULT_RIGHT);
}

unsigned vault_open_doors(const VaultWalk *walk)
{
    unsigned digits = vault_digits(walk), open = 0;

    for (int way = 0; way < VAULT_WAYS; way++)
        open |= (unsigned)(vault_digit(digits, way) >= LOWEST_OPEN_DIGIT) << way;
    return open & vault_doors(walk->room);
}

int vault_way(char move)
{
    for (int way = 0; way < VAULT_WAYS; way++)
        if (VAULT_MOVES[way] == move)
            return way;
    return -1;
}

void vault_move(VaultWalk *walk, int way)
{
    static const int STEPS[VAULT_WAYS] = {-VAULT_SIDE, VAULT_SIDE, -1, 1};

    md5_update(&walk->hash, 1, (const uint8_t *)&VAULT_MOVES[way]);
    walk->room += STEPS[way];
}
