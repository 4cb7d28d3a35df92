/* The parts of the engine and the toolchain that need no sandbox. */
#include "harness/harness.h"

#include "base/shell.h"
#include "base/wire.h"
#include "generate/plan.h"
#include "grade/results/score.h"
#include "package/icpc/markdown.h"
#include "report/words.h"
#include "run/pool/pool.h"
#include "run/toolchain/scan.h"
#include "verify/cover.h"
#include "workspace/config/emit.h"
#include "workspace/config/problem_write.h"

#include <signal.h>

static const struct {
    const char *name, *text, *file, *start;
} CLASSES[] = {
    {"any name", "public class Doors { public static void main(String[] a) {} }", "Doors", "Doors"},
    {"a package", "package a.b;\npublic final class X { static void main() {} }", "X", "a.b.X"},
    {"no public class", "class A { public int x; } class B { static void main() {} }", NULL, "B"},
    {"main in another class", "public class A {} class B { static void main() {} }", "A", "B"},
    {"nested", "public class A { static class B { static void main() {} } }", "A", "A$B"},
    {"decoys",
     "// public class X\npublic class A { String s = \"}\"; char c = '}'; void main() {} }", "A",
     "A"},
    {"no main", "public class A {}", "A", NULL},
};

TABLE(java_classes, CLASSES)
{
    AUTO(Text) file = NULL;
    AUTO(Text) start = NULL;

    scan_classes(str(row->text), &file, &start);
    assert_string_equal(file ? file : "none", row->file ? row->file : "none");
    assert_string_equal(start ? start : "none", row->start ? row->start : "none");
}

static const struct {
    const char *name;
    bool is_public;
} CASE_NAMES[] = {{"sample", true},       {"sample-1", true},       {"sample2", true},
                  {"sample/1", true},     {"samples/1", true},      {"sampleA", true},
                  {"sampled-001", false}, {"secret/sample", false}, {"sampler", false}};

TABLE(only_samples_are_public, CASE_NAMES)
{
    assert_int_equal(case_is_public(&(Groups){0}, row->name), row->is_public);
    assert_int_equal(case_name_order(row->name, "a") < 0, row->is_public);
}

TEST(an_outcome_without_a_verdict_earns_nothing_and_a_score_counts)
{
    Group groups[] = {{"each", *STRINGS("*"), 30, .per_case = true},
                      {"all", *STRINGS("*"), .points = 70}};
    Strings names = {0};
    Outcome outcomes[2] = {0};

    strings_add_all(&names, STRINGS("a", "b"));
    AUTO(Scheme) scheme = scheme_of((Groups){groups, 2, 0}, (Graders){0}, names);
    assert_true(outcomes[0].verdict != VERDICT_AC && scheme_score(&scheme, outcomes) == 0);
    AUTO(Json) stored = outcome_store(&(Outcome){VERDICT_WA, .score = 0.5}, json_object());
    assert_true(outcome_load(&outcomes[0], stored));
    outcomes[1] = (Outcome){VERDICT_AC, .score = 1};
    assert_true(scheme_score(&scheme, outcomes) == 30 * 0.75 + 70 * 0.5);
}

TEST(cover_beats_the_greedy_choice)
{
    /* Column 0 catches the most, and is in no least cover. The last row is caught by none. */
    static const bool catches[] = {1, 1, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0};
    size_t chosen[7], count;

    assert_true(cover_find(catches, 7, 3, chosen, &count));
    assert_int_equal(count, 2);
    assert_int_equal(chosen[0] * chosen[1], 2);
}

TEST(seeds_are_frozen)
{
    /* The first 64 bits of the SHA-256 of "1 maze 0". */
    assert_int_equal(derive_number(1, "maze", 0), 0x9e818368c551be65);
}

TEST(quoted_words_survive_a_shell)
{
    static const char *const words[] = {"plain.c", "a b", "it's", "$(x)`y`*", "new\nline\033", "é"};

    need("bash");
    for (size_t i = 0; i < COUNT(words); i++) {
        AUTO(Text) quoted = shell_quote(words[i]);
        EXPECT_NOT_IN(quoted, "\033");
        assert_string_equal(TOOL("bash", "-c", format("printf %%s %s", quoted)).out, words[i]);
    }
}

enum { JOBS = 20, DEADLY_JOB = 7 };

static bool die_once(void *context, Str job, Buf *result, Error *err)
{
    size_t index = pool_index(job);

    (void)context;
    if (index == DEADLY_JOB && !path_exists("died") && file_replace("died", str(""), err))
        raise(SIGKILL);
    WIRE_PUT(result, index);
    return true;
}

static bool fail_late(void *context, Str job, Buf *result, Error *err)
{
    (void)context;
    buf_append(result, job);
    return pool_index(job) < DEADLY_JOB || error_judge(err, "job %zu", pool_index(job));
}

static void count_result(void *context, Str job, Str result)
{
    assert_true(str_equal(job, result));
    ((int *)context)[pool_index(result)]++;
}

TEST(pool_reruns_a_dead_workers_job)
{
    int results[JOBS] = {0};
    Error err;

    EXPECT_OK(pool_run(&(PoolPlan){results, .count = JOBS, .work = die_once, .done = count_result},
                       3, &err));
    assert_true(path_exists("died"));
    for (size_t i = 0; i < JOBS; i++)
        assert_int_equal(results[i], 1);
}

TEST(pool_reports_the_earliest_error)
{
    int results[JOBS] = {0};
    Error err;

    assert_false(pool_run(
        &(PoolPlan){results, .count = JOBS, .work = fail_late, .done = count_result}, 4, &err));
    assert_string_equal(err.message, "job 7");
}

