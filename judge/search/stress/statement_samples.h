/* A statement's samples, for a search. */
#pragma once

#include "search/stress/samples.h"
#include "statement/page/page.h"

typedef struct {
    Samples own, all; /* The second has the others behind them. */
    const StatementSamples *list;
    const Samples *others; /* They may be none. */
    bool drops_answers;    /* The reference is to give its own, which may rightly differ. */
    Strings names;
} SamplesOfStatement;

/* Set `list`, `others` and `drops_answers` first. It may not be moved, and lives in the arena. */
void statement_samples_open(SamplesOfStatement *self, const char *statement_name, Arena *arena);
