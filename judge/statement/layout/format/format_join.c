/* The first block is the input. Each case_i or query_i in it takes the blocks that come next, and
 * with none left the forms that the sentences give. */
#include "statement/layout/format/format_join.h"

#include "statement/layout/format/format_kinds.h"
#include "statement/layout/format/format_parts.h"

typedef struct {
    const Sentences *sentences;
    const FormatBlock *next, *end;
    const Folding *folding;
    Layout *layout;
    Arena *arena;
    bool has_used_sentences;
} Joiner;

static bool take_block(Joiner *joiner, Nodes *lines);

static void add_doubt(Joiner *joiner, const char *doubt)
{
    if (doubt)
        ARENA_PUSH(joiner->arena, &joiner->layout->doubts, (char *)doubt);
}

static void pass_block(Joiner *joiner)
{
    FOR_EACH (passage, &joiner->next->read)
        ARENA_PUSH(joiner->arena, &joiner->layout->read, *passage);
    joiner->next++;
}

static bool is_led_by(const Nodes *forms, const char *literal)
{
    FOR_EACH (form, forms)
        if (!strcmp(node_first(form)->text, literal))
            return true;
    return false;
}

/* In "if t = 1:" above the line `t x`, the line starts with 1. */
static void apply_condition(const FormatBlock *block, Arena *arena, Node *line)
{
    Passage where;
    const char *value = format_find_phrase(&block->introduction, "format_condition", arena, &where);
    Node *lead = line->nodes.items;

    if (!value || lead->kind != NODE_VALUE)
        return;
    for (size_t i = where.first; i < where.end; i++) {
        const Word *word = &where.sentence->words.items[i];
        if (word->kind == WORD_NAME && !strcmp(word->stem, lead->text))
            *lead = (Node){NODE_LITERAL, value, .mention = lead->mention};
    }
}

/* Adds the block's lines to the forms, if each starts in a way of its own. */
static bool add_forms(const Joiner *joiner, bool may_lead_with_words, Nodes *forms)
{
    size_t count = forms->count;
    Nodes lines;

    if (!format_fold(joiner->folding, &joiner->next->lines, &lines))
        return false;
    if (lines.count == 1 && lines.items->kind == NODE_LINE)
        apply_condition(joiner->next, joiner->arena, lines.items);
    FOR_EACH (line, &lines) {
        if ((!may_lead_with_words && node_first(line)->kind != NODE_LITERAL) ||
            !format_lead_with_literal(line, joiner->arena) ||
            is_led_by(forms, node_first(line)->text)) {
            forms->count = count;
            return false;
        }
        ARENA_PUSH(joiner->arena, forms, *line);
    }
    return true;
}

static Nodes as_choice(Nodes forms, Arena *arena)
{
    Nodes choice = {0};

    if (forms.count < 2)
        return forms;
    ARENA_PUSH(arena, &choice,
               (Node){NODE_CHOICE, .nodes = forms, .mention = forms.items->mention});
    return choice;
}

static bool take_forms_of_blocks(Joiner *joiner, Nodes *row)
{
    const FormatBlock *first = joiner->next;
    bool is_announced =
        format_find_phrase(&first->introduction, "format_one_of", joiner->arena, NULL) &&
        (first->lines.count > 1 || first + 1 < joiner->end);
    Nodes forms = {0};

    while (joiner->next < joiner->end && add_forms(joiner, is_announced, &forms))
        pass_block(joiner);
    if (forms.count)
        add_doubt(joiner, format_doubt_forms(&forms, &first->introduction, joiner->arena));
    *row = as_choice(forms, joiner->arena);
    return forms.count;
}

static bool take_forms_of_sentences(Joiner *joiner, Nodes *row)
{
    if (joiner->has_used_sentences)
        return false;
    joiner->has_used_sentences = true;
    QueryForms forms = format_find_forms(joiner->sentences, joiner->arena);
    FOR_EACH (form, &forms.lines)
        ARENA_PUSH(joiner->arena, &joiner->layout->read, form->mention);
    add_doubt(joiner, forms.doubt);
    *row = as_choice(forms.lines, joiner->arena);
    return forms.lines.count;
}

