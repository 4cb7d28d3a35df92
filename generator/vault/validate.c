/* Whether a passcode is valid, and what it exercises. */
#include "roles.h"
#include "search.h"

#include <string.h>

void vault_validate(KitReader *in)
{
    VaultSearch search = {0};
    vault_read_and_search(in, &search);
}

void vault_measure(KitReader *in, FILE *out)
{
    VaultSearch search = {0};
    const char *passcode = vault_read_and_search(in, &search);

    kit_feature_within(out, "length", (long)strlen(passcode), 1, VAULT_MAX_LENGTH);
    kit_feature(out, "shortest", search.facts.shortest);
    kit_feature(out, "longest", search.facts.longest);
    kit_feature(out, "ties", search.facts.ties);
    kit_feature(out, "routes", search.facts.routes);
    /* Its limit is not given as one to reach: no passcode can be made to meet it exactly. */
    kit_feature(out, "walks", search.facts.walks);
    kit_feature(out, "near-walks", search.facts.near_walks);
    kit_feature(out, "deepest", search.facts.deepest);
    kit_feature(out, "width", search.facts.width);
}
