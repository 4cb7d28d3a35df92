#include "harness/harness.h"

#include "statement/page/page.h"

static Page page_of(const char *text)
{
    Page page;
    Error err;

    EXPECT_OK(page_read("p", str(text), test_arena(), &page, &err));
    return page;
}

/* One block to a line. */
static const char *section_of(const Page *page, Section section)
{
    const char *text = "";

    FOR_EACH (block, &page->sections[section])
        text = format("%s%s%s", text, text[0] ? "\n" : "", block->text);
    return text;
}

static const struct {
    const char *name, *source, *blocks;
} NOTATION[] = {
    {"tex_is_no_markdown", "$a_1 * b_1 < a_2 * b_2$ and $\\{x\\}$ *hold*",
     "$a_1 * b_1 < a_2 * b_2$ and $\\{x\\}$ hold"},
    {"entity_in_formula", "$i &lt; j$", "$i < j$"},
    {"escaped_tex", "$a\\_i \\\\le 5$", "$a_i \\le 5$"},
    {"other_signs", "$$$n<5$$$, $$m$$, \\(k\\), \\[ x \\] and ~y_i~",
     "$n<5$, $m$, $k$, $x$ and $y_i$"},
    {"prices", "Pay $5 or $7, or \\$9, if $n<5$.", "Pay \\$5 or \\$7, or \\$9, if $n<5$."},
    {"literals", "If $n<5$, say `a$`, 'b', \"YES\", «x» or \"<tt>no</tt>\"; it's Al's.",
     "If $n<5$, say `a\\$`, `b`, `YES`, `x` or `no`; it's Al's."},
    {"formula_in_literal", "<p>If $n<5$: \"<tt>add <var>x</var></tt>\"</p>", "If $n<5$: `add` $x$"},
    {"tex_span",
     "<p><span "
     "class=tex-span><i>a</i><sub><i>i</i></sub>&thinsp;≤&thinsp;10<sup>5</sup></span></p>",
     "$a_{i} ≤ 10^{5}$"},
    {"pieces",
     "<p>2 &le; <b>K</b><sub>i</sub> &le; 3 &times; 10<sup>5</sup> for the <i>i</i><sup>th</sup> "
     "<b>o</b>wl</p>",
     "$2 ≤ K_{i} ≤ 3 × 10^{5}$ for the $i$-th owl"},
    {"unmarked", "Here 1<n and m>2, and 2*n*m <= 10^5.",
     "Here $1<n$ and $m>2$, and $2*n*m <= 10^5$."},
    {"as_code", "Read `n` (`1 <= n <= 9`) and say `x`.", "Read $n$ ($1 <= n <= 9$) and say `x`."},
    {"katex",
     "<p><var><span class=katex><span class=katex-mathml><math><semantics><mi>n</mi><annotation "
     "encoding=application/x-tex>n \\le 5</annotation></semantics></math></span><span "
     "class=katex-html>n≤5</span></span></var></p>",
     "$n \\le 5$"},
    {"mathjax_2",
     "<p><span class=MathJax_Preview></span><span class=MathJax><nobr>n≤5</nobr></span><script "
     "type=math/tex>n<5</script></p>",
     "$n<5$"},
    {"mathml_attribute",
     "<p><span class=MathJax "
     "data-mathml='<math><msup><mn>10</mn><mn>5</mn></msup></math>'>105</span></p>",
     "$10^{5}$"},
    {"mathjax_3",
     "<p><mjx-container><mjx-math>x</mjx-math><mjx-assistive-mml><math><msub><mi>a</mi><mi>i</mi></"
     "msub><mo>≤</mo><mn>7</mn></math></mjx-assistive-mml></mjx-container></p>",
     "$a_{i}≤7$"},
    {"images",
     "<p><img class=tex-formula src=a.png>, <img alt='n \\le 5' src=b.png><img src=owl.png></p>",
     "$\\image$, $n \\le 5$"},
    {"wrapped_lines", "Owls sleep all day if\n$n<5$.\n\n$1 < a$\n$1 < b$",
     "Owls sleep all day if $n<5$.\n$1 < a$\n$1 < b$"},
    {"glued_list", "- Either $n<5$:-   - owls\n-   - bats", "Either $n<5$:\nowls\nbats"},
    {"table", "| Owl | Bound |\n|-|-|\n| old | $|s|<5$ |", "Owl | Bound\nold | $|s|<5$"},
    {"margins",
     "<body><nav>Home</nav><script>x</script><span class=lang-ja>梟</span><span "
     "class=lang-en>Owls<button>Copy</button></span></body>",
     "Owls"},
};

