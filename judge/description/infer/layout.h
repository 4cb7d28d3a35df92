#pragma once

#include "description/infer/examples.h"
#include "description/infer/sketch.h"

/* The simplest layout that all the inputs follow. */

bool layout_infer(const Examples *examples, Sketch *best);
