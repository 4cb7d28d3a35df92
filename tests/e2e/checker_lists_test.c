/* What `verify` makes of a checker that leaves out one rule, or fails on a solution's output. Each
 * checker is one program whose last argument names its fault. */
#include "harness/harness.h"

#define PROGRAM(body)                                                \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n" \
    "#define IS(fault) !strcmp(w[argc - 1], #fault)\nint main(int argc, char **w) { " body " }\n"
#define OPEN "FILE *in = fopen(w[1], \"r\"), *answer = fopen(w[2], \"r\"); char c;\n"
#define END "return scanf(\" %c\", &c) == EOF ? 42 : 43;"

static void make_problem(const char *fault, const char *input, const char *output)
{
    put("config.yaml", format("problems:\n  p:\n    statement: p.md\n    reference: ref.c\n"
                              "    checker: {sources: check.c, args: [%s]}\n",
                              fault));
    put("p.md", format("# P\n\nA task.\n\n## Input\n\n%s\n\n## Output\n\n%s\n", input, output));
}

typedef struct {
    const char *name, *fault, *output;
    const char *summary, *doubt; /* Each is NULL if there must be none about the checker. */
} Expected;

static void expect(const Expected *row)
{
    Result result = GAUNTLET("verify", "p", "--json");

    if (row->summary) {
        EXPECT_AT(result, "findings.0.kind", "lax_checker");
        EXPECT_IN(at(result, "findings.0.summary"), row->summary);
        for (size_t i = 1; i < json_array_size(value_at(result, "findings")); i++)
            EXPECT_AT(result, format("findings.%zu.kind", i), "constant_answer");
    } else {
        EXPECT_NOT_IN(at(result, "findings"), "checker");
        EXPECT_IN(at(result, "problems.0.grounds"), "outputs with another list or value");
    }
    if (row->doubt)
        EXPECT_IN(at(result, "problems.0.unchecked"), row->doubt);
    else if (!row->summary)
        EXPECT_NOT_IN(at(result, "problems.0.unchecked"), "checker");
    EXPECT_STATUS(result, row->summary != NULL);
}

/* The task: n edges that join the vertices 1 to n. */
static void make_graphs(const char *fault, const char *output)
{
    make_problem(fault, "One integer $n$ ($3 \\le n \\le 9$).", output);
    put("ref.c", PROGRAM("int n; scanf(\"%d\", &n); "
                         "for (int i = 1; i <= n; i++) printf(\"%d %d\\n\", i, i % n + 1);"));
    put("check.c",
        PROGRAM(
            OPEN
            "int n, a, b, part[11], seen[11][11] = {0}; fscanf(in, \"%d\", &n);\n"
            "for (int i = 0; i < 11; i++) part[i] = i;\n"
            "for (int i = 0; i < n; i++) { if (scanf(\"%d %d\", &a, &b) != 2) return 43;\n"
            "  if (IS(aborts) && a == 77) abort();\n"
            "  if (IS(beaten) && a == 77) { fputs(\"better than the jury\", stderr); return 1; }\n"
            "  if (a < 1 || b < 1 || a > n + IS(range) || b > n + IS(range)) return 43;\n"
            "  if ((a == b && !IS(loops)) || (seen[a][b]++ && !IS(twice))) return 43;\n"
            "  for (int j = 0, old = part[a]; j < 11; j++) if (part[j] == old) part[j] = part[b]; "
            "}\n"
            "for (int i = 1; i <= n; i++) if (part[i] != part[1] && !IS(parts)) return 43;\n" END));
    for (int n = 3; n <= 8; n++) {
        const char *edges = "";
        for (int i = 1; i <= n; i++)
            edges = format("%s%d %d\n", edges, i, i % n + 1);
        put(format("cases/p/%d.in", n), format("%d\n", n));
        put(format("cases/p/%d.ans", n), edges);
    }
}