static const struct {
    const char *name, *markdown, *latex;
} STATEMENTS[] = {
    {"a formula", "if $i \\ne j_1$, 5%", "if $i \\ne j_1$, 5\\%"},
    {"a displayed formula", "$$ a^2 $$\n$$\n- b_1\n$$", "$$ a^2 $$\n$$\n- b_1\n$$"},
    {"prices", "$5 or $6, $7/$8 $ \\$a\\$", "\\$5 or \\$6, \\$7/\\$8 \\$ \\$a\\$"},
    {"emphasis and bold", "*a_b* **c** 2 * 3 * 4", "\\emph{a\\_b} \\textbf{c} 2 * 3 * 4"},
    {"a formula in emphasis, and over two lines", "*a $b_1$* $c +\r\nd_2$ e\r\n- $5\r\n\r\n6$",
     "\\emph{a $b_1$} $c +\nd_2$ e\n\n\\begin{itemize}\n\\item\\relax "
     "\\$5\n\n\\end{itemize}\n\n6\\$"},
    {"a star before code", "a*b `c*d`", "a*b \\texttt{c*d}"},
    {"code", "`$x$ *y*`", "\\texttt{\\$x\\$ *y*}"},
    {"a block of code", "```\n$x$ 5%\n```", "\\begin{verbatim}\n$x$ 5%\n\\end{verbatim}"},
    {"dashes and bars in a table", "| a | b |\n|---|--:|\n| `---` | $|x|$ |",
     "\\begin{tabular}{lr}\na & b \\\\\\hline\n\\relax \\texttt{-{}-{}-} & $|x|$ "
     "\\\\\n\\end{tabular}"},
    {"a numbered list", "1. a\n2. b",
     "\\begin{enumerate}\n\\item\\relax a\n\n\\item\\relax b\n\n\\end{enumerate}"},
    {"an image", "![A map](a_1.png)", "\\includegraphics[width=0.6\\textwidth]{a_1.png}"},
    {"a link", "[a_b](x.html#c)", "\\href{x.html\\#c}{a\\_b}"},
    {"a comment and a tag", "a <!-- b --> <i>", "a  \\textless{}i\\textgreater{}"},
};

TABLE(statement_becomes_latex, STATEMENTS)
{
    AUTO(Buf) latex = {0};
    AUTO(Strings) images = {0};

    markdown_to_latex(str(row->markdown), &latex, &images);
    assert_string_equal(buf_text(&latex), format("%s\n\n", row->latex));
    assert_int_equal(images.count, strstr(row->markdown, "![") != NULL);
}

static const struct {
    const char *name, *json, *yaml;
} VALUES[] = {
    {"a number as text", "[\"2048\", \"0.001\", \"1e-6\", \"0x1F\", \"1:30\"]",
     "[\"2048\", \"0.001\", \"1e-6\", \"0x1F\", \"1:30\"]"},
    {"a flag, a null and a date as text", "[\"No\", \"null\", \"\", \"2020-01-31\"]",
     "[\"No\", \"null\", \"\", \"2020-01-31\"]"},
    {"plain text", "[\"2s\", \"a/b.c\", \"é\"]", "[2s, a/b.c, é]"},
    {"text that would not parse", "[\"*\", \"a: b\", \"a\\n\"]", "['*', 'a: b', \"a\\n\"]"},
    {"numbers", "[3, 3.0, 0.5, 1e-6, true]", "[3, 3.0, 0.5, 1.0e-06, true]"},
};

TABLE(yaml_keeps_types, VALUES)
{
    AUTO(Json) object = json_pack("{so}", "key", json_loads(row->json, 0, NULL));
    AUTO(Buf) text = {0};

    yaml_emit(object, &text);
    assert_string_equal(buf_text(&text), format("key: %s\n", row->yaml));
}

TEST(a_problem_is_written_as_it_was_read)
{
    static const char settings[] =
        "statement: s.md\nnoun: maps\ntime_limit: 0.25s\nmemory_limit: 64MiB\noutput_limit: "
        "0.5MiB\n"
        "role_time_limit: 3s\ntime_factors: false\ncompare:\n  ignore_case: true\n  same_spaces: "
        "true\n  relative_tolerance: 0.001\n"
        "generator:\n  sources: [g.c]\n  libraries: [m]\n  portable: [m.h]\n  args: [\"7\"]\n"
        "validators:\n- {sources: [a.c], convention: icpc}\n- {sources: [b.c]}\nseed: 5\n"
        "samples:\n- {input: \"1\\n\", answer: \"2\\n\"}\n"
        "tests:\n- {name: a, inputs: [x]}\n- {family: f, count: 2, size: \"1-9\", args: "
        "[k=1]}\nmaximize: [m]\n"
        "overrides:\n- {cases: [a-*], compare: {ignore_case: false, exact: true}, checker_args: "
        "[c], validator_args: [v]}\n"
        "groups:\n- {name: g, points: 2.5, scoring: each, public: true, cases: [f-*]}\n"
        "expect:\n- {solutions: [s/*], permitted: [AC], required: [WA], partial: true}\n";
    AUTO(Arena) arena = {0};
    AUTO(Buf) text = {0};
    Problem problem = problem_defaults("p");
    const Node *root;
    Error err;

    EXPECT_OK(document_parse(str(settings), "p.yaml", &arena, &root, &err) &&
              problem_read(root, &problem, &arena, &err));
    problem_write(&problem, &text);
    assert_string_equal(buf_text(&text), settings);
}
