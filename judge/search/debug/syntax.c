#include "search/debug/syntax.h"

#include "run/toolchain/lexer.h"

enum { DEEPEST_STATEMENT = 200 };

typedef struct {
    Syntax *syntax;
    int function, loops, depth;
} Parser;

int syntax_find(const Syntax *syntax, int at, int end, const char *words)
{
    while (at < end && !is_at(syntax, at, words))
        at = step_over(syntax, at);
    return MIN(at, end);
}

const Declared *syntax_variable(const Syntax *syntax, int at)
{
    if (token_at(syntax, at)->kind != TOKEN_WORD || is_at(syntax, at - 1, ". -> ::"))
        return NULL;
    for (size_t i = syntax->variables.count; i--;) {
        const Declared *variable = &syntax->variables.items[i];
        if (variable->name <= at && at < variable->scope_end &&
            str_equal(token_at(syntax, variable->name)->text, token_at(syntax, at)->text))
            return variable;
    }
    return NULL;
}

const char *syntax_text(const Syntax *syntax, int first, int end, Arena *arena)
{
    Buf text = {0};

    buf_append(&text, str(""));
    for (const Token *token = token_at(syntax, first); token < token_at(syntax, end); token++) {
        if (text.length && token[-1].text.data + token[-1].text.length != token->text.data)
            buf_push(&text, ' ');
        buf_append(&text, token->text);
    }
    return arena_keep(arena, buf_take(&text));
}

static void add_site(Parser *parser, SiteKind kind, int first, int end, bool repeats)
{
    /* One with braces holds a lambda or a list, and one that declares cannot be wrapped. */
    if (parser->function != NONE &&
        (kind == SITE_GAP || kind == SITE_BODY ||
         (first < end && syntax_find(parser->syntax, first, end, "{") == end)))
        PUSH(&parser->syntax->sites, (Site){kind, first, end, parser->loops > 0, repeats});
}

/* Where the type ends if a declaration starts here, and else `at`. */
static int type_end(const Syntax *syntax, int at)
{
    static const char modifiers[] =
        "const static extern register volatile constexpr inline struct enum union class typedef";
    int end = at;

    while (is_at(syntax, end, modifiers))
        end++;
    if (is_at(syntax, end, TYPE_WORDS)) {
        while (is_at(syntax, end, TYPE_WORDS))
            end++;
        return end;
    }
    if (token_at(syntax, end)->kind != TOKEN_WORD ||
        is_at(syntax, end, "return goto else do case delete throw new"))
        return end;
    bool is_sure = end > at;
    for (end++; is_at(syntax, end, "::") || template_end(token_at(syntax, end));)
        end = is_at(syntax, end, "::")
                  ? end + 2
                  : (int)(template_end(token_at(syntax, end)) - syntax->tokens.items) + 1;
    int name = end + (is_at(syntax, end, "* &") && is_at(syntax, end + 2, "; = , ) [ :"));
    return is_sure || token_at(syntax, name)->kind == TOKEN_WORD ? end : at;
}

static TypeClass class_of(const Syntax *syntax, int first, int end)
{
    if (syntax_find(syntax, first, end, "<") < end)
        return TYPE_OTHER;
    if (syntax_find(syntax, first, end, "float double") < end)
        return TYPE_REAL;
    if (syntax_find(syntax, first, end, "char") < end)
        return TYPE_CHARACTER;
    return syntax_find(syntax, first, end,
                       "int long short unsigned size_t bool ll int64_t uint64_t") < end
               ? TYPE_INTEGER
               : TYPE_OTHER;
}

