/* Scores passcodes against every goal and prints the best as mined.c. The result depends only on
 * SAMPLES. Passcodes that allow too many walks, which the validator's tests need, go to stderr.
 *
 * From the root of the repository:
 *
 *   g++ -O2 -c generator/kit/pcg.cpp -o build/pcg.o
 *   gcc -O2 -Igenerator/kit -Igenerator/vault -Ireference/vault -o build/miner \
 *       generator/vault/miner/main.c generator/vault/{goals,passcode,slips}.c \
 *       reference/vault/{search,walk}.c generator/kit/{grid,random,reader,request}.c \
 *       build/pcg.o -lnettle -lstdc++
 *   build/miner 5000000 > generator/vault/mined.c */
#include "goals.h"

#include <stdlib.h>
#include <string.h>

/* Every passcode of up to three characters is tried before any is drawn. */
enum {
    LISTED_LENGTH = 3,
    LISTED = VAULT_ALPHABET_SIZE * (1 + VAULT_ALPHABET_SIZE * (1 + VAULT_ALPHABET_SIZE)),
};

typedef struct {
    VaultPasscode passcode;
    int score;
} Entry;

typedef struct {
    const char *identifier;
    VaultScore *score;
    Entry best[VAULT_RANKS];
} Board;

static bool beats(const Entry *entry, const Entry *other)
{
    if (entry->score != other->score)
        return entry->score > other->score;
    return vault_is_simpler(entry->passcode.text, other->passcode.text);
}

static void offer(Board *board, Entry entry)
{
    int rank = VAULT_RANKS - 1;

    if (!entry.score || !beats(&entry, &board->best[rank]))
        return;
    for (int i = 0; i < VAULT_RANKS; i++)
        if (!strcmp(board->best[i].passcode.text, entry.passcode.text))
            return;
    for (; rank && beats(&entry, &board->best[rank - 1]); rank--)
        board->best[rank] = board->best[rank - 1];
    board->best[rank] = entry;
}

static VaultPasscode sample(KitRandom *random, long index)
{
    if (index < LISTED)
        return vault_nth_passcode((int)index);
    int length = kit_between(random, LISTED_LENGTH + 1, VAULT_MAX_LENGTH);
    return vault_draw_passcode(random, VAULT_ALPHABET, length);
}

static void mine(Board *boards, long samples)
{
    VaultSearch search = {0};
    KitRandom random;

    kit_seed(&random, 1, 0);
    for (long i = 0; i < samples; i++) {
        VaultPasscode passcode = sample(&random, i);
        if (!vault_search(&search, passcode.text, VAULT_MAX_WALKS)) {
            fprintf(stderr, "too many walks: %s\n", passcode.text);
            continue;
        }
        for (Board *board = boards; board->score; board++)
            offer(board, (Entry){passcode, board->score(passcode.text, &search.facts)});
    }
}

static void print_boards(const Board *boards, long samples)
{
    printf("/* For each goal, the best of %ld passcodes and their scores. Written by miner/main.c. "
           "*/\n#include \"goals.h\"\n\n/* clang-format off */\n",
           samples);
    for (const Board *board = boards; board->score; board++) {
        printf("\nconst VaultFind vault_mined_%s[VAULT_RANKS] = {\n", board->identifier);
        for (const Entry *entry = board->best; entry < board->best + VAULT_RANKS; entry++)
            printf("    {\"%s\", %d},\n", entry->passcode.text, entry->score);
        puts("};");
    }
}

#define BOARD(goal, name) {.identifier = #goal, .score = vault_score_##goal},

int main(int argc, char **argv)
{
    static Board boards[] = {VAULT_EACH_GOAL(BOARD){0}};
    char *end = NULL;
    long samples = argc == 2 ? strtol(argv[1], &end, 10) : 0;

    if (samples < 2L * LISTED || *end) { /* Fewer might leave a table short. */
        fprintf(stderr, "usage: %s SAMPLES > mined.c\nSAMPLES is at least %d.\n", argv[0],
                2 * LISTED);
        return 2;
    }
    mine(boards, samples);
    print_boards(boards, samples);
    return fflush(stdout) != 0;
}
