#include "statement/layout/prose.h"

#include "statement/layout/fit.h"
#include "statement/layout/prose_tree.h"

enum { MOST_READINGS = 300 };

typedef struct {
    Cues cues, story;
    const StatementSamples *samples;
    Strings tried; /* Layouts as text. */
} Search;

typedef enum { READING_NONE, READING_MISFIT, READING_FITS } Outcome;

/* A layout that was tried before counts as none. */
static Outcome try_decisions(Search *search, Decisions *decisions)
{
    AUTO(Arena) arena = {0};
    AUTO(Buf) text = {0};
    Layout layout = tree_build(&search->cues, &search->story, decisions, &arena);

    if (!layout.root)
        return READING_NONE;
    layout_settle(&layout, &arena);
    if (!layout.values.count)
        return READING_NONE;
    layout_write(&layout, &text);
    FOR_EACH (value, &layout.values)
        buf_printf(&text, "%d %s;", (*value)->kind, (*value)->length ? (*value)->length : "");
    if (strings_contain(&search->tried, buf_text(&text)))
        return READING_NONE;
    strings_add(&search->tried, buf_text(&text));
    return layout_fits(&layout, search->samples, &arena, NULL) ? READING_FITS : READING_MISFIT;
}

/* Tries lists of decisions by how many of them leave the likeliest option. Gives the first that
 * fits, or else the first that makes a layout. */
static Outcome find_decisions(Search *search, Decisions *best)
{
    ARRAY(Decisions) queue = {0};
    Outcome reached = READING_NONE;

    PUSH(&queue, (Decisions){0});
    for (size_t next = 0; next < queue.count && reached != READING_FITS; next++) {
        Decisions decisions = queue.items[next];
        int settled = decisions.count;
        Outcome outcome = try_decisions(search, &decisions);
        if (outcome > reached) {
            reached = outcome;
            *best = decisions;
        }
        for (int i = settled; i < decisions.count; i++)
            for (int option = 1; option < decisions.options[i] && queue.count < MOST_READINGS;
                 option++) {
                Decisions other = decisions;
                other.taken[i] = (unsigned char)option;
                other.count = i + 1;
                PUSH(&queue, other);
            }
    }
    free(queue.items);
    return reached;
}

/* Whether the samples would do as well with another count, where no word gave one. */
static bool is_ambiguous(Search *search, const Decisions *decisions)
{
    for (int i = 0; i < decisions->count; i++)
        for (int option = 0; decisions->is_blind[i] && option < decisions->options[i]; option++) {
            Decisions other = *decisions;
            other.taken[i] = (unsigned char)option;
            if (try_decisions(search, &other) == READING_FITS)
                return true;
        }
    return false;
}

void prose_propose(const Sentences *sentences, const StatementSamples *samples, Arena *arena,
                   Layouts *layouts)
{
    Search search = {cues_of_input(sentences, arena), .samples = samples};
    Decisions decisions;

    if (!search.cues.count)
        return;
    search.story = cues_of_story(sentences, arena);
    Outcome outcome = find_decisions(&search, &decisions);
    if (outcome != READING_NONE) {
        Layout layout = tree_build(&search.cues, &search.story, &decisions, arena);
        if (outcome == READING_FITS && is_ambiguous(&search, &decisions))
            ARENA_PUSH(arena, &layout.doubts,
                       arena_keep(arena, text_copy("A count in the layout was not found, and the "
                                                   "samples allow more than one.")));
        ARENA_PUSH(arena, layouts, layout);
    }
    strings_free(&search.tried);
}
