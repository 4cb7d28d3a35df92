#include "search/edits/python/python_values.h"

#include "search/edits/python/python_terms.h"

enum { MOST_LISTS = 3, MOST_NAMES = 3, MOST_REPEATS = 8 };

/* Whether the value is all of a result, an argument, an index or a side of a comparison. */
static bool stands_alone(const SyntaxNode *node)
{
    return node->parent->kind != SYNTAX_UNARY &&
           (node->parent->kind != SYNTAX_BINARY || python_is_comparison(node->parent));
}

static void use_lists(Proposer *proposer, const SyntaxNode *node)
{
    bool is_number = node->kind == SYNTAX_NUMBER,
         is_result =
             node->parent->kind == SYNTAX_ASSIGN || node_is(node->parent, SYNTAX_CALL, "print");
    bool is_bound =
        node_is(node->parent, SYNTAX_CALL, "range") || python_is_comparison(node->parent);
    int tried = 0;

    FOR_EACH (list, proposer_scope(proposer, node)) {
        bool has_numbers = !strcmp(list->type.name, "list[int]");
        if ((list->type.sort != SORT_TEXT && !text_starts_with(list->type.name, "list")) ||
            (node->parent->kind == SYNTAX_ASSIGN &&
             node->parent->first->declaration == list->declaration &&
             node->parent->first->kind == SYNTAX_NAME))
            continue;
        const EditSort sort = {.cost = tried ? COST_BOLD : COST_RARE + 1};
        if (is_result || is_bound)
            propose(proposer, sort, node, node->bytes, "len(%s)", list->name);
        if (has_numbers && is_number && is_result)
            propose(proposer, sort, node, node->bytes, "%s[0]", list->name);
        if (has_numbers && !is_number)
            propose(proposer, sort, node, node->bytes, "%s[%s]", list->name, node->name);
        if (++tried == MOST_LISTS)
            return;
    }
}

/* An element or a length, where its position or a variable was meant. */
static void use_names(Proposer *proposer, const SyntaxNode *node)
{
    int tried = 0;

    if (node->kind == SYNTAX_INDEX && last_child(node)->kind != SYNTAX_NUMBER &&
        may_be_number(proposer, last_child(node)))
        propose_part(proposer, (EditSort){.cost = COST_RARE}, node, last_child(node));
    FOR_EACH (variable, proposer_scope(proposer, node))
        if (types_equal(variable->type, node->type) && tried++ < MOST_NAMES)
            propose(proposer, (EditSort){.cost = COST_BOLD}, node, node->bytes, "%s",
                    variable->name);
}

/* What the node's operator or number becomes in that way of changing it, or NULL. */
static const char *changed(Proposer *proposer, const SyntaxNode *node, const SyntaxNode *first,
                           int way)
{
    static const char *const operators[][2] = {{"<", "<="}, {"<=", "<"},   {">", ">="},
                                               {">=", ">"}, {"%", "//"},   {"//", "%"},
                                               {"/", "//"}, {"and", "or"}, {"or", "and"}};
    int64_t value;

    if (first->kind == SYNTAX_NUMBER) {
        if (node->kind != SYNTAX_NUMBER || !have_same_text(proposer->tree, node, first) ||
            !literal_value(proposer->tree, node, &value) || value > INT32_MAX)
            return NULL;
        const int64_t others[] = {value + 1, value - 1, value * 10};
        return others[way] > 0 && (way < 2 || value >= 10)
                   ? proposer_format(proposer, "%lld", (long long)others[way])
                   : NULL;
    }
    /* Both ends of an interval are open, or both closed. */
    bool are_alike = strchr("<>", *first->name)
                         ? node_is(node, SYNTAX_BINARY, first->name[1] ? "<= >=" : "< >")
                         : node_is(node, SYNTAX_BINARY, first->name);
    for (size_t i = 0; i < COUNT(operators) && are_alike && !way; i++)
        if (!strcmp(node->name, operators[i][0]))
            return operators[i][1];
    return NULL;
}

/* The same change wherever it fits in the statement, but not in those within it. */
static void change_all_alike(Proposer *proposer, const SyntaxNode *first, int way)
{
    const SyntaxNode *statement = node_statement(first);
    Splice splices[MOST_REPEATS];
    int count = 0;

    if (!statement || !changed(proposer, first, first, way))
        return;
    for (const SyntaxNode *node = statement + 1; node < statement->after;
         node = node_is_expression(node) ? node + 1 : node->after) {
        const char *with = changed(proposer, node, first, way);
        if (!with)
            continue;
        if (node < first || count == MOST_REPEATS)
            return;
        splices[count] =
            (Splice){node->kind == SYNTAX_NUMBER ? node->bytes : node->mark, with, count};
        count++;
    }
    if (count > 1)
        propose_splices(
            proposer, (EditSort){.cost = first->kind == SYNTAX_NUMBER ? COST_RARE : COST_PLAIN + 1},
            statement, splices, (size_t)count);
}

/* The fields of one class are easily taken for each other, whatever the object is called. */
static void change_field(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *owner = node->declaration;

    while (owner && owner->kind != SYNTAX_CLASS)
        owner = owner->parent;
    if (!owner || node->declaration == node)
        return;
    FOR_EACH_WITHIN (field, owner)
        if (field->kind == SYNTAX_MEMBER && field->declaration == field &&
            field->type.sort == node->type.sort)
            propose(proposer, (EditSort){.cost = COST_PLAIN + 1}, node, node->mark, "%s",
                    field->name);
}

void propose_python_values(Proposer *proposer, const SyntaxNode *node)
{
    enum { WAYS = 3 };

    for (int way = 0; way < WAYS && (node->kind == SYNTAX_NUMBER || node->kind == SYNTAX_BINARY);
         way++)
        change_all_alike(proposer, node, way);
    if (node->kind == SYNTAX_MEMBER && node->place != PLACE_CALLEE)
        change_field(proposer, node);
    if (!python_is_value(node) || node->type.sort != SORT_INTEGER)
        return;
    if ((node->kind == SYNTAX_NAME || node->kind == SYNTAX_NUMBER) && stands_alone(node))
        use_lists(proposer, node);
    if (node->kind == SYNTAX_INDEX || node_is(node, SYNTAX_CALL, "len"))
        use_names(proposer, node);
}
