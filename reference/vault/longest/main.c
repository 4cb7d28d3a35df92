#include "solve.h"

int main(int argc, char **argv)
{
    static const KitProgram program = {.solve = vault_solve_longest, .trace = vault_trace_longest};
    return kit_main(argc, argv, &program);
}
