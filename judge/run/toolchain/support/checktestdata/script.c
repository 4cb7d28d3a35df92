#include "run/toolchain/support/checktestdata/script.h"

#include "run/toolchain/support/checktestdata/ending.h"
#include "run/toolchain/support/checktestdata/tokens.h"

/* What stands between a keyword's brackets. Those after MAY_END are optional. */
typedef enum {
    NO_MORE,
    MAY_END,
    EXPRESSION,
    TARGET,
    NOTATION,
    SEPARATOR,
    WHOLE_VARIABLE,
    WHOLE_VARIABLES,
    ASSIGNMENTS
} Argument;

typedef struct {
    const char *keyword;
    NodeKind kind;
    Argument arguments[8];
} Form;

static const Form FUNCTIONS[] = {
    {"STRLEN", NODE_STRLEN, {EXPRESSION}},
    {"ISEOF", NODE_ISEOF, {NO_MORE}},
    {"MATCH", NODE_MATCH, {EXPRESSION}},
    {"UNIQUE", NODE_UNIQUE, {WHOLE_VARIABLES}},
    {"INARRAY", NODE_INARRAY, {EXPRESSION, WHOLE_VARIABLE}},
};

static const Form COMMANDS[] = {
    {"SPACE", NODE_SPACE, {NO_MORE}},
    {"NEWLINE", NODE_NEWLINE, {NO_MORE}},
    {"EOF", NODE_EOF, {NO_MORE}},
    {"INT", NODE_INT, {EXPRESSION, EXPRESSION, MAY_END, TARGET}},
    {"FLOAT", NODE_FLOAT, {EXPRESSION, EXPRESSION, MAY_END, TARGET, NOTATION}},
    {"FLOATP",
     NODE_FLOAT,
     {EXPRESSION, EXPRESSION, EXPRESSION, EXPRESSION, MAY_END, TARGET, NOTATION}},
    {"STRING", NODE_STRING, {EXPRESSION}},
    {"REGEX", NODE_REGEX, {EXPRESSION, MAY_END, TARGET}},
    {"ASSERT", NODE_ASSERT, {EXPRESSION}},
    {"SET", NODE_SET, {ASSIGNMENTS}},
    {"UNSET", NODE_UNSET, {WHOLE_VARIABLES}},
    {"REP", NODE_REP, {EXPRESSION, MAY_END, SEPARATOR}},
    {"REPI", NODE_REP, {TARGET, EXPRESSION, MAY_END, SEPARATOR}},
    {"WHILE", NODE_WHILE, {EXPRESSION, MAY_END, SEPARATOR}},
    {"WHILEI", NODE_WHILE, {TARGET, EXPRESSION, MAY_END, SEPARATOR}},
    {"IF", NODE_IF, {EXPRESSION}},
};

/* As in DOMjudge's program, && binds no tighter than ||, and every operator groups to the left. */
typedef enum { LEVEL_LOGIC, LEVEL_COMPARISON, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_POWER } Level;

static const struct {
    const char *sign;
    Level level;
    NodeKind kind;
} OPERATORS[] = {
    {"&&", LEVEL_LOGIC, NODE_AND},
    {"||", LEVEL_LOGIC, NODE_OR},
    {"<", LEVEL_COMPARISON, NODE_COMPARISON},
    {"<=", LEVEL_COMPARISON, NODE_COMPARISON},
    {">", LEVEL_COMPARISON, NODE_COMPARISON},
    {">=", LEVEL_COMPARISON, NODE_COMPARISON},
    {"==", LEVEL_COMPARISON, NODE_COMPARISON},
    {"!=", LEVEL_COMPARISON, NODE_COMPARISON},
    {"+", LEVEL_SUM, NODE_ARITHMETIC},
    {"-", LEVEL_SUM, NODE_ARITHMETIC},
    {"*", LEVEL_PRODUCT, NODE_ARITHMETIC},
    {"/", LEVEL_PRODUCT, NODE_ARITHMETIC},
    {"%", LEVEL_PRODUCT, NODE_ARITHMETIC},
    {"^", LEVEL_POWER, NODE_ARITHMETIC},
};

typedef struct {
    Tokens tokens;
    Variables variables;
} Parser;

static Node *parse_expression(Parser *parser, int loosest);
static Node *parse_command(Parser *parser);

static Node *new_node(NodeKind kind)
{
    Node *node = allocate(1, sizeof *node);

    node->kind = kind;
    node->line = script_line;
    return node;
}

static Variable *parse_name(Parser *parser)
{
    Str name = parser->tokens.spelling;

    if (parser->tokens.kind != TOKEN_NAME)
        tokens_lack(&parser->tokens, "a variable");
    tokens_advance(&parser->tokens);
    FOR_EACH (known, &parser->variables)
        if (str_is(name, (*known)->name))
            return *known;
    Variable *variable = allocate(1, sizeof *variable);
    variable->name = str_copy(name);
    PUSH(&parser->variables, variable);
    return variable;
}

static Node *parse_variable(Parser *parser)
{
    Node *node = new_node(NODE_VARIABLE);

    node->variable = parse_name(parser);
    if (!tokens_take(&parser->tokens, "["))
        return node;
    do
        PUSH(&node->parts, parse_expression(parser, LEVEL_SUM));
    while (tokens_take(&parser->tokens, ","));
    tokens_require(&parser->tokens, "]");
    return node;
}

