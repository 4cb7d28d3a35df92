/* What a page holds, once it is read. */
#pragma once

#include "statement/page/block.h"

typedef struct {
    const char *input;  /* As it would be in a file, with no escapes. */
    const char *output; /* NULL if the statement gives none. */
} StatementSample;

typedef ARRAY(StatementSample) StatementSamples;

typedef enum {
    SECTION_STORY,
    SECTION_INPUT,
    SECTION_CONSTRAINTS,
    SECTION_OUTPUT,
    SECTION_SCORING, /* What it says holds for some subtasks only. */
    SECTION_NOTES,   /* Also what explains the samples. */
    SECTION_COUNT
} Section;

typedef struct {
    const char *title; /* Or NULL. */
    Blocks sections[SECTION_COUNT];
    StatementSamples samples;
    double time_limit;    /* In seconds, or 0. */
    int64_t memory_limit; /* In bytes, or 0. */
    bool is_interactive;
    /* Whole sentences about what the copy may have damaged, such as a 105 that was 10^5. */
    Strings doubts;
} Page;
