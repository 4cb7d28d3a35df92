#include "harness/harness.h"
#include "statement/page/latex.h"
#include "statement/page/page.h"
#include "statement/page/plain/plain.h"
#include "statement/page/plain/plain_formulas.h"

typedef struct {
    const char *name, *text, *wanted;
} Row;

#define ZERO_WIDTH "\xe2\x80\x8b"
#define THIN "\xe2\x80\x89"

/* A line for each block, after # for a heading and a dash for each list, and then the doubts. */
static char *outline(const char *text, bool is_latex)
{
    AUTO(Arena) arena = {0};
    AUTO(Strings) doubts = {0};
    Blocks blocks = {0};
    Buf out = {0};
    if (is_latex)
        latex_blocks(str(text), &arena, &blocks);
    else
        plain_blocks(str(text), &arena, &blocks, &doubts);
    FOR_EACH (block, &blocks) {
        for (int i = 0; i < block->depth; i++)
            buf_push(&out, '-');
        if (block->kind == BLOCK_LINES)
            buf_printf(&out, "[%s]\n", block->text);
        else
            buf_printf(&out, "%s%s\n", block->kind == BLOCK_HEADING ? "#" : "", block->text);
    }
    FOR_EACH (doubt, &doubts)
        buf_printf(&out, "?%s\n", *doubt);
    free(blocks.items);
    return buf_take(&out);
}

static void expect_text(const char *found, const char *wanted)
{
    EXPECT(!strcmp(found, wanted), "found:\n%s\nwanted:\n%s", found, wanted);
}

static const Row UNMARKED[] = {
    {"bound", "an integer n (1 <= n <= 10^5).", "an integer $n$ ($1 <= n <= 10^5$)."},
    {"shared_bound", "n, m (1 <= n, m <= 9, 0 < k)", "$n$, $m$ ($1 <= n, m <= 9$, $0 < k$)"},
    {"sequence", "jars a1, a2, ..., an, in order", "jars $a1, a2, ..., an$, in order"},
    {"article", "I have a jar. A lid has a and b.", "I have a jar. A lid has $a$ and $b$."},
    {"first_of_two_names", "integers A B and a B-tree", "integers $A$ $B$ and a $B$-tree"},
    {"ordinal", "the i-th or jth lid, i.e. Bo's 2nd", "the $i$-th or $j$-th lid, i.e. Bo's 2nd"},
    {"call", "k <= min(n, 5) and |s| > 2", "$k <= min(n, 5)$ and $|s| > 2$"},
    {"remark", "n(2 ≤ n) - a count", "$n$($2 ≤ n$) - a count"},
    {"thousands", "n < 100 000, m < 5,000.", "$n < 100000$, $m < 5,000$."},
    {"long_name", "a length len (len > 0)", "a length $len$ ($len > 0$)"},
    {"quotes", "Say \"YES\" or 'x', don't stop", "Say `YES` or `x`, don't stop"},
    {"bare_signs", "A row is made of #, * and ..", "A row is made of `#`, `*` and `.`."},
    {"commands", "so 1 \\\\le n \\\\le 5", "so $1 \\le n \\le 5$"},
    {"marked", "`a b` costs \\$ and $x$", "`a b` costs \\$ and $x$"},
};

TABLE(formulas_are_marked, UNMARKED)
{
    AUTO(Arena) arena = {0};
    expect_text(plain_mark_formulas(row->text, &arena), row->wanted);
}

