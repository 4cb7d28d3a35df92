#include "search/edits/python/python_statements.h"

#include "search/edits/python/python_terms.h"
#include "search/edits/shared/statements.h"

#define NO_EFFECT "the value is computed and thrown away"
#define LEFT_OVER "this output is not part of the answer"

/* More than these are no leftovers. */
enum { MOST_PRINTS = 8 };

static bool ends_program(const SyntaxNode *statement)
{
    return statement->kind == SYNTAX_EFFECT && node_is(statement->first, SYNTAX_CALL, "exit quit");
}

static void change_endings(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *before = node_before(node);
    const EditSort goes_on = {COST_PLAIN,
                              .mistake = "the program goes on after it has printed its answer"};
    bool leaves = node->kind == SYNTAX_BREAK || (node->kind == SYNTAX_RETURN && !node->first);

    if (leaves && before && python_print_of(before))
        propose(proposer, goes_on, node, node->bytes, "exit()");
    if (ends_program(node) && !node->first->first->next && node_function(node))
        propose(proposer, (EditSort){.cost = COST_PLAIN}, node, node->bytes, "return");
    if (python_print_of(node) && !node->next && node->parent->kind == SYNTAX_BLOCK)
        propose_statement(proposer, goes_on, node, true, "exit()");
}

/* Whether it does nothing but print. */
static bool only_prints(const SyntaxNode *statement)
{
    const SyntaxNode *body =
        statement->kind == SYNTAX_EACH ? node_child(statement, PLACE_BODY) : NULL;

    return body ? !body->first->next && only_prints(body->first)
                : python_print_of(statement) != NULL;
}

/* It leaves a `pass` unless the block is sure to keep another statement. */
static Splice removal_of(Proposer *proposer, const SyntaxNode *statement, int part)
{
    bool has_own_line = proposer_indent(proposer, statement) &&
                        (!statement->next || proposer_indent(proposer, statement->next));

    FOR_EACH_BELOW (other, statement->parent)
        if (has_own_line && !only_prints(other))
            return (Splice){statement->bytes, "", part};
    return (Splice){statement->bytes, "pass", part};
}

/* Prints for debugging are often left in several places. Any one of the prints may be the answer's.
 */
static void remove_prints(Proposer *proposer, const SyntaxNode *file)
{
    const SyntaxNode *prints[MOST_PRINTS];
    int count = 0;

    for (const SyntaxNode *inner = file; inner < file->after; inner++) {
        if (inner->flags & IS_UNUSED || !only_prints(inner))
            continue;
        if (count == MOST_PRINTS)
            return;
        prints[count++] = inner;
        inner = inner->after - 1;
    }
    for (int kept = 0; kept < count && count > 2; kept++) {
        Splice splices[MOST_PRINTS];
        int removed = 0;
        for (int i = 0; i < count; i++)
            if (i != kept)
                splices[removed++] = removal_of(proposer, prints[i], i - (i > kept));
        propose_splices(
            proposer, (EditSort){kept == count - 1 ? COST_PLAIN : COST_RARE, .mistake = LEFT_OVER},
            prints[!kept], splices, (size_t)removed);
    }
}

/* A print that was turned into a comment while debugging, and not back. */
static void restore_prints(Proposer *proposer, const SyntaxNode *statement, bool is_after)
{
    const SyntaxNode *end = proposer->tree->nodes.items + proposer->tree->nodes.count;
    const SyntaxNode *head =
        statement->parent->parent ? statement->parent->parent : statement->parent;
    bool is_last = statement->after == end || statement->after->file != statement->file;
    Bytes gap = {statement->bytes.end, is_last ? INT32_MAX : statement->after->bytes.first};

    if (!is_after)
        gap = (Bytes){node_before(statement->parent) && head != statement->parent
                          ? node_before(statement->parent)->bytes.end
                          : head->bytes.first,
                      statement->bytes.first};
    for (Str rest = tree_text(proposer->tree, statement->file, gap), line;
         str_split(&rest, '\n', &line);) {
        AUTO(Text) text = str_copy(str_trim(line));
        if (text_starts_with(text, "#") && text_matches(text, "^# *print\\(.*\\)$"))
            propose_statement(proposer,
                              (EditSort){COST_RARE, .mistake = "the output is commented out"},
                              statement, is_after, "%s", strchr(text, 'p'));
    }
}

