#include "search/edits/shared/operands.h"

#include "search/edits/shapes.h"

enum { MOST_TERMS_TRIED = 4 };

/* What a value is for. The earlier, the more often it is slightly wrong. */
typedef enum { AS_BOUND, AS_INDEX, AS_RESULT, AS_ARGUMENT, AS_FACTOR, AS_TERM, AS_NOTHING } Role;

static Role role_of(const SyntaxNode *node)
{
    const SyntaxNode *whole = with_brackets(node), *user = whole->parent;

    if (user->kind == SYNTAX_EFFECT || is_tested(node) || whole->place == PLACE_CALLEE ||
        user->kind == SYNTAX_FOR || node_is(user, SYNTAX_BINARY, ",") ||
        node_is(node_bare(node), SYNTAX_BINARY, ",") || user->kind == SYNTAX_CASE)
        return AS_NOTHING;
    if (node_is(user, SYNTAX_BINARY, COMPARISONS))
        return whole->place == PLACE_RIGHT ? AS_BOUND : AS_FACTOR;
    if (whole->place == PLACE_INDEX || user->kind == SYNTAX_SLICE)
        return AS_INDEX;
    if (node_is(user, SYNTAX_CALL, "range"))
        return AS_BOUND;
    if (user->kind == SYNTAX_ASSIGN || user->kind == SYNTAX_VARIABLE ||
        user->kind == SYNTAX_RETURN || user->type.sort == SORT_STREAM ||
        node_is(user, SYNTAX_CALL, "print printf"))
        return AS_RESULT;
    if (node_is(user, SYNTAX_BINARY, "+ -"))
        return AS_TERM;
    return user->kind == SYNTAX_BINARY || user->kind == SYNTAX_UNARY ? AS_FACTOR : AS_ARGUMENT;
}

static bool is_loop_limit(const SyntaxNode *node)
{
    const SyntaxNode *user = with_brackets(node)->parent;

    if (node_is(user, SYNTAX_CALL, "range"))
        return node == (node_nth_child(user, PLACE_ARGUMENT, 1) ?: last_child(user));
    if (!node_is(user, SYNTAX_BINARY, "<"))
        return false;
    while (node_is(user->parent, SYNTAX_BINARY, LOGICAL_JOINTS))
        user = user->parent;
    return user->place == PLACE_CONDITION && node_is_loop(user->parent);
}

/* Arithmetic makes an int of what is narrower. */
static unsigned promotion_of(const SyntaxNode *node)
{
    return node->type.bits < 32 || node->type.sort == SORT_CHARACTER ? EDIT_RETYPES : 0;
}

static void propose_operation(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                              const char *operator, const char * right)
{
    sort.traits |= promotion_of(node);
    propose_expression(
        proposer, sort, node, operator, "%s",
        proposer_join(proposer, proposer_left(proposer, node, operator), operator, right));
}

static void shift_by_one(Proposer *proposer, const SyntaxNode *node, Role role)
{
    static const int costs[] = {[AS_BOUND] = COST_PLAIN,
                                [AS_INDEX] = COST_PLAIN,
                                [AS_RESULT] = COST_PLAIN,
                                [AS_ARGUMENT] = COST_PLAIN + 1,
                                [AS_FACTOR] = COST_PLAIN + 1};
    bool is_limit = role == AS_BOUND && is_loop_limit(node);
    int64_t offset;

    /* There the number itself is changed. */
    if (node_is(node, SYNTAX_BINARY, "+ -") &&
        literal_value(proposer->tree, last_child(node), &offset))
        return;
    propose_operation(proposer, (EditSort){.cost = costs[role]}, node, "+", "1");
    propose_operation(proposer, (EditSort){.cost = costs[role], .slip = is_limit ? "bound" : NULL},
                      node, "-", "1");
}

static const char *division_of(const Proposer *proposer, const SyntaxNode *node)
{
    return is_python(proposer) && node->type.sort != SORT_REAL ? "//" : "/";
}

static void scale(Proposer *proposer, const SyntaxNode *node, Role role)
{
    EditSort sort = {.cost = role == AS_BOUND || role == AS_RESULT ? COST_RARE : COST_RARE + 1,
                     promotion_of(node)};

    propose_expression(proposer, sort, node, "*", "%s",
                       proposer_join(proposer, "2", "*", proposer_operand(proposer, node, "*")));
    propose_operation(proposer, sort, node, division_of(proposer, node), "2");
    if (role == AS_BOUND && !node->first)
        propose_operation(proposer, (EditSort){.cost = COST_BOLD}, node, "*",
                          proposer_text(proposer, node));
    sort.cost += role != AS_RESULT;
    if (role != AS_TERM && !node_is(node, SYNTAX_UNARY, "-") &&
        !node_is(node->parent, SYNTAX_UNARY, "-") && (role != AS_INDEX || is_python(proposer)))
        propose_expression(proposer, sort, node, "unary", "-%s",
                           proposer_operand(proposer, node, "unary"));
}