TABLE(writes_one_notation, NOTATION)
{
    Page page = page_of(format("# Owls\n\n%s\n", row->source));

    assert_string_equal(section_of(&page, SECTION_STORY), row->blocks);
}

#define MARKDOWN "Count owls.\n\n## Input\n\nRead $n<5$.\n\n## Output\n\nSay it.\n\n"
#define HTML "<p>Count owls.</p><h2>Input</h2><p>Read $n&lt;5$.</p><h2>Output</h2><p>Say it.</p>"
#define SAMPLE_DIVS                                                                            \
    "<div class=sample-test><div class=input><div class=title>Input<div "                      \
    "class=input-output-copier>Copy</div></div><pre><div class=test-example-line>2</div><div " \
    "class=test-example-line>$a\\ $</div></pre></div><div class=output><div "                  \
    "class=title>Output</div><pre>\n7<br></pre></div></div>"

static const struct {
    const char *name, *source;
} LAYOUTS[] = {
    {"fences", MARKDOWN "```input1\n2  \n$a\\ $\n\n```\n\n```output1\n7\n```"},
    {"headings",
     MARKDOWN "### Sample Input 1\n\n    2\n    $a\\ $\n\n### Sample Output 1\n\n    7\n"},
    {"labels", MARKDOWN "## Example\n\nInput:\n```\n2\n$a\\ $\n```\nOutput:\n```\n7\n```\n"},
    {"no_labels", MARKDOWN "## Example\n\n```\n2\n$a\\ $\n```\n```\n7\n```\n"},
    {"one_block", HTML "<h3>Example</h3><pre><b>Input:</b>\n2\n$a\\ $\n\n<b>Output:</b>\n7</pre>"},
    {"table", HTML "<table><tr><th>Sample Input 1<th>Sample Output 1<tr><td><pre>2\n$a\\ "
                   "$</pre><td><pre>7</pre></table>"},
    {"running_text", HTML "<h4>SAMPLE INPUT:</h4><p>2<br>$a\\ $</p><h4>SAMPLE "
                          "OUTPUT:</h4><p>7</p><p>There are seven of them.</p>"},
    {"bold", "Count owls.\n\n**Input Format**\nRead $n<5$.\n\n**Output:** Say it.\n\n**Sample "
             "Input**\n```\n2\n$a\\ $\n```\n**Sample Output**\n```\n7\n```"},
    {"divs",
     "<html><div>Log in</div><div class=problem-statement><p>Count owls.</p><div "
     "class=input-specification><div class=section-title>Input</div>Read $$$n&lt;5$$$.</div><div "
     "class=output-specification><div class=section-title>Output</div>Say it.</div>" SAMPLE_DIVS
     "</div>"},
    {"html_in_fences",
     "<p>Count owls.</p>\n\n## Input\n\nRead $n<5$.\n\n## Output\n\nSay it.\n\n"
     "```input1|2\n<div class=test-example-line>2</div><div class=test-example-line>&#36;a\\ "
     "$</div>\n```\n```output1\n<span class=tt>7</span>\n```"},
    {"repeated", "## Description\n\n<div>Count owls.</div><div class=input-specification>Read "
                 "$n<5$.</div><div class=output-specification>Say it.</div>\n\n## Input\n\nRead "
                 "$n<5$.\n\n## Output\n\nSay it.\n\n```input1\n2\n$a\\ $\n```\n```output1\n7\n```"},
};

