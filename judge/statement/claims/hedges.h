/* Telling what a statement promises from what it only denies, supposes, asks or allows. */
#pragma once

#include "statement/claims/context.h"

/* What hangs over a word, from the words before it. */
typedef struct {
    bool is_conditional; /* To the end of the sentence. */
    bool is_negated;     /* To the end of the clause. */
    bool is_assured;     /* As behind "it is guaranteed that". */
} Mood;

enum { DEEPEST_MOOD = 8 };

/* It goes through one sentence. What begins in brackets ends with them. */
typedef struct {
    Matcher *matcher;
    Mood moods[DEEPEST_MOOD];
    int depth;
    size_t next;
} Hedges;

/* The sentence that brings in the list of which this is an item; or NULL. */
const Sentence *hedges_lead_in(const ClaimContext *context, const Sentence *item);
Hedges hedges_start(Matcher *matcher);
/* The mood at a word, which may not come before the last one asked for. Words before `covered` are
 * part of a claim, and cast no doubt on what follows. */
Mood hedges_mood(Hedges *hedges, size_t at, size_t covered);
/* Whether a sentence outside the Input and the Constraints simply states something: it sets no task
 * or condition, and explains no sample. */
bool hedges_is_plain(Matcher *matcher);
/* Whether the words next to the passage make it a part of something else. */
bool hedges_surround(Matcher *matcher, Passage passage);
