#include "search/edits/precedence.h"

/* Whether the word is one of those that semicolons divide. */
static bool is_among(const char *words, const char *word)
{
    for (Str rest = str(words), each; str_split(&rest, ';', &each);)
        if (str_is(each, word))
            return true;
    return false;
}

int operator_binding(Dialect dialect, const char *operator)
{
    static const char assignments[] = "=;:=;+=;-=;*=;/=;//=;%=;&=;|=;^=;<<=;>>=;**=";
    /* From the loosest to the tightest. */
    static const char *const in_c[] = {
        ",",     assignments, "?",     "||;or", "&&;and", "|",           "^", "&",
        "==;!=", "<;<=;>;>=", "<<;>>", "+;-",   "*;/;%",  "unary;!;not", NULL};
    static const char *const in_python[] = {",",
                                            assignments,
                                            "?",
                                            "||;or",
                                            "&&;and",
                                            "!;not",
                                            "==;!=;<;<=;>;>=;in;not in;is;is not",
                                            "|",
                                            "^",
                                            "&",
                                            "<<;>>",
                                            "+;-",
                                            "*;/;//;%;@",
                                            "unary",
                                            "**",
                                            NULL};
    const char *const *levels = dialect == DIALECT_PYTHON ? in_python : in_c;

    for (int level = 0; operator&& levels[level]; level++)
        if (is_among(levels[level], operator))
            return level;
    return TIGHTEST;
}

const char *operator_of(const SyntaxNode *node)
{
    switch (node->kind) {
    case SYNTAX_BINARY:
    case SYNTAX_ASSIGN:
        return node->name;
    case SYNTAX_CHOICE:
    case SYNTAX_LAMBDA:
        return "?";
    case SYNTAX_UNARY:
        return strcmp(node->name, "not") ? "unary" : "not";
    case SYNTAX_CAST:
        return "unary";
    default:
        return NULL;
    }
}

int binding_needed(Dialect dialect, const SyntaxNode *node)
{
    const SyntaxNode *parent = node->parent;

    if (node->place == PLACE_OBJECT || node->place == PLACE_CALLEE)
        return TIGHTEST;
    if (parent->kind == SYNTAX_GENERATOR && node->place != PLACE_ITEM)
        return operator_binding(dialect, "||");
    if (!operator_of(parent) || parent->kind == SYNTAX_LAMBDA ||
        (parent->kind == SYNTAX_CAST && parent->bytes.end > node->bytes.end))
        return 0;
    int binding = operator_binding(dialect, operator_of(parent));
    bool is_arithmetic =
        binding >= operator_binding(dialect, "<<") && strcmp(parent->name, "**") != 0;
    bool is_logical = binding <= operator_binding(dialect, "&&") && parent->kind == SYNTAX_BINARY;
    bool may_be_alike =
        node->place == PLACE_OPERAND || is_logical || (node->place == PLACE_LEFT && is_arithmetic);
    return binding + !may_be_alike;
}
