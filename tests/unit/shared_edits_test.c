/* The edits that C, C++ and Python share. A language's rows are changes to one program. */
#include "harness/parsed.h"

#include "search/edits/scope.h"

#include <gauntlet/kit.h>

static const char IN_C[] = "#include <stdio.h>\n"
                           "#define MOD 1000000009\n"
                           "const int LIMIT = 50;\n"
                           "struct point { int x, y; double weight; } p;\n"
                           "int a[60][60], b[60][60];\n"
                           "int twice(int v) { return 2 * v; }\n"
                           "int thrice(int v) { return 3 * v; }\n"
                           "int apart(int u, int v) { twice(u); return u - v; }\n"
                           "int odd(int u, int v) { return u < 0 || v < 0 || u / 2 == v / 3; }\n"
                           "int main(void) {\n"
                           "    int n, m, best = 0, sum = 0, count = 0;\n"
                           "    double mean = 0.5;\n"
                           "    char c = 'a';\n"
                           "    scanf(\"%d %d\", &n, &m);\n"
                           "    for (int i = 0; i < n - 1; i++) {\n"
                           "        for (int j = 0; j < m; j++) {\n"
                           "            sum += a[i][j];\n"
                           "            if (sum > best) count++;\n"
                           "            if (b[i][j - 1] && !c) continue;\n"
                           "            best = sum;\n"
                           "        }\n"
                           "        count = (count - sum) % MOD;\n"
                           "    }\n"
                           "    if (n = 3) puts(\"three\");\n"
                           "    if (0 < m < LIMIT) p.x = thrice(n); else count = 7;\n"
                           "    while (m > 9);\n"
                           "    m /= 10;\n"
                           "    mean = mean + n / m;\n"
                           "    printf(\"%d %f\", apart(best, count) + sum * n, mean);\n"
                           "    for (n = 0, m = 0; n < 2; n++, m++) sum--;\n"
                           "    return odd(n, m);\n"
                           "}\n";

static const char IN_CPP[] = "#include <algorithm>\n"
                             "#include <deque>\n"
                             "#include <iostream>\n"
                             "#include <vector>\n"
                             "using namespace std;\n"
                             "#define rep(i, n) for (int i = 0; i < (n); i++)\n"
                             "#define raise(a, b) if (a < b) a = b\n"
                             "int main() {\n"
                             "    int n, k; cin >> n >> k;\n"
                             "    long long best = 0, last = 0;\n"
                             "    vector<int> v(n); deque<int> q; pair<int, int> p;\n"
                             "    bool seen = false;\n"
                             "    sort(v.begin(), v.end());\n"
                             "    auto half = [](int x) { return x/2; };\n"
                             "    rep(i, n) {\n"
                             "        q.push_back(min(v[i], k));\n"
                             "        last = v[i]-p.first;\n"
                             "        raise(best, last);\n"
                             "    }\n"
                             "    cout << best << ' ' << half(k) << seen << endl;\n"
                             "}\n";

static const char IN_PYTHON[] = "MOD = 998244353\n"
                                "def area(x1, y1):\n"
                                "    return x1 * x1\n"
                                "n, m = map(int, input().split())\n"
                                "a = list(map(int, input().split()))\n"
                                "total = 0\n"
                                "for i in range(n):\n"
                                "    right = a[i]\n"
                                "    for j in range(m):\n"
                                "        total += a[j] // 3\n"
                                "        right = j\n"
                                "    if 0 < right < m and total:\n"
                                "        print(min(i, m))\n"
                                "    if i == 2: total = 1; m -= 1\n"
                                "print(total)\n"
                                "area(n, m)\n";

typedef struct {
    const char *name, *language, *from, *to;
    int most_cost;
    unsigned traits;
} Row;

enum { NEVER = 0 };

