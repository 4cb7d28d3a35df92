/* Prints how many times as long it takes to hash the whole path at each step as the reference
 * takes. Both use nettle's MD5 and search every walk of the published examples that have long
 * routes; the ratio grows with the length of the walks. */
#include "search.h"
#include "walk.h"

#include <time.h>

enum { ROUNDS = 7, TEXT_ROOM = 1024 };

static const char *const PASSCODES[] = {"ihgpwlah", "kglvqrro", "ulqzkmiv", "rrrbmfta"};

/* Returns the number of walks, by which the two searches are shown to do the same work. */
typedef int Searcher(const char *passcode);

static int rehash_from(char *text, size_t length, int room)
{
    static const int STEPS[VAULT_WAYS] = {-VAULT_SIDE, VAULT_SIDE, -1, 1};
    VaultWalk walk = {.room = room};
    int walks = 1;

    if (room == VAULT_GOAL || length == TEXT_ROOM)
        return walks;
    md5_init(&walk.hash);
    md5_update(&walk.hash, length, (const uint8_t *)text);
    for (unsigned open = vault_open_doors(&walk); open; open &= open - 1) {
        int way = __builtin_ctz(open);
        text[length] = VAULT_MOVES[way];
        walks += rehash_from(text, length + 1, room + STEPS[way]);
    }
    return walks;
}

static int rehash(const char *passcode)
{
    char text[TEXT_ROOM];
    return rehash_from(text, (size_t)snprintf(text, sizeof text, "%s", passcode), 0);
}

static int reference(const char *passcode)
{
    static VaultSearch search;
    vault_search(&search, passcode, VAULT_MAX_WALKS);
    return search.facts.walks;
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Keeps the fastest round, which is the one least disturbed by other work. */
static int time_round(Searcher *searcher, double *fastest)
{
    double start = cpu_seconds();
    int walks = 0;

    for (size_t i = 0; i < sizeof PASSCODES / sizeof *PASSCODES; i++)
        walks += searcher(PASSCODES[i]);
    double seconds = cpu_seconds() - start;
    if (*fastest == 0 || seconds < *fastest)
        *fastest = seconds;
    return walks;
}

int main(void)
{
    double slow = 0, fast = 0;

    for (int round = 0; round < ROUNDS; round++) {
        if (time_round(rehash, &slow) != time_round(reference, &fast)) {
            fputs("the two searches disagree on the number of walks\n", stderr);
            return 1;
        }
    }
    printf("%.2f\n", slow / fast);
    return 0;
}
