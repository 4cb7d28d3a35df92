#include "search/debug/output_causes.h"

#include "search/debug/cause.h"

#include <ctype.h>
#include <stdio.h>

typedef enum { DROP_UNPRINTABLE = 1, DROP_SPACE = 2, DROP_CASE = 4, DROP_PUNCTUATION = 8 } Blur;

static char *blurred(Str text, unsigned blur)
{
    Buf out = {0};

    buf_append(&out, str(""));
    for (size_t i = 0; i < text.length; i++) {
        int letter = (unsigned char)text.data[i];
        bool is_sign = strchr("-.", letter) && i + 1 < text.length && is_digit(text.data[i + 1]);
        if (is_space(letter)) {
            if (!(blur & DROP_SPACE) && out.length && out.data[out.length - 1] != ' ')
                buf_push(&out, ' ');
        } else if (!isprint(letter)) {
            if (!(blur & DROP_UNPRINTABLE))
                buf_push(&out, (char)MAX(letter, 1)); /* A NUL would end the text. */
        } else if (!ispunct(letter) || is_sign || !(blur & DROP_PUNCTUATION)) {
            buf_push(&out, (char)(blur & DROP_CASE ? tolower(letter) : letter));
        }
    }
    buf_resize(&out, str_trim(buf_view(&out)).length);
    return buf_take(&out);
}

static void blame(const SyntaxNode *node, Cause *cause)
{
    cause->file = node->file;
    cause->line = node->line;
}

/* The last node that fits and may have run. False if there is none. */
static bool blame_last(const Study *study, bool (*fits)(const SyntaxTree *, const SyntaxNode *),
                       Cause *cause)
{
    for (size_t i = study->tree ? study->tree->nodes.count : 0; i--;) {
        const SyntaxNode *node = &study->tree->nodes.items[i];
        if (fits(study->tree, node) && failure_may_reach(study, node)) {
            blame(node, cause);
            return true;
        }
    }
    return false;
}

/* Not a format for reading, nor a docstring. */
static bool is_printable(const SyntaxNode *node)
{
    return node->kind == SYNTAX_STRING && node->flags & IS_WRITTEN &&
           node->parent->kind != SYNTAX_EFFECT &&
           !node_is(node->parent, SYNTAX_CALL, "scanf fscanf sscanf freopen fopen");
}

/* The string that has the most of the output's text from the first difference on. */
static void blame_literal(const Study *study, Str output, size_t difference, Cause *cause)
{
    enum { BYTES_BEFORE = 12 };
    size_t best = 0;

    for (size_t i = 0; study->tree && i < study->tree->nodes.count; i++) {
        const SyntaxNode *node = &study->tree->nodes.items[i];
        if (!is_printable(node) || !failure_may_reach(study, node))
            continue;
        Str text = tree_text(study->tree, node->file, node->bytes);
        size_t longest = 1;
        for (size_t from = difference - MIN(difference, BYTES_BEFORE); from <= difference; from++)
            for (size_t length = MAX(longest, difference - from);
                 from + length <= output.length &&
                 memmem(text.data, text.length, output.data + from, length);
                 length++)
                longest = length + 1;
        if (longest > best) {
            best = longest;
            blame(node, cause);
        }
    }
}

static bool prints(const SyntaxTree *tree, const SyntaxNode *node)
{
    (void)tree;
    return node_is(node, SYNTAX_CALL, "print printf puts putchar write") ||
           node_is(node, SYNTAX_NAME, "cout");
}

static bool prints_any_byte(const SyntaxTree *tree, const SyntaxNode *node)
{
    Str text = is_printable(node) ? tree_text(tree, node->file, node->bytes) : str("");

    return node_is(node, SYNTAX_CALL, "putchar puts fputs fwrite chr") ||
           str_contains(text, "%c") || str_contains(text, "%s");
}

static bool makes_a_real(const SyntaxTree *tree, const SyntaxNode *node)
{
    bool divides = node_is(node, SYNTAX_BINARY, "/") || node_is(node, SYNTAX_ASSIGN, "/=");

    return (divides && (tree->dialect == DIALECT_PYTHON || node->type.sort == SORT_REAL)) ||
           (node->kind == SYNTAX_NUMBER && node->type.sort == SORT_REAL) ||
           node_is(node, SYNTAX_CALL, "sqrt") ||
           (node->kind == SYNTAX_CALL && node->type.sort == SORT_REAL &&
            !str_contains(tree_text(tree, node->file, node->bytes), "inf"));
}

static bool is_main(const SyntaxTree *tree, const SyntaxNode *node)
{
    return tree->dialect != DIALECT_PYTHON && node_is(node, SYNTAX_FUNCTION, "main");
}

static bool gives_a_status(const SyntaxTree *tree, const SyntaxNode *node)
{
    const SyntaxNode *status = node_is(node, SYNTAX_CALL, "exit quit _exit _Exit SystemExit")
                                   ? node_child(node, PLACE_ARGUMENT)
                               : node->kind == SYNTAX_RETURN && is_main(tree, node_function(node))
                                   ? node_child(node, PLACE_VALUE)
                                   : NULL;

    status = node_bare(status);
    return status && !str_is(tree_text(tree, status->file, status->bytes), "0");
}

