/* The layers of a box. They are applied in a fresh child, just before it becomes the launcher. */
#pragma once

#include "sandbox/sandbox.h"

/* What a box sees of the file system, beside /proc and a few devices. */
typedef struct {
    Strings readable; /* Absolute, and none inside another. */
    const char *scratch;
    int64_t scratch_limit;
    unsigned user, group; /* As seen from outside. */
} View;

extern const char *const VIEW_DEVICES[4];

/* view.c. Adds a path, or all of it but the hidden parts. */
void view_add(View *view, const Sandbox *sandbox, const char *path);
void view_free(View *view);
DEFINE_AUTO(View, view_free)

/* mounts.c. Makes the view the whole file system of a process in new namespaces. */
bool mounts_enter(const Sandbox *sandbox, const View *view, Error *err);

/* landlock.c */
bool landlock_confine(const Sandbox *sandbox, const View *view, Error *err);

/* filter.c */
bool filter_supported(void);
bool filter_build(const Sandbox *sandbox, bool forks, Buf *code, Error *err);
bool filter_install(Str code, Error *err);
