/* From folded nodes to the parts of a layout. */
#pragma once

#include "statement/layout/format_node.h"
#include "statement/layout/layout.h"

/* Adds the lines to `parent`. False if a description cannot say them. */
bool format_add_parts(const Nodes *lines, Part *parent, Layout *layout, Arena *arena);
