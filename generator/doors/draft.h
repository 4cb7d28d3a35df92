/* What the families share: choosing a map's size, filling it, and disguising it at the end. */
#ifndef DOORS_DRAFT_H
#define DOORS_DRAFT_H

#include "map.h"

/* Shares of the cells in percent. The rest is floor. */
typedef struct {
    int walls, doors, switches;
    int colours;
} DoorsMix;

/* The option's value, or without it a draw from low to high. Fails outside least to most. */
int doors_option(const KitRequest *request, const char *name, int low, int high, int least,
                 int most);
/* The longest side that the request's size allows, but no less than least. */
int doors_longest_side(const KitRequest *request, int least);
/* The side that the option names, or without it one from two thirds of the longest side up. */
int doors_side(const KitRequest *request, const char *name, int least);
KitGrid doors_blank(const KitRequest *request, int least_rows, int least_columns, char fill);
/* Floor whose sides are both the longest, unless options say otherwise. */
KitGrid doors_largest(const KitRequest *request, int least);

/* Redraws every cell that holds the letter `over`. */
void doors_sprinkle(KitRandom *random, KitGrid map, char over, DoorsMix mix);
/* Puts the letter on a random cell that holds one of `over`, if there is any. */
void doors_put(KitRandom *random, KitGrid map, const char *over, char letter);
/* Puts S and E on two random cells, whatever those hold. */
void doors_put_ends(KitRandom *random, KitGrid map);

/* Prints the map with its colours shuffled, under a random symmetry made of the given
 * KIT_FLIP_ROWS, KIT_FLIP_COLUMNS and KIT_TRANSPOSE. A map with a pinned side is never transposed.
 */
void doors_print_turned(const KitRequest *request, KitGrid map, int turns);
/* Likewise, under any symmetry. */
void doors_print(const KitRequest *request, KitGrid map);

#endif
