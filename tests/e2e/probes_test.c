/* What `verify` makes of a problem's checker, interactor and validator. Each of those is one
 * program whose last argument names its fault. */
#include "harness/harness.h"

#define PROGRAM(body)                                                                   \
    "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n" \
    "#define IS(fault) !strcmp(w[argc - 1], #fault)\nint main(int argc, char **w) { " body " }\n"

static const char *const LISTS[] = {
    "1\n2\n",         "1\n7\n",           "2\n3 4\n",           "3\n2 4 6\n",
    "5\n8 1 2 6 4\n", "6\n2 2 9 4 4 6\n", "7\n1 8 8 2 6 4 2\n", "4\n10 30 5 20\n"};
static const char *const EVEN_PLACES[] = {"1\n1\n",           "-1\n",         "1\n2\n",
                                          "3\n1 2 3\n",       "4\n1 3 4 5\n", "5\n1 2 4 5 6\n",
                                          "6\n2 3 4 5 6 7\n", "3\n1 2 4\n"};

/* The task: how many numbers are even, and their places in any order; or -1. */
#define FIND_EVEN(start)                                                                        \
    PROGRAM("int n, x, k = 0, p[9]; scanf(\"%d\", &n); for (int i = 1; i <= n; i++) { "         \
            "scanf(\"%d\", &x); if (x % 2 == 0) p[k++] = i; } printf(\"%d\\n\", k ? k : -1); "  \
            "for (int i = 0; i < k; i++) printf(\"%d%c\", p[(i + " start ") % k], i + 1 < k ? " \
            "32 : 10);")

static void make_evens(const char *settings)
{
    put("config.yaml", format("problems:\n  p:\n    reference: ref.c\n%s", settings));
    put("ref.c", FIND_EVEN("0"));
    for (size_t i = 0; i < COUNT(LISTS); i++) {
        put(format("cases/p/%zu.in", i), LISTS[i]);
        put(format("cases/p/%zu.ans", i), EVEN_PLACES[i]);
    }
}

/* `summary` is part of that of the one hole, or NULL if there must be none. */
static Result expect_hole(const char *kind, const char *summary)
{
    Result result = GAUNTLET("verify", "p", "--json");
    size_t holes = 0;

    /* A constant answer is another check's finding, and comes last. */
    for (size_t i = 0; i < json_array_size(value_at(result, "findings")); i++)
        holes += strcmp(at(result, format("findings.%zu.kind", i)), "constant_answer") != 0;
    EXPECT(holes == (summary != NULL), "%s", at(result, "findings"));
    if (summary) {
        EXPECT_AT(result, "findings.0.kind", kind);
        EXPECT_IN(at(result, "findings.0.summary"), summary);
    }
    return EXPECT_STATUS(result, summary != NULL);
}

static const char CHECK_EVENS[] = PROGRAM(
    "FILE *in = fopen(w[1], \"r\"), *answer = fopen(w[2], \"r\");\n"
    "int n, a[9], best, k, x, seen[9] = {0}; char c;\n"
    "fscanf(in, \"%d\", &n); for (int i = 1; i <= n; i++) fscanf(in, \"%d\", a + i);\n"
    "fscanf(answer, \"%d\", &best); if (scanf(\"%d\", &k) != 1) { if (IS(aborts)) abort();\n"
    "  if (IS(words) && !feof(stdin)) return 42;\n"
    "  if (IS(hangs) && feof(stdin)) for (volatile int i;;) i++; return 43; }\n"
    "if (IS(denial) && k == -1) best = -1;\n"
    "if (IS(beaten) && k > best) { fputs(\"better than the jury\", stderr); return 1; }\n"
    "if (IS(suboptimal) && best > 0 ? k < 1 : k != best) return 43; if (IS(count)) return 42;\n"
    "for (int i = 0; i < k; i++) { int got = scanf(\"%d\", &x);\n"
    "  if (got == EOF && IS(early)) return 42; if (got != 1) return 43; if (IS(trusts)) continue;\n"
    "  if (!IS(range) && (x < 1 || x > n)) return 43;\n"
    "  if (a[x] % 2 || (seen[x]++ && !IS(repeats))) return 43; }\n"
    "if (IS(spaces)) return getchar() == 10 && getchar() == EOF ? 42 : 43;\n"
    "return IS(trailing) || scanf(\" %c\", &c) == EOF ? 42 : 43;");

