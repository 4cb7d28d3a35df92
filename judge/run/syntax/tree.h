/* A program's structure as its language's own parser sees it, in one form for C, C++ and Python. It
 * has the author's files only, and nothing that the language adds unasked, such as a conversion. */
#pragma once

#include "run/toolchain/source.h"

typedef enum { DIALECT_C, DIALECT_CPP, DIALECT_PYTHON } Dialect;

/* Of a file's text, up to but without `end`. */
typedef struct {
    int first, end;
} Bytes;

/* Beside each kind are the places of its children, and what its `mark` is. */
typedef enum {
    SYNTAX_FILE,
    SYNTAX_FUNCTION, /* TYPE, PARAMETERs, BODY. The mark is its name. Its type is its result's. */
    SYNTAX_CLASS,    /* The mark is its name. */
    SYNTAX_VARIABLE, /* TYPE, LENGTHs, VALUE or ARGUMENTs. The mark is its name. Also a parameter or
                        a field. Those of one declaration each have a TYPE, of the same bytes,
                        and all but the first start after their comma. A structured binding has its
                        names as ITEMs. */
    SYNTAX_ALIAS,    /* TYPE. The mark is its name. */
    SYNTAX_TYPE,     /* As written, without qualifiers. A template's arguments are ARGUMENTs. */
    SYNTAX_MACRO, /* A definition. PARAMETERs, and a BODY that is only text. The mark is its name.
                   */

    SYNTAX_BLOCK,       /* In Python, from its first statement to its last. */
    SYNTAX_DECLARATION, /* Of variables. */
    SYNTAX_EFFECT, /* An expression as a statement: VALUE. Like the rest, it has its semicolon. */
    SYNTAX_IF,     /* START, CONDITION, BODY, OTHERWISE. The mark is its `else` or `elif`. An
                      `elif` is an IF in the place OTHERWISE. */
    SYNTAX_WHILE,  /* CONDITION, BODY, OTHERWISE. */
    SYNTAX_DO,     /* BODY, CONDITION. */
    SYNTAX_FOR,    /* START, CONDITION, STEP, BODY. */
    SYNTAX_EACH,   /* TARGET, VALUE, BODY, OTHERWISE. */
    SYNTAX_SWITCH, /* CONDITION, BODY. */
    SYNTAX_CASE,   /* VALUE, BODY. Also a label. */
    SYNTAX_RETURN, /* VALUE. */
    SYNTAX_BREAK,
    SYNTAX_CONTINUE,
    SYNTAX_EMPTY, /* A lone semicolon, or `pass`. */
    SYNTAX_OTHER_STATEMENT,

    SYNTAX_NUMBER, /* Its type says whether it is whole. A minus is a UNARY. */
    SYNTAX_CHARACTER,
    SYNTAX_STRING, /* With its quotes. An f-string's expressions are ITEMs. */
    SYNTAX_TRUTH,
    SYNTAX_NAME,      /* The mark is the name, without its namespace. */
    SYNTAX_MEMBER,    /* OBJECT. The mark is the member's name. */
    SYNTAX_UNARY,     /* OPERAND. The mark is the operator, as for the next two. An overloaded one
                         has the kind that it looks like. */
    SYNTAX_BINARY,    /* LEFT, RIGHT. Python's `a < b < c` and `a or b or c` lean left. */
    SYNTAX_ASSIGN,    /* LEFT, RIGHT. Also += and its like. Python's `a = b = c` leans right. */
    SYNTAX_CHOICE,    /* CONDITION, BODY, OTHERWISE. */
    SYNTAX_CALL,      /* CALLEE or TYPE, ARGUMENTs. Its name is the function's or the method's. */
    SYNTAX_KEYWORD,   /* Python's `name=value` among arguments: VALUE. The mark is the name. */
    SYNTAX_INDEX,     /* OBJECT, INDEX. */
    SYNTAX_SLICE,     /* START, LIMIT, STEP. */
    SYNTAX_CAST,      /* TYPE, OPERAND. */
    SYNTAX_BRACKETS,  /* OPERAND. Python has these too. */
    SYNTAX_LIST,      /* ITEMs: in braces, or a list, tuple, set or dictionary. */
    SYNTAX_GENERATOR, /* A comprehension: ITEM, and for each loop TARGET, VALUE and CONDITIONs. */
    SYNTAX_LAMBDA,    /* PARAMETERs, TYPE, BODY. */
    SYNTAX_EXPANSION, /* The use of a macro that is one whole expression: OPERAND, what it stands
                         for. The mark is the macro's name. */
    SYNTAX_OTHER_EXPRESSION,
    SYNTAX_KINDS
} SyntaxKind;

