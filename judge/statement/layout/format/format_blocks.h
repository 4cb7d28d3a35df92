/* The blocks of an Input section that are formats, and what the sentences between them say. */
#pragma once

#include "statement/layout/format/format_node.h"

enum { MOST_INTRODUCING_SENTENCES = 4 };

typedef struct {
    Nodes lines;
    Passages read;
    Sentences introduction; /* The last of those since the block before it. */
} FormatBlock;

typedef ARRAY(FormatBlock) FormatBlocks;

FormatBlocks format_find_blocks(const Sentences *sentences, Arena *arena);

/* The meaning of the phrase where it last matches, or NULL. `where` may be NULL. */
const char *format_find_phrase(const Sentences *sentences, const char *phrase, Arena *arena,
                               Passage *where);
/* Adds the words that only introduce the blocks, or say again what they show. */
void format_add_explanations(const Sentences *sentences, Arena *arena, Passages *read);