static const Row COPIES[] = {
    {"katex", "Jars: \n1\n≤\n𝐴\n𝑖\n≤\n1\n0\n5\n1≤A \ni\n" ZERO_WIDTH "\n ≤10 \n5\n  holds.",
     "Jars: $1≤A_{i}≤10^{5}$ holds.\n"},
    {"katex_function", "Limits\n𝑁\n≤\nmin\n\xe2\x81\xa1\n(\n5\n)\nN≤min(5)",
     "#Limits\n-$N≤min(5)$\n"},
    {"katex_format", "Input\n𝑁\nN\n:\n𝑥\n𝑁\nx \nN\n" ZERO_WIDTH "\n ",
     "#Input\n[$N$\n:\n$x_{N}$\n]\n"},
    {"katex_once", "Limits\n1≤N≤10 \n5\n \nA \ni\n\n \n\xee\x80\xa0\n=105\n",
     "#Limits\n-$1≤N≤10^{5}$\n-$A_{i}≠105$\n"},
    {"katex_trimmed", "Limits\n1≤A\ni\n" ZERO_WIDTH "\n ≤10\n9\n\nN≤7\n",
     "#Limits\n-$1≤A_{i}≤10^{9}$\n-$N≤7$\n"},
    {"katex_fraction", "Limits\nM≤ \n2\nN(N−1)\n" ZERO_WIDTH "\n \n",
     "#Limits\n-$M≤\\frac{N(N-1)}{2}$\n"},
    {"with_tex", "Take nnn (1≤n≤1051 \\le n \\le 10^51≤n≤105) of 111111 jars.",
     "Take $n$ ($1 \\le n \\le 10^5$) of $11$ jars.\n"},
    {"doubled", "Take nn jars aiai (1≤ai≤501≤ai≤50).", "Take $n$ jars $a_{i}$ ($1≤a_{i}≤50$).\n"},
    {"not_doubled", "Take 11 of 1010 jars.", "Take $11$ of $1010$ jars.\n"},
    {"stacked", "Take \nn\n (\nn\n≤\n10\n5\n, \nk\n≤\n10\n000\n).",
     "Take $n$ ($n≤10^{5}$, $k≤10000$).\n"},
    {"flat_and_stacked", "Take n\n𝑛\n (n≤105\n𝑛\n≤\n10\n5\n).", "Take $n$ ($n≤10^{5}$).\n"},
    {"line_breaks", "Take 𝑛\n jars (2≤𝑛≤50\n).", "Take $n$ jars ($2≤n≤50$).\n"},
    {"lost_exponent", "So n" THIN "≤" THIN "2·105.",
     "So $n ≤ 2·10^{5}$.\n?105 in \"n ≤ 2·105\" was read as 10^5; the copy may have lost an "
     "exponent.\n"},
    {"lost_in_words", "No jar holds more than 230.",
     "No jar holds more than $2^{30}$.\n?230 in \"than 230\" was read as 2^30; the copy may have "
     "lost an exponent.\n"},
    {"lost_tolerance", "The error is below 10-6.",
     "The error is below $10^{-6}$.\n?10-6 in \"below 10-6\" was read as 10^-6; the copy may have "
     "lost an exponent.\n"},
    {"lost_power", "So n < 2k and m < n2.",
     "So $n < 2k$ and $m < n2$.\n?2k in \"n < 2k\" was read as it stands; the copy may have lost "
     "an "
     "exponent.\n?n2 in \"m < n2\" was read as it stands; the copy may have lost an exponent.\n"},
    {"kept_power", "So n < 2k < 2^9.", "So $n < 2k < 2^9$.\n"},
    {"decomposed_accent", "Ask Mi\xcc\x82ra.", "Ask Mi\xcc\x82ra.\n"},
    {"kept_exponent", "So n < 105 and m < 10^9.", "So $n < 105$ and $m < 10^9$.\n"},
    {"plain_numbers", "So n < 100, m < 250 in room 105.",
     "So $n < 100$, $m < 250$ in room $105$.\n"},
    {"subscripts", "Jars x1, ..., xN and Ai,j with xi < xi + 1.",
     "Jars $x_{1}, ..., x_{N}$ and $A_{i,j}$ with $x_{i} < x_{i + 1}$.\n"},
    {"unsure_subscript", "So k < bi + 1.",
     "So $k < b_{i} + 1$.\n?bi + 1 in \"k < bi + 1\" was read as b_i + 1; the copy may have lost a "
     "subscript.\n"},
    {"wrapped",
     "A long shelf in the old kitchen of the castle holds exactly n jars (1 <=\nn <= 9).\n"
     "* One is\n    red.\n",
     "A long shelf in the old kitchen of the castle holds exactly $n$ jars ($1 <= n <= 9$).\n"
     "-One is red.\n"},
    {"format", "Input\nIt looks like this:\n\nCopy\nN K\nA1 ... AN\nOutput\nThe sum.",
     "#Input\nIt looks like this:\n[$N$ $K$\n$A_{1}$ ... $A_{N}$\n]\n#Output\nThe sum.\n"},
    {"buttons", "Examples\ninputCopy\n11 $\n\n105\nOutput\nCopy\n1\n1\nThe lid is then off.",
     "#Examples\n#Sample Input\n[11 \\$\n\n105\n]\n#Sample Output\n[1\n1\n]\nThe lid is then "
     "off.\n"},
    {"formula_after_output", "Sample Output 1\n7\n1\n≤\n𝑁\n1≤N is so.",
     "#Sample Output\n[7\n]\n$1≤N$ is so.\n"},
    {"table", "Sample Input 1\tSample Output 1\n2\n3 4\n\n7\n",
     "#Sample Input\n[2\n3 4\n]\n#Sample Output\n[7\n]\n"},
    {"table_with_no_gap", "Sample Input 1 Sample Output 1\n2\n3 4\n7\n",
     "#Note\n?A sample was left out, since the copy does not show where its input ends; put a "
     "blank line between its input and its output.\n"},
};

