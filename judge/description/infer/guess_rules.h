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
    bool is_plain; /* Only bounds. */
} Inference;

/* Gives each column a name that suits what it seems to be. */
void guess_names(Inference *inference);
const Column *scalar_column(const Inference *inference, int scalar);
void guess_rules(const Inference *inference, Buf *out);
/* An upper bound for a value that was seen, as a description writes it. */
void guess_bound(const Inference *inference, Wide seen, Buf *out);
