/* What the files of shapes share. As in random.c, stored cases depend on every draw. */
#ifndef GAUNTLET_KIT_SHAPES_H
#define GAUNTLET_KIT_SHAPES_H

#include "gauntlet/kit.h"

#include <stdlib.h>
#include <string.h>

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define SWAP(a, b)                \
    do {                          \
        __typeof__(a) held = (a); \
        (a) = (b);                \
        (b) = held;               \
    } while (0)

/* Its index among the kind's names, or -1. */
int kit_find_shape(KitShapeKind kind, const char *shape);
/* The same, drawn if the shape is NULL. An unknown one fails the request. */
int kit_shape_number(KitRandom *random, KitShapeKind kind, const char *shape);
/* Zeroed memory that the caller frees, since a request may draw very many shapes. */
void *kit_scratch(size_t count, size_t size);
int64_t kit_root(int64_t square);

enum {
    VALUES_UNIFORM,
    VALUES_SMALL,
    VALUES_NARROW,
    VALUES_BOUNDS,
    VALUES_POWERS,
    VALUES_SQUARES,
    VALUES_PRIMES,
    VALUES_LOG_SCALE,
    VALUES_MIN,
    VALUES_MAX,
    VALUES_ZERO,
    VALUES_ANTI_UNORDERED_MAP,
    VALUES_ANTI_DICT,
    VALUES_END
};
enum {
    ORDER_UNSORTED,
    ORDER_CONSTANT,
    ORDER_SORTED,
    ORDER_REVERSED,
    ORDER_SAWTOOTH,
    ORDER_FEW_VALUES,
    ORDER_OUTLIER,
    ORDER_ZIGZAG,
    ORDER_ORGAN_PIPE,
    ORDER_NEARLY_SORTED,
    ORDER_ANTI_QUICKSORT,
    ORDER_ANTI_MEDIAN,
    ORDER_END
};
enum {
    TREE_BUSHY,
    TREE_DEEP,
    TREE_PATH,
    TREE_STAR,
    TREE_CATERPILLAR,
    TREE_BROOM,
    TREE_BINARY,
    TREE_ARMS,
    TREE_END
};
enum {
    GRAPH_SPARSE,
    GRAPH_DENSE,
    GRAPH_DISCONNECTED,
    GRAPH_CYCLES,
    GRAPH_LATTICE,
    GRAPH_HUBS,
    GRAPH_LOOPS,
    GRAPH_PARALLEL,
    GRAPH_LAYERS,
    GRAPH_ANTI_SPFA,
    GRAPH_ANTI_DIJKSTRA,
    GRAPH_END
};
enum {
    STRING_ALL_LETTERS,
    STRING_FEW_LETTERS,
    STRING_ONE_LETTER,
    STRING_ONE_ODD,
    STRING_PERIODIC,
    STRING_PALINDROME,
    STRING_FIBONACCI,
    STRING_RUNS,
    STRING_THUE_MORSE,
    STRING_END
};
enum { GRID_SCATTERED, GRID_OPEN, GRID_FILLED, GRID_MAZE, GRID_CORRIDOR, GRID_CHECKERED, GRID_END };

#endif
