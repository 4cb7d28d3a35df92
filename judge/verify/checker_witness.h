/* Right outputs as a head of claimed values and a list, and the rules that all such lists keep. */
#pragma once

#include "verify/checker_cases.h"
#include "verify/damage.h"

typedef ARRAY(int64_t) Integers;

static inline void integers_free(Integers *numbers)
{
    free(numbers->items);
}
DEFINE_AUTO(Integers, integers_free)

Integers integers_copy(const Integers *numbers);
void integers_sort(Integers *numbers);
/* The whole numbers among its tokens. */
Integers integers_of(Str text);
/* The first is sorted. */
bool integers_contain(const Integers *sorted, int64_t value);
/* In any order. */
bool integers_are_same(const Integers *a, const Integers *b);

typedef enum {
    LIST_NOT_ABOVE, /* In 1..n or 0..n-1, for an n of the input. */
    LIST_NOT_BELOW,
    LIST_FROM_INPUT,
    LIST_FROM_LINE,  /* One line of the input has all its values. */
    LIST_REARRANGED, /* And no others. */
    LIST_PATH,       /* Each two neighbours start a line of the input, either way round. */
    LIST_DISTINCT,
    LIST_SORTED,
    LIST_TOTAL, /* Its sum is a number of the input. */
    LIST_NO_LOOP,
    LIST_INPUT_PAIRS, /* As for a path. */
    LIST_DISTINCT_ROWS,
    LIST_DISTINCT_EDGES,
    LIST_DISTINCT_SUMS,
    LIST_CONNECTED, /* Its pairs join all of the n. */
    LIST_RULE_COUNT
} ListRule;

typedef uint32_t ListRules;
#define LIST_BIT(rule) ((ListRules)1 << (rule))

/* One right output that is no denial. It borrows from its case. */
typedef struct {
    const RightCase *right;
    bool is_first; /* Of its case. */
    Str text;
    Str claim; /* The first number of the head; or empty. */
    Str count; /* The last line of the head; or empty. */
    Tokens items;
    Integers values;         /* Of the items, if they are numbers. */
    Integers input, ordered; /* The input's numbers, as they come and sorted. */
    Integers line;           /* Those of the line that has all its values, sorted. */
    Integers pairs;          /* A key for the start of each line, sorted. */
} Witness;

typedef struct {
    ARRAY(Witness) all;
    size_t width;    /* Of a row. 0 if the lists are not all whole numbers in rows of one width. */
    bool is_word;    /* Each list is one word, whose letters are its items. */
    bool is_counted; /* The head ends with the number of rows or letters. */
    ListRules rules;
    size_t line;                    /* With LIST_FROM_LINE. */
    int64_t base;                   /* 0 or 1, with LIST_NOT_ABOVE. */
    size_t size_place, total_place; /* Among the input's numbers. */
} WitnessSet;

WitnessSet witness_set_read(const RightCases *cases);
void witness_set_free(WitnessSet *self);
DEFINE_AUTO(WitnessSet, witness_set_free)

/* In rows or letters. */
size_t witness_length(const WitnessSet *self, const Witness *witness);
/* 1..n or 0..n-1 if that is a rule, and else from the least of its values to the greatest. */
void witness_range(const WitnessSet *self, const Witness *witness, int64_t *low, int64_t *high);
/* Which of the `rules` these values keep, in place of the witness's own. */
ListRules witness_rules_kept(const WitnessSet *self, const Witness *witness, const Integers *values,
                             ListRules rules);
/* Its text with as many other values. */
void witness_write(const Witness *witness, const Integers *values, Buf *out);