/* What goes before that function of the library, or NULL if it cannot be called here. */
static const char *library_for(Proposer *proposer, const SyntaxNode *node, const char *function)
{
    if (!scope_find(proposer_scope(proposer, node), function))
        return proposer->survey.library;
    return proposer->survey.library && !is_python(proposer) ? "std::" : NULL;
}

/* `max(other, node)` or its like. `other` must be of the node's type, unless `type` is given. */
static void propose_extreme(Proposer *proposer, int cost, const SyntaxNode *node,
                            const char *function, const char *other, const char *type)
{
    const char *library = library_for(proposer, node, function);
    const char *text = proposer_text(proposer, node);
    EditSort sort = {.cost = cost, type || !library ? EDIT_RETYPES : 0};

    if (library)
        propose_expression(proposer, sort, node, NULL, "%s%s%s(%s,%s%s)", library, function,
                           type ? proposer_format(proposer, "<%s>", type) : "", other,
                           proposer->survey.is_spaced ? " " : "", text);
    else if (!has_effect(node) && !is_python(proposer))
        propose_expression(proposer, sort, node, "?", "%s %c %s ? %s : %s",
                           proposer_operand(proposer, node, "<"), function[1] == 'a' ? '>' : '<',
                           other, text, other);
}

static void add_variables(Proposer *proposer, const SyntaxNode *node, Role role)
{
    const SyntaxNode *user = with_brackets(node)->parent;
    int tried = 0;

    FOR_EACH (variable, proposer_scope(proposer, node)) {
        bool is_alike = types_equal(variable->type, node->type);
        if (!variable_may_be_number(proposer, variable) || variable->type.sort == SORT_TRUTH ||
            is_named_within(node, variable->declaration) ||
            (node_is(user, SYNTAX_BINARY, COMPARISONS) &&
             is_named_within(user, variable->declaration)) ||
            (variable->type.sort == SORT_REAL && node->type.sort != SORT_REAL) ||
            (!is_alike && has_fixed_type(proposer->tree, node)))
            continue;
        EditSort sort = {.cost = tried < 2 ? COST_RARE + 1 : COST_BOLD,
                         is_alike ? 0 : EDIT_RETYPES};
        propose_operation(proposer, sort, node, "+", variable->name);
        propose_operation(proposer, sort, node, "-", variable->name);
        sort.cost = COST_BOLD + 1;
        propose_operation(proposer, sort, node, "*", variable->name);
        if (role == AS_RESULT)
            propose_operation(proposer, sort, node, division_of(proposer, node), variable->name);
        if (role != AS_ARGUMENT && node->kind != SYNTAX_NAME && (is_alike || is_python(proposer)))
            propose_extreme(proposer, sort.cost, node, "min", variable->name, NULL);
        if (++tried == MOST_TERMS_TRIED)
            return;
    }
}

/* C's function for a value of that type, if its header is included; else NULL. */
static const char *c_absolute_value(Proposer *proposer, const SyntaxNode *node)
{
    bool is_real = node->type.sort == SORT_REAL;
    const char *name = is_real ? "fabs" : node->type.bits > 32 ? "llabs" : "abs";

    return !is_python(proposer) && source_mentions(proposer->tree, is_real ? "math" : "stdlib") &&
                   !scope_find(proposer_scope(proposer, node), name)
               ? name
               : NULL;
}

static void keep_from_negative(Proposer *proposer, const SyntaxNode *node)
{
    static const struct {
        const char *type, *zero;
    } zeros[] = {{"int", "0"}, {"long", "0L"}, {"long long", "0LL"}, {"double", "0.0"}};
    bool is_difference = node_is(node, SYNTAX_BINARY, "-");
    int cost = is_difference ? COST_PLAIN + 1 : node->first ? COST_RARE : COST_RARE + 1;
    const char *library = library_for(proposer, node, "abs"), *text = proposer_text(proposer, node);

    if (node->type.is_unsigned || node_is(node, SYNTAX_CALL, "abs fabs llabs len") ||
        node_is(node->parent, SYNTAX_CALL, "abs fabs llabs"))
        return;
    if (library)
        propose_expression(proposer, (EditSort){.cost = cost, promotion_of(node)}, node, NULL,
                           "%sabs(%s)", library, text);
    else if (c_absolute_value(proposer, node))
        propose_expression(proposer, (EditSort){.cost = cost, EDIT_RETYPES}, node, NULL, "%s(%s)",
                           c_absolute_value(proposer, node), text);
    else if (!has_effect(node) && !is_python(proposer))
        propose_expression(proposer, (EditSort){.cost = cost + 1, promotion_of(node)}, node, "?",
                           "%s < 0 ? -%s : %s", proposer_operand(proposer, node, "<"),
                           proposer_operand(proposer, node, "unary"), text);
    for (size_t i = 0; i < COUNT(zeros); i++)
        if (is_python(proposer) ? i == 0 : !strcmp(node->type.name, zeros[i].type))
            propose_extreme(proposer, cost + !is_difference, node, "max",
                            library ? zeros[i].zero : "0", NULL);
}

