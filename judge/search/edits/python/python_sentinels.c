#include "search/edits/python/python_sentinels.h"

#include "search/edits/python/python_terms.h"
#include "search/edits/shared/constants.h"

#include <math.h>

static void change_large(Proposer *proposer, const SyntaxNode *node)
{
    const EditSort larger = {COST_PLAIN, .mistake = TOO_SMALL};
    const char *factor = proposer_operand(proposer, node, "+");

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
}

void propose_python_sentinels(Proposer *proposer, const SyntaxNode *node)
{
    long double exact, outer;

    if (!python_is_value(node) || !constant_value(proposer->tree, node, &exact) ||
        constant_value(proposer->tree, node->parent, &outer))
        return;
    double value = (double)exact;
    if (fabs(value) >= SMALLEST_GUESSED_SENTINEL) {
        change_large(proposer, node);
    } else if (value > 0 && value < 0.01) {
        propose_expression(proposer,
                           (EditSort){COST_PLAIN, .mistake = "the tolerance is too coarse"}, node,
                           NULL, "%.0e", value / 1000);
    }
}
