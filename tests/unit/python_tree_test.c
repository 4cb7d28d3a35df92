/* The tree that Python's own parser gives. */
#include "harness/parsed.h"

static const char *text_of(const Parsed *program, Bytes bytes)
{
    return format("%.*s", STR_ARGS(tree_text(&program->tree, 0, bytes)));
}

/* A leaf is its text. Any other node is its children in brackets, after its mark. */
static const char *outline(const Parsed *program, const SyntaxNode *node)
{
    const char *text = text_of(program, node->first ? node->mark : node->bytes);

    FOR_EACH_BELOW (child, node) {
        EXPECT(bytes_hold(node->bytes, child->bytes), "%s sticks out",
               text_of(program, child->bytes));
        text = format("%s%s%s", text, *text ? " " : "", outline(program, child));
    }
    return node->first && node->kind != SYNTAX_FILE ? format("<%s>", text) : text;
}

static const struct {
    const char *name, *text, *outline;
} OUTLINES[] = {
    {"operators", "a = -b+c * d", "<<= a <+ <- b> <* c d>>>>"},
    {"brackets", "((a)) + (b, c)", "<<+ <<a>> <b c>>>"},
    {"a call's own brackets", "f(a)(((b)))", "<<<f f a> <<b>>>>"},
    {"chains", "a < b not  in c or d or e", "<<or <or <not  in << a b> c> d> e>>"},
    {"assignments", "a = b = 1\nc: int = 2\nc //= 2", "<<= a <= b 1>>> <<= c 2>> <<//= c 2>>"},
    {"a comment", "(a # (+\n - \\\n b)", "<<<- a b>>>"},
    {"a hash in a string", "'#' + b", "<<+ '#' b>>"},
    {"elif", "if a: b\nelif c: d\nelse: e", "<elif a <<b>> <else c <<d>> <<e>>>>"},
    {"an if in an else", "if a: b\nelse:\n if c: d", "<else a <<b>> <<c <<d>>>>>"},
    {"a choice", "a if b else c", "<<a b c>>"},
    {"keywords", "a.f(*b, key = c)", "<<f <f a> <b> <key c>>>"},
    {"slices", "a[1:][::-1][:]", "<<<<a <1>> <<- 1>>> :>>"},
    {"comprehensions", "[a for b in c if d for e in f]", "<<a b c d e f>>"},
    {"a generator as an argument", "f((a) for b in c)", "<<f f <<a> b c>>>"},
    {"f-strings", "f'{{a}} {a+1:>3} {b[1:]!r}' f\"{(a)}\"", "<<<+ a 1> <b <1>> <a>>>"},
    {"a function", "@d\ndef f(a, b=1): return", "<f d a <b 1> <return>>"},
    {"try", "try: a\nexcept E: b\nfinally: c", "<<<a>> E <<b>> <<c>>>"},
    {"UTF-8", "'\u00e9\u3042' + \u03b1.\u03b2", "<<+ '\u00e9\u3042' <\u03b2 \u03b1>>>"},
    {"another encoding", "# coding: latin-1\n'\xe9' + b", "<<+ '\xe9' b>>"},
    {"a BOM, CRLF and tabs", "\ufeffif a:\r\n\tb\t+ c\r\n\td\r\n", "<a <<<+ b c>> <d>>>"},
};

TABLE(nodes_have_their_bytes, OUTLINES)
{
    const Parsed *program = parsed("python", row->text);

    assert_string_equal(outline(program, program->tree.nodes.items), row->outline);
}

TEST(pypy_gives_the_same_tree)
{
    const char *text = "", *wanted;

    for (size_t i = 0; i < COUNT(OUTLINES); i++)
        if (!strstr(OUTLINES[i].text, "coding") && !strstr(OUTLINES[i].text, "\ufeff"))
            text = format("%s%s\n", text, OUTLINES[i].text);
    const Parsed *program = parsed("python", text);
    wanted = outline(program, program->tree.nodes.items);
    program = parsed("pypy", text);
    assert_string_equal(outline(program, program->tree.nodes.items), wanted);
}

static const SyntaxNode *last_x(const Parsed *program)
{
    const SyntaxNode *last = NULL;

    FOR_EACH (node, &program->tree.nodes)
        last = node_is(node, SYNTAX_NAME, "x") ? node : last;
    return last;
}

