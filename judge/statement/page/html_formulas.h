/* The ways in which a page holds a formula, other than between signs in its text. */
#pragma once

#include "statement/page/elements.h"

/* Says whether the element is a formula, and appends its TeX. That is empty for a drawing of one
 * whose source follows. */
bool html_formula(const xmlNode *node, Buf *tex);
/* Appends the TeX that prints as the node does, with its raised and lowered parts. */
void html_add_tex(const xmlNode *node, Buf *tex);
