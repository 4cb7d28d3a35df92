/* The trees of C and C++. No program here has a heavy header. */
#include "harness/parsed.h"
#include "run/syntax/listing.h"
#include "run/syntax/listing_words.h"
#include "run/syntax/parse.h"

#define REP "#define rep(i, n) for (int i = 0; i < n; i++)\n"
#define CLASSES                                                                         \
    "template <class T> struct Row { Row(int n, int m = 0); T &operator[](long); void " \
    "operator<<(T); };\n"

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
     "for~(start declaration«int i = 0;», condition binary«i < n», step unary«i++», body effect«s "
     "+= k;»)"},
    {"bound_in_an_argument", "c", REP "int main() { int s = 0; rep(k, s - 1) s += k; }",
     SYNTAX_BINARY, "i < n", 1, "binary«i < n»(left name«k», right binary«s - 1»)"},
    {"argument_that_precedence_splits", "c",
     "#define TWICE(x) 2 * x\nint main() { int a = 1; return TWICE(a + 3); }", SYNTAX_EXPANSION,
     "TWICE(a + 3)", 2, "expansion«TWICE(a + 3)»(operand binary~(left binary~, right number«3»))"},
    {"definition_that_precedence_splits", "c", "#define N 5 + 1\nint main() { return N * 2; }",
     SYNTAX_RETURN, "return N * 2;", 2,
     "return«return N * 2;»(value binary~(left number«5», right binary~))"},
    {"macro_in_a_macro", "c", "#define A 7\n#define B (A + 1)\nint main() { return B; }",
     SYNTAX_EXPANSION, "B", 4,
     "expansion«B»(operand brackets«(A + 1)»(operand binary«A + 1»(left expansion«A»(operand "
     "number«7»), right number«1»)))"},
    {"macro_chosen_by_its_arguments", "c",
     "#define PICK(a, b, name, ...) name\n#define ONE(a) (a)\n#define TWO(a, b) (a - b)\n#define "
     "F(...) PICK(__VA_ARGS__, TWO, ONE)(__VA_ARGS__)\nint main() { return F(4, 2 * 1); }",
     SYNTAX_BINARY, "a - b", 1, "binary«a - b»(left number«4», right binary«2 * 1»)"},
    {"pasted_and_quoted", "c",
     "#define F(a) a##1 + sizeof #a\nint main() { int x1 = 0; return F(x); }", SYNTAX_EXPANSION,
     "F(x)", 3,
     "expansion«F(x)»(operand binary~(left name~, right other_expression~(operand string~)))"},
    {"macro_that_names_itself", "c", "#define double long double\nint main() { double x = 1; }",
     SYNTAX_DECLARATION, "double x = 1;", 2,
     "declaration«double x = 1;»(item variable«double x = 1»(type type«double», value number«1»))"},
    {"macro_of_the_system", "c", "#include <limits.h>\nint main() { return INT_MAX - 1; }",
     SYNTAX_BINARY, "INT_MAX - 1", 2,
     "binary«INT_MAX - 1»(left expansion«INT_MAX»(operand number~), right number«1»)"},
    {"argument_of_the_systems_macro", "c",
     "#include <assert.h>\n#include <limits.h>\nint main(int n, char **w) { assert(n < INT_MAX); }",
     SYNTAX_BINARY, "n < INT_MAX", 1,
     "binary«n < INT_MAX»(left name«n», right expansion«INT_MAX»)"},
    {"definition_that_is_left_out", "c",
     "#ifdef ONLINE_JUDGE\n#define N 1\n#else\n#define N 2\n#endif\nint main() { return N; }",
     SYNTAX_EXPANSION, "N", 1, "expansion«N»(operand number«1»)"},
    {"half_of_a_condition", "c", "int main() {\n#if 1\nif (1)\n#endif\nreturn 2; }", SYNTAX_IF,
     "if (1)\n#endif\nreturn 2;", 1, "if~(condition number«1», body return«return 2;»)"},
    {"windows_text", "c",
     "\xEF\xBB\xBF"
     "#define A 1 + \\\r\n2\r\nint main() {\r\nreturn A;\r\n}\r\n",
     SYNTAX_RETURN, "return A;", 3,
     "return«return A;»(value expansion«A»(operand binary«1 + \\\r\n2»(left number«1», right "
     "number«2»)))"},
    {"head_with_parts_missing", "c", "int main() { int i = 0; for (;; i++) if (i) break; else ; }",
     SYNTAX_FOR, "for (;; i++) if (i) break; else ;", 2,
     "for«for (;; i++) if (i) break; else ;»(step unary«i++»(operand name«i»), body if«if (i) "
     "break; else ;»(condition name«i», body break«break;», otherwise empty«;»))"},
    {"several_declarators", "c", "int main() { const unsigned long a = 1, *b, c[2][3]; }",
     SYNTAX_DECLARATION, "const unsigned long a = 1, *b, c[2][3];", 2,
     "declaration«const unsigned long a = 1, *b, c[2][3];»(item variable«const unsigned long a = "
     "1»(type type«unsigned long», value number«1»), item variable«*b»(type type«unsigned long»), "
     "item variable«c[2][3]»(type type«unsigned long», length number«2», length number«3»))"},
    {"old_c", "c", "main() { printf(\"%d\", twice(2)); } twice(x) { return 2 * x; }", SYNTAX_CALL,
     "printf(\"%d\", twice(2))", 1,
     "call«printf(\"%d\", twice(2))»(callee name«printf», argument string«\"%d\"», argument "
     "call«twice(2)»)"},
    {"constructor_and_template", "cpp", CLASSES "int main() { Row<Row<long>> r(4); }",
     SYNTAX_VARIABLE, "Row<Row<long>> r(4)", 3,
     "variable«Row<Row<long>> r(4)»(type type«Row<Row<long>>»(argument type«Row<long>»(argument "
     "type«long»)), argument number«4»)"},
    {"overloaded_operators", "cpp", CLASSES "int main() { Row<int> r(4); r << r[1]; }",
     SYNTAX_EFFECT, "r << r[1];", 3,
     "effect«r << r[1];»(value binary«r << r[1]»(left name«r», right index«r[1]»(object name«r», "
     "index number«1»)))"},
    {"rewritten_comparison", "cpp",
     "struct A { bool operator==(int) const; };\nint main() { A a; return 1 != a; }", SYNTAX_BINARY,
     "1 != a", 1, "binary«1 != a»(left number«1», right name«a»)"},
    {"lambda", "cpp",
     "int main() { int n = 1; auto f = [&](auto x) -> long { return x + n; }; return f(2); }",
     SYNTAX_LAMBDA, "[&](auto x) -> long { return x + n; }", 1,
     "lambda«[&](auto x) -> long { return x + n; }»(parameter variable«auto x», type type«long», "
     "body block«{ return x + n; }»)"},
    {"call_of_a_lambda", "cpp",
     "int main() { auto f = [](int x, int y = 1) { return x; }; return f(2); }", SYNTAX_CALL,
     "f(2)", 1, "call«f(2)»(callee name«f», argument number«2»)"},
    {"bindings_over_a_range", "cpp",
     "struct P { int a, b; } all[2];\nint main() { for (auto &[x, y] : all) x = y; }", SYNTAX_EACH,
     "for (auto &[x, y] : all) x = y;", 2,
     "each«for (auto &[x, y] : all) x = y;»(target variable«auto &[x, y]»(type type«auto», item "
     "variable«x», item variable«y»), value name«all», body effect«x = y;»(value assign«x = y»))"},
    {"range_that_libclang_objects_to", "cpp", "int main() { int n = 0; for (auto x : n) n += 2; }",
     SYNTAX_EACH, "for (auto x : n) n += 2;", 1,
     "each«for (auto x : n) n += 2;»(target variable«auto x», value name«n», body effect«n += "
     "2;»)"},
    {"pack", "cpp",
     "template <class... T> int f(T... t) { return sizeof...(t) - 1; }\nint main() { return f(1); "
     "}",
     SYNTAX_BINARY, "sizeof...(t) - 1", 1,
     "binary«sizeof...(t) - 1»(left other_expression«sizeof...(t)», right number«1»)"},
};