#define EDGES "Print $n$ lines with $a$ and $b$"
static const Expected GRAPHS[] = {
    {"strict", "none", EDGES " ($1 \\le a, b \\le n$, $a \\ne b$). The graph is connected.", NULL,
     NULL},
    {"loop", "loops", EDGES " ($a \\ne b$).", "a pair of equal numbers", NULL},
    {"loop_unsaid", "loops", EDGES ".", NULL, "accepts a pair of equal numbers"},
    {"loop_allowed", "loops", EDGES ", two different things. They may be equal.", NULL,
     "a pair of equal"},
    {"range", "range", EDGES " ($1 \\le a, b \\le n$).", "just above its range", NULL},
    {"range_wider", "range", EDGES " ($1 \\le a, b \\le n + 1$).", NULL, "just above its range"},
    {"twice", "twice", EDGES ". The pairs must be different.", "the same pair twice", NULL},
    {"parts", "parts", EDGES ". The graph must be connected.", "not connected", NULL},
    {"parts_in_french", "parts", EDGES ". Le graphe est connexe.", "not connected", NULL},
    {"parts_allowed", "parts", EDGES ". The graph need not be connected.", NULL, "not connected"},
};

TABLE(checker_of_a_graph, GRAPHS)
{
    make_graphs(row->fault, row->output);
    expect(row);
}

static const struct {
    const char *name, *detail;
} FAILURES[] = {{"aborts", "SIGABRT"},
                {"beaten", "either the checker is lax or the answer is wrong"}};

TABLE(no_verdict_on_a_solution_is_a_finding, FAILURES)
{
    make_graphs(row->name, EDGES ".");
    put("submissions/p/wrong_answer/odd.c", PROGRAM("puts(\"77 1\");"));
    Result result = EXPECT_STATUS(GAUNTLET("verify", "p", "--json"), 1);
    EXPECT_AT(result, "findings.0.kind", "checker_crash");
    EXPECT_IN(at(result, "findings.0.summary"), "wrong_answer/odd.c");
    EXPECT_IN(at(result, "findings.0.detail"), row->detail);
    EXPECT_AT(result, "findings.0.input", "3\n");
    EXPECT_AT(result, "findings.0.sides.1.output", "77 1\n");
    EXPECT_IN(at(result, "problems.0.grounds"), "the checker rejects");
}

/* The task: the sum of a list, how many of its numbers are even, and those. */
#define FIND_EVEN(place)                                                                          \
    PROGRAM("int n, x, k = 0, s = 0, p[20]; scanf(\"%d\", &n); while (n--) { "                    \
            "scanf(\"%d\", &x); s += x; if (x % 2 == 0) p[k++] = x; } "                           \
            "printf(\"%d\\n%d\\n\", s, k); for (int i = 0; i < k; i++) printf(\"%d%c\", p[" place \
            "], i + 1 < k ? 32 : 10);")

static const Expected SELECTIONS[] = {
    {"strict", "none", "Print the sum, then the even numbers.", NULL, NULL},
    {"any_values", "any", "Print the sum, then the even numbers.", "random values from the input",
     NULL},
    {"slack", "slack", "Print the sum, then the even numbers.", "too large by 1", NULL},
    {"slack_allowed", "slack", "Print the sum to within 5, then the even numbers.", NULL, NULL},
    {"twice", "twice", "Print the sum. Print the even ones as distinct numbers.", "a value twice",
     NULL},
    {"count", "count", "Print the sum, then the even numbers.", "does not match its list", NULL},
};

TABLE(checker_of_a_selection, SELECTIONS)
{
    make_problem(row->fault, "A count and so many numbers.", row->output);
    put("ref.c", FIND_EVEN("i"));
    put("submissions/p/accepted/back.c", FIND_EVEN("k - 1 - i"));
    put("check.c",
        PROGRAM(OPEN
                "int n, x, s, k, sum, count, has[99] = {0}; fscanf(in, \"%d\", &n);\n"
                "while (n--) { fscanf(in, \"%d\", &x); has[x] = 1 + IS(twice); }\n"
                "fscanf(answer, \"%d %d\", &sum, &count); if (scanf(\"%d %d\", &s, &k) != 2) "
                "return 43;\n"
                "if (labs((long)s - sum) > 5 * IS(slack) || k < count) return 43;\n"
                "if (IS(twice)) count = k; if (k > count + IS(count)) return 43;\n"
                "while (count--) if (scanf(\"%d\", &x) != 1 || x < 0 || x > 98 || !has[x]-- ||\n"
                "  (x % 2 && !IS(any))) return 43;\n" END));
    for (int count = 2; count <= 7; count++) {
        const char *all = "", *even = "";
        int sum = 0;
        for (int i = 1; i <= count; i++) {
            all = format("%s %d %d", all, 10 * i + 3, 10 * i + 6);
            even = format("%s%d%c", even, 10 * i + 6, i < count ? ' ' : '\n');
            sum += 20 * i + 9;
        }
        put(format("cases/p/%d.in", count), format("%d\n%s\n", 2 * count, all + 1));
        put(format("cases/p/%d.ans", count), format("%d\n%d\n%s", sum, count, even));
    }
    expect(row);
}