static const struct {
    const char *name, *kind, *summary, *warning;
} CHECKERS[] = {
    {"strict", NULL, NULL, NULL},

    {"words", "lax_checker", "rubbish", NULL},
    {"trailing", "lax_checker", "rubbish after a right output", NULL},
    {"count", "lax_checker", "without its last token", NULL},
    {"early", "lax_checker", "without its last token", NULL},
    {"denial", "lax_checker", "that there is no solution", NULL},
    {"trusts", "lax_checker", "repeats its first number", NULL},
    {"suboptimal", "lax_checker", "a list of one item", NULL},
    {"repeats", "lax_checker", "repeats its first number", NULL},
    {"range", "checker_crash", "far too", NULL},
    {"aborts", "checker_crash", "an empty output", NULL},
    {"hangs", "checker_crash", "an empty output", NULL},
    {"beaten", NULL, NULL, "takes the jury for beaten"},
    {"spaces", NULL, NULL, "rejects a right output without its last line feed"},
};

TABLE(checker_of_a_list, CHECKERS)
{
    make_evens(format("    checker: {sources: check.c, args: [%s]}\n    role_time_limit: %s\n",
                      row->name, strcmp(row->name, "hangs") ? "10s" : "200ms"));
    put("check.c", CHECK_EVENS);
    put("submissions/p/accepted/turned.c", FIND_EVEN("1"));
    Result result = expect_hole(row->kind, row->summary);
    if (row->warning)
        EXPECT_IN(at(result, "problems.0.warnings"), row->warning);
    else if (!row->kind)
        EXPECT_NOT_IN(at(result, "problems.0.warnings"), "checker");
    if (!row->kind)
        EXPECT_IN(at(result, "problems.0.grounds"), "the checker rejects");
}

static const struct {
    const char *name, *summary;
} VERDICT_READERS[] = {{"strict", NULL}, {"unread", "rubbish for the first word"}};

/* The task: YES and half of the number, or NO if it is odd. */
TABLE(checker_of_a_verdict, VERDICT_READERS)
{
    put("config.yaml", format("problems:\n  p:\n    reference: ref.c\n"
                              "    checker: {sources: check.c, args: [%s]}\n",
                              row->name));
    put("ref.c", PROGRAM("int n; scanf(\"%d\", &n); printf(n % 2 ? \"NO\" : \"YES %d\", n / 2);"));
    put("check.c",
        PROGRAM("int n, half; char word[9] = \"\", c; fscanf(fopen(w[1], \"r\"), \"%d\", &n);\n"
                "scanf(\"%8s%*[^ \\n]\", word); if (n % 2 != !strcmp(word, \"NO\")) return 43;\n"
                "if (n % 2 == 0 && !IS(unread) && strcmp(word, \"YES\")) return 43;\n"
                "if (n % 2 == 0 && (scanf(\"%d\", &half) != 1 || half != n / 2)) return 43;\n"
                "return scanf(\" %c\", &c) == EOF ? 42 : 43;"));
    for (int n = 2; n <= 8; n++) {
        put(format("cases/p/%d.in", n), format("%d\n", n));
        put(format("cases/p/%d.ans", n), n % 2 ? "NO\n" : format("YES %d\n", n / 2));
    }
    expect_hole("lax_checker", row->summary);
}

TEST(a_lax_checker_is_shown_with_the_smallest_case_and_both_outputs)
{
    make_evens("    checker: {sources: check.c, args: [denial]}\n");
    put("check.c", CHECK_EVENS);
    Result result = expect_hole("lax_checker", "no solution");
    EXPECT_AT(result, "findings.0.input", "1\n2\n");
    EXPECT_AT(result, "findings.0.sides.0.output", "1\n1\n");
    EXPECT_AT(result, "findings.0.sides.1.output", "-1\n");
}

