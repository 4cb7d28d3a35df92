#include "statement/page/html_walk.h"

#include "statement/page/flow.h"
#include "statement/page/headings.h"
#include "statement/page/html_formulas.h"
#include "statement/page/notation.h"

#define BLOCK_TAGS                                                                               \
    "p div section article main header body center li dd dt dl ul ol table tr td th caption hr " \
    "pre blockquote figure figcaption details summary fieldset legend h1 h2 h3 h4 h5 h6"
#define IGNORED_TAGS \
    "title script style noscript template button select svg iframe rt rp s del strike"
#define IGNORED_NAMES                                                                         \
    "btn btn-copy div-btn-copy input-output-copier copy-button btn-clipboard material-icons " \
    "sr-only MathJax_Message epigraph tex-font-style-striked input-file output-file illustration"
#define MARGIN_TAGS "nav footer aside"
#define MARGIN_NAMES "navbar nav sidebar footer modal"
#define HEADING_NAMES "section-title tex-font-style-section h2 panel_title pst"

/* Elements that are a section, whether or not they have its heading. */
static const char *const SECTION_NAMES[][2] = {{"input-specification", "Input"},
                                               {"output-specification", "Output"},
                                               {"sample-test sample-tests", "Examples"}};

typedef struct {
    Flow flow;
    HtmlView view;
    bool has_english_part;
    bool is_gathering; /* All goes into one block. */
    bool is_preformatted, is_literal;
} Walker;

static void walk(Walker *walker, const xmlNode *node);

static void walk_children(Walker *walker, const xmlNode *node)
{
    for (const xmlNode *child = node->children; child; child = child->next)
        walk(walker, child);
}

static void gather(Walker *walker, const xmlNode *node)
{
    walker->is_gathering = true;
    walk_children(walker, node);
    walker->is_gathering = false;
}

static void end_block(Walker *walker)
{
    Buf *text = &walker->flow.text;

    if (!walker->is_gathering)
        flow_end_paragraph(&walker->flow);
    else if (last_letter(buf_view(text)) != '\n' && last_letter(buf_view(text)) != FORCED_BREAK)
        buf_push(text, FORCED_BREAK);
}

static void add_text(Walker *walker, const xmlNode *node)
{
    const char *text = (const char *)node->content;

    /* One break, written twice. */
    if (text && text[0] == '\n' && last_letter(buf_view(&walker->flow.text)) == FORCED_BREAK)
        text++;
    add_visible_text(&walker->flow.text, text);
}

static void end_formula(Buf *text, Str tex)
{
    for (size_t i = 0; i < tex.length; i++)
        buf_push(text, tex.data[i] == '\n' ? ' ' : tex.data[i]);
    buf_push(text, MARK_FORMULA);
}

static void add_marked_formula(Walker *walker, Str tex)
{
    buf_push(&walker->flow.text, MARK_FORMULA);
    end_formula(&walker->flow.text, tex);
}

/* A raised or lowered part makes a formula of the word before it. */
static void add_script(Walker *walker, const xmlNode *node)
{
    Buf *text = &walker->flow.text;
    AUTO(Buf) script = {0};
    size_t start = text->length;

    html_add_tex(node, &script);
    if (script.length == 5 && strstr("^{th}^{st}^{nd}^{rd}", script.data)) {
        buf_printf(text, "-%.2s", script.data + 2);
        return;
    }
    if (script.length == 3)
        return;
    if (last_letter(buf_view(text)) == MARK_FORMULA) {
        buf_resize(text, start - 1);
        end_formula(text, buf_view(&script));
        return;
    }
    while (start && is_word_letter(text->data[start - 1]))
        start--;
    AUTO(Text) tex = text_format("%s%s", buf_text(text) + start, buf_text(&script));
    buf_resize(text, start);
    add_marked_formula(walker, str(tex));
}

/* Pages without TeX set their names in bold or italics. */
static bool is_emphasised_name(const xmlNode *node)
{
    const xmlNode *text = node->children;

    if (!element_is(node, "i b em strong") || !text || text->type != XML_TEXT_NODE ||
        !text->content || (text->next && !element_is(text->next, "sub")))
        return false;
    int letter = text->content[0] | 32;
    return letter >= 'a' && letter <= 'z' && !text->content[1];
}

/* Such as the first letter of a word. */
static bool touches_word(const Walker *walker, const xmlNode *node)
{
    const xmlNode *next = node->next;
    const char *after =
        next && next->type == XML_TEXT_NODE && next->content ? (const char *)next->content : "";
    char before = last_letter(buf_view(&walker->flow.text));

    return (is_word_letter(before) && !is_digit(before)) ||
           (is_word_letter(after[0]) && !text_starts_with(after, "th "));
}

