#include "harness/harness.h"
#include "harness/laid_out.h"

#include "statement/layout/fit.h"
#include "statement/layout/format/format.h"
#include "statement/reading/statement.h"

#define INPUT "## Input\n\n"
#define BLOCK(lines) "```\n" lines "\n```\n\n"
#define QUERIES INPUT BLOCK("$Q$\n$\\text{query}_1$\n$\\vdots$\n$\\text{query}_Q$")

static const char *with_sample(const char *text, const char *sample)
{
    return format("%s\n## Sample Input 1\n\n```\n%s\n```\n\n## Sample Output 1\n\n```\n0\n```\n",
                  text, sample);
}

/* The likeliest that fits. With none, it has no root. */
static Layout layout_of(const char *text, const char *sample)
{
    Arena *arena = test_arena();
    Layouts layouts = {0};
    Page page;
    Error err;

    EXPECT_OK(page_read("p", str(with_sample(text, sample)), arena, &page, &err));
    Sentences sentences = sentences_of(&page, arena);
    format_propose(&sentences, &page.samples, arena, &layouts);
    FOR_EACH (layout, &layouts) {
        layout_settle(layout, arena);
        if (layout_fits(layout, &page.samples, arena, NULL))
            return *layout;
    }
    return (Layout){0};
}

static const struct {
    const char *name, *lines, *sample, *layout;
} BLOCKS[] = {
    {"values", "$N$ $s_x$ $s_y$\n$T$", "1 2 3\nab", "N sx sy; T"},
    {"array", "$N$\n$A_1$ $A_2$ $\\ldots$ $A_{N-1}$ $A_N$", "2\n5 6", "N; A[N]"},
    {"from_zero", "$N$\n$A_0 \\ \\cdots \\ A_{2N-1}$", "1\n5 6", "N; A[2 * N]"},
    {"from_two", "$N$\n$P_2$ ... $P_N$", "3\n1 1", "N; P[N - 1]"},
    {"constant_end", "$A_1$ ... $A_{3}$", "4 5 6", "A[3]"},
    {"commas", "$N$\n$A_1, A_2, \\dots, A_N$", "2\n5 6", "N; A[N]"},
    {"calls", "$N$\n$f(0)$ ... $f(N)$", "1\n5 6", "N; f[N + 1]"},
    {"falling", "$N$\n$A_N$ ... $A_0$", "1\n5 6", "N; A[N + 1]?"},
    {"rows", "$M$\n$u_1$ $v_1$\n:\n$u_M$ $v_M$\n$K$", "1\n1 2\n7", "M; M times: u v; K"},
    {"superscripts", "$M$\n$w^1_1$ $w^2_1$\n:\n$w^1_M$ $w^2_M$", "1\n1 2", "M; M times: w1 w2"},
    {"matrix", "$H$ $W$\n$A_{1,1}$ ... $A_{1,W}$\n:\n$A_{H,1}$ ... $A_{H,W}$", "1 2\n3 4",
     "H W; H times: A[W]"},
    {"grid", "$H$ $W$\n$s_{11}s_{12}...s_{1W}$\n:\n$s_{H1}s_{H2}...s_{HW}$", "1 2\n01",
     "H W; H times: s; len(s) == W"},
    {"spaced_string", "$N$\n$A_1$ ... $A_N$\n$S_1$ ... $S_N$", "2\n3 4\nab",
     "N; A[N]; S; len(S) == N"},
    {"unspaced_array", "$N$\n$A_1A_2...A_N$", "2\n3 4", "N; A[N]"},
    {"own_length", "$S_1S_2...S_{|S|}$", "ab", "S"},
    {"own_counts", "$N$\n$k_1$ $a_{1,1}$ ... $a_{1,k_1}$\n:\n$k_N$ $a_{N,1}$ ... $a_{N,k_N}$",
     "2\n1 5\n2 5 6", "N; N times: k a[k]"},
    {"counts_above",
     "$N$\n$k_1$ ... $k_N$\n$a_{1,1}$ ... $a_{1,k_1}$\n:\n$a_{N,1}$ ... $a_{N,k_N}$",
     "2\n1 2\n5\n5 6", "N; k[N]; N times: a[k]"},
    {"shrinking", "$N$\n$D_{1,2}$ ... $D_{1,N}$\n$D_{2,3}$ ... $D_{2,N}$\n:\n$D_{N-1,N}$",
     "3\n1 2\n3", "N; N - 1 times: D[N - i]"},
    {"growing", "$N$\n$A_{1,1}$\n$A_{2,1}$ $A_{2,2}$\n:\n$A_{N,1}$ ... $A_{N,N}$", "2\n1\n2 3",
     "N; N times: A[i]"},
    {"rows_in_rows", "$N$\n$m_1$\n$p_{1,1}$\n:\n$p_{1,m_1}$\n:\n$m_N$\n$p_{N,1}$\n:\n$p_{N,m_N}$",
     "1\n2\n5\n6", "N; N times:;   m;   m times: p"},
    {"two_indices_count",
     "$N$\n$A_{1,1,1}$ ... $A_{1,1,N}$\n:\n$A_{1,N,1}$ ... $A_{1,N,N}$\n"
     "$A_{2,1,1}$ ... $A_{2,1,N}$\n:\n:\n$A_{N,N,1}$ ... $A_{N,N,N}$",
     "2\n1 2\n1 2\n1 2\n1 2", "N; N * N times: A[N]"},
    {"first_row_differs", "$N$\n$a_1$\n$a_2$ $b_2$\n:\n$a_N$ $b_N$", "2\n1\n2 3",
     "N; a1; N - 1 times: a b"},
    {"no_indices", "$N$ $Q$\n$a_1$ ... $a_N$\n$l$ $r$\n:\n$l$ $r$", "1 2\n5\n1 1\n1 1",
     "N Q; a[N]; Q times: l r"},
    {"open_end", "$T$\n$N$\n$S$\n$N$\n$S$\n:", "1\n2\nab", "T; T times:;   N;   S"},
    {"written_apart", "$x_1$ $y_1$\n$x_2$ $y_2$", "1 2\n3 4", "x1 y1; x2 y2"},
    {"written_letters", "$c_{11}c_{12}$\n$c_{21}c_{22}$", "ab\ncd",
     "c1; c2; len(c1) == 2; len(c2) == 2"},
    {"pairs_in_a_line", "$N$\n$x_1$ $y_1$ ... $x_N$ $y_N$", "1\n3 4", "N; x[2 * (N)]?"},
    {"attached_text", "$h$:$m$", "9:30", "h\":\"m"},
    {"literal", "Gate $N$", "Gate 4", "\"Gate\" N"},
    {"column_in_a_line", "$N$\n$v_1$\n:\n$v_N$", "2\n3 4", "N; v[N]"},
    {"line_left_out", "$N$\n$A_1$ ... $A_N$\n$K$", "0\n4", "N; if N > 0: A[N]; K"},
    {"empty_line", "$N$\n$A_1$ ... $A_N$\n$K$", "0\n\n4", "N; A[N]; K"},
    {"query_with_no_form", "$Q$\n$query_1$\n:\n$query_Q$", "1\n5", ""},
    {"example", "3\n1 2 3", "3\n1 2 3", ""},
    {"example_of_words", "apple pear", "apple pear", ""},
    {"program", "n = read();", "4", ""},
};

