/* The edits that add what is missing: a twin of what is there, or a statement that is often
 * forgotten. */
#include "harness/parsed.h"

/* Enough of the library to parse quickly. */
#define LIBRARY                                                                          \
    "/* As with <bits/stdc++.h>. */\nnamespace std {\n"                                  \
    "template <class T> struct vector { vector(); vector(int); T *begin(); T *end(); T " \
    "&operator[](int); void "                                                            \
    "push_back(T); };\n"                                                                 \
    "template <class T> struct queue { T front(); int size(); };\n"                      \
    "template <class I> void sort(I, I); }\n"                                            \
    "using namespace std;\nextern \"C\" int scanf(const char *, ...);\n"

static const struct {
    const char *name, *body, *from, *to;
} GAPS[] = {
    {"second_test", "int a[9] = {}, i = 0; if (a[i] != 4) i = 1;", "a[i] != 4",
     "a[i] != 4 && a[i + 1] != 4"},
    {"second_term", "int a[9][2] = {}, n = 1; return a[n][1];", "a[n][1]", "a[n][1] + a[n][0]"},
    {"way_back", "vector<int> g[9]; int u = 1, v = 2; g[u].push_back(v);", "push_back(v);",
     "push_back(v); g[v].push_back(u);"},
    {"sorting", "vector<int> v; v.push_back(2); return v[0];", "(2);",
     "(2); sort(v.begin(), v.end());"},
    {"order", "vector<int> v; sort(v.begin(), v.end());", "v.end())", "v.end(), greater<>())"},
    {"counting_from_one", "int u, v; scanf(\"%d %d\", &u, &v); return u + v;", "&v);",
     "&v); u--, v--;"},
    {"mark", "bool seen[9] = {}; for (int v = 0; v < 9; v++) { if (seen[v]) continue; v += 2; }",
     "continue;", "continue; seen[v] = true;"},
    {"removal", "queue<int> q; while (q.size()) { int v = q.front(); v++; }", "q.front();",
     "q.front(); q.pop();"},
    {"taking_back", "int used[9] = {}; auto go = [](int) {}; used[1] = 1; go(2);", "go(2);",
     "go(2); used[1] = 0;"},
    {"filler", "vector<int> v(5); return v[0];", "v(5)", "v(5, -1)"},
    {"count", "int c = 0, s = 0; while (s < 9) { s += 2; } return c;", "s += 2;", "s += 2; c++;"},
};

TABLE(what_is_missing_has_its_edit, GAPS)
{
    const Parsed *program = parsed("cpp", format("%sint main() { %s }\n", LIBRARY, row->body));

    assert_non_null(parsed_edit(program, row->from, row->to));
}
