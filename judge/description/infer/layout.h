/* The simplest layout that all the inputs follow. */
#pragma once

#include "description/infer/examples.h"
#include "description/infer/sketch.h"

bool layout_infer(const Examples *examples, Sketch *best);