/* What a node is to its parent. */
typedef enum {
    PLACE_ITEM, /* One of many: a block's statements, a class's members, a list's values. */
    PLACE_TYPE,
    PLACE_PARAMETER,
    PLACE_LENGTH,
    PLACE_VALUE,
    PLACE_START,
    PLACE_CONDITION,
    PLACE_LIMIT,
    PLACE_STEP,
    PLACE_TARGET,
    PLACE_BODY,
    PLACE_OTHERWISE,
    PLACE_LEFT,
    PLACE_RIGHT,
    PLACE_OPERAND,
    PLACE_CALLEE,
    PLACE_ARGUMENT,
    PLACE_OBJECT,
    PLACE_INDEX,
    SYNTAX_PLACES
} SyntaxPlace;

typedef enum {
    SORT_UNKNOWN, /* Within a template, and much of Python. */
    SORT_VOID,
    SORT_TRUTH,
    SORT_CHARACTER,
    SORT_INTEGER,
    SORT_REAL,
    SORT_TEXT,      /* std::string, or str. */
    SORT_ARRAY,     /* Or a pointer. */
    SORT_CONTAINER, /* Of the standard library, or a list, set or dictionary. */
    SORT_STREAM,
    SORT_FUNCTION,
    SORT_OTHER,
    VALUE_SORTS
} ValueSort;

typedef struct {
    ValueSort sort;
    int bits; /* Of a number in C or C++. */
    bool is_unsigned;
    /* Without aliases, qualifiers or a reference, so that equal types have equal names. It is empty
     * if it is not known. */
    const char *name;
} ValueType;

typedef enum {
    /* Its bytes are its whole text and no more, so that it can be replaced: in the code, in a
     * macro's argument, or in a macro's definition. Else a macro has put it together, and its bytes
     * reach over that macro's use, as those of `rep(i, n) sum += i;` do. It then has no mark. */
    IS_WRITTEN = 1 << 0,
    IS_IN_DEFINITION = 1 << 1, /* Its bytes and its line are in a macro's definition. */
    IS_IN_ARGUMENT = 1 << 2,   /* Of a macro. */
    IS_REPEATED = 1 << 3,      /* An earlier node was expanded from the same text. */
    IS_UNUSED = 1 << 4,    /* It is, or is in, something that the program's start never names. */
    IS_CONSTANT = 1 << 5,  /* A variable that is const. */
    IS_GLOBAL = 1 << 6,    /* A variable that lasts as long as the program. */
    IS_REFERENCE = 1 << 7, /* A variable that is one. */
    /* An expression that is wanted as an object, and not for its value: it is assigned to, read
     * into, bound to a reference that may change it, or has its address taken. */
    IS_TARGET = 1 << 8,
    /* The compiler must know its value: it is in a template's argument, a case's label, a fixed
     * array's length, a constexpr or, in C, a global's initial value. */
    IS_COMPILE_TIME = 1 << 9,
    IS_IN_TEMPLATE = 1 << 10, /* Or in a generic lambda. Its type may differ from use to use. */
    SYNTAX_FLAGS = 11
} SyntaxFlag;

