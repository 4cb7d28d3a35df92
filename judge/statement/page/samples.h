/* Pairing the inputs and outputs that a statement shows. */
#pragma once

#include "statement/page/contents.h"

typedef struct {
    Arena *arena;
    StatementSamples *samples;
    size_t answered; /* The samples before this one have had their turn for an output. */
    bool was_output;
} SamplePairer;

/* These take the text of a BLOCK_LINES. Outputs may follow their inputs one by one, or all
 * together. */
void samples_add_input(SamplePairer *pairer, Str lines);
void samples_add_output(SamplePairer *pairer, Str lines);
/* For one block with lines such as "Input:" and "Output:" in it. False if it is not like that. */
bool samples_add_labelled(SamplePairer *pairer, Str lines);
/* Leaves out those with an empty input, and repeats. */
void samples_finish(SamplePairer *pairer);
