/* From the elements of a page to blocks. */
#pragma once

#include "statement/page/block.h"
#include "statement/page/elements.h"

typedef enum { HTML_CONTENT, HTML_WITH_MARGINS } HtmlView;

/* Adds the blocks of what is inside the root. */
void html_walk(const xmlNode *root, HtmlView view, Arena *arena, Blocks *blocks);
