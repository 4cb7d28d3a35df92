/* The stamps of all that a generated answer depends on, beside its own case. */
#pragma once

#include "cases/manifest.h"
#include "problem/roles.h"

typedef struct {
    bool has_reference; /* The problem names one, and its files are here. */
    bool has_data;      /* A run is given files that are neither sources nor its case's. */
    AnswerStamps stamps;
} AnswerMakers;

/* Nothing is compiled. */
bool answer_makers_find(const Roles *roles, AnswerMakers *makers, Error *err);
