#include "search/edits/shared/operators.h"

#include "search/edits/shapes.h"

/* What the operands must be for the new operator to compile. */
typedef enum { ANY_OPERANDS, ORDERED, NUMBERS, WHOLE_NUMBERS } Operands;

/* Any of `written` becomes each of `meant`. The cheapest row that fits gives the cost. */
static const struct {
    const char *written, *meant;
    Operands operands;
    int cost;
} CHANGES[] = {
    {"< <=", "< <=", ORDERED, COST_USUAL},
    {"> >=", "> >=", ORDERED, COST_USUAL},
    {"== !=", "== !=", ANY_OPERANDS, COST_PLAIN},
    {COMPARISONS, COMPARISONS, ORDERED, COST_PLAIN},
    {"&& ||", "&& ||", ANY_OPERANDS, COST_USUAL},
    {"and or", "and or", ANY_OPERANDS, COST_USUAL},
    {"+ -", "+ -", NUMBERS, COST_PLAIN},
    {"/ //", "%", WHOLE_NUMBERS, COST_PLAIN},
    {"%", "/", NUMBERS, COST_PLAIN},
    {"+ - * / // % **", "+ - * /", NUMBERS, COST_PLAIN + 1},
    {"+ - *", "%", WHOLE_NUMBERS, COST_RARE},
    {"& | ^", "& | ^", WHOLE_NUMBERS, COST_PLAIN},
    {"<< >>", "<< >>", WHOLE_NUMBERS, COST_PLAIN},
    {"^", "*", NUMBERS, COST_PLAIN},
    {"&", "%", WHOLE_NUMBERS, COST_RARE},
    {"| ^", "+", NUMBERS, COST_RARE},
    {"+", "| ^", WHOLE_NUMBERS, COST_BOLD},
    {"= +=", "= +=", NUMBERS, COST_USUAL},
    {"+= -= *= /= //= %= &= |= ^=", "=", NUMBERS, COST_PLAIN},
    {"+= -=", "+= -=", NUMBERS, COST_PLAIN},
    {"/= //=", "%=", WHOLE_NUMBERS, COST_PLAIN},
    {"+= -= *= /= //= %=", "+= -= *= /=", NUMBERS, COST_PLAIN + 1},
    {"=", "-= *=", NUMBERS, COST_RARE},
    {"=", "/=", NUMBERS, COST_BOLD},
    {"= += -= *=", "%=", WHOLE_NUMBERS, COST_BOLD},
    {"&= |= ^=", "&= |= ^=", WHOLE_NUMBERS, COST_PLAIN},
    {"<<= >>=", "<<= >>=", WHOLE_NUMBERS, COST_PLAIN},
    {"= +=", "|=", WHOLE_NUMBERS, COST_BOLD},
};

/* Those of the changes that people also make by mistake. */
static const struct {
    const char *written, *slipped, *kind;
} SLIPS[] = {
    {"<", "<= >=", "comparison"},
    {"<=", "< >", "comparison"},
    {">", ">= <=", "comparison"},
    {">=", "> <", "comparison"},
    {"== !=", "== !=", "comparison"},
    {"+", "-", "arithmetic"},
    {"- *", "+", "arithmetic"},
    {"/ //", "%", "arithmetic"},
    {"%", "/", "arithmetic"},
    {"+=", "-= =", "arithmetic"},
    {"-= *=", "+=", "arithmetic"},
    {"/= //=", "*=", "arithmetic"},
    {"&", "|", "bit"},
    {"| ^", "& | ^", "bit"},
    {"&=", "|=", "bit"},
    {"|= ^=", "|= ^= =", "bit"},
    {"<< >>", "<< >>", "bit"},
    {LOGICAL_JOINTS, LOGICAL_JOINTS, "logical"},
};

static const char *slip_of(const SyntaxNode *node, const char *operator)
{
    SyntaxNode changed = {.kind = node->kind, .name = operator};

    for (size_t i = 0; i < COUNT(SLIPS); i++)
        if (node_is(node, node->kind, SLIPS[i].written) &&
            node_is(&changed, node->kind, SLIPS[i].slipped))
            return SLIPS[i].kind;
    return NULL;
}

static bool operand_fits(const Proposer *proposer, const SyntaxNode *operand, Operands operands)
{
    ValueSort sort = operand->type.sort;
    bool is_generic = sort == SORT_UNKNOWN && !is_python(proposer);

    if (operands == ANY_OPERANDS || is_generic)
        return operands != WHOLE_NUMBERS;
    if (operands == ORDERED)
        return is_python(proposer) || type_is_number(operand->type) || sort == SORT_TEXT ||
               sort == SORT_ARRAY || sort == SORT_CONTAINER;
    return may_be_number(proposer, operand) && (operands == NUMBERS || sort != SORT_REAL);
}

static bool operands_fit(const Proposer *proposer, const SyntaxNode *node, Operands operands)
{
    const SyntaxNode *left = node->first, *right = last_child(node);
    bool is_offset = node_is(node, node->kind, "+ - += -=") && !is_python(proposer) &&
                     (left->type.sort == SORT_ARRAY || left->type.sort == SORT_OTHER) &&
                     is_whole_number(right->type);

    if (is_offset)
        return false;
    return operand_fits(proposer, left, operands) && operand_fits(proposer, right, operands);
}

