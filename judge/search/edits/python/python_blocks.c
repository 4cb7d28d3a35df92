#include "search/edits/python/python_blocks.h"

#include "search/edits/python/python_terms.h"

/* Each further statement that is moved with the first is less likely. */
enum { MOST_MOVED = 3, MOST_FALLBACKS = 3 };

static const EditSort INDENTED = {COST_PLAIN, .mistake = "the statement is indented wrongly"};

static bool is_branching(const SyntaxNode *node)
{
    return node && (node->kind == SYNTAX_IF || node_is_loop(node));
}

/* The block that ends it, if that is on lines of its own; else NULL. */
static const SyntaxNode *last_block(Proposer *proposer, const SyntaxNode *statement)
{
    const SyntaxNode *block = is_branching(statement) ? last_child(chain_end(statement)) : NULL;

    return block && proposer_indent(proposer, block) ? block : NULL;
}

/* The text of some statements in a row, with another indentation. It starts with that. */
static const char *reindented(Proposer *proposer, const SyntaxNode *first, const SyntaxNode *last,
                              const char *indent)
{
    AUTO(Text) text = str_copy(
        tree_text(proposer->tree, first->file, (Bytes){first->bytes.first, last->bytes.end}));
    AUTO(Text) from = text_format("\n%s", proposer_indent(proposer, first));
    AUTO(Text) to = text_format("\n%s", indent);
    AUTO(Text) changed = text_replace(text, from, to);

    return proposer_format(proposer, "%s%s", indent, changed);
}

/* With the indentation before them. */
static Bytes lines_of(Proposer *proposer, const SyntaxNode *first, const SyntaxNode *last)
{
    return (Bytes){first->bytes.first - (int)strlen(proposer_indent(proposer, first)),
                   last->bytes.end};
}

static void indent_as(Proposer *proposer, int cost, const SyntaxNode *first, const SyntaxNode *last,
                      const SyntaxNode *model)
{
    const char *indent = proposer_indent(proposer, model);

    if (indent)
        propose(proposer, (EditSort){cost, .mistake = INDENTED.mistake}, first,
                lines_of(proposer, first, last), "%s", reindented(proposer, first, last, indent));
}

/* Into the blocks that end just before it. */
static void indent_deeper(Proposer *proposer, const SyntaxNode *statement)
{
    int cost = INDENTED.cost + 1;

    for (const SyntaxNode *block = last_block(proposer, node_before(statement)); block;
         block = last_block(proposer, last_child(block)), cost++) {
        const SyntaxNode *last = statement;
        for (int count = 0; last && count < MOST_MOVED; count++, last = last->next)
            indent_as(proposer, cost + count, statement, last, block);
    }
}

/* With the rest of its block, out of the blocks that end there. */
static void indent_less(Proposer *proposer, const SyntaxNode *statement)
{
    const SyntaxNode *last = statement;
    int cost = INDENTED.cost;

    for (; last->next; last = last->next)
        cost++;
    if (statement == statement->parent->first || cost >= INDENTED.cost + MOST_MOVED)
        return;
    for (const SyntaxNode *block = statement->parent; block->kind == SYNTAX_BLOCK && !block->next;
         cost++) {
        const SyntaxNode *owner = chain_start(block->parent);
        if (!is_branching(owner) || (!loop_around(owner) && has_jump_out(statement, last)))
            return;
        indent_as(proposer, cost, statement, last, owner);
        if (owner->next)
            return;
        block = owner->parent;
    }
}

/* Takes a statement from its lines, and puts it before or after another. */
static void move(Proposer *proposer, int cost, const SyntaxNode *statement,
                 const SyntaxNode *beside, bool is_after)
{
    const char *indent = proposer_indent(proposer, beside),
               *end = proposer_line_end(proposer, beside);
    const SyntaxNode *before = node_before(statement);

    if (!indent || (!before && !statement->next) ||
        (!loop_around(beside) && has_jump_out(statement, statement)))
        return;
    Bytes taken = before ? (Bytes){before->bytes.end, statement->bytes.end}
                         : (Bytes){statement->bytes.first, statement->next->bytes.first};
    const char *text = reindented(proposer, statement, statement, indent);
    int at = is_after ? beside->bytes.end : lines_of(proposer, beside, beside).first;
    const char *put = is_after ? proposer_format(proposer, "%s%s", end, text)
                               : proposer_format(proposer, "%s%s", text, end);
    propose_splices(proposer, (EditSort){cost, .mistake = "the statement is in the wrong block"},
                    statement, SPLICES({taken, "", 0}, {{at, at}, put, 0}));
    proposer->edits->items[proposer->edits->count - 1].line = statement->line;
}

