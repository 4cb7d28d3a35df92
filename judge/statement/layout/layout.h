/* One way to read a statement's layout: a tree of lines, and what the statement calls their values.
 * Counts, lengths and conditions are formulas in the statement's own names, such as k_i - 1. */
#pragma once

#include "statement/grammar/sentence.h"

typedef enum {
    FIELD_UNKNOWN,
    FIELD_INTEGER,
    FIELD_DECIMAL,
    FIELD_STRING,
    FIELD_TEXT, /* A string that may have spaces. */
} FieldKind;

typedef struct Part Part;

typedef struct {
    const char *literal; /* Or else a value. */
    /* As the statement writes it: the stem `a`, with the subscript that tells it from other values.
     * That is "1" for a single x_1 and "x" for s_x, but "" for a_i. With no name the stem is NULL.
     */
    const char *stem, *subscript;
    const char *noun;   /* Where it has no name: what to call it, such as "word". Or NULL. */
    const char *count;  /* Of an array; else NULL. */
    const char *length; /* Of a string whose length the layout shows; else NULL. */
    int index_shift;    /* 1 where its elements or letters count from 2, and -1 from 0. */
    FieldKind kind;     /* What the layout's words say. The samples settle an unknown one. */
    bool is_attached;   /* No space comes before it. */
    Passage mention;    /* The words that bring it in, such as "n distinct integers". */

    /* From layout_settle. */
    const char *name; /* In the description. */
    const Part *line;
    bool is_size; /* A count, a length or a condition has it. */

    /* From layout_fits. */
    Strings seen; /* Its values in the samples. */

    /* From string_claims_find. What the statement calls a string's length, where the input does not
     * give it, and the formula that this name stands for; or NULL. */
    const char *length_name, *length_formula;
} Field;

typedef enum {
    PART_BLOCK,  /* Its parts, once. The whole layout is one. */
    PART_LINE,   /* With no field it is empty. */
    PART_REPEAT, /* With `most`, from `count` up to so many times. */
    PART_CHOICE, /* One of its parts, which are lines that start with a literal. */
    PART_IF,
} PartKind;

struct Part {
    PartKind kind;
    ARRAY(Field) fields;
    ARRAY(Part *) parts;
    const char *count, *most;
    const char *condition;
    int index_shift;    /* Of a repetition, as for a field. */
    bool is_tests;      /* It repeats whole test cases. */
    Passage mention;    /* The words that bring it in, such as "m lines describe the roads". */
    const Part *parent; /* From layout_settle. */
};

typedef ARRAY(Field *) Fields;

typedef struct {
    Part *root;
    Passages read;  /* The words whose meaning for the layout it has kept. */
    Strings doubts; /* Whole sentences about what it has only guessed. */
    Fields values;  /* From layout_settle: all but the literals; none if there are too many. */
} Layout;

/* The likeliest first. No two share a part. */
typedef ARRAY(Layout) Layouts;

/* Adds a new part to the parent, which may be NULL. */
Part *part_add(Part *parent, PartKind kind, Arena *arena);
Part *part_copy(const Part *part, Arena *arena);
/* The innermost repetition around the part, or NULL. */
const Part *part_repetition(const Part *part);

/* Gives the values names that a description can use, and rewrites the counts to those. */
void layout_settle(Layout *layout, Arena *arena);
/* As the first half of a description. */
void layout_write(const Layout *layout, Buf *out);
