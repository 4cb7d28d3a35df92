#include "search/edits/shared/arrangements.h"

#include "search/edits/shapes.h"

#define ARITHMETIC "+ - * / // % & | ^ << >> **"

enum { FURTHEST_SWAP = 3, DEEPEST_GROUP = 4 };

static bool are_alike(const Proposer *proposer, const SyntaxNode *a, const SyntaxNode *b)
{
    if (!is_written(a) || !is_written(b) || have_same_text(proposer->tree, a, b) ||
        (a->flags ^ b->flags) & (IS_IN_DEFINITION | IS_REPEATED) || a->bytes.end > b->bytes.first)
        return false;
    if (is_python(proposer))
        return may_be_number(proposer, a) == may_be_number(proposer, b) &&
               a->kind != SYNTAX_KEYWORD && b->kind != SYNTAX_KEYWORD &&
               !node_is(a, SYNTAX_UNARY, "* **") && !node_is(b, SYNTAX_UNARY, "* **");
    return node_is_target(a) == node_is_target(b) &&
           (types_equal(a->type, b->type) ||
            (a->type.sort == SORT_INTEGER && b->type.sort == SORT_INTEGER && !node_is_target(a) &&
             !has_fixed_type(proposer->tree, a)));
}

/* `operator` is what both are operands of, or NULL. */
static void swap(Proposer *proposer, int cost, const SyntaxNode *holder, const SyntaxNode *a,
                 const SyntaxNode *b, const char *operator)
{
    if (!is_written(holder) || !are_alike(proposer, a, b))
        return;
    const char *first = operator? proposer_left(proposer, b, operator) : proposer_text(proposer, b);
    const char *second = operator? proposer_operand(proposer, a, operator)
                                 : proposer_text(proposer, a);
    if (is_python(proposer) && (node_is_target(holder) || holder->kind == SYNTAX_ASSIGN))
        holder = node_statement(holder);
    propose_splices(proposer,
                    (EditSort){.cost = cost, types_equal(a->type, b->type) ? 0 : EDIT_RETYPES},
                    holder, SPLICES({a->bytes, first, 0}, {b->bytes, second, 0}));
}

static void swap_items(Proposer *proposer, const SyntaxNode *node)
{
    enum { LONGEST_LIST = 6 };
    SyntaxPlace place = node->kind == SYNTAX_LIST ? PLACE_ITEM : PLACE_ARGUMENT;

    if (node_is(node, SYNTAX_CALL, "min max swap gcd __gcd lcm map sort reverse") ||
        node_nth_child(node, place, LONGEST_LIST))
        return;
    FOR_EACH_BELOW (item, node) {
        int distance = 0;
        for (const SyntaxNode *other = item->next; other && distance < FURTHEST_SWAP;
             other = other->next, distance++)
            if (item->place == place && other->place == place && item->kind != SYNTAX_STRING)
                swap(proposer, distance ? COST_RARE + 1 : COST_PLAIN + 1, node, item, other, NULL);
    }
}

static void swap_operands(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *left = node->first, *right = last_child(node);
    bool is_stream = node->type.sort == SORT_STREAM;

    if (is_stream && node_is(left, SYNTAX_BINARY, node->name)) {
        /* What is read or printed may have one separator between. */
        const SyntaxNode *further = left->first;
        swap(proposer, COST_PLAIN + 1, node, last_child(left), right, NULL);
        if (node_is(further, SYNTAX_BINARY, node->name))
            swap(proposer, COST_RARE, node, last_child(further), right, NULL);
    } else if (node_is(node, SYNTAX_BINARY, "- / // % << >> **") ||
               (node_is(node, SYNTAX_BINARY, "+") && node->type.sort == SORT_TEXT)) {
        swap(proposer, COST_PLAIN + 1, node, left, right, node->name);
    } else if (node_is(node, SYNTAX_BINARY, LOGICAL_JOINTS)) {
        swap(proposer, COST_RARE + 1, node, left, right, node->name);
    }
    /* `a / b * c` loses what `a * c / b` keeps. */
    if (node_is(node, SYNTAX_BINARY, "*") && node_is(left, SYNTAX_BINARY, "/ //") &&
        is_written(left->first) && is_written(last_child(left)) && is_written(right)) {
        const char *product = proposer_join(proposer, proposer_text(proposer, left->first), "*",
                                            proposer_text(proposer, right));
        propose(proposer, (EditSort){.cost = COST_PLAIN + 1}, node, node->bytes, "%s",
                proposer_join(proposer, product, left->name,
                              proposer_text(proposer, last_child(left))));
    }
}

static bool is_place(const SyntaxNode *node)
{
    if (node->kind == SYNTAX_NAME)
        return node->declaration && !(node->declaration->flags & IS_CONSTANT) &&
               node->declaration != node;
    return (node->kind == SYNTAX_INDEX || node->kind == SYNTAX_MEMBER) && node->first &&
           is_place(node->first);
}

