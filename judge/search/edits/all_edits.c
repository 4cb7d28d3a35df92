#include "search/edits/all_edits.h"

#include "search/edits/compiled/conversions.h"
#include "search/edits/compiled/formats.h"
#include "search/edits/compiled/lengths.h"
#include "search/edits/compiled/macro_swaps.h"
#include "search/edits/compiled/omissions.h"
#include "search/edits/compiled/resets.h"
#include "search/edits/compiled/retyping.h"
#include "search/edits/compiled/type_swaps.h"
#include "search/edits/proposer.h"
#include "search/edits/python/python_blocks.h"
#include "search/edits/python/python_calls.h"
#include "search/edits/python/python_conditions.h"
#include "search/edits/python/python_numbers.h"
#include "search/edits/python/python_ranges.h"
#include "search/edits/python/python_sentinels.h"
#include "search/edits/python/python_statements.h"
#include "search/edits/python/python_texts.h"
#include "search/edits/python/python_values.h"
#include "search/edits/python/python_wrappers.h"
#include "search/edits/shared/arrangements.h"
#include "search/edits/shared/conditions.h"
#include "search/edits/shared/control.h"
#include "search/edits/shared/echoes.h"
#include "search/edits/shared/literals.h"
#include "search/edits/shared/loops.h"
#include "search/edits/shared/names.h"
#include "search/edits/shared/operands.h"
#include "search/edits/shared/operators.h"
#include "search/edits/shared/remainders.h"
#include "search/edits/shared/statements.h"
#include "search/edits/shared/wording.h"

enum { IN_C = 1 << DIALECT_C, IN_CPP = 1 << DIALECT_CPP, IN_PYTHON = 1 << DIALECT_PYTHON };
enum { IN_ALL = IN_C | IN_CPP | IN_PYTHON };

/* Each is shown every node that is used and not repeated, a file's too. It must itself ask whether
 * the node is written. */
static const struct {
    void (*propose)(Proposer *proposer, const SyntaxNode *node);
    unsigned dialects;
} FAMILIES[] = {
    /* For all languages. */
    {propose_operator_edits, IN_ALL},
    {propose_literal_edits, IN_ALL},
    {propose_name_edits, IN_ALL},
    {propose_operand_edits, IN_ALL},
    {propose_remainder_edits, IN_ALL},
    {propose_arrangement_edits, IN_ALL},
    {propose_condition_edits, IN_ALL},
    {propose_statement_edits, IN_ALL},
    {propose_control_edits, IN_ALL},
    {propose_loop_edits, IN_ALL},
    {propose_echoes, IN_ALL},

    /* For C and C++. */
    {propose_retypings, IN_C | IN_CPP},
    {propose_type_swaps, IN_C | IN_CPP},
    {propose_conversions, IN_C | IN_CPP},
    {propose_lengths, IN_C | IN_CPP},
    {propose_resets, IN_C | IN_CPP},
    {propose_formats, IN_C | IN_CPP},
    {propose_macro_swaps, IN_C | IN_CPP},
    {propose_omissions, IN_C | IN_CPP},

    /* For Python. */
    {propose_python_blocks, IN_PYTHON},
    {propose_python_calls, IN_PYTHON},
    {propose_python_conditions, IN_PYTHON},
    {propose_python_numbers, IN_PYTHON},
    {propose_python_ranges, IN_PYTHON},
    {propose_python_sentinels, IN_PYTHON},
    {propose_python_statements, IN_PYTHON},
    {propose_python_texts, IN_PYTHON},
    {propose_python_values, IN_PYTHON},
    {propose_python_wrappers, IN_PYTHON},

    /* The wording of the output. */
    {propose_wordings, IN_ALL},
};

/* What an edit comes to, without the text that it leaves as it was at either end. Families spell
 * one change in different ways. */
typedef struct {
    Bytes bytes;
    const char *with;
    Edit edit;
} Change;

static Change change_of(const SyntaxTree *tree, const Edit *edit, Arena *arena)
{
    Bytes bytes = edit_span(edit);
    Str old = tree_text(tree, edit->file, bytes);
    Buf text = {0};
    size_t head = 0, tail = 0;

    splices_apply(tree, edit->file, bytes, edit->splices, (size_t)edit->splice_count, &text);
    size_t shorter = MIN(old.length, text.length);
    while (head < shorter && old.data[head] == text.data[head])
        head++;
    while (head + tail < shorter &&
           old.data[old.length - 1 - tail] == text.data[text.length - 1 - tail])
        tail++;
    buf_resize(&text, text.length - tail);
    const char *with = arena_keep(arena, buf_take(&text));
    return (Change){{bytes.first + (int)head, bytes.end - (int)tail}, with + head, *edit};
}

static int change_order(const Change *first, const Change *second)
{
    if (first->edit.file != second->edit.file)
        return first->edit.file - second->edit.file;
    if (first->bytes.first != second->bytes.first)
        return first->bytes.first - second->bytes.first;
    if (first->bytes.end != second->bytes.end)
        return first->bytes.end - second->bytes.end;
    return strcmp(first->with, second->with);
}

static int cost_then_place_order(const void *a, const void *b)
{
    int order = ((const Edit *)a)->sort.cost - ((const Edit *)b)->sort.cost;

    return order ? order : edit_place_order(a, b);
}

static int change_then_cost_order(const void *a, const void *b)
{
    const Change *first = a, *second = b;
    int order = change_order(first, second);

    return order ? order : cost_then_place_order(&first->edit, &second->edit);
}

/* One edit that two families have proposed serves the ends of both. */
static void merge(EditSort *kept, EditSort repeat)
{
    const unsigned limits = EDIT_ONLY_BREAKS | EDIT_ONLY_PROBES;

    kept->traits =
        ((kept->traits | repeat.traits) & ~limits) | (kept->traits & repeat.traits & limits);
    kept->slip = kept->slip ? kept->slip : repeat.slip;
    kept->mistake = kept->mistake ? kept->mistake : repeat.mistake;
}

/* Keeps the cheapest of those that come to the same, and none that comes to nothing. */
static void drop_repeats(const SyntaxTree *tree, Edits *edits)
{
    AUTO(Arena) arena = {0};
    ARRAY(Change) changes = {0};

    FOR_EACH (edit, edits)
        PUSH(&changes, change_of(tree, edit, &arena));
    SORT(&changes, change_then_cost_order);
    edits->count = 0;
    FOR_EACH (change, &changes) {
        if (change->bytes.first == change->bytes.end && !*change->with)
            continue;
        if (edits->count && !change_order(change - 1, change))
            merge(&edits->items[edits->count - 1].sort, change->edit.sort);
        else
            edits->items[edits->count++] = change->edit;
    }
    free(changes.items);
}

void edits_find(const SyntaxTree *tree, const Strings *answers, Edits *edits)
{
    AUTO(Proposer) proposer = {tree, answers, edits, .survey = survey_take(tree)};

    FOR_EACH (node, &tree->nodes)
        for (size_t i = 0; i < COUNT(FAMILIES) && !(node->flags & (IS_UNUSED | IS_REPEATED)); i++)
            if (FAMILIES[i].dialects >> tree->dialect & 1)
                FAMILIES[i].propose(&proposer, node);
    drop_repeats(tree, edits);
    SORT(edits, cost_then_place_order);
}
