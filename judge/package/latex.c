#include "base/text.h"

void latex_escape(Str text, Buf *latex)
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
        text = str_skip(text, 1);
    }
}

/* The length of a span such as $x$ or *x* at the text's start, or 0. As in pandoc, no space may
 * touch a mark from inside and no digit may follow, which leaves "$5 or $6" and "a * b" alone. */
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
    return inner + 2 * width;
}

static size_t formula_length(Str text)
{
    return MAX(span_length(text, "$$"), span_length(text, "$"));
}

/* Formulas pass through as they are. */
static void add_prose(Str text, Buf *latex)
{
    while (text.length) {
        size_t formula = formula_length(text), plain = !formula;
        while (plain && plain < text.length && text.data[plain] != '$')
            plain++;
        buf_append(latex, str_head(text, formula));
        latex_escape(str_head(text, plain), latex);
        text = str_skip(text, formula + plain);
    }
}

static bool take_span(Str *text, Buf *latex)
{
    size_t formula = formula_length(*text), emphasis = span_length(*text, "*");

    if (!formula && (!emphasis || str_contains(str_head(*text, emphasis), "`")))
        return false;
    buf_append(latex, formula ? str_head(*text, formula) : str("\\emph{"));
    if (emphasis) {
        add_prose((Str){text->data + 1, emphasis - 2}, latex);
        buf_push(latex, '}');
    }
    *text = str_skip(*text, formula + emphasis);
    return true;
}

/* Takes further lines of the paragraph while a formula goes on in them. */
static void join_formula(Str *line, Str *rest)
{
    const char *gap =
        rest->length ? memmem(rest->data - 1, rest->length + 1, "\n\n", 2) : rest->data;
    const char *end = gap ? gap : rest->data + rest->length;

    for (size_t at = 0; at < line->length && rest->length; at++) {
        at += MAX(formula_length((Str){line->data + at, (size_t)(end - line->data) - at}), 1) - 1;
        for (Str next; at >= line->length && str_split(rest, '\n', &next);)
            line->length = (size_t)(next.data - line->data) + next.length;
    }
}

/* Code and bold may go on over a line's end, so what is open lives in `open`. */
static void add_inline(Str text, const char **open, Buf *latex)
{
    while (text.length) {
        bool in_code = *open && **open == '`';
        if (!in_code && take_span(&text, latex))
            continue;
        const char *mark = str_take_prefix(&text, "`")                ? "`"
                           : !in_code && str_take_prefix(&text, "**") ? "**"
                                                                      : NULL;
        size_t plain = 0;
        while (!mark && plain < text.length && (!plain || !strchr("`*$", text.data[plain])))
            plain++;
        latex_escape(str_head(text, plain), latex);
        text = str_skip(text, plain);
        if (mark && (!*open || !strcmp(*open, mark))) {
            buf_append(latex, str(*open ? "}" : *mark == '`' ? "\\texttt{" : "\\textbf{"));
            *open = *open ? NULL : mark;
        }
    }
}

static void add_table_row(Str line, const char **open, Buf *latex)
{
    const char *separator = "";

    if (str_contains(line, "---"))
        return;
    for (Str rest = str_skip(str_trim(line), 1), cell; str_split(&rest, '|', &cell);
         separator = " & ") {
        buf_append(latex, str(separator));
        add_inline(str_trim(cell), open, latex);
    }
    buf_append(latex, str(" \\\\\n"));
}

static void switch_block(const char **block, const char *wanted, Str line, Buf *latex)
{
    if (str_equal(str(*block), str(wanted)))
        return;
    if (*block)
        buf_printf(latex, "\\end{%s}\n", *block);
    *block = wanted;
    if (!wanted)
        return;
    bool is_table = !strcmp(wanted, "tabular");
    buf_printf(latex, "\\begin{%s}%s", wanted, is_table ? "{" : "");
    for (size_t i = 1; is_table && i < line.length; i++)
        buf_append(latex, str(line.data[i] == '|' ? "l" : ""));
    buf_append(latex, str(is_table ? "}\n" : "\n"));
}

void markdown_to_latex(Str markdown, Buf *latex)
{
    const char *block = NULL, *open = NULL;

    for (Str line; str_split(&markdown, '\n', &line);) {
        bool verbatim = str_is(str(block), "verbatim"), listing = str_is(str(block), "itemize");
        bool formula = str_is(str(block), "displaymath");
        Str text = line;
        if (!verbatim && str_is(str_trim(line), "$$")) {
            switch_block(&block, formula ? NULL : "displaymath", line, latex);
        } else if (str_take_prefix(&text, "```")) {
            switch_block(&block, verbatim ? NULL : "verbatim", line, latex);
        } else if (verbatim || formula) {
            buf_printf(latex, "%.*s\n", STR_ARGS(line));
        } else if (str_take_prefix(&text, "|")) {
            switch_block(&block, "tabular", line, latex);
            add_table_row(line, &open, latex);
        } else {
            join_formula(&text, &markdown);
            bool is_item = str_take_prefix(&text, "- ") || str_take_prefix(&text, "* "),
                 is_heading = false;
            switch_block(&block,
                         is_item || (listing && str_take_prefix(&text, "  ")) ? "itemize" : NULL,
                         line, latex);
            while (!is_item && str_take_prefix(&text, "#"))
                is_heading = true;
            buf_append(latex, str(is_item                          ? "\\item "
                                  : is_heading                     ? "\\section*{"
                                  : open && !str_trim(text).length ? "}"
                                                                   : ""));
            open = str_trim(text).length ? open : NULL;
            add_inline(str_trim(text), &open, latex);
            buf_append(latex, str(is_heading ? "}\n" : "\n"));
        }
    }
    buf_append(latex, str(open ? "}\n" : ""));
    switch_block(&block, NULL, markdown, latex);
}