/* The variable that an expression most likely was to change, or NULL. */
static const SyntaxNode *subject_of(const SyntaxNode *value)
{
    while (value && value->kind != SYNTAX_NAME) {
        if (value->kind == SYNTAX_CALL)
            value = python_receiver(value) ? python_receiver(value) : python_argument(value, 0);
        else if (value->kind == SYNTAX_INDEX && last_child(value)->kind != SYNTAX_SLICE)
            return value;
        else
            value = value->first;
    }
    return value;
}

static void use_value(Proposer *proposer, const SyntaxNode *statement)
{
    const SyntaxNode *value = statement->first, *subject = subject_of(value);
    const EditSort sort = {COST_USUAL, .mistake = NO_EFFECT};
    const char *text = proposer_text(proposer, value);
    bool is_own =
        value->kind == SYNTAX_CALL && value->declaration && value->type.sort != SORT_UNKNOWN;

    if (value->kind == SYNTAX_ASSIGN || value->kind == SYNTAX_STRING ||
        value->kind == SYNTAX_OTHER_EXPRESSION ||
        (value->kind == SYNTAX_CALL && !is_own &&
         !node_is(value, SYNTAX_CALL,
                  "sorted reversed replace strip rstrip lower upper int str list set abs min max "
                  "len sum join")))
        return;
    propose(proposer, sort, statement, statement->bytes, "print(%s)", text);
    if (node_function(statement))
        propose(proposer, sort, statement, statement->bytes, "return %s", text);
    if (node_is(value, SYNTAX_BINARY, "+ - * // %") && subject == value->first)
        propose(proposer, sort, statement, value->mark, "%s=", value->name);
    else if (subject == value)
        propose(proposer, sort, statement, statement->bytes, "%s = True", text);
    else if (subject && !is_own)
        propose(proposer, sort, statement, statement->bytes, "%s = %s",
                proposer_text(proposer, subject), text);
}

static bool is_sortable(const SyntaxNode *name)
{
    return name->kind == SYNTAX_NAME && name->declaration && python_type_is(name, "list");
}

/* Where the statement has made or filled a list. Several may need it. */
static void add_sorts(Proposer *proposer, const SyntaxNode *statement)
{
    const EditSort sort = {COST_PLAIN + 1, .mistake = "the values are not in order"};
    AUTO(Strings) lists = {0};
    const char *all = "";

    if (!statement->next || (statement->kind != SYNTAX_EFFECT && !node_is_loop(statement)))
        return;
    FOR_EACH_WITHIN (inner, statement) {
        bool is_filled = node_is_loop(statement) ? node_is(inner->parent, SYNTAX_MEMBER, "append")
                                                 : inner == statement->first->first &&
                                                       statement->first->kind == SYNTAX_ASSIGN &&
                                                       inner->next->kind != SYNTAX_LIST &&
                                                       inner->next->kind != SYNTAX_BINARY;
        if (!is_filled || !is_sortable(inner) || strings_contain(&lists, inner->name))
            continue;
        strings_add(&lists, inner->name);
        propose_statement(proposer, sort, statement, true, "%s.sort()", inner->name);
        propose_statement(proposer, (EditSort){COST_RARE + 1, .mistake = sort.mistake}, statement,
                          true, "%s.sort(reverse=True)", inner->name);
        propose_statement(proposer, (EditSort){.cost = COST_BOLD}, statement, true, "%s.reverse()",
                          inner->name);
        all = proposer_format(proposer, "%s%s%s.sort()", all, *all ? "; " : "", inner->name);
    }
    if (lists.count > 1)
        propose_statement(proposer, sort, statement, true, "%s", all);
}