static bool take_row(Joiner *joiner, bool is_test, Nodes *row)
{
    if (joiner->next == joiner->end)
        return take_forms_of_sentences(joiner, row);
    return (!is_test && take_forms_of_blocks(joiner, row)) || take_block(joiner, row);
}

/* The name of the value that is alone in the last line, or NULL. */
static const char *last_single_value(const Nodes *lines)
{
    const Node *line = &lines->items[lines->count - 1];

    return line->kind == NODE_LINE && line->nodes.count == 1 &&
                   line->nodes.items->kind == NODE_VALUE
               ? line->nodes.items->text
               : NULL;
}

static bool fill_stand_ins(Joiner *joiner, Nodes *lines)
{
    FOR_EACH (run, lines) {
        StandsFor stands_for = node_first(run)->stands_for;
        if (run->kind != NODE_RUN)
            continue;
        bool is_filled = stands_for && run->nodes.count == 1 && run->nodes.items->kind == NODE_LINE;
        run->is_tests |= is_filled && stands_for == STANDS_FOR_TEST;
        /* A misprint, such as case_N below T. */
        if (run->is_tests && joiner->folding->is_loose && run == lines->items + 1 &&
            last_single_value(&(Nodes){lines->items, 1, 0}))
            run->count = node_first(lines->items)->text;
        if (!(is_filled ? take_row(joiner, run->is_tests, &run->nodes)
                        : fill_stand_ins(joiner, &run->nodes)))
            return false;
    }
    return true;
}

static bool take_block(Joiner *joiner, Nodes *lines)
{
    if (!format_fold(joiner->folding, &joiner->next->lines, lines))
        return false;
    pass_block(joiner);
    return fill_stand_ins(joiner, lines);
}

static bool add_following(Joiner *joiner, Nodes *lines)
{
    const Sentences *introduction = &joiner->next->introduction;
    Node run = {.kind = NODE_RUN};

    run.is_tests = format_find_phrase(introduction, "format_of_each_test", joiner->arena, NULL);
    run.count = format_find_phrase(introduction, "format_repetition", joiner->arena, &run.mention);
    if (run.count)
        ARENA_PUSH(joiner->arena, &joiner->layout->read, run.mention);
    else if (run.is_tests)
        run.count = last_single_value(lines);
    if (!(run.count ? take_row(joiner, run.is_tests, &run.nodes) : take_block(joiner, &run.nodes)))
        return false;
    if (run.count)
        ARENA_PUSH(joiner->arena, lines, run);
    for (size_t i = 0; !run.count && i < run.nodes.count; i++)
        ARENA_PUSH(joiner->arena, lines, run.nodes.items[i]);
    return true;
}

/* With no block left, only a row of one value can be a stand-in with an unknown name. */
static bool explain_last_run(Joiner *joiner, Nodes *lines)
{
    for (size_t i = lines->count; i--;) {
        Node *run = &lines->items[i];
        if (run->kind != NODE_RUN)
            continue;
        if (joiner->next == joiner->end)
            return last_single_value(&run->nodes) && take_forms_of_sentences(joiner, &run->nodes) &&
                   run->nodes.items->kind == NODE_CHOICE;
        run->is_tests = format_find_phrase(&joiner->next->introduction, "format_of_each_test",
                                           joiner->arena, NULL);
        return take_row(joiner, run->is_tests, &run->nodes);
    }
    return false;
}

bool format_join(const Sentences *sentences, const FormatBlocks *blocks, const Folding *folding,
                 LaterBlock later, Layout *layout)
{
    Joiner joiner = {sentences, blocks->items, blocks->items + blocks->count,
                     folding,   layout,        .arena = folding->arena};
    Nodes lines;

    if (!take_block(&joiner, &lines) ||
        (later == LATER_EXPLAINS && !explain_last_run(&joiner, &lines)))
        return false;
    while (later == LATER_FOLLOWS && joiner.next < joiner.end)
        if (!add_following(&joiner, &lines))
            return false;
    return format_build_layout(&lines, layout, folding->arena);
}
