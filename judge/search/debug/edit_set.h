/* All the edits of one text, built and ready to be scored alone or a few together. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "run/toolchain/build.h"
#include "search/debug/edit.h"
#include "search/debug/schemata.h"
#include "search/debug/study.h"

typedef struct {
    int edits[MOST_CHOSEN], count;
} Combination;

typedef struct {
    double fitness;        /* The sum of its nearness on all witnesses; 0 if it is no better. */
    bool is_tried, alters; /* The run on the witness that it had to mend first. */
} EditScore;

typedef struct {
    Study *study;
    int file;
    Buf text;
    Syntax syntax;
    Arena arena;
    Edits edits;
    bool *is_dropped;
    Program program; /* It has no folder if the edits could not be built together. */
    TempFolder folder;
    EditScore *own_scores; /* Of the edits that have a compile of their own. */
} EditSet;

bool edit_set_open(EditSet *set, Study *study, int file, Str text, bool with_types, Error *err);
/* Scores the combination as `base`, and then each edit together with it. */
bool edit_set_scan(EditSet *set, Combination combination, double *base, EditScore *scores,
                   Error *err);
void edit_set_apply(const EditSet *set, Combination combination, Buf *text);
void edit_set_close(EditSet *set);
DEFINE_AUTO(EditSet, edit_set_close)
