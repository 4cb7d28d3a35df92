/* Files built into the binary, so that it works wherever it is copied. The Makefile lists them. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name, *start, *end;
} Asset;

/* Ends with a zeroed entry. */
extern const Asset ASSETS[];

static inline Str asset_contents(const Asset *asset)
{
    return (Str){asset->start, (size_t)(asset->end - asset->start)};
}

static inline Str asset(const char *name)
{
    for (const Asset *entry = ASSETS; entry->name; entry++)
        if (!strcmp(entry->name, name))
            return asset_contents(entry);
    abort(); /* The build left it out. */
}
