#include "search/edits/python/python_numbers.h"

#include "search/edits/python/python_terms.h"

#define ROUNDERS "int floor ceil round"

static const EditSort EXACT = {
    COST_USUAL,
    .mistake = "a float has only 53 bits, so large whole numbers lose their last digits in one"};

static void change_operator(Proposer *proposer, const SyntaxNode *node)
{
    static const struct {
        const char *from, *to;
        EditSort sort;
    } changes[] = {
        {"/", "//", {COST_USUAL, .mistake = "/ gives a float, and // a whole number"}},
        {"/=", "//=", {COST_USUAL, .mistake = "/ gives a float, and // a whole number"}},
        {"//", "/", {COST_PLAIN, .slip = "arithmetic"}},
        {"//=", "/=", {COST_PLAIN, .slip = "arithmetic"}},
        {"**", "*", {.cost = COST_RARE}},
        {"and", "&", {.cost = COST_RARE}},
        {"or", "|", {.cost = COST_RARE}},
        {"is",
         "==",
         {COST_USUAL, .mistake = "`is` asks for the same object, and == for an equal one"}},
        {"is not",
         "!=",
         {COST_USUAL, .mistake = "`is not` asks for another object, and != for an unequal one"}},
    };

    for (size_t i = 0; i < COUNT(changes); i++)
        if (!strcmp(node->name, changes[i].from) && !is_truth(node->first) &&
            !is_truth(last_child(node)) &&
            !node_is(last_child(node), SYNTAX_OTHER_EXPRESSION, "None"))
            propose_operator(proposer, changes[i].sort, node, changes[i].to);
}

/* Of the quotient's operands, rounded down or up, in the node's place. */
static void divide_exactly(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                           const SyntaxNode *quotient, bool is_up)
{
    const SyntaxNode *left = quotient->first, *right = left->next;
    const char *divisor = proposer_operand(proposer, right, "//");

    if (is_up)
        propose_expression(proposer, sort, node, "//", "(%s + %s - 1) // %s",
                           proposer_text(proposer, left), divisor, divisor);
    else
        propose_expression(proposer, sort, node, "//", "%s // %s", proposer_text(proposer, left),
                           divisor);
}

/* What is under the root, if the node is one; else NULL. */
static const SyntaxNode *radicand_of(Proposer *proposer, const SyntaxNode *node)
{
    if (node_is(node, SYNTAX_CALL, "sqrt"))
        return python_argument(node, 0);
    if (!node_is(node, SYNTAX_BINARY, "**"))
        return NULL;
    const char *exponent = proposer_text(proposer, node_bare(node->first->next));
    return text_matches(exponent, "^(0?\\.5|1 */ *2)$") ? node_bare(node->first) : NULL;
}

static void change_rounding(Proposer *proposer, const SyntaxNode *node, const SyntaxNode *real)
{
    const SyntaxNode *radicand = radicand_of(proposer, real);
    const char *text = proposer_text(proposer, real);
    bool is_up = !strcmp(node->name, "ceil");

    if (node_is(real, SYNTAX_BINARY, "/")) {
        divide_exactly(proposer, EXACT, node, real, is_up);
        divide_exactly(proposer, (EditSort){.cost = COST_PLAIN}, node, real, !is_up);
    }
    if (radicand && !is_up)
        propose_library_call(proposer, EXACT, node, "math", "isqrt",
                             proposer_text(proposer, radicand));
    if (real->type.sort != SORT_REAL && real->type.sort != SORT_UNKNOWN)
        return;
    propose(proposer, (EditSort){.cost = COST_PLAIN + 1}, node, node->first->bytes, "round");
    propose(proposer, (EditSort){.cost = COST_PLAIN + 1}, node, node->first->bytes, "int");
    if (!is_up)
        propose_library_call(proposer, (EditSort){.cost = COST_PLAIN + 1}, node, "math", "ceil",
                             text);
    if (strcmp(node->name, "floor") != 0)
        propose_library_call(proposer, (EditSort){.cost = COST_RARE}, node, "math", "floor", text);
    if (!strcmp(node->name, "round"))
        propose_expression(
            proposer,
            (EditSort){COST_PLAIN,
                       .mistake = "round takes a half to the even number, and not always up"},
            node, NULL, "int(%s + 0.5)", text);
}

/* `a // b + 1` is one too many where b divides a. */
static void round_up(Proposer *proposer, const SyntaxNode *sum)
{
    const SyntaxNode *one =
        python_text_is(proposer, sum->first, "1") ? sum->first : sum->first->next;
    const SyntaxNode *quotient = node_bare(one == sum->first ? one->next : sum->first);

    if (node_is(quotient, SYNTAX_CALL, "int floor"))
        quotient = node_bare(python_argument(quotient, 0));
    if (python_text_is(proposer, one, "1") && node_is(quotient, SYNTAX_BINARY, "/ //"))
        divide_exactly(
            proposer,
            (EditSort){COST_PLAIN,
                       .mistake = "adding 1 rounds up too far where the division is exact"},
            sum, quotient, true);
}

