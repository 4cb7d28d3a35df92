#include "search/edits/shared/loops.h"

#include "search/edits/shapes.h"

#include <inttypes.h>

enum { MOST_STARTS_TRIED = 3, MOST_SKIPS_TRIED = 3 };

/* The parts of `for (i = start; i < limit; i++)`, in any direction. */
typedef struct {
    const SyntaxNode *loop, *counter, *start, *test, *limit, *step;
} Header;

static bool is_own_text(const SyntaxNode *node)
{
    return is_written(node) && !(node->flags & (IS_IN_DEFINITION | IS_IN_ARGUMENT));
}

static bool read_header(const SyntaxNode *loop, Header *header)
{
    const SyntaxNode *first = node_child(loop, PLACE_START);
    const SyntaxNode *test = node_child(loop, PLACE_CONDITION);

    if (first && node_is_statement(first))
        first = first->first;
    if (!is_own_text(loop) || !first || !first->first || !has_mark(test) ||
        !node_is(test, SYNTAX_BINARY, "< <= > >="))
        return false;
    bool declares = first->kind == SYNTAX_VARIABLE;
    *header = (Header){loop,
                       declares ? first : first->first->declaration,
                       node_child(first, declares ? PLACE_VALUE : PLACE_RIGHT),
                       test,
                       node_child(test, PLACE_RIGHT),
                       node_child(loop, PLACE_STEP)};
    return header->counter && header->counter->type.sort == SORT_INTEGER &&
           test->first->declaration == header->counter && is_own_text(header->start) &&
           is_own_text(header->limit) && header->start->type.sort == SORT_INTEGER &&
           header->limit->type.sort == SORT_INTEGER;
}

/* The expression with a small number added, as a person writes it. */
static const char *shifted(Proposer *proposer, const SyntaxNode *node, int64_t by)
{
    int64_t value;

    if (literal_value(proposer->tree, node, &value))
        return proposer_format(proposer, "%" PRId64, value + by);
    if (node_is(node, SYNTAX_BINARY, "+ -") && is_written(node->first) &&
        literal_value(proposer->tree, last_child(node), &value)) {
        by += *node->name == '+' ? value : -value;
        node = node->first;
    }
    if (!by)
        return proposer_text(proposer, node);
    return proposer_join(proposer, proposer_left(proposer, node, "+"), by < 0 ? "-" : "+",
                         proposer_format(proposer, "%" PRId64, by < 0 ? -by : by));
}

/* From 0 to below n, for from 1 to n. */
static void shift(Proposer *proposer, const Header *header)
{
    bool is_strict = !header->test->name[1], rises = *header->test->name == '<';
    const char *test = proposer_format(proposer, "%c%s", *header->test->name, is_strict ? "=" : "");

    propose_splices(proposer, (EditSort){.cost = COST_PLAIN}, header->loop,
                    SPLICES({header->start->bytes,
                             shifted(proposer, header->start, is_strict == rises ? 1 : -1), 0},
                            {header->test->mark, test, 0}));
}

static void reverse(Proposer *proposer, const Header *header)
{
    bool is_strict = !header->test->name[1], rises = *header->test->name == '<';

    if (!has_mark(header->step) || !node_is(header->step, SYNTAX_UNARY, rises ? "++" : "--") ||
        header->counter->type.is_unsigned)
        return;
    const char *last = shifted(proposer, header->limit, !is_strict ? 0 : rises ? -1 : 1);
    bool ends_below = !rises && node_is(header->start, SYNTAX_BINARY, "-");
    propose_splices(proposer, (EditSort){.cost = COST_PLAIN + 1}, header->loop,
                    SPLICES({header->start->bytes, last, 0},
                            {header->test->mark,
                             rises        ? ">="
                             : ends_below ? "<"
                                          : "<=",
                             0},
                            {header->limit->bytes, shifted(proposer, header->start, ends_below), 0},
                            {header->step->mark, rises ? "--" : "++", 0}));
}

/* An inner loop often starts just past an outer one's counter, and one that falls below a size. */
static void change_start(Proposer *proposer, const Header *header)
{
    bool rises = *header->test->name == '<';
    int tried = 0;

    FOR_EACH (variable, proposer_scope(proposer, header->start))
        if (variable->type.sort == SORT_INTEGER && variable->declaration != header->counter &&
            !is_named_within(header->limit, variable->declaration) && tried++ < MOST_STARTS_TRIED)
            propose(
                proposer,
                (EditSort){.cost = is_counter(variable->declaration) ? COST_PLAIN + 1 : COST_RARE,
                           EDIT_RETYPES},
                header->start, header->start->bytes, "%s",
                proposer_join(proposer, variable->name, rises ? "+" : "-", "1"));
}

static void propose_skip(Proposer *proposer, const SyntaxNode *first, const char *left,
                         const char *right)
{
    propose_statement(proposer, (EditSort){.cost = COST_BOLD + 1}, first, false,
                      is_python(proposer) ? "if %s: continue" : "if (%s) continue",
                      proposer_join(proposer, left, "==", right));
}

/* The round in which two counters meet, or one is 0. */
static void skip_rounds(Proposer *proposer, const SyntaxNode *loop)
{
    const SyntaxNode *body = node_child(loop, PLACE_BODY);
    const SyntaxNode *first = body && body->kind == SYNTAX_BLOCK ? body->first : body;
    const char *own = NULL;
    int tried = 0;

    if (!is_own_text(first) || (is_python(proposer) && !proposer_indent(proposer, first)))
        return;
    const Scope *scope = proposer_scope(proposer, first);
    FOR_EACH (variable, scope)
        if (node_holds(loop, variable->declaration) && variable_may_be_number(proposer, variable) &&
            strcmp(variable->name, "_") != 0)
            own = variable->name;
    if (!own)
        return;
    propose_skip(proposer, first, own, "0");
    FOR_EACH (variable, scope)
        if (variable->name != own && variable->nearness <= NEAR_LOOP && !variable->is_constant &&
            is_counter(variable->declaration) && variable_may_be_number(proposer, variable) &&
            tried++ < MOST_SKIPS_TRIED)
            propose_skip(proposer, first, variable->name, own);
}

void propose_loop_edits(Proposer *proposer, const SyntaxNode *node)
{
    Header header;

    if (node->kind == SYNTAX_FOR || node->kind == SYNTAX_EACH)
        skip_rounds(proposer, node);
    if (node->kind != SYNTAX_FOR || !read_header(node, &header))
        return;
    shift(proposer, &header);
    reverse(proposer, &header);
    change_start(proposer, &header);
}
