#include "families.h"
#include "roles.h"

const KitFamily doors_families[] = {
    {"uniform", doors_uniform},
    {"random", doors_random},
    {"one-colour", doors_one_colour},
    {"switch-field", doors_switch_field},
    {"maze", doors_maze},
    {"rooms", doors_rooms},
    {"double-flip", doors_double_flip},
    {"switch-run", doors_switch_run},
    {"return-to-start", doors_return_to_start},
    {"hub", doors_hub},
    {"chain", doors_chain},
    {"orphan-doors", doors_orphan_doors},
    {"false-exit", doors_false_exit},
    {"line", doors_line},
    {"narrow", doors_narrow},
    {"last-lines", doors_last_lines},
    {"sealed", doors_sealed},
    {"serpentine", doors_serpentine},
    {"longest", doors_longest},
    {"flood", doors_flood},
    {"wide-front", doors_wide_front},
    {0},
};
