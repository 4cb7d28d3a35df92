/* Markdown becomes HTML, and is read as that. cmark-gfm knows no formulas, so their punctuation is
 * hidden from it: each sign is swapped for a character of the private use area, and back. A wrong
 * guess about what is a formula therefore changes no text. */
#include "statement/page/markdown.h"

#include "statement/page/html.h"
#include "statement/page/notation.h"

#include <cmark-gfm-core-extensions.h>
#include <libxml/HTMLparser.h>

#define SIGNS "\\*_<>[]|~#+-=!$"
/* The first two bytes of U+F8C0 and on. The third says which sign it is. */
#define HIDDEN "\xEF\xA3"

enum { MOST_IMAGES = 1000, MOST_CELLS = 200000 };

/* The length of the run of backquotes or tildes with which a line opens or closes a fence, or 0. */
static size_t fence_length(Str line)
{
    size_t length = 0;

    line = str_trim(line);
    while (length < line.length && line.data[length] == line.data[0])
        length++;
    if (length < 3 || (line.data[0] != '`' && line.data[0] != '~') ||
        memchr(line.data + length, line.data[0], line.length - length))
        return 0;
    return length;
}

bool markdown_has_structure(Str text)
{
    for (Str line; str_split(&text, '\n', &line);) {
        Str rest = line;

        while (str_take_prefix(&rest, "#")) {
        }
        if (rest.length < line.length && str_take_prefix(&rest, " ") && rest.length > 2 &&
            is_word_letter(rest.data[0]) && rest.data[1] != ' ')
            return true;
        if (str_take_prefix(&line, "```") || (str_take_prefix(&line, "**") && line.length > 4 &&
                                              line.data[0] >= 'A' && str_contains(line, "**")))
            return true;
    }
    return false;
}

static void hide(Buf *out, Str text)
{
    for (size_t i = 0; i < text.length; i++) {
        const char *sign = strchr(SIGNS, text.data[i]);

        if (sign)
            buf_printf(out, HIDDEN "%c", 0x80 + (int)(sign - SIGNS));
        else
            buf_push(out, text.data[i]);
    }
}

/* Converters from HTML escape the formulas too: $a\_i \\le 5$. */
static void hide_formula(Buf *out, Str formula)
{
    bool has_text = str_contains(formula, "\\text") || str_contains(formula, "\\math") ||
                    str_contains(formula, "\\rm") || str_contains(formula, "\\operatorname");
    bool has_rows = str_contains(formula, "\\begin") || str_contains(formula, "\\substack");

    for (size_t i = 0; i < formula.length; i++) {
        const char *at = formula.data + i;
        bool is_escape = at[0] == '\\' && i + 2 < formula.length &&
                         ((at[1] == '_' && !has_text && i > 1) || at[1] == '*' ||
                          (at[1] == '\\' && at[2] >= 'a' && !has_rows));

        i += is_escape;
        hide(out, (Str){formula.data + i, 1});
    }
}

/* Whether what stands between two signs is a formula, and not markup between two stray ones. */
static bool is_formula(Str whole, Str tex)
{
    static const char *const markup[] = {"`", "</", "<br", "\n\n", "\n>", "\n#", "\n|"};

    for (size_t i = 0; i < COUNT(markup); i++)
        if (str_contains(tex, markup[i]))
            return false;
    if (whole.data[1] == '[')
        return str_contains(tex, "\\") || str_contains(tex, "^") || is_space(tex.data[0]);
    return whole.data[1] == '$' || !(str_contains(tex, "\n- ") || str_contains(tex, "\n* "));
}

/* The length of the formula between tildes, as in ~a_i~, that the text starts with, or 0. */
static size_t tilde_formula_length(Str text, char before)
{
    size_t end = 1;

    if (text.data[0] != '~' || before == '~' || is_word_letter(before))
        return 0;
    while (end < text.length && !strchr("~\n$`", text.data[end]))
        end++;
    if (end == 1 || end == text.length || text.data[end] != '~' || is_space(text.data[1]) ||
        is_space(text.data[end - 1]))
        return 0;
    return end + 1;
}

