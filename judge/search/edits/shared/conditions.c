#include "search/edits/shared/conditions.h"

#include "search/edits/shapes.h"

enum { MOST_GUARDED = 5, MOST_BORROWED = 6, FURTHEST_BORROWED = 300 };

/* Adds a part after the condition, or before it if it is to keep the rest from being tried. */
static void add_part(Proposer *proposer, int cost, const SyntaxNode *condition, const char *joint,
                     const char *part, bool is_first)
{
    const char *word = proposer_word(proposer, joint);
    const char *text = proposer_left(proposer, condition, word);

    propose_expression(
        proposer, (EditSort){.cost = cost, EDIT_RETYPES}, condition, word, "%s",
        proposer_join(proposer, is_first ? part : text, word, is_first ? text : part));
}

static void add_variable_parts(Proposer *proposer, const SyntaxNode *condition)
{
    static const struct {
        const char *joint, *operator, * value;
    } guards[] = {{"&&", "!=", "0"}, {"&&", "!=", "1"}, {"&&", ">", "0"}, {"&&", ">", "1"},
                  {"||", "==", "0"}, {"||", "==", "1"}, {"||", "<", "0"}};
    static const char *const relations[][2] = {
        {"&&", "!="}, {"&&", "<"}, {"&&", ">"}, {"||", "=="}};
    const char *names[MOST_GUARDED];
    int count = 0;

    FOR_EACH (variable, proposer_scope(proposer, condition)) {
        if (count == MOST_GUARDED || variable->is_constant ||
            !variable_may_be_number(proposer, variable))
            continue;
        if (variable->type.sort == SORT_TRUTH) {
            const char *negated =
                proposer_format(proposer, "%s%s", proposer_word(proposer, "!"), variable->name);
            add_part(proposer, COST_BOLD, condition, "&&", variable->name, false);
            add_part(proposer, COST_BOLD, condition, "&&", negated, false);
            add_part(proposer, COST_BOLD, condition, "||", variable->name, false);
            continue;
        }
        int cost = variable->nearness == NEAR_STATEMENT ? COST_BOLD : COST_BOLD + 1;
        for (size_t i = 0; i < COUNT(guards); i++)
            add_part(proposer, cost, condition, guards[i].joint,
                     proposer_join(proposer, variable->name, guards[i].operator, guards[i].value),
                     false);
        for (int i = 0; i < count; i++)
            for (size_t j = 0; j < COUNT(relations); j++)
                add_part(proposer, cost + 1, condition, relations[j][0],
                         proposer_join(proposer, names[i], relations[j][1], variable->name), false);
        names[count++] = variable->name;
    }
}

static bool holds_text(const Proposer *proposer, const SyntaxNode *outer, const SyntaxNode *node)
{
    FOR_EACH_WITHIN (inner, outer)
        if (have_same_text(proposer->tree, inner, node))
            return true;
    return false;
}

/* A test that is made near by may be missing here. */
static void borrow_parts(Proposer *proposer, const SyntaxNode *condition)
{
    const SyntaxNode *first = proposer->tree->nodes.items;
    ptrdiff_t at = condition - first, count = (ptrdiff_t)proposer->tree->nodes.count;
    int borrowed = 0;

    for (int step = 1; step < 2 * FURTHEST_BORROWED && borrowed < MOST_BORROWED; step++) {
        ptrdiff_t index = at + (step % 2 ? -(step + 1) / 2 : step / 2);
        const SyntaxNode *other = index >= 0 && index < count ? first + index : NULL;
        if (!node_is(other, SYNTAX_BINARY, COMPARISONS) || !is_written(other) ||
            other->flags & (IS_IN_DEFINITION | IS_REPEATED | IS_UNUSED) || has_effect(other) ||
            is_chain_link(proposer->tree, other) ||
            (other->parent->kind == SYNTAX_FOR && node_holds(other->parent, condition)) ||
            node_function(other) != node_function(condition) ||
            holds_text(proposer, condition, other) ||
            !proposer_can_copy(proposer, other, condition))
            continue;
        const char *text = proposer_text(proposer, other);
        add_part(proposer, COST_BOLD, condition, "&&", text, false);
        add_part(proposer, COST_BOLD, condition, "||", text, false);
        borrowed++;
    }
}

/* An index in the condition may be below 0, or past a limit that other tests keep to. */
static void guard_indexes(Proposer *proposer, const SyntaxNode *condition)
{
    FOR_EACH_WITHIN (index, condition) {
        if (index->place != PLACE_INDEX || !is_written(index) || has_effect(index) ||
            index->flags & IS_IN_DEFINITION || index->kind == SYNTAX_NUMBER ||
            index->kind == SYNTAX_UNARY || !may_be_number(proposer, index) ||
            !proposer_can_copy(proposer, index, condition))
            continue;
        int cost = index->kind == SYNTAX_BINARY ? COST_RARE : COST_BOLD, limits = 0;
        const char *text = proposer_operand(proposer, index, "<");
        if (!node_is(index, SYNTAX_BINARY, "+") || last_child(index)->kind != SYNTAX_NUMBER)
            add_part(proposer, cost, condition, "&&", proposer_join(proposer, text, ">=", "0"),
                     true);
        FOR_EACH (limit, proposer_scope(proposer, condition))
            if (variable_may_be_number(proposer, limit) && limit->nearness != NEAR_STATEMENT &&
                proposer_usage(proposer, limit->declaration).changes <= 1 && limits++ < 2)
                add_part(proposer, cost + 1, condition, "&&",
                         proposer_join(proposer, text, "<", limit->name), true);
    }
}

