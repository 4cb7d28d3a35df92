/* What the inputs hold in each field of a sketch. */
#pragma once

#include "base/memory.h"
#include "description/infer/examples.h"
#include "description/infer/sketch.h"
#include "description/model.h"

/* A field with few values is a choice of words. More of them are kept as its vocabulary. */
enum { MOST_WORDS = 6, MOST_KEPT_WORDS = 40 };
enum { SEEN_LESS = 1, SEEN_EQUAL = 2, SEEN_GREATER = 4 };

typedef struct {
    int part, alternative, field;
    int scalar;  /* Its number, or NONE. */
    int visible; /* So many scalars come before it. */
    bool is_array;
    char name[8];

    int64_t count;
    bool is_integer, is_decimal, has_only_digits;
    bool is_whole;                  /* An integer of any size. */
    bool has_zero, passes_unsigned; /* Its size reaches 2^64. */
    int least_decimals, most_decimals;
    Interval range, lengths; /* A decimal's range is rounded outwards. */
    bool letters[128], is_unprintable;
    bool is_not_once[128]; /* Some test has the letter less or more often. */
    Str words[MOST_KEPT_WORDS];
    int word_count;            /* It stops at MOST_KEPT_WORDS. */
    Wide excess[MOST_SCALARS]; /* The most by which it has passed each scalar. */
    uint32_t unlike_length;    /* The scalars that have differed from its length. */
    Wide position_excess;
    unsigned steps,
        against_previous; /* From one value to the next, and from the field before it. */
    int64_t step_count;
    bool repeats;
    double expected_repeats; /* Among as many random values. */
    unsigned broken_edges;   /* The flags that it breaks with the field before it, as edges. */
    bool breaks_dag;
    int64_t total, most_total;   /* Of its values or lengths, in an input. */
    int64_t extent, most_extent; /* How many values or letters it has, in an input. */

    Numbers values; /* Of the current test. */
    int letter_counts[128];
} Column;

typedef ARRAY(Column) Columns;

/* In the order of the layout. `rows` gets how many rows or tests without a count an input has. */
void columns_observe(Sketch *sketch, const Examples *examples, Columns *columns, Interval *rows);
