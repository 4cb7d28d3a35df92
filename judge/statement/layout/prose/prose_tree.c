#include "statement/layout/prose/prose_tree.h"

#include "statement/layout/prose/prose_blocks.h"
#include "statement/layout/prose/prose_line.h"
#include "statement/layout/prose/prose_queries.h"
#include "statement/layout/prose/prose_tests.h"

static const unsigned STARTS = CUE_LINE | CUE_ROWS | CUE_BLOCKS;

static void hold(Draft *draft)
{
    ARENA_PUSH(draft->arena, &draft->held, draft->cue->words);
}

/* The first mention before the next line starts, or NULL. */
static const Cue *next_values(const Draft *draft)
{
    const Cue *end = draft->cues->items + draft->cues->count;

    for (const Cue *cue = draft->cue + 1; cue < end && !(cue->tags & STARTS); cue++)
        if (cue->tags & (CUE_VALUES | CUE_PICTURE))
            return cue;
    return NULL;
}

/* "A test has three lines. The first ..." only announces them. */
static bool drop_announcement(Draft *draft)
{
    const char *count = draft->repeat->count;
    unsigned tags = draft->opener->tags;

    if (tags & CUE_BLOCKS ||
        (count ? !count_constant(count) && draft_can_count(draft, count) && !(tags & CUE_WHOLE)
               : !(tags & CUE_WHOLE) && draft->block->parts.count > 1))
        return false;
    block_drop_last(draft);
    return true;
}

static void start_line(Draft *draft)
{
    const Cue *cue = draft->cue, *values = next_values(draft);
    bool is_first = cue->tags & CUE_FIRST;

    if (cue->tags & CUE_TEST)
        block_enter_tests(draft);
    /* "n lines describe the roads: a line has ..." */
    if (block_awaits_line(draft) && cue->tags & CUE_SOME && cue->words.first &&
        !(draft->opener->tags & CUE_BLOCKS) && !count_constant(draft->repeat->count)) {
        hold(draft);
        return;
    }
    if (block_awaits_line(draft) && !drop_announcement(draft) &&
        (is_first || draft->opener->tags & CUE_BLOCKS || cue->tags & CUE_WHOLE ||
         cue_list_depth(cue) > cue_list_depth(draft->opener))) {
        if (cue->tags & CUE_WHOLE && !(cue->tags & CUE_FIRST) &&
            !(draft->opener->tags & CUE_BLOCKS)) {
            hold(draft);
            return;
        }
        block_enter_repeat(draft);
    }
    if (draft->line && !draft->line->fields.count && is_first)
        block_drop_last(draft);
    if (is_first && block_has_values(draft->block) && !(draft->test_count && !draft->tests)) {
        /* It is the first line of something new, or an earlier line is spoken of again. */
        if (!values || !line_has_new_name(draft, values))
            return;
        block_close_line(draft);
        if (draft_choose(draft, 2) != (cue->tags & CUE_ITEM || block_only_value(draft))) {
            block_open_repeat(draft, block_only_value(draft));
            block_enter_repeat(draft);
        }
    } else {
        block_find(draft);
    }
    draft->line = draft_add(draft, draft->block, PART_LINE);
    draft->opener = cue;
    hold(draft);
}

/* Whether the cue speaks of the lines that were just announced, and not of their parts. */
static bool restates_rows(const Draft *draft)
{
    const Cue *cue = draft->cue;

    if (!cue->count || counts_are_same(draft->repeat->count, cue->count))
        return true;
    return !draft->repeat->count && (!count_constant(cue->count) ||
                                     !(cue->tags & CUE_WHOLE || draft->opener->tags & CUE_BLOCKS));
}

static void start_rows(Draft *draft)
{
    const Cue *cue = draft->cue;

    if (cue->tags & CUE_TEST && !(cue->tags & CUE_BLOCKS) &&
        !counts_are_same(cue->count, draft->test_count))
        block_enter_tests(draft);
    if (cue->tags & CUE_TEST && cue->tags & CUE_BLOCKS && !draft->tests && cue->count &&
        draft_can_count(draft, cue->count))
        draft->test_count = cue->count;
    if (block_awaits_line(draft)) {
        Part *repeat = draft->repeat;
        if (restates_rows(draft)) {
            repeat->count = cue->count ? cue->count : repeat->count;
            draft->opener = cue;
            hold(draft);
            return;
        }
        if (!drop_announcement(draft) &&
            (draft->opener->tags & CUE_BLOCKS || cue->tags & (CUE_WHOLE | CUE_ITEM) ||
             count_constant(cue->count))) {
            block_enter_repeat(draft);
            draft->block_lines = count_constant(cue->count);
        }
    } else if (cue->tags & CUE_WHOLE && cue->tags & CUE_ITEM) {
        block_close_line(draft);
        block_open_repeat(draft, block_only_value(draft));
        block_enter_repeat(draft);
        draft->block_lines = count_constant(cue->count);
    }
    if (draft->line && !draft->line->fields.count)
        block_drop_last(draft);
    if (!cue->count && draft->test_count && !draft->tests)
        block_close_line(draft);
    else
        block_find(draft);
    block_open_repeat(draft, cue->count ? cue->count : draft->tests ? NULL : draft->test_count);
    draft->repeat->is_tests = counts_are_same(draft->repeat->count, draft->test_count);
    hold(draft);
}

