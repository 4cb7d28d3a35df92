/* The trees of C and C++. No program here has a heavy header. */
#include "harness/parsed.h"
#include "run/syntax/listing_words.h"

#define REP "#define rep(i, n) for (int i = 0; i < n; i++)\n"

/* As "binary«a + b»(left name«a», right name«b»)". One that is not written has a ~ for its text. */
static void outline(const SyntaxTree *tree, const SyntaxNode *node, int levels, Buf *text)
{
    buf_printf(text, "%s", KINDS[node->kind]);
    if (node->flags & IS_WRITTEN)
        buf_printf(text, "«%.*s»", STR_ARGS(tree_text(tree, node->file, node->bytes)));
    else
        buf_push(text, '~');
    if (!levels || !node->first)
        return;
    FOR_EACH_BELOW (child, node) {
        buf_printf(text, "%s%s ", child == node->first ? "(" : ", ", PLACES[child->place]);
        outline(tree, child, levels - 1, text);
    }
    buf_push(text, ')');
}

static const struct {
    const char *name, *language, *text;
    SyntaxKind kind;
    const char *bytes;
    int levels;
    const char *outline;
} SHAPES[] = {
    {"loop_from_a_macro", "c", REP "int main() { int s = 0; rep(k, s - 1) s += k; }", SYNTAX_FOR,
     "rep(k, s - 1) s += k;", 1,
     "for~(start declaration«int i = 0;», condition binary«i < n», step unary«i++», body effect«s += k;»)"},
};

TABLE(a_tree_has_what_was_written, SHAPES)
{
    const Parsed *program = parsed(row->language, row->text);
    AUTO(Buf) text = {0};

    outline(&program->tree, parsed_node(program, row->kind, row->bytes), row->levels, &text);
    assert_string_equal(buf_text(&text), row->outline);
}