/* `best = x` was to keep the best so far. */
static void keep_best(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *target = node->parent->first;

    if (!node_is(node->parent, SYNTAX_ASSIGN, "=") || !is_written(target) || has_effect(target) ||
        target->declaration == target || !may_be_number(proposer, target) ||
        node_is(node, SYNTAX_CALL, "min max") || node_statement(node)->place == PLACE_START)
        return;
    bool is_alike = is_python(proposer) || types_equal(target->type, node->type);
    int cost = node_loop(node) ? COST_PLAIN + 1 : COST_RARE + 1;
    const char *text = proposer_text(proposer, target);
    propose_extreme(proposer, cost, node, "max", text, is_alike ? NULL : target->type.name);
    propose_extreme(proposer, cost, node, "min", text, is_alike ? NULL : target->type.name);
}

static void replace_by_number(Proposer *proposer, const SyntaxNode *node, Role role)
{
    bool is_int = !strcmp(node->type.name, "int");

    if (node->kind == SYNTAX_BINARY || (!is_int && has_fixed_type(proposer->tree, node)))
        return;
    bool is_divisor = node->place == PLACE_RIGHT && strchr("/%", *node->parent->name);
    bool is_neutral = role == AS_TERM || node_is(node->parent, SYNTAX_BINARY, "*");
    for (int value = is_divisor || is_neutral; value <= 1 + is_divisor; value++)
        propose(proposer,
                (EditSort){.cost = role == AS_INDEX ? COST_RARE : COST_RARE + 1,
                           is_int ? 0 : EDIT_RETYPES},
                node, node->bytes, "%d", value);
}

/* A pointer or an iterator with something added, or an end of a vector or a string. */
static bool is_position(const SyntaxNode *node)
{
    const SyntaxNode *object = node_child(node_child(node, PLACE_CALLEE), PLACE_OBJECT);

    if (node_is(node->parent, SYNTAX_BINARY, "+ -") || node_is_target(node) || !is_written(node))
        return false;
    if (node_is(node, SYNTAX_BINARY, "+ -") && node->first)
        return (node->type.sort == SORT_ARRAY || strstr(node->type.name, "iterator")) &&
               is_whole_number(last_child(node)->type);
    return node_is(node, SYNTAX_CALL, "begin end") && object &&
           (object->type.sort == SORT_TEXT || text_matches(object->type.name, "^(std::)?vector<"));
}

/* An element may have been saved in a variable, which is then the one to use. */
static void replace_by_variable(Proposer *proposer, const SyntaxNode *node)
{
    int tried = 0;

    FOR_EACH (variable, proposer_scope(proposer, node))
        if (variable_may_be_number(proposer, variable) &&
            !is_named_within(node_statement(node) ?: node, variable->declaration) &&
            (is_python(proposer) || types_equal(variable->type, node->type)) &&
            tried++ < MOST_TERMS_TRIED)
            propose(proposer, (EditSort){.cost = COST_BOLD}, node, node->bytes, "%s",
                    variable->name);
}

static bool is_open_to_change(const Proposer *proposer, const SyntaxNode *node)
{
    long double value;

    /* What is in brackets is changed within them, unless a macro wrote those. */
    if (!is_written(node) || !node_is_expression(node) || node->kind == SYNTAX_BRACKETS ||
        node->kind == SYNTAX_ASSIGN || node->kind == SYNTAX_CHARACTER ||
        (with_brackets(node)->kind == SYNTAX_EXPANSION && node->kind != SYNTAX_EXPANSION &&
         !(node->flags & IS_IN_ARGUMENT)))
        return false;
    if (node->flags & IS_IN_ARGUMENT && node->declaration &&
        bytes_hold(node->declaration->bytes, node->bytes))
        return false;
    return may_be_number(proposer, node) && !is_truth(node) && !node_is_target(node) &&
           !is_in_type(node) && !constant_value(proposer->tree, node, &value) &&
           !(promotion_of(node) && has_fixed_type(proposer->tree, node));
}

void propose_operand_edits(Proposer *proposer, const SyntaxNode *node)
{
    if (!is_python(proposer) && is_position(node))
        shift_by_one(proposer, node, node->kind == SYNTAX_CALL ? AS_ARGUMENT : AS_INDEX);
    if (!is_open_to_change(proposer, node) || role_of(node) == AS_NOTHING)
        return;
    Role role = role_of(node);
    if (node->type.sort == SORT_CHARACTER && role == AS_RESULT &&
        with_brackets(node)->parent->type.sort == SORT_STREAM)
        return;
    if (role != AS_TERM)
        shift_by_one(proposer, node, role);
    if (reads_input(node) || node->type.sort == SORT_CHARACTER)
        return;
    scale(proposer, node, role);
    if (node->flags & IS_COMPILE_TIME)
        return;
    replace_by_number(proposer, node, role);
    if (node->kind == SYNTAX_INDEX)
        replace_by_variable(proposer, node);
    if (role <= AS_ARGUMENT)
        add_variables(proposer, node, role);
    if (role == AS_RESULT || node_is(node, SYNTAX_BINARY, "- %") || role == AS_ARGUMENT)
        keep_from_negative(proposer, node);
    if (node->place == PLACE_RIGHT)
        keep_best(proposer, node);
}
