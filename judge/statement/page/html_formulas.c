#include "statement/page/html_formulas.h"

#include "statement/page/notation.h"

#define IMAGE "\\image "
#define DRAWINGS                                                                            \
    "MathJax MathJax_Display MathJax_SVG MathJax_SVG_Display MathJax_CHTML MathJax_MathML " \
    "MathJax_Preview MJXc-display mjx-chtml katex katex-display mwe-math-element"

enum { LONGEST_MATHML = 4000 };

/* What stands before, between and after the children. */
static const struct {
    const char *tags, *parts[4];
} STRUCTURES[] = {
    {"msub munder", {"", "_{", "}"}},
    {"msup mover", {"", "^{", "}"}},
    {"msubsup munderover", {"", "_{", "}^{", "}"}},
    {"mfrac", {"\\frac{", "}{", "}"}},
    {"mroot", {"\\root{", "}{", "}"}},
};

static const struct {
    const char *tags, *before, *after;
} WRAPPERS[] = {
    {"sub", "_{", "}"},    {"sup", "^{", "}"},     {"msqrt", "\\sqrt{", "}"},
    {"mfenced", "(", ")"}, {"mspace br", " ", ""}, {"mtext", "\\text{", "}"},
    {"mtd", "", " "},      {"mtr", "", "\\\\"},
};

/* Appends the TeX without any signs around it. */
static void add_source(Buf *tex, Str source)
{
    Str inside = {0};

    source = str_trim(source);
    buf_append(tex, formula_length(source, &inside) == source.length ? inside : source);
}

static void add_image(const xmlNode *image, Buf *tex)
{
    AUTO(Buf) alt = {0};

    add_visible_text(&alt, element_attribute(image, "alt"));
    if (strpbrk(buf_text(&alt), "\\^=<≤$") || alt.length == 1 ||
        (alt.length && element_is_called(image, "tex latex math")))
        add_source(tex, buf_view(&alt));
    else
        buf_append(tex, str(IMAGE));
}

static void add_symbol(const xmlNode *node, Buf *tex)
{
    AUTO(Buf) symbol = {0};

    node_add_text(&symbol, node);
    if (symbol.length == 1 && strchr("{}%#$&_", symbol.data[0]))
        buf_printf(tex, "\\%s", symbol.data);
    else if (symbol.length > 1 && is_word_letter(symbol.data[0]))
        buf_printf(tex, element_is(node, "mo") ? " \\%s " : "\\mathrm{%s}", symbol.data);
    else
        buf_append(tex, buf_view(&symbol));
}

static bool add_structure(const xmlNode *node, Buf *tex)
{
    for (size_t i = 0; i < COUNT(STRUCTURES); i++) {
        const char *const *parts = STRUCTURES[i].parts;
        size_t count = 0;

        if (!element_is(node, STRUCTURES[i].tags))
            continue;
        buf_append(tex, str(parts[0]));
        for (const xmlNode *child = node->children; child; child = child->next) {
            if (child->type != XML_ELEMENT_NODE)
                continue;
            html_add_tex(child, tex);
            if (++count < COUNT(STRUCTURES[i].parts))
                buf_append(tex, str(parts[count]));
        }
        return true;
    }
    return false;
}

/* The parser's limit on nesting bounds the recursion. */
void html_add_tex(const xmlNode *node, Buf *tex)
{
    const char *after = "";

    if (node->type == XML_TEXT_NODE)
        node_add_text(tex, node);
    if (node->type != XML_ELEMENT_NODE || element_is(node, "annotation annotation-xml mphantom") ||
        add_structure(node, tex))
        return;
    if (element_is(node, "img"))
        add_image(node, tex);
    if (element_is(node, "mi mo")) {
        add_symbol(node, tex);
        return;
    }
    for (size_t i = 0; i < COUNT(WRAPPERS); i++) {
        if (element_is(node, WRAPPERS[i].tags)) {
            buf_append(tex, str(WRAPPERS[i].before));
            after = WRAPPERS[i].after;
        }
    }
    for (const xmlNode *child = node->children; child; child = child->next)
        html_add_tex(child, tex);
    buf_append(tex, str(after));
}

static bool is_tex_script(const xmlNode *node)
{
    return element_is(node, "script") &&
           text_starts_with(element_attribute(node, "type"), "math/tex");
}

/* MathJax 2 leaves a preview, the drawing and then the source. */
static bool source_follows(const xmlNode *node)
{
    for (int steps = 0; steps < 4 && (node = node->next); steps++) {
        if (is_tex_script(node))
            return true;
        if (!xmlIsBlankNode(node) && !element_is_called(node, DRAWINGS))
            break;
    }
    return false;
}

static void add_mathml(const char *source, Buf *tex)
{
    xmlDoc *document = htmlReadMemory(source, (int)strlen(source), NULL, "UTF-8", HTML_OPTIONS);
    const xmlNode *root = xmlDocGetRootElement(document);

    if (root)
        html_add_tex(root, tex);
    xmlFreeDoc(document);
}

static void add_drawing(const xmlNode *node, Buf *tex)
{
    const xmlNode *math = element_is(node, "math") ? node : element_find(node, "math");
    const xmlNode *annotation = math ? element_find(math, "annotation") : NULL;
    const char *mathml = element_attribute(node, "data-mathml");

    if (annotation && strstr(element_attribute(annotation, "encoding"), "tex"))
        node_add_text(tex, annotation);
    else if (math)
        html_add_tex(math, tex);
    else if (mathml[0] && strlen(mathml) <= LONGEST_MATHML)
        add_mathml(mathml, tex);
    else if (!element_is_called(node, "MathJax_Preview"))
        buf_append(tex, str(IMAGE));
}

static bool is_formula_image(const xmlNode *node)
{
    const char *source = element_attribute(node, "src");

    return element_is(node, "img") &&
           !strstr(element_attribute(node, "alt"), "\\includegraphics") &&
           (element_is_called(node, "tex-formula tex latex math formula equation") ||
            strstr(source, "latex") || strstr(source, "formula") || strstr(source, "equation") ||
            strpbrk(element_attribute(node, "alt"), "\\^"));
}

bool html_formula(const xmlNode *node, Buf *tex)
{
    AUTO(Buf) source = {0};

    if (is_tex_script(node)) {
        node_add_text(tex, node);
    } else if (element_is(node, "math mjx-container") || element_is_called(node, DRAWINGS)) {
        if (!source_follows(node))
            add_drawing(node, tex);
    } else if (is_formula_image(node)) {
        add_image(node, tex);
    } else if (element_is(node, "var") ||
               (element_is(node, "span") &&
                element_is_called(node, "tex-span math tex2jax_process"))) {
        /* Once it is drawn, the formula is an element inside. */
        for (const xmlNode *at = node; (at = node_after(at, node, true));)
            if (element_is(at, "script math mjx-container") || element_is_called(at, DRAWINGS))
                return false;
        html_add_tex(node, &source);
        add_source(tex, buf_view(&source));
    } else {
        return false;
    }
    return true;
}
