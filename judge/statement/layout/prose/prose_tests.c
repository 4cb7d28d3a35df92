#include "statement/layout/prose/prose_tests.h"

#include "statement/layout/prose/prose_blocks.h"

void tests_take_count(Draft *draft)
{
    Part *line = draft->line;

    if (draft->tests || draft->repeat || !line || draft->test_count)
        return;
    if (!line->fields.count) {
        Field count = {
            .subscript = "", .noun = "t", .kind = FIELD_INTEGER, .mention = draft->cue->words};
        ARENA_PUSH(draft->arena, &line->fields, count);
        ARENA_PUSH(draft->arena, &draft->known, count);
    }
    Field *field = &line->fields.items[draft_choose_blindly(draft, (int)line->fields.count)];
    if (field->count || field->literal)
        return;
    field->noun = field->stem ? field->noun : "t";
    draft->test_count = field_formula(field, draft->arena);
    draft_confirm(draft, draft->cue->words);
}

void tests_take_empty_line(Draft *draft)
{
    enum { HERE, BEFORE_EACH_TEST, NOWHERE };
    int taken = draft_choose(draft, NOWHERE + 1);

    if (taken == NOWHERE)
        return;
    if (taken == BEFORE_EACH_TEST || block_awaits_line(draft) || draft->test_count)
        block_enter_tests(draft);
    if (!block_awaits_line(draft))
        block_close_line(draft);
    Part *block = taken == BEFORE_EACH_TEST && draft->tests ? draft->tests : draft->block;
    Part *line = draft_add(draft, block, PART_LINE);
    if (taken == BEFORE_EACH_TEST) {
        memmove(block->parts.items + 1, block->parts.items,
                (block->parts.count - 1) * sizeof(Part *));
        block->parts.items[0] = line;
    }
    draft->has_failed |= draft->repeat != NULL;
    draft_confirm(draft, draft->cue->words);
}

void tests_take_line_between(Draft *draft)
{
    block_close_line(draft);
    if (!draft->tests || draft_choose(draft, 2))
        return;
    Part *between = draft_add(draft, draft->tests, PART_IF);
    between->condition = arena_keep(draft->arena, text_format("i < %s", draft->tests->count));
    draft_add(draft, between, PART_LINE);
    draft_confirm(draft, draft->cue->words);
}

static const Cue *find_cue(const Cues *cues, unsigned tag)
{
    FOR_EACH (cue, cues)
        if (cue->tags & tag)
            return cue;
    return NULL;
}

/* Where no line counts the tests, all that was described is one of them. */
static void repeat_to_the_end(Draft *draft)
{
    const Cue *limit = find_cue(draft->cues, CUE_LIMIT), *zeros = find_cue(draft->cues, CUE_ZEROS);
    Part *tests = draft->layout.root, *first = tests->parts.items[0];

    if (!limit || draft->test_count || draft_choose(draft, 2))
        return;
    tests->kind = PART_REPEAT;
    tests->count = "1";
    tests->most = limit->count;
    tests->is_tests = true;
    tests->mention = limit->words;
    draft->layout.root = part_add(NULL, PART_BLOCK, draft->arena);
    ARENA_PUSH(draft->arena, &draft->layout.root->parts, tests);
    draft_confirm(draft, limit->words);
    if (!zeros)
        return;
    Part *last = part_add(draft->layout.root, PART_LINE, draft->arena);
    for (size_t left = draft_choose(draft, 2) || !first->fields.count ? 1 : first->fields.count;
         left; left--)
        ARENA_PUSH(draft->arena, &last->fields, (Field){.literal = "0"});
    draft_confirm(draft, zeros->words);
}

static bool has_tests(const Part *block)
{
    FOR_EACH (part, &block->parts)
        if ((*part)->is_tests)
            return true;
    return false;
}

void tests_finish(Draft *draft)
{
    repeat_to_the_end(draft);
    FOR_EACH (cue, draft->cues)
        if (cue->tags & CUE_REMARK && has_tests(draft->layout.root))
            ARENA_PUSH(draft->arena, &draft->layout.read, cue->words);
}