static void turn_assignment(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *left = node->first, *right = last_child(node);

    if (node->parent->kind == SYNTAX_EFFECT && is_written(left) && is_written(right) &&
        is_place(left) && is_place(right) &&
        (is_python(proposer) || types_equal(left->type, right->type)))
        propose_splices(proposer, (EditSort){.cost = COST_RARE}, node->parent,
                        SPLICES({left->bytes, proposer_text(proposer, right), 0},
                                {right->bytes, proposer_text(proposer, left), 0}));
}

static void keep_part(Proposer *proposer, int cost, const SyntaxNode *node, const SyntaxNode *part)
{
    bool is_alike = types_equal(node->type, part ? part->type : node->type);

    if (is_written(part) && !reads_input(node) &&
        (is_alike ||
         (may_be_number(proposer, part) && may_be_number(proposer, node) &&
          !has_fixed_type(proposer->tree, node)) ||
         (is_python(proposer) && node->kind == SYNTAX_BINARY)))
        propose_part(proposer, (EditSort){.cost = cost}, node, part);
}

static void drop_term(Proposer *proposer, const SyntaxNode *node)
{
    keep_part(proposer, *node->name == '%' ? COST_PLAIN + 1 : COST_RARE, node, node->first);
    if (node_is(node, SYNTAX_BINARY, "+ * & | ^ -"))
        keep_part(proposer, *node->name == '-' ? COST_BOLD : COST_RARE, node, last_child(node));
}

static void drop_call(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *second = node_nth_child(node, PLACE_ARGUMENT, 1);

    if (node_is(node, SYNTAX_CALL, "min max") && second && !second->next) {
        keep_part(proposer, COST_RARE, node, node_child(node, PLACE_ARGUMENT));
        keep_part(proposer, COST_RARE, node, second);
    } else if (!second && node->parent->kind != SYNTAX_EFFECT) {
        keep_part(proposer, node->declaration ? COST_BOLD : COST_RARE, node,
                  node_child(node, PLACE_ARGUMENT));
    }
}

static bool can_regroup(const SyntaxNode *node)
{
    return node_is(node, SYNTAX_BINARY, ARITHMETIC " " COMPARISONS " " LOGICAL_JOINTS) &&
           node->type.sort != SORT_STREAM && has_mark(node);
}

/* The largest operation that the node is part of without brackets. */
static const SyntaxNode *whole_operation(const SyntaxNode *node)
{
    while (can_regroup(node->parent) ||
           (node->parent->kind == SYNTAX_UNARY && is_written(node->parent)))
        node = node->parent;
    return node;
}

/* Whether the operators only take whole numbers somewhere, while a real one is about. */
static bool mixes_sorts(const SyntaxNode *whole)
{
    bool has_real = false, needs_whole = false;

    FOR_EACH_WITHIN (inner, whole) {
        has_real |= inner->type.sort == SORT_REAL;
        needs_whole |= node_is(inner, SYNTAX_BINARY, "% & | ^ << >>");
    }
    return has_real && needs_whole;
}

/* Whether the place of brackets between these two operators can make any difference. */
static bool grouping_matters(const SyntaxNode *a, const SyntaxNode *b)
{
    static const char *const interchangeable[] = {"+", "*", "&& and", "|| or"};
    bool are_logical = node_is(a, SYNTAX_BINARY, LOGICAL_JOINTS);

    for (size_t i = 0; i < COUNT(interchangeable); i++)
        if (node_is(a, SYNTAX_BINARY, interchangeable[i]) &&
            node_is(b, SYNTAX_BINARY, i ? interchangeable[i] : "+ -"))
            return false;
    if (node_is(a, SYNTAX_BINARY, COMPARISONS) || node_is(b, SYNTAX_BINARY, COMPARISONS))
        return node_is(a, SYNTAX_BINARY, "& | ^") || node_is(b, SYNTAX_BINARY, "& | ^");
    return are_logical == node_is(b, SYNTAX_BINARY, LOGICAL_JOINTS);
}

static void propose_group(Proposer *proposer, const SyntaxNode *node, const SyntaxNode *first,
                          const SyntaxNode *last)
{
    const SyntaxNode *whole = whole_operation(node);

    if (is_written(first) && is_written(last) && !mixes_sorts(whole))
        propose_splices(proposer, (EditSort){.cost = COST_PLAIN, EDIT_RETYPES}, whole,
                        SPLICES({{first->bytes.first, first->bytes.first}, "(", 0},
                                {{last->bytes.end, last->bytes.end}, ")", 0}));
}

/* Brackets around the operator, and less of one side than it has now. */
static void add_brackets(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *left = node->first, *right = last_child(node);
    int depth = 0;

    for (const SyntaxNode *side = left; can_regroup(side) && depth++ < DEEPEST_GROUP;
         side = last_child(side))
        if (grouping_matters(side, node))
            propose_group(proposer, node, last_child(side), right);
    depth = 0;
    for (const SyntaxNode *side = right; can_regroup(side) && depth++ < DEEPEST_GROUP;
         side = side->first)
        if (grouping_matters(node, side))
            propose_group(proposer, node, left, side->first);
    if (node_is(left, SYNTAX_UNARY, "! not -") && is_written(left) &&
        (*left->name == '-') == node_is(node, SYNTAX_BINARY, "+ -"))
        propose_group(proposer, node, left->first, right);
}

