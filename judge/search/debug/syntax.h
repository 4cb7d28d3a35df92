/* As much of a C or C++ file's structure as editing needs: statements, conditions and variables.
 * Expressions stay tokens. Places are indexes of tokens, and a range ends before `end`. */
#pragma once

#include "base/memory.h"
#include "base/text.h"
#include "run/toolchain/lexer.h"

typedef enum {
    SITE_STATEMENT, /* A simple one, with its semicolon. */
    SITE_CONDITION,
    SITE_EFFECT, /* The first or last part of a for. */
    SITE_VALUE,  /* A local variable's initial value. */
    SITE_GAP,    /* Between the statements of a block. It has no tokens. */
    SITE_BODY,   /* Of a function. */
} SiteKind;

/* A piece of code that can be swapped for another while the program runs. */
typedef struct {
    SiteKind kind;
    int first, end;
    bool is_in_loop;
    bool repeats; /* It is a loop's condition. */
} Site;

typedef enum {
    STATEMENT_SIMPLE,
    STATEMENT_DECLARATION,
    STATEMENT_BLOCK,
    STATEMENT_IF,
    STATEMENT_LOOP,
    STATEMENT_OTHER
} StatementKind;

typedef struct {
    StatementKind kind;
    int first, end;
    int body, otherwise;         /* The statements under an if or a loop, or NONE. */
    int next;                    /* In its block, or NONE. */
    int first_inner, last_inner; /* Of a block, or NONE. */
    int function;                /* The site of the body that it is in. */
} Statement;

typedef enum { TYPE_INTEGER, TYPE_REAL, TYPE_CHARACTER, TYPE_OTHER } TypeClass;

typedef struct {
    int name, type_first, type_end, scope_end;
    int depth; /* Of its array, or its pointer. */
    TypeClass type;
    bool is_local, has_value, is_constant;
} Declared;

typedef struct {
    Str text;
    Tokens tokens;
    int *lines;        /* Of each token. */
    ARRAY(Site) sites; /* Each before those within it. */
    ARRAY(Statement) statements;
    ARRAY(Declared) variables;
} Syntax;

/* The text must be followed by a NUL, and outlive the result. */
void syntax_parse(Syntax *syntax, Str text);
void syntax_free(Syntax *syntax);
DEFINE_AUTO(Syntax, syntax_free)

static inline const Token *token_at(const Syntax *syntax, int at)
{
    return &syntax->tokens.items[MAX(0, MIN(at, (int)syntax->tokens.count - 1))];
}

static inline bool is_at(const Syntax *syntax, int at, const char *words)
{
    return token_is(token_at(syntax, at), words);
}

/* Past the token, or past all that it opens. */
static inline int step_over(const Syntax *syntax, int at)
{
    return MAX(at, (int)token_at(syntax, at)->partner) + 1;
}

/* The first of those words outside further brackets, or `end`. */
int syntax_find(const Syntax *syntax, int at, int end, const char *words);
/* The variable that the token names, or NULL. */
const Declared *syntax_variable(const Syntax *syntax, int at);
/* The tokens as they were written, but on one line. It lives in the arena. */
const char *syntax_text(const Syntax *syntax, int first, int end, Arena *arena);
