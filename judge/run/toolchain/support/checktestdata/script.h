/* A Checktestdata script as a tree. It lives as long as the process. */
#pragma once

#include "run/toolchain/support/checktestdata/pattern.h"
#include "run/toolchain/support/checktestdata/variable.h"

typedef enum {
    /* Expressions. */
    NODE_CONSTANT,
    NODE_VARIABLE, /* Its parts are the indices. */
    NODE_ARITHMETIC,
    NODE_COMPARISON,
    NODE_AND,
    NODE_OR,
    NODE_NOT,
    NODE_STRLEN,
    NODE_ISEOF,
    NODE_MATCH,
    NODE_UNIQUE,
    NODE_INARRAY,
    /* Commands. */
    NODE_SPACE,
    NODE_NEWLINE,
    NODE_EOF,
    NODE_INT,
    NODE_FLOAT, /* FLOATP has two more parts. */
    NODE_STRING,
    NODE_REGEX,
    NODE_ASSERT,
    NODE_SET, /* Its parts are variables and their values, in turn. */
    NODE_UNSET,
    NODE_REP,
    NODE_WHILE,
    NODE_IF
} NodeKind;

typedef enum { NOTATION_ANY, NOTATION_FIXED, NOTATION_SCIENTIFIC } Notation;

typedef struct Node Node;
typedef ARRAY(Node *) Nodes;

struct Node {
    NodeKind kind;
    int line;
    Nodes parts; /* Operands or arguments. */
    Value constant;
    const char *sign;
    Variable *variable;
    Variables variables; /* Whole ones, as UNIQUE, INARRAY and UNSET name them. */
    Node *target;        /* The variable that gets what is read, or a loop's count; or NULL. */
    Notation notation;
    Node *separator;
    Nodes body, otherwise;
    /* The regular expression that was last matched here. */
    const Pattern *pattern;
    Str pattern_text;
    Arena pattern_arena;
};

Nodes script_parse(const char *text);
