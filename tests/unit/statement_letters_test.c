/* What statements say about strings, grids, words and decimals. */
#include "harness/harness.h"

#include "statement/reading/statement.h"

#define SHORT "The length of $S$ is at most $9$. "
#define GRID "The next $2$ lines each contain a string $S_i$ of length $3$."
#define WORD "The only line contains a string $S$."
#define TWO "The only line contains two strings $S$ and $T$, each of length $2$."
#define COUNTED "The first line contains an integer $N$ ($1 \\le N \\le 9$)."
#define REAL "The only line contains a real number $X$ ($0 \\le X \\le 9$)."

typedef struct {
    const char *name, *input, *constraints, *sample;
    const char *rules;  /* Some that it must have, one in each line. */
    const char *unread; /* A part of what is listed; with NULL, nothing may be. */
    const char *lacks;
    const char *story;
} Row;

static const Row ROWS[] = {
    {"a class", WORD, SHORT "$S$ consists of lowercase English letters.", "kite",
     .rules = "S in [a-z]\nlen(S) <= 9"},
    {"a mixture", WORD, SHORT "$S$ consists of uppercase Latin letters, digits and `?`.", "K1",
     .rules = "S in [0-9?A-Z]"},
    {"a part of a class", WORD, SHORT "$S$ consists of lowercase letters from `a` to `f`.", "fab",
     .rules = "S in [a-f]"},
    {"signs that mean something", WORD, SHORT "$S$ consists of `;`, `@`, `-` and `#`.", "#;",
     .rules = "S in [#\\-;@]"},
    {"the first letters", WORD, SHORT "$S$ consists of the first $5$ lowercase letters.", "ab",
     .rules = "S in [a-e]"},
    {"as many letters as a value says", COUNTED " The second line contains a string $S$.",
     SHORT "$S$ consists of the first $N$ lowercase letters.", "4\nab",
     .rules = "S in [a-z]\nS[i] < 97 + N"},
    {"an exception", WORD, SHORT "$S$ consists of lowercase letters other than z.", "ab",
     .rules = "count(S, \"z\") == 0"},
    {"an exception that is not understood", WORD,
     SHORT "$S$ consists of lowercase letters other than vowels.", "bc", .rules = "",
     .unread = "other than vowels", .lacks = "a-z"},
    {"the first letters, in the layout's words",
     "The only line contains a string $S$ of the first three lowercase letters.", SHORT, "ab",
     .rules = "S in [abc]"},
    {"up to a letter that a value gives", COUNTED " The second line contains a string $S$.",
     SHORT "$S$ has only uppercase letters from `A` to the $N$-th letter of the alphabet.", "4\nAB",
     .rules = "S[i] < 65 + N", .lacks = "S[N]"},
    {"no comma starts a comment", WORD, SHORT "$S$ is a string, consisting of digits.", "12",
     .rules = "S in [0-9]", .lacks = "# ,"},
    {"a free cell among three kinds", GRID " Each character is `.`, `#` or `K`.",
     "Cell $(1, 1)$ is free.", "..#\n.K.", .rules = "S[1][1] == \".\"",
     .unread = "may allow other characters"},
    {"two sets", WORD " It consists of lowercase letters.",
     SHORT "Each character of $S$ is `x` or `y`.", "xx", .rules = "S in [xy]", .lacks = "[a-z]"},
    {"a set that a sample breaks", WORD, SHORT "$S$ consists of `x` and `y`.", "xz",
     .rules = "S in [xz]", .unread = "consists of"},
    {"a supposition", WORD, SHORT "If $S$ consists of digits, it is lucky.", "x1", .rules = "",
     .unread = "Which characters", .lacks = "0-9"},
    {"a denial", WORD, SHORT "$S$ need not consist of lowercase letters.", "ab", .rules = "",
     .unread = "Which characters", .lacks = "a-z"},
    {"the task", WORD, SHORT, "ab", .rules = "", .unread = "Which characters", .lacks = "a-z",
     .story = "Find a string $T$ that consists of lowercase letters."},
    {"the story", WORD, SHORT, "ab", .rules = "S in [a-z]",
     .story = "Ida has a string $S$ made of lowercase letters."},
    {"a legend", GRID " Here `.` means grass, `#` means a rock and `K` means a kite.", "",
     "..#\n...", .rules = "S in [#.K]"},
    {"half a legend", GRID " Here `.` means grass and `K` means a kite.", "", "..#\n...",
     .rules = "S in [#.]", .unread = "Which characters"},
    {"digits that are a string", "The only line contains $S$.",
     "$S$ is a string of length between $2$ and $30$ consisting of `0` and `1`.", "101",
     .rules = "S in [01]\n2 <= len(S) <= 30"},
    {"one letter", "The only line contains $C$.", "$C$ is an uppercase English letter.", "K",
     .rules = "C in [A-Z]\nlen(C) == 1"},
    {"words", WORD, "$S$ is `up`, `down` or `n/a`.", "up",
     .rules = "S in {\"up\", \"down\", \"n/a\"}"},
    {"an even length", WORD, SHORT "$S$ is a binary string of even length.", "01",
     .rules = "len(S) % 2 == 0"},
    {"equal lengths", "The only line contains two binary strings $S$ and $T$.",
     SHORT "$S$ and $T$ have the same length.", "01 00", .rules = "len(T) == len(S)"},
    {"a length that is named before",
     "The first line contains an integer $N$, the length of the tail. The second line contains a "
     "binary string $S$.",
     "$1 \\le N \\le 9$", "3\n011", .rules = "len(S) == N"},
    {"a length that only the samples show",
     COUNTED " The second line contains a binary string $S$.", "", "3\n011", .rules = "len(S) == N",
     .unread = "How long S"},
    {"a length that is not in the input",
     "The only line contains a binary string $S$ of length $n$.", "$2 \\le n \\le 9$", "011",
     .rules = "2 <= len(S) <= 9"},
    {"both strings", WORD " The second line contains a string $T$. Both strings consist of digits.",
     SHORT "$|T| = 2$", "01\n03", .rules = "S in [0-9]\nT in [0-9]"},
    {"a total of lengths", GRID,
     "$S_i$ consists of digits. The average length of $S_i$ is at most $7$.", "012\n345",
     .rules = "", .unread = "average", .lacks = "<= 7"},
    {"a set behind a formula",
     COUNTED " The second line contains a string $S$ ($|S| = N$, $S_i \\in \\{0, 1, 2\\}$).", "",
     "2\n01", .rules = "S in [012]"},
    {"places", WORD,
     SHORT "The first character of $S$ is `+`. The other characters of $S$ are digits.", "+12",
     .rules = "S in [+0-9]\nS[1] == \"+\"\ncount(S, \"0123456789\") == len(S) - 1"},
    {"no leading zero", WORD, SHORT "$S$ consists of digits and has no leading zeros.", "10",
     .rules = "S in [0-9]\nS[1] != \"0\""},
    {"brackets", WORD, SHORT "$S$ is a regular bracket sequence.", "(())",
     .rules = "S in [()]\nbalanced(S)"},
    {"different letters", WORD, SHORT "$S$ consists of distinct lowercase letters.", "kite",
     .rules = "distinct_letters(S)"},
    {"a permutation", WORD, "$S$ is a permutation of `kite`.", "tike",
     .rules = "S in [eikt]\nlen(S) == 4\ndistinct_letters(S)"},
    {"two strings", TWO, "$S$ and $T$ consist of `a` and `b`. $S$ is a palindrome.", "aa ab",
     .rules = "T in [ab]\npalindrome(S)", .lacks = "palindrome(T)"},
    {"one in a grid", GRID, "$S_i$ consists of `.` and `K`. There is exactly one `K` in the grid.",
     "..K\n...", .rules = "sum(count(S, \"K\")) == 1"},
    {"a cell", GRID, "$S_{i,j}$ is `.` or `#`. $S_{2,3}$ is `.`.", "..#\n...",
     .rules = "S in [#.]\nS[2][3] == \".\""},
    {"a cell in words", GRID, "$S_{i,j}$ is `.` or `#`. The cell $(1, 1)$ is free.", "..#\n...",
     .rules = "S[1][1] == \".\""},
    {"a diagonal", "The next $2$ lines each contain a binary string $S_i$ of length $2$.",
     "$S_{i,i}$ is `0`.", "01\n10", .rules = "diagonal(S) == \"0\""},
    {"the cells off a diagonal", "The next $2$ lines each contain a string $S_i$ of length $2$.",
     "$S_{i,i}$ is `-`. $S_{i,j}$ is `W` or `L` for $i \\ne j$.", "-W\nL-",
     .rules = "S in [LW]\ndiagonal(S) == \"-\""},
    {"at most so many decimals", REAL, "$X$ has at most three digits after the decimal point.", "2",
     .rules = "decimals(X) <= 3"},
    {"exactly so many", REAL, "All numbers are given with exactly $2$ decimal places.", "2.50",
     .rules = "decimals(X) == 2"},
};

TABLE(words_about_strings_become_rules, ROWS)
{
    const char *text = format(
        "# Kites\n\n%s\n\n## Input\n\n%s\n\n## Constraints\n\n%s\n\n"
        "## Output\n\nPrint the height.\n\n"
        "## Sample Input\n\n```\n%s\n```\n\n## Sample Output\n\n```\n1\n```\n",
        row->story ? row->story : "Ida flies kites.", row->input, row->constraints, row->sample);
    Str rules = str(row->rules), rule;
    Statement statement;
    Error err;

    EXPECT_OK(statement_read(&(StatementFile){"kites.md", .bytes = str(text)}, test_arena(),
                             &statement, &err));
    while (str_split(&rules, '\n', &rule))
        EXPECT_IN(statement.description, format("\n%.*s  ", STR_ARGS(rule)));
    if (row->lacks)
        EXPECT_NOT_IN(statement.description, row->lacks);
    AUTO(Text) unread = strings_join(&statement.unread, "\n");
    if (row->unread)
        EXPECT_IN(unread, row->unread);
    else
        assert_string_equal(unread, "");
}