/* Whether the output is the answer, but that some integers are like 3.0 or 1e+18. One with an
 * exponent may have lost its last digits. */
static bool has_whole_reals(Str output, Str answer)
{
    const double shown_precision = 1e-5;
    bool has_one = false;

    for (Str got, wanted; str_token(&output, &got) && str_token(&answer, &wanted);) {
        if (str_equal(got, wanted))
            continue;
        AUTO(Text) real = str_copy(got);
        AUTO(Text) whole = str_copy(wanted);
        if (!text_matches(whole, "^-?[0-9]+$") ||
            !text_matches(real, "^-?[0-9]+(\\.0+|(\\.[0-9]+)?e\\+[0-9]+)$"))
            return false;
        double value = strtod(whole, NULL);
        if (fabs(strtod(real, NULL) - value) >
            (strchr(real, 'e') ? shown_precision * fabs(value) : 0))
            return false;
        has_one = true;
    }
    return has_one;
}

static bool find_whole_reals(const Study *study, const Witness *witness, Cause *cause)
{
    enum { COMPARED_BYTES = 4 * KIB };
    Str output = str_head(buf_view(&witness->output), COMPARED_BYTES);

    /* The last word may have been cut. */
    while (witness->output.length > COMPARED_BYTES && output.length &&
           !is_space(output.data[output.length - 1]))
        output.length--;
    if (!has_whole_reals(output, blob_head(&witness->item.answer)))
        return false;
    snprintf(cause->kind, sizeof cause->kind, "an integer is printed as a floating-point number");
    if (!blame_last(study, makes_a_real, cause))
        blame_last(study, prints, cause);
    return true;
}

static bool find_form(const Study *study, const Witness *witness, Cause *cause)
{
    static const struct {
        unsigned blur;
        const char *kind;
    } forms[] = {{DROP_UNPRINTABLE, "the output has bytes that cannot be printed"},
                 {DROP_SPACE, "the output differs only in its spacing"},
                 {DROP_CASE, "the output differs only in upper and lower case"},
                 {DROP_PUNCTUATION | DROP_SPACE, "the output differs only in punctuation"},
                 {DROP_PUNCTUATION | DROP_SPACE | DROP_CASE,
                  "the output differs only in case, spacing and punctuation"}};
    Str output = buf_view(&witness->output), answer = blob_head(&witness->item.answer);
    AUTO(Text) plain_output = blurred(output, 0);
    AUTO(Text) plain_answer = blurred(answer, 0);
    size_t difference = 0;

    for (size_t i = 0; i < COUNT(forms) && !*cause->kind; i++) {
        AUTO(Text) got = blurred(output, forms[i].blur);
        AUTO(Text) wanted = blurred(answer, forms[i].blur);
        /* In a picture of dots and hashes, those are no punctuation. */
        if (*wanted && !strcmp(got, wanted) && (i || strcmp(plain_output, plain_answer) != 0))
            snprintf(cause->kind, sizeof cause->kind, "%s", forms[i].kind);
    }
    if (!*cause->kind && *plain_answer && isalpha((unsigned char)*plain_output) &&
        text_ends_with(plain_output, plain_answer) &&
        !isdigit(
            (unsigned char)plain_output[MAX(strlen(plain_output) - strlen(plain_answer), 1) - 1]))
        snprintf(cause->kind, sizeof cause->kind,
                 "the answer comes after a prompt or other extra text");
    while (difference < MIN(output.length, answer.length) &&
           output.data[difference] == answer.data[difference])
        difference++;
    if (!strcmp(cause->kind, forms[0].kind))
        blame_last(study, prints_any_byte, cause);
    else if (*cause->kind)
        blame_literal(study, output, difference, cause);
    if (*cause->kind && !cause->line)
        blame_last(study, prints, cause);
    return *cause->kind;
}

/* It explains the exit status. */
static bool has_fault(const Study *study)
{
    FOR_EACH (cause, &study->causes)
        if (cause->weight >= WEIGHT_OF_A_FAULT)
            return true;
    return false;
}

void output_causes_find(Study *study)
{
    const Witness *witness = study->witnesses.items;
    Cause cause = {.weight = 0.5};
    AUTO(Text) got = blurred(buf_view(&witness->output), 0);
    AUTO(Text) wanted = blurred(blob_head(&witness->item.answer), 0);

    if (witness->offence.has_wrong_status && !has_fault(study) && !witness->item.lacks_answer &&
        !strcmp(got, wanted)) {
        snprintf(cause.kind, sizeof cause.kind,
                 "the output is right, but the exit status is not 0");
        if (!blame_last(study, gives_a_status, &cause))
            blame_last(study, is_main, &cause);
    } else if (witness->outcome.verdict != VERDICT_WA ||
               (!find_whole_reals(study, witness, &cause) && !find_form(study, witness, &cause))) {
        return;
    }
    snprintf(cause.detail, sizeof cause.detail, "%.*s",
             (int)strcspn(buf_text(&witness->message), "\n"), buf_text(&witness->message));
    PUSH(&study->causes, cause);
}
