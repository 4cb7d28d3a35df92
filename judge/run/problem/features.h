/* Named numbers that a validator prints about a valid input, such as "answer 1844". */
#pragma once

#include "base/text.h"

enum { FEATURE_NAME_BYTES = 64 };

typedef struct {
    char name[FEATURE_NAME_BYTES];
    int64_t value;
    int64_t low, high; /* INT64_MIN and INT64_MAX where it has no limit. */
} Feature;

/* Takes the next line of the form NAME VALUE [LOW HIGH] off rest. A limit may be a dash. */
bool feature_next(Str *rest, Feature *feature);
/* The greatest, if there are several of that name. */
bool feature_find(Str features, const char *name, int64_t *value);
