/* What the headings of statements mean. */
#pragma once

#include "base/text.h"

typedef enum {
    HEADING_UNKNOWN,
    HEADING_STORY,
    HEADING_INPUT, /* Of a section, or of half a sample. */
    HEADING_OUTPUT,
    HEADING_CONSTRAINTS,
    HEADING_SCORING,
    HEADING_NOTES,
    HEADING_INTERACTION,
    HEADING_EXAMPLES,
    HEADING_SAMPLE_INPUT,
    HEADING_SAMPLE_OUTPUT,
} HeadingKind;

/* Letter case, numbers, punctuation and remarks in brackets do not matter. */
HeadingKind heading_kind(Str text);
/* For a line that is not marked as a heading, and must also look like one. */
HeadingKind label_kind(Str line);

static inline bool heading_is_of_input(HeadingKind kind)
{
    return kind == HEADING_INPUT || kind == HEADING_SAMPLE_INPUT;
}

static inline bool heading_is_of_output(HeadingKind kind)
{
    return kind == HEADING_OUTPUT || kind == HEADING_SAMPLE_OUTPUT;
}
