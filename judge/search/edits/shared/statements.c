#include "search/edits/shared/statements.h"

#include "search/edits/shapes.h"

enum { MOST_RESET = 6, MOST_COPIED = 4, FURTHEST_COPIED = 200 };

void propose_deletion(Proposer *proposer, EditSort sort, const SyntaxNode *statement)
{
    const char *rest = is_listed(statement) ? "" : ";";

    if (is_python(proposer)) {
        bool has_own_line = proposer_indent(proposer, statement) &&
                            (!statement->next || proposer_indent(proposer, statement->next));
        rest = has_own_line && (statement->next || node_before(statement)) ? "" : "pass";
    }
    propose(proposer, sort, statement, statement->bytes, "%s", rest);
}

bool can_be_moved(Proposer *proposer, const SyntaxNode *statement)
{
    if (!is_written(statement) || !node_is_statement(statement) ||
        statement->flags & (IS_IN_DEFINITION | IS_IN_ARGUMENT) ||
        statement->kind == SYNTAX_DECLARATION || statement->kind == SYNTAX_CASE ||
        statement->kind == SYNTAX_EMPTY || statement->kind == SYNTAX_OTHER_STATEMENT)
        return false;
    Str text = tree_text(proposer->tree, statement->file, statement->bytes);
    return is_python(proposer) || !str_contains(text, "\n#");
}

static bool is_simple(const SyntaxNode *statement)
{
    return statement->kind == SYNTAX_EFFECT || is_jump(statement);
}

/* Without the first binding of a name, Python would mostly stop where that is used. */
static bool binds_first(const SyntaxNode *statement)
{
    FOR_EACH_WITHIN (inner, statement)
        if (inner->declaration == inner && inner->parent->kind != SYNTAX_GENERATOR)
            return true;
    return false;
}

static void delete_statement(Proposer *proposer, const SyntaxNode *node)
{
    bool ends_function = !node->next && node->parent->parent == node_function(node);
    bool prints = node->kind == SYNTAX_EFFECT && node->first &&
                  (node->first->type.sort == SORT_STREAM ||
                   node_is(node->first, SYNTAX_CALL, "print printf puts"));

    if (reads_input(node) || (node->kind == SYNTAX_RETURN && ends_function) ||
        (is_simple(node) && binds_first(node)))
        return;
    if (is_simple(node))
        propose_deletion(proposer,
                         (EditSort){.cost = prints || is_jump(node) ? COST_PLAIN + 1 : COST_RARE,
                                    .slip = "deleted"},
                         node);
    else if (node->kind != SYNTAX_BLOCK && node->place != PLACE_OTHERWISE)
        propose_deletion(proposer,
                         (EditSort){.cost = node->kind == SYNTAX_IF ? COST_RARE + 1 : COST_BOLD},
                         node);
}

/* Whether the two name the same thing, or may jump. */
static bool interact(const SyntaxNode *a, const SyntaxNode *b)
{
    FOR_EACH_WITHIN (first, a) {
        if (is_jump(first))
            return true;
        if (first->kind != SYNTAX_NAME)
            continue;
        FOR_EACH_WITHIN (second, b)
            if (is_jump(second) ||
                (second->kind == SYNTAX_NAME && !strcmp(first->name, second->name)))
                return true;
    }
    return false;
}

/* The simple one of two neighbours goes past the other. */
static void swap_with_next(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *next = node->next;

    if (!is_listed(node) || !can_be_moved(proposer, next) || is_jump(next) || is_jump(node) ||
        !(is_simple(node) || is_simple(next)) || !interact(node, next) ||
        (reads_input(node) && !node_loop(node)) ||
        (is_python(proposer) && !proposer_can_copy(proposer, next, node)))
        return;
    const char *first = proposer_text(proposer, node), *second = proposer_text(proposer, next);
    EditSort sort = {.cost = node_loop(node) ? COST_RARE : COST_RARE + 1};
    if (is_python(proposer) || (is_simple(node) && is_simple(next))) {
        if (!is_python(proposer) ||
            (proposer_indent(proposer, node) && proposer_indent(proposer, next)))
            propose_splices(proposer, sort, node->parent,
                            SPLICES({node->bytes, second, 0}, {next->bytes, first, 0}));
    } else if (is_simple(node)) {
        Bytes end = {next->bytes.end, next->bytes.end};
        propose_splices(
            proposer, sort, node->parent,
            SPLICES({node->bytes, "", 0}, {end, proposer_format(proposer, " %s", first), 0}));
    } else {
        Bytes start = {node->bytes.first, node->bytes.first};
        propose_splices(
            proposer, sort, node->parent,
            SPLICES({next->bytes, "", 0}, {start, proposer_format(proposer, "%s ", second), 0}));
    }
}

