/* What a name, a noun phrase or a pronoun refers to. phrases/subjects.txt has the words. */
#pragma once

#include "statement/grammar/match.h"
#include "statement/layout/layout.h"

/* The context of the matcher that looks for claims. */
typedef struct {
    const Layout *layout;
    const Sentences *sentences;
    Arena *arena;
    struct Sightings *sightings; /* Found when they are first needed. */
} Subjects;

/* Each means names of the layout with commas between them.
 *   <values>       any subject: `a`, `x_i and y_i`, `a_1, ..., a_n`, `the array a`, `they`
 *   <numbers>      one that stands for numbers only
 *   <strings>      one that stands for strings only
 *   <array>        one name that has several values
 *   <described>    no words: what an adjective or a clause here would be about
 *   <described_numbers>, <described_strings>, <described_array>   the same, of one kind */
extern const Terminal SUBJECT_TERMINALS[];

/* The value that the layout calls so, or NULL. */
const Field *subject_field(const Layout *layout, Str name);
