/* The numbers, remainders and strings that a source spells out. */
#pragma once

#include "description/edit/vary.h"
#include "run/toolchain/source.h"
#include "workspace/config/problem.h"

/* Adds those that the hints lack, up to a few hundred. */
void constants_find(const Source *source, Hints *hints);
/* The same for the text of one file. */
void constants_find_in(const char *text, Hints *hints);
/* Also where the source is not C or C++, and may write a power. */
void constants_find_in_any_language(const Source *source, Hints *hints);
/* The whole numbers in any text, with 2**31, 2^{31} and 1 << 31 worked out. */
void constants_find_powers(const char *text, Hints *hints);
void constants_find_in_story(const Problem *problem, Hints *hints);