TABLE(finds_sections_and_samples, LAYOUTS)
{
    AUTO(Text) windows = text_replace(row->source, "\n", "\r\n");
    const char *texts[] = {row->source, format("\xEF\xBB\xBF%s", windows)};

    for (size_t i = 0; i < COUNT(texts); i++) {
        Page page = page_of(texts[i]);

        assert_string_equal(section_of(&page, SECTION_STORY), "Count owls.");
        assert_string_equal(section_of(&page, SECTION_INPUT), "Read $n<5$.");
        assert_string_equal(section_of(&page, SECTION_OUTPUT), "Say it.");
        assert_int_equal(page.samples.count, 1);
        assert_string_equal(page.samples.items[0].input, "2\n$a\\ $\n");
        assert_string_equal(page.samples.items[0].output, "7\n");
        assert_false(page.is_interactive);
    }
}

TEST(pairs_outputs_that_follow_all_inputs)
{
    Page page = page_of(MARKDOWN "```input1\n1\n```\n```input2\n2\n```\n```input3\n3\n```\n```"
                                 "output1\n```\n```output2\nb\n```\n");

    assert_int_equal(page.samples.count, 3);
    assert_string_equal(page.samples.items[0].output, "");
    assert_string_equal(page.samples.items[1].output, "b\n");
    assert_null(page.samples.items[2].output);
}

TEST(decodes_a_fence_only_among_html)
{
    assert_string_equal(page_of("<p>Owls.</p>\n\n```input1\n&lt;\n```").samples.items[0].input,
                        "<\n");
    assert_string_equal(page_of("<p>Owls.</p>\n\n```input1\n<&lt;\n```").samples.items[0].input,
                        "<&lt;\n");
    assert_string_equal(page_of("Owls.\n\n```input1\n&lt;\n```").samples.items[0].input, "&lt;\n");
}

static const struct {
    const char *name, *source, *input;
} INPUTS[] = {
    {"wrong_heading", "## Output\nInput is given in the following format:\n```\n$N$\n```",
     "Input is given in the following format:\n$N$\n"},
    {"file_after_colon", "Count owls.\n\nINPUT: (file owls.in)\n\nRead it.\n", "Read it."},
    {"bare_name", "## Input\nRead an integer n.\n\n$n<5$", "Read an integer $n$.\n$n<5$"},
    {"terse",
     "## Input\nCalculate minimum spanning tree weight. Find shortest cycle length. Compute "
     "maximum bipartite matching size. Count connected components after removing bridges. Output "
     "all four answers modulo seven.",
     "Calculate minimum spanning tree weight. Find shortest cycle length. Compute maximum "
     "bipartite matching size. Count connected components after removing bridges. Output all four "
     "answers modulo seven."},
};

TABLE(finds_the_input, INPUTS)
{
    Page page = page_of(row->source);

    assert_string_equal(section_of(&page, SECTION_INPUT), row->input);
}

TEST(doubts_a_limit_that_depends_on_the_language)
{
    assert_int_equal(page_of("# Owls\nCount.\n\nTime limit: 1 s (Java: 3 s)").doubts.count, 1);
}

TEST(keeps_a_sample_whole_that_has_a_sentence)
{
    Page page = page_of(
        HTML
        "<h3>Sample Input</h3><p>1</p><p>owls sleep all day</p><h3>Sample Output</h3><p>4</p>");

    assert_string_equal(page.samples.items[0].input, "1\nowls sleep all day\n");
}

static const struct {
    const char *name, *source;
} FORMAT_BLOCKS[] = {
    {"quotation", "## Input\n> $N$\n>\n> $A_1$ $...$ $A_N$\n"},
    {"fence", "## Input\n```\n$N$\n$A_1$ $...$ $A_N$\n```\n"},
    {"bare_fence", "## Input\n```\nN\nA_1 ... A_N\n```\n"},
    {"variables",
     "<h3>Input</h3><pre><var>N</var>\n<var>A_1</var> <var>...</var> <var>A_N</var>\n</pre>"},
};