/* What leaves the function, or the program, with no more said; or NULL. */
static const char *way_out(const Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *function = node_function(node);

    if (!function)
        return is_python(proposer) ? "exit()" : NULL;
    if (is_python(proposer) || function->type.sort == SORT_VOID)
        return "return";
    return node_is(function, SYNTAX_FUNCTION, "main") ? "return 0" : NULL;
}

static bool is_in_switch(const SyntaxNode *node)
{
    while (node && node->kind != SYNTAX_SWITCH && node->kind != SYNTAX_LAMBDA)
        node = node->parent;
    return node && node->kind == SYNTAX_SWITCH;
}

static void change_jump(Proposer *proposer, const SyntaxNode *node)
{
    const char *jumps[] = {"break", "continue", way_out(proposer, node)};
    bool leaves = node->kind == SYNTAX_RETURN ||
                  (node->kind == SYNTAX_EFFECT && node_is(node->first, SYNTAX_CALL, "exit quit"));
    bool has_result =
        node->kind == SYNTAX_RETURN && node->first && node->first->kind != SYNTAX_NUMBER;

    if ((!is_jump(node) && !leaves) || has_result)
        return;
    for (size_t i = loop_around(node) ? 0 : 2; i < COUNT(jumps); i++)
        if (jumps[i] && !(leaves && i == 2))
            propose(proposer, (EditSort){.cost = leaves || i == 2 ? COST_PLAIN + 1 : COST_PLAIN},
                    node, node->bytes, "%s%s", jumps[i], is_python(proposer) ? "" : ";");
}

/* The `if` or the loop that the statement is the last of a body of, or NULL. */
static const SyntaxNode *ended_by(const SyntaxNode *statement)
{
    const SyntaxNode *body = is_listed(statement) ? statement->parent : statement;

    if ((is_listed(statement) && statement->next) || !body->parent ||
        (body->place != PLACE_BODY && body->place != PLACE_OTHERWISE) ||
        (statement->kind == SYNTAX_IF && statement->place == PLACE_OTHERWISE))
        return NULL;
    return body->parent->kind == SYNTAX_IF || node_is_loop(body->parent) ? body->parent : NULL;
}

static void add_jumps(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *owner = ended_by(node);
    const SyntaxNode *listed = node->parent->kind == SYNTAX_CASE ? node->parent : node;
    bool is_in_loop = loop_around(node);

    if (is_jump(node))
        return;
    if (listed->next && listed->next->kind == SYNTAX_CASE && is_in_switch(node))
        propose_statement(proposer,
                          (EditSort){.cost = COST_PLAIN, .mistake = "a case falls into the next"},
                          node, true, "break");
    if (!owner)
        return;
    if (is_in_loop)
        propose_statement(proposer,
                          (EditSort){.cost = owner->kind == SYNTAX_IF ? COST_PLAIN + 1 : COST_BOLD},
                          node, true, "break");
    if (is_in_loop && owner->kind == SYNTAX_IF)
        propose_statement(proposer, (EditSort){.cost = COST_RARE}, node, true, "continue");
    if (way_out(proposer, node) && owner->kind == SYNTAX_IF)
        propose_statement(proposer, (EditSort){.cost = COST_PLAIN + 1}, node, true, "%s",
                          way_out(proposer, node));
}

/* A call whose result is thrown away. */
static void add_return(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *call = node->first, *function = node_function(node);

    if (node->kind == SYNTAX_EFFECT && function && call && call->kind == SYNTAX_CALL &&
        call->declaration &&
        (is_python(proposer) ||
         (call->type.sort != SORT_VOID && types_equal(call->type, function->type))))
        propose(proposer,
                (EditSort){.cost = call->declaration == function ? COST_PLAIN : COST_RARE}, node,
                (Bytes){node->bytes.first, node->bytes.first}, "return ");
}

static bool changes_within(const SyntaxNode *node, const SyntaxNode *declaration)
{
    FOR_EACH_WITHIN (inner, node)
        if (inner->declaration == declaration && inner->flags & IS_TARGET)
            return true;
    return false;
}

