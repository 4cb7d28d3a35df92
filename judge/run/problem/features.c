#include "run/problem/features.h"

#include <stdio.h>

bool feature_next(Str *rest, Feature *feature)
{
    for (Str line, name; str_split(rest, '\n', &line);) {
        if (!str_token(&line, &name) || !str_next_int(&line, &feature->value))
            continue;
        snprintf(feature->name, sizeof feature->name, "%.*s", STR_ARGS(name));
        Str low, high;
        bool has_limits = str_token(&line, &low) && str_token(&line, &high);
        if (!has_limits || !str_to_int(low, &feature->low))
            feature->low = INT64_MIN;
        if (!has_limits || !str_to_int(high, &feature->high))
            feature->high = INT64_MAX;
        return true;
    }
    return false;
}

bool feature_find(Str features, const char *name, int64_t *value)
{
    bool found = false;

    for (Feature feature; feature_next(&features, &feature);) {
        if (strcmp(feature.name, name) != 0)
            continue;
        *value = found ? MAX(*value, feature.value) : feature.value;
        found = true;
    }
    return found;
}