TABLE(a_tree_has_what_was_written, SHAPES)
{
    const Parsed *program = parsed(row->language, row->text);
    AUTO(Buf) text = {0};

    outline(&program->tree, parsed_node(program, row->kind, row->bytes), row->levels, &text);
    assert_string_equal(buf_text(&text), row->outline);
}

static const char FLAGGED[] =
    REP "#define NEVER 1\n"
        "const int SIZE = 10 + 1, OTHER = 12;\n"
        "int table[SIZE * 2];\n"
        "void set(int &to, int from) { to = from; }\n"
        "void set(char) {}\n"
        "int helper() { return 13; }\n"
        "int dead() { rep(d, 14) helper(); return NEVER; }\n"
        "int late(long) { return 15; }\n"
        "template <class T> int generic(T t) { return late(t) + 16; }\n"
        "struct Used { Used() {} int idle() { return 17; } bool operator<(Used) { return 18; } };\n"
        "struct Idle { Idle() { helper(); } };\n"
        "int early() { return 19; }\n"
        "int started = early();\n"
        "int main() { int a = OTHER, b; Used u; set(table[a], b + 20); rep(k, 21) generic(k);\n"
        "  int varying[a + 22]; switch (a) { case 23: break; } }\n";

static const struct {
    SyntaxKind kind;
    const char *text;
    unsigned flags; /* Beside IS_WRITTEN. */
} FLAGGED_NODES[] = {
    {SYNTAX_MACRO, "#define NEVER 1", IS_UNUSED},
    {SYNTAX_MACRO, "#define rep(i, n) for (int i = 0; i < n; i++)", 0},
    {SYNTAX_BINARY, "10 + 1", IS_COMPILE_TIME},
    {SYNTAX_NUMBER, "12", 0},
    {SYNTAX_VARIABLE, "OTHER = 12", IS_CONSTANT | IS_GLOBAL},
    {SYNTAX_BINARY, "SIZE * 2", IS_COMPILE_TIME},
    {SYNTAX_VARIABLE, "int &to", IS_REFERENCE},
    {SYNTAX_NAME, "to", IS_TARGET},
    {SYNTAX_FUNCTION, "void set(char) {}", IS_UNUSED},
    {SYNTAX_NUMBER, "13", IS_UNUSED},
    {SYNTAX_BINARY, "i < n", IS_UNUSED | IS_IN_DEFINITION | IS_REPEATED},
    {SYNTAX_NUMBER, "15", 0},
    {SYNTAX_NUMBER, "16", IS_IN_TEMPLATE},
    {SYNTAX_NUMBER, "17", IS_UNUSED},
    {SYNTAX_NUMBER, "18", 0},
    {SYNTAX_FUNCTION, "Used() {}", 0},
    {SYNTAX_FUNCTION, "Idle() { helper(); }", IS_UNUSED},
    {SYNTAX_NUMBER, "19", 0},
    {SYNTAX_INDEX, "table[a]", IS_TARGET},
    {SYNTAX_BINARY, "b + 20", 0},
    {SYNTAX_NAME, "k", IS_IN_ARGUMENT | IS_REPEATED},
    {SYNTAX_NUMBER, "21", IS_IN_ARGUMENT},
    {SYNTAX_NUMBER, "22", 0},
    {SYNTAX_NUMBER, "23", IS_COMPILE_TIME},
};

