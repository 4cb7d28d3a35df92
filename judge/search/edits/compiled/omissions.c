#include "search/edits/compiled/omissions.h"

#include "search/edits/shapes.h"

/* Of those in scope, the most relevant. */
enum { MOST_NUMBERS = 4, MOST_VALUES = 3, MOST_READ = 3 };

static EditSort of_cost(int cost)
{
    return (EditSort){.cost = cost};
}

static bool is_std(const char *type, const char *names)
{
    AUTO(Text) pattern = text_format("^std::(__cxx11::)?(%s)<", names);

    return text_matches(type, pattern);
}

static bool is_changed_in(const SyntaxNode *statement, const SyntaxNode *declaration)
{
    FOR_EACH_WITHIN (use, statement) {
        const SyntaxNode *whole = use;
        while (whole->place == PLACE_OBJECT && !(whole->flags & IS_TARGET))
            whole = whole->parent;
        if (use->declaration == declaration && whole->flags & IS_TARGET)
            return true;
    }
    return false;
}

/* Whether its elements are known to have an order. */
static bool can_be_sorted(const Variable *variable)
{
    return variable->type.sort == SORT_TEXT ||
           (is_std(variable->type.name, "vector|deque") &&
            text_matches(
                variable->type.name,
                "^(std::[a-z_:]+[0-9]*[a-z_:]*|int|long|unsigned|char|double|[<>, 0-9])+$"));
}

/* After the statement that fills it, or between two that use it. */
static void add_ordering(Proposer *proposer, const SyntaxNode *statement, const Variable *variable)
{
    static const EditSort unsorted = {COST_RARE, .mistake = "the values are not sorted first"};
    const char *name = variable->name, *library = proposer->survey.library;

    if (!library || !source_mentions(proposer->tree, "stdc++.h") || variable->is_constant ||
        !statement->next ||
        !(is_changed_in(statement, variable->declaration) ||
          (is_named_within(statement, variable->declaration) &&
           is_named_within(statement->next, variable->declaration))) ||
        !can_be_sorted(variable))
        return;
    propose_statement(proposer, unsorted, statement, true, "%ssort(%s.begin(), %s.end())", library,
                      name, name);
    propose_statement(proposer, of_cost(COST_RARE + 1), statement, true,
                      "%sreverse(%s.begin(), %s.end())", library, name, name);
    if (node_is(statement->first, SYNTAX_CALL, "sort"))
        propose_statement(proposer, of_cost(COST_RARE), statement, true,
                          "%s.erase(%sunique(%s.begin(), %s.end()), %s.end())", name, library, name,
                          name, name);
    else
        propose_statement(proposer, of_cost(COST_BOLD), statement, true,
                          "%ssort(%s.rbegin(), %s.rend())", library, name, name);
}

/* After the statement that looks at its first. */
static void add_removal(Proposer *proposer, const SyntaxNode *statement, const Variable *variable)
{
    FOR_EACH_WITHIN (member, statement)
        if (node_is(member, SYNTAX_MEMBER, "front top back") && member->first &&
            !node_is_loop(statement) && member->first->declaration == variable->declaration &&
            variable->type.sort == SORT_CONTAINER) {
            if (is_std(variable->type.name, "queue|stack|priority_queue"))
                propose_statement(proposer, of_cost(COST_RARE), statement, true, "%s.pop()",
                                  variable->name);
            else if (is_std(variable->type.name,
                            !strcmp(member->name, "back") ? "vector|deque" : "deque"))
                propose_statement(proposer, of_cost(COST_RARE), statement, true, "%s.pop_%s()",
                                  variable->name, member->name);
        }
}

