#include "solve.h"

int main(int argc, char **argv)
{
    static const KitProgram program = {
        .solve = vault_solve_shortest,
        .trace = vault_trace_shortest,
        .check = vault_check_shortest,
    };
    return kit_main(argc, argv, &program);
}
