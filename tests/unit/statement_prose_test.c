#include "harness/harness.h"
#include "harness/laid_out.h"

#include "statement/layout/fit.h"
#include "statement/layout/prose/prose.h"

#define FIRST "The first line has an integer $n$. "
#define PAIR "The first line has two integers $n$ and $m$. "
#define TESTS "The first line has an integer $t$, the number of test cases. "

typedef struct {
    Sentences sentences;
    Layout layout; /* With no root if none fits. */
} Reading;

static Reading read_input(const char *story, const char *input, const char *sample)
{
    const char *text = format("%s\n\n## Input\n\n%s\n\n## Sample Input 1\n\n```\n%s\n```\n\n"
                              "## Sample Output 1\n\n```\n0\n```\n",
                              story, input, sample);
    Arena *arena = test_arena();
    Page *page = arena_allocate(arena, 1, sizeof *page);
    Layouts layouts = {0};
    Error err;

    EXPECT_OK(page_read("p", str(text), arena, page, &err));
    Reading reading = {.sentences = sentences_of(page, arena)};
    prose_propose(&reading.sentences, &page->samples, arena, &layouts);
    FOR_EACH (layout, &layouts) {
        layout_settle(layout, arena);
        if (layout_fits(layout, &page->samples, arena, NULL))
            reading.layout = *layout;
    }
    return reading;
}

static const struct {
    const char *name, *input, *sample, *layout;
} LAYOUTS[] = {
    {"values", "The only line holds three odd integers $p$, $q_1$ and $q_2$.", "1 3 5", "p q1 q2"},
    {"glosses_between_names",
     "One line with two integers $w$ ($w \\le 9$), the width of shelf $s$, and $h$ ($h \\le 9$).",
     "1 2", "w h"},
    {"bare_names", "The first line gives the number of kites $k$ and the number of poles $p$.",
     "1 2", "k p"},
    {"name_only_in_the_bounds", "The first line gives the number of kites ($1 \\le k \\le 9$).",
     "4", "k"},
    {"name_of_an_earlier_line", FIRST "The next line has a word $w$ and an integer $n$.", "1\nab 2",
     "n; w n2"},
    {"bounds_around_a_name", "The input has an integer $1 \\le z \\le 5$.", "4", "z"},
    {"bound_behind_a_name", PAIR "The next line has an integer $k$, $n \\le k$.", "1 2\n3",
     "n m; k"},
    {"array", FIRST "Next line has $n$ non-negative integers $a_1, \\ldots, a_n$.", "1\n5",
     "n; a[n]"},
    {"array_by_its_dots", FIRST "The second line has $p_2, p_3, \\dots, p_n$.", "3\n1 1",
     "n; p[n - 1]"},
    {"chain", FIRST "The last line has integers $x_1 < x_2 < \\dots < x_n$.", "2\n1 4", "n; x[n]"},
    {"array_named_later", FIRST "The next line has $n$ integers, the $i$-th being $h_i$.", "1\n4",
     "n; h[n]"},
    {"unnamed_array", FIRST "Then there are $2n$ integers: the prices.", "1\n4 5", "n; value[2 n]"},
    {"column", FIRST "Then $n$ words follow, one per line.", "1\nab", "n; n times: word"},
    {"words_in_a_line", FIRST "The next line has $n$ words.", "1\nab", "n; word[n]"},
    {"string", FIRST "The next line has a binary string $s$ of length $n$.", "2\n01",
     "n; s; len(s) == n"},
    {"bound_is_no_length", "The only line has a word $w$ that has at most 3 letters.", "abc", "w"},
    {"measure", FIRST "The next line has an $n$-letter word $w$.", "2\nab", "n; w; len(w) == n"},
    {"bits_are_no_count", "The only line has a 2-bit integer $x$.", "3", "x"},
    {"spaced_letters", FIRST "The next line has $n$ letters $c_1, \\dots, c_n$.", "2\na b",
     "n; c[n]; len(c) == 1"},
    {"rows", PAIR "Each of the next $m$ lines has two integers $u_j$ and $v_j$.", "1 1\n1 1",
     "n m; m times: u v"},
    {"rows_and_each", PAIR "Then $m$ lines describe the ropes. Each line has integers $a$ and $b$.",
     "1 1\n1 1", "n m; m times: a b"},
    {"square_sample", PAIR "Then $m$ lines follow, each with $n$ characters.", "2 2\n..\n.#",
     "n m; m times: row; len(row) == n"},
    {"ragged_rows",
     FIRST "Each of the next $n$ lines starts with an integer $k_i$, followed by $k_i$ integers "
           "$b_{i,1}, \\dots, b_{i,k_i}$.",
     "1\n2 5 6", "n; n times: k b[k]"},
    {"lines_alike", FIRST "The second and third lines each have $n$ integers.", "1\n4\n5",
     "n; 2 times: value[n]"},
    {"a_line_each", "Two lines contain the strings $s$ and $t$.", "ab\nc", "s; t"},
    {"announced_lines",
     "The input has two lines. The first line has an integer $a$. The second one has a word $b$.",
     "1\nx", "a; b"},
    {"numbered_lines", "* Line 1: The integer $N$.\n* Lines $2 \\ldots 1+N$: An integer $h$.",
     "2\n5\n6", "N; N times: h"},
    {"position_in_brackets", FIRST "Each of the next $n$ lines has the height $h(i)$.", "1\n5",
     "n; n times: h"},
    {"other_case", FIRST "The next $N$ lines each have an integer $x$.", "1\n5", "n; n times: x"},
    {"tests",
     TESTS "The first line of each test case has an integer $n$. The second line has $n$ integers "
           "$a_i$.",
     "1\n1\n5", "t; t times:;   n;   a[n]"},
    {"tests_not_named_again", TESTS "The next line has an integer $n$. The next line has a word.",
     "1\n1\nab", "t; t times:;   n;   word"},
    {"tests_in_2t_lines",
     TESTS "The next $2t$ lines describe them. The first line has an integer $x$. The second line "
           "has an integer $y$.",
     "1\n1\n2", "t; t times:;   x;   y"},
    {"empty_line_before_a_test",
     TESTS "Each test case is preceded by an empty line. The first line of a test case has an "
           "integer $x$.",
     "1\n\n4", "t; t times:;   \"\";   x"},
    {"empty_line_between_tests",
     TESTS "Each test case has an integer $x$. They are separated by a blank line.", "2\n4\n\n5",
     "t; t times:;   x;   if i < t: \"\""},
    {"tests_up_to_zeros",
     "There are at most 20 test cases. Each test case has two integers $a$ and $b$. The input ends "
     "with a line containing two zeros.",
     "1 2\n3 4\n0 0", "1 to 20 times: a b; 0 0"},
    {"nested_list",
     "The input consists of:\n\n* One line with an integer $n$.\n* $n$ blocks follow:\n"
     "    * One line with an integer $k$.\n    * $k$ lines, each with an integer $x$.\n"
     "* One line with an integer $z$.",
     "1\n1\n5\n7", "n; n times:;   k;   k times: x; z"},
    {"listed_queries",
     FIRST "The next $n$ lines have queries:\n\n* `+ x` adds a bead.\n* $2$ $l$ $r$ counts beads.",
     "1\n+ 4", "n; n times:;   one of:;     \"+\" x;     2 l r"},
    {"cases",
     FIRST "Each of the next $n$ lines starts with an integer $t$. If $t = 1$, an integer $x$ "
           "follows. If $t = 2$, two integers $l$ and $r$ follow.",
     "1\n1 4", "n; n times:;   one of:;     1 x;     2 l r"},
    {"cases_that_only_explain",
     FIRST "Each of the next $n$ lines has two integers $t$ and $x$. If $t = 1$, add the integer "
           "$x$. If $t = 2$, drop the integer $x$.",
     "1\n1 4", "n; n times: t x"},
    {"count_from_the_sample", PAIR "Each line has two integers $a$ and $b$.", "3 1\n1 2",
     "n m; m times: a b"},
    {"count_left_open", PAIR "Each line has two integers $a$ and $b$.", "1 1\n1 2",
     "n m; n times: a b?"},
    {"values_left_open", FIRST "The second line contains the place of the well.", "1\n4 5",
     "n; value value2?"},
    {"zeros_in_front", "The only line has an integer $x$.", "007", "x"},
    {"word_for_an_integer", "The only line has an integer $x$.", "abc", ""},
    {"no_layout", "Nothing is known about it.", "1", ""},
};