TEST(nodes_have_their_flags)
{
    const Parsed *program = parsed("cpp", FLAGGED);

    assert_null(program->tree.objection);
    for (size_t i = 0; i < COUNT(FLAGGED_NODES); i++) {
        unsigned flags = parsed_node(program, FLAGGED_NODES[i].kind, FLAGGED_NODES[i].text)->flags;
        EXPECT(flags == (FLAGGED_NODES[i].flags | IS_WRITTEN), "\"%s\" has the flags %#x",
               FLAGGED_NODES[i].text, flags);
    }
}

TEST(nodes_have_types_marks_and_declarations)
{
    const Parsed *program = parsed("cpp", "#define int long long\ntypedef unsigned char Byte;\n"
                                          "signed main() { const Byte b = 1; int wide = b >> 2; }");
    const SyntaxNode *shift = parsed_node(program, SYNTAX_BINARY, "b >> 2"),
                     *name = node_child(shift, PLACE_LEFT),
                     *type = parsed_node(program, SYNTAX_TYPE, "int");

    assert_true(str_is(tree_text(&program->tree, 0, shift->mark), ">>"));
    assert_string_equal(shift->type.name, "int");
    assert_string_equal(shift->used_as.name, "long long");
    assert_string_equal(name->type.name, "unsigned char");
    assert_true(name->type.is_unsigned && name->type.bits == 8);
    assert_ptr_equal(name->declaration, parsed_node(program, SYNTAX_VARIABLE, "const Byte b = 1"));
    assert_int_equal(parsed_node(program, SYNTAX_TYPE, "Byte")->declaration->kind, SYNTAX_ALIAS);
    assert_int_equal(type->type.bits, 64);
    assert_int_equal(type->declaration->kind, SYNTAX_MACRO);
}

