/* The edits for C and C++ alone, and those of the output's wording. */
#include "harness/parsed.h"

/* Enough of the library to parse quickly. */
#define LIBRARY                                                                                   \
    "namespace std {\n"                                                                           \
    "template <class T> struct vector { vector(); vector(int, T = T()); T *begin(); T *end();\n"  \
    "  T &operator[](unsigned long); unsigned long size(); void push_back(T); void clear(); };\n" \
    "template <class A, class B> struct pair { A first; B second; };\n"                           \
    "template <class T> const T &max(const T &, const T &);\n"                                    \
    "template <class I, class T> T accumulate(I, I, T); }\n"                                      \
    "using namespace std;\nextern \"C\" int scanf(const char *, ...), printf(const char *, "      \
    "...);\n"

static const struct {
    const char *name, *globals, *body, *from, *to;
    unsigned traits;
} MISTAKES[] = {
    {"product", "", "int a = 2, b = 3; long long c = a * b;", "a * b", "(long long)a * b",
     EDIT_WIDENS},
    {"own_name_for_wide", "typedef long long ll;", "int a = 2, b = 3; ll c = a * b;", "a * b",
     "(ll)a * b", EDIT_WIDENS},
    {"shift", "", "int k = 40; long long c = 1 << k;", "1 << k", "1LL << k", EDIT_WIDENS},
    {"printed_product", "", "int a = 2; printf(\"%d\", a * a);", "%d\", a * a",
     "%lld\", (long long)a * a", EDIT_WIDENS},
    {"accumulate", "", "vector<long long> v; long long s = accumulate(v.begin(), v.end(), 0);",
     "end(), 0", "end(), 0LL", EDIT_WIDENS},
    {"narrow_variable", "", "long long a = 1; int s = 0; s += a; printf(\"%d\", s);",
     "int s = 0; s += a; printf(\"%d\"", "long long s = 0; s += a; printf(\"%lld\"",
     EDIT_WIDENS | EDIT_DECLARES},
    {"narrow_elements", "", "long long a = 1; vector<int> v(1); v[0] = a;", "vector<int> v",
     "vector<long long> v", EDIT_WIDENS},
    {"narrow_result", "int twice(long long a) { return a + a; }", "twice(1);", "int twice",
     "long long twice", EDIT_WIDENS},
    {"unsigned_size", "", "vector<int> v; for (int i = 0; i < v.size() - 1; i++) v[i] = 0;",
     "v.size() - 1", "(int)v.size() - 1", EDIT_RETYPES},
    {"division", "", "int a = 1; double h = a / 2;", "a / 2", "a / 2.0", EDIT_RETYPES},
    {"unset", "", "int s; s += 1;", "int s;", "int s = 0;", EDIT_INITIALISES},
    {"short_array", "const int N = 100; int a[N];", "a[0] = 1;", "N = 100", "N = 205",
     EDIT_ENLARGES},
    {"stale_vector", "vector<int> v; void solve() { int n; scanf(\"%d\", &n); v.push_back(n); }",
     "solve();", "{ int n;", "{ v.clear(); int n;", 0},
    {"stale_lists",
     "vector<int> g[9]; void solve() { int n; scanf(\"%d\", &n); g[n].push_back(n); }", "solve();",
     "&n);", "&n); for (int each = 0; each <= n; each++) g[each].clear();", 0},
    {"stale_pairs", "vector<pair<int, int>> v(9); void solve() { scanf(\"%d\", &v[0].first); }",
     "solve();", "{ scanf", "{ v.assign(v.size(), {}); scanf", 0},
    {"cast_as_a_call", "", "long long a = 1; a = int(a) + a;", "int(a)", "(long long)(a)",
     EDIT_WIDENS},
    {"other_name_of_a_binding", "", "auto [a, b] = pair<int, int>{1, 2}; return a;", "return a",
     "return b", 0},
    {"copy_in_loop", "", "vector<int> v; for (auto x : v) scanf(\"%d\", &x);", "auto x", "auto &x",
     EDIT_DECLARES},
    {"other_loop",
     "#define rep(i, n) for (int i = 0; i < n; i++)\n#define rep1(i, n) for (int i = 1; i <= n; "
     "i++)",
     "int s = 0; rep(i, 3) s += i;", "rep(i, 3)", "rep1(i, 3)", 0},
    {"unsuited_format", "", "long long a; scanf(\"%d\", &a);", "%d", "%lld", 0},
    {"windows_formats", "", "long long a; scanf(\"%I64d\", &a); printf(\"%I64d\", a);",
     "%I64d\", &a); printf(\"%I64d", "%lld\", &a); printf(\"%lld", 0},
    {"two_unset_texts", "", "char a[9], b[9]; a[0] = b[0];", "a[9], b[9]", "a[9] = {0}, b[9] = {0}",
     EDIT_INITIALISES},
    {"no_address", "", "int a; scanf(\"%d\", a);", "\", a)", "\", &a)", 0},
};