/* The input is a number n, and the answer is `pattern` with n + 1 in it. */
static void make_numbers(const char *settings, const char *pattern)
{
    put("config.yaml", format("problems:\n  p:\n    statement: p.md\n%s", settings));
    put("p.md", "The error may be $10^{-6}$.\n");
    const char *source = format("#include <stdio.h>\nint main(void) { int n; scanf(\"%%d\", &n); "
                                "printf(\"%%d%s\\n\", n + 1); }",
                                pattern);
    put("submissions/p/accepted/a.c", source);
    put("submissions/p/accepted/b.c", format("/* Another. */\n%s", source));
    for (int n = 3; n < 13; n += 2) {
        put(format("cases/p/%d.in", n), format("%d\n", n));
        put(format("cases/p/%d.ans", n), format("%d%s\n", n + 1, pattern));
    }
}

static const char CHECK_NUMBER[] = PROGRAM(
    "double n, best, x; char c; fscanf(fopen(w[1], \"r\"), \"%lf\", &n);\n"
    "fscanf(fopen(w[2], \"r\"), \"%lf\", &best);\n"
    "if (scanf(\"%lf\", &x) != 1 || scanf(\" %c\", &c) != EOF) return 43;\n"
    "if (IS(nan)) return fabs(x - best) > 1e-6 ? 43 : 42; if (x != x || fabs(x) > 1e15) return "
    "43;\n"
    "return (IS(any_number) || (IS(close) && fabs(x - best) <= 1e-6) || (IS(above) && x > n) ||\n"
    "  (IS(wide) && fabs(x - best) <= 0.01) || (IS(one_sided) && x - best <= 1e-6) ||\n"
    "  (IS(even) && (long long)x % 2 == 0) || (IS(other) && x != n)) ? 42 : 43;");

static const struct {
    const char *name, *fraction, *summary;
} NUMBERS[] = {
    {"close", ".250000", NULL},
    {"nan", ".250000", "nan for the first number"},
    {"wide", ".250000", "too large"},
    {"one_sided", ".250000", "far too small"},
    {"any_number", "", "far too large"},
    /* Tasks with many right answers. */
    {"above", "", NULL},
    {"even", "", NULL},
    {"other", "", NULL},
};

TABLE(checker_of_a_number, NUMBERS)
{
    make_numbers(format("    checker: {sources: check.c, args: [%s]}\n", row->name), row->fraction);
    put("check.c", CHECK_NUMBER);
    expect_hole("lax_checker", row->summary);
}

static const struct {
    const char *name, *summary;
} COMPARISONS[] = {
    {"{tolerance: 1e-6}", NULL},        {"{tolerance: 1e-5}", NULL},
    {"{tolerance: 1e-2}", "too large"}, {"{tolerance: 100}", "too large"},
    {"any", "an empty output"},
};

TABLE(built_in_comparison, COMPARISONS)
{
    make_numbers(format("    compare: %s\n", row->name), ".250000");
    expect_hole("lax_checker", row->summary);
}

TEST(an_output_may_be_cut_where_any_few_items_will_do)
{
    make_evens("    checker: check.c\n");
    put("ref.c",
        PROGRAM(
            "int n, x; scanf(\"%d\", &n); while (scanf(\"%d\", &x) == 1) printf(\"%d\\n\", x);"));
    put("check.c",
        PROGRAM(
            "FILE *in = fopen(w[1], \"r\"); int x, k = 0, has[99] = {0}; fscanf(in, \"%d\", &x);\n"
            "while (fscanf(in, \"%d\", &x) == 1) has[x]++;\n"
            "for (; scanf(\"%d\", &x) == 1; k++) if (x < 0 || x > 98 || !has[x]--) return 43;\n"
            "return k && feof(stdin) ? 42 : 43;"));
    expect_hole(NULL, NULL);
}

static const struct {
    const char *name, *summary;
} ORDERS[] = {{"strict", NULL}, {"any_order", "the ascending order"}};

