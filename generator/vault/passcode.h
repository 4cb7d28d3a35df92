/* A passcode: its letters, its limits and its parser. */
#ifndef VAULT_PASSCODE_H
#define VAULT_PASSCODE_H

#include <gauntlet/kit.h>

#define VAULT_DIGITS "0123456789"
#define VAULT_LETTERS "abcdefghijklmnopqrstuvwxyz"
/* In byte order. */
#define VAULT_ALPHABET VAULT_DIGITS VAULT_LETTERS

enum {
    VAULT_ALPHABET_SIZE = sizeof VAULT_ALPHABET - 1,
    VAULT_MAX_LENGTH = 32,
    VAULT_MAX_WALKS = 500000,
};

typedef struct {
    char text[VAULT_MAX_LENGTH + 1];
} VaultPasscode;

/* Checks the form of the line. Only a search can check the number of walks. */
const char *vault_read_passcode(KitReader *in);
VaultPasscode vault_draw_passcode(KitRandom *random, const char *alphabet, int length);
/* Counts from 0 through all passcodes: shorter ones first, then in byte order. */
VaultPasscode vault_nth_passcode(int index);
/* Whether the first comes before the second in that order. */
bool vault_is_simpler(const char *first, const char *second);

#endif
