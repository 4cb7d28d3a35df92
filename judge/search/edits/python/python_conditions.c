#include "search/edits/python/python_conditions.h"

#include "search/edits/python/python_terms.h"

enum { MOST_CONTAINERS = 3, MOST_NUMBERS = 2 };

static void add_part(Proposer *proposer, int cost, const SyntaxNode *condition, const char *joint,
                     const char *part, bool is_first)
{
    const char *text = proposer_left(proposer, condition, joint);

    propose_expression(proposer, (EditSort){.cost = cost}, condition, joint, "%s %s %s",
                       is_first ? part : text, joint, is_first ? text : part);
}

static bool is_plain_container(const Variable *variable)
{
    return variable->type.sort == SORT_CONTAINER &&
           !text_starts_with(variable->type.name, "iterator") &&
           !text_starts_with(variable->type.name, "tuple");
}

/* Whether the loop adds to the set, or marks places in the list. */
static bool is_marked(const SyntaxNode *loop, const Variable *container)
{
    FOR_EACH_WITHIN (use, loop)
        if (use->declaration == container->declaration && use->place == PLACE_OBJECT &&
            (use->parent->flags & IS_TARGET || node_is(use->parent, SYNTAX_MEMBER, "add")))
            return true;
    return false;
}

static void add_parts(Proposer *proposer, const SyntaxNode *condition)
{
    int containers = 0, numbers = 0;

    FOR_EACH (variable, proposer_scope(proposer, condition)) {
        const char *name = variable->name;
        if (is_plain_container(variable) && containers++ < MOST_CONTAINERS) {
            add_part(proposer, variable->nearness == NEAR_STATEMENT ? COST_RARE : COST_BOLD,
                     condition, "and", name, true);
            add_part(proposer, COST_BOLD, condition, "and",
                     proposer_format(proposer, "not %s", name), true);
            add_part(proposer, COST_BOLD, condition, "or",
                     proposer_format(proposer, "not %s", name), true);
        } else if (variable->type.sort == SORT_INTEGER && numbers++ < MOST_NUMBERS) {
            add_part(proposer, COST_BOLD + 1, condition, "and",
                     proposer_format(proposer, "%s %% 2 == 0", name), false);
            add_part(proposer, COST_BOLD + 1, condition, "and",
                     proposer_format(proposer, "%s %% 2 == 1", name), false);
        }
    }
}

/* The text of the node, with two that are within it in each other's places. */
static const char *traded(Proposer *proposer, const SyntaxNode *node, const SyntaxNode *first,
                          const SyntaxNode *second)
{
    AUTO(Buf) text = {0};

    splices_apply(proposer->tree, node->file, node->bytes,
                  SPLICES({first->bytes, proposer_text(proposer, second), 0},
                          {second->bytes, proposer_text(proposer, first), 0}),
                  &text);
    return proposer_format(proposer, "%s", buf_text(&text));
}

/* `a == x and b == y` may hold the other way round too. */
static void add_mirror(Proposer *proposer, const SyntaxNode *condition)
{
    const SyntaxNode *left = condition->first, *right = last_child(condition);

    if (node_is(condition, SYNTAX_BINARY, "and") && node_is(left, SYNTAX_BINARY, "==") &&
        node_is(right, SYNTAX_BINARY, "=="))
        add_part(proposer, COST_RARE + 1, condition, "or",
                 traded(proposer, condition, last_child(left), last_child(right)), false);
    if (node_is(condition, SYNTAX_BINARY, "<= <") && node_is(left, SYNTAX_BINARY, "<= <"))
        add_part(proposer, COST_RARE + 1, condition, "or",
                 traded(proposer, condition, left->first, right), false);
}

/* `a or b in s` is true whenever a is. */
static void complete_first(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *left = node->first, *right = last_child(node);

    if (python_is_comparison(right) && !is_truth(left))
        propose(proposer,
                (EditSort){left->kind == SYNTAX_STRING ? COST_USUAL : COST_RARE,
                           .mistake = "each side of `and` and `or` is a condition of its own"},
                node, left->bytes, "%s %s %s", proposer_operand(proposer, left, "<"), right->name,
                proposer_text(proposer, last_child(right)));
}

/* What a loop takes from its queue or its list may have been seen to already. */
static void skip_marked(Proposer *proposer, const SyntaxNode *name, const SyntaxNode *beside,
                        bool is_after)
{
    const SyntaxNode *loop = loop_around(beside), *later = is_after ? beside->next : beside;
    const EditSort sort = {COST_RARE + 1, .mistake = "the same one is dealt with twice"};

    if (!loop || !later || name->kind != SYNTAX_NAME || !proposer_indent(proposer, later))
        return;
    FOR_EACH (container, proposer_scope(proposer, later)) {
        if (!is_plain_container(container) || !is_marked(loop, container))
            continue;
        if (text_matches(container->type.name, "^(set|dict)"))
            propose_statement(proposer, sort, later, false, "if %s in %s: continue", name->name,
                              container->name);
        else if (text_matches(container->type.name, "^list\\[(bool|int)"))
            propose_statement(proposer, sort, later, false, "if %s[%s]: continue", container->name,
                              name->name);
    }
}

void propose_python_conditions(Proposer *proposer, const SyntaxNode *node)
{
    if (node->place == PLACE_CONDITION && !reads_input(node) && node->kind != SYNTAX_TRUTH &&
        node->kind != SYNTAX_NUMBER) {
        add_parts(proposer, node_bare(node));
        add_mirror(proposer, node_bare(node));
    }
    if (node_is(node, SYNTAX_BINARY, "and or"))
        complete_first(proposer, node);
    if (node->kind == SYNTAX_EACH && !node_is(node_child(node, PLACE_VALUE), SYNTAX_CALL, "range"))
        skip_marked(proposer, node->first, node_child(node, PLACE_BODY)->first, false);
    if (node_is(node, SYNTAX_ASSIGN, "=") &&
        node_is(last_child(node), SYNTAX_CALL, "pop popleft heappop"))
        FOR_EACH_WITHIN (target, node->first)
            skip_marked(proposer, target, node_statement(node), true);
}
