/* Cells of grids, disjoint pieces, degrees, and parts of strings. The validators here read the
 * text, and are slow and plain.
 */
#include "harness/described.h"
#include "harness/harness.h"

#include "description/generate/default_plan.h"

enum { MOST = 40 };

static int64_t next_number(char **text)
{
    return strtoll(*text, text, 10);
}

static const char *next_word(char **text)
{
    const char *word = *text + strspn(*text, " \n");

    *text += word - *text + (ptrdiff_t)strcspn(word, " \n");
    return word;
}

typedef struct {
    int64_t height, width;
    const char *rows[MOST];
} Grid;

static Grid next_grid(char **text)
{
    Grid grid = {0};

    grid.height = next_number(text);
    grid.width = next_number(text);
    for (int i = 0; i < grid.height; i++)
        grid.rows[i] = next_word(text);
    return grid;
}

static bool has_open_corners(char **text)
{
    Grid grid = next_grid(text);

    return grid.rows[0][0] == '.' && grid.rows[grid.height - 1][grid.width - 1] != '#';
}

static bool has_walled_top(char **text)
{
    Grid grid = next_grid(text);

    return (int64_t)strspn(grid.rows[0], "#") == grid.width;
}

static bool has_open_ends(char **text)
{
    int64_t a[4];

    for (int i = 0; i < 4; i++)
        a[i] = next_number(text) - 1;
    Grid grid = next_grid(text);
    return (a[0] != a[2] || a[1] != a[3]) && grid.rows[a[0]][a[1]] == '.' &&
           grid.rows[a[2]][a[3]] == '.';
}

static bool has_open_queries(char **text)
{
    Grid grid = next_grid(text);
    bool holds = true;

    for (int64_t left = next_number(text); left--;) {
        int64_t row = next_number(text);
        holds &= grid.rows[row - 1][next_number(text) - 1] == '.';
    }
    return holds;
}

static bool has_positive_queries(char **text)
{
    int64_t side = next_number(text), cells[MOST * MOST] = {0};
    bool holds = true;

    for (int i = 0; i < side * side; i++)
        cells[i] = next_number(text);
    for (int64_t left = next_number(text); left--;) {
        int64_t row = next_number(text);
        holds &= cells[(row - 1) * side + next_number(text) - 1] > 0;
    }
    return holds;
}

static bool has_fitting_letters(char **text)
{
    const char *word = next_word(text);
    bool holds = word[0] != '0' && (*text)[-1] == '2';

    for (int64_t left = next_number(text); left--;)
        holds &= word[next_number(text) - 1] == '2';
    return holds;
}

static bool are_apart(char **text, int axes, bool may_touch)
{
    int64_t count = next_number(text), ends[MOST][4] = {0};
    bool holds = true;

    for (int i = 0; i < count; i++) {
        for (int k = 0; k < 2 * axes; k++)
            ends[i][k] = next_number(text);
        for (int j = 0; j < i; j++) {
            bool is_parted = false;
            for (int k = 0; k < axes; k++)
                is_parted |= ends[i][axes + k] < ends[j][k] + may_touch ||
                             ends[j][axes + k] < ends[i][k] + may_touch;
            holds &= is_parted;
        }
    }
    return holds;
}

static bool are_segments_apart(char **text)
{
    return are_apart(text, 1, false);
}

static bool do_segments_only_touch(char **text)
{
    return are_apart(text, 1, true);
}

static bool are_rectangles_apart(char **text)
{
    return are_apart(text, 2, false);
}

static bool do_rectangles_only_touch(char **text)
{
    return are_apart(text, 2, true);
}

static bool has_low_degrees(char **text)
{
    int degrees[MOST] = {0};
    bool holds = true;

    next_number(text);
    for (int64_t left = 2 * next_number(text); left--;)
        holds &= ++degrees[next_number(text)] <= 3;
    return holds;
}

static bool has_few_values(char **text)
{
    int64_t count = next_number(text), left = next_number(text), values[MOST];

    for (int i = 0; i < count; i++) {
        int first = 0;
        for (values[i] = next_number(text); values[first] != values[i];)
            first++;
        left -= first == i;
    }
    return left >= 0;
}

static bool has_substring(char **text)
{
    const char *whole = next_word(text), *part = next_word(text);

    return memmem(whole, strcspn(whole, "\n"), part, (size_t)(*text - part));
}

