#include "search/edits/all_edits.h"

#include "search/edits/arrangements.h"
#include "search/edits/conditions.h"
#include "search/edits/control.h"
#include "search/edits/conversions.h"
#include "search/edits/formats.h"
#include "search/edits/lengths.h"
#include "search/edits/literals.h"
#include "search/edits/macro_swaps.h"
#include "search/edits/names.h"
#include "search/edits/operands.h"
#include "search/edits/operators.h"
#include "search/edits/proposer.h"
#include "search/edits/python_blocks.h"
#include "search/edits/python_calls.h"
#include "search/edits/python_conditions.h"
#include "search/edits/python_numbers.h"
#include "search/edits/python_ranges.h"
#include "search/edits/python_sentinels.h"
#include "search/edits/python_statements.h"
#include "search/edits/python_texts.h"
#include "search/edits/python_values.h"
#include "search/edits/python_wrappers.h"
#include "search/edits/remainders.h"
#include "search/edits/resets.h"
#include "search/edits/retyping.h"
#include "search/edits/statements.h"
#include "search/edits/wording.h"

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

    /* For C and C++. */
    {propose_retypings, IN_C | IN_CPP},
    {propose_conversions, IN_C | IN_CPP},
    {propose_lengths, IN_C | IN_CPP},
    {propose_resets, IN_C | IN_CPP},
    {propose_formats, IN_C | IN_CPP},
    {propose_macro_swaps, IN_C | IN_CPP},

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

static int change_then_cost_order(const void *a, const void *b)
{
    int order = edit_place_order(a, b);

    return order ? order : ((const Edit *)a)->sort.cost - ((const Edit *)b)->sort.cost;
}

static int cost_then_change_order(const void *a, const void *b)
{
    int order = ((const Edit *)a)->sort.cost - ((const Edit *)b)->sort.cost;

    return order ? order : edit_place_order(a, b);
}

static bool changes_text(const SyntaxTree *tree, const Edit *edit)
{
    for (int i = 0; i < edit->splice_count; i++)
        if (!str_is(tree_text(tree, edit->file, edit->splices[i].bytes), edit->splices[i].with))
            return true;
    return false;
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

void edits_find(const SyntaxTree *tree, const Strings *answers, Edits *edits)
{
    AUTO(Proposer) proposer = {tree, answers, edits, .survey = survey_take(tree)};
    size_t kept = 0;

    FOR_EACH (node, &tree->nodes)
        for (size_t i = 0; i < COUNT(FAMILIES) && !(node->flags & (IS_UNUSED | IS_REPEATED)); i++)
            if (FAMILIES[i].dialects >> tree->dialect & 1)
                FAMILIES[i].propose(&proposer, node);
    SORT(edits, change_then_cost_order);
    FOR_EACH (edit, edits)
        if (kept && !edit_place_order(&edits->items[kept - 1], edit))
            merge(&edits->items[kept - 1].sort, edit->sort);
        else if (changes_text(tree, edit))
            edits->items[kept++] = *edit;
    edits->count = kept;
    SORT(edits, cost_then_change_order);
}
