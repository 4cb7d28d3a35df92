/* The rules of the puzzle: a walk, the doors that it finds open, and one more move. */
#ifndef VAULT_WALK_H
#define VAULT_WALK_H

#include <nettle/md5.h>
#include <stdbool.h>

/* A way is an index into this. A set of doors has one bit for each way. */
#define VAULT_MOVES "UDLR"

enum { VAULT_UP, VAULT_DOWN, VAULT_LEFT, VAULT_RIGHT, VAULT_WAYS };
enum { VAULT_SIDE = 4, VAULT_ROOMS = VAULT_SIDE * VAULT_SIDE, VAULT_GOAL = VAULT_ROOMS - 1 };

/* Copy it to branch. The hash has taken in the passcode and every move, so that looking at the
 * doors costs one or two MD5 blocks however long the walk is. */
typedef struct {
    struct md5_ctx hash;
    int room; /* row * VAULT_SIDE + column */
} VaultWalk;

VaultWalk vault_start(const char *passcode);
/* The first four hex digits of the hash, as a number. */
unsigned vault_digits(const VaultWalk *walk);
/* The ways out of a room that do not end at an outer wall. */
unsigned vault_doors(int room);
unsigned vault_open_doors(const VaultWalk *walk);
/* The way that a letter stands for, or -1. */
int vault_way(char move);
/* The room must have a door that way. */
void vault_move(VaultWalk *walk, int way);

static inline unsigned vault_digit(unsigned digits, int way)
{
    return (digits >> (12 - 4 * way)) & 0xF;
}

static inline bool vault_has_way(unsigned doors, int way)
{
    return (doors >> way) & 1;
}

#endif
