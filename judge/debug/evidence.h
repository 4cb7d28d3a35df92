/* The inputs that a program is studied on, and how near a run comes to passing one. */
#pragma once

#include "base/memory.h"
#include "search/attempt.h"
#include "toolchain/leaks.h"

typedef struct {
    Case item;
    Outcome outcome;     /* Of the ordinary build. */
    Buf output, message; /* The start of that. */
    char *name;          /* Of a stored case; NULL for another input. */
    bool is_secret;
} Witness;

typedef ARRAY(Witness) Evidence;

static inline bool witness_leaks(const Witness *witness)
{
    return witness->outcome.verdict == VERDICT_RE &&
           text_starts_with(buf_text(&witness->message), LEAK_START);
}

/* Takes the attempt's case. Failing ones come first, and small ones before large. */
void evidence_add(Evidence *evidence, Attempt *attempt, const char *name, bool is_secret);
size_t evidence_failures(const Evidence *evidence);
/* Drops the largest, until there are at most so many that fail and so many that pass. */
void evidence_trim(Evidence *evidence, size_t most);
void evidence_free(Evidence *evidence);
DEFINE_AUTO(Evidence, evidence_free)

/* 1 if it passes; else less, by how much of the answer's words, numbers and marks the output has in
 * order. */
double nearness(Verdict verdict, Str output, Str answer);