static const struct {
    const char *name, *text;
    int line; /* Of the last x's declaration, or 0. */
    bool is_global;
} DECLARATIONS[] = {
    {"the first binding", "x = 1\nx = 2\nx", 1, true},
    {"none", "import x\nx", 0, false},
    {"a parameter", "x = 1\ndef f(x):\n return x", 2, false},
    {"a default value", "x = 1\ndef f(x=x): pass", 1, true},
    {"a later local", "x = 1\ndef f():\n for x in y:\n  x", 3, false},
    {"global", "x = 1\ndef f():\n global x\n x = 2", 1, true},
    {"only global", "def f():\n global x\n x = 2\nx", 3, true},
    {"nonlocal", "def f():\n x = 1\n def g():\n  nonlocal x\n  x = 2", 2, false},
    {"past a class", "x = 1\nclass C:\n x = 2\n def f(): x", 1, true},
    {"a comprehension's own", "x = 1\n[1 for x in y if x]", 2, false},
    {"a comprehension's iterable", "x = 1\n[1 for x in x]", 1, true},
    {"a walrus", "[(x := 1) for a in b]\nx", 1, true},
};

TABLE(names_follow_the_scopes, DECLARATIONS)
{
    const SyntaxNode *declaration = last_x(parsed("python", row->text))->declaration;

    assert_int_equal(declaration ? declaration->line : 0, row->line);
    assert_int_equal(declaration && declaration->flags & IS_GLOBAL, row->is_global);
}

static const struct {
    const char *name, *text, *type;
    ValueSort sort;
} TYPES[] = {
    {"unpacked", "n, x = map(int, input().split())", "int", SORT_INTEGER},
    {"given anew", "x = input()\nx = int(x)\nx", "int", SORT_INTEGER},
    {"a quotient", "x = len(a) / 2", "float", SORT_REAL},
    {"a letter", "for i, x in enumerate(input()): x", "str", SORT_TEXT},
    {"a comparison", "x = a < b", "bool", SORT_TRUTH},
    {"a table", "x = [[0] * m for _ in range(n)]", "list[list[int]]", SORT_CONTAINER},
    {"appended", "g = [[] for _ in r]\nx = g\ng[0].append((1, ''))", "list[list[tuple[int, str]]]",
     SORT_CONTAINER},
    {"a dictionary", "x = {}\nx['a'] = 1", "dict[str, int]", SORT_CONTAINER},
    {"a result", "def f(): return input().split()\nx = f()[0]", "str", SORT_TEXT},
    {"a lambda's result", "f = lambda: int(input())\nx = f()", "int", SORT_INTEGER},
    {"a parameter", "def f(x): return x\nf(1.5)", "float", SORT_REAL},
    {"a function", "def x(): pass\nx()", "function", SORT_FUNCTION},
    {"unknown", "x = f()", "", SORT_UNKNOWN},
};

TABLE(types_are_inferred, TYPES)
{
    ValueType type = last_x(parsed("python", row->text))->type;

    assert_string_equal(type.name, row->type);
    assert_int_equal(type.sort, row->sort);
}

static const struct {
    const char *name, *text, *unused;
} UNUSED[] = {
    {"functions", "def a(): b()\ndef b(): pass\ndef c(): c(); d()\ndef d(): pass\na()", " c d"},
    {"a class", "class C:\n def __init__(s): pass", " C __init__"},
    {"methods", "class C:\n def __len__(s): s.a()\n def a(s): pass\n def b(s): pass\nb = C()",
     " b"},
    {"an override", "class C(Thread):\n def run(s): pass\nC()", ""},
    {"decorated", "@register\ndef a(): pass\n@cache\ndef b(): pass", " b"},
};

TABLE(what_is_never_named_is_unused, UNUSED)
{
    const Parsed *program = parsed("python", row->text);
    const char *unused = "";

    FOR_EACH (node, &program->tree.nodes)
        if (node->flags & IS_UNUSED &&
            (node->kind == SYNTAX_FUNCTION || node->kind == SYNTAX_CLASS))
            unused = format("%s %s", unused, node->name);
    assert_string_equal(unused, row->unused);
}

TEST(only_what_is_assigned_to_is_a_target)
{
    const Parsed *program = parsed("python", "a[i], b = c\nd += 1\nfor e in f: del g");
    const char *targets = "";

    FOR_EACH (node, &program->tree.nodes)
        if (node->flags & IS_TARGET)
            targets = format("%s|%s", targets, text_of(program, node->bytes));
    assert_string_equal(targets, "|a[i], b|a[i]|b|d|e|g");
}