static void add_literal(Walker *walker, const xmlNode *node)
{
    Buf *text = &walker->flow.text;
    bool was_gathering = walker->is_gathering;
    size_t start = text->length;

    buf_push(text, MARK_LITERAL);
    walker->is_literal = walker->is_gathering = true;
    walk_children(walker, node);
    walker->is_literal = false;
    walker->is_gathering = was_gathering;
    for (size_t i = start; i < text->length; i++)
        if (is_space(text->data[i]) && !walker->flow.expects_sample)
            text->data[i] = ' ';
    buf_push(text, MARK_LITERAL);
}

static void add_lines(Walker *walker, const xmlNode *node, bool is_preformatted)
{
    flow_end_paragraph(&walker->flow);
    walker->is_preformatted = is_preformatted;
    gather(walker, node);
    walker->is_preformatted = false;
    flow_end_lines(&walker->flow, is_preformatted);
}

/* A fence such as ```input1 says what it holds. */
static void add_preformatted(Walker *walker, const xmlNode *node)
{
    Str label = str(node->children ? element_attribute(node->children, "class") : "");

    if (str_take_prefix(&label, "language-")) {
        HeadingKind kind = heading_kind(label);
        if (heading_is_of_input(kind) || heading_is_of_output(kind))
            flow_add_heading(&walker->flow,
                             heading_is_of_input(kind) ? "Sample input" : "Sample output");
    }
    add_lines(walker, node, true);
}

static bool is_format_quotation(const xmlNode *node)
{
    AUTO(Buf) text = {0};

    if (!element_is(node, "blockquote") || element_is(node->parent, "blockquote") ||
        element_find(node, "pre ul ol table h1 h2 h3 h4 h5 h6"))
        return false;
    node_add_text(&text, node);
    return !has_sentence(buf_view(&text));
}

static HeadingKind kind_of_cell(const xmlNode *cell)
{
    AUTO(Buf) text = {0};

    node_add_text(&text, cell);
    Str name = str_trim(buf_view(&text));
    if (name.length < 30 &&
        (text_ends_with(buf_text(&text), ".in") || str_contains(name, "input.txt")))
        return HEADING_INPUT;
    if (name.length < 30 &&
        (text_ends_with(buf_text(&text), ".out") || str_contains(name, "output.txt")))
        return HEADING_OUTPUT;
    return heading_kind(name);
}

typedef struct {
    int input, output; /* Or NONE. */
} SampleColumns;

static SampleColumns sample_columns(const xmlNode *row)
{
    SampleColumns columns = {NONE, NONE};
    int column = 0;

    for (const xmlNode *cell = row->children; cell; cell = cell->next) {
        if (!element_is(cell, "td th"))
            continue;
        HeadingKind kind = element_find(cell, "table") ? HEADING_UNKNOWN : kind_of_cell(cell);
        if (heading_is_of_input(kind))
            columns.input = column;
        if (heading_is_of_output(kind))
            columns.output = column;
        column++;
    }
    return columns;
}

static void add_sample_row(Walker *walker, const xmlNode *row, SampleColumns columns)
{
    int column = 0;

    for (const xmlNode *cell = row->children; cell; cell = cell->next) {
        if (!element_is(cell, "td th"))
            continue;
        if (column == columns.input || column == columns.output) {
            const xmlNode *lines = element_find(cell, "pre");
            flow_add_heading(&walker->flow,
                             column == columns.input ? "Sample input" : "Sample output");
            add_lines(walker, lines ? lines : cell, lines != NULL);
        }
        column++;
    }
}

static void add_row(Walker *walker, const xmlNode *row)
{
    /* A table that only arranges the page. */
    if (element_find(row, "table pre h1 h2 h3 h4 h5 h6 ul ol p br")) {
        walk(walker, row);
        return;
    }
    for (const xmlNode *cell = row->children; cell; cell = cell->next) {
        if (!element_is(cell, "td th"))
            continue;
        if (walker->flow.text.length)
            buf_append(&walker->flow.text, str(" | "));
        gather(walker, cell);
    }
    flow_end_row(&walker->flow);
}

