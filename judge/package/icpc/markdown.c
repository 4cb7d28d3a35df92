/* cmark-gfm knows no formulas, and would read their stars, bars and backslashes as Markdown. So
 * each is swapped for a numbered mark before parsing, and put back when the tree is written out. */
#include "package/icpc/markdown.h"

#include <cmark-gfm-core-extensions.h>

#define MARK "\xEE\x80\x80" /* U+E000, which is for private use. */

typedef struct {
    Strings formulas;
    Strings *images;
    Buf *latex;
} Converter;

void latex_escape(Buf *latex, Str text)
{
    static const char *const spellings[][2] = {
        {"\\", "\\textbackslash{}"},
        {"^", "\\textasciicircum{}"},
        {"~", "\\textasciitilde{}"},
        {"<", "\\textless{}"},
        {">", "\\textgreater{}"},
        {"|", "\\textbar{}"},
        {"×", "$\\times$"},
        {"≤", "$\\le$"},
        {"≥", "$\\ge$"},
        {"–", "--"},
        {"−", "$-$"},
        {"→", "$\\to$"},
        {"≠", "$\\ne$"},
    };

    while (text.length) {
        size_t i = 0;
        while (i < COUNT(spellings) && !str_take_prefix(&text, spellings[i][0]))
            i++;
        if (i < COUNT(spellings)) {
            buf_append(latex, str(spellings[i][1]));
            continue;
        }
        buf_printf(latex, "%s%c", strchr("#$%&_{}", text.data[0]) ? "\\" : "", text.data[0]);
        if (str_is(str_head(text, 2), "--")) /* TeX would make one dash of them. */
            buf_append(latex, str("{}"));
        text = str_skip(text, 1);
    }
}

/* The length of a span such as $x$ at the text's start, or 0. As in pandoc, no space may
 * touch a mark from inside and no digit may follow, which leaves "$5 or $6" alone. */
static size_t span_length(Str text, const char *mark)
{
    size_t width = strlen(mark);

    if (!str_take_prefix(&text, mark) || !text.length || (width == 1 && is_space(text.data[0])))
        return 0;
    const char *end = memmem(text.data, text.length, mark, width);
    size_t inner = end ? (size_t)(end - text.data) : 0;
    Str after = str_skip(text, MIN(inner + width, text.length));
    if (!inner || (width == 1 && is_space(end[-1])) || (after.length && is_digit(after.data[0])))
        return 0;
    Str formula = str_head(text, inner);
    return str_contains(formula, "`") || str_contains(formula, "\n\n") ? 0 : inner + 2 * width;
}

static void hide_formulas(Str text, Strings *formulas, Buf *hidden)
{
    while (text.length) {
        size_t length = MAX(span_length(text, "$$"), span_length(text, "$")),
               plain = text.data[0] == '\\' ? 2 : 1;
        if (str_is(str_head(text, strlen(MARK)), MARK))
            length = strlen(MARK);
        if (length) {
            buf_printf(hidden, MARK "%zu" MARK, formulas->count);
            PUSH(formulas, str_copy(str_head(text, length)));
        } else {
            buf_append(hidden, str_head(text, plain));
        }
        text = str_skip(text, length ? length : plain);
    }
}

/* Puts the formulas back. The two functions add those, and the text around them. */
static void add_text(const Converter *converter, const char *text, void (*add_prose)(Buf *, Str),
                     void (*add_formula)(Buf *, Str), Buf *out)
{
    for (const char *mark; (mark = strstr(text, MARK));) {
        char *end;
        size_t number = strtoul(mark + strlen(MARK), &end, 10);
        add_prose(out, (Str){text, (size_t)(mark - text)});
        if (number < converter->formulas.count && text_starts_with(end, MARK))
            add_formula(out, str(converter->formulas.items[number]));
        text = end + (text_starts_with(end, MARK) ? strlen(MARK) : 0);
    }
    add_prose(out, str(text));
}

/* What stands before and after each kind of node. Any other is just what it holds. */
static const char *const WRAPPINGS[][3] = {
    {"paragraph", "", "\n\n"},
    {"heading", "\\section*{", "}\n\n"},
    {"block_quote", "\\begin{quote}\n", "\\end{quote}\n\n"},
    {"item", "\\item\\relax ", ""},
    {"code_block", "\\begin{verbatim}\n", "\\end{verbatim}\n\n"},
    {"html_block", "", "\n"},
    {"thematic_break", "\\noindent\\hrulefill", "\n\n"},
    {"softbreak", "\n", ""},
    {"linebreak", "\\newline\n", ""},
    {"code", "\\texttt{", "}"},
    {"emph", "\\emph{", "}"},
    {"strong", "\\textbf{", "}"},
    {"strikethrough", "\\sout{", "}"},
    {"table_header", "", " \\\\\\hline\n"},
    {"table_row", "\\relax ", " \\\\\n"},
};

