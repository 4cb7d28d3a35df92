/* The map families. Each takes rows= and columns=; its definition gives its other options. */
#ifndef DOORS_FAMILIES_H
#define DOORS_FAMILIES_H

#include <gauntlet/kit.h>

/* random_families.c */
void doors_uniform(const KitRequest *request);
void doors_random(const KitRequest *request);
void doors_one_colour(const KitRequest *request);
void doors_switch_field(const KitRequest *request);
void doors_maze(const KitRequest *request);
void doors_rooms(const KitRequest *request);

/* rule_families.c */
void doors_double_flip(const KitRequest *request);
void doors_switch_run(const KitRequest *request);
void doors_return_to_start(const KitRequest *request);
void doors_hub(const KitRequest *request);
void doors_chain(const KitRequest *request);
void doors_orphan_doors(const KitRequest *request);
void doors_false_exit(const KitRequest *request);

/* edge_families.c */
void doors_line(const KitRequest *request);
void doors_narrow(const KitRequest *request);
void doors_last_lines(const KitRequest *request);
void doors_sealed(const KitRequest *request);

/* extreme_families.c */
void doors_serpentine(const KitRequest *request);
void doors_longest(const KitRequest *request);
void doors_flood(const KitRequest *request);
void doors_wide_front(const KitRequest *request);

#endif
