#include "search/edits/compiled/retyping.h"

#include "search/edits/compiled/retyper.h"
#include "search/edits/shapes.h"

/* Each of these edits costs a build, so one changes all places at once, and single places are
 * proposed only where the code gives a reason. */

#define TOO_NARROW "a value does not fit in an `int`"
static const Retyping
    WIDENING = {SORT_INTEGER, INT_BITS,
                "int",        NULL,
                "di",         "%lld",
                "%lld",       {COST_PLAIN + 1, EDIT_DECLARES | EDIT_WIDENS, .mistake = TOO_NARROW}},
    TO_DOUBLE = {SORT_REAL,
                 INT_BITS,
                 "float",
                 "double",
                 "f",
                 NULL,
                 "%lf",
                 {COST_PLAIN + 1, EDIT_DECLARES, .mistake = "a `float` has too few digits"}},
    TO_FLOAT = {SORT_REAL, WIDE_BITS, "double", "float",
                "f",       NULL,      "%f",     {.cost = COST_BOLD, EDIT_DECLARES}},
    TO_LONG_DOUBLE = {SORT_REAL,
                      WIDE_BITS,
                      "double",
                      "long double",
                      "f",
                      "%.10Lf",
                      "%Lf",
                      {COST_BOLD, EDIT_DECLARES, .mistake = "a `double` has too few digits"}},
    TO_REAL = {SORT_INTEGER, INT_BITS, "int", "double",
               "di",         "%.0f",   "%lf", {.cost = COST_RARE, EDIT_DECLARES}},
    FLOAT_TO_INTEGER = {SORT_REAL, INT_BITS, "float", "int",
                        "f",       "%d",     "%d",    {.cost = COST_RARE + 1, EDIT_DECLARES}};

/* What the value is stored in or returned from; or NULL. */
static const SyntaxNode *receiver_of(const SyntaxNode *value)
{
    const SyntaxNode *parent = value->parent;
    int number = 0;

    if (parent->kind == SYNTAX_ASSIGN && value->place == PLACE_RIGHT)
        return holder_of(parent->first);
    if (parent->kind == SYNTAX_VARIABLE && value->place == PLACE_VALUE)
        return parent;
    if (parent->kind == SYNTAX_RETURN)
        return node_function(parent);
    if (parent->kind != SYNTAX_CALL || value->place != PLACE_ARGUMENT)
        return NULL;
    while (node_nth_child(parent, PLACE_ARGUMENT, number) != value)
        number++;
    return parent->declaration ? node_nth_child(parent->declaration, PLACE_PARAMETER, number)
                               : holder_of(node_child(parent, PLACE_CALLEE));
}

typedef struct {
    bool is_wide, is_real, is_summed, is_multiplied;
} Intake;

static Intake intake_of(const SyntaxTree *tree, const SyntaxNode *declaration)
{
    Intake intake = {false};

    FOR_EACH (node, &tree->nodes) {
        if (!node_is_expression(node) || node->flags & IS_UNUSED)
            continue;
        intake.is_multiplied |= node_is(node->parent, SYNTAX_BINARY, "* <<") &&
                                type_is_narrow(node->parent->type) &&
                                holder_of(node) == declaration;
        if (receiver_of(node) != declaration)
            continue;
        intake.is_wide |= node->type.sort == SORT_INTEGER && node->type.bits > INT_BITS &&
                          !node_is(node_bare(node), SYNTAX_CALL, "size length strlen");
        intake.is_real |=
            node->type.sort == SORT_REAL || node_is(node_bare(node), SYNTAX_BINARY, "/");
        intake.is_summed |= (node_is(node->parent, SYNTAX_ASSIGN, "+= -= *= <<=") ||
                             node_is(node_bare(node), SYNTAX_BINARY, "+ *")) &&
                            node_loop(node);
    }
    return intake;
}

static void retype_one(Proposer *proposer, const SyntaxNode *declaration, const SyntaxNode *type)
{
    Intake intake = intake_of(proposer->tree, declaration);

    if (intake.is_wide || intake.is_summed || intake.is_multiplied)
        retype(proposer, &WIDENING, type,
               intake.is_wide     ? COST_USUAL
               : intake.is_summed ? COST_RARE
                                  : COST_RARE + 1);
    if (intake.is_real)
        retype(proposer, &TO_REAL, type, 0);
    if (proposer->tree->dialect == DIALECT_C)
        retype(proposer, &FLOAT_TO_INTEGER, type, 0);
}

void propose_retypings(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *type = node_child(node, PLACE_TYPE);

    if (node->kind == SYNTAX_FILE) {
        retype(proposer, &WIDENING, node, 0);
        retype(proposer, &TO_DOUBLE, node, 0);
        retype(proposer, &TO_FLOAT, node, 0);
        retype(proposer, &TO_LONG_DOUBLE, node, 0);
    }
    if (type && (node->kind == SYNTAX_VARIABLE || node->kind == SYNTAX_FUNCTION))
        retype_one(proposer, node, type);
}
