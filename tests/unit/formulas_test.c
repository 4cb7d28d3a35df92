/* Reading a statement's formulas, whatever its language, and binding their names to a layout. */
#include "description/parse.h"
#include "harness/harness.h"
#include "search/audit/bounds_stored.h"
#include "statement/page/page.h"

static Formulas formulas_of(const char *input, const char *rest)
{
    const char *text = format("\\problemname{Prov}\n\\section*{Indata}\n%s\n\\section*{Utdata}\n"
                              "Skriv ut $z$ ($z \\le 7$).\n%s\n",
                              input, rest);
    Page page;
    Error err;

    EXPECT_OK(page_read_any_language("prov.tex", str(text), test_arena(), &page, &err));
    return formulas_read(&page, test_arena());
}

/* In the statement's own names, and with the number of its row behind a subtask's. */
static const char *rules_of(const Formulas *formulas)
{
    const char *all = "";

    FOR_EACH (rule, &formulas->rules)
        all = format("%s%s%s%s%s%s", all, *all ? "; " : "", rule->left,
                     rule->sign ? rule->sign : "", rule->sign ? rule->right : "",
                     rule->row == NONE ? "" : format(" #%d", rule->row + 1));
    FOR_EACH (name, &formulas->names) {
        AUTO(Text) marker = formula_marker((size_t)(name - formulas->names.items));
        all = arena_keep(test_arena(), text_replace(all, marker, *name->text ? name->text : "?"));
    }
    return all;
}

static const struct {
    const char *name, *input, *rules, *unread;
} INPUTS[] = {
    {"shared bounds", "Talen $a, b$ ($1 \\le a, b < 2 \\cdot 10^5$).",
     "1<=a; 1<=b; a<2 * 10^5; b<2 * 10^5", ""},
    {"two chains", "$n$ och $k$ $(1 \\le k \\le n, 0 \\le n \\le 9)$.", "1<=k; k<=n; 0<=n; n<=9",
     ""},
    {"a comma that parts", "$a$ och $b$ ($1 \\le a \\le 5, b \\neq a$).", "1<=a; a<=5; b!=a", ""},
    {"a turned sign", "Talet $n$ ($n \\ge 3$).", "3<=n", ""},
    {"an index", "$n$, sedan $a_1, \\dots, a_n$ ($0 \\le a_i \\le 2n$, $1 \\le i \\le n$).",
     "0<=a; a<=2 * n", ""},
    {"a function", "$f(1), \\dots, f(9)$ ($1 \\le f(i) \\le 9$).", "1<=f; f<=9", ""},
    {"neighbours", "$l_i, r_i$ ($r_i < l_{i+1}$).", "r[i - 1]<l", ""},
    {"distinct points", "$x_i, y_i$, med $(x_i, y_i) \\neq (x_j, y_j)$.", "distinct(x, y)", ""},
    {"a length", "Ordet $s$ ($1 \\le |s| \\le 50$).", "1<=|s|; |s|<=50", ""},
    {"a range without a name", "Ett tal mellan $1$ och $10^9$.", "1<=?; ?<=10^9", ""},
    {"a road is no range", "Talen $u$ och $v$, en väg mellan $u$ och $v$.", "", ""},
    {"a condition", "Talet $t$. Om $t > 1$ kommer mer.", "", "t > 1"},
    {"any pair", "Talen $u$ och $v$. För varje $u \\neq v$ finns en väg.", "", "u != v"},
    {"an element", "$a[1], \\dots, a[9]$ ($0 \\le a[i] \\le 5$).", "0<=a; a<=5", ""},
    {"a product", "$n$ och $m$ ($1 \\le nm \\le 50$).", "1<=n * m; n * m<=50", ""},
    {"a set", "Talet $k$ ($k \\in \\{0, 1, 2\\}$).", "0<=k; k<=2", ""},
    {"a set with a gap", "Talet $k$ ($k \\in \\{0, 5\\}$).", "", "k in {0, 5}"},
    {"the least of two", "$n$ och $m$ ($m \\le \\min(50, 2n)$).", "m<=50; m<=2 * n", ""},
    {"a case is no bound", "Talet $t$. Med $t = 1$ kommer mer.", "", ""},
    {"a lost subscript", "$m$, och $m_i$ ($0 \\le m < 9$).", "", "0 <= m < 9"},
    {"an unknown name", "Talet $n$ ($1 \\le n \\le W$).", "1<=n", "1 <= n <= W"},
    {"two positions", "$a_i$ och $b_j$ ($a_i < b_j$).", "", "a_i < b_j"},
};

TABLE(formula_is_read_or_listed, INPUTS)
{
    Formulas formulas = formulas_of(row->input, "");
    AUTO(Text) unread = strings_join(&formulas.unread, "; ");

    assert_string_equal(rules_of(&formulas), row->rules);
    assert_string_equal(unread, row->unread);
}

