/* The inputs that a program is studied on, and how near a run comes to passing one. */
#pragma once

#include "base/memory.h"
#include "search/engine/evaluation.h"

typedef struct {
    Case item;
    Outcome outcome; /* Of the ordinary build. */
    Offence offence;
    Buf output, message; /* The start of that. */
    char *name;          /* Of a stored case; NULL for another input. */
    bool is_secret;
    bool is_doubtful; /* It may be no valid input, so it speaks against an edit but refutes none. */
} Witness;

typedef ARRAY(Witness) Witnesses;

/* Copies the case and its run. Failing ones come first, and small ones before large. */
void witnesses_add(Witnesses *witnesses, const Evaluation *tried, const char *name, bool is_secret);
size_t witnesses_failures(const Witnesses *witnesses);
/* Drops the largest, until there are at most so many that fail and so many that pass. */
void witnesses_trim(Witnesses *witnesses, size_t most);
void witnesses_free(Witnesses *witnesses);
DEFINE_AUTO(Witnesses, witnesses_free)

/* 1 if it passes; else less, by how much of the answer's words, numbers and marks the output has in
 * order. */
double nearness(Verdict verdict, Str output, Str answer);
