/* The lines of a block become nodes (format_line.c), their dots become runs (format_fold.c), and
 * the blocks are put together (format_join.c). Each step has a few ways, and each combination of
 * those that gives a new layout is proposed. */
#include "statement/layout/format/format.h"

#include "statement/layout/format/format_join.h"
#include "statement/layout/format/format_line.h"
#include "statement/layout/format/format_spacing.h"

enum { MOST_MENTIONS = 200, MOST_VARIED_LAYOUTS = 4 };

static Nodes find_mentioned(const Sentences *sentences, Arena *arena)
{
    Nodes values = {0};

    FOR_EACH (sentence, sentences)
        FOR_EACH (word, &sentence->words) {
            Node value = {NODE_VALUE, .text = word->stem};
            if (sentence->section == SECTION_CONSTRAINTS && word->kind == WORD_NAME &&
                *word->subscript && values.count < MOST_MENTIONS &&
                format_add_indices(&value, word->subscript, arena))
                ARENA_PUSH(arena, &values, value);
        }
    return values;
}

/* `known` has the text of each layout so far. */
static bool is_new(const Layout *layout, Strings *known, Arena *arena)
{
    Layout copy = {.root = part_copy(layout->root, arena)};
    AUTO(Buf) text = {0};

    layout_settle(&copy, arena);
    if (!copy.values.count)
        return false;
    layout_write(&copy, &text);
    if (strings_contain(known, buf_text(&text)))
        return false;
    strings_add(known, buf_text(&text));
    return true;
}

void format_propose(const Sentences *sentences, const StatementSamples *samples, Arena *arena,
                    Layouts *layouts)
{
    FormatBlocks blocks = format_find_blocks(sentences, arena);
    AUTO(Strings) known = {0};
    size_t first = layouts->count;

    if (!blocks.count)
        return;
    Nodes mentioned = find_mentioned(sentences, arena);
    Passages explanations = {0};
    format_add_explanations(sentences, arena, &explanations);
    explanations.capacity = explanations.count;
    for (int is_loose = 0; is_loose <= 1; is_loose++)
        for (LaterBlock later = 0; later < LATER_WAYS; later++)
            for (int written = 0; written < WRITTEN_WAYS; written++) {
                Folding folding = {written, is_loose, &mentioned, arena};
                Layout layout = {.read = explanations};
                if (format_join(sentences, &blocks, &folding, later, &layout) &&
                    is_new(&layout, &known, arena))
                    ARENA_PUSH(arena, layouts, layout);
            }
    /* Only a sample can speak for other spacing than the block's. */
    for (size_t i = 0; samples->count && i < MIN(known.count, MOST_VARIED_LAYOUTS); i++) {
        Layout layout = layouts->items[first + i];
        format_vary_spacing(&layout, arena, layouts);
    }
}