static const struct {
    const char *name, *sentence, *property;
} HINTS[] = {
    {"a word", "Alla tal är olika.", "distinct"},
    {"no two", "Två hus står aldrig på samma ruta.", "distinct"},
    {"a graph", "Vägarna bildar ett träd.", "tree"},
    {"a denial", "Talen är inte alltid olika.", ""},
    {"the answer", "Svaret är unikt.", ""},
};

TABLE(word_suggests_a_rule, HINTS)
{
    Formulas formulas = formulas_of(row->sentence, "");

    assert_string_equal(formulas.hints.count ? formulas.hints.items[0].property : "",
                        row->property);
}

TEST(name_with_new_bounds_is_another_value)
{
    Formulas formulas =
        formulas_of("Antingen $x$ ($1 \\le x \\le 5$). Eller $x$ ($1 \\le x \\le 90$).", "");

    assert_int_equal(formulas.names.count, 2);
    assert_string_equal(formulas.rules.items[3].left, "@1@");
}

TEST(subtask_gives_only_formulas_that_no_words_qualify)
{
    Formulas formulas = formulas_of("$n$, $k$ och $a_1, \\dots, a_n$.",
                                    "\\section*{Poängsättning}\n\\begin{tabular}{lll}\n"
                                    "Grupp & Poäng & Gränser \\\\ \\hline\n"
                                    "$1$ & $10$ & $n \\le 10, k = 1$ \\\\\n"
                                    "$2$ & $15$ & $a_i \\le 3$ för alla $i$. \\\\\n"
                                    "$3$ & $20$ & $n \\le 5$ eller $k \\le 5$ \\\\\n"
                                    "$4$ & $25$ & $a_i = 1$ för alla löv. \\\\\n"
                                    "$5$ & $30$ & Inga fler. \\\\\n\\end{tabular}");

    assert_string_equal(rules_of(&formulas), "n<=10 #1; k==1 #1; a<=3 #2");
    assert_int_equal(formulas.row_points.count, 5);
    assert_true(formulas.row_points.items[4] == 30);
}

TEST(markdown_has_constraints_and_subtasks)
{
    static const char text[] = "# Türme\n\n## Eingabe\n\nEine Zeile mit $n$ und $k$.\n\n"
                               "## Ausgabe\n\nEine Zahl.\n\n## Beschränkungen\n\n"
                               "- $1 \\le k \\le n \\le 10\\,000$\n\n## Teilaufgaben\n\n"
                               "| Gruppe | Punkte | Grenzen |\n|---|---|---|\n"
                               "| 1 | 40 | $n \\le 10$ |\n| 2 | 60 | Keine weiteren. |\n";
    Page page;
    Error err;

    EXPECT_OK(page_read_any_language("problem.de.md", str(text), test_arena(), &page, &err));
    Formulas formulas = formulas_read(&page, test_arena());
    assert_string_equal(rules_of(&formulas), "1<=k; k<=n; n<=10000; n<=10 #1");
    assert_int_equal(formulas.row_points.count, 2);
}

static const struct {
    const char *name, *input, *layout, *example, *values;
} BINDINGS[] = {
    {"in order", "$N$ ($1 \\le N \\le 9$), sedan $h_i$ ($1 \\le h_i \\le 99$).", "p; q[p]",
     "2\n7 70\n", "p q "},
    {"past a value without a name", "Ett tal, och $K$ ($1 \\le K \\le 9$).", "p q", "500 7\n",
     "q "},
    {"past a name without a value", "Grafen $G$ har $K$ ($1 \\le K \\le 9$) noder.", "p", "7\n",
     "- p "},
    {"not in a sum", "$N + 1$ rader. Först $M$ och $N$.", "p q", "1 2\n", "p q "},
    {"kinds of line by their numbers", "$1$ $x$, eller $2$ $y$.",
     "2 times:\n  one of:\n    2 p\n    1 q", "2 5\n1 5\n", "q p "},
    {"kinds of line in no known order", "Fråga $x$, eller ändra $y$.",
     "2 times:\n  one of:\n    \"B\" p\n    \"A\" q", "B 5\nA 5\n", "- - "},
    {"in doubt", "Ett tal, och $K$ ($1 \\le K \\le 99$).", "p q", "5 7\n", "- "},
};

TABLE(name_is_bound_only_without_doubt, BINDINGS)
{
    Formulas formulas = formulas_of(row->input, "");
    AUTO(Instances) examples = {0};
    const Description *layout;
    const char *values = "";
    Error err;

    EXPECT_OK(
        description_parse_draft((DescriptionText){format("%s\nwhere\n", row->layout), "", {1, 1}},
                                test_arena(), &layout, &err));
    PUSH(&examples, instance_new(layout));
    assert_true(layout_read(examples.items, str(row->example)));
    NameBinding binding = names_bind(&formulas, layout, false, &examples, test_arena());
    for (size_t i = 0; i < formulas.names.count; i++)
        values = format(
            "%s%s ", values,
            binding.variables[i] == NONE ? "-" : layout->variables[binding.variables[i]].name);
    assert_string_equal(values, row->values);
}
