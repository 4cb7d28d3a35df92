/* Whether a mended source is a fix, a guess or neither. */
#pragma once

#include "search/debug/fix.h"
#include "search/debug/study.h"

/* Of the failing cases that prove a fix by themselves. An edit passes one answer by luck. */
enum { FEWEST_HELD_BACK_ANSWERS = 2 };

/* Set its source and its traits. An input that it fails joins the witnesses. */
bool fix_prove(Study *study, Fix *fix, Error *err);
