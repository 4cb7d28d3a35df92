/* What makes a passcode worth testing. A changed letter changes every hash, so a passcode cannot
 * be built to order; it can only be drawn and scored. The families draw a few for each request,
 * and the miner has drawn millions and recorded the best in mined.c. */
#ifndef VAULT_GOALS_H
#define VAULT_GOALS_H

#include "search.h"

/* Each is X(identifier, name of its family). Its reason stands above its score in goals.c. */
#define VAULT_EACH_GOAL(X)              \
    X(no_route, "no-route")             \
    X(tie, "tie")                       \
    X(long_shortest, "long-shortest")   \
    X(late_route, "late-route")         \
    X(long_longest, "long-longest")     \
    X(large_tree, "large-tree")         \
    X(dead_end, "dead-end")             \
    X(short_passcode, "short-passcode") \
    X(long_passcode, "long-passcode")   \
    X(needs_e, "needs-e")               \
    X(revisit, "revisit")               \
    X(passes_vault, "passes-vault")     \
    X(beyond_vault, "beyond-vault")

enum { VAULT_SHORT_PASSCODE = 2, VAULT_RANKS = 8 };

/* 0 if the passcode does not serve the goal; otherwise, the higher the better. */
typedef int VaultScore(const char *passcode, const VaultFacts *facts);

typedef struct {
    const char *passcode;
    int score;
} VaultFind;

#define VAULT_DECLARE_GOAL(goal, name) \
    VaultScore vault_score_##goal;     \
    extern const VaultFind vault_mined_##goal[VAULT_RANKS]; /* Best first. */
VAULT_EACH_GOAL(VAULT_DECLARE_GOAL)

#endif