TABLE(reads_a_format_block, FORMAT_BLOCKS)
{
    Page page = page_of(row->source);

    assert_string_equal(section_of(&page, SECTION_INPUT), "$N$\n$A_1$ $...$ $A_N$\n");
    assert_int_equal(page.sections[SECTION_INPUT].items[0].kind, BLOCK_LINES);
}

TEST(keeps_subtasks_apart_from_the_constraints)
{
    Page page =
        page_of("# Owls\n## Constraints\n- $n<9$\n- Subtask 1: $n<3$\n\nNote:\n\n$m<9$\n### "
                "Subtask 2: few owls\n$n<4$\n#### Constraints\n$m<4$\n");

    assert_string_equal(page.title, "Owls");
    assert_string_equal(section_of(&page, SECTION_CONSTRAINTS), "$n<9$\nNote:\n$m<9$");
    assert_string_equal(section_of(&page, SECTION_SCORING), "Subtask 1: $n<3$\n$n<4$\n$m<4$");
}

static const struct {
    const char *name, *source;
    double seconds;
    int64_t bytes;
} LIMITS[] = {
    {"one_line", "# Owls\nTime Limit: 2 sec / Memory Limit: 1024 MiB", 2, 1024 * MIB},
    {"list", "# Owls\n* **Time limit:** 1.50 s\n* **Memory limit:** 1 GB", 1.5, 1024 * MIB},
    {"small_units", "# Owls\nTime Limit: 1,500MS Memory Limit: 65536K", 1.5, 64 * MIB},
    {"properties",
     "<div><div class=property-title>time limit per test</div>3 seconds</div><div><div "
     "class=property-title>memory limit per test</div>256 megabytes</div>",
     3, 256 * MIB},
    {"margin", "<title>Owls</title><aside><dt>CPU Time limit<dd>4 seconds</aside><p>Count.</p>", 4,
     0},
    {"sentence", "# Owls\nCount them. Your program has 250 ms and 32 MB.", 0.25, 32 * MIB},
    {"story", "# Owls\nAn owl has a time limit of 5 minutes for each mouse.", 0, 0},
};

TABLE(reads_limits, LIMITS)
{
    Page page = page_of(row->source);

    assert_true(page.time_limit == row->seconds);
    assert_int_equal(page.memory_limit, row->bytes);
}

TEST(notices_an_interactive_problem)
{
    assert_true(page_of("# Owls\nThis is an interactive problem.").is_interactive);
    assert_true(page_of("# Owls\nAsk.\n## Interaction\nWait.").is_interactive);
}

static const char *refusal_of(Str bytes)
{
    Page page;
    Error err;

    assert_false(page_read("p", bytes, test_arena(), &page, &err));
    return format("%s", err.message);
}

static const char *repeated(const char *start, const char *part, int times)
{
    Buf text = {0};

    buf_append(&text, str(start));
    while (times--)
        buf_append(&text, str(part));
    return arena_keep(test_arena(), buf_take(&text));
}

TEST(refuses_what_is_no_english_statement)
{
    EXPECT_IN(refusal_of(str(" \n")), "p: it is empty");
    EXPECT_IN(refusal_of(str("%PDF-1.5")), "PDF");
    EXPECT_IN(refusal_of((Str){"a\0b", 3}), "not text");
    EXPECT_IN(refusal_of(str("<html><body><script>draw()</script></body>")), "no text");
    EXPECT_IN(refusal_of(str(repeated("# Совы\n", "Сосчитайте всех сов. ", 9))), "not in English");
    EXPECT_IN(refusal_of(str(repeated("# Eulen\n", "Zähle alle Eulen im Wald. ", 9))),
              "not in English");
    EXPECT_IN(refusal_of(str(repeated("<html>", "<div>", 999))), "nested too deeply");
    EXPECT_IN(refusal_of(str(repeated("# Owls\n", "![[]()", 1001))), "too many images");
    EXPECT_IN(refusal_of(str(repeated("<html><p", " a", 999))), "does not end");
    EXPECT_IN(refusal_of(str(MARKDOWN
                             "```input1\n1\n```\n# Bats\n## Input\nRead $m$.\n## Output\nSay no.")),
              "more than one problem");
}
