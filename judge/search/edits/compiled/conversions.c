#include "search/edits/compiled/conversions.h"

#include "search/edits/compiled/retyper.h"
#include "search/edits/format_strings.h"
#include "search/edits/shapes.h"

#define WIDENS (EDIT_RETYPES | EDIT_WIDENS)

/* The largest expression whose type follows from the node's. */
static const SyntaxNode *outermost(const SyntaxNode *node)
{
    for (const SyntaxNode *parent = node->parent;
         parent->flags & IS_WRITTEN && type_is_number(parent->type) &&
         bytes_hold(parent->bytes, node->bytes) && node->place != PLACE_CONDITION &&
         (parent->kind == SYNTAX_BINARY || parent->kind == SYNTAX_UNARY ||
          parent->kind == SYNTAX_BRACKETS || parent->kind == SYNTAX_CHOICE);
         parent = parent->parent)
        node = parent;
    return node;
}

/* Whether it is an argument of a call such as `max` or `chmax`, whose two must be of one type. */
static bool must_match_other(const SyntaxTree *tree, const SyntaxNode *argument)
{
    const SyntaxNode *call = argument->parent, *function = call->declaration;
    const SyntaxNode *callee = node_child(call, PLACE_CALLEE);

    if (!callee || !has_fixed_type(tree, argument) ||
        (has_mark(callee) && callee->bytes.end != callee->mark.end))
        return false;
    return !function ||
           have_same_text(tree,
                          node_child(node_nth_child(function, PLACE_PARAMETER, 0), PLACE_TYPE),
                          node_child(node_nth_child(function, PLACE_PARAMETER, 1), PLACE_TYPE));
}

/* Changes the node's text, and the format that prints it. `conversion` is the new type's. */
static void convert(Proposer *proposer, EditSort sort, const SyntaxNode *node, Splice splice,
                    const char *conversion)
{
    const SyntaxNode *whole = outermost(node);
    AUTO(Format) format = format_of(proposer->tree, whole->parent);

    if (types_equal(whole->type, node->type) && !is_truth(whole) &&
        must_match_other(proposer->tree, whole))
        return;
    FOR_EACH (printed, &format.conversions)
        if (printed->argument == whole && strchr("di", printed->letter) && conversion &&
            whole->parent->flags & IS_WRITTEN) {
            propose_splices(proposer, sort, whole->parent,
                            SPLICES(splice, {printed->bytes, conversion, 0}));
            return;
        }
    propose_splices(proposer, sort, whole, SPLICES(splice));
}

static bool is_plain_integer(Proposer *proposer, const SyntaxNode *node)
{
    const char *text = proposer_text(proposer, node);

    return node->kind == SYNTAX_NUMBER && !text[strspn(text, DIGITS)];
}

/* Has the operand taken as that type; a number by its suffix. */
static Splice cast(Proposer *proposer, const SyntaxNode *operand, const char *type,
                   const char *suffix)
{
    if (suffix && is_plain_integer(proposer, operand))
        return (Splice){{operand->bytes.end, operand->bytes.end}, suffix, 0};
    return (Splice){
        operand->bytes,
        proposer_format(proposer, "(%s)%s", type, proposer_operand(proposer, operand, "*")), 0};
}

static void widen_operation(Proposer *proposer, const SyntaxNode *node, const SyntaxNode *left)
{
    static const struct {
        const char *operators;
        EditSort sort;
    } operations[] = {
        {"*",
         {COST_USUAL, WIDENS, .mistake = "a product of two `int` values is computed in an `int`"}},
        {"<<", {COST_USUAL, WIDENS, .mistake = "an `int` is shifted, and has only 32 bits"}},
        {"+ -",
         {COST_PLAIN + 1, WIDENS, .mistake = "a sum of `int` values is computed in an `int`"}},
    };

    /* In a chain, the first operation widens all the others. */
    if (!type_is_narrow(node->type) || node_is(left, SYNTAX_BINARY, node->name) ||
        outermost(node)->place == PLACE_INDEX)
        return;
    for (size_t i = 0; i < COUNT(operations); i++)
        if (node_is(node, SYNTAX_BINARY, operations[i].operators))
            convert(proposer, operations[i].sort, node,
                    cast(proposer, left, wide_type_name(proposer, node), "LL"), "%lld");
}

static void convert_operands(Proposer *proposer, const SyntaxNode *node)
{
    static const EditSort real = {COST_PLAIN, EDIT_RETYPES,
                                  .mistake = "a division of integers drops its fraction"},
                          wraps = {COST_USUAL, EDIT_RETYPES,
                                   .mistake =
                                       "a size has no sign, so nothing is less than 0 beside it"},
                          huge = {COST_RARE, WIDENS,
                                  .mistake = "a product does not fit in 64 bits"};
    const SyntaxNode *left = node_child(node, PLACE_LEFT), *right = node_child(node, PLACE_RIGHT);

    if (!left || !right || !(left->flags & right->flags & IS_WRITTEN))
        return;
    widen_operation(proposer, node, left);
    if (node_is(node, SYNTAX_BINARY, "/") && node->type.sort == SORT_INTEGER)
        convert(proposer, real, node,
                cast(proposer, is_plain_integer(proposer, right) ? right : left, "double", ".0"),
                NULL);
    if (node_is(node, SYNTAX_BINARY, "*") && node->type.sort == SORT_INTEGER &&
        node->type.bits == 64 && !node_is(left, SYNTAX_BINARY, "*") && outermost(node) != node)
        convert(proposer, huge, node, cast(proposer, left, "__int128", NULL), NULL);
    FOR_EACH_BELOW (operand, node)
        if (node_is(node, SYNTAX_BINARY, "- < <= > >= / %") && operand->type.sort == SORT_INTEGER &&
            operand->type.is_unsigned && operand->kind != SYNTAX_BINARY)
            convert(proposer, wraps, node, cast(proposer, operand, "int", NULL), NULL);
}

