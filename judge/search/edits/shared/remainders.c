#include "search/edits/shared/remainders.h"

#include "search/edits/shapes.h"

static const char UNREDUCED[] = "a result is not reduced by the modulus";

static bool is_whole(const Proposer *proposer, const SyntaxNode *node)
{
    return node && may_be_number(proposer, node) && !is_truth(node) &&
           (node->type.sort == SORT_INTEGER || node->type.sort == SORT_UNKNOWN);
}

/* The modulus as it can be written at the node, or NULL. */
static const char *modulus_at(Proposer *proposer, const SyntaxNode *modulus, const SyntaxNode *node)
{
    if (node_is_expression(modulus) && modulus->kind != SYNTAX_NAME)
        return modulus->type.sort == SORT_REAL ? NULL : proposer_text(proposer, modulus);
    const Variable *variable = scope_find(proposer_scope(proposer, node), modulus->name);
    if (variable && (variable->declaration != modulus || node_bare(node)->declaration == modulus))
        return NULL;
    if (variable)
        return variable->type.sort == SORT_REAL ? NULL : variable->name;
    return modulus->kind == SYNTAX_MACRO && modulus->bytes.end <= node->bytes.first ? modulus->name
                                                                                    : NULL;
}

static const char *reduced(Proposer *proposer, const char *left, const char *operator,
                           const char * right, const char *modulus)
{
    const char *inner = proposer_join(proposer, left, operator, right);

    return proposer_join(
        proposer, *operator== '*' ? inner : proposer_format(proposer, "(%s)", inner), "%", modulus);
}

static void reduce_assignment(Proposer *proposer, const SyntaxNode *node, const char *modulus)
{
    const SyntaxNode *target = node->first, *value = last_child(node);
    const char operator[] = {*node->name, 0};

    if (!is_written(target) || !is_written(value) || has_effect(target) ||
        !is_whole(proposer, target) || !is_whole(proposer, value))
        return;
    const char *text = proposer_text(proposer, target);
    const char *right = *operator== '+' ? proposer_left(proposer, value, operator)
                                        : proposer_operand(proposer, value, operator);
    if (*operator== '-' && !is_python(proposer))
        right = proposer_join(proposer, right, "+", modulus);
    propose(proposer, (EditSort){.cost = COST_PLAIN, .mistake = UNREDUCED},
            is_python(proposer) ? node->parent : node, node->bytes, "%s",
            proposer_join(proposer, text, "=", reduced(proposer, text, operator, right, modulus)));
}

static void reduce_value(Proposer *proposer, const SyntaxNode *node, const char *modulus)
{
    const SyntaxNode *user = node->parent;
    bool is_shown = user->kind == SYNTAX_RETURN || user->type.sort == SORT_STREAM ||
                    (node->place == PLACE_ARGUMENT && node_is(user, SYNTAX_CALL, "print printf"));
    bool is_kept = (user->kind == SYNTAX_ASSIGN || user->kind == SYNTAX_VARIABLE) &&
                   node_is(node, SYNTAX_BINARY, "+ - * << **");
    bool is_product = node_is(node, SYNTAX_BINARY, "*") && node_is(user, SYNTAX_BINARY, "* + -");
    long double value;

    if (!(is_shown || is_kept || is_product) || !is_whole(proposer, node) || node_is_target(node) ||
        node_is(node_bare(node), SYNTAX_BINARY, "%") || has_fixed_type(proposer->tree, node) ||
        constant_value(proposer->tree, node, &value))
        return;
    EditSort sort = {
        .cost = is_product ? COST_PLAIN + 1 : COST_PLAIN, EDIT_RETYPES, .mistake = UNREDUCED};
    propose_expression(proposer, sort, node, "%", "%s",
                       proposer_join(proposer, proposer_left(proposer, node, "%"), "%", modulus));
    if (is_python(proposer) || is_product)
        return;
    sort.cost = node_is(node, SYNTAX_BINARY, "-") ? COST_PLAIN : COST_RARE;
    propose_expression(
        proposer, sort, node, "%", "%s",
        reduced(proposer, proposer_left(proposer, node, "+"), "+", modulus, modulus));
}