/* What is read counts from 1, and the program from 0. */
static void add_rebasing(Proposer *proposer, const SyntaxNode *statement)
{
    static const EditSort sort = {COST_RARE, .mistake = "what is read counts from 1"};
    AUTO(Buf) all = {0};
    int count = 0;

    FOR_EACH_WITHIN (read, statement) {
        if (!(read->flags & IS_TARGET) || read->type.sort != SORT_INTEGER || !is_written(read) ||
            read->flags & IS_IN_DEFINITION || has_effect(read) || count++ >= MOST_READ)
            continue;
        buf_printf(&all, "%s%s--", all.length ? ", " : "", proposer_text(proposer, read));
        propose_statement(proposer, sort, statement, true, "%s--", proposer_text(proposer, read));
        propose_statement(proposer, sort, statement, true, "%s", buf_text(&all));
    }
}

/* An element is tested, as in `if (seen[v]) continue;`, and then not marked. */
static void add_mark(Proposer *proposer, const SyntaxNode *test)
{
    static const EditSort sort = {COST_RARE, .mistake = "what has been seen is not marked"};
    const SyntaxNode *condition = node_child(test, PLACE_CONDITION),
                     *body = node_child(test, PLACE_BODY);
    const SyntaxNode *first = body && body->kind == SYNTAX_BLOCK ? body->first : body;

    if (!condition || !is_written(first))
        return;
    FOR_EACH_WITHIN (element, condition)
        if (element->kind == SYNTAX_INDEX && is_tested(element) && is_written(element) &&
            !(element->flags & IS_IN_DEFINITION) && !has_effect(element))
            propose_statement(proposer, sort, is_jump(first) ? test : first, is_jump(first),
                              "%s = %s", proposer_text(proposer, element),
                              proposer_word(proposer, "true"));
}

/* A search that tries one way after another must take back its mark. */
static void add_undoing(Proposer *proposer, const SyntaxNode *statement)
{
    static const EditSort sort = {COST_RARE, .mistake = "a step of the search is not taken back"};
    const SyntaxNode *step = statement->first, *last = last_child(statement->parent);

    if (statement->kind != SYNTAX_EFFECT || !is_written(step) || !step->first ||
        last == statement || !node_function(statement))
        return;
    const SyntaxNode *object =
        step->kind == SYNTAX_CALL ? node_child(step->first, PLACE_OBJECT) : step->first;
    if (!is_written(object) || object->flags & IS_IN_DEFINITION || has_effect(object))
        return;
    const char *text = proposer_text(proposer, object), *undoing = NULL;
    if (node_is(step, SYNTAX_CALL, "push_back emplace_back"))
        undoing = proposer_format(proposer, "%s.pop_back()", text);
    else if (node_is(step, SYNTAX_ASSIGN, "=") && object->kind == SYNTAX_INDEX &&
             type_is_number(object->type))
        undoing = proposer_format(proposer, "%s = %s", text,
                                  object->type.sort == SORT_TRUTH ? proposer_word(proposer, "false")
                                                                  : "0");
    else if (node_is(step, SYNTAX_UNARY, "++ --"))
        undoing = proposer_format(proposer, "%s%s", text, !strcmp(step->name, "++") ? "--" : "++");
    for (const SyntaxNode *later = statement->next; later && undoing; later = later->next) {
        bool calls_own = false;
        FOR_EACH_WITHIN (call, later)
            calls_own |= call->kind == SYNTAX_CALL && call->first &&
                         call->first->kind == SYNTAX_NAME && call->first->declaration;
        if (calls_own && !is_jump(later) && !(later->flags & (IS_IN_DEFINITION | IS_IN_ARGUMENT)))
            propose_statement(proposer, sort, later, true, "%s", undoing);
    }
}

/* `vector<int> v(n)` is filled with zeros. */
static void add_filler(Proposer *proposer, const SyntaxNode *variable)
{
    const SyntaxNode *size = node_child(variable, PLACE_ARGUMENT);

    if (!is_written(size) || size->next || size->type.sort != SORT_INTEGER ||
        size->flags & IS_IN_DEFINITION ||
        !text_matches(variable->type.name, "^std::vector<(int|long|long long|bool)[,>]") ||
        !text_ends_with(proposer_text(proposer, variable), ")"))
        return;
    for (Str rest = str("-1 1 1000000000"), value; str_token(&rest, &value);)
        propose(proposer, (EditSort){COST_RARE, .mistake = "the elements start at 0"}, variable,
                end_of(size), ", %.*s", STR_ARGS(value));
}

