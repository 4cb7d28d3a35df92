/* A passcode one edit away. Its walks are unrelated to the original's, so a search that climbs by
 * these edits is only sampling; it is given passcodes with a route, which few have. */
#include "roles.h"
#include "search.h"

#include <string.h>

/* A tree larger than GLANCE nearly always holds a route, so it is not searched to its end. */
enum { MOST_TRIES = 100, GLANCE = 300 };
enum { REPLACE, INSERT, DELETE };

static VaultPasscode edited(const char *passcode, KitRandom *random)
{
    int length = (int)strlen(passcode);
    const int weights[] = {[REPLACE] = 4, [INSERT] = length<VAULT_MAX_LENGTH, [DELETE] = length> 1};
    int edit = kit_weighted(random, weights, sizeof weights / sizeof *weights);
    int place = kit_between(random, 0, length - (edit != INSERT));
    char letter[2] = "";
    VaultPasscode result;

    while (edit != DELETE && (!letter[0] || letter[0] == passcode[place]))
        letter[0] = kit_pick(random, VAULT_ALPHABET);
    snprintf(result.text, sizeof result.text, "%.*s%s%s", place, passcode, letter,
             passcode + place + (edit != INSERT));
    return result;
}

void vault_vary(KitReader *in, KitRandom *random, FILE *out)
{
    const char *passcode = vault_read_passcode(in);
    VaultSearch search = {0};
    VaultPasscode varied;

    for (int attempt = 0; attempt < MOST_TRIES; attempt++) {
        varied = edited(passcode, random);
        if (!vault_search(&search, varied.text, GLANCE) || search.facts.routes)
            break;
    }
    fprintf(out, "%s\n", varied.text);
}
