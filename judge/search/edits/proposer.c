#include "search/edits/proposer.h"

#include "run/toolchain/scan.h"

static bool is_python(const Proposer *proposer)
{
    return proposer->tree->dialect == DIALECT_PYTHON;
}

static const char *format_kept(Proposer *proposer, const char *format, va_list arguments)
{
    Buf text = {0};

    buf_vprintf(&text, format, arguments);
    return arena_keep(&proposer->edits->arena, buf_take(&text));
}

const char *proposer_format(Proposer *proposer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = format_kept(proposer, format, arguments);
    va_end(arguments);
    return text;
}

void propose_splices(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                     const Splice *splices, size_t count)
{
    Splice *kept = arena_allocate(&proposer->edits->arena, count, sizeof *kept);
    int at = splices->bytes.first;
    int line = at == node->bytes.first ? node->line : tree_line_at(proposer->tree, node->file, at);

    memcpy(kept, splices, count * sizeof *kept);
    qsort(kept, count, sizeof *kept, splice_order);
    PUSH(proposer->edits, (Edit){sort, node, node->file, line, kept, (int)count});
}

void propose(Proposer *proposer, EditSort sort, const SyntaxNode *node, Bytes bytes,
             const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *with = format_kept(proposer, format, arguments);
    va_end(arguments);
    propose_splices(proposer, sort, node, SPLICES({bytes, with, 0}));
}

/* Whether the word is one of those that semicolons divide. */
static bool is_among(const char *words, const char *word)
{
    for (Str rest = str(words), each; str_split(&rest, ';', &each);)
        if (str_is(each, word))
            return true;
    return false;
}

enum { TIGHTEST = 100 };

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

/* Its outermost, or NULL. */
static const char *operator_of(const SyntaxNode *node)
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

/* The loosest operator that may stand in the node's place without brackets. */
static int binding_needed(Dialect dialect, const SyntaxNode *node)
{
    const SyntaxNode *parent = node->parent;

    if (node->place == PLACE_OBJECT || node->place == PLACE_CALLEE)
        return TIGHTEST;
    if (!operator_of(parent) || parent->kind == SYNTAX_LAMBDA)
        return 0;
    int binding = operator_binding(dialect, operator_of(parent));
    bool is_arithmetic =
        binding >= operator_binding(dialect, "<<") && strcmp(parent->name, "**") != 0;
    bool is_logical = binding <= operator_binding(dialect, "&&") && parent->kind == SYNTAX_BINARY;
    bool may_be_alike =
        node->place == PLACE_OPERAND || is_logical || (node->place == PLACE_LEFT && is_arithmetic);
    return binding + !may_be_alike;
}

void propose_expression(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                        const char *operator, const char * format, ...)
{
    Dialect dialect = proposer->tree->dialect;
    bool is_loose = operator_binding(dialect, operator) < binding_needed(dialect, node);
    va_list arguments;

    va_start(arguments, format);
    const char *with = format_kept(proposer, format, arguments);
    va_end(arguments);
    propose(proposer, sort, node, node->bytes, is_loose ? "(%s)" : "%s", with);
}

const char *proposer_indent(Proposer *proposer, const SyntaxNode *statement)
{
    Str before = tree_text(proposer->tree, statement->file, (Bytes){0, statement->bytes.first});
    size_t start = before.length;

    while (start && (before.data[start - 1] == ' ' || before.data[start - 1] == '\t'))
        start--;
    if (start && before.data[start - 1] != '\n')
        return NULL;
    return proposer_format(proposer, "%.*s", STR_ARGS(str_skip(before, start)));
}

/* What divides a new statement from one beside it. */
static const char *separator_beside(Proposer *proposer, const SyntaxNode *statement)
{
    const char *indent = proposer_indent(proposer, statement);
    Str text = buf_view(&proposer->tree->source->files.items[statement->file].text);

    if (!indent)
        return "; ";
    return proposer_format(proposer, "%s%s", str_contains(text, "\r\n") ? "\r\n" : "\n", indent);
}

void propose_statement(Proposer *proposer, EditSort sort, const SyntaxNode *beside, bool is_after,
                       const char *format, ...)
{
    int at = is_after ? beside->bytes.end : beside->bytes.first;
    const char *separator = is_python(proposer) ? separator_beside(proposer, beside) : " ";
    va_list arguments;

    va_start(arguments, format);
    const char *text = format_kept(proposer, format, arguments);
    va_end(arguments);
    bool needs_semicolon = !is_python(proposer) && !text_ends_with(text, "}");
    propose(proposer, sort, beside, (Bytes){at, at}, "%s%s%s%s", is_after ? separator : "", text,
            needs_semicolon ? ";" : "", is_after ? "" : separator);
}

const char *proposer_text(Proposer *proposer, const SyntaxNode *node)
{
    AUTO(Text) written = str_copy(tree_text(proposer->tree, node->file, node->bytes));
    Buf text = {0};

    if (!strchr(written, '\n') || (is_python(proposer) && !node_is_expression(node)))
        return proposer_format(proposer, "%s", written);
    for (const char *at = written; *at;) {
        bool is_comment = false;
        size_t prose = scan_prose(at, is_python(proposer) ? "#" : "//", &is_comment);
        bool is_gap = prose ? is_comment : is_space(*at) || (*at == '\\' && is_space(at[1]));
        if (!is_gap)
            buf_append(&text, (Str){at, MAX(prose, 1)});
        else if (text.length && text.data[text.length - 1] != ' ')
            buf_push(&text, ' ');
        at += MAX(prose, 1);
    }
    return arena_keep(&proposer->edits->arena, buf_take(&text));
}

const char *proposer_operand(Proposer *proposer, const SyntaxNode *node, const char *operator)
{
    Dialect dialect = proposer->tree->dialect;
    const char *text = proposer_text(proposer, node);
    int own = operator_binding(dialect, operator_of(node));

    return own < TIGHTEST && own <= operator_binding(dialect, operator)
               ? proposer_format(proposer, "(%s)", text)
               : text;
}

const char *proposer_word(const Proposer *proposer, const char *word)
{
    static const struct {
        const char *in_cpp, *in_c, *in_python;
    } words[] = {{"&&", "&&", "and"},
                 {"||", "||", "or"},
                 {"!", "!", "not "},
                 {"true", "1", "True"},
                 {"false", "0", "False"}};

    for (size_t i = 0; i < COUNT(words) && proposer->tree->dialect != DIALECT_CPP; i++)
        if (!strcmp(word, words[i].in_cpp))
            return is_python(proposer) ? words[i].in_python : words[i].in_c;
    return word;
}
