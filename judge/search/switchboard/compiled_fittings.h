/* What a switchboard in C or C++ has besides its edits: steps, probes, and marks on large locals.
 */
#pragma once

#include "search/switchboard/compiled_facts.h"
#include "search/switchboard/wiring.h"

/* Of things that are inserted at one byte, the order. */
typedef enum {
    TURN_OF_SUFFIXES,
    TURN_OF_ENDS,
    TURN_OF_STEPS,
    TURN_OF_GAPS,
    TURN_OF_LAST_ENDS, /* Of a site that has the rest of its block, with the gap there. */
    TURN_OF_PROBES,
    TURN_OF_STARTS,
    TURN_OF_PREFIXES,
} Turn;

/* Text to insert. Copies have it too, unless it is a probe. */
typedef struct {
    int file, at;
    Turn turn;
    const char *text;
} Fitting;

typedef struct {
    ARRAY(Fitting) all;       /* In the order of the text. */
    ARRAY(WatchedLine) lines; /* By the numbers of the probes. */
    Arena arena;
} Fittings;

Fittings fittings_of(const TreeFacts *facts);
void fittings_free(Fittings *fittings);
DEFINE_AUTO(Fittings, fittings_free)

/* Appends the code with a step in each round of its loops, and adds no line. It goes by the text,
 * since loops are also in macros' definitions and in what edits insert. */
void fuel_loops(Str text, Buf *fuelled);
