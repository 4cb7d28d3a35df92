#include "solve.h"

int main(int argc, char **argv)
{
    static const KitProgram program = {.solve = hike_solve_slopes, .trace = hike_trace_slopes};
    return kit_main(argc, argv, &program);
}