static void parse_declarators(Parser *parser, int first, int end, int scope_end)
{
    Syntax *syntax = parser->syntax;
    int type = type_end(syntax, first);
    bool is_static = syntax_find(syntax, first, type, "static constexpr") < type,
         is_constant = syntax_find(syntax, first, type, "const constexpr") < type;

    for (int at = type, stop; at < end && !is_at(syntax, first, "typedef using"); at = stop + 1) {
        Declared variable = {0,
                             first,
                             type,
                             scope_end,
                             .type = class_of(syntax, first, type),
                             .is_local = parser->function != NONE && !is_static,
                             .is_constant = is_constant};
        stop = syntax_find(syntax, at, end, ",");
        for (; is_at(syntax, at, "* & const"); at++)
            variable.depth += is_at(syntax, at, "*");
        if (token_at(syntax, variable.name = at)->kind != TOKEN_WORD || at >= stop)
            continue;
        for (at++; is_at(syntax, at, "["); at = step_over(syntax, at))
            variable.depth++;
        variable.has_value = at < stop;
        PUSH(&syntax->variables, variable);
        if (is_at(syntax, at, "=") && variable.is_local && !is_constant && !variable.depth &&
            variable.type != TYPE_OTHER)
            add_site(parser, SITE_VALUE, at + 1, stop, false);
    }
}

static int parse_statement(Parser *parser, int at, int end);

static void parse_block(Parser *parser, int index)
{
    Syntax *syntax = parser->syntax;
    int first = syntax->statements.items[index].first,
        last = syntax->statements.items[index].end - 1, previous = NONE;

    for (int at = first + 1; at < last; at = syntax->statements.items[previous].end) {
        add_site(parser, SITE_GAP, at, at, false);
        int inner = parse_statement(parser, at, last);
        *(previous == NONE ? &syntax->statements.items[index].first_inner
                           : &syntax->statements.items[previous].next) = inner;
        previous = inner;
    }
    add_site(parser, SITE_GAP, last, last, false);
    syntax->statements.items[index].last_inner = previous;
}

static void parse_header(Parser *parser, int keyword, int end)
{
    const Syntax *syntax = parser->syntax;
    int first = keyword + 2, close = step_over(syntax, keyword + 1) - 1,
        one = syntax_find(syntax, first, close, ";"),
        two = syntax_find(syntax, one + 1, close, ";");

    if (is_at(syntax, keyword, "if while") && type_end(syntax, first) == first && one == close)
        add_site(parser, SITE_CONDITION, first, close, is_at(syntax, keyword, "while"));
    if (!is_at(syntax, keyword, "for"))
        return;
    if (type_end(syntax, first) > first)
        parse_declarators(parser, first, one, end);
    else if (two < close)
        add_site(parser, SITE_EFFECT, first, one, false);
    if (two < close) {
        add_site(parser, SITE_CONDITION, one + 1, two, true);
        add_site(parser, SITE_EFFECT, two + 1, close, false);
    }
}

/* An if, a loop, a switch, or a macro that is used as one. */
static void parse_control(Parser *parser, Statement *statement, int end)
{
    Syntax *syntax = parser->syntax;
    int at = statement->first;
    bool is_do = is_at(syntax, at, "do"), is_if = is_at(syntax, at, "if");
    size_t variables = syntax->variables.count;

    statement->kind = is_if ? STATEMENT_IF : STATEMENT_LOOP;
    if (!is_do)
        parse_header(parser, at, end);
    size_t declared = syntax->variables.count;
    parser->loops += !is_if;
    statement->body =
        parse_statement(parser, MIN(is_do ? at + 1 : step_over(syntax, at + 1), end - 1), end);
    parser->loops -= !is_if;
    at = syntax->statements.items[statement->body].end;
    if (is_if && is_at(syntax, at, "else") && at + 1 < end) {
        statement->otherwise = parse_statement(parser, at + 1, end);
        at = syntax->statements.items[statement->otherwise].end;
    } else if (is_do && is_at(syntax, at, "while")) {
        parse_header(parser, at, end);
        at = MIN(step_over(syntax, at + 1) + 1, end);
        statement->kind = STATEMENT_OTHER;
    }
    statement->end = at;
    while (variables < declared)
        syntax->variables.items[variables++].scope_end = at;
}

