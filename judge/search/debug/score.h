/* How well a program with some edits does on the witnesses, beside the same without the last. */
#pragma once

#include "search/debug/witnesses.h"

/* One witness, as the program without that edit runs it. */
typedef struct {
    Outcome outcome;
    double nearness;
    bool is_slow; /* Only an edit that may still be a fix is worth its time. */
} Baseline;

typedef struct {
    bool is_tried;
    bool alters;         /* A failing run. */
    bool derails;        /* It has made a run crash or go on for ever that did not. */
    bool has_gained;     /* It has brought one nearer to its answer. */
    int failing, mended; /* Of the witnesses that it has met: those that failed, and pass now. */
    int passing, broken; /* Those that passed, and fail now. */
    double nearer;       /* What it has added to the nearness of all of those. */
    bool is_complete;    /* It has met all, and fails none that is sure to be valid. */
    int doubts;          /* The doubtful ones that it fails. */
} EditScore;

typedef struct {
    /* Runs the edited program on the witness of that index. With `is_patient` it may take far
     * longer than the unedited one, as a fix may. */
    bool (*run)(void *context, size_t witness, bool is_patient, Baseline *result, Error *err);
    void *context;
    const Witnesses *witnesses;
    const Baseline *baselines;
    int chances; /* The failing witnesses that it may leave as they are, before it is given up. */
} Scorer;

/* Stops as soon as the edit is plainly no good. */
bool score_edit(const Scorer *scorer, EditScore *score, Error *err);
/* From 0 to 1: how much of what was wrong it mends, less what it breaks. */
double score_gain(const EditScore *score);
