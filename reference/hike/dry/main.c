#include "solve.h"

int main(int argc, char **argv)
{
    static const KitProgram program = {.solve = hike_solve_dry, .trace = hike_trace_dry};
    return kit_main(argc, argv, &program);
}
