#include "search/edits/python_sentinels.h"

#include "search/edits/python_terms.h"

#include <math.h>

/* A smaller number is more likely to be one that the statement gives. */
enum { LEAST_SENTINEL = 99 };

/* Whether the program makes that many of something, or goes through them. */
static bool is_count(const SyntaxNode *node)
{
    for (; node_is_expression(node); node = node->parent)
        if (node_is(node->parent, SYNTAX_CALL, "range setrecursionlimit") ||
            (node_is(node->parent, SYNTAX_BINARY, "*") &&
             node->parent->type.sort != node->type.sort))
            return true;
    return false;
}

/* Whether it is assigned, alone or as what a list is filled with. */
static bool is_first_value(const SyntaxNode *node)
{
    while (node_is_expression(node->parent) &&
           (node->place == PLACE_ITEM ||
            (node->kind == SYNTAX_LIST && node_is(node->parent, SYNTAX_BINARY, "*"))))
        node = node->parent;
    return node_is(node->parent, SYNTAX_ASSIGN, "=") && node->place == PLACE_RIGHT &&
           (node->kind != SYNTAX_LIST || node->parent->first->kind == SYNTAX_LIST);
}

static void change_large(Proposer *proposer, const SyntaxNode *node, double value)
{
    static const struct {
        double value;
        const char *text;
    } infinities[] = {{1e18, "10**18"}, {1e30, "10**30"}, {1e100, "10**100"}};
    const EditSort larger = {COST_PLAIN,
                             .mistake = "the number is too small for the largest inputs"};
    const char *factor = proposer_operand(proposer, node, "+"), *sign = value < 0 ? "-" : "";
    int cost = COST_USUAL;

    propose_expression(proposer, larger, node, "*", "2 * %s", factor);
    propose_expression(proposer, (EditSort){COST_PLAIN + 1, .mistake = larger.mistake}, node, "*",
                       "10 * %s", factor);
    if (node->kind != SYNTAX_NUMBER && !node_is(node, SYNTAX_BINARY, "+ -")) {
        const char *left = proposer_left(proposer, node, "+");
        propose_expression(proposer, (EditSort){.cost = COST_USUAL}, node, "+", "%s",
                           proposer_join(proposer, left, "+", "1"));
        propose_expression(proposer, (EditSort){COST_PLAIN, .slip = "constant"}, node, "-", "%s",
                           proposer_join(proposer, left, "-", "1"));
    }
    if (is_count(node))
        return;
    for (size_t i = 0; i < COUNT(infinities) && cost <= COST_PLAIN; i++)
        if (fabs(value) < infinities[i].value)
            propose_expression(proposer, (EditSort){cost++, .mistake = larger.mistake}, node,
                               value < 0 ? "unary" : "**", "%s%s", sign, infinities[i].text);
    if (fabs(value) >= 1e12)
        propose_expression(proposer, (EditSort){COST_RARE, EDIT_ONLY_BREAKS, .slip = "smaller"},
                           node, value < 0 ? "unary" : "**", "%s10**9", sign);
}

void propose_python_sentinels(Proposer *proposer, const SyntaxNode *node)
{
    long double exact, outer;

    if (!python_is_value(node) || !constant_value(proposer->tree, node, &exact) ||
        constant_value(proposer->tree, node->parent, &outer))
        return;
    double value = (double)exact;
    if (fabs(value) >= LEAST_SENTINEL) {
        change_large(proposer, node, value);
    } else if (value > 0 && value < 0.01) {
        propose_expression(proposer,
                           (EditSort){COST_PLAIN, .mistake = "the tolerance is too coarse"}, node,
                           NULL, "%.0e", value / 1000);
    }
    if (fabs(value) < 1e18 && is_first_value(node)) {
        const EditSort sort = {value == 0 || value == -1 ? COST_PLAIN + 1 : COST_BOLD,
                               .mistake = "a minimum or a maximum must start beyond every value"};
        propose_expression(proposer, sort, node, "unary", "-10**18");
        propose_expression(proposer, (EditSort){sort.cost + 1, .mistake = sort.mistake}, node, "**",
                           "10**18");
    }
}