/* Undoes the damage of converters from HTML at the start of the text, and says if there was any. */
static bool mend(Buf *out, Str *text, char before, bool is_code)
{
    static const char *const twice_escaped[][2] = {
        {"&amp;lt;", "<"}, {"&amp;gt;", ">"}, {"&amp;amp;", "&"}};

    for (size_t i = 0; is_code && i < COUNT(twice_escaped); i++) {
        if (str_take_prefix(text, twice_escaped[i][0])) {
            buf_append(out, str(twice_escaped[i][1]));
            return true;
        }
    }
    /* An inner list that starts in the line of the outer item. */
    if (is_code || is_space(before) || before == '-' || !str_take_prefix(text, "-   "))
        return false;
    buf_append(out, str("\n-   "));
    return true;
}

static void hide_in_prose(Buf *out, Str text)
{
    bool is_code = false;

    for (char before = ' '; text.length;) {
        Str tex = {0};
        char letter = text.data[0], next = text.length > 1 ? text.data[1] : ' ';
        size_t length = is_code ? 0 : formula_length(text, &tex);

        if (length && is_formula(str_head(text, length), tex)) {
            hide_formula(out, str_head(text, length));
        } else if (!is_code && (length = tilde_formula_length(text, before))) {
            hide(out, str("$"));
            hide(out, (Str){text.data + 1, length - 2});
            hide(out, str("$"));
        } else if (mend(out, &text, before, is_code)) {
            length = 0;
        } else if (letter == '\\' && !is_code) {
            length = 2;
            (next == '$' ? hide : buf_append)(out, str_head(text, length));
        } else {
            /* The stars of 2*n*m are no emphasis. */
            bool is_product = letter == '*' && is_word_letter(before) && is_word_letter(next);
            length = 1;
            (is_product ? hide : buf_append)(out, str_head(text, length));
            is_code = letter == '`' ? !is_code : is_code && letter != '\n';
        }
        text = str_skip(text, length);
        before = letter;
    }
}

static void hide_formulas(Buf *out, Str text)
{
    const char *prose = text.data;
    size_t open_fence = 0;
    char fence_letter = 0;

    for (Str rest = text, line; str_split(&rest, '\n', &line);) {
        size_t fence = fence_length(line);
        Str bare = str_trim(line);

        if (!open_fence && !fence)
            continue;
        if (!open_fence) {
            hide_in_prose(out, (Str){prose, (size_t)(line.data - prose)});
            open_fence = fence;
            fence_letter = bare.data[0];
        } else if (fence >= open_fence && fence == bare.length && bare.data[0] == fence_letter) {
            open_fence = 0;
        }
        buf_append(out, line);
        buf_push(out, '\n');
        prose = MIN(line.data + line.length + 1, text.data + text.length);
    }
    hide_in_prose(out, str_skip(text, (size_t)(prose - text.data)));
}

static void reveal(Buf *out, Str html)
{
    while (html.length) {
        Str after = html;

        if (str_take_prefix(&after, HIDDEN) && after.length &&
            (size_t)(after.data[0] & 0x3F) < strlen(SIGNS)) {
            buf_printf(out, "&#%d;", SIGNS[after.data[0] & 0x3F]);
            html = str_skip(after, 1);
        } else {
            buf_push(out, html.data[0]);
            html = str_skip(html, 1);
        }
    }
}

/* In "1<n and m>2" there is no tag. */
static bool is_false_tag(const char *tag)
{
    size_t length = 0;

    if (!is_word_letter(tag[1]))
        return false;
    while (is_word_letter(tag[1 + length]))
        length++;
    AUTO(Text) name = str_copy((Str){tag + 1, length});
    if (tag[1 + length] == ' ' && is_word_letter(tag[2 + length]))
        return !strchr(tag, '=');
    return length == 1 && !htmlTagLookup((const xmlChar *)name);
}

