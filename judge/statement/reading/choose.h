/* Letting the samples choose among the readings of the claims. */
#pragma once

#include "statement/claims/claim.h"

typedef struct {
    const Layout *layout;
    Claims claims;
    const StatementSamples *samples;
    const char *more_rules; /* The user's own, or NULL. */
    Arena *arena;
    const Sentences *sentences;
} Choice;

/* Sets what is kept of each claim. Where no claim says which letters a string has, or how many
 * decimals a number, it adds a doubtful one that goes by the samples. */
void choose_readings(Choice *choice);
/* Tries again the readings that are not kept, as after claims were added. */
void choose_what_fits(Choice *choice);
/* Where a sample breaks a claim that was not kept; or NULL. */
const char *choice_contradiction(const Choice *choice, const Claim *claim);
/* The layout and the rules that are kept so far. Until a claim declares a value, the samples stand
 * in for that. */
void choice_write_draft(const Choice *choice, Buf *draft);
/* The layout and the rules that are kept, each with the words that it came from. */
void choice_write(const Choice *choice, Buf *out);
