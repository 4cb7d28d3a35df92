/* Simpler passcodes. An edited passcode has nothing in common with the original, so the best hope
 * of failing the same way lies in trying many short ones, and those mined for each mistake. */
#include "goals.h"
#include "roles.h"

#include <string.h>

enum { UP_TO_TWO_CHARACTERS = VAULT_ALPHABET_SIZE * (1 + VAULT_ALPHABET_SIZE) };

static void offer(KitEdits *edits, const char *candidate, const char *passcode)
{
    FILE *out = vault_is_simpler(candidate, passcode) ? kit_edit(edits) : NULL;
    if (out)
        fprintf(out, "%s\n", candidate);
}

#define TABLE(goal, name) vault_mined_##goal,

static void offer_mined(KitEdits *edits, size_t length, const char *passcode)
{
    static const VaultFind *const TABLES[] = {VAULT_EACH_GOAL(TABLE)};

    for (size_t table = 0; table < sizeof TABLES / sizeof(const VaultFind *); table++)
        for (int rank = 0; rank < VAULT_RANKS; rank++)
            if (strlen(TABLES[table][rank].passcode) == length)
                offer(edits, TABLES[table][rank].passcode, passcode);
}

void vault_simplify(KitReader *in, KitEdits *edits)
{
    const char *passcode = vault_read_passcode(in);

    for (int i = 0; i < UP_TO_TWO_CHARACTERS; i++)
        offer(edits, vault_nth_passcode(i).text, passcode);
    for (size_t length = 3; length <= strlen(passcode); length++) {
        offer_mined(edits, length, passcode);
        /* Prefixes serve a mistake that depends on the length alone. */
        VaultPasscode prefix = {""};
        memcpy(prefix.text, passcode, length);
        offer(edits, prefix.text, passcode);
    }
}