static const Row ROWS[] = {
    {"a bound's operator", "c", "j < m", "j <= m", COST_USUAL, 0},
    {"= for ==", "c", "n = 3", "n == 3", COST_USUAL, EDIT_RETYPES},
    {"= for +=", "c", "sum +=", "sum =", COST_USUAL, 0},
    {"a step", "c", "count++", "count--", COST_PLAIN, 0},
    {"a negation", "c", "!c", "c", COST_PLAIN, EDIT_RETYPES},
    {"no remainder of a real", "c", "mean + n", "mean % n", NEVER, 0},
    {"one more, as a person writes it", "c", "n - 1", "n", COST_USUAL, 0},
    {"not as a machine does", "c", "n - 1", "n - 1 + 1", NEVER, 0},
    {"no division by zero", "c", "/= 10", "/= 0", NEVER, 0},
    {"a constant's value", "c", "= 50", "= 51", COST_USUAL, EDIT_DECLARES},
    {"a modulus in a macro", "c", "1000000009", "1000000007", COST_PLAIN, EDIT_DECLARES},
    {"a maximum from zero", "c", "best = 0", "best = -1000000000", 3, 0},
    {"a variable for a number", "c", "count = 7", "count = n", COST_RARE + 1, 0},
    {"a letter", "c", "'a'", "'A'", COST_PLAIN, 0},
    {"another variable", "c", "j < m", "j < n", COST_RARE, 0},
    {"none that is out of scope", "c", "count - sum", "count - j", NEVER, 0},
    {"no constant as a target", "c", "m /= 10", "LIMIT /= 10", NEVER, 0},
    {"another array", "c", "+= a[", "+= b[", COST_PLAIN, 0},
    {"another field", "c", "p.x", "p.y", COST_PLAIN, 0},
    {"another function", "c", "= thrice", "= twice", COST_RARE, 0},
    {"none of another signature", "c", "= thrice", "= apart", NEVER, 0},
    {"what is read, swapped", "c", "&n, &m", "&m, &n", 3, 0},
    {"the reading stays", "c", "scanf(\"%d %d\", &n, &m);", "", NEVER, 0},
    {"an index one off", "c", "a[i][j]", "a[i + 1][j]", COST_PLAIN, 0},
    {"indexes swapped", "c", "a[i][j]", "a[j][i]", COST_PLAIN, 0},
    {"arguments swapped", "c", "(best, count)", "(count, best)", 3, 0},
    {"operands swapped", "c", "u - v", "v - u", 3, 0},
    {"a maximum, without a library", "c", "best = sum", "best = sum > best ? sum : best", 3, 0},
    {"a remainder after +=", "c", "sum += a[i][j]", "sum = (sum + a[i][j]) % MOD", COST_PLAIN, 0},
    {"a negative remainder", "c", "count - sum", "count - sum + MOD", COST_PLAIN, 0},
    {"rounding up", "c", "n / m", "(n + m - 1) / m", 3, 0},
    {"brackets added", "c", "mean + n / m", "(mean + n) / m", COST_PLAIN, EDIT_RETYPES},
    {"brackets dropped", "c", "(count - sum)", "count - sum", COST_RARE, 0},
    {"a factor dropped", "c", "sum * n", "sum", COST_RARE, 0},
    {"a chain of comparisons", "c", "0 < m < LIMIT", "0 < m && m < LIMIT", COST_USUAL, 0},
    {"a part dropped", "c", " && !c", "", 3, 0},
    {"an index guarded", "c", "if (b[", "if (j - 1 >= 0 && b[", COST_RARE, 0},
    {"a test from near by", "c", "!c", "!c && sum > best", COST_BOLD, 0},
    {"a constant condition", "c", "sum > best", "(0)", COST_BOLD, EDIT_ONLY_PROBES},
    {"a statement deleted", "c", "best = sum;", "", COST_RARE, 0},
    {"break for continue", "c", "continue", "break", COST_PLAIN, 0},
    {"a break added", "c", "count++;", "{ count++; break; }", 3, 0},
    {"a result returned", "c", "twice(u);", "return twice(u);", COST_RARE, 0},
    {"a reset", "c", "for (int j", "sum = 0; for (int j", 3, 0},
    {"two swapped", "c", "m /= 10;\n    mean = mean + n / m;", "mean = mean + n / m;\n    m /= 10;",
     5, 0},
    {"a copy", "c", "count++;", "{ count++; best = sum; }", COST_BOLD, 0},
    {"an else added", "c", "if (b[", "else if (b[", COST_PLAIN, 0},
    {"an else dropped", "c", "else count", "count", COST_RARE, 0},
    {"a stray semicolon", "c", "9);", "9)", COST_USUAL, 0},
    {"braces", "c", "count = 7;\n    while (m > 9);", "{ count = 7;\n    while (m > 9); }", 3, 0},
    {"out of a loop", "c", "best = sum;\n        }", "} best = sum;\n        ", COST_RARE, 0},
    {"a loop from one", "c", "j = 0; j < m", "j = 1; j <= m", COST_PLAIN, 0},
    {"a loop reversed", "c", "i = 0; i < n - 1; i++", "i = n - 2; i >= 0; i--", 3, 0},
    {"a start past the outer counter", "c", "j = 0", "j = i + 1", 3, 0},
    {"a round skipped", "c", "sum += a", "if (i == j) continue; sum += a", COST_BOLD + 1, 0},
    {"one slip in every part", "c", "u < 0 || v < 0", "u <= 0 || v <= 0", 3, 0},
    {"quotients multiplied out", "c", "u / 2 == v / 3", "u * 3 == v * 2", COST_RARE, 0},
    {"a comma is no value", "c", "n++, m++", "(n++, m++) + 1", NEVER, 0},
    {"nor is what it divides", "c", "n++, m++", "n++ + 1, m++", NEVER, 0},
    {"if for while", "c", "while (m", "if (m", COST_RARE, 0},

    {"a macro's argument", "cpp", "rep(i, n) {", "rep(i, n-1) {", COST_PLAIN, 0},
    {"not the name that a macro declares", "cpp", "rep(i, n) {", "rep(i+1, n) {", NEVER, 0},
    {"nor one that it assigns to", "cpp", "raise(best,", "raise(best+1,", NEVER, 0},
    {"a macro's definition", "cpp", "i < (n)", "i <= (n)", COST_USUAL, EDIT_DECLARES},
    {"no stream turned", "cpp", "cout << best", "cout >> best", NEVER, 0},
    {"max for min", "cpp", "min(v", "max(v", COST_PLAIN, 0},
    {"not of two types", "cpp", "v[i], k)", "v[i], best)", NEVER, 0},
    {"a maximum of two types", "cpp", "v[i]-p.first", "max<long long>(last,v[i]-p.first)", 3,
     EDIT_RETYPES},
    {"an absolute value", "cpp", "v[i]-p.first", "abs(v[i]-p.first)", 3, 0},
    {"the other half", "cpp", "first", "second", COST_PLAIN, 0},
    {"the other end", "cpp", "push_back", "push_front", COST_PLAIN, 0},
    {"a sort's direction", "cpp", "begin(), v.end", "rbegin(), v.rend", COST_PLAIN, 0},
    {"nothing that is not captured", "cpp", "x/2", "k/2", NEVER, 0},
    {"an iterator one off", "cpp", "v.begin()", "v.begin()+1", 3, 0},
    {"a truth", "cpp", "false", "true", COST_PLAIN, 0},
    {"a reset before a macro's loop", "cpp", "rep(i, n) {", "last = 0; rep(i, n) {", 3, 0},

    {"a link of a chain", "python", "0 < right", "0 <= right", COST_USUAL, 0},
    {"or for and", "python", " and ", " or ", COST_USUAL, 0},
    {"a name that looks alike", "python", "* x1", "* y1", COST_PLAIN, 0},
    {"none that is not bound yet", "python", "range(n)", "range(j)", NEVER, 0},
    {"no list for a number", "python", "range(m)", "range(a)", NEVER, 0},
    {"the best so far", "python", "right = j", "right = max(right, j)", 3, 0},
    {"a result reduced", "python", "print(total)", "print(total % MOD)", COST_PLAIN, 0},
    {"a quotient rounded up", "python", "a[j] // 3", "(a[j] + 2) // 3", 3, 0},
    {"a reset on its own line", "python", "for j", "total = 0\n    for j", 3, 0},
    {"a body that is left empty", "python", "print(min(i, m))", "pass", 3, 0},
    {"one of two on a line", "python", "total = 1;", "pass;", COST_RARE, 0},
    {"elif", "python", "if i ==", "elif i ==", COST_PLAIN, 0},
};

