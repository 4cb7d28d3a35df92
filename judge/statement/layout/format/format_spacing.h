/* Where a format's spaces and line ends may not be those of the input. */
#pragma once

#include "statement/layout/layout.h"

/* Adds the layouts that differ from this one only in that. */
void format_vary_spacing(const Layout *layout, Arena *arena, Layouts *layouts);
