/* From what the inputs hold to rules that they may have been written by. */
#pragma once

#include "base/text.h"
#include "description/infer/columns.h"

typedef enum {
    INFER_ROUNDED, /* For a reader: round bounds, and the rules that are unlikely to hold by chance.
                    */
    INFER_EXACT,   /* The same, with the bounds that were seen. */
    INFER_CAUTIOUS, /* Also the rules that may hold by chance, for where nothing else checks an
                       input. */
    INFER_CONFINED, /* The same, and nothing lower than was seen. */
    INFER_WIDENED,  /* Cautious, but a few small values are not taken to show their upper bound. */
    INFER_LOOSE,    /* Only bounds, from 0, for where a validator checks every input. */
    INFER_DRAFT,    /* As exact, without the bounds of numbers and lengths: see draft.h. */
} InferMode;

static inline bool infers_cautiously(InferMode mode)
{
    return mode == INFER_CAUTIOUS || mode == INFER_CONFINED || mode == INFER_WIDENED;
}

typedef struct {
    const Sketch *sketch;
    Columns columns;
    InferMode mode;
    size_t example_count;
    bool is_plain;         /* Only bounds. */
    bool has_vocabularies; /* Short strings are always among some of those that were seen. */
} Inference;

/* Gives each column a name that suits what it seems to be. */
void guess_names(Inference *inference);
const Column *scalar_column(const Inference *inference, int scalar);
/* The scalar that is its length, if it is a string; or NONE. */
int column_length_scalar(const Inference *inference, const Column *column);
bool column_is_string(const Inference *inference, const Column *column);
/* Of a string: it is always one of a few. */
bool column_is_word(const Inference *inference, const Column *column);
/* Whole numbers, of which some pass 64 bits. */
bool column_is_long_number(const Inference *inference, const Column *column);
/* A whole one. */
bool column_is_size(const Inference *inference, const Column *column);
/* Adds what a number seems to be limited by, such as "< n", if anything. Returns its least value,
 * which the two ends of an edge share. */
Wide guess_limit(const Inference *inference, const Column *column, Buf *out);
void guess_rules(const Inference *inference, Buf *out);
/* An upper bound for a value that was seen, as a description writes it. */
void guess_bound(const Inference *inference, Wide seen, Buf *out);
