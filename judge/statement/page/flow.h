/* Cuts running marked text (notation.h) into blocks. */
#pragma once

#include "statement/page/block.h"

/* A line feed in running text may be a space; this one ends the line. */
enum { FORCED_BREAK = '\v' };

typedef struct {
    Arena *arena;
    Blocks *blocks;
    Buf text;  /* Since the last block. */
    Buf data;  /* The lines of a sample that is written as running text. */
    int depth; /* In lists. */
    bool is_in_examples;
    bool expects_sample, expects_input; /* By the last block. */
} Flow;

/* Each of these makes blocks of the text so far. */
void flow_end_paragraph(Flow *flow);
void flow_end_heading(Flow *flow);
void flow_end_row(Flow *flow);
void flow_end_lines(Flow *flow, bool keeps_blank_lines);

/* Ends the paragraph, and adds a heading that the markup only implies. */
void flow_add_heading(Flow *flow, const char *text);
void flow_finish(Flow *flow);
