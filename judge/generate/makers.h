/* The stamps of all that a generated input or answer depends on, beside its own case. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/manifest.h"

typedef struct {
    bool has_reference; /* The problem names one, and its files are here. */
    bool has_data;      /* A run is given files that are neither sources nor its case's. */
    AnswerStamps stamps;
} AnswerMakers;

/* Nothing is compiled. */
bool answer_makers_find(const Roles *roles, AnswerMakers *makers, Error *err);
/* Of the generator or the validator, whose programs must be bound. */
Stamp input_maker_stamp(const Roles *roles, Role role);
/* Of the description alone, if that is the generator; else empty. */
Stamp description_stamp(const Problem *problem);
/* If the reference is absent: a source in its folder and language that config.yaml does not name.
 * Else NULL. */
char *reference_find_renamed(const Roles *roles);
