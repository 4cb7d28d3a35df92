/* An instance that is being rebuilt line by line, so that it keeps the rules about multisets. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/replay.h"

typedef ARRAY(const Property *) PropertyList;

/* What else a line's values must keep when they are changed. */
typedef struct {
    RuleList rules;
    PropertyList distinct;
    Mask arrays;  /* The scopes of its arrays. */
    Mask watched; /* All the variables of those rules. */
} LinePlan;

/* Where the search for a value goes on, once draws have failed. */
typedef struct {
    Wide stranger; /* All values before this one have been in the multiset. */
    size_t member;
} Cursors;

/* The values that a distinct() has had within one row of its outer scope. */
typedef struct {
    int outer_row;
    KeyIndex keys;
} Taken;

typedef struct {
    Filler *filler; /* Its instance is the one being built. */
    const Description *description;
    const Instance *draft;        /* It keeps all the other rules, and its values are the wishes. */
    bool is_mending;              /* As little as possible is to change. */
    Numbers origins[MOST_SCOPES]; /* For each row, the draft's that it was copied from, or NONE. */
    int used[MOST_SCOPES];        /* The next of an alternative's rows in the draft. */
    bool is_too_large;
    Replay replay;
    LinePlan *lines;     /* For each step. */
    Taken *taken;        /* For each property. */
    KeyIndex hashes;     /* Of the strings that effects have used. */
    ARRAY(Span) strings; /* For each, where it is in `letters`. */
    ARRAY(char) letters;
    Cursors cursors[MOST_MULTISETS];
    /* The variables of a sum, an order, a graph or the like. Their draft is best kept, and none of
     * its rows is used twice. */
    Mask rationed;
    Mask changed;   /* The variables that differ from the draft somewhere. */
    int64_t effort; /* What lines may still spend beyond their first few tries. */
} Steering;

static inline int64_t *steering_value(Steering *steering, int variable)
{
    return &filler_column(steering->filler,
                          variable)[steering->replay.evaluator
                                        .rows[steering->description->variables[variable].scope]];
}