TABLE(prose_gives_a_layout, LAYOUTS)
{
    Reading reading = read_input("Kites.", row->input, row->sample);

    assert_string_equal(layout_in_one_line(&reading.layout), row->layout);
}

TEST(the_story_may_list_the_queries)
{
    Reading reading = read_input("Beads:\n\n* `1 x` adds one.\n* `2` drops one.",
                                 FIRST "The next $n$ lines contain the queries.", "1\n2");

    assert_string_equal(layout_in_one_line(&reading.layout),
                        "n; n times:;   one of:;     1 x;     2");
}

static const struct {
    const char *name, *input, *sample, *unread;
} UNREAD[] = {
    {"adjectives", FIRST "The next line has $n$ distinct space-separated odd integers $a_i$.",
     "1\n5", "distinct odd"},
    {"promising_noun", FIRST "The next line has a permutation $p_1, \\dots, p_n$.", "1\n1",
     "permutation"},
    {"bounds", "The only line has an integer $x$ ($x > 0$).", "1", "( x > 0 )"},
    {"signs_of_a_chain", FIRST "The next line has integers $x_1 < \\dots < x_n$.", "1\n1", "< <"},
    {"length_that_is_not_given", "The only line has a string $s$ of length $k$.", "ab",
     "of length k"},
    {"tests_that_are_not_kept", "The input has several test cases. " FIRST, "1",
     "the input has several test cases"},
    {"line_that_is_not_kept", FIRST "The last line is optional.", "1", "the last line is optional"},
};

TABLE(only_words_that_were_kept_count_as_read, UNREAD)
{
    Reading reading = read_input("Kites.", row->input, row->sample);
    AUTO(Buf) unread = {0};

    FOR_EACH (sentence, &reading.sentences)
        for (size_t at = 0; sentence->section == SECTION_INPUT && at < sentence->words.count;
             at++) {
            bool is_read = false;
            FOR_EACH (passage, &reading.layout.read)
                is_read |= passage_has(*passage, sentence, at);
            if (!is_read)
                buf_printf(&unread, unread.length ? " %s" : "%s", sentence->words.items[at].text);
        }
    assert_string_equal(buf_text(&unread), row->unread);
}

TEST(values_and_lines_know_their_words)
{
    Reading reading = read_input(
        "Kites.",
        FIRST "Then $n$ lines describe the ropes. Each has two different integers $u, v$.",
        "1\n1 2");

    assert_string_equal(layout_in_one_line(&reading.layout), "n; n times: u v");
    FOR_EACH (value, &reading.layout.values) {
        const Part *rows = part_repetition((*value)->line);
        assert_string_equal(passage_quote((*value)->mention, test_arena()),
                            rows ? "two different integers u, v" : "an integer n");
        if (rows)
            assert_string_equal(passage_quote(rows->mention, test_arena()),
                                "Then n lines describe the ropes");
    }
}
