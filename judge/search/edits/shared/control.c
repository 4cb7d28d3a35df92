#include "search/edits/shared/control.h"

#include "search/edits/shapes.h"
#include "search/edits/shared/statements.h"

static void add_else(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *whole = chain_start(node), *next = is_listed(whole) ? whole->next : NULL;
    const SyntaxNode *body = node_child(node, PLACE_BODY);

    if (next && can_be_moved(proposer, next) && !is_python(proposer))
        propose(proposer, (EditSort){.cost = next->kind == SYNTAX_IF ? COST_PLAIN : COST_RARE},
                whole->parent, start_of(next), "else ");
    else if (next && next->kind == SYNTAX_IF)
        propose(proposer, (EditSort){.cost = COST_PLAIN}, whole->parent,
                (Bytes){next->bytes.first, next->bytes.first + (int)strlen("if")}, "elif");
    const SyntaxNode *loop = node_loop(node);
    if (!loop || !body || !node_holds(node_child(loop, PLACE_BODY), node))
        return;
    if (!is_python(proposer)) {
        propose(proposer, (EditSort){.cost = COST_RARE}, whole, end_of(node), " else break;");
        return;
    }
    const char *outer = proposer_indent(proposer, whole), *inner = proposer_indent(proposer, body);
    const char *line_end = proposer_line_end(proposer, node);
    if (outer)
        propose(proposer, (EditSort){.cost = COST_RARE}, whole, end_of(node), "%s%selse:%s%sbreak",
                line_end, outer, inner ? line_end : " ", inner ? inner : "");
}

static void drop_else(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *whole = chain_start(node), *body = node_child(node, PLACE_BODY);
    const SyntaxNode *otherwise = node_child(node, PLACE_OTHERWISE);
    bool is_chained = otherwise->kind == SYNTAX_IF;

    if (!has_mark(node) || !body)
        return;
    propose(proposer, (EditSort){.cost = COST_BOLD}, whole,
            (Bytes){body->bytes.end, node->bytes.end}, "%s", "");
    if (is_listed(whole) && (is_chained || !is_python(proposer))) {
        Bytes word = node->mark;
        word.end += !is_python(proposer) && otherwise->bytes.first == word.end + 1 &&
                    otherwise->line == tree_line_at(proposer->tree, node->file, word.first);
        propose(proposer, (EditSort){.cost = is_chained ? COST_PLAIN : COST_RARE}, whole->parent,
                word, "%s", is_python(proposer) ? "if" : "");
    }
    /* The last test of a chain may leave cases out. */
    const SyntaxNode *condition = node_child(otherwise, PLACE_CONDITION);
    const SyntaxNode *last_body = node_child(otherwise, PLACE_BODY);
    if (!is_chained || chain_end(node) != otherwise || node_child(otherwise, PLACE_OTHERWISE) ||
        !is_written(condition) || !last_body || !is_written(otherwise))
        return;
    if (is_python(proposer))
        propose(proposer, (EditSort){.cost = COST_PLAIN + 1}, whole,
                (Bytes){node->mark.first, condition->bytes.end}, "else");
    else
        propose(proposer, (EditSort){.cost = COST_PLAIN + 1}, whole,
                (Bytes){otherwise->bytes.first, last_body->bytes.first}, "%s", "");
}

static void change_keyword(Proposer *proposer, const SyntaxNode *node)
{
    bool is_if = node->kind == SYNTAX_IF;
    Str text = tree_text(proposer->tree, node->file, node->bytes);
    const char *word = is_if ? "if" : "while";
    const SyntaxNode *body = node_child(node, PLACE_BODY);

    if (!str_take_prefix(&text, word) || node_child(node, PLACE_OTHERWISE) ||
        node_child(node, PLACE_START) ||
        (!is_if && has_jump_out(body, body) && !node_loop(node->parent)) ||
        reads_input(node_child(node, PLACE_CONDITION)))
        return;
    if (is_if && (is_jump(body) || is_jump(last_child(body))))
        return;
    propose(proposer, (EditSort){.cost = COST_RARE}, node,
            (Bytes){node->bytes.first, node->bytes.first + (int)strlen(word)}, "%s",
            is_if ? "while" : "if");
}

/* What an `if` governs may be due in any case. */
static void drop_test(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *body = node_child(node, PLACE_BODY);

    if (!is_written(body) || node_child(node, PLACE_OTHERWISE) || node->place == PLACE_OTHERWISE ||
        has_effect(node_child(node, PLACE_CONDITION)) || node_child(node, PLACE_START))
        return;
    if (!is_python(proposer))
        propose(proposer, (EditSort){.cost = COST_RARE + 1}, node,
                (Bytes){node->bytes.first, body->bytes.first}, "%s", "");
    else if (body->first && !body->first->next && body->first->kind == SYNTAX_EFFECT)
        propose(proposer, (EditSort){.cost = COST_RARE + 1}, node, node->bytes, "%s",
                proposer_text(proposer, body->first));
}