/* What is set up once may belong in the loop after it, and the other way round. */
static void move_across_head(Proposer *proposer, const SyntaxNode *statement)
{
    const SyntaxNode *block = statement->parent, *later = statement->next;

    for (int cost = COST_RARE; later && cost < COST_RARE + MOST_MOVED; later = later->next, cost++)
        if (is_branching(later)) {
            move(proposer, cost, statement, node_child(later, PLACE_BODY)->first, false);
            break;
        }
    if (block->kind != SYNTAX_BLOCK || !is_branching(block->parent))
        return;
    move(proposer, statement == block->first ? COST_RARE : COST_BOLD, statement,
         chain_start(block->parent), false);
    if (statement->next || block->next)
        move(proposer, COST_BOLD, statement, chain_start(block->parent), true);
}

static void propose_else(Proposer *proposer, int cost, const SyntaxNode *statement,
                         const char *body)
{
    const SyntaxNode *block = node_child(chain_end(statement), PLACE_BODY);
    const char *outer = proposer_indent(proposer, statement),
               *inner = proposer_indent(proposer, block),
               *end = proposer_line_end(proposer, statement);
    Str rest = tree_text(proposer->tree, statement->file, (Bytes){statement->bytes.end, INT32_MAX}),
        line = {0};

    str_split(&rest, '\n', &line); /* A comment stays on its line. */
    int at = statement->bytes.end + (int)line.length -
             (line.length && line.data[line.length - 1] == '\r');
    propose(proposer, (EditSort){cost, .mistake = "a case is not handled"}, statement,
            (Bytes){at, at}, "%s%selse:%s%s%s", end, outer, inner ? end : " ", inner ? inner : "",
            body);
}

/* It does what the program does elsewhere when all else fails, or says the opposite. */
static void add_else(Proposer *proposer, const SyntaxNode *statement)
{
    const SyntaxNode *function = node_function(statement);
    AUTO(Strings) bodies = {0};

    if (loop_around(statement) && statement->next)
        propose_else(proposer, COST_RARE + 1, statement, "continue");
    FOR_EACH_WITHIN (word, statement) {
        static const char *const opposites[][2] = {
            {"Yes", "No"}, {"No", "Yes"}, {"YES", "NO"}, {"NO", "YES"}};
        for (size_t i = 0; i < COUNT(opposites) && word->kind == SYNTAX_STRING; i++)
            if (text_matches(proposer_text(proposer, word),
                             proposer_format(proposer, "^.%s.$", opposites[i][0])))
                propose_else(proposer, COST_RARE, statement,
                             proposer_format(proposer, "print('%s')", opposites[i][1]));
    }
    FOR_EACH (other, &proposer->tree->nodes) {
        const SyntaxNode *print = python_print_of(other);
        const SyntaxNode *value = print ? python_argument(print, 0)
                                  : other->kind == SYNTAX_RETURN && node_function(other) == function
                                      ? other->first
                                      : NULL;
        if (!value || other->flags & IS_UNUSED || bodies.count == MOST_FALLBACKS ||
            !text_matches(proposer_text(proposer, value), "^(-?[0-9]+|True|False|['\"][^\n]*)$") ||
            strings_contain(&bodies, proposer_text(proposer, other)))
            continue;
        strings_add(&bodies, proposer_text(proposer, other));
        propose_else(proposer, COST_RARE + 1, statement, proposer_text(proposer, other));
    }
}

/* An `else` at the end of a loop may be the loop's own, or its last `if`'s. */
static void move_else(Proposer *proposer, const SyntaxNode *block)
{
    const SyntaxNode *body = node_child(block->parent, PLACE_BODY),
                     *owner = chain_start(block->parent), *other = NULL;

    if (node_is_loop(owner) && last_child(body)->kind == SYNTAX_IF)
        other = last_child(body);
    else if (!owner->next && owner->parent->place == PLACE_BODY && !owner->parent->next &&
             is_branching(owner->parent->parent))
        other = owner->parent->parent;
    if (!other || (other > owner && node_child(chain_end(other), PLACE_OTHERWISE)) ||
        has_jump_out(block, block))
        return;
    const char *indent = proposer_indent(proposer, other),
               *inner = proposer_indent(proposer, node_child(other, PLACE_BODY));
    const char *end = proposer_line_end(proposer, block);
    if (indent && inner && proposer_indent(proposer, block))
        propose(proposer,
                (EditSort){COST_PLAIN + 1, .mistake = "the `else` belongs to another statement"},
                owner, (Bytes){body->bytes.end, block->bytes.end}, "%s%selse:%s%s", end, indent,
                end, reindented(proposer, block, block, inner));
}

void propose_python_blocks(Proposer *proposer, const SyntaxNode *node)
{
    if (node->kind == SYNTAX_BLOCK && node->place == PLACE_OTHERWISE && is_branching(node->parent))
        move_else(proposer, node);
    if (!node_is_statement(node) || node->kind == SYNTAX_BLOCK || !proposer_indent(proposer, node))
        return;
    if (node->place != PLACE_ITEM || node->kind == SYNTAX_OTHER_STATEMENT)
        return;
    if (node->kind == SYNTAX_IF && !node_child(chain_end(node), PLACE_OTHERWISE))
        add_else(proposer, node);
    indent_deeper(proposer, node);
    indent_less(proposer, node);
    if (node->kind == SYNTAX_EFFECT)
        move_across_head(proposer, node);
}