static const char *program_in(const char *language)
{
    return !strcmp(language, "c") ? IN_C : !strcmp(language, "cpp") ? IN_CPP : IN_PYTHON;
}

/* Rows of one language follow each other, and C++ is slow to parse. */
static const Parsed *sample(const char *language)
{
    static const Parsed *latest;
    static const char *latest_text;

    if (latest_text != program_in(language)) {
        latest_text = NULL;
        latest = parsed(language, program_in(language));
        latest_text = program_in(language);
    }
    return latest;
}

TABLE(edit_is_offered_or_not, ROWS)
{
    const Edit *found = parsed_edit(sample(row->language), row->from, row->to);

    EXPECT(!found == (row->most_cost == NEVER), found ? "it is offered" : "it is not offered");
    if (found) {
        assert_in_range(found->sort.cost, COST_USUAL, row->most_cost);
        assert_int_equal(found->sort.traits & row->traits, row->traits);
    }
}

static const struct {
    const char *name, *language;
    SyntaxKind kind;
    const char *node, *variables;
} SCOPES[] = {
    {"parameters, then globals", "c", SYNTAX_BINARY, "u - v", "u v b a p LIMIT MOD"},
    {"a lambda that captures nothing", "cpp", SYNTAX_BINARY, "x/2", "x"},
    {"what is bound so far", "python", SYNTAX_CALL, "range(n)", "n total a m MOD"},
};

