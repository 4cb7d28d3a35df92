/* From the words of a format's line to its values, literals and dots. */
#pragma once

#include "statement/layout/format/format_node.h"

/* A NODE_LINE, or NODE_DOTS for a line of dots only. False if no format has such a line. Words
 * outside a formula, or one literal, are read as if they were a formula. */
bool format_line_read(Passage passage, Arena *arena, Node *line);
/* Adds the indices of a subscript, which commas part. False if they are too many. */
bool format_add_indices(Node *value, const char *subscript, Arena *arena);
/* Finds the indices that nothing sets apart, as in s_{11} ... s_{HW} and a1 ... an. */
void format_part_indices(Nodes *lines, Arena *arena);
