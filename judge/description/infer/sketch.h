/* A guess at a layout, and matching inputs against it. */
#pragma once

#include "description/infer/examples.h"

enum { MOST_PARTS = 14, MOST_FIELDS = 12, MOST_SCALARS = 24, MOST_ALTERNATIVES = 10 };

/* factor × scalar + shift, or without a factor 2 to the power of the scalar. The scalars are the
 * fields of single lines, numbered in their order. */
typedef struct {
    int scalar; /* NONE for as many as there are. */
    int factor, shift;
} Count;

typedef enum {
    FORM_FIELDS,  /* So many values. */
    FORM_ARRAY,   /* `length` values. */
    FORM_COUNTED, /* So many values, of which the last counts those that follow. */
    FORM_CHOICE,  /* A literal, which says how many values follow. */
    FORM_TEXT,    /* One string with spaces. */
} LineForm;

typedef struct {
    enum { PART_LINE, PART_ROWS, PART_TESTS } kind; /* Tests repeat all the parts that follow. */
    Count rows;
    bool is_spaced; /* An empty line parts each test from the next. */
    LineForm form;
    Count length;
    int width; /* Of fields; NONE until a line has shown it. */
    struct {
        Str literal;
        int width;
    } alternatives[MOST_ALTERNATIVES];
    int alternative_count;
} Part;

typedef struct {
    Part parts[MOST_PARTS];
    int count;
    Str last_line; /* That ends rows or tests which have no count; or empty. */
} Sketch;

typedef struct {
    /* `scalars` has those that are known by then, with INT64_MIN for one that is no number. */
    void (*line)(void *context, int part, int alternative, Str line, const int64_t *scalars);
    void (*end_test)(void *context, const int64_t *scalars);
    void *context;
} Visitor;

typedef enum { MATCH_FAILS, MATCH_STARTS, MATCH_WHOLE } Match;

/* Learns the widths and alternatives that are open. Unless it is to be `whole`, only the first test
 * is looked at. `work` counts the lines. `visitor` may be NULL. */
Match sketch_match(Sketch *sketch, const ExampleInput *example, bool is_whole,
                   const Visitor *visitor, int64_t *work);
/* Whether its first scalar is the number of tests. */
static inline bool sketch_counts_tests(const Sketch *sketch)
{
    return sketch->count > 1 && sketch->parts[1].kind == PART_TESTS;
}

/* How many scalars the part has. */
int part_scalars(const Part *part);