static bool is_changeable_number(const Variable *variable)
{
    return is_whole_number(variable->type) && variable->type.sort == SORT_INTEGER &&
           !variable->is_constant && !is_counter(variable->declaration) &&
           variable->declaration->kind == SYNTAX_VARIABLE;
}

/* Any small change of a number. One that nothing changes, though it could be, is likelier. */
static void add_updates(Proposer *proposer, const SyntaxNode *statement)
{
    const Scope *scope = proposer_scope(proposer, statement);
    int numbers = 0;

    FOR_EACH (variable, scope) {
        if (!is_changeable_number(variable) || numbers++ >= MOST_NUMBERS)
            continue;
        int cost = proposer_usage(proposer, variable->declaration).changes ? COST_BOLD + 1
                                                                           : COST_RARE + 1,
            values = 0;
        propose_statement(proposer, of_cost(cost), statement, true, "%s++", variable->name);
        propose_statement(proposer, of_cost(cost), statement, true, "%s--", variable->name);
        FOR_EACH (value, scope) {
            if (value == variable || value->type.sort != SORT_INTEGER || value->is_constant ||
                values++ >= MOST_VALUES)
                continue;
            for (Str rest = str("= += -="), sign; str_token(&rest, &sign);)
                propose_statement(proposer, of_cost(cost + 1), statement, true, "%s %.*s %s",
                                  variable->name, STR_ARGS(sign), value->name);
        }
    }
}

static void change_order(Proposer *proposer, const SyntaxNode *call)
{
    static const EditSort sort = {COST_PLAIN + 1,
                                  .mistake = "the values are sorted the wrong way round"};
    const SyntaxNode *end = node_nth_child(call, PLACE_ARGUMENT, 1);
    Bytes closing = {call->bytes.end - 1, call->bytes.end - 1};

    if (!end || !is_written(call) || !proposer->survey.library ||
        !text_ends_with(proposer_text(proposer, call), ")"))
        return;
    if (!end->next) {
        propose(proposer, sort, call, closing, ", %sgreater<>()", proposer->survey.library);
        return;
    }
    Str before =
        tree_text(proposer->tree, call->file, (Bytes){call->bytes.first, end->next->bytes.first});
    const char *comma = memrchr(before.data, ',', before.length);
    if (comma && is_written(end->next) && end->next->kind != SYNTAX_LAMBDA)
        propose(proposer, sort, call,
                (Bytes){call->bytes.first + (int)(comma - before.data), closing.end}, "%s", "");
}

void propose_omissions(Proposer *proposer, const SyntaxNode *node)
{
    if (node_is(node, SYNTAX_CALL, "sort stable_sort") && proposer->tree->dialect == DIALECT_CPP)
        change_order(proposer, node);
    if (node->kind == SYNTAX_VARIABLE)
        add_filler(proposer, node);
    if (!node_is_statement(node) || node->kind == SYNTAX_BLOCK || !is_listed(node) ||
        is_jump(node) || !is_written(node->parent) ||
        node->flags & (IS_IN_DEFINITION | IS_IN_ARGUMENT))
        return;
    if (node->kind == SYNTAX_EFFECT && reads_input(node))
        add_rebasing(proposer, node);
    add_undoing(proposer, node);
    if (node->kind == SYNTAX_IF)
        add_mark(proposer, node);
    if (node_loop(node->parent) && (!node->next || is_jump(node->next)))
        add_updates(proposer, node);
    if (proposer->tree->dialect != DIALECT_CPP)
        return;
    AUTO(Scope) scope = scope_at(proposer->tree, node);
    FOR_EACH (variable, &scope) {
        add_ordering(proposer, node, variable);
        add_removal(proposer, node, variable);
    }
}
