/* How a listing spells the names in tree.h. Its reader and the parser of C and C++ share these. */
#pragma once

#include "run/syntax/tree.h"

static const char *const KINDS[SYNTAX_KINDS] = {
    [SYNTAX_FILE] = "file",
    [SYNTAX_FUNCTION] = "function",
    [SYNTAX_CLASS] = "class",
    [SYNTAX_VARIABLE] = "variable",
    [SYNTAX_ALIAS] = "alias",
    [SYNTAX_TYPE] = "type",
    [SYNTAX_MACRO] = "macro",
    [SYNTAX_BLOCK] = "block",
    [SYNTAX_DECLARATION] = "declaration",
    [SYNTAX_EFFECT] = "effect",
    [SYNTAX_IF] = "if",
    [SYNTAX_WHILE] = "while",
    [SYNTAX_DO] = "do",
    [SYNTAX_FOR] = "for",
    [SYNTAX_EACH] = "each",
    [SYNTAX_SWITCH] = "switch",
    [SYNTAX_CASE] = "case",
    [SYNTAX_RETURN] = "return",
    [SYNTAX_BREAK] = "break",
    [SYNTAX_CONTINUE] = "continue",
    [SYNTAX_EMPTY] = "empty",
    [SYNTAX_OTHER_STATEMENT] = "other_statement",
    [SYNTAX_NUMBER] = "number",
    [SYNTAX_CHARACTER] = "character",
    [SYNTAX_STRING] = "string",
    [SYNTAX_TRUTH] = "truth",
    [SYNTAX_NAME] = "name",
    [SYNTAX_MEMBER] = "member",
    [SYNTAX_UNARY] = "unary",
    [SYNTAX_BINARY] = "binary",
    [SYNTAX_ASSIGN] = "assign",
    [SYNTAX_CHOICE] = "choice",
    [SYNTAX_CALL] = "call",
    [SYNTAX_KEYWORD] = "keyword",
    [SYNTAX_INDEX] = "index",
    [SYNTAX_SLICE] = "slice",
    [SYNTAX_CAST] = "cast",
    [SYNTAX_BRACKETS] = "brackets",
    [SYNTAX_LIST] = "list",
    [SYNTAX_GENERATOR] = "generator",
    [SYNTAX_LAMBDA] = "lambda",
    [SYNTAX_EXPANSION] = "expansion",
    [SYNTAX_OTHER_EXPRESSION] = "other_expression",
};
/* These three are in the order of their enums. */
static const char *const PLACES[SYNTAX_PLACES] = {
    "item",    "type",   "parameter", "length", "value",     "start", "condition",
    "limit",   "step",   "target",    "body",   "otherwise", "left",  "right",
    "operand", "callee", "argument",  "object", "index"};
static const char *const SORTS[VALUE_SORTS] = {"unknown",   "void",   "truth",    "character",
                                               "integer",   "real",   "text",     "array",
                                               "container", "stream", "function", "other"};
static const char *const FLAGS[SYNTAX_FLAGS] = {
    "written", "in_definition", "in_argument", "repeated",     "unused",     "constant",
    "global",  "reference",     "target",      "compile_time", "in_template"};
