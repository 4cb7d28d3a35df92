/* What the steps of binding share. */
#pragma once

#include "statement/claims/bind_name.h"

/* The letter runs from `low` to `high`, which are in the layout's names. */
typedef struct {
    const char *letter, *low, *high;
} PositionRange;

typedef struct {
    const Layout *layout;
    Passage passage;
    Arena *arena;
    ARRAY(PositionRange) ranges;
    const char *pairs; /* The sign of i != j, i < j or i == j; or NULL. */
    const char *kind;  /* Of query; or NULL. */
    Words exception;   /* The opposite of the condition; or none. */
} Binder;

/* A rule with one value chosen for each name. */
typedef struct {
    Words words;
    Binding *bindings; /* For each word. Its field is NULL unless the word names a value. */
} BoundRule;

const char *binder_format(const Binder *binder, const char *format, ...) PRINTF(2);

/* bind_words.c */
/* With products spelled out, and sets of letters kept in one word. */
Words bind_words(const Binder *binder, Str rule);
/* Whether the name at that place is a function's, or a word such as `all`. */
bool bind_is_keyword(const Binder *binder, const Words *words, size_t at);
/* The first of the signs outside all brackets from `at` on, or the count. */
size_t words_find_outside(const Words *words, size_t at, const char *signs);
/* With the words from `first` to `end` replaced. */
Words words_replaced(const Words *words, size_t first, size_t end, Words with, Arena *arena);

static inline Words words_part(const Words *words, size_t first, size_t end)
{
    return (Words){words->items + first, end - first, 0};
}

/* bind_limits.c */
/* Notes the lines that limit the others, and gathers those. */
bool bind_limits(Binder *binder, Str rest, Strings *rules);
/* Whether the value is in a line of the binder's kind. */
bool bind_is_of_kind(const Binder *binder, const Field *field);
/* Whether the rule is one such as t in {1, 2} that has just the kinds of a `one of`. */
bool bind_lists_kinds(const Binder *binder, const Words *rule);

/* bind_positions.c */
/* Notes a line that starts with `for`. False if it is no range of positions. */
bool bind_range(Binder *binder, Words range);
/* A formula with no subscripts in the layout's names; or NULL. */
const char *bind_count(const Binder *binder, Words formula);
const char *formula_plus(const Binder *binder, const char *formula, int step);
/* Whether the range has every position of one of the value's dimensions, or all but `slack`. */
bool range_is_whole(const Binder *binder, const PositionRange *range, const Field *field,
                    int slack);
/* The positions that the range leaves out, as a condition; or NULL. */
const char *range_exception(const Binder *binder, const PositionRange *range, const Field *field);

/* bind_write.c: as a line of a description; or NULL. */
const char *bind_write(const Binder *binder, const BoundRule *rule);
