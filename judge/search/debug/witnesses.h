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

/* The failing ones come first. The very first is the failure that is shown. */
typedef ARRAY(Witness) Witnesses;

/* Copies the case and its run. */
Witness witness_of(const Evaluation *tried, const char *name, bool is_secret);
/* Takes it. Sure ones come before doubtful ones, and small ones before large. */
void witnesses_add(Witnesses *witnesses, Witness witness);
/* The same for one that has refuted an edit, and so is likely to refute the next. It comes as early
 * as it can without being the first, or last of its side if it is slow. */
void witnesses_add_refuting(Witnesses *witnesses, Witness witness);
size_t witnesses_failures(const Witnesses *witnesses);
bool witnesses_have_case(const Witnesses *witnesses, const char *name);
/* Keeps the first, and of each side at most so many, or fewer if they are slow. Each next one is
 * the most unlike those before it. */
void witnesses_choose(Witnesses *witnesses, size_t most_failing, size_t most_passing);
/* Drops the last, until there are at most so many that fail and so many that pass. */
void witnesses_trim(Witnesses *witnesses, size_t most);
void witnesses_remove(Witnesses *witnesses, size_t index);
void witnesses_free(Witnesses *witnesses);
DEFINE_AUTO(Witnesses, witnesses_free)

static inline bool witness_fails(const Witness *witness)
{
    return verdict_fails(witness->outcome.verdict);
}

/* 1 if it passes; else less, by how much of the answer's words, numbers and marks the output has in
 * order. */
double nearness(Verdict verdict, Str output, Str answer);
