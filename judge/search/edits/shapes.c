#include "search/edits/shapes.h"

bool has_mark(const SyntaxNode *node)
{
    return is_written(node) && node->mark.end > node->mark.first;
}

bool is_whole_number(ValueType type)
{
    return type_is_number(type) && type.sort != SORT_REAL;
}

bool types_equal(ValueType a, ValueType b)
{
    return *a.name && !strcmp(a.name, b.name);
}

bool have_same_text(const SyntaxTree *tree, const SyntaxNode *a, const SyntaxNode *b)
{
    return a && b &&
           str_equal(tree_text(tree, a->file, a->bytes), tree_text(tree, b->file, b->bytes));
}

const SyntaxNode *with_brackets(const SyntaxNode *node)
{
    while (node && node->parent &&
           (node->parent->kind == SYNTAX_BRACKETS || node->parent->kind == SYNTAX_EXPANSION))
        node = node->parent;
    return node;
}

bool node_is_target(const SyntaxNode *node)
{
    if (!node || !(node->flags & IS_IN_ARGUMENT))
        return node && node->flags & IS_TARGET;
    const SyntaxNode *use = node;
    while (use->parent &&
           (use->flags & IS_IN_ARGUMENT || !is_written(use) || use->flags & IS_IN_DEFINITION))
        use = use->parent;
    FOR_EACH_WITHIN (other, use)
        if (other->flags & IS_TARGET && other->bytes.first == node->bytes.first &&
            other->bytes.end == node->bytes.end)
            return true;
    return false;
}

bool is_tested(const SyntaxNode *node)
{
    node = with_brackets(node);
    return node && ((node->place == PLACE_CONDITION && node->parent->kind != SYNTAX_SWITCH) ||
                    node_is(node->parent, SYNTAX_BINARY, LOGICAL_JOINTS) ||
                    node_is(node->parent, SYNTAX_UNARY, "! not"));
}

bool is_truth(const SyntaxNode *node)
{
    node = node_bare(node);
    return node && (node->type.sort == SORT_TRUTH || node->kind == SYNTAX_TRUTH ||
                    node_is(node, SYNTAX_BINARY, COMPARISONS " " LOGICAL_JOINTS " in is") ||
                    node_is(node, SYNTAX_UNARY, "! not") ||
                    (node->kind == SYNTAX_BINARY && strchr(node->name, ' ')));
}

bool is_chain_link(const SyntaxTree *tree, const SyntaxNode *node)
{
    return tree->dialect == DIALECT_PYTHON && node_is(node, SYNTAX_BINARY, COMPARISONS) &&
           node_is(node->parent, SYNTAX_BINARY, COMPARISONS);
}

bool has_fixed_type(const SyntaxTree *tree, const SyntaxNode *node)
{
    node = with_brackets(node);
    return node && tree->dialect == DIALECT_CPP &&
           (node->parent->kind == SYNTAX_LIST ||
            (node->place == PLACE_ARGUMENT &&
             node_is(node->parent, SYNTAX_CALL, "min max minmax clamp swap __gcd chmin chmax")));
}

bool is_in_type(const SyntaxNode *node)
{
    for (; node && !node_is_statement(node); node = node->parent)
        if (node->kind == SYNTAX_TYPE || node->place == PLACE_LENGTH)
            return true;
    return false;
}

bool reads_input(const SyntaxNode *node)
{
    if (!node)
        return false;
    FOR_EACH_WITHIN (inner, node)
        if (node_is(inner, SYNTAX_CALL,
                    "scanf fscanf getchar getchar_unlocked getc fgetc gets fgets fread getline "
                    "input readline readlines read sync_with_stdio freopen setrecursionlimit") ||
            node_is(inner, SYNTAX_NAME, "cin stdin") ||
            (node_is(inner, SYNTAX_CALL, "tie") && inner->first &&
             inner->first->kind == SYNTAX_MEMBER))
            return true;
    return false;
}

bool has_effect(const SyntaxNode *node)
{
    if (!node)
        return false;
    FOR_EACH_WITHIN (inner, node)
        if (inner->kind == SYNTAX_ASSIGN || node_is(inner, SYNTAX_UNARY, "++ --") ||
            node_is(inner, SYNTAX_CALL, "pop popleft heappop next"))
            return true;
    return reads_input(node);
}

bool is_named_within(const SyntaxNode *node, const SyntaxNode *declaration)
{
    if (!node)
        return false;
    FOR_EACH_WITHIN (inner, node)
        if (inner->declaration == declaration)
            return true;
    return false;
}

bool is_counter(const SyntaxNode *declaration)
{
    const SyntaxNode *home = node_statement(declaration);

    return home && (declaration->place == PLACE_TARGET || home->place == PLACE_START);
}

const SyntaxNode *other_operand(const SyntaxNode *node)
{
    node = with_brackets(node);
    if (node && node->place == PLACE_RIGHT)
        return node->parent->first;
    return node && node->place == PLACE_LEFT ? node->next : NULL;
}

/* Without the marks that group its digits. */
static char *digits_of(const SyntaxTree *tree, const SyntaxNode *number)
{
    AUTO(Text) spelled = str_copy(tree_text(tree, number->file, number->bytes));

    return text_replace(spelled, tree->dialect == DIALECT_PYTHON ? "_" : "'", "");
}