static const Expected SORTINGS[] = {
    {"strict", "none", "Print the numbers, sorted.", NULL, NULL},
    {"others", "others", "Print the numbers, sorted. Any spacing will do.", "no rearrangement",
     NULL},
};

TABLE(checker_of_a_sorting, SORTINGS)
{
    make_problem(row->fault, "A count and so many numbers.", row->output);
    put("ref.c",
        PROGRAM(
            "int n; scanf(\"%d\", &n); for (int i = 1; i <= n; i++) printf(\"%d \", 10 * i + n);"));
    put("check.c",
        PROGRAM(OPEN "int n, x, y, last = 0; fscanf(in, \"%d\", &n);\n"
                     "for (; n--; last = x) if (scanf(\"%d\", &x) != 1 || fscanf(answer, \"%d\", "
                     "&y) != 1 ||\n"
                     "  x < last || x > 99 || (x != y && !IS(others))) return 43;\n" END));
    for (int n = 3; n <= 7; n++) {
        const char *falling = "", *rising = "";
        for (int i = 1; i <= n; i++) {
            falling = format("%d %s", 10 * i + n, falling);
            rising = format("%s%d ", rising, 10 * i + n);
        }
        put(format("cases/p/%d.in", n), format("%d\n%s\n", n, falling));
        put(format("cases/p/%d.ans", n), rising);
    }
    expect(row);
}

static const Expected PATHS[] = {
    {"strict", "none", "Print a path from 1 through all towns.", NULL, NULL},
    {"jumps", "jumps", "Print a path from 1 through all towns.", "no pair of the input", NULL},
};

TABLE(checker_of_a_path, PATHS)
{
    make_problem(row->fault, "The number of towns, and the roads.", row->output);
    put("ref.c",
        PROGRAM("int n; scanf(\"%d\", &n); for (int i = 1; i <= n; i++) printf(\"%d \", i);"));
    put("check.c", PROGRAM(OPEN "int n, x, seen[9] = {0}; fscanf(in, \"%d\", &n);\n"
                                "for (int i = 1; i <= n; i++) if (scanf(\"%d\", &x) != 1 || x < 1 "
                                "|| x > n || seen[x]++ ||\n"
                                "  (x != i && (i == 1 || !IS(jumps)))) return 43;\n" END));
    const char *roads = "1 2\n", *path = "1 2 ";
    for (int n = 3; n <= 7; n++) {
        roads = format("%s%d %d\n", roads, n - 1, n);
        path = format("%s%d ", path, n);
        put(format("cases/p/%d.in", n), format("%d\n%s", n, roads));
        put(format("cases/p/%d.ans", n), path);
    }
    expect(row);
}

static const Expected WALKS[] = {
    {"letters", "letters", "Print the length of a walk, and its steps, which consist of R.",
     "the character @", NULL},
    {"longer", "longer", "Print $n$, and a walk of length $n$ to the goal.", "too long", NULL},
    {"strict", "none", "Print the length of a walk to $n$, and its steps.", NULL, NULL},
    {"goal", "goal", "Print the length of a walk to $n$, and its steps.", "cut down to its first",
     NULL},
};

TABLE(checker_of_a_walk, WALKS)
{
    make_problem(row->fault, "One integer $n$.", row->output);
    put("ref.c", PROGRAM("int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); "
                         "while (n--) putchar('R'); puts(\"\");"));
    put("check.c",
        PROGRAM(OPEN "int n, k; char s[99]; fscanf(in, \"%d\", &n);\n"
                     "if (scanf(\"%d %98s\", &k, s) != 2 || k != strlen(s)) return 43;\n"
                     "if (k != strspn(s, IS(letters) ? \"R@\" : \"R\")) return 43;\n"
                     "if (k > n + IS(longer) || (k < n && !IS(goal))) return 43;\n" END));
    for (int n = 10; n <= 16; n++) {
        put(format("cases/p/%d.in", n), format("%d\n", n));
        put(format("cases/p/%d.ans", n), format("%d\n%.*s\n", n, n, "RRRRRRRRRRRRRRRR"));
    }
    expect(row);
}
