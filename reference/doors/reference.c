#include "solve.h"

int main(int argc, char **argv)
{
    static const KitProgram program = {.solve = doors_solve, .trace = doors_trace};
    return kit_main(argc, argv, &program);
}