TABLE(block, BLOCKS)
{
    Layout layout = layout_of(format(INPUT BLOCK("%s"), row->lines), row->sample);

    assert_string_equal(layout_in_one_line(&layout), row->layout);
}

static const struct {
    const char *name, *text, *sample, *layout;
} PAGES[] = {
    {"plain_block", "There are $n$ owls of ages $a_i$.\n\n" INPUT BLOCK("n\na1 a2 ... an"),
     "2\n3 4", "n; a[n]"},
    {"square_brackets", "Owl $i$ of $N$ is $A[i]$ years old.\n\n" INPUT BLOCK("N\nA[1] .. A[N]"),
     "2\n3 4", "N; A[N]"},
    {"written_rows",
     "## Constraints\n\n- $0 < x_i, y_i < 9$\n\n" INPUT BLOCK("$x_1$ $y_1$\n$x_2$ $y_2$"),
     "1 2\n3 4", "2 times: x y"},
    {"tests",
     INPUT BLOCK("$T$\n$\\rm{case}_1$\n:\n$\\rm{case}_T$") "A case is:\n\n" BLOCK(
         "$N$\n$A_1$ ... $A_N$"),
     "1\n2\n3 4", "T; T times:;   N;   A[N]"},
    {"tests_misprinted", INPUT BLOCK("$T$\n$test_1$\n:\n$test_N$") BLOCK("$N$"), "2\n3\n4",
     "T; T times: N"},
    {"tests_in_words", INPUT BLOCK("$T$") "Then $T$ tests follow, like this:\n\n" BLOCK("$A$ $B$"),
     "1\n3 4", "T; T times: A B"},
    {"blocks_in_turn", INPUT BLOCK("$N$") "Below it stands:\n\n" BLOCK("$S$"), "2\nab", "N; S"},
    {"queries_in_tests",
     INPUT BLOCK("$T$\ntest case $1$\n:\ntest case $T$") BLOCK("$Q$\n$op_1$\n:\n$op_Q$")
         BLOCK("$1$ $x$\n$2$"),
     "1\n1\n2", "T; T times:;   Q;   Q times:;     one of:;       1 x;       2"},
    {"one_form", QUERIES BLOCK("$l_i$ $r_i$"), "1\n3 4", "Q; Q times: l r"},
    {"form_of_two_lines", QUERIES BLOCK("$k$\n$a_1$ ... $a_k$"), "1\n1\n4",
     "Q; Q times:;   k;   a[k]"},
    {"forms_in_blocks", QUERIES BLOCK("+ $x$") "or\n\n" BLOCK("? $k$ $a_1$ ... $a_k$"), "1\n+ 4",
     "Q; Q times:;   one of:;     \"+\" x;     \"?\" k a[k]"},
    {"forms_of_words", QUERIES "It is one of these:\n\n" BLOCK("PUSH_BACK x\nPOP"), "1\nPOP",
     "Q; Q times:;   one of:;     \"PUSH_BACK\" x;     \"POP\""},
    {"forms_by_condition",
     QUERIES "If $t = 1$:\n\n" BLOCK("$t$ $x$") "If $t = 2$:\n\n" BLOCK("$t$ $l$ $r$"), "1\n1 4",
     "Q; Q times:;   one of:;     1 x;     2 l r"},
    {"forms_of_rows",
     INPUT BLOCK("$Q$\n$E_1$\n:\n$E_Q$") "Each is one of:\n\n" BLOCK("$1$ $x$\n$2$"), "2\n1 4\n2",
     "Q; Q times:;   one of:;     1 x;     2"},
    {"forms_in_a_sentence", QUERIES "A query is `1 x`, `2` or `3 l r`.\n", "1\n2",
     "Q; Q times:;   one of:;     1 x;     2;     3 l r"},
    {"forms_in_the_story", "- `1 x`: feed owl $x$.\n- `2`: print `0` if all are fed.\n\n" QUERIES,
     "1\n1 4", "Q; Q times:;   one of:;     1 x;     2"},
    {"forms_as_formulas", "- Type 1: $1\\ x$: feed it.\n- Type 2: $2\\ l\\ r$: count.\n\n" QUERIES,
     "1\n1 4", "Q; Q times:;   one of:;     1 x;     2 l r"},
    {"form_in_the_story", "- $l$ $r$: count the owls.\n\n" QUERIES, "1\n1 4", "Q; Q times: l r"},
    {"item_with_no_form", "- `1 x`: feed it.\n- `2 y`: wake it.\n- Or count them.\n\n" QUERIES,
     "1\n1 4", "Q; Q times:;   one of:;     1 x;     2 y?"},
    {"fewer_than_announced", QUERIES "There are three kinds:\n\n" BLOCK("$1$ $x$\n$2$ $y$"),
     "1\n1 4", "Q; Q times:;   one of:;     1 x;     2 y?"},
    {"gap_in_the_numbers", QUERIES BLOCK("$1$ $x$\n$3$ $y$"), "1\n1 4",
     "Q; Q times:;   one of:;     1 x;     3 y?"},
    {"announced_example", INPUT "A name is given, for example:\n\n" BLOCK("$x$"), "x", ""},
    {"unread_first_block", INPUT BLOCK("$N = 4$") BLOCK("$S$"), "ab", ""},
};