static void convert_call(Proposer *proposer, const SyntaxNode *call)
{
    static const struct {
        const char *written, *meant, *mistake;
    } wider[] = {
        {"__builtin_popcount", "__builtin_popcountll", "only the low 32 bits are counted"},
        {"__builtin_parity", "__builtin_parityll", "only the low 32 bits are counted"},
        {"__builtin_ctz", "__builtin_ctzll", "only the low 32 bits are looked at"},
        {"stoi", "stoll", "the number does not fit in an `int`"},
        {"atoi", "atoll", "the number does not fit in an `int`"},
        {"abs", "llabs", "`abs` takes an `int`"},
        {"abs", "fabs", "`abs` takes an `int`"},
        {"sqrt", "sqrtl", "a `double` has too few digits"},
        {"pow", "powl", "a `double` has too few digits"},
    };
    static const EditSort start = {COST_USUAL, WIDENS,
                                   .mistake = "a sum is computed in the type of its first value"},
                          rounded = {COST_PLAIN + 1, EDIT_RETYPES,
                                     .mistake = "a real number is cut off, or printed as one"};
    const SyntaxNode *callee = node_child(call, PLACE_CALLEE);

    for (size_t i = 0; i < COUNT(wider) && callee && callee->flags & IS_WRITTEN; i++)
        if (node_is(callee, SYNTAX_NAME, wider[i].written) && !callee->declaration &&
            (proposer->tree->dialect == DIALECT_C || strcmp(callee->name, "abs") != 0))
            propose(proposer, (EditSort){COST_PLAIN, WIDENS, .mistake = wider[i].mistake},
                    outermost(call), callee->bytes, "%s", wider[i].meant);
    if (node_is(call, SYNTAX_CALL, "pow ceil floor round log2 log10"))
        propose(proposer, rounded, outermost(call), call->bytes, "llround(%s)",
                proposer_text(proposer, call));
    FOR_EACH_BELOW (argument, call)
        if (node_is(call, SYNTAX_CALL, "accumulate reduce inner_product transform_reduce") &&
            argument->flags & IS_WRITTEN && argument->place == PLACE_ARGUMENT &&
            type_is_narrow(argument->type)) {
            convert(proposer, start, call, cast(proposer, argument, "long long", "LL"), "%lld");
            convert(proposer, (EditSort){COST_RARE, EDIT_RETYPES, .mistake = start.mistake}, call,
                    cast(proposer, argument, "double", ".0"), NULL);
        }
}

static void convert_cast(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *type = node_child(node, PLACE_TYPE),
                     *operand = node_child(node, PLACE_OPERAND);

    if (!type || !operand || !(type->flags & operand->flags & IS_WRITTEN) ||
        !type_is_number(node->type))
        return;
    /* In `int(x)`, a type of two words needs brackets. */
    const char *wide = wide_type_name(proposer, node);
    if (node->bytes.first == type->bytes.first && strchr(wide, ' '))
        wide = proposer_format(proposer, "(%s)", wide);
    if (type_is_narrow(node->type))
        convert(proposer,
                (EditSort){COST_PLAIN, WIDENS, .mistake = "a value does not fit in an `int`"}, node,
                (Splice){type->bytes, wide, 0}, "%lld");
    propose(proposer, (EditSort){.cost = COST_RARE, EDIT_RETYPES}, outermost(node), node->bytes,
            "%s", proposer_operand(proposer, operand, "*"));
    /* As in `(double)(a / b)`. */
    const SyntaxNode *inner = node_bare(operand);
    if (node_is(inner, SYNTAX_BINARY, "* /") && inner->flags & IS_WRITTEN && operand != inner)
        propose(
            proposer,
            (EditSort){COST_USUAL, WIDENS, .mistake = "the conversion comes after the operation"},
            outermost(node), node->bytes, "((%s)%s)", proposer_text(proposer, type),
            proposer_text(proposer, inner));
}

void propose_conversions(Proposer *proposer, const SyntaxNode *node)
{
    if (!(node->flags & IS_WRITTEN))
        return;
    if (node->kind == SYNTAX_BINARY && node->type.sort != SORT_STREAM)
        convert_operands(proposer, node);
    if (node->kind == SYNTAX_CALL)
        convert_call(proposer, node);
    if (node->kind == SYNTAX_CAST)
        convert_cast(proposer, node);
}