static void change_condition(Proposer *proposer, const SyntaxNode *condition)
{
    bool repeats = node_is_loop(condition->parent);
    const char *negation = proposer_word(proposer, "!");

    /* Another operator negates a comparison, and a negation is dropped. */
    if (!node_is(condition, SYNTAX_BINARY, COMPARISONS) &&
        !node_is(condition, SYNTAX_UNARY, "! not"))
        propose_expression(proposer, (EditSort){.cost = COST_PLAIN + 1, EDIT_RETYPES}, condition,
                           "!", "%s%s", negation, proposer_operand(proposer, condition, "!"));
    for (int value = 0; value <= 1 && !repeats; value++) {
        /* A mutant cannot also be a probe, so the two are spelled differently. */
        EditSort probe = {.cost = COST_BOLD, EDIT_ONLY_PROBES | EDIT_RETYPES};
        EditSort slip = {.cost = COST_BOLD, EDIT_ONLY_BREAKS | EDIT_RETYPES, "deleted"};
        propose(proposer, probe, condition, condition->bytes, "(%d)", value);
        if (condition->parent->kind == SYNTAX_IF)
            propose(proposer, slip, condition, condition->bytes, "%d", value);
    }
    if (condition->flags & IS_COMPILE_TIME)
        return;
    guard_indexes(proposer, condition);
    if (condition->parent->kind != SYNTAX_FOR) {
        add_variable_parts(proposer, condition);
        borrow_parts(proposer, condition);
    }
}

static void drop_part(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *left = node->first, *right = last_child(node);
    EditSort sort = {.cost = COST_PLAIN + 1, EDIT_RETYPES, "deleted"};

    if (!is_written(left) || !is_written(right) || !has_mark(node))
        return;
    propose(proposer, sort, node, (Bytes){left->bytes.end, node->bytes.end}, "%s", "");
    /* A longer run of one operator loses its parts one at a time. */
    if (!node_is(left, SYNTAX_BINARY, node->name))
        propose(proposer, sort, node, (Bytes){node->bytes.first, right->bytes.first}, "%s", "");
}

/* Conditions that read as in mathematics or in speech: `a < b < c`, and `x == 1 || 2`. */
static void spell_out(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *left = node->first, *right = last_child(node);

    if (!node_is(left, SYNTAX_BINARY, COMPARISONS) || !is_written(left->first) ||
        !is_written(last_child(left)) || !is_written(right))
        return;
    if (node_is(node, SYNTAX_BINARY, COMPARISONS) && !is_python(proposer)) {
        const char *second = proposer_join(proposer, proposer_text(proposer, last_child(left)),
                                           node->name, proposer_text(proposer, right));
        propose_expression(
            proposer, (EditSort){.cost = COST_USUAL, .mistake = "comparisons do not chain"}, node,
            "&&", "%s", proposer_join(proposer, proposer_text(proposer, left), "&&", second));
    }
    if (node_is(node, SYNTAX_BINARY, LOGICAL_JOINTS) && !is_truth(right))
        propose_expression(
            proposer,
            (EditSort){.cost = right->kind == SYNTAX_NAME ? COST_RARE : COST_USUAL, EDIT_RETYPES},
            right, left->name, "%s",
            proposer_join(proposer, proposer_text(proposer, left->first), left->name,
                          proposer_operand(proposer, right, left->name)));
}

/* A number that is tested as it is may have wanted a comparison. */
static void compare_number(Proposer *proposer, const SyntaxNode *node)
{
    static const char *const tests[][2] = {{">", "0"}, {">=", "0"}, {"==", "1"}, {">", "1"}};

    for (size_t i = 0; i < COUNT(tests); i++)
        propose_expression(proposer, (EditSort){.cost = COST_RARE, EDIT_RETYPES}, node, tests[i][0],
                           "%s",
                           proposer_join(proposer, proposer_operand(proposer, node, tests[i][0]),
                                         tests[i][0], tests[i][1]));
}

void propose_condition_edits(Proposer *proposer, const SyntaxNode *node)
{
    if (!is_written(node) || !node_is_expression(node) || is_in_type(node))
        return;
    if (node_is(node, SYNTAX_BINARY, LOGICAL_JOINTS))
        drop_part(proposer, node);
    if (node->kind == SYNTAX_BINARY && node->first && node->first->next &&
        (is_python(proposer) || type_is_number(last_child(node)->type)))
        spell_out(proposer, node);
    if (reads_input(node) || node->kind == SYNTAX_BRACKETS || node->kind == SYNTAX_TRUTH)
        return;
    const SyntaxNode *whole = with_brackets(node);
    if (is_tested(node) && !is_truth(node) && may_be_number(proposer, node) &&
        node->kind != SYNTAX_NUMBER)
        compare_number(proposer, node);
    if (is_tested(node) && whole->place != PLACE_CONDITION &&
        whole->parent->kind == SYNTAX_BINARY && node->kind != SYNTAX_BINARY &&
        node->kind != SYNTAX_UNARY)
        propose_expression(proposer, (EditSort){.cost = COST_PLAIN + 1, EDIT_RETYPES}, node, "!",
                           "%s%s", proposer_word(proposer, "!"),
                           proposer_operand(proposer, node, "!"));
    bool is_returned = whole->parent->kind == SYNTAX_RETURN && is_truth(node) && node->first;
    if ((whole->place == PLACE_CONDITION && is_tested(node)) || is_returned)
        change_condition(proposer, node);
}