TEST(a_macros_use_has_its_arguments)
{
    const SyntaxTree *tree = &parsed("c", REP "int main() {\nrep(k, (1, 2) + 3); }")->tree;
    const MacroUse *use = tree->macro_uses.items;

    assert_int_equal(tree->macro_uses.count, 1);
    assert_int_equal(use->line, 3);
    assert_int_equal(use->argument_count, 2);
    assert_true(str_is(tree_text(tree, 0, use->arguments[1]), "(1, 2) + 3"));
    assert_string_equal(use->definition->name, "rep");
}

TEST(an_objection_costs_only_the_code_around_it)
{
    /* Only GCC has functions within functions. */
    const Parsed *program =
        parsed("c", "int main() {\nint a = 1;\nint inner(void) { return 2; }\nreturn a + 3; }");

    EXPECT_IN(program->tree.objection, "main.c:3: ");
    assert_true(parsed_node(program, SYNTAX_RETURN, "return a + 3;")->flags & IS_WRITTEN);
}

typedef struct {
    const char *name, *text;
    bool is_teachers;
} File;

static const Config *config_of(const char *text)
{
    static Config config;
    Error err;

    config_free(&config);
    config = (Config){0};
    EXPECT_OK(config_parse(&config, str(text), ".", &err));
    return &config;
}

/* The files end with one that has no name. */
static bool list_files(const Config *config, const char *language, const File *files,
                       Source *source, SyntaxTree *tree, Error *err)
{
    static const Observer silent;
    AUTO(Host) host = {.config = config, .observer = &silent, .jobs = 1};

    FOR_EACH (known, &config->languages)
        if (!strcmp((*known)->name, language))
            source->language = *known;
    for (; files->name; files++) {
        source_add_text(source, files->name, str(files->text));
        source->files.items[source->files.count - 1].is_teachers = files->is_teachers;
    }
    return host_open(&host, true, &(Strings){0}, err) && source_parse(&host, source, tree, err);
}

static const char *used_functions(const SyntaxTree *tree)
{
    const char *names = "";

    FOR_EACH (node, &tree->nodes)
        if (node->kind == SYNTAX_FUNCTION && node_child(node, PLACE_BODY) &&
            !(node->flags & IS_UNUSED))
            names = format("%s%s ", names, node->name);
    return names;
}

TEST(units_share_headers_and_the_teachers_code_uses_what_it_names)
{
    static const File FILES[] = {
        {"driver.c", "#include \"own.h\"\nint main() { return first(); }", true},
        {"own.h", "#pragma once\n#define STEP 2\nint first(void), second(void);", false},
        {"-first.c", "#include \"own.h\"\nint first(void) { return second() + STEP; }", false},
        {"second.c",
         "#include \"own.h\"\nint second(void) { return STEP; }\nint third(void) { return 3; }",
         false},
        {0}};
    AUTO(Source) source = {0};
    AUTO(SyntaxTree) tree = {0};
    Error err;

    EXPECT_OK(list_files(config_of("problems: {}\n"), "c", FILES, &source, &tree, &err));
    assert_null(tree.objection);
    assert_string_equal(used_functions(&tree), "first second ");
    assert_int_equal(tree.macro_uses.count, 2);
}

