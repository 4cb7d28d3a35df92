/* The numbers, remainders and strings that a source spells out. */
#pragma once

#include "description/edit/vary.h"
#include "run/toolchain/source.h"

/* Adds those that the hints lack, up to a few hundred. */
void constants_find(const Source *source, Hints *hints);
/* The same for the text of one file. */
void constants_find_in(const char *text, Hints *hints);
