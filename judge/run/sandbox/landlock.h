/* The Landlock layer. */
#pragma once

#include "run/sandbox/view.h"

bool landlock_confine(const Sandbox *sandbox, const View *view, int launcher, Error *err);
