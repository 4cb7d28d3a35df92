/* What a box sees of the file system, beside /proc and a few devices. Each layer enforces it. */
#pragma once

#include "run/sandbox/sandbox.h"

typedef struct {
    Strings readable; /* Absolute, and none inside another. */
    const char *scratch;
    int64_t scratch_limit;
    unsigned user, group; /* As seen from outside. */
} View;

extern const char *const VIEW_DEVICES[4];

/* Adds a path, or all of it but the hidden parts. */
void view_add(View *view, const Sandbox *sandbox, const char *path);
void view_free(View *view);
DEFINE_AUTO(View, view_free)
