/* One shape: a row in the table of its aspect, which stands in the file that draws that aspect.
 * docs/architecture.md says how to add one. */
#pragma once

#include "base/text.h"
#include "description/model.h"
#include "description/rules/multiset.h"
#include "gauntlet/kit.h"

/* What a description may offer. Without it, a shape would be little more than the random one. */
enum {
    HAS_FREE_NUMBER = 1 << 0,       /* One that is neither a size nor part of a permutation. */
    HAS_LARGE_NUMBER = 1 << 1,      /* A free one of several digits, and no position. */
    HAS_WIDE_VALUES = 1 << 2,       /* Repeated values that have room for keys that collide. */
    HAS_VALUES_TO_SORT = 1 << 3,    /* Wide ones, or nothing but permutations. */
    HAS_WEIGHTS = 1 << 4,           /* On the edges of a graph. */
    HAS_SEVERAL_SIZES = 1 << 5,     /* Apart from the number of tests. */
    HAS_NO_TREE_OR_STRING = 1 << 6, /* With one, its shapes matter more than those of values. */
    HAS_NO_GRID = 1 << 7,           /* A grid has shapes of its own, in place of a string's. */
    HAS_TABLE = 1 << 8,             /* A grid or a matrix. */
    HAS_NO_ARRAY = 1 << 9,          /* Its large numbers stand alone, or are repeated as queries. */
    HAS_TWO_IN_A_ROW = 1 << 10,     /* So many large numbers belong together. */
    HAS_THREE_IN_A_ROW = 1 << 11,
    HAS_FOUR_IN_A_ROW = 1 << 12,
    HAS_POINTS = 1 << 13,       /* Repeated pairs of coordinates, or six large numbers in a row. */
    HAS_MODULUS_ROOM = 1 << 14, /* A number may be as large as the usual moduli. */
};

/* What the rest of the generator has to know about a shape. */
enum {
    IS_KILLER = 1 << 0,     /* It is aimed at one algorithm, and nothing may blur it. */
    IS_COSTLY = 1 << 1,     /* Its values take a search, so an input has a few hundred at most. */
    IS_SMALL = 1 << 2,      /* Its values are the few nearest to 0. */
    IS_LEAST = 1 << 3,      /* It takes even a limit on other values to its least. */
    MAY_WRAP = 1 << 4,      /* It aims at no particular value, so one that is out of range may be
                               taken modulo the range. */
    IS_BALANCED = 1 << 5,   /* Sizes that share a limit share it evenly. */
    IS_DENSE = 1 << 6,      /* It has few vertices and all the edges that it may. */
    IS_SHUFFLED = 1 << 7,   /* Of labels. */
    IS_FAR = 1 << 8,        /* Positions take the two far ends in turn. */
    FOLLOWS_ROWS = 1 << 9,  /* Each value may follow from earlier ones, as its row is filled. */
    IS_TINY = 1 << 10,      /* Of tests: all of them, or with the next flag all but the first. */
    HAS_ONE_HUGE = 1 << 11, /* The first test takes what it can of a shared limit. */
    COLLIDES = 1 << 12,     /* Its strings are long, and every other one has its letters swapped. */
    IS_FIGURE = 1 << 13,    /* A relation of coordinates, whose values keep their places. */
    RETURNS = 1 << 14,      /* What was taken out of a multiset is soon put in again. */
    IS_THIN = 1 << 15,      /* A graph with few leaves, however large it is. */
    CONCENTRATES = 1 << 16, /* A sum that a rule limits goes to a few rows: see concentration.h. */
};

/* A shape's place in the default plan, which has it at the limits. */
typedef struct {
    int cases;
    unsigned needs;   /* All of these HAS_ flags, beside the shape's own. */
    const char *with; /* More shapes, joined by +, which are added where they apply. Half of the
                         mixed inputs that draw this one have them too. */
    unsigned ruled_out_by; /* A rule on the graph's edges. */
    bool is_chancy;        /* One draw tells little, so an input of few values gets more cases. */
} Planned;

typedef struct Filler Filler;
typedef struct SizeWish SizeWish;
typedef struct Tuple Tuple;

typedef struct Shape {
    const char *name;
    int weight; /* How often a mixed input has it, beside the others of its aspect. */
    /* The member for its aspect. Where there is none, the kit draws the shape of that name, or the
     * values stay as they are. */
    union {
        /* One out of range is replaced by any. */
        Wide (*value)(KitRandom *random, Interval range);
        void (*order)(KitRandom *random, int64_t *values, size_t count);
        void (*grid)(KitRandom *random, KitGrid grid, const char *letters);
        void (*string)(KitRandom *random, char *text, size_t length, const char *letters);
        /* Rewrites a string after an earlier one. Neither is empty. */
        void (*echo)(KitRandom *random, Str model, char *text, size_t length);
        Wide (*size)(Filler *filler, const SizeWish *wish);
        /* How many there are beside the first; `room` is what the input's size allows. */
        Wide (*more_tests)(Filler *filler, Wide room);
        Interval (*ends)(KitRandom *random, Interval drawn, Interval range);
        void (*kinds)(KitRandom *random, int64_t *values, size_t count, Interval range);
        void (*points)(KitRandom *random, int64_t *xs, int64_t *ys, size_t count, Interval range);
        void (*relate)(KitRandom *random, Tuple *tuple);
        /* Whether a line should add to a multiset (1) or remove (-1), or 0 for either. `progress`
         * runs from 0 to 1. */
        int (*flow)(double progress, KitRandom *random);
        /* Changes the member that a line takes, which is any so far. */
        void (*pick)(Multiset *set, Key *key);
    };
    Planned planned;
    unsigned traits;
    unsigned needs; /* It is drawn and planned only with all of these HAS_ flags. */
    unsigned suits; /* It is drawn three times as often with all of these. */
    int arity;      /* Of a relation: how many values it ties, or 0 for any number. */
} Shape;

/* Each table starts with its plainest shape, and ends with a row that has no name. These stand in
 * files that use shapes.h, and the others have headers of their own. */
extern const Shape SIZE_SHAPES[], TEST_SHAPES[], QUERY_SHAPES[], KIND_SHAPES[], POINT_SHAPES[],
    FLOW_SHAPES[], MEMBER_SHAPES[];