static void add_table(Walker *walker, const xmlNode *table)
{
    SampleColumns columns = {NONE, NONE};

    for (const xmlNode *node = table; node;) {
        bool has_rows = node == table || element_is(node, "thead tbody tfoot");

        flow_end_paragraph(&walker->flow);
        if (element_is(node, "tr")) {
            SampleColumns named = sample_columns(node);
            if (named.input != NONE && named.output != NONE)
                columns = named;
            else if (columns.input != NONE)
                add_sample_row(walker, node, columns);
            else
                add_row(walker, node);
        } else if (!has_rows) {
            walk(walker, node);
        }
        node = node_after(node, table, has_rows);
    }
}

static bool is_ignored(const Walker *walker, const xmlNode *node)
{
    if (walker->view == HTML_CONTENT &&
        (element_is(node, MARGIN_TAGS) || element_is_called(node, MARGIN_NAMES)))
        return true;
    return element_is(node, IGNORED_TAGS) || element_is_called(node, IGNORED_NAMES) ||
           (walker->has_english_part && element_is_called(node, "lang-ja"));
}

static bool is_heading(const xmlNode *node)
{
    return element_is(node, "h1 h2 h3 h4 h5 h6") || element_is_called(node, HEADING_NAMES) ||
           (element_is(node, "div") && element_is_called(node, "title"));
}

static void add_container(Walker *walker, const xmlNode *node)
{
    bool is_list = element_is(node, "ul ol"), is_section = false;

    flow_end_paragraph(&walker->flow);
    for (size_t i = 0; i < COUNT(SECTION_NAMES); i++) {
        if (element_is_called(node, SECTION_NAMES[i][0])) {
            flow_add_heading(&walker->flow, SECTION_NAMES[i][1]);
            is_section = true;
        }
    }
    walker->flow.depth += is_list;
    walk_children(walker, node);
    flow_end_paragraph(&walker->flow);
    walker->flow.depth -= is_list;
    if (is_section)
        flow_add_heading(&walker->flow, "Notes");
}

static void add_block_element(Walker *walker, const xmlNode *node)
{
    if (walker->is_gathering) {
        end_block(walker);
        size_t before = walker->flow.text.length;
        walk_children(walker, node);
        if (before == walker->flow.text.length && element_is_called(node, "test-example-line"))
            buf_push(&walker->flow.text, FORCED_BREAK);
        end_block(walker);
    } else if (is_heading(node)) {
        flow_end_paragraph(&walker->flow);
        gather(walker, node);
        flow_end_heading(&walker->flow);
    } else if (element_is(node, "pre")) {
        add_preformatted(walker, node);
    } else if (is_format_quotation(node)) {
        add_lines(walker, node, false);
    } else if (element_is(node, "table")) {
        add_table(walker, node);
    } else if (element_is_called(node, "property-title")) {
        walk_children(walker, node);
        buf_push(&walker->flow.text, ' ');
    } else {
        add_container(walker, node);
    }
}

/* The parser's limit on nesting bounds the recursion. */
static void walk(Walker *walker, const xmlNode *node)
{
    AUTO(Buf) tex = {0};

    if (node->type == XML_TEXT_NODE)
        add_text(walker, node);
    if (node->type != XML_ELEMENT_NODE)
        return;
    if (html_formula(node, &tex)) {
        if (tex.length)
            add_marked_formula(walker, buf_view(&tex));
    } else if (is_ignored(walker, node)) {
        return;
    } else if (element_is(node, "br")) {
        buf_push(&walker->flow.text, FORCED_BREAK);
    } else if (is_emphasised_name(node) && !touches_word(walker, node) && !walker->is_literal &&
               !walker->is_preformatted) {
        html_add_tex(node, &tex);
        add_marked_formula(walker, buf_view(&tex));
    } else if (element_is(node, "sub sup")) {
        add_script(walker, node);
    } else if (element_is(node, BLOCK_TAGS) || is_heading(node)) {
        add_block_element(walker, node);
    } else if ((element_is(node, "code tt kbd samp") ||
                element_is_called(node, "tex-font-style-tt ttfamily")) &&
               !walker->is_preformatted && !walker->is_literal && !element_find(node, "pre")) {
        add_literal(walker, node);
    } else {
        walk_children(walker, node);
    }
}

void html_walk(const xmlNode *root, HtmlView view, Arena *arena, Blocks *blocks)
{
    Walker walker = {.flow = {.arena = arena, .blocks = blocks}, .view = view};

    for (const xmlNode *node = root; (node = node_after(node, root, true));)
        walker.has_english_part |= element_is_called(node, "lang-en");
    if (element_is(root, "title")) {
        gather(&walker, root);
        flow_end_heading(&walker.flow);
    } else {
        walk_children(&walker, root);
    }
    flow_finish(&walker.flow);
}
