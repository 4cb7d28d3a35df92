#include "search/edits/shared/constants.h"

#include "search/edits/shapes.h"

#include <inttypes.h>

/* Each language lacks those that it has no text for. */
static const struct {
    long double value;
    const char *in_c, *as_real, *in_python;
} INFINITIES[] = {
    {1e9L, "1000000000", "1e9", "10**9"},
    {INT32_MAX, "2147483647", "2e9", NULL},
    {1e18L, "1000000000000000000", "1e18", "10**18"},
    {4e18L, "4000000000000000000", "4e18", NULL},
    {1e30L, NULL, NULL, "10**30"},
    {1e100L, NULL, NULL, "10**100"},
};
/* Rows of that table. The last is only for a number that is huge already. */
enum { BILLION = 0, QUINTILLION = 2, GOOGOL = COUNT(INFINITIES) - 1 };

/* Returns whether the language has it, and it fits there. */
static bool propose_infinity(Proposer *proposer, EditSort sort, const SyntaxNode *node, size_t row,
                             int sign)
{
    const char *text = is_python(proposer) ? INFINITIES[row].in_python : INFINITIES[row].in_c;
    bool is_free =
        node->flags & IS_IN_DEFINITION || is_python(proposer) || node->used_as.sort == SORT_REAL;
    int bits = INFINITIES[row].value > INT32_MAX ? 64 : 32;
    bool keeps_type = node->type.sort == SORT_INTEGER && node->type.bits == 32 && bits == 32;
    bool is_long_long = !strcmp(node->type.name, "long long"),
         is_double = !strcmp(node->type.name, "double");

    keeps_type |= is_long_long || is_double;
    if (!text || (!is_free && bits > node->used_as.bits) ||
        (!keeps_type && has_fixed_type(proposer->tree, node)))
        return false;
    if (is_long_long || is_double)
        text = is_double ? INFINITIES[row].as_real : proposer_format(proposer, "%sLL", text);
    sort.traits |= keeps_type ? 0 : EDIT_RETYPES;
    propose_expression(proposer, sort, node, sign < 0 ? "unary" : "**", "%s%s", sign < 0 ? "-" : "",
                       text);
    return true;
}

static void propose_infinities(Proposer *proposer, EditSort sort, const SyntaxNode *node, int sign)
{
    for (size_t row = 0; row < GOOGOL; row++)
        propose_infinity(proposer, sort, node, row, sign);
}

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

/* The largest infinity that can still be added to, of those that fit. */
static void raise_to_safety(Proposer *proposer, const SyntaxNode *node, long double value)
{
    static const EditSort safe = {COST_USUAL, EDIT_PLAYS_SAFE, .mistake = TOO_SMALL};
    int sign = value < 0 ? -1 : 1;

    if (value * sign < INFINITIES[QUINTILLION].value &&
        propose_infinity(proposer, safe, node, QUINTILLION, sign))
        return;
    if (value * sign < INFINITIES[BILLION].value)
        propose_infinity(proposer, safe, node, BILLION, sign);
}

/* No type limits Python's numbers, so a larger infinity does no harm and is tried early. */
static void raise_in_python(Proposer *proposer, const SyntaxNode *node, long double value)
{
    int sign = value < 0 ? -1 : 1;
    long double size = value * sign;

    if (size >= SMALLEST_GUESSED_SENTINEL && !is_count(node)) {
        EditSort larger = {COST_USUAL, .mistake = TOO_SMALL};
        for (size_t row = QUINTILLION; row <= GOOGOL && larger.cost <= COST_PLAIN; row++)
            if (size < INFINITIES[row].value && propose_infinity(proposer, larger, node, row, sign))
                larger.cost++;
        if (size >= 1e12L)
            propose_infinity(proposer, (EditSort){COST_RARE, EDIT_ONLY_BREAKS, .slip = "smaller"},
                             node, BILLION, sign);
    }
    if (size < INFINITIES[QUINTILLION].value && is_first_value(node)) {
        EditSort sort = {value == 0 || value == -1 ? COST_PLAIN + 1 : COST_BOLD,
                         .mistake = "a minimum or a maximum must start beyond every value"};
        propose_infinity(proposer, sort, node, QUINTILLION, -1);
        sort.cost++;
        propose_infinity(proposer, sort, node, QUINTILLION, 1);
    }
}

void propose_constant_edits(Proposer *proposer, const SyntaxNode *node, long double value)
{
    static const int64_t moduli[] = {1000000007, 998244353, 1000000009};
    const SyntaxNode *receiver = variable_set_to(node), *whole = with_brackets(node);
    Usage usage =
        proposer_usage(proposer, whole->kind == SYNTAX_EXPANSION ? whole->declaration : receiver);
    long double size = value < 0 ? -value : value;
    bool is_modulus =
        usage.is_modulus || (whole->place == PLACE_RIGHT && *whole->parent->name == '%');

    for (size_t i = 0; i < COUNT(moduli); i++)
        is_modulus |= value == (long double)moduli[i];
    for (size_t i = 0; i < COUNT(moduli) && is_modulus && value >= SMALLEST_SENTINEL; i++)
        if (value != (long double)moduli[i])
            propose(proposer,
                    (EditSort){.cost = COST_PLAIN, EDIT_RETYPES, .mistake = "another modulus"},
                    node, node->bytes, "%" PRId64, moduli[i]);
    bool is_factor = node_is(whole->parent, SYNTAX_BINARY, "* / //") ||
                     node_is(whole->parent, SYNTAX_CALL, "range");
    if (size >= SMALLEST_GUESSED_SENTINEL && !is_modulus && !is_factor)
        propose_infinities(proposer,
                           (EditSort){.cost = size >= SMALLEST_SENTINEL || usage.is_compared
                                                  ? COST_PLAIN + 1
                                                  : COST_BOLD},
                           node, value < 0 ? -1 : 1);
    if (size >= SMALLEST_SENTINEL && !is_modulus && !is_factor && !is_count(node) &&
        !is_in_type(node))
        raise_to_safety(proposer, node, value);
    bool is_best_so_far = usage.is_compared && usage.changes &&
                          node->parent->place != PLACE_START && node_statement(node) &&
                          node_statement(node)->place != PLACE_START;
    if (is_best_so_far) {
        propose_infinities(proposer, (EditSort){.cost = size <= 1 ? COST_PLAIN + 1 : COST_RARE},
                           node, -1);
        propose_infinities(proposer, (EditSort){.cost = COST_RARE + 1}, node, 1);
    }
    if (is_python(proposer))
        raise_in_python(proposer, node, value);
}