TABLE(a_copy_is_mended, COPIES)
{
    AUTO(Text) found = outline(row->text, false);
    expect_text(found, row->wanted);
}

static const Row SOURCES[] = {
    {"sections", "\\problemname{Jars}\nA \\emph{b}\nc.\n\nD\\section*{Input} E\\begin{Output}F",
     "#Jars\nA b c.\nD\n#Input\nE\n#Output\nF\n"},
    {"lists",
     "\\begin{itemize}[x]\\item A\\begin{enumerate}\\item B\\end{enumerate}\\item C"
     "\\end{itemize}D",
     "-A\n--B\n-C\nD\n"},
    {"literals", "``\\texttt{a\\_b}'', `c', \\verb|%$|, {\\tt d} and \\t{\\#}~it's",
     "`a_b`, `c`, `%\\$`, `d` and `#` it's\n"},
    {"comments", "5\\% off % no\nnow%\n\nthen", "5% off now\nthen\n"},
    {"formulas", "\\(a\\) \\[b\n<c\\] $$d$$ $\\$$", "$a$ $b <c$ $d$ $\\$$\n"},
    {"macros", "\\newcommand{\\ten}[1]{10^{#1}}\\def\\maxn{\\ten5}$n\\le\\maxn{}$",
     "$n\\le 10^{5}$\n"},
    {"endless_macro", "\\newcommand{\\x}{\\x}\\x", "\\\\x\n"},
    {"unknown_command", "At most \\maxn.", "At most \\\\maxn.\n"},
    {"pictures", "\\illustration{1}{a}{b}A\\begin{figure}\\caption{c}d\\end{figure}.", "A.\n"},
    {"table", "\\begin{tabular}{ll}\\hline a & b\\\\ c & d\\end{tabular}", "-a | b\n-c | d\n"},
};

TABLE(latex_is_read, SOURCES)
{
    AUTO(Text) found = outline(row->text, true);
    expect_text(found, row->wanted);
}

static const Row PAGES[] = {
    {"polygon",
     "\\begin{problem}{Jars}{standard input}{standard output}{2 seconds}{64 megabytes}\n"
     "\\InputFile\nThe only line has $n$.\n\\OutputFile\nPrint the row.\n\\Example\n"
     "\\begin{example}\n\\exmp{3\n}{%\n\\#.\n}%\n\\end{example}\n\\end{problem}\n",
     "The only line has $n$."},
    {"browser",
     "Jars\ntime limit per test\n2 seconds\nmemory limit per test\n64 megabytes\ninput\nstandard "
     "input\noutput\nstandard output\nInput\nThe only line has n.\n\nOutput\nPrint the row.\n\n"
     "Example\nInputCopy\n3\nOutputCopy\n#.\n",
     "The only line has $n$."},
    {"markdown_with_no_dollars",
     "# Jars\nTime limit: 2 s\n\nMemory limit: 64 MB\n## Input\nThe only line has n (n < 9).\n"
     "## Output\nPrint the row.\n## Sample Input\n```\n3\n```\n## Sample Output\n```\n#.\n```\n",
     "The only line has $n$ ($n < 9$)."},
};

TABLE(a_whole_page_is_read, PAGES)
{
    AUTO(Arena) arena = {0};
    Page page;
    Error err;
    EXPECT_OK(page_read("jars", str(row->text), &arena, &page, &err));
    EXPECT(page.title && page.sections[SECTION_INPUT].count == 1 && page.samples.count == 1,
           "a part is missing");
    EXPECT(page.time_limit == 2 && page.memory_limit == 64 * MIB, "wrong limits");
    expect_text(page.title, "Jars");
    expect_text(page.sections[SECTION_INPUT].items[0].text, row->wanted);
    expect_text(page.samples.items[0].input, "3\n");
    expect_text(page.samples.items[0].output, "#.\n");
}

TEST(macros_that_multiply_stay_bounded)
{
    AUTO(Text) found =
        outline("\\def\\x{\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x}\\x", true);
    EXPECT(strlen(found) < 2 * MIB, "%zu bytes", strlen(found));
}