/* Returns its index. `end` is that of its block. */
static int parse_statement(Parser *parser, int at, int end)
{
    Syntax *syntax = parser->syntax;
    Statement statement = {STATEMENT_OTHER,
                           at,
                           MIN(syntax_find(syntax, at, end, ";") + 1, end),
                           NONE,
                           NONE,
                           NONE,
                           NONE,
                           NONE,
                           parser->function};
    int index = (int)syntax->statements.count, after = step_over(syntax, at + 1);
    bool is_header = token_at(syntax, at)->kind == TOKEN_WORD && is_at(syntax, at + 1, "(") &&
                     !is_at(syntax, at, "return") &&
                     (is_at(syntax, at, "if for while switch") || is_at(syntax, after, "{") ||
                      token_at(syntax, after)->kind == TOKEN_WORD);

    PUSH(&syntax->statements, statement);
    if (++parser->depth > DEEPEST_STATEMENT) {
        statement.end = end;
    } else if (is_at(syntax, at, "{")) {
        syntax->statements.items[index].kind = STATEMENT_BLOCK;
        syntax->statements.items[index].end = MIN(step_over(syntax, at), end);
        parse_block(parser, index);
        statement = syntax->statements.items[index];
    } else if (is_at(syntax, at, "case default") ||
               (token_at(syntax, at)->kind == TOKEN_WORD && is_at(syntax, at + 1, ":"))) {
        statement.end = MIN(syntax_find(syntax, at, end, ":") + 1, end);
    } else if ((is_header || is_at(syntax, at, "do")) && at + 1 < end) {
        parse_control(parser, &statement, end);
    } else if (type_end(syntax, at) > at) {
        statement.kind = STATEMENT_DECLARATION;
        parse_declarators(parser, at, statement.end - 1, end);
    } else {
        statement.kind = STATEMENT_SIMPLE;
        add_site(parser, SITE_STATEMENT, at, statement.end, false);
    }
    parser->depth--;
    statement.end = MAX(statement.end, at + 1);
    syntax->statements.items[index] = statement;
    return index;
}

static void parse_function(Parser *parser, int parameters, int body)
{
    Syntax *syntax = parser->syntax;
    int end = step_over(syntax, body);

    for (int at = parameters + 1, close = step_over(syntax, parameters) - 1, stop; at < close;
         at = stop + 1)
        parse_declarators(parser, at, stop = syntax_find(syntax, at, close, ","), end);
    parser->function = (int)syntax->sites.count;
    add_site(parser, SITE_BODY, body, end, false);
    parse_statement(parser, body, end);
    parser->function = NONE;
}

/* The file, a namespace or a class. */
static void parse_outer(Parser *parser, int at, int end)
{
    Syntax *syntax = parser->syntax;

    for (int stop; at < end && ++parser->depth < DEEPEST_STATEMENT;
         at = step_over(syntax, stop), parser->depth--) {
        stop = syntax_find(syntax, at, end, "; {");
        int parameters = syntax_find(syntax, at, stop, "(");
        bool has_value = syntax_find(syntax, at, parameters, "=") < parameters &&
                         syntax_find(syntax, at, parameters, "operator") == parameters;
        if (has_value || !is_at(syntax, stop, "{")) {
            stop = syntax_find(syntax, at, end, ";");
            if ((has_value || parameters >= stop) && type_end(syntax, at) > at)
                parse_declarators(parser, at, stop, end);
        } else if (parameters < stop && syntax_find(syntax, at, stop, "constexpr") == stop) {
            parse_function(parser, parameters, stop);
        } else if (syntax_find(syntax, at, stop, "struct class namespace") < stop) {
            parse_outer(parser, stop + 1, step_over(syntax, stop) - 1);
        }
    }
}

void syntax_parse(Syntax *syntax, Str text)
{
    const char *at = text.data;
    int line = 1;

    *syntax = (Syntax){.text = text};
    lex(text, &syntax->tokens);
    tokens_drop_macros(&syntax->tokens);
    syntax->lines = allocate(syntax->tokens.count + 1, sizeof(int));
    for (size_t i = 0; i < syntax->tokens.count; i++) {
        for (; at < syntax->tokens.items[i].text.data; at++)
            line += *at == '\n';
        syntax->lines[i] = line;
    }
    parse_outer(&(Parser){syntax, NONE, 0, 0}, 1, (int)syntax->tokens.count - 1);
}

void syntax_free(Syntax *syntax)
{
    free(syntax->tokens.items);
    free(syntax->lines);
    free(syntax->sites.items);
    free(syntax->statements.items);
    free(syntax->variables.items);
}
