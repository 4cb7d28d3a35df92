#include "passcode.h"

#include <string.h>

const char *vault_read_passcode(KitReader *in)
{
    const char *passcode = kit_read_word(in, VAULT_ALPHABET, 1, VAULT_MAX_LENGTH, "the passcode");
    kit_read_newline(in);
    return passcode;
}

VaultPasscode vault_draw_passcode(KitRandom *random, const char *alphabet, int length)
{
    VaultPasscode passcode = {""};

    for (int i = 0; i < length; i++)
        passcode.text[i] = kit_pick(random, alphabet);
    return passcode;
}

VaultPasscode vault_nth_passcode(int index)
{
    VaultPasscode passcode = {""};

    for (size_t length = 0; index >= 0; length++) {
        memmove(passcode.text + 1, passcode.text, length);
        passcode.text[0] = VAULT_ALPHABET[index % VAULT_ALPHABET_SIZE];
        index = index / VAULT_ALPHABET_SIZE - 1;
    }
    return passcode;
}

bool vault_is_simpler(const char *first, const char *second)
{
    size_t first_length = strlen(first), second_length = strlen(second);
    return first_length == second_length ? strcmp(first, second) < 0 : first_length < second_length;
}