TABLE(page, PAGES)
{
    Layout layout = layout_of(row->text, row->sample);

    assert_string_equal(layout_in_one_line(&layout), row->layout);
}

TEST(tests_and_shifts_are_marked)
{
    Layout layout = layout_of(INPUT BLOCK("$T$\n$case_1$\n:\n$case_T$")
                                  BLOCK("$N$\n$P_2$ ... $P_N$\n$c_0$\n:\n$c_N$"),
                              "1\n2\n1\n7\n8\n9");
    EXPECT(layout.root, "no layout fits");
    const Part *tests = layout.root->parts.items[1];

    assert_true(tests->is_tests);
    assert_int_equal(tests->parts.items[1]->fields.items->index_shift, 1);
    assert_int_equal(tests->parts.items[2]->index_shift, -1);
}

static Statement statement_of(const char *input, const char *sample)
{
    const char *text = format("## Constraints\n\n- $0 \\le N, A \\le 9$\n\n" INPUT "%s", input);
    StatementFile file = {.name = "p", .bytes = str(with_sample(text, sample))};
    Statement statement;
    Error err;

    EXPECT_OK(statement_read(&file, test_arena(), &statement, &err));
    return statement;
}

TEST(a_sample_gets_its_empty_last_line_back)
{
    Statement statement = statement_of(BLOCK("$N$\n$A_1$ ... $A_N$"), "0");

    assert_true(text_starts_with(statement.description, "N\nA[N]\n"));
    assert_string_equal(statement.page.samples.items->input, "0\n\n");
}

TEST(only_the_words_about_the_blocks_are_read)
{
    Statement statement =
        statement_of("The input has this format, where $case_i$ means the $i$-th test:\n\n" BLOCK(
                         "$N$\n$case_1$\n:\n$case_N$") "Every test comes in the following "
                                                       "form:\n\n" BLOCK("$A$") "A line of stars "
                                                                                "may follow.\n",
                     "1\n4");

    assert_int_equal(statement.unread.count, 1);
    assert_string_equal(statement.unread.items[0], "A line of stars may follow.");
}