/* Python can only add to what has a value, and to one thing at a time. */
static bool can_accumulate(const Proposer *proposer, const SyntaxNode *assignment)
{
    const SyntaxNode *target = assignment->first;

    return !is_python(proposer) ||
           (assignment->parent->kind == SYNTAX_EFFECT && target->declaration != target &&
            target->kind != SYNTAX_LIST && last_child(assignment)->kind != SYNTAX_ASSIGN);
}

/* Python divides whole numbers with two slashes. */
static const char *spelled(Proposer *proposer, const SyntaxNode *node, Str operator)
{
    bool is_floored =
        is_python(proposer) && operator.data[0] == '/' && node->type.sort != SORT_REAL;

    return proposer_format(proposer, "%s%.*s", is_floored ? "/" : "", STR_ARGS(operator));
}

/* Nobody means `x * 1`, `x % 1` or `x / 0`. */
static bool is_pointless(const Proposer *proposer, const SyntaxNode *node, const char *operator)
{
    int64_t value;

    return strchr("*/%", *operator) && !strchr("*/%", *node->name) &&
           literal_value(proposer->tree, last_child(node), &value) && value <= 1;
}

static void change_binary(Proposer *proposer, const SyntaxNode *node)
{
    bool is_plain_assignment = node_is(node, SYNTAX_ASSIGN, "=");

    if (is_plain_assignment && (!can_accumulate(proposer, node) || reads_input(node)))
        return;
    for (size_t i = 0; i < COUNT(CHANGES); i++) {
        if (!node_is(node, node->kind, CHANGES[i].written) ||
            !operands_fit(proposer, node, CHANGES[i].operands))
            continue;
        for (Str rest = str(CHANGES[i].meant), word; str_token(&rest, &word);) {
            const char *plain = proposer_format(proposer, "%.*s", STR_ARGS(word));
            EditSort sort = {.cost = CHANGES[i].cost, .slip = slip_of(node, plain)};
            bool is_start = is_plain_assignment && node_statement(node) &&
                            node_statement(node)->place == PLACE_START;
            sort.cost += is_start ? COST_RARE : 0;
            if (!is_pointless(proposer, node, plain))
                propose_operator(proposer, sort, node, spelled(proposer, node, word));
        }
    }
}

/* An iterator or a pointer can only be moved, and a text only added to. */
static void change_other_operands(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *left = node->first, *right = last_child(node);
    bool is_offset = !is_python(proposer) && is_whole_number(right->type) &&
                     (left->type.sort == SORT_ARRAY || left->type.sort == SORT_OTHER);
    const char *other = NULL;

    if (is_offset && node_is(node, node->kind, "+ - += -="))
        other = proposer_format(proposer, "%c%s", '+' + '-' - *node->name, node->name + 1);
    else if (node_is(node, SYNTAX_ASSIGN, "= +=") && left->type.sort == SORT_TEXT &&
             can_accumulate(proposer, node) && !reads_input(node))
        other = *node->name == '=' ? "+=" : "=";
    else if (left->type.sort == SORT_OTHER && node_is(node, SYNTAX_BINARY, "< >"))
        other = *node->name == '<' ? ">" : "<";
    if (other)
        propose_operator(proposer, (EditSort){.cost = COST_PLAIN, .slip = slip_of(node, other)},
                         node, other);
}

/* An operator that looks like the one that was meant, and does something quite different. */
static void change_lookalike(Proposer *proposer, const SyntaxNode *node)
{
    EditSort sort = {.cost = COST_USUAL, EDIT_RETYPES};
    const SyntaxNode *left = node_bare(node->first);
    bool is_assignable =
        left->kind == SYNTAX_NAME || left->kind == SYNTAX_INDEX || left->kind == SYNTAX_MEMBER;

    if (node_is(node, SYNTAX_ASSIGN, "=") && is_tested(node)) {
        sort.mistake = "`=` assigns, and `==` compares";
        propose_operator(proposer, sort, node, "==");
    } else if (node_is(node, SYNTAX_BINARY, "==") && node->parent->kind == SYNTAX_EFFECT &&
               is_assignable) {
        sort.mistake = "`==` compares, and `=` assigns";
        propose(proposer, sort, is_python(proposer) ? node->parent : node, node->mark, "=");
    } else if (node_is(node, SYNTAX_BINARY, "& |") && is_tested(node)) {
        const char *joint = proposer_word(proposer, *node->name == '&' ? "&&" : "||");
        propose_operator(proposer, sort, node, joint);
    } else if (node_is(node, SYNTAX_BINARY, ",") && is_tested(node)) {
        sort.mistake = "a comma tests only what is after it";
        propose(proposer, sort, node, node->mark, " &&");
    } else if (node_is(node, SYNTAX_BINARY, "&& ||") && !is_truth(node->first) &&
               !is_truth(last_child(node)) && operands_fit(proposer, node, WHOLE_NUMBERS)) {
        sort.cost = COST_RARE;
        propose_operator(proposer, sort, node, node->name + 1);
    } else if (is_python(proposer) && node_is(node, SYNTAX_BINARY, "^ *") &&
               operands_fit(proposer, node, NUMBERS)) {
        sort.cost = *node->name == '^' ? COST_USUAL : COST_BOLD;
        propose_operator(proposer, sort, node, "**");
    } else if (is_python(proposer) && node->kind == SYNTAX_BINARY &&
               (!strcmp(node->name, "in") || !strcmp(node->name, "not in"))) {
        sort = (EditSort){.cost = COST_PLAIN, .slip = "comparison"};
        propose_operator(proposer, sort, node, *node->name == 'i' ? "not in" : "in");
    }
}

