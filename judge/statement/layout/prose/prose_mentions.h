/* The noun phrases that bring in values, such as "n distinct integers a_1, ..., a_n". */
#pragma once

#include "statement/grammar/match.h"
#include "statement/layout/prose/prose_names.h"

typedef struct {
    Passage words;
    Passages read;
    Passages length_read; /* Those that give a string's length, which the input may not have. */
    Row fields;
    Row other;              /* A second reading, or none. */
    const char *rows;       /* For "n pairs": how many lines have the fields. */
    bool has_noun;          /* It is more than names. */
    bool is_vague;          /* As "the numbers": neither names nor a count. */
    bool is_indefinite;     /* It starts with "a" or with a count. */
    bool has_bounds_behind; /* In brackets. */
} Mention;

/* One that has a noun for values. */
bool mention_read(Matcher *matcher, size_t at, Mention *mention);
/* Names by themselves, or behind words that say what they mean: "the number of cities n". */
bool mention_read_names(Matcher *matcher, size_t at, bool may_explain, Mention *mention);
/* "The number of cities", with no name. */
bool mention_read_quantity(Matcher *matcher, size_t at, Mention *mention);
/* The picture of a line, such as `1 l r`. It may start with a literal. */
bool mention_read_picture(Matcher *matcher, size_t at, bool has_commas, Mention *mention);
