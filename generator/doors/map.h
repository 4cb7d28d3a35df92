/* A doors map: its letters, its limits and its parser. */
#ifndef DOORS_MAP_H
#define DOORS_MAP_H

#include <gauntlet/kit.h>

#define DOORS_DOORS "ABC"
#define DOORS_SWITCHES "abc"

enum { DOORS_MAX_SIDE = 30, DOORS_COLOURS = 3 };

static inline bool doors_is_door(char letter)
{
    return letter >= 'A' && letter < 'A' + DOORS_COLOURS;
}

static inline bool doors_is_switch(char letter)
{
    return letter >= 'a' && letter < 'a' + DOORS_COLOURS;
}

/* Rejects the input unless it starts with a valid map. */
KitGrid doors_read_map(KitReader *in);
/* Gives the doors and switches of colour i the colour colours[i]. */
void doors_recolour(KitGrid map, const int colours[DOORS_COLOURS]);

#endif
