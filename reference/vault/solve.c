#include "solve.h"
#include "search.h"

void vault_solve_shortest(KitReader *in, FILE *out)
{
    VaultSearch search = {0};
    vault_read_and_search(in, &search);
    fprintf(out, "%s\n", search.facts.routes ? search.shortest_route : "-1");
}

void vault_solve_longest(KitReader *in, FILE *out)
{
    VaultSearch search = {0};
    vault_read_and_search(in, &search);
    fprintf(out, "%d\n", search.facts.longest);
}