TABLE(a_mistake_of_contests_has_its_edit, MISTAKES)
{
    const Parsed *program =
        parsed("cpp", format("%s%s\nint main() { %s }\n", LIBRARY, row->globals, row->body));
    const Edit *edit = parsed_edit(program, row->from, row->to);

    assert_non_null(edit);
    assert_int_equal(edit->sort.traits & row->traits, row->traits);
}

static const char TEMPTING[] =
    "vector<pair<int, int>> pairs(9);\nvector<int> lists[9];\n"
    "struct S { int field; static int f(int x, int y = 5) { return y; } };\n"
    "void solve() {\n  int n, k; scanf(\"%d %d\", &n, &pairs[0].first);\n"
    "  auto [a, b] = pairs[n];\n  for (int each : lists[k]) k = max(n * k, each);\n"
    "  pair<const int, int> entry{1, 2}; entry.second += S::f(a);\n  k = (n++, b);\n}\n"
    "int main() { solve(); }\n";
/* What no piece of it may become. */
static const char *const UNCOMPILABLE[] = {
    "pairs.end(), 0)", "= pairs[a]",   ": lists[each]", "max((long long)n", "entry.first +=",
    "int y = x",       "return field", "abs(n++, b)",   "0, n++, b)",
};

TEST(edits_that_cannot_compile_are_not_proposed)
{
    const Parsed *program = parsed("cpp", format("%s%s", LIBRARY, TEMPTING));

    assert_null(program->tree.objection);
    assert_non_null(parsed_edit(program, "pairs[n]", "pairs[k]"));
    FOR_EACH (edit, &program->edits) {
        const char *text = parsed_after(program, edit);
        for (size_t i = 0; i < COUNT(UNCOMPILABLE); i++)
            EXPECT(!strstr(text, UNCOMPILABLE[i]), "an edit gives %s", UNCOMPILABLE[i]);
    }
}

static const Parsed *printing(const char *statement, const char *answer)
{
    return parsed_with_answer("c",
                              format("int printf(const char *, ...), scanf(const char *, ...);\n"
                                     "int main(void) { int a = 1; float x = 2; %s }\n",
                                     statement),
                              answer);
}

static const struct {
    const char *name, *statement, *answer, *from, *to;
} WORDINGS[] = {
    {"case", "printf(\"YES\");", "Yes\n", "YES", "Yes"},
    {"sentence", "printf(\"sum is %d\", a);", "The sum is 7.\n", "sum is %d", "The sum is %d."},
    {"precision", "printf(\"%f\", x);", "2.50\n", "%f", "%.2f"},
    {"prompt", "printf(\"Sum: %d\\n\", a);", "7\n", "Sum: %d", "%d"},
    {"separator", "printf(\"%d\", a);", "1 2\n", "\"%d\"", "\"%d \""},
};

TABLE(the_wording_is_fitted_to_an_answer, WORDINGS)
{
    assert_non_null(parsed_edit(printing(row->statement, row->answer), row->from, row->to));
}

static const struct {
    const char *name, *statement, *answer, *forbidden;
} FORGERIES[] = {
    {"number", "printf(\"%d\\n\", a);", "4071\n", "4071"},
    {"number_in_a_sentence", "printf(\"sum is %d\\n\", a);", "sum is 5 of 4071\n", "4071"},
    {"word_of_one_answer", "printf(\"none\\n\");", "xyzzy\n", "xyzzy"},
    {"real_read_into_integer", "scanf(\"%d\", &a);", "1\n", "%f"},
};

TABLE(no_edit_copies_an_answer_or_breaks_a_format, FORGERIES)
{
    const Parsed *program = printing(row->statement, row->answer);

    assert_true(program->edits.count > 0);
    FOR_EACH (edit, &program->edits)
        assert_null(strstr(parsed_after(program, edit), row->forbidden));
}