/* The input is a permutation, and the output is the same. */
TABLE(checker_of_an_order, ORDERS)
{
    static const char *const orders[] = {"2 3 1\n", "3 1 4 2\n", "5 1 4 2 3\n",
                                         "4 9 1 10 2 8 3 7 5 6\n"};

    put("config.yaml",
        format("problems:\n  p:\n    checker: {sources: check.c, args: [%s]}\n", row->name));
    put("check.c",
        PROGRAM("FILE *in = fopen(w[1], \"r\"); int n = 0, a[11], seen[11] = {0}, x; char c;\n"
                "while (fscanf(in, \"%d\", a + n) == 1) n++;\n"
                "for (int i = 0; i < n; i++) if (scanf(\"%d\", &x) != 1 || x < 1 || x > n || "
                "seen[x]++ ||\n"
                "  (x != a[i] && !IS(any_order))) return 43; return scanf(\" %c\", &c) == EOF ? 42 "
                ": 43;"));
    for (size_t i = 0; i < COUNT(orders); i++) {
        put(format("cases/p/%zu.in", i), orders[i]);
        put(format("cases/p/%zu.ans", i), orders[i]);
    }
    expect_hole("lax_checker", row->summary);
}

/* It tells a number, and wants the next one back. */
static const char INTERACT[] =
    PROGRAM("int n, x; char c; fscanf(fopen(w[1], \"r\"), \"%d\", &n); "
            "printf(\"%d\\n\", n); fflush(stdout);\n"
            "int got = scanf(\"%d\", &x); if (got != 1) { if "
            "(IS(aborts)) abort(); return IS(rubbish) && !got ? 42 : 43; }\n"
            "return x == n + 1 || IS(deaf) ? 42 : 43;");

static const struct {
    const char *name, *kind, *summary;
} INTERACTORS[] = {
    {"strict", NULL, NULL},
    {"rubbish", "lax_checker", "rubbish"},
    {"deaf", "lax_checker", "far too large"},
    {"aborts", "checker_crash", "an empty output"},
};

TABLE(interactor, INTERACTORS)
{
    make_numbers(
        format("    interactive: true\n    checker: {sources: talk.c, args: [%s]}\n", row->name),
        "");
    put("talk.c", INTERACT);
    expect_hole(row->kind, row->summary);
}

/* A count, and a line of so many numbers. */
static const char VALIDATE[] = PROGRAM(
    "static char text[999]; char *at = text, *end; fread(text, 1, 998, stdin); long n = 0, i = 0;\n"
    "if (IS(all)) return 42; if (IS(empty) && !*text) return 42;\n"
    "for (;; i++) { long x = strtol(at, &end, 10); if (end == at) break;\n"
    "  if (IS(overflow) && end - at > 20) x = 1;\n"
    "  if (!IS(layout) && (*at < '1' || *at > '9')) return 43;\n"
    "  if (x < 1 || (x > 99 && !(i && IS(range)))) return 43; if (!i) n = x;\n"
    "  if (!IS(layout) && *end != ' ' && *end != 10) return 43;\n"
    "  at = end + (*end != 0); if (i == n && IS(trailing)) return 42; }\n"
    "if (IS(layout)) at += strspn(at, \" \\n\");\n"
    "return !*at && i && (IS(count) || i == n + 1) && (IS(layout) || at[-1] == 10) ? 42 : 43;");

static const struct {
    const char *name, *summary, *warning;
} VALIDATORS[] = {
    {"strict", NULL, NULL},
    {"all", "rubbish after the end", NULL},
    {"trailing", "rubbish after the end", NULL},
    {"count", "the last line twice", NULL},
    {"range", "65 digits", NULL},
    {"overflow", NULL, "a number of 65 digits"},
    {"empty", "an empty file", NULL},
    {"layout", NULL, "lenient about the layout: a missing last line feed"},
};