/* "Each line has ...", "each query is given by ...": of the lines that were announced, or else of
 * lines whose count is not said. */
static void take_each(Draft *draft)
{
    const Cue *cue = draft->cue, *values = next_values(draft);

    if (block_awaits_line(draft) || (draft->line && !draft->line->fields.count)) {
        hold(draft);
        return;
    }
    if (draft->repeat || !values || values->tags & CUE_PICTURE || values->mention.is_vague ||
        !draft->known.count)
        return;
    if (!(values == cue + 1 && values->tags & CUE_HOLDS) &&
        !(values->words.sentence == cue->words.sentence && values->mention.has_bounds_behind &&
          line_has_new_name(draft, values)))
        return;
    bool is_likely =
        block_only_value(draft) || (cue->tags & CUE_EACH && line_has_new_name(draft, values));
    if (draft_choose(draft, 2) == is_likely)
        return;
    block_close_line(draft);
    block_open_repeat(draft, NULL);
    hold(draft);
}

static void take_whole(Draft *draft)
{
    const Cue *cue = draft->cue;

    if (cue->tags & CUE_TEST)
        block_enter_tests(draft);
    if (cue->tags & CUE_ITEM)
        take_each(draft);
    else if (!draft->block->parts.count || block_awaits_line(draft))
        hold(draft);
}

static void take_values(Draft *draft)
{
    const Cue *cue = draft->cue;
    bool is_announced = cue->tags & (CUE_HOLDS | CUE_THEN);
    bool is_then = cue->tags & CUE_THEN ||
                   (cue->tags & CUE_HOLDS && cue > draft->cues->items && cue[-1].tags & CUE_THEN);

    if (!draft->line && !draft->repeat &&
        (block_has_values(draft->block)
             ? !is_then
             : !is_announced && (cue->mention.is_vague || !cue->mention.has_noun)))
        return;
    if (!is_announced && !cue->mention.has_noun && !cue->mention.has_bounds_behind &&
        (!draft->line || !draft->line->fields.count))
        return;
    if (!draft->line && !draft->repeat)
        draft->opener = cue;
    line_take_mention(draft);
}

static void take_cue(Draft *draft)
{
    unsigned tags = draft->cue->tags;

    if (tags & CUE_VALUES)
        take_values(draft);
    else if (tags & (CUE_PICTURE | CUE_CASE))
        queries_take(draft);
    else if (tags & (CUE_ROWS | CUE_BLOCKS))
        start_rows(draft);
    else if (tags & CUE_EACH || (tags & CUE_SAME && (draft->line || draft->repeat)))
        take_each(draft);
    else if (tags & CUE_LINE)
        start_line(draft);
    else if (tags & (CUE_WHOLE | CUE_TEST))
        take_whole(draft);
    else if (tags & CUE_COUNTS)
        tests_take_count(draft);
    else if (tags & CUE_EMPTY)
        tests_take_empty_line(draft);
    else if (tags & CUE_BETWEEN)
        tests_take_line_between(draft);
    else if (tags & CUE_FORM && (block_awaits_line(draft) || !block_has_values(draft->block) ||
                                 (draft->line && !draft->line->fields.count)))
        hold(draft);
    else if (tags & (CUE_COLUMN | CUE_REFERENCE) && draft->repeat)
        ARENA_PUSH(draft->arena, &draft->layout.read, draft->cue->words);
}

Layout tree_build(const Cues *cues, const Cues *story, Decisions *decisions, Arena *arena)
{
    Draft draft = {.arena = arena, .decisions = decisions, .cues = cues, .story = story};

    decisions->count = 0;
    draft.block = draft.layout.root = part_add(NULL, PART_BLOCK, arena);
    for (draft.cue = cues->items; draft.cue < cues->items + cues->count && !draft.has_failed;
         draft.cue++)
        take_cue(&draft);
    if (draft.has_failed)
        return (Layout){0};
    block_close_line(&draft);
    if (draft.has_failed || !draft.block->parts.count)
        return (Layout){0};
    tests_finish(&draft);
    return draft.layout;
}
