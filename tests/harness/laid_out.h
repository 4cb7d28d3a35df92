/* For tests of the layouts that statements give. */
#pragma once

#include "statement/layout/layout.h"

/* With ; for a line end, a string's length behind it, and a question mark if it has doubts. */
const char *layout_in_one_line(const Layout *layout);