static void parse_argument(Parser *parser, Argument argument, Node *node)
{
    Tokens *tokens = &parser->tokens;

    switch (argument) {
    case EXPRESSION:
        PUSH(&node->parts, parse_expression(parser, LEVEL_LOGIC));
        break;
    case TARGET:
        node->target = parse_variable(parser);
        break;
    case NOTATION:
        node->notation = tokens_take(tokens, "FIXED") ? NOTATION_FIXED : NOTATION_SCIENTIFIC;
        if (node->notation == NOTATION_SCIENTIFIC && !tokens_take(tokens, "SCIENTIFIC"))
            tokens_lack(tokens, "FIXED or SCIENTIFIC");
        break;
    case SEPARATOR:
        node->separator = parse_command(parser);
        break;
    case ASSIGNMENTS:
        do {
            PUSH(&node->parts, parse_variable(parser));
            tokens_require(tokens, "=");
            PUSH(&node->parts, parse_expression(parser, LEVEL_SUM));
        } while (tokens_take(tokens, ","));
        break;
    default:
        do
            PUSH(&node->variables, parse_name(parser));
        while (argument == WHOLE_VARIABLES && tokens_take(tokens, ","));
    }
}

static void parse_arguments(Parser *parser, const Argument *arguments, Node *node)
{
    bool may_end = false;

    tokens_require(&parser->tokens, "(");
    parse_argument(parser, *arguments, node);
    while (*++arguments != NO_MORE) {
        if (*arguments == MAY_END)
            may_end = true;
        else if (tokens_take(&parser->tokens, ","))
            parse_argument(parser, *arguments, node);
        else if (may_end)
            break;
        else
            tokens_lack(&parser->tokens, "a comma");
    }
    tokens_require(&parser->tokens, ")");
}

static Node *parse_form(Parser *parser, const Form *forms, size_t count, const char *wanted)
{
    for (const Form *form = forms; form < forms + count; form++) {
        if (!str_is(parser->tokens.spelling, form->keyword))
            continue;
        Node *node = new_node(form->kind);
        tokens_advance(&parser->tokens);
        if (form->arguments[0] != NO_MORE)
            parse_arguments(parser, form->arguments, node);
        return node;
    }
    tokens_lack(&parser->tokens, wanted);
}

static Node *joined(NodeKind kind, Node *left, const char *sign, Node *right)
{
    Node *node = new_node(kind);

    node->sign = sign;
    PUSH(&node->parts, left);
    PUSH(&node->parts, right);
    return node;
}

static Node *parse_operand(Parser *parser)
{
    Tokens *tokens = &parser->tokens;
    Node *node;

    if (tokens->kind == TOKEN_NAME)
        return parse_variable(parser);
    if (tokens->kind == TOKEN_CONSTANT) {
        node = new_node(NODE_CONSTANT);
        node->constant = tokens->constant;
        tokens_advance(tokens);
    } else if (tokens_take(tokens, "(")) {
        node = parse_expression(parser, LEVEL_LOGIC);
        tokens_require(tokens, ")");
    } else if (tokens_take(tokens, "-")) {
        Node *zero = new_node(NODE_CONSTANT);
        node = joined(NODE_ARITHMETIC, zero, "-", parse_expression(parser, LEVEL_POWER));
    } else if (tokens_take(tokens, "!")) {
        node = new_node(NODE_NOT);
        PUSH(&node->parts, parse_expression(parser, LEVEL_LOGIC));
    } else {
        node = parse_form(parser, FUNCTIONS, COUNT(FUNCTIONS), "a value");
    }
    return node;
}

static Node *parse_expression(Parser *parser, int loosest)
{
    Node *left = parse_operand(parser);

    for (size_t i = 0; i < COUNT(OPERATORS);) {
        int level = (int)OPERATORS[i].level;
        if (level < loosest || !tokens_take(&parser->tokens, OPERATORS[i].sign)) {
            i++;
            continue;
        }
        left =
            joined(OPERATORS[i].kind, left, OPERATORS[i].sign, parse_expression(parser, level + 1));
        i = 0;
    }
    return left;
}

static Nodes parse_commands(Parser *parser)
{
    const Tokens *tokens = &parser->tokens;
    Nodes commands = {0};

    while (tokens->kind != TOKEN_END && !str_is(tokens->spelling, "END") &&
           !str_is(tokens->spelling, "ELSE"))
        PUSH(&commands, parse_command(parser));
    return commands;
}

static Node *parse_command(Parser *parser)
{
    Node *node = parse_form(parser, COMMANDS, COUNT(COMMANDS), "a command");

    if (node->kind != NODE_REP && node->kind != NODE_WHILE && node->kind != NODE_IF)
        return node;
    node->body = parse_commands(parser);
    if (node->kind == NODE_IF && tokens_take(&parser->tokens, "ELSE"))
        node->otherwise = parse_commands(parser);
    tokens_require(&parser->tokens, "END");
    return node;
}

Nodes script_parse(const char *text)
{
    Parser parser = {.tokens = tokens_open(text)};
    Nodes commands = parse_commands(&parser);

    if (parser.tokens.kind != TOKEN_END)
        tokens_lack(&parser.tokens, "a command");
    PUSH(&commands, new_node(NODE_EOF));
    free(parser.variables.items);
    return commands;
}