static void deepen_stack(Proposer *proposer, const SyntaxNode *function)
{
    const SyntaxNode *top = python_top_statement(function);
    const char *end = proposer_line_end(proposer, top);

    FOR_EACH_WITHIN (inner, function)
        if (inner->kind == SYNTAX_CALL && inner->declaration == function) {
            propose(
                proposer,
                (EditSort){COST_USUAL,
                           .mistake =
                               "Python allows only 1,000 nested calls unless it is told otherwise"},
                top, (Bytes){top->bytes.first, top->bytes.first},
                "import sys%ssys.setrecursionlimit(10**6)%s", end, end);
            return;
        }
}

/* A function that assigns to a name of the module's has its own variable, unless it says otherwise.
 */
static void share_variables(Proposer *proposer, const SyntaxNode *function)
{
    const SyntaxNode *file = python_top_statement(function)->parent;

    FOR_EACH_WITHIN (own, function) {
        if (own->kind != SYNTAX_NAME || own->declaration != own || own->flags & IS_GLOBAL ||
            own->parent->kind != SYNTAX_ASSIGN || node_function(own) != function)
            continue;
        FOR_EACH_WITHIN (outer, file)
            if (outer->flags & IS_GLOBAL && !strcmp(outer->name, own->name))
                propose_statement(
                    proposer,
                    (EditSort){
                        COST_PLAIN + 1,
                        .mistake =
                            "without `global`, the function assigns to a variable of its own"},
                    node_child(function, PLACE_BODY)->first, false, "global %s", own->name);
    }
}

/* `x =+ 1` assigns, and so may an `=` or a `+=` that joins lists or texts. */
static void change_assignment(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *target = node->first, *value = last_child(node), *sign = value;
    const char *name = proposer_text(proposer, target);

    while (sign->kind == SYNTAX_BINARY)
        sign = sign->first;
    if (target->declaration == target || target->kind == SYNTAX_LIST ||
        value->kind == SYNTAX_ASSIGN)
        return;
    if (node_is(node, SYNTAX_ASSIGN, "=") && node_is(sign, SYNTAX_UNARY, "+ -"))
        propose(proposer,
                (EditSort){sign->bytes.first == node->mark.end ? COST_USUAL : COST_BOLD,
                           .mistake = "the sign stands after the ="},
                node->parent, (Bytes){node->mark.first, sign->first->bytes.first},
                "%s= ", sign->name);
    if (node_is(node, SYNTAX_ASSIGN, "= +=") && python_type_is(target, "list"))
        propose(proposer, (EditSort){.cost = COST_RARE}, node->parent, node->mark, "%s",
                node->name[1] ? "=" : "+=");
    if (node_is(node, SYNTAX_ASSIGN, "+=") && python_type_is(target, "list str"))
        propose(proposer, (EditSort){.cost = COST_PLAIN + 1}, node->parent, node->bytes,
                "%s = %s + %s", name, proposer_left(proposer, value, "+"), name);
}

void propose_python_statements(Proposer *proposer, const SyntaxNode *node)
{
    if (node->kind == SYNTAX_FILE)
        remove_prints(proposer, node);
    if (node->kind == SYNTAX_FUNCTION) {
        deepen_stack(proposer, node);
        share_variables(proposer, node);
    }
    if (node->kind == SYNTAX_ASSIGN && node->parent->kind == SYNTAX_EFFECT)
        change_assignment(proposer, node);
    if (!node_is_statement(node) || node->place != PLACE_ITEM)
        return;
    change_endings(proposer, node);
    add_sorts(proposer, node);
    restore_prints(proposer, node, true);
    if (!node_before(node))
        restore_prints(proposer, node, false);
    if (only_prints(node))
        propose_deletion(proposer, (EditSort){COST_USUAL, .mistake = LEFT_OVER}, node);
    if (node_is(node, SYNTAX_OTHER_STATEMENT, "del"))
        propose_deletion(proposer, (EditSort){COST_RARE, .slip = "deleted"}, node);
    if (node->kind == SYNTAX_EFFECT)
        use_value(proposer, node);
}