bool literal_value(const SyntaxTree *tree, const SyntaxNode *node, int64_t *value)
{
    if (!is_written(node) || node->kind != SYNTAX_NUMBER)
        return false;
    AUTO(Text) digits = digits_of(tree, node);
    bool is_binary = text_starts_with(digits, "0b");
    char *suffix;
    unsigned long long read = strtoull(digits + (is_binary ? 2 : 0), &suffix, is_binary ? 2 : 0);
    *value = (int64_t)read;
    return is_digit(*digits) && !suffix[strspn(suffix, "uUlL")] && read < UINT64_C(1) << 62;
}

static bool combine(const char *operator, long double left, long double right, long double *value)
{
    enum { LARGEST_EXPONENT = 200 };
    bool is_power = !strcmp(operator, "**");

    if (is_power || !strcmp(operator, "<<")) {
        *value = is_power ? 1 : left;
        for (int i = 0; i < right && right <= LARGEST_EXPONENT; i++)
            *value *= is_power ? left : 2;
        return right >= 0 && right <= LARGEST_EXPONENT;
    }
    *value = *operator== '+' ? left + right : * operator== '-' ? left - right : left * right;
    return true;
}

bool constant_value(const SyntaxTree *tree, const SyntaxNode *node, long double *value)
{
    long double left, right;
    int64_t whole;

    if (!is_written(node))
        return false;
    if (literal_value(tree, node, &whole)) {
        *value = (long double)whole;
        return true;
    }
    if (node->kind == SYNTAX_NUMBER) {
        AUTO(Text) digits = digits_of(tree, node);
        *value = strtold(digits, NULL);
        return is_digit(*digits) || *digits == '.';
    }
    if (node->kind == SYNTAX_BRACKETS || node->kind == SYNTAX_CAST ||
        node_is(node, SYNTAX_UNARY, "-")) {
        if (!constant_value(tree, node_child(node, PLACE_OPERAND), value))
            return false;
        *value = node->kind == SYNTAX_UNARY ? -*value : *value;
        return true;
    }
    return node_is(node, SYNTAX_BINARY, "+ - * << **") &&
           constant_value(tree, node_child(node, PLACE_RIGHT), &right) &&
           constant_value(tree, node_child(node, PLACE_LEFT), &left) &&
           combine(node->name, left, right, value);
}

bool is_listed(const SyntaxNode *statement)
{
    return statement && statement->parent &&
           (statement->parent->kind == SYNTAX_BLOCK || statement->parent->kind == SYNTAX_FILE);
}

bool is_jump(const SyntaxNode *statement)
{
    return statement && statement->kind >= SYNTAX_RETURN && statement->kind <= SYNTAX_CONTINUE;
}

const SyntaxNode *node_before(const SyntaxNode *node)
{
    if (!node || !node->parent || node->parent->first == node)
        return NULL;
    const SyntaxNode *before = node - 1;
    while (before->parent != node->parent)
        before = before->parent;
    return before;
}

const SyntaxNode *last_child(const SyntaxNode *node)
{
    const SyntaxNode *last = node ? node->first : NULL;

    while (last && last->next)
        last = last->next;
    return last;
}

const SyntaxNode *holder_of(const SyntaxNode *expression)
{
    for (expression = node_bare(expression);
         expression && (expression->kind == SYNTAX_INDEX || !expression->declaration);)
        expression = node_bare(node_child(expression, PLACE_OBJECT));
    return expression ? expression->declaration : NULL;
}

const SyntaxNode *chain_end(const SyntaxNode *node)
{
    for (const SyntaxNode *more;
         (more = node_child(node, PLACE_OTHERWISE)) && more->kind == SYNTAX_IF;)
        node = more;
    return node;
}

const SyntaxNode *chain_start(const SyntaxNode *node)
{
    while (node && node->kind == SYNTAX_IF && node->place == PLACE_OTHERWISE &&
           node->parent->kind == SYNTAX_IF)
        node = node->parent;
    return node;
}

const SyntaxNode *loop_around(const SyntaxNode *statement)
{
    const SyntaxNode *loop = statement ? node_loop(statement->parent) : NULL;

    while (loop &&
           !(node_child(loop, PLACE_BODY) && node_holds(node_child(loop, PLACE_BODY), statement)))
        loop = node_loop(loop->parent);
    return loop;
}

bool has_jump_out(const SyntaxNode *first, const SyntaxNode *last)
{
    for (const SyntaxNode *inner = first; last && inner < last->after; inner++)
        if ((inner->kind == SYNTAX_BREAK || inner->kind == SYNTAX_CONTINUE) &&
            (!loop_around(inner) || loop_around(inner) < first))
            return true;
    return false;
}

const SyntaxNode *variable_set_to(const SyntaxNode *value)
{
    const SyntaxNode *parent = value ? value->parent : NULL;

    if (!parent || parent->kind == SYNTAX_VARIABLE)
        return parent;
    if (!node_is(parent, SYNTAX_ASSIGN, "=") || value->place != PLACE_RIGHT)
        return NULL;
    return parent->first->declaration;
}
