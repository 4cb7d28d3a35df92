/* Named numbers that a validator prints about a valid input, such as "answer 1844". */
#pragma once

#include "base/text.h"

typedef struct {
    char name[32];
    int64_t value, low, high;
    bool bounded;
} Feature;

/* Takes the next line of the form NAME VALUE [LOW HIGH] off rest. */
bool feature_next(Str *rest, Feature *feature);
bool feature_find(Str features, const char *name, int64_t *value);