static void change_brackets(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *inner = node->first, *user = node->parent;
    Bytes open = {node->bytes.first, node->bytes.first + 1};
    Bytes close = {node->bytes.end - 1, node->bytes.end};
    EditSort sort = {.cost = COST_RARE, EDIT_RETYPES};

    if (!can_regroup(inner) || !can_regroup(user) || mixes_sorts(whole_operation(node)) ||
        strchr(proposer_format(proposer, "%.*s",
                               STR_ARGS(tree_text(proposer->tree, node->file, node->bytes))),
               '\n'))
        return;
    const SyntaxNode *whole = whole_operation(node), *left = inner->first,
                     *right = last_child(inner);
    bool is_left = node->place == PLACE_LEFT;
    Dialect dialect = proposer->tree->dialect;
    if (!grouping_matters(is_left ? inner : user, is_left ? user : inner) ||
        operator_binding(dialect, inner->name) + is_left > operator_binding(dialect, user->name))
        return;
    propose_splices(proposer, sort, whole, SPLICES({open, "", 0}, {close, "", 0}));
    if (can_regroup(left))
        propose_splices(proposer, sort, whole,
                        SPLICES({{left->bytes.end, left->bytes.end}, ")", 0}, {close, "", 0}));
    if (can_regroup(left) && is_written(last_child(left)) && is_written(right)) {
        int at = last_child(left)->bytes.first;
        propose_splices(proposer, sort, whole, SPLICES({open, "", 0}, {{at, at}, "(", 0}));
    }
    const SyntaxNode *outer = user->parent;
    if (!is_left && user->place == PLACE_LEFT && node_is(outer, SYNTAX_BINARY, "+ -") &&
        is_written(outer))
        propose_splices(proposer, sort, whole,
                        SPLICES({close, "", 0}, {{outer->bytes.end, outer->bytes.end}, ")", 0}));
}

/* `a[i] - 1` for `a[i - 1]` and the reverse, and the same for a function of one argument. */
static void move_offset(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *inner = last_child(node), *user = node->parent;
    Bytes close = {node->bytes.end - 1, node->bytes.end};
    const char *bracket = node->kind == SYNTAX_INDEX ? "]" : ")";
    EditSort sort = {.cost = COST_RARE, EDIT_RETYPES};

    if (!is_written(inner) || inner->bytes.end != close.first || !may_be_number(proposer, node) ||
        !may_be_number(proposer, inner) || node_is_target(node) || node->type.sort == SORT_REAL ||
        node_nth_child(node, PLACE_ARGUMENT, 1) || user->kind == SYNTAX_EFFECT ||
        (node->kind == SYNTAX_CALL && inner->place != PLACE_ARGUMENT) || reads_input(node))
        return;
    if (node_is(inner, SYNTAX_BINARY, "+ -") && has_mark(inner) && is_written(inner->first)) {
        Bytes head = {node->bytes.first, inner->first->bytes.end};
        Bytes tail = {head.end, inner->bytes.end};
        propose_expression(proposer, sort, node, "+", "%.*s%s%.*s",
                           STR_ARGS(tree_text(proposer->tree, node->file, head)), bracket,
                           STR_ARGS(tree_text(proposer->tree, node->file, tail)));
    }
    if (node->place == PLACE_LEFT && node_is(user, SYNTAX_BINARY, "+ -") && has_mark(user) &&
        user->type.sort != SORT_REAL)
        propose_splices(proposer, sort, user,
                        SPLICES({close, "", 0}, {{user->bytes.end, user->bytes.end}, bracket, 0}));
}

void propose_arrangement_edits(Proposer *proposer, const SyntaxNode *node)
{
    if (!is_written(node) || !node->first || is_in_type(node))
        return;
    if (node->kind == SYNTAX_CALL || node->kind == SYNTAX_LIST)
        swap_items(proposer, node);
    if (node->kind == SYNTAX_CALL)
        drop_call(proposer, node);
    if (node->kind == SYNTAX_CALL || node->kind == SYNTAX_INDEX)
        move_offset(proposer, node);
    if (node->kind == SYNTAX_INDEX && node->first->kind == SYNTAX_INDEX)
        swap(proposer, COST_PLAIN, node, node_child(node->first, PLACE_INDEX),
             node_child(node, PLACE_INDEX), NULL);
    if (node->kind == SYNTAX_CHOICE)
        swap(proposer, COST_PLAIN + 1, node, node_child(node, PLACE_BODY),
             node_child(node, PLACE_OTHERWISE), "?");
    if (node->kind == SYNTAX_BRACKETS)
        change_brackets(proposer, node);
    if (node->kind == SYNTAX_ASSIGN && strcmp(node->name, ":=") != 0)
        turn_assignment(proposer, node);
    if (node->kind == SYNTAX_BINARY && node->first->next)
        swap_operands(proposer, node);
    if (can_regroup(node) && node->first->next) {
        add_brackets(proposer, node);
        if (node_is(node, SYNTAX_BINARY, ARITHMETIC))
            drop_term(proposer, node);
    }
}