/* What the variable is given where it is declared, if that is a constant; else NULL. */
static const char *starting_value(Proposer *proposer, const SyntaxNode *declaration)
{
    const SyntaxNode *value =
        declaration->place == PLACE_LEFT ? declaration->next : node_child(declaration, PLACE_VALUE);
    long double number;

    return is_written(value) && (value->kind == SYNTAX_TRUTH || value->kind == SYNTAX_EXPANSION ||
                                 constant_value(proposer->tree, value, &number) ||
                                 (value->declaration && value->declaration->flags & IS_CONSTANT))
               ? proposer_text(proposer, value)
               : NULL;
}

/* Sets those variables back that are changed within `range`. */
static void reset_variables(Proposer *proposer, int cost, const SyntaxNode *beside, bool is_after,
                            const SyntaxNode *range)
{
    int tried = 0;

    FOR_EACH (variable, proposer_scope(proposer, beside)) {
        const SyntaxNode *declaration = variable->declaration;
        if (variable->is_constant || is_counter(declaration) ||
            !variable_may_be_number(proposer, variable) || !changes_within(range, declaration) ||
            tried++ >= MOST_RESET)
            continue;
        const char *start = starting_value(proposer, declaration);
        bool is_flag = variable->type.sort == SORT_TRUTH;
        const char *values[] = {start, is_flag ? proposer_word(proposer, "false") : "0",
                                is_flag ? proposer_word(proposer, "true") : "1"};
        for (int i = 0; i < (int)COUNT(values); i++)
            if (values[i])
                propose_statement(
                    proposer,
                    (EditSort){.cost = cost + i,
                               .mistake = i ? NULL : "a variable keeps its earlier value"},
                    beside, is_after, "%s = %s", variable->name, values[i]);
    }
}

static void add_resets(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *loop = loop_around(node), *owner = ended_by(node);

    if (node_is_loop(node))
        reset_variables(proposer, loop || node_function(node) ? COST_PLAIN + 1 : COST_RARE, node,
                        false, node);
    if (loop && node->parent->parent == loop && is_listed(node) && !node_before(node))
        reset_variables(proposer, COST_PLAIN + 1, node, false, loop);
    if (loop && owner && !is_jump(node))
        reset_variables(proposer, COST_RARE, node, true, loop);
}

/* What is done near by may be missing at the end of a body, or after a loop. */
static void add_copies(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *first = proposer->tree->nodes.items;
    ptrdiff_t at = node - first, count = (ptrdiff_t)proposer->tree->nodes.count;
    int copied = 0;

    if (is_jump(node) || !(ended_by(node) || (node_is_loop(node) && is_listed(node))))
        return;
    for (int step = 1; step < 2 * FURTHEST_COPIED && copied < MOST_COPIED; step++) {
        ptrdiff_t index = at + (step % 2 ? -(step + 1) / 2 : step / 2);
        const SyntaxNode *other = index >= 0 && index < count ? first + index : NULL;
        if (!other || other->kind != SYNTAX_EFFECT || !can_be_moved(proposer, other) ||
            other->place == PLACE_START || other == node->next || reads_input(other) ||
            node_function(other) != node_function(node) ||
            have_same_text(proposer->tree, other, node) ||
            !proposer_can_copy(proposer, other, node) || !is_written(other->first))
            continue;
        propose_statement(proposer,
                          (EditSort){.cost = node_holds(node, other) ? COST_RARE + 1 : COST_BOLD},
                          node, true, "%s", proposer_text(proposer, other->first));
        copied++;
    }
}

void propose_statement_edits(Proposer *proposer, const SyntaxNode *node)
{
    /* A loop that a macro has written still has its own bytes, and can have neighbours. */
    bool is_macro_loop = node_is_loop(node) && is_listed(node) && is_written(node->parent) &&
                         !(node->flags & (IS_IN_DEFINITION | IS_IN_ARGUMENT));

    if (node->place == PLACE_START || node->kind == SYNTAX_BLOCK ||
        (node->kind == SYNTAX_IF && node->place == PLACE_OTHERWISE && is_python(proposer)))
        return;
    if (can_be_moved(proposer, node)) {
        delete_statement(proposer, node);
        swap_with_next(proposer, node);
        change_jump(proposer, node);
        add_return(proposer, node);
    } else if (!is_macro_loop) {
        return;
    }
    add_jumps(proposer, node);
    add_resets(proposer, node);
    add_copies(proposer, node);
}