TABLE(scope, SCOPES)
{
    const Parsed *program = sample(row->language);
    AUTO(Scope) found = scope_at(&program->tree, parsed_node(program, row->kind, row->node));
    const char *names = "";

    FOR_EACH (variable, &found)
        names = format("%s%s%s", names, *names ? " " : "", variable->name);
    assert_string_equal(names, row->variables);
}

static size_t count_lines(const char *text)
{
    size_t lines = 0;

    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

/* All the variants are checked in one run. In C, a variant's own names get its number. */
static const struct {
    const char *name;
    int variants;
    const char *before, *after;
    const char *const *check;
} LANGUAGES[] = {
    {"c", 600,
     "#define JOIN(a, b) a##b\n#define OWN(a, b) JOIN(a, b)\n#undef N\n#define N @\n"
     "#define main OWN(main, N)\n#define LIMIT OWN(limit, N)\n#define point OWN(point, N)\n"
     "#define p OWN(p_, N)\n#define a OWN(a_, N)\n#define b OWN(b_, N)\n"
     "#define twice OWN(twice, N)\n#define thrice OWN(thrice, N)\n#define apart OWN(apart, N)\n"
     "#define odd OWN(odd, N)\n",
     "", (const char *const[]){"gcc", "-fsyntax-only", "-w", "-x", "c", "variants", NULL}},
    {"cpp", 100, "namespace variant@ {\n", "}\n",
     (const char *const[]){"g++", "-fsyntax-only", "-w", "-include", "algorithm", "-include",
                           "deque", "-include", "iostream", "-include", "vector", "-x", "c++",
                           "variants", NULL}},
    {"python", 1000, "compile(r'''", "''', 'variant @', 'exec')\n",
     (const char *const[]){"python3", "variants", NULL}},
};

TABLE(edits_compile_and_keep_their_lines, LANGUAGES)
{
    const Parsed *program = sample(row->name);
    AUTO(Buf) variants = {0};
    KitRandom random;

    need(row->check[0]);
    kit_seed(&random, 29, 0);
    for (int i = 0; i < row->variants; i++) {
        const Edit *chosen =
            &program->edits.items[kit_between(&random, 0, (int)program->edits.count - 1)];
        /* Another type is tried on trust. */
        if (chosen->node->kind <= SYNTAX_MACRO && chosen->sort.traits & EDIT_DECLARES)
            continue;
        const char *text = parsed_after(program, chosen), *number = format("%d", i);
        AUTO(Text) before = text_replace(row->before, "@", number);
        AUTO(Text) after = text_replace(row->after, "@", number);
        if (program->tree.dialect != DIALECT_PYTHON)
            assert_int_equal(count_lines(text), count_lines(program_in(row->name)));
        buf_printf(&variants, "%s%s%s", before, text, after);
    }
    put("variants", buf_text(&variants));
    EXPECT_STATUS(await(process_start((Launch){0}, row->check)), 0);
}
