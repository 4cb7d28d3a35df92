#include "roles.h"

int main(int argc, char **argv)
{
    static const KitProgram program = {
        .families = doors_families,
        .validate = doors_validate,
        .measure = doors_measure,
        .simplify = doors_simplify,
        .vary = doors_vary,
        .mirror = doors_mirror,
    };
    return kit_main(argc, argv, &program);
}
