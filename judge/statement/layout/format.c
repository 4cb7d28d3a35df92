#include "statement/layout/format.h"

#include "statement/layout/format_fold.h"
#include "statement/layout/format_line.h"
#include "statement/layout/format_parts.h"

void format_propose(const Sentences *sentences, const StatementSamples *samples, Arena *arena,
                    Layouts *layouts)
{
    Nodes lines = {0}, folded, mentioned = {0};
    Layout layout = {.root = part_add(NULL, PART_BLOCK, arena)};
    const Block *block = NULL;

    (void)samples;
    FOR_EACH (sentence, sentences) {
        Node line;
        if (sentence->section != SECTION_INPUT || sentence->block->kind != BLOCK_LINES)
            continue;
        if ((block && sentence->block != block) || lines.count == MOST_FORMAT_LINES ||
            !format_line_read(whole_sentence(sentence), arena, &line))
            return;
        block = sentence->block;
        ARENA_PUSH(arena, &lines, line);
        ARENA_PUSH(arena, &layout.read, whole_sentence(sentence));
    }
    format_part_indices(&lines, arena);
    if (block &&
        format_fold(&(Folding){.mentioned = &mentioned, .arena = arena}, &lines, &folded) &&
        format_add_parts(&folded, layout.root, &layout, arena))
        ARENA_PUSH(arena, layouts, layout);
}
