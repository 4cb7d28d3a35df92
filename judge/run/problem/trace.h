/* A tracer's description of a walk over a grid. docs/problems.md has the format. */
#pragma once

#include "base/text.h"

typedef struct {
    int row, column;
    const char *event;           /* Or NULL. */
    const char *opened, *closed; /* The letters that change here, or NULL. */
} TraceStep;

typedef struct {
    Arena arena;
    ARRAY(const char *) rows; /* Empty if the tracer printed plain text. */
    int columns;
    const char *styles[128]; /* For each letter, or NULL. */
    ARRAY(TraceStep) steps;  /* All inside the grid. */
    const char *gates;       /* Letters that are closed from the start, or NULL. */
    ARRAY(const char *) notes;
} Trace;

/* Whatever is not understood becomes a note. */
void trace_parse(Trace *trace, Str text);
void trace_free(Trace *trace);
DEFINE_AUTO(Trace, trace_free)