TEST(sources_share_a_precompiled_header)
{
    const Config *config = config_of("problems: {}\nlanguages: {cpp: {precompile: climits}}\n");
    const char *usual = format("%s", getenv("GAUNTLET_CACHE"));
    Error err;

    setenv("GAUNTLET_CACHE", "cache", true);
    for (int i = 0; i < 2; i++) {
        const File files[] = {{"main.cpp",
                               format("#include <climits>\nint main() { return INT_MAX - %d; }", i),
                               false},
                              {0}};
        AUTO(Source) source = {0};
        AUTO(SyntaxTree) tree = {0};
        AUTO(Buf) text = {0};
        EXPECT_OK(list_files(config, "cpp", files, &source, &tree, &err));
        outline(&tree, &tree.nodes.items[tree.nodes.count - 4], 1, &text);
        assert_string_equal(
            buf_text(&text),
            format("binary«INT_MAX - %d»(left expansion«INT_MAX», right number«%d»)", i, i));
        assert_int_equal(str_count_tokens(str(TOOL("find", "cache", "-name", "*.pch").out)), 1);
    }
    setenv("GAUNTLET_CACHE", usual, true);
}

TEST(macros_that_expand_without_measure_are_refused)
{
    const char *text = "#define M0 1 +\n";
    AUTO(Source) source = {0};
    AUTO(SyntaxTree) tree = {0};
    Error err;

    for (int i = 1; i <= 19; i++)
        text = format("%s#define M%d M%d M%d\n", text, i, i - 1, i - 1);
    const File files[] = {{"main.c", format("%sint main() { return M19 1; }", text), false}, {0}};
    assert_false(list_files(config_of("problems: {}\n"), "c", files, &source, &tree, &err));
    EXPECT_IN(err.message, "its macros expand to too much code");
}

#define ROOT "{\"kind\": \"file\", \"file\": \"main.c\", \"line\": 1, \"bytes\": [0, 4]}"
#define CHILD(fields)    \
    "{\"nodes\": [" ROOT \
    ", {\"kind\": \"name\", \"file\": \"main.c\", \"line\": 1, \"parent\": 0, " fields "}]}"

static const struct {
    const char *name, *listing, *complaint;
} WRONG_LISTINGS[] = {
    {"no_json", "{\"nodes\": [", "no JSON"},
    {"bytes_past_the_end", CHILD("\"bytes\": [0, 5]"), "bytes"},
    {"bytes_backwards", CHILD("\"bytes\": [3, 2]"), "bytes"},
    {"mark_before_the_start", CHILD("\"mark\": [-1, 2]"), "bytes"},
    {"unknown_flag", CHILD("\"flags\": [\"shiny\"]"), "a word"},
    {"file_of_another", CHILD("\"file\": \"other.c\""), "file"},
    {"no_line", CHILD("\"line\": 0"), "line"},
    {"declaration_past_the_end", CHILD("\"declaration\": 2"), "declaration"},
    {"its_own_parent", CHILD("\"parent\": 1"), "parent"},
    {"negative_parent", CHILD("\"parent\": -1"), "parent"},
    {"file_in_a_file", CHILD("\"kind\": \"file\""), "parent"},
    {"use_without_a_definition", "{\"nodes\": [" ROOT "], \"macro_uses\": [" ROOT "]}",
     "definition"},
};

TABLE(a_wrong_listing_is_refused, WRONG_LISTINGS)
{
    AUTO(Source) source = {.language = config_of("problems: {}\n")->languages.items[0]};
    AUTO(SyntaxTree) tree = {0};
    Error err;

    source_add_text(&source, "main.c", str("text"));
    assert_false(listing_read(str(row->listing), &source, DIALECT_C, &tree, &err));
    EXPECT_IN(err.message, row->complaint);
}
