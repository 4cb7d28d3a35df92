/* What a Python text may import. */
#include "harness/harness.h"

#include "run/toolchain/imports.h"

static const struct {
    const char *name, *text, *package, *modules;
} TEXTS[] = {
    {"a list with an alias", "import a, b.c as d;import e", "", "a b b.c e"},
    {"names that may be modules", "from a.b import c as d, e", "", "a a.b a.b.c a.b.e"},
    {"brackets and CRLF", "from a import (b,\r\n  c)\r\nimport d, \\\r\n e", "", "a a.b a.c d e"},
    {"a star", "from a import*", "", "a a.*"},
    {"relative ones", "from . import a\nfrom ..b import c", "p.q", "p p.q p.q.a p.b p.b.c"},
    {"a byte order mark", "\xEF\xBB\xBFimport a", "", "a"},
    {"inside a statement", "try: import a\nexcept: raise X from y\nimport b", "", "a b"},
    {"prose", "# import a\n'import b'\n\"\"\"\nimport c\"\"\"\nimported = 1", "", ""},
    {"calls", "importlib.import_module('a.b'); __import__(\"c\"); __import__(d)", "", "a a.b c"},
};

TABLE(imports_are_found, TEXTS)
{
    AUTO(Strings) names = python_imports(str(row->text), row->package);
    AUTO(Text) all = strings_join(&names, " ");

    assert_string_equal(all, row->modules);
}

/* Each with < if it goes first, and @ if it follows the file. */
static const char *literals_of(const char *text)
{
    AUTO(PathLiterals) literals = python_path_literals(str(text));
    const char *all = "";

    FOR_EACH (literal, &literals)
        all = format("%s%s%s%s ", all, literal->goes_first ? "<" : "",
                     literal->follows_file ? "@" : "", literal->text);
    return all;
}

TEST(literals_count_only_where_the_search_path_is_changed)
{
    assert_string_equal(literals_of("print('lib') # sys.path"), "");
    assert_string_equal(literals_of("d = up / 'a' / 'b'\nsys.path += [d]"), "a b a/b ");
    assert_string_equal(
        literals_of("d = f(__file__) + '/a'\nsys.path.insert(0, d)\nsys.path.append('/b')"),
        "<@a /b ");
}
