#include "statement/layout/prose/prose.h"

#include "statement/layout/fit.h"
#include "statement/layout/prose/prose_tree.h"

enum { MOST_READINGS = 300, MOST_TRIED_BYTES = 16 * MIB, MOST_SURE_DEPARTURES = 2 };

typedef struct {
    Cues cues, story;
    const StatementSamples *samples;
    size_t most_readings; /* Fewer where the samples are long. */
    Strings tried;        /* Layouts as text. */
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
            for (int option = 1;
                 option < decisions.options[i] && queue.count < search->most_readings; option++) {
                Decisions other = decisions;
                other.taken[i] = (unsigned char)option;
                other.count = i + 1;
                PUSH(&queue, other);
            }
    }
    free(queue.items);
    return reached;
}

/* Whether the samples would do as well with another option, where no word preferred one. */
static bool is_ambiguous(Search *search, const Decisions *decisions)
{
    for (int i = 0; i < decisions->count; i++)
        for (int option = 0; decisions->is_blind[i] && option < decisions->options[i]; option++) {
            Decisions other = *decisions;
            other.taken[i] = (unsigned char)option;
            if (search->tried.count > 2 * search->most_readings ||
                try_decisions(search, &other) == READING_FITS)
                return true;
        }
    return false;
}

static size_t most_readings(const StatementSamples *samples)
{
    size_t bytes = 1;

    FOR_EACH (sample, samples)
        bytes += strlen(sample->input);
    return MIN(MOST_READINGS, 1 + MOST_TRIED_BYTES / bytes);
}

/* How often the samples overruled the words. */
static int departures(const Decisions *decisions)
{
    int count = 0;

    for (int i = 0; i < decisions->count; i++)
        count += decisions->taken[i] && !decisions->is_blind[i];
    return count;
}

static void add_doubt(Layout *layout, const char *doubt, Arena *arena)
{
    ARENA_PUSH(arena, &layout->doubts, arena_keep(arena, text_copy(doubt)));
}

void prose_propose(const Sentences *sentences, const StatementSamples *samples, Arena *arena,
                   Layouts *layouts)
{
    Search search = {cues_of_input(sentences, arena), .samples = samples,
                     .most_readings = most_readings(samples)};
    Decisions decisions;

    if (!search.cues.count)
        return;
    search.story = cues_of_story(sentences, arena);
    Outcome outcome = find_decisions(&search, &decisions);
    if (outcome != READING_NONE) {
        Layout layout = tree_build(&search.cues, &search.story, &decisions, arena);
        if (outcome == READING_FITS && is_ambiguous(&search, &decisions))
            add_doubt(&layout, "The words leave a part of the layout open, and so do the samples.",
                      arena);
        if (departures(&decisions) > MOST_SURE_DEPARTURES)
            add_doubt(&layout,
                      "The layout fits the samples, but is an unlikely reading of the words.",
                      arena);
        ARENA_PUSH(arena, layouts, layout);
    }
    strings_free(&search.tried);
}