/* Whether the text of a fence has entities or tags, and no other sign that HTML would escape. */
static bool holds_html(const char *text)
{
    static const char *const starts[] = {"&lt;",        "&gt;",   "&amp;",        "&quot;",
                                         "&nbsp;",      "&#",     "<span class=", "</span>",
                                         "<div class=", "</div>", "<br"};
    const char *first = strpbrk(text, "<&");

    for (const char *at = first; at; at = strpbrk(at + 1, "<&")) {
        size_t i = 0;
        while (i < COUNT(starts) && strncmp(at, starts[i], strlen(starts[i])) != 0)
            i++;
        if (i == COUNT(starts))
            return false;
    }
    return first != NULL;
}

/* A converter that left the paragraphs as HTML has left the samples so too. */
static void unwrap_html_fences(cmark_node *document)
{
    bool is_html = false;

    for (cmark_node *node = cmark_node_first_child(document); node; node = cmark_node_next(node)) {
        const char *text = cmark_node_get_literal(node), *info = cmark_node_get_fence_info(node);

        if (cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK)
            is_html |= strstr(text, "</p>") != NULL;
        if (!is_html || !info || !holds_html(text))
            continue;
        AUTO(Text) html = text_format("<pre><code class=language-%.*s>%s</code></pre>",
                                      (int)strspn(info, "abcdefghijklmnopqrstuvwxyz"), info, text);
        cmark_node *block = cmark_node_new(CMARK_NODE_HTML_BLOCK);
        cmark_node_set_literal(block, html);
        cmark_node_replace(node, block);
        cmark_node_free(node);
        node = block;
    }
}

static void escape_false_tags(cmark_node *document)
{
    cmark_iter *iterator = cmark_iter_new(document);

    while (cmark_iter_next(iterator) != CMARK_EVENT_DONE) {
        cmark_node *node = cmark_iter_get_node(iterator);

        if (cmark_node_get_type(node) == CMARK_NODE_HTML_INLINE &&
            is_false_tag(cmark_node_get_literal(node))) {
            AUTO(Text) text = text_replace(cmark_node_get_literal(node), "<", "&lt;");
            cmark_node_set_literal(node, text);
        }
    }
    cmark_iter_free(iterator);
}

/* cmark-gfm takes quadratic time for very many images, and it fills up each row of a table. */
static bool is_too_costly(Str text)
{
    size_t images = 0, lines = 0, widest = 0, bars = 0;

    for (size_t i = 0; i < text.length; i++) {
        images += i && text.data[i] == '[' && text.data[i - 1] == '!';
        bars = text.data[i] == '\n' ? 0 : bars + (text.data[i] == '|');
        widest = MAX(widest, bars);
        lines += text.data[i] == '\n';
    }
    return images > MOST_IMAGES || widest * lines > MOST_CELLS;
}

bool markdown_blocks(Str text, Arena *arena, Blocks *blocks, Blocks *surroundings, Error *err)
{
    AUTO(Buf) hidden = {0};
    AUTO(Buf) html = {0};

    hide_formulas(&hidden, text);
    if (is_too_costly(buf_view(&hidden)))
        return error_usage(err, "it has too many images or too large a table for a statement");
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser, buf_text(&hidden), hidden.length);
    cmark_node *document = cmark_parser_finish(parser);
    escape_false_tags(document);
    unwrap_html_fences(document);
    AUTO(Text) rendered = cmark_render_html(document, CMARK_OPT_UNSAFE, NULL);
    cmark_node_free(document);
    cmark_parser_free(parser);
    buf_append(&html, str("<body>"));
    reveal(&html, str(rendered));
    return html_blocks(buf_view(&html), arena, blocks, surroundings, err);
}
