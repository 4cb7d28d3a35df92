#include "statement/layout/prose/prose_blocks.h"

#include "statement/layout/prose/prose_line.h"
#include "statement/layout/prose/prose_queries.h"

enum { DEEPEST_BLOCK = 4 };

int cue_list_depth(const Cue *cue)
{
    return cue->words.sentence->block->depth;
}

bool block_has_values(const Part *block)
{
    FOR_EACH (part, &block->parts)
        if ((*part)->kind != PART_LINE || (*part)->fields.count)
            return true;
    return false;
}

static bool is_in_item(const Draft *draft)
{
    return draft->block != draft->layout.root && draft->block != draft->tests;
}

void block_drop_last(Draft *draft)
{
    draft->block->parts.count--;
    draft->line = draft->repeat = NULL;
}

static void settle_count(Draft *draft, Part *repeat)
{
    if (repeat->kind == PART_REPEAT && !repeat->count)
        repeat->count = draft_guess_count(draft);
    draft->has_failed |= repeat->kind == PART_REPEAT && !repeat->count;
}

void block_close_line(Draft *draft)
{
    bool is_empty = draft->line ? !draft->line->fields.count : block_awaits_line(draft);

    if (is_empty && !(draft->repeat && queries_take_from_story(draft))) {
        bool is_real =
            draft->repeat ? draft->repeat->count != NULL : draft->opener->tags & CUE_HOLDS;
        if (draft_choose(draft, 2) == is_real) {
            block_drop_last(draft);
            draft->held.count = 0;
        } else {
            line_guess(draft, draft->line ? draft->line
                                          : part_add(draft->repeat, PART_LINE, draft->arena));
        }
    }
    if (draft->block->parts.count)
        settle_count(draft, draft->block->parts.items[draft->block->parts.count - 1]);
    if (draft->vague)
        draft_doubt(draft, "How many values \"%s\" stands for was guessed from the samples.",
                    draft->vague->mention.words);
    draft->line = draft->repeat = NULL;
    draft->filler = draft->vague = NULL;
}

static void leave_block(Draft *draft)
{
    draft->has_failed |= !draft->block->parts.count;
    draft->block = (Part *)draft->block->parent;
    draft->block_lines = 0;
}

const char *block_only_value(const Draft *draft)
{
    const Part *root = draft->layout.root;

    if (draft->tests || draft->known.count != 1 || draft->known.items[0].count ||
        !root->parts.count || root->parts.items[0]->kind != PART_LINE ||
        draft->known.items[0].kind > FIELD_INTEGER)
        return NULL;
    return field_formula(&draft->known.items[0], draft->arena);
}

void block_enter_repeat(Draft *draft)
{
    Part *repeat = draft->repeat;
    int depth = 0;

    if (repeat->count)
        repeat->count = count_of_blocks(repeat->count, draft->arena);
    settle_count(draft, repeat);
    if (!draft->tests && counts_are_same(repeat->count, block_only_value(draft))) {
        draft->tests = repeat;
        repeat->is_tests = true;
    }
    for (const Part *block = repeat; block; block = block->parent)
        depth++;
    draft->has_failed |= depth > DEEPEST_BLOCK;
    draft->block = repeat;
    draft->block_depth = cue_list_depth(draft->cue);
    draft->repeat = draft->line = NULL;
}

void block_open_repeat(Draft *draft, const char *count)
{
    draft->repeat = draft_add(draft, draft->block, PART_REPEAT);
    draft->repeat->count = draft_resolve(draft, count);
    draft->opener = draft->cue;
}

void block_enter_tests(Draft *draft)
{
    if (draft->tests || !draft->known.count)
        return;
    if (!block_awaits_line(draft) && !(draft->repeat && draft->repeat->is_tests)) {
        if (!draft->test_count && !block_only_value(draft) && !draft_choose(draft, 2))
            return;
        block_close_line(draft);
        block_open_repeat(draft, NULL);
    }
    if (draft->test_count || block_only_value(draft))
        draft->repeat->count = draft->test_count ? draft->test_count : block_only_value(draft);
    draft->tests = draft->repeat;
    draft->tests->is_tests = true;
    Part *line = draft->line;
    block_enter_repeat(draft);
    draft->line = line;
}

/* Whether a line that follows those of an item is no longer part of it. */
static bool ends_item(Draft *draft)
{
    const Cue *cue = draft->cue;
    size_t lines = draft->block->parts.count;

    if (!lines || cue->tags & CUE_ITEM)
        return false;
    if (cue_list_depth(cue) < draft->block_depth || cue->tags & CUE_TEST)
        return true;
    if (draft->block_lines)
        return draft_choose(draft, 2) != (lines >= (size_t)draft->block_lines);
    if (lines == 1 || cue->tags & CUE_LATER || draft->block_depth)
        return draft_choose(draft, 2);
    return !draft_choose_blindly(draft, 2);
}

/* Blocks that only seemed to be tests may have further lines behind them. */
static bool ends_supposed_tests(Draft *draft)
{
    if (draft->block != draft->tests || draft->test_count || !draft->block->parts.count ||
        draft->cue->tags & (CUE_TEST | CUE_ITEM))
        return false;
    return draft_choose(draft, 2) != (cue_list_depth(draft->cue) < draft->block_depth);
}

void block_find(Draft *draft)
{
    Part *repeat = draft->repeat;
    bool was_filled = repeat && draft->line && draft->line->fields.count;
    bool is_likely =
        was_filled &&
        (repeat->is_tests || (draft->cue->tags & CUE_LATER &&
                              (draft->opener->tags & CUE_BLOCKS || draft->cue->tags & CUE_ITEM)));

    block_close_line(draft);
    /* What seemed to be repeated lines may be the first lines of blocks. */
    if (was_filled && repeat->kind == PART_REPEAT && draft_choose(draft, 2) != is_likely) {
        draft->repeat = repeat;
        block_enter_repeat(draft);
        return;
    }
    while (is_in_item(draft) && ends_item(draft))
        leave_block(draft);
    if (ends_supposed_tests(draft)) {
        draft->tests->is_tests = false;
        draft->tests = NULL;
        leave_block(draft);
    }
    if (!draft->tests && draft->test_count &&
        !(draft->cue->count &&
          counts_are_same(count_of_blocks(draft->cue->count, draft->arena), draft->test_count)) &&
        !draft_choose(draft, 2))
        block_enter_tests(draft);
}