typedef struct SyntaxNode {
    SyntaxKind kind;
    SyntaxPlace place;
    unsigned flags;
    int file, line; /* The index of one of the source's files, and the line where it starts. */
    Bytes bytes, mark;
    const char *name;  /* The operator or the name; else empty. It has one even without a mark. */
    ValueType type;    /* Of an expression, a variable or a type. */
    ValueType used_as; /* What an expression is converted to where it stands; else its type. */
    /* What a name, a member, a call, a type or an expansion refers to, if that is in the tree. For
     * a Python variable it is the NAME, PARAMETER or FUNCTION that first binds it in its scope. */
    const struct SyntaxNode *declaration;
    const struct SyntaxNode *parent, *first, *next; /* Its first child, and its next sibling. */
    const struct SyntaxNode *after;                 /* In the array, past all that is within it. */
} SyntaxNode;

enum { MOST_MACRO_ARGUMENTS = 8 };

/* A place in the code where one of the author's macros is used. */
typedef struct {
    int file, line;
    Bytes bytes, mark; /* With its arguments, and its name alone. */
    Bytes arguments[MOST_MACRO_ARGUMENTS];
    int argument_count;
    const SyntaxNode *definition;
} MacroUse;

typedef struct {
    const Source *source;
    Dialect dialect;
    ARRAY(SyntaxNode) nodes; /* Each before those within it. The roots are the files. */
    ARRAY(MacroUse) macro_uses;
    /* The parser's first objection, as "FILE:LINE: what", or NULL. The program's own compiler has
     * had none, so the tree only lacks the code around it. */
    const char *objection;
    Arena arena;
} SyntaxTree;

void tree_free(SyntaxTree *tree);
DEFINE_AUTO(SyntaxTree, tree_free)

/* Its children. */
#define FOR_EACH_BELOW(child, node) \
    for (const SyntaxNode *child = (node)->first; (child); (child) = (child)->next)
/* All that is within it, and the node itself. */
#define FOR_EACH_WITHIN(inner, node) \
    for (const SyntaxNode *inner = (node); (inner) < (node)->after; (inner)++)

static inline bool node_is_statement(const SyntaxNode *node)
{
    return node->kind >= SYNTAX_BLOCK && node->kind <= SYNTAX_OTHER_STATEMENT;
}

static inline bool node_is_expression(const SyntaxNode *node)
{
    return node->kind >= SYNTAX_NUMBER;
}

static inline bool node_is_loop(const SyntaxNode *node)
{
    return node->kind >= SYNTAX_WHILE && node->kind <= SYNTAX_EACH;
}

static inline bool node_holds(const SyntaxNode *outer, const SyntaxNode *inner)
{
    return outer <= inner && inner < outer->after;
}

static inline bool type_is_number(ValueType type)
{
    return type.sort >= SORT_TRUTH && type.sort <= SORT_REAL;
}

static inline bool bytes_hold(Bytes outer, Bytes inner)
{
    return outer.first <= inner.first && inner.end <= outer.end;
}

Str tree_text(const SyntaxTree *tree, int file, Bytes bytes);
/* From 1. */
int tree_line_at(const SyntaxTree *tree, int file, int byte);
/* Whether it is of that kind, and its name is one of the words. The node may be NULL. */
bool node_is(const SyntaxNode *node, SyntaxKind kind, const char *words);
/* Its first child in that place, or NULL. The node may be NULL. */
const SyntaxNode *node_child(const SyntaxNode *node, SyntaxPlace place);
/* The same for the one of that number, from 0. */
const SyntaxNode *node_nth_child(const SyntaxNode *node, SyntaxPlace place, int number);
/* What stands within its brackets and expansions. The node may be NULL. */
const SyntaxNode *node_bare(const SyntaxNode *node);
/* The innermost of each that it is, or is in; or NULL. A function may be a lambda, and a loop
 * is one of the same function. */
const SyntaxNode *node_statement(const SyntaxNode *node);
const SyntaxNode *node_function(const SyntaxNode *node);
const SyntaxNode *node_loop(const SyntaxNode *node);
