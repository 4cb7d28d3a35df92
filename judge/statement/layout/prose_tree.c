#include "statement/layout/prose_tree.h"

#include "statement/layout/prose_line.h"
#include "statement/layout/prose_queries.h"

enum { DEEPEST_BLOCK = 4 };

static const unsigned STARTS = CUE_LINE | CUE_ROWS | CUE_BLOCKS;

static void hold(Draft *draft)
{
    ARENA_PUSH(draft->arena, &draft->held, draft->cue->words);
}

static int list_depth(const Cue *cue)
{
    return cue->words.sentence->block->depth;
}

/* A repetition of which no line has been described. */
static bool is_pending(const Draft *draft)
{
    return draft->repeat && !draft->repeat->parts.count;
}

static bool is_in_item(const Draft *draft)
{
    return draft->block != draft->layout.root && draft->block != draft->tests;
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

static void drop_last(Draft *draft)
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

/* Ends the line and the repetition that are being described. If no values were found for them,
 * either they were only spoken of, or the samples must show what they have. */
static void close_line(Draft *draft)
{
    bool is_empty = draft->line ? !draft->line->fields.count : is_pending(draft);

    if (is_empty && !(draft->repeat && queries_take_from_story(draft))) {
        bool is_real =
            draft->repeat ? draft->repeat->count != NULL : draft->opener->tags & CUE_HOLDS;
        if (draft_choose(draft, 2) == is_real) {
            drop_last(draft);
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

/* The one value of the whole layout so far, or NULL. */
static const char *only_value(const Draft *draft)
{
    const Part *root = draft->layout.root;

    if (draft->tests || draft->known.count != 1 || draft->known.items[0].count ||
        !root->parts.count || root->parts.items[0]->kind != PART_LINE ||
        draft->known.items[0].kind > FIELD_INTEGER)
        return NULL;
    return field_formula(&draft->known.items[0], draft->arena);
}

/* The pending repetition becomes the block that lines go to. */
static void enter_repeat(Draft *draft)
{
    Part *repeat = draft->repeat;
    int depth = 0;

    if (repeat->count)
        repeat->count = count_of_blocks(repeat->count, draft->arena);
    settle_count(draft, repeat);
    if (!draft->tests && counts_are_same(repeat->count, only_value(draft))) {
        draft->tests = repeat;
        repeat->is_tests = true;
    }
    for (const Part *block = repeat; block; block = block->parent)
        depth++;
    draft->has_failed |= depth > DEEPEST_BLOCK;
    draft->block = repeat;
    draft->block_depth = list_depth(draft->cue);
    draft->repeat = draft->line = NULL;
}

static void open_repeat(Draft *draft, const char *count)
{
    draft->repeat = draft_add(draft, draft->block, PART_REPEAT);
    draft->repeat->count = draft_resolve(draft, count);
    draft->opener = draft->cue;
}

/* With no line before it, "each test case" means the whole input. */
static void enter_tests(Draft *draft)
{
    if (draft->tests || !draft->known.count)
        return;
    if (!is_pending(draft) && !(draft->repeat && draft->repeat->is_tests)) {
        if (!draft->test_count && !only_value(draft) && !draft_choose(draft, 2))
            return;
        close_line(draft);
        open_repeat(draft, NULL);
    }
    if (draft->test_count || only_value(draft))
        draft->repeat->count = draft->test_count ? draft->test_count : only_value(draft);
    draft->tests = draft->repeat;
    draft->tests->is_tests = true;
    Part *line = draft->line;
    enter_repeat(draft);
    draft->line = line;
}

/* Whether a line that follows those of an item is no longer part of it. */
static bool ends_item(Draft *draft)
{
    const Cue *cue = draft->cue;
    size_t lines = draft->block->parts.count;

    if (!lines || cue->tags & CUE_ITEM)
        return false;
    if (list_depth(cue) < draft->block_depth || cue->tags & CUE_TEST)
        return true;
    bool is_likely = draft->block_lines
                         ? lines >= (size_t)draft->block_lines
                         : lines > 1 && !(cue->tags & CUE_LATER) && !draft->block_depth;
    return draft_choose(draft, 2) != is_likely;
}

/* Finds the block for a line or a repetition that starts here. */
static void find_block(Draft *draft)
{
    Part *repeat = draft->repeat;
    bool was_filled = repeat && draft->line && draft->line->fields.count;
    bool is_likely =
        was_filled &&
        (repeat->is_tests || (draft->cue->tags & CUE_LATER &&
                              (draft->opener->tags & CUE_BLOCKS || draft->cue->tags & CUE_ITEM)));

    close_line(draft);
    /* What seemed to be repeated lines may be the first lines of blocks. */
    if (was_filled && repeat->kind == PART_REPEAT && draft_choose(draft, 2) != is_likely) {
        draft->repeat = repeat;
        enter_repeat(draft);
        return;
    }
    while (is_in_item(draft) && ends_item(draft))
        leave_block(draft);
    if (!draft->tests && draft->test_count &&
        !(draft->cue->count &&
          counts_are_same(count_of_blocks(draft->cue->count, draft->arena), draft->test_count)) &&
        !draft_choose(draft, 2))
        enter_tests(draft);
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
    drop_last(draft);
    return true;
}

static bool has_values(const Part *block)
{
    FOR_EACH (part, &block->parts)
        if ((*part)->kind != PART_LINE || (*part)->fields.count)
            return true;
    return false;
}

static void start_line(Draft *draft)
{
    const Cue *cue = draft->cue, *values = next_values(draft);
    bool is_first = cue->tags & CUE_FIRST;

    if (cue->tags & CUE_TEST)
        enter_tests(draft);
    /* "n lines describe the roads: a line has ..." */
    if (is_pending(draft) && cue->tags & CUE_SOME && cue->words.first &&
        !(draft->opener->tags & CUE_BLOCKS) && !count_constant(draft->repeat->count)) {
        hold(draft);
        return;
    }
    if (is_pending(draft) && !drop_announcement(draft) &&
        (is_first || draft->opener->tags & CUE_BLOCKS || cue->tags & CUE_WHOLE ||
         list_depth(cue) > list_depth(draft->opener))) {
        if (cue->tags & CUE_WHOLE && !(cue->tags & CUE_FIRST) &&
            !(draft->opener->tags & CUE_BLOCKS)) {
            hold(draft);
            return;
        }
        enter_repeat(draft);
    }
    if (draft->line && !draft->line->fields.count && is_first)
        drop_last(draft);
    if (is_first && has_values(draft->block) && !(draft->test_count && !draft->tests)) {
        /* It is the first line of something new, or an earlier line is spoken of again. */
        if (!values || !line_has_new_name(draft, values))
            return;
        close_line(draft);
        if (draft_choose(draft, 2) != (cue->tags & CUE_ITEM || only_value(draft))) {
            open_repeat(draft, only_value(draft));
            enter_repeat(draft);
        }
    } else {
        find_block(draft);
    }
    draft->line = draft_add(draft, draft->block, PART_LINE);
    draft->opener = cue;
    hold(draft);
}

static void start_rows(Draft *draft)
{
    const Cue *cue = draft->cue;

    if (cue->tags & CUE_TEST && !(cue->tags & CUE_BLOCKS) &&
        !counts_are_same(cue->count, draft->test_count))
        enter_tests(draft);
    if (cue->tags & CUE_TEST && cue->tags & CUE_BLOCKS && !draft->tests && cue->count &&
        draft_can_count(draft, cue->count))
        draft->test_count = cue->count;
    if (is_pending(draft)) {
        Part *repeat = draft->repeat;
        if (!repeat->count || !cue->count || counts_are_same(repeat->count, cue->count)) {
            if (!count_constant(cue->count) || counts_are_same(repeat->count, cue->count) ||
                (!(cue->tags & CUE_WHOLE) && !(draft->opener->tags & CUE_BLOCKS))) {
                repeat->count = cue->count ? cue->count : repeat->count;
                draft->opener = cue;
                hold(draft);
                return;
            }
        }
        if (!drop_announcement(draft) &&
            (draft->opener->tags & CUE_BLOCKS || cue->tags & (CUE_WHOLE | CUE_ITEM) ||
             count_constant(cue->count))) {
            enter_repeat(draft);
            draft->block_lines = count_constant(cue->count);
        }
    } else if (cue->tags & CUE_WHOLE && cue->tags & CUE_ITEM) {
        close_line(draft);
        open_repeat(draft, only_value(draft));
        enter_repeat(draft);
        draft->block_lines = count_constant(cue->count);
    }
    if (draft->line && !draft->line->fields.count)
        drop_last(draft);
    if (!cue->count && draft->test_count && !draft->tests)
        close_line(draft);
    else
        find_block(draft);
    open_repeat(draft, cue->count ? cue->count : draft->tests ? NULL : draft->test_count);
    draft->repeat->is_tests = counts_are_same(draft->repeat->count, draft->test_count);
    hold(draft);
}

/* "Each line has ...", "each query is given by ...": of the lines that were announced, or else of
 * lines whose count is not said. */
static void take_each(Draft *draft)
{
    const Cue *cue = draft->cue, *values = next_values(draft);

    if (is_pending(draft) || (draft->line && !draft->line->fields.count)) {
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
        only_value(draft) || (cue->tags & CUE_EACH && line_has_new_name(draft, values));
    if (draft_choose(draft, 2) == is_likely)
        return;
    close_line(draft);
    open_repeat(draft, NULL);
    hold(draft);
}

static void take_whole(Draft *draft)
{
    const Cue *cue = draft->cue;

    if (cue->tags & CUE_TEST)
        enter_tests(draft);
    if (cue->tags & CUE_ITEM)
        take_each(draft);
    else if (!draft->block->parts.count || is_pending(draft))
        hold(draft);
}

/* The value that was mentioned last counts the tests. */
static void take_test_count(Draft *draft)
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

/* The words seldom say on which side of a test it stands, so the samples do. */
static void take_empty_line(Draft *draft)
{
    enum { HERE, BEFORE_EACH_TEST, NOWHERE };
    int taken = draft_choose(draft, NOWHERE + 1);

    if (taken == NOWHERE)
        return;
    if (taken == BEFORE_EACH_TEST || is_pending(draft) || draft->test_count)
        enter_tests(draft);
    if (!is_pending(draft))
        close_line(draft);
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

static void take_line_between(Draft *draft)
{
    close_line(draft);
    if (!draft->tests || draft_choose(draft, 2))
        return;
    Part *between = draft_add(draft, draft->tests, PART_IF);
    between->condition = arena_keep(draft->arena, text_format("i < %s", draft->tests->count));
    draft_add(draft, between, PART_LINE);
    draft_confirm(draft, draft->cue->words);
}

static void take_values(Draft *draft)
{
    const Cue *cue = draft->cue;
    bool is_announced = cue->tags & (CUE_HOLDS | CUE_THEN);
    bool is_then = cue->tags & CUE_THEN ||
                   (cue->tags & CUE_HOLDS && cue > draft->cues->items && cue[-1].tags & CUE_THEN);

    if (!draft->line && !draft->repeat &&
        (has_values(draft->block)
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
        take_test_count(draft);
    else if (tags & CUE_EMPTY)
        take_empty_line(draft);
    else if (tags & CUE_BETWEEN)
        take_line_between(draft);
    else if (tags & CUE_COLUMN && draft->repeat)
        ARENA_PUSH(draft->arena, &draft->layout.read, draft->cue->words);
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
    *tests = (Part){PART_REPEAT,          .parts = tests->parts, .count = "1",
                    .most = limit->count, .is_tests = true,      .mention = limit->words};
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
    close_line(&draft);
    if (draft.has_failed || !draft.block->parts.count)
        return (Layout){0};
    repeat_to_the_end(&draft);
    FOR_EACH (cue, cues)
        if (cue->tags & CUE_REMARK &&
            (draft.test_count || draft.tests || draft.layout.root->parts.items[0]->is_tests))
            ARENA_PUSH(arena, &draft.layout.read, cue->words);
    return draft.layout;
}