/* The opening of a node that depends on more than its kind. Returns the closing. */
static const char *open_node(Converter *converter, cmark_node *node, const char *kind)
{
    Buf *latex = converter->latex;
    AUTO(Buf) address = {0};

    if (cmark_node_get_url(node))
        add_text(converter, cmark_node_get_url(node), buf_append, buf_append, &address);
    if (!strcmp(kind, "image")) {
        strings_add(converter->images, buf_text(&address));
        buf_printf(latex, "\\includegraphics[width=0.6\\textwidth]{%s}", buf_text(&address));
    } else if (!strcmp(kind, "link")) {
        buf_append(latex, str("\\href{"));
        for (const char *at = buf_text(&address); *at; at++)
            buf_printf(latex, "%s%c", strchr("#%&{}\\", *at) ? "\\" : "", *at);
        buf_append(latex, str("}{"));
        return "}";
    } else if (cmark_node_get_list_type(node) == CMARK_ORDERED_LIST) {
        buf_append(latex, str("\\begin{enumerate}\n"));
        if (cmark_node_get_list_start(node) != 1)
            buf_printf(latex, "\\setcounter{\\csname @enumctr\\endcsname}{%d}\n",
                       cmark_node_get_list_start(node) - 1);
        return "\\end{enumerate}\n\n";
    } else if (!strcmp(kind, "list")) {
        buf_append(latex, str("\\begin{itemize}\n"));
        return "\\end{itemize}\n\n";
    } else if (!strcmp(kind, "table")) {
        const uint8_t *alignments = cmark_gfm_extensions_get_table_alignments(node);
        buf_append(latex, str("\\begin{tabular}{"));
        for (size_t i = 0; i < cmark_gfm_extensions_get_table_columns(node); i++)
            buf_push(latex, alignments[i] ? (char)alignments[i] : 'l');
        buf_append(latex, str("}\n"));
        return "\\end{tabular}\n\n";
    }
    return !strcmp(kind, "table_cell") && cmark_node_next(node) ? " & " : "";
}

/* Returns what must follow the node's children. */
static const char *enter_node(Converter *converter, cmark_node *node)
{
    const char *kind = cmark_node_get_type_string(node), *text = cmark_node_get_literal(node),
               *closing = open_node(converter, node, kind);
    bool is_verbatim = !strcmp(kind, "code_block");

    for (size_t i = 0; i < COUNT(WRAPPINGS); i++) {
        if (!strcmp(kind, WRAPPINGS[i][0])) {
            buf_append(converter->latex, str(WRAPPINGS[i][1]));
            closing = WRAPPINGS[i][2];
        }
    }
    if (text && !(text_starts_with(kind, "html") && text_starts_with(text, "<!--")))
        add_text(converter, text, is_verbatim ? buf_append : latex_escape,
                 !strcmp(kind, "code") ? latex_escape : buf_append, converter->latex);
    return closing;
}

/* Without recursion, because Markdown may nest without limit. */
static void write_tree(Converter *converter, cmark_node *node)
{
    while (node) {
        cmark_node_set_user_data(node, (void *)enter_node(converter, node));
        cmark_node *next =
            cmark_node_get_type(node) == CMARK_NODE_IMAGE ? NULL : cmark_node_first_child(node);
        for (; node && !next; node = cmark_node_parent(node)) {
            buf_append(converter->latex, str(cmark_node_get_user_data(node)));
            next = cmark_node_next(node);
        }
        node = next;
    }
}

void markdown_to_latex(Str markdown, Buf *latex, Strings *images)
{
    Converter converter = {.images = images, .latex = latex};
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);
    AUTO(Text) raw = str_copy(markdown);
    AUTO(Text) text = text_replace(raw, "\r\n", "\n");
    AUTO(Buf) hidden = {0};

    hide_formulas(str(text), &converter.formulas, &hidden);
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("strikethrough"));
    cmark_parser_feed(parser, buf_text(&hidden), hidden.length);
    cmark_node *root = cmark_parser_finish(parser);
    write_tree(&converter, root);
    cmark_node_free(root);
    cmark_parser_free(parser);
    strings_free(&converter.formulas);
}