/* In C and C++ the remainder of a negative number is negative. */
static void lift_remainder(Proposer *proposer, const SyntaxNode *node)
{
    EditSort sort = {.cost = COST_PLAIN + 1,
                     .mistake = "the remainder of a negative number is negative"};
    const SyntaxNode *left = node->first, *inner = node_bare(left);
    const char *modulus = proposer_operand(proposer, last_child(node), "%");

    if (node->kind == SYNTAX_ASSIGN) {
        const char *text = proposer_text(proposer, left);
        const char *rest = proposer_join(proposer, text, "%", modulus);
        propose(proposer, sort, node, node->bytes, "%s",
                proposer_join(proposer, text, "=", reduced(proposer, rest, "+", modulus, modulus)));
        return;
    }
    propose_expression(proposer, sort, node, "%", "%s",
                       reduced(proposer, proposer_text(proposer, node), "+", modulus, modulus));
    sort.cost = COST_PLAIN;
    if (node_is(inner, SYNTAX_BINARY, "+ -") && left->kind == SYNTAX_BRACKETS && is_written(inner))
        propose_expression(
            proposer, sort, node, "%", "%s",
            reduced(proposer, proposer_text(proposer, inner), "+", modulus, modulus));
}

static void change_rounding(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *left = node->first, *right = last_child(node);
    const SyntaxNode *inner =
        left->kind == SYNTAX_BRACKETS && is_written(left->first) ? left->first : left;
    const char *divisor = proposer_operand(proposer, right, "/");
    const char *sum = proposer_left(proposer, inner, "+");
    int64_t value;

    if (literal_value(proposer->tree, right, &value))
        sum = proposer_join(proposer, sum, "+",
                            proposer_format(proposer, "%lld", (long long)value - 1));
    else
        sum = proposer_join(proposer, proposer_join(proposer, sum, "+", divisor), "-", "1");
    propose_expression(
        proposer, (EditSort){.cost = COST_PLAIN + 1, .mistake = "a division rounds down"}, node,
        node->name, "%s",
        proposer_join(proposer, proposer_format(proposer, "(%s)", sum), node->name, divisor));
}

static bool is_quotient(const SyntaxNode *node)
{
    const SyntaxNode *bare = node_bare(node);

    return node_is(bare, SYNTAX_BINARY, "/ //") && bytes_hold(node->bytes, bare->bytes) &&
           is_written(bare->first) && is_written(last_child(bare));
}

/* One side of a comparison, multiplied by the other's divisor, and without its own. */
static const char *multiplied_out(Proposer *proposer, const SyntaxNode *side,
                                  const SyntaxNode *other)
{
    const SyntaxNode *kept = is_quotient(side) ? node_bare(side)->first : side;

    if (!is_quotient(other))
        return proposer_text(proposer, kept);
    return proposer_join(proposer, proposer_left(proposer, kept, "*"), "*",
                         proposer_operand(proposer, last_child(node_bare(other)), "*"));
}

/* `a * d < c * b` is exact where `a / b < c / d` is not. */
static void cross_multiply(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *left = node->first, *right = last_child(node);

    if ((is_quotient(left) || is_quotient(right)) && is_written(left) && is_written(right) &&
        may_be_number(proposer, left) && may_be_number(proposer, right) && !is_truth(left) &&
        !is_chain_link(proposer->tree, node))
        propose_splices(proposer,
                        (EditSort){.cost = COST_RARE, .mistake = "a quotient is not exact"}, node,
                        SPLICES({left->bytes, multiplied_out(proposer, left, right), 0},
                                {right->bytes, multiplied_out(proposer, right, left), 0}));
}

void propose_remainder_edits(Proposer *proposer, const SyntaxNode *node)
{
    if (!is_written(node) || !node_is_expression(node) || is_in_type(node) || reads_input(node))
        return;
    bool is_plain = (node->kind == SYNTAX_BINARY || node->kind == SYNTAX_ASSIGN) &&
                    is_written(node->first) && is_written(node->first->next) &&
                    is_whole(proposer, node->first) && is_whole(proposer, node->first->next) &&
                    !has_effect(node->first->next);

    if (node_is(node, SYNTAX_BINARY, COMPARISONS) && node->first)
        cross_multiply(proposer, node);
    if (is_plain && *node->name == '%' && !is_python(proposer) && !has_effect(node->first))
        lift_remainder(proposer, node);
    if (is_plain && node_is(node, SYNTAX_BINARY, is_python(proposer) ? "//" : "/"))
        change_rounding(proposer, node);
    for (int i = 0; i < proposer->survey.modulus_count && !(node->flags & IS_COMPILE_TIME); i++) {
        const char *modulus = modulus_at(proposer, proposer->survey.moduli[i], node);
        if (modulus && node_is(node, SYNTAX_ASSIGN, "+= -= *="))
            reduce_assignment(proposer, node, modulus);
        else if (modulus && node->kind != SYNTAX_ASSIGN)
            reduce_value(proposer, node, modulus);
    }
}
