/* The namespace layer. */
#pragma once

#include "run/sandbox/view.h"

/* Makes the view the whole file system of a process in new namespaces. */
bool mounts_enter(const Sandbox *sandbox, const View *view, Error *err);
