/* A statement in GitHub's Markdown, with formulas between $ or $$. */
#pragma once

#include "base/text.h"

/* `images` gets the address of each image. */
void markdown_to_latex(Str markdown, Buf *latex, Strings *images);
void latex_escape(Buf *latex, Str text);
