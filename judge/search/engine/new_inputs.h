/* New inputs for any problem, by whatever means it has: its generators, its description or a
 * guessed one, and edits of the inputs that are known. Only the oracle calls them valid.
 *
 * Call `problem_guess` before the oracle is opened, so that shrinking and the guided search have
 * the guessed description too. */
#pragma once

#include "search/engine/search.h"

typedef enum {
    MOSTLY_SMALL, /* For wrong answers. A few are at the limits all the same. */
    MOSTLY_LARGE, /* For limits, and for what a good set of cases has not caught. */
} InputSizes;

typedef struct InputMakers InputMakers;

typedef struct {
    Oracle *oracle;
    const CaseSet *cases; /* The stored ones, which stay open. May be NULL. */
    int64_t seed;
    InputSizes sizes;
    /* Every input is valid there, or is called invalid. With NULL an input is meant for any of the
     * oracle's homes, and has the settings of one that admits it. */
    const Home *home;
    /* Optional: further inputs to edit, such as the best of a goal. It may give none. */
    InputSource parents;

    InputMakers *makers;
} NewInputs;

/* Set the fields above `makers` first, and do not move it afterwards. It may take a second or two
 * to ask the validators what they allow. If there is no way to make inputs, it fails with
 * ERROR_USAGE and says why. */
bool new_inputs_open(NewInputs *inputs, Error *err);
/* Adds one lane or more, whose shares add up to about NEW_INPUTS_SHARE. */
void new_inputs_add_lanes(NewInputs *inputs, Search *search);
enum { NEW_INPUTS_SHARE = 4 };
/* Inputs to start a climb or a guide from: stored ones, fresh ones and the `parents`. They are
 * unchecked or ruled on, and it never ends. */
InputSource new_inputs_starts(NewInputs *inputs);
/* The same, but each is one of the largest stored ones, or is drawn at the limits. */
InputSource new_inputs_large_starts(NewInputs *inputs);
/* Whether there are edits, and the validators can be trusted with one that a caller has made. */
bool new_inputs_take_edits(const NewInputs *inputs);
/* Rules on such an edit, which is unchecked. It must also fit a guessed description. */
bool new_inputs_admit_edit(NewInputs *inputs, Evaluation *edited, Error *err);
/* For a report, such as "a description inferred from its cases, and edits". */
const char *new_inputs_means(const NewInputs *inputs);
/* For a finding: `sounding_novelty` of its input, where only validators have called that valid. */
char *new_inputs_novelty(const NewInputs *inputs, Str input);
void new_inputs_close(NewInputs *inputs);
DEFINE_AUTO(NewInputs, new_inputs_close)
