#include "roles.h"

int main(int argc, char **argv)
{
    static const KitProgram program = {
        .families = hike_families,
        .validate = hike_validate,
        .measure = hike_measure,
        .simplify = hike_simplify,
        .vary = hike_vary,
        .mirror = hike_mirror,
    };
    return kit_main(argc, argv, &program);
}
