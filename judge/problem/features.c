#include "problem/features.h"

#include <stdio.h>

bool feature_next(Str *rest, Feature *feature)
{
    for (Str line, name; str_split(rest, '\n', &line);) {
        if (!str_token(&line, &name) || !str_next_int(&line, &feature->value))
            continue;
        snprintf(feature->name, sizeof feature->name, "%.*s", STR_ARGS(name));
        feature->bounded =
            str_next_int(&line, &feature->low) && str_next_int(&line, &feature->high);
        return true;
    }
    return false;
}

bool feature_find(Str features, const char *name, int64_t *value)
{
    for (Feature feature; feature_next(&features, &feature);) {
        *value = feature.value;
        if (!strcmp(feature.name, name))
            return true;
    }
    return false;
}
