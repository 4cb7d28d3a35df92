/* What a `stress` search is given, and what it has found. */
#pragma once

#include "search/engine/evidence.h"
#include "search/engine/new_inputs.h"
#include "search/engine/panel.h"
#include "search/engine/shrink.h"

typedef struct {
    int64_t seed;
    int64_t count; /* 0 for no limit. */
    Budget budget;
    bool is_plain;                       /* Only the seed's stream, with no other build. */
    bool skips_guides, skips_sanitizers; /* Or just without one of those builds. */
} StressOptions;

typedef struct {
    Oracle *oracle;
    Subject *subject;
    const Source *source;
    /* Optional. The search is then for a split of this, and the subject is any of its members. */
    Panel *panel;
    NewInputs *inputs; /* Optional, and open. Its lanes stand in for the stream. */

    bool needs_certainty; /* An output that may be right too is no finding. */
    Evaluations samples;  /* Small ones that the subject has passed, for the search to edit. */

    bool found;
    /* The subject's, confirmed by an ordinary run; else the first of the undefined ones; or the
     * reference's, and then it is not `found`. */
    Evaluation failure;
    Evaluation original;   /* The same before it was shrunk. */
    Evaluations undefined; /* One for each line that the sanitizers object to. */
    bool needs_input;      /* The same seed may not find it again. */
    char *novelty;         /* Where the input is unlike every stored case; or NULL. */
    Evidence evidence;
    ShrinkEffort effort;
} Stress;
