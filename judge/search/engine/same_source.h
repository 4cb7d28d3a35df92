/* Whether two sources are one program, so that they have one voice on a panel. */
#pragma once

#include "run/toolchain/source.h"

/* In C, C++ and Python they may differ in comments and layout. */
bool sources_are_same(const Source *a, const Source *b);