static void change_step(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxNode *operand = node->first;
    bool is_prefix = node->mark.first == node->bytes.first;
    const SyntaxNode *user = node->parent;

    propose(proposer, (EditSort){.cost = COST_PLAIN, .slip = "arithmetic"}, node, node->mark, "%s",
            *node->name == '+' ? "--" : "++");
    if (!is_written(operand) || !type_is_number(operand->type))
        return;
    const char *text = proposer_text(proposer, operand);
    if (user->kind == SYNTAX_EFFECT || node->place == PLACE_STEP) {
        const char *operator= * node->name == '+' ? "+=" : "-=";
        propose_expression(proposer, (EditSort){.cost = COST_RARE + 1}, node, operator, "%s",
                           proposer_join(proposer, text, operator, "2"));
    } else if (!node_is(user, SYNTAX_BINARY, ",")) {
        propose(proposer, (EditSort){.cost = COST_PLAIN}, node, node->bytes, "%s%s",
                is_prefix ? proposer_left(proposer, operand, "()") : node->name,
                is_prefix ? node->name : text);
        propose_part(proposer, (EditSort){.cost = COST_RARE}, node, operand);
    }
}

static void drop_sign(Proposer *proposer, const SyntaxNode *node)
{
    const char *slip = *node->name == '-' ? "arithmetic" : *node->name == '~' ? "bit" : "logical";

    if (is_written(node->first) && (is_python(proposer) || type_is_number(node->first->type) ||
                                    is_tested(node) || *node->name == '-'))
        propose_part(proposer, (EditSort){.cost = COST_PLAIN, .slip = slip}, node, node->first);
    if (*node->name == '~' && is_tested(node))
        propose(proposer, (EditSort){.cost = COST_PLAIN, EDIT_RETYPES}, node, node->mark, "%s",
                proposer_word(proposer, "!"));
}

/* One slip that is made in every part of a condition, as in `a < b || b < c || c < a`. */
static void change_throughout(Proposer *proposer, const SyntaxNode *condition)
{
    enum { MOST_PARTS = 8 };
    static const char *const changes[][2] = {
        {"<", "<="},  {"<=", "<"},  {">", ">="},   {">=", ">"},  {"<", ">"},
        {">", "<"},   {"<=", ">="}, {">=", "<="},  {"==", "!="}, {"!=", "=="},
        {"&&", "||"}, {"||", "&&"}, {"and", "or"}, {"or", "and"}};

    for (size_t i = 0; i < COUNT(changes); i++) {
        Splice splices[MOST_PARTS];
        int count = 0;
        FOR_EACH_WITHIN (inner, condition)
            if (node_is(inner, SYNTAX_BINARY, changes[i][0]) && has_mark(inner) &&
                count < MOST_PARTS && !(inner->flags & IS_REPEATED) &&
                bytes_hold(condition->bytes, inner->mark)) {
                splices[count] = (Splice){inner->mark, changes[i][1], count};
                count++;
            }
        if (count > 1)
            propose_splices(proposer, (EditSort){.cost = COST_PLAIN + 1}, condition, splices,
                            (size_t)count);
    }
}

void propose_operator_edits(Proposer *proposer, const SyntaxNode *node)
{
    if (!has_mark(node) || !node->first || is_in_type(node))
        return;
    if ((node->kind == SYNTAX_BINARY || node->kind == SYNTAX_ASSIGN) && node->first->next) {
        change_binary(proposer, node);
        change_other_operands(proposer, node);
        change_lookalike(proposer, node);
        if (node_is(node, SYNTAX_BINARY, LOGICAL_JOINTS) &&
            !node_is(with_brackets(node)->parent, SYNTAX_BINARY, LOGICAL_JOINTS))
            change_throughout(proposer, node);
    } else if (node_is(node, SYNTAX_UNARY, "++ --")) {
        change_step(proposer, node);
    } else if (node_is(node, SYNTAX_UNARY, "- ~ ! not")) {
        drop_sign(proposer, node);
    } else if (node_is(node, SYNTAX_UNARY, "&") && node_is(node->parent, SYNTAX_CALL, "printf") &&
               is_written(node->first)) {
        propose_part(proposer,
                     (EditSort){.cost = COST_USUAL, .mistake = "`printf` is given an address"},
                     node, node->first);
    }
}
