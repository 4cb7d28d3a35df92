/* From folded nodes to the parts of a layout. */
#pragma once

#include "statement/layout/format/format_node.h"
#include "statement/layout/layout.h"

/* Gives the layout its root. False if a description cannot say the lines. */
bool format_build_layout(const Nodes *lines, Layout *layout, Arena *arena);