static bool has_subsequence(char **text)
{
    const char *part = next_word(text);

    for (const char *whole = next_word(text); whole < *text; whole++)
        part += *part == *whole;
    return *part == '\n';
}

#define EDGES "n m; m times: u v; where; 1 <= n <= 20; 0 <= m <= 40; 1 <= u, v <= n; "
#define VALUES "n k; a[n]; where; 1 <= n <= 30; 1 <= k <= 5; 1 <= a <= 1e9; "
#define TWO_WORDS "where; 1 <= len(s), len(p) <= 12; s, p in [ab]; "
#define TESTS "t\nt times:\n  "
#define GRID_RULES "where; 1 <= h, w <= 8; s in [.#]; len(s) == w; "
#define QUERY_RULES "1 <= q <= 12; 1 <= r <= h; 1 <= c <= w; "
#define MATRIX \
    "n; n times: a[n]; q; q times: r c; where; 1 <= n, q <= 7; 1 <= r, c <= n; -9 <= a <= 3; "
#define SEGMENTS "n; n times: l r; where; 1 <= n <= 20; "
#define RECTANGLES "n; n times: a b c d; where; 1 <= n <= 25; "

static const struct {
    const char *name, *description;
    bool (*is_valid)(char **text);
    size_t shrunk; /* Bytes. */
} PROMISES[] = {
    {"corners", "h w; h times: s; " GRID_RULES "s[1][1] == \".\"; s[h][w] != \"#\"",
     has_open_corners, 6},
    {"first row", "h w; h times: s; " GRID_RULES "s[1][j] == \"#\"", has_walled_top, 6},
    {"two ends",
     "A_x A_y B_x B_y; h w; h times: s; " GRID_RULES
     "w >= 2; 1 <= A_x, B_x <= h; 1 <= A_y, B_y <= w; "
     "(A_x, A_y) != (B_x, B_y); s_{A_x,A_y} = \".\"; s[B_x][B_y] == \".\"",
     has_open_ends, 15},
    {"queries", "h w; h times: s; q; q times: r c; " GRID_RULES QUERY_RULES "s[r][c] == \".\"",
     has_open_queries, 12},
    {"different queries",
     "h w; h times: s; q; q times: r c; " GRID_RULES QUERY_RULES "s[r][c] != \"#\"; distinct(r, c)",
     has_open_queries, 12},
    {"queries in tests",
     TESTS "h w\n  h times: s\n  q\n  q times: r c\n" GRID_RULES QUERY_RULES
           "1 <= t <= 3; s[r][c] == \".\"",
     has_open_queries, 14},
    {"matrix", MATRIX "a[r, c] > 0", has_positive_queries, 10},
    {"letters",
     "s; q; q times: p; where; s in [012]; 1 <= len(s), q <= 20; 1 <= p <= len(s); s[1] != \"0\"; "
     "s[len(s)] == \"2\"; s[p] == \"2\"",
     has_fitting_letters, 6},
    {"degrees", EDGES "max_degree(u, v, 3)", has_low_degrees, 4},
    {"degrees when connected", EDGES "simple(u, v); connected(u, v); max_degree(u, v, 3)",
     has_low_degrees, 4},
    {"degrees of a tree", EDGES "m == n - 1; tree(u, v); max_degree(u, v, 3)", has_low_degrees, 4},
    {"few values", VALUES "at_most_different(a, k)", has_few_values, 6},
    {"substring", "s; p; " TWO_WORDS "substring(p, s)", has_substring, 4},
    {"subsequence", TESTS "p\n  s\n" TWO_WORDS "1 <= t <= 3; subsequence(p, s)", has_subsequence,
     6},
    {"segments", SEGMENTS "1 <= l <= r <= 1e9; disjoint(l, r)", are_segments_apart, 6},
    {"crowded segments", SEGMENTS "1 <= l < r <= 40; disjoint(l, r)", are_segments_apart, 6},
    {"sorted long segments",
     SEGMENTS "0 <= l, r <= 100; r - l >= 5; increasing(l); disjoint(l, r, \"touching\")",
     do_segments_only_touch, 6},
    {"segments in tests",
     TESTS "n\n  n times: l r\nwhere; 1 <= t <= 3; 1 <= n <= 9; 1 <= l <= r <= 2n; disjoint(l, r)",
     are_segments_apart, 8},
    {"rectangles",
     RECTANGLES "0 <= a < c <= 1e9; 0 <= b < d <= 1e9; disjoint(a, b, c, d, \"touching\")",
     do_rectangles_only_touch, 10},
    {"crowded rectangles", RECTANGLES "1 <= a, b, c, d <= 5; disjoint(a, b, c, d)",
     are_rectangles_apart, 10},
};