static bool can_leave(Proposer *proposer, const SyntaxNode *statement, const SyntaxNode *control)
{
    return can_be_moved(proposer, statement) && proposer_can_copy(proposer, statement, control) &&
           (!has_jump_out(statement, statement) || node_loop(control->parent));
}

/* The statement after the body, or before it, belongs inside. */
static void move_in(Proposer *proposer, const SyntaxNode *control, const SyntaxNode *body)
{
    const SyntaxNode *next = control->next, *before = node_before(control);
    const SyntaxNode *first = node_child(control, PLACE_BODY);
    Bytes close = {body->bytes.end - 1, body->bytes.end};

    if (can_be_moved(proposer, next) && body->kind == SYNTAX_BLOCK)
        propose_splices(proposer, (EditSort){.cost = COST_RARE}, control->parent,
                        SPLICES({end_of(next), " }", 0}, {close, "", 0}));
    else if (can_be_moved(proposer, next))
        propose_splices(proposer,
                        (EditSort){.cost = COST_PLAIN + 1,
                                   .mistake = "without braces, only one statement is governed"},
                        control->parent,
                        SPLICES({end_of(next), " }", 0}, {start_of(body), "{ ", 0}));
    if (!can_be_moved(proposer, before) || before->kind != SYNTAX_EFFECT || !is_written(first) ||
        first->kind != SYNTAX_BLOCK)
        return;
    Bytes open = {first->bytes.first + 1, first->bytes.first + 1};
    propose_splices(
        proposer, (EditSort){.cost = node_is_loop(control) ? COST_RARE : COST_RARE + 1},
        control->parent,
        SPLICES({before->bytes, "", 0},
                {open, proposer_format(proposer, " %s", proposer_text(proposer, before)), 0}));
}

/* The body's last statement, or its first, belongs outside. */
static void move_out(Proposer *proposer, const SyntaxNode *control, const SyntaxNode *body)
{
    const SyntaxNode *last = last_child(body), *first = body->first;

    if (body->kind != SYNTAX_BLOCK || first == last)
        return;
    if (can_leave(proposer, last, control))
        propose_splices(
            proposer, (EditSort){.cost = COST_RARE}, control->parent,
            SPLICES({start_of(last), "} ", 0}, {{body->bytes.end - 1, body->bytes.end}, "", 0}));
    if (first->kind == SYNTAX_EFFECT && can_leave(proposer, first, control))
        propose_splices(
            proposer, (EditSort){.cost = COST_RARE + 1}, control->parent,
            SPLICES({first->bytes, "", 0},
                    {start_of(control),
                     proposer_format(proposer, "%s ", proposer_text(proposer, first)), 0}));
}

static void change_reach(Proposer *proposer, const SyntaxNode *control)
{
    const SyntaxNode *end = control->kind == SYNTAX_IF ? chain_end(control) : control;
    const SyntaxNode *body = node_child(end, PLACE_OTHERWISE) ?: node_child(end, PLACE_BODY);

    if (!is_written(body) || !is_written(control->parent) ||
        body->flags & (IS_IN_DEFINITION | IS_IN_ARGUMENT) || body->bytes.end != control->bytes.end)
        return;
    if (body->kind == SYNTAX_EMPTY) {
        if (control->next && control->next->kind != SYNTAX_DECLARATION)
            propose(proposer,
                    (EditSort){.cost = COST_USUAL, .mistake = "a semicolon is the whole body"},
                    control->parent, body->bytes, "%s", "");
        return;
    }
    move_in(proposer, control, body);
    move_out(proposer, control, body);
}

void propose_control_edits(Proposer *proposer, const SyntaxNode *node)
{
    if ((node->kind != SYNTAX_IF && !node_is_loop(node)) || node->kind == SYNTAX_DO ||
        node->flags & (IS_IN_DEFINITION | IS_IN_ARGUMENT))
        return;
    if (is_listed(node) && !is_python(proposer))
        change_reach(proposer, node);
    if (!is_written(node))
        return;
    if (node->kind == SYNTAX_IF || node->kind == SYNTAX_WHILE)
        change_keyword(proposer, node);
    if (node->kind != SYNTAX_IF)
        return;
    drop_test(proposer, node);
    if (node_child(node, PLACE_OTHERWISE))
        drop_else(proposer, node);
    else
        add_else(proposer, node);
}