static void change_division(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *left = node->first, *right = left->next;
    EditSort exact = EXACT;

    exact.cost = COST_PLAIN;
    divide_exactly(proposer, (EditSort){.cost = COST_PLAIN + 1}, node, node, true);
    if (!strcmp(node->name, "/") && left->type.sort != SORT_REAL && right->type.sort != SORT_REAL)
        propose_library_call(proposer, exact, node, "fractions", "Fraction",
                             proposer_format(proposer, "%s, %s",
                                             proposer_text(proposer, node_bare(left)),
                                             proposer_text(proposer, node_bare(right))));
    if (!strcmp(node->name, "//"))
        propose_expression(proposer, (EditSort){COST_RARE, .slip = "narrower"}, node, NULL,
                           "int(%s / %s)", proposer_text(proposer, left),
                           proposer_text(proposer, right));
}

/* `a // b - 1` for `(a - 1) // b`, and `min(a, b) + 1` for `min(a, b + 1)`. */
static void move_offset_in(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *inner = node_bare(node->first);
    const char *offset = proposer_text(proposer, last_child(node));
    const Splice dropped = {{node->first->bytes.end, node->bytes.end}, "", 0};
    bool is_quotient = node_is(inner, SYNTAX_BINARY, "// %");

    if (!is_quotient &&
        !(node_is(inner, SYNTAX_CALL, "min max") && python_argument_count(inner) > 1))
        return;
    FOR_EACH_BELOW (part, inner) {
        if (part->place != (is_quotient ? PLACE_LEFT : PLACE_ARGUMENT) || !python_is_value(part))
            continue;
        const char *sum =
            proposer_join(proposer, proposer_left(proposer, part, "+"), node->name, offset);
        propose_splices(
            proposer, (EditSort){.cost = COST_RARE}, node,
            SPLICES({part->bytes, proposer_format(proposer, is_quotient ? "(%s)" : "%s", sum), 0},
                    dropped));
    }
}

/* The program's moduli that the shared edits do not know: those that it reads, or else the usual
 * one. */
static void reduce_result(Proposer *proposer, const SyntaxNode *node)
{
    const EditSort sort = {COST_RARE, .mistake = "a result is not reduced by the modulus"};
    const char *left = proposer_left(proposer, node, "%");

    FOR_EACH (variable, proposer_scope(proposer, node))
        if (proposer_usage(proposer, variable->declaration).is_modulus ||
            !strcasecmp(variable->name, "mod"))
            propose_expression(proposer, sort, node, "%", "%s",
                               proposer_join(proposer, left, "%", variable->name));
    if (proposer->survey.modulus_count || node->kind == SYNTAX_NUMBER ||
        !node_is(node->parent, SYNTAX_CALL, "print"))
        return;
    propose_expression(proposer, sort, node, "%", "%s",
                       proposer_join(proposer, left, "%", "998244353"));
    propose_expression(proposer, sort, node, "%", "%s",
                       proposer_join(proposer, left, "%", "1000000007"));
}

static void invert_divisor(Proposer *proposer, const SyntaxNode *node)
{
    const EditSort sort = {
        COST_PLAIN + 1,
        .mistake = "a remainder is divided by multiplying it with the divisor's inverse"};

    for (int i = 0; i < proposer->survey.modulus_count; i++) {
        const SyntaxNode *modulus = proposer->survey.moduli[i];
        const char *text = proposer_operand(proposer, modulus, "%");
        if (modulus->kind != SYNTAX_NAME || scope_find(proposer_scope(proposer, node), text))
            propose_expression(proposer, sort, node, "%", "%s * pow(%s, -1, %s) %% %s",
                               proposer_text(proposer, node->first),
                               proposer_text(proposer, node_bare(last_child(node))), text, text);
    }
}

void propose_python_numbers(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *argument = node->kind == SYNTAX_CALL ? python_argument(node, 0) : NULL;

    if (node->kind == SYNTAX_BINARY || node->kind == SYNTAX_ASSIGN)
        change_operator(proposer, node);
    if (node_is(node, SYNTAX_BINARY, "/ //")) {
        change_division(proposer, node);
        invert_divisor(proposer, node);
    }
    if (node_is(node, SYNTAX_BINARY, "+ -"))
        move_offset_in(proposer, node);
    if (node_is(node, SYNTAX_BINARY, "-") && node->place == PLACE_LEFT)
        propose_part(proposer, (EditSort){.cost = COST_RARE + 1}, node, last_child(node));
    if (python_is_value(node) && may_be_number(proposer, node) &&
        !node_is(node, SYNTAX_BINARY, "%") &&
        (node->parent->kind == SYNTAX_RETURN ||
         node_is(node->parent, SYNTAX_CALL, "print append") ||
         (node->kind == SYNTAX_CALL && (node->place == PLACE_RIGHT || node->place == PLACE_ITEM) &&
          node->parent->kind != SYNTAX_BINARY)))
        reduce_result(proposer, node);
    if (node_is(node, SYNTAX_BINARY, "+"))
        round_up(proposer, node);
    if (argument && !argument->next && node_is(node, SYNTAX_CALL, ROUNDERS))
        change_rounding(proposer, node, node_bare(argument));
    if (argument && argument->next && node_is(node, SYNTAX_CALL, "pow") && python_receiver(node))
        propose(proposer, EXACT, node, node->first->bytes, "pow");
    if (node->kind == SYNTAX_NUMBER && node->type.sort == SORT_REAL &&
        text_matches(proposer_text(proposer, node), "^[0-9]+[eE]\\+?[0-9]+$"))
        propose_expression(
            proposer,
            (EditSort){
                COST_PLAIN,
                .mistake =
                    "a number with an exponent is a float, and so is what is computed from it"},
            node, NULL, "int(%s)", proposer_text(proposer, node));
}