static void expect_valid(char *text, const void *promises)
{
    typeof(*PROMISES) *row = promises;
    char *rest = text;

    for (int64_t left = text_starts_with(row->description, TESTS) ? next_number(&rest) : 1; left--;)
        EXPECT(row->is_valid(&rest), "a promise is broken in:\n%s", text);
}

TABLE(promises_hold_through_generating_editing_and_shrinking, PROMISES)
{
    const FillPlan *plan = plan_of(row->description);
    DefaultTests tests = default_plan(plan);

    FOR_EACH (test, &tests)
        expect_valid(generated_in_full(plan, (Draw){test->family, 1, test->most_size}), row);
    expect_valid_throughout(plan, 32, row->shrunk, expect_valid, row);
}

/* Each pair is the same layout without the promise, and with it. */
static const struct {
    const char *name, *loose, *promise;
    bool (*is_valid)(char **text);
} VERDICTS[] = {
    {"degrees", EDGES "m <= 9; ", "max_degree(u, v, 3)", has_low_degrees},
    {"few values", VALUES, "at_most_different(a, k)", has_few_values},
    {"substring", "s; p; " TWO_WORDS, "substring(p, s)", has_substring},
    {"subsequence", "p; s; " TWO_WORDS, "subsequence(p, s)", has_subsequence},
    {"cells", MATRIX, "a[r][c] > 0", has_positive_queries},
    {"segments", SEGMENTS "n <= 3; 1 <= l <= r <= 9; ", "disjoint(l, r)", are_segments_apart},
    {"touching segments", SEGMENTS "n <= 3; 1 <= l < r <= 9; ", "disjoint(l, r, \"touching\")",
     do_segments_only_touch},
    {"rectangles", RECTANGLES "n <= 4; 1 <= a <= c <= 6; 1 <= b <= d <= 6; ",
     "disjoint(a, b, c, d)", are_rectangles_apart},
    {"touching rectangles", RECTANGLES "n <= 4; 1 <= a < c <= 6; 1 <= b < d <= 6; ",
     "disjoint(a, b, c, d, \"touching\")", do_rectangles_only_touch},
};

TABLE(validating_agrees_with_the_plain_validator, VERDICTS)
{
    enum { SEEDS = 300 };
    AUTO(Text) text = text_format("%s%s", row->loose, row->promise);
    const FillPlan *loose = plan_of(row->loose), *strict = plan_of(text);
    int valid = 0;

    for (int seed = 0; seed < SEEDS; seed++) {
        char *input = generated(loose, (Draw){NULL, seed, 70 + seed % 31});
        char *rest = input;
        bool is_valid = row->is_valid(&rest);
        EXPECT(accepts(strict, input) == is_valid, "they differ on:\n%s", input);
        valid += is_valid;
    }
    EXPECT(valid > 5 && valid < SEEDS - 5, "%d are valid", valid);
}

static const struct {
    const char *name, *description, *message;
} REFUSALS[] = {
    {"from zero", MATRIX "a[0][0] == 1", "count from 1"},
    {"past the end", MATRIX "a[n + 1][1] == 1", "never has this cell"},
    {"no matrix", MATRIX "r[1][1] == 1", "is no matrix"},
    {"the row before", MATRIX "a[i - 1][j] <= 2", "picks one row"},
    {"another word", SEGMENTS "1 <= l, r <= 99; disjoint(l, r, \"open\")", "\"touching\""},
    {"axis by axis", RECTANGLES "1 <= a < b <= 9; 1 <= c < d <= 9; disjoint(a, b, c, d)",
     "low corner"},
};

TABLE(what_cannot_be_meant_is_refused, REFUSALS)
{
    EXPECT_IN(refusal_of(row->description), row->message);
}

TEST(a_wrong_cell_is_shown_as_a_letter)
{
    const FillPlan *plan = plan_of("h w; h times: s; " GRID_RULES "s[h][w] == \".\"");

    EXPECT_IN(objection_to(plan, "1 2\n.#\n"), "s[h][w] == \".\", which compares \"#\" with \".\"");
}
