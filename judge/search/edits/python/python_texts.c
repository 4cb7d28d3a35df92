#include "search/edits/python/python_texts.h"

#include "search/edits/python/python_terms.h"

#include <ctype.h>

/* So many letters in their order are meant as the alphabet. */
enum { SHORTEST_ALPHABET = 5 };

/* A word of the input is compared with it. */
static void change_case(Proposer *proposer, const SyntaxNode *node, const char *written)
{
    const EditSort sort = {COST_PLAIN + 1, .mistake = "capitals and small letters differ"};
    AUTO(Text) text = text_copy(written);

    text_to_lower_case(text);
    propose(proposer, sort, node, node->bytes, "%s", text);
    text[1] = (char)toupper(text[1]);
    propose(proposer, sort, node, node->bytes, "%s", text);
    for (char *letter = text; *letter; letter++)
        *letter = (char)toupper(*letter);
    propose(proposer, sort, node, node->bytes, "%s", text);
}

static void complete_alphabet(Proposer *proposer, const SyntaxNode *node, const char *written)
{
    for (Str rest = str(LETTERS); rest.length; rest = str_skip(rest, strlen(LETTERS) / 2))
        if (!strncmp(written + 1, rest.data, SHORTEST_ALPHABET))
            propose(proposer, (EditSort){COST_USUAL, .mistake = "the alphabet is mistyped"}, node,
                    node->bytes, "%c%.*s%c", *written,
                    STR_ARGS(str_head(rest, strlen(LETTERS) / 2)), *written);
}

/* A digit of the input is text until it is converted. */
static void change_digits(Proposer *proposer, const SyntaxNode *node, const char *written)
{
    const SyntaxNode *other = node->next ? node->next : node->parent->first;
    const EditSort sort = {other->type.sort == SORT_UNKNOWN ? COST_RARE : COST_USUAL,
                           .mistake = "a number never equals a text"};

    if (node->kind == SYNTAX_NUMBER && python_type_is(other, "str ?"))
        propose(proposer, sort, node, node->bytes, "'%s'", written);
    if (node->kind == SYNTAX_STRING && python_type_is(other, "int ?") &&
        text_matches(written, "^.(0|[1-9][0-9]*).$"))
        propose(proposer, sort, node, node->bytes, "%.*s", (int)strlen(written) - 2, written + 1);
}

/* The usual ways to say that there is no solution. */
static void change_refusal(Proposer *proposer, const SyntaxNode *node, const char *written)
{
    static const char *const refusals[] = {"-1", "'No'", "0"};
    const EditSort sort = {.cost = COST_RARE};

    if (text_matches(written, "^(-1|0|False|.(No|NO|no|-1).)$"))
        for (size_t i = 0; i < COUNT(refusals); i++)
            propose(proposer, sort, node, node->bytes, "%s", refusals[i]);
}

/* Where an f-string's value has no format yet. */
static void add_format(Proposer *proposer, const SyntaxNode *value)
{
    static const char *const whole[] = {":02", ":03"}, *const real[] = {":.10f", ":.3f", ":.0f"};
    bool is_real = value->type.sort == SORT_REAL;
    Bytes end = {value->bytes.end, value->bytes.end};

    if (!str_is(tree_text(proposer->tree, value->file, (Bytes){end.end, end.end + 1}), "}") ||
        !may_be_number(proposer, value))
        return;
    for (size_t i = 0; i < (is_real ? COUNT(real) : COUNT(whole)); i++)
        propose(proposer, (EditSort){.cost = COST_PLAIN + 1}, value->parent, end, "%s",
                is_real ? real[i] : whole[i]);
}

void propose_python_texts(Proposer *proposer, const SyntaxNode *node)
{
    if (!python_is_value(node))
        return;
    if (node->parent->kind == SYNTAX_STRING)
        add_format(proposer, node);
    if (node->kind != SYNTAX_STRING && node->kind != SYNTAX_NUMBER && node->kind != SYNTAX_UNARY &&
        node->kind != SYNTAX_TRUTH)
        return;
    const char *written = proposer_text(proposer, node);
    if (node_is(node->parent, SYNTAX_CALL, "print") || node->parent->kind == SYNTAX_RETURN)
        change_refusal(proposer, node, written);
    if (node_is(node->parent, SYNTAX_BINARY, "== !="))
        change_digits(proposer, node, written);
    if (node->kind != SYNTAX_STRING || node->parent->kind == SYNTAX_EFFECT)
        return;
    if (!strchr("'\"", *written))
        return;
    if (strchr(written, '{') && !node_is(node->parent, SYNTAX_MEMBER, "format") &&
        text_matches(written, "^.([^{}]*\\{[A-Za-z_][A-Za-z0-9_]*\\})+[^{}]*$"))
        propose(proposer,
                (EditSort){COST_USUAL,
                           .mistake = "without an f in front, the braces are printed as they are"},
                node, node->bytes, "f%s", written);
    if (text_matches(written, "^.[A-Za-z]+.$")) {
        change_case(proposer, node, written);
        complete_alphabet(proposer, node, written);
    }
}
