/* The shapes of numbers that may pass 64 bits. */
#pragma once

#include "description/big/big_arithmetic.h"
#include "gauntlet/kit.h"

typedef struct {
    KitRandom *random;
    Str low, high; /* Of the number's size, whatever its sign: neither is negative. */
    Str earlier;   /* The size of a number to relate it to, or empty. */
    Buf number, spare;
    Strings powers_of_two; /* As far as they have been needed. */
} BigDraw;

/* Puts a number between the bounds in `number`. `shape` is one of the shapes of values, or
 * "related". With NULL, or one that long numbers do not have, any shape is drawn. */
void big_draw(BigDraw *draw, const char *shape);
/* One of the shapes, for a whole array. */
const char *big_draw_shape(KitRandom *random);
void big_draw_free(BigDraw *draw);
DEFINE_AUTO(BigDraw, big_draw_free)