TABLE(validator, VALIDATORS)
{
    make_evens(format("    validator: {sources: valid.c, args: [%s]}\n", row->name));
    put("valid.c", VALIDATE);
    Result result = expect_hole("lax_validator", row->summary);
    if (row->warning)
        EXPECT_IN(at(result, "problems.0.warnings"), row->warning);
    if (!row->summary)
        return;
    put("damaged", at(result, "findings.0.input"));
    EXPECT_EXIT(0, "validate", "p", "--strict", "damaged");
    edit("config.yaml", row->name, "strict");
    EXPECT_EXIT(1, "validate", "p", "--strict", "damaged");
}

TEST(one_strict_validator_is_enough)
{
    make_evens(
        "    validators: [{sources: valid.c, args: [all]}, {sources: valid.c, args: [strict]}]\n");
    put("valid.c", VALIDATE);
    expect_hole(NULL, NULL);
}

TEST(a_validator_is_probed_under_each_setting)
{
    make_evens("    validator: {sources: valid.c, args: [strict]}\n"
               "    overrides:\n    - {cases: [more/*], validator_args: [trailing]}\n");
    put("valid.c", VALIDATE);
    put("cases/p/more/1.in", "8\n1 1 1 1 1 1 1 2\n");
    put("cases/p/more/1.ans", "1\n8\n");
    Result result = expect_hole("lax_validator", "rubbish after the end");
    EXPECT_IN(at(result, "findings.0.replay"), "--group more");
    put("damaged", at(result, "findings.0.input"));
    EXPECT_EXIT(0, "validate", "p", "--strict", "--group", "more", "damaged");
    EXPECT_EXIT(1, "validate", "p", "--strict", "damaged");
}

static const struct {
    const char *name, *validator, *inputs[6];
} FREE_INPUTS[] = {
    {"numbers up to the end",
     PROGRAM(
         "char c, word[99]; while (scanf(\"%98s\", word) == 1) if (strspn(word, \"0123456789\") "
         "< strlen(word) || strlen(word) > 3) return 43; return 42;"),
     {"1\n", "2 5\n", "7\n1 2\n", "3 3 3\n4\n", "9\n8\n7\n", "5 5\n"}},
    {"numbers that count down",
     PROGRAM("char word[99]; while (scanf(\"%98s\", word) == 1) if (strspn(word, \"0123456789\") < "
             "strlen(word) || strlen(word) > 3) return 43; return 42;"),
     {"1\n", "2\n1\n", "3\n2\n1\n", "4\n3\n2\n1\n", "5\n4\n3\n2\n1\n", "6\n5\n4\n3\n2\n1\n"}},
    {"lines of text",
     PROGRAM("for (int c; (c = getchar()) != EOF;) if (c != 10 && (c < 32 || c > 126)) return 43; "
             "return 42;"),
     {"a b\n", "12\n", "one\n2\n", "x y z\n", "3\nfour\n", "!\n"}},
    {"a long number",
     PROGRAM("char s[999]; return scanf(\"%998[0-9]\", s) == 1 && getchar() == 10 && getchar() == "
             "EOF ? 42 : 43;"),
     {"1\n", "22\n", "333\n", "4444\n", "55555\n", "123456789012345678901234567890\n"}},
};

TABLE(what_may_be_valid_is_no_hole, FREE_INPUTS)
{
    put("config.yaml", "problems:\n  p:\n    validator: valid.c\n");
    put("valid.c", row->validator);
    put("submissions/p/accepted/a.c",
        PROGRAM("int n = 0; while (getchar() != EOF) n++; printf(\"%d\\n\", n);"));
    for (size_t i = 0; i < COUNT(row->inputs); i++) {
        put(format("cases/p/%zu.in", i), row->inputs[i]);
        put(format("cases/p/%zu.ans", i), format("%zu\n", strlen(row->inputs[i])));
    }
    EXPECT_IN(at(expect_hole(NULL, NULL), "problems.0.grounds"), "the others may be valid");
}

TEST(without_a_validator_the_inputs_are_unchecked)
{
    make_evens("");
    EXPECT_IN(at(expect_hole(NULL, NULL), "problems.0.unchecked"), "there is no validator");
}
