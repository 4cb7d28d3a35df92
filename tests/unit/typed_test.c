/* What people type into a description is read as they mean it, or refused with what to write. */
#include "harness/described.h"
#include "harness/harness.h"

#define X "x; where; 0 <= x <= 1e18; "
#define NM "n m; where; 1 <= n, m <= 1e6; "
#define A "n; a[n]; where; 1 <= n <= 5; -9 <= a <= 9; "
#define S "s; where; len(s) <= 5; s in "
#define UV "n m; m times: u v; where; 1 <= n, m <= 9; "
#define MATRIX "n m; n times: a[m]; where; 1 <= n, m <= 3; 0 <= a <= 9; "
#define TESTS "t; t times: n m; where; 1 <= t, n, m <= 5; "
#define WORD "n k; s; where; 1 <= k <= n <= 5; s in [ab]; |s| = n; "
#define SMALL "where; 2 <= n, m <= 9; "
#define TEN_SIGNS "n<n<n<n<n<"
#define HUNDRED_SIGNS                                                                         \
    TEN_SIGNS TEN_SIGNS TEN_SIGNS TEN_SIGNS TEN_SIGNS TEN_SIGNS TEN_SIGNS TEN_SIGNS TEN_SIGNS \
        TEN_SIGNS

/* The two inputs are as near to each other as they can be. */
static const struct {
    const char *name, *description, *valid, *invalid;
} MEANINGS[] = {
    {"decimal bounds", "x; where; 0.5 <= x <= 99.5", "99.5\n", "99.6\n"},
    {"bounds with a needless point", "x; where; 0.0 <= x <= 1.00", "0.25\n", "0.255\n"},
    {"a negative power", "x; where; 10^{-3} <= x <= 1", "0.001\n", "0\n"},
    {"a whole bound of a decimal", "n x; where; 1 <= n <= 9; 0.5 <= x <= n", "2 1.5\n", "2.5 1\n"},
    {"a point in a whole number", X "x <= 2.5 * 10^5", "250000\n", "1.5\n"},
    {"a thin space", X "x \\le 200\\,000", "200000\n", "200001\n"},
    {"a comma in brackets", X "x <= min(5000, 1,000)", "1000\n", "1001\n"},
    {"a comma in a bracketed rule", X "(1 <= x <= 2,500)", "2500\n", "2501\n"},
    {"a comma between arguments", X "x <= max(1,500)", "500\n", "501\n"},
    {"a comma between rules", "n m; where; 1<=n<=100,200<=m<=300", "100 200\n", "101 200\n"},
    {"a space", X "x <= 5 000", "5000\n", "5001\n"},
    {"an apostrophe", X "x <= 1'000'000", "1000000\n", "1000001\n"},
    {"a point for times", X "x <= 2.10^5", "200000\n", "200001\n"},
    {"an x for times", X "x <= 2 x 10⁵", "200000\n", "200001\n"},
    {"a power less one", X "x <= 2^{31}-1", "2147483647\n", "2147483648\n"},
    {"an exponent and a sum", X "x <= 1e9+7", "1000000007\n", "1000000008\n"},
    {"a negative power of ten", "x; where; -10^2 <= x <= 0", "-100\n", "-101\n"},
    {"a shift", X "x < 1 << 10", "1023\n", "1024\n"},
    {"bullets", "n m\nwhere\n- 1 <= n <= 5\n- 2 <= m <= 5", "1 2\n", "0 2\n"},
    {"a bullet before TeX", "n\nwhere\n- $1 \\leq n &lt; 5$", "1\n", "0\n"},
    {"names run together, and a power", NM "nm^2 <= 18", "2 3\n", "3 3\n"},
    {"names run together", NM "nm <= 12", "3 4\n", "3 5\n"},
    {"a fraction", NM "m \\le \\min\\left(99, \\frac{n(n-1)}{2}\\right)", "4 6\n", "4 7\n"},
    {"at least a fraction", NM "\\frac{n}{2} \\le m", "5 3\n", "5 2\n"},
    {"under a fraction", NM "m < \\frac n 2", "5 2\n", "4 2\n"},
    {"a half of", NM "m <= 1/2 * n", "8 4\n", "8 5\n"},
    {"a division that rounds down", NM "m == n / 2", "5 2\n", "5 3\n"},
    {"a ceiling", NM "m = \\lceil n / 2 \\rceil", "5 3\n", "5 2\n"},
    {"a division of decimals", "n x; where; 1 <= n <= 9; 0.0 <= x <= 9.0; x <= 1/n", "2 0.5\n",
     "2 0.6\n"},
    {"a rule after a whole one", UV "1 <= u, v <= n, u != v", "3 1\n1 3\n", "3 1\n2 2\n"},
    {"a name in two rules", "n l r; where; 1 <= n, r <= 9; 1 <= l <= n, l <= r", "5 1 2\n",
     "5 3 2\n"},
    {"a list between names", "l r x y; where; 1 <= l, r <= 9; l <= x, y <= r", "1 5 4 2\n",
     "2 5 4 1\n"},
    {"a chain with a difference", UV "1 <= u != v <= n", "3 1\n3 1\n", "3 1\n4 1\n"},
    {"three that differ", "a b c; where; 1 <= a, b, c <= 9; a != b != c", "1 2 3\n", "1 2 1\n"},
    {"a list that is not zero", "x y; where; -1 <= x, y <= 1; x, y != 0", "1 -1\n", "0 1\n"},
    {"a point that is not zero", "x y; where; |x|, |y| <= 1; (x, y) ≠ (0, 0)", "0 1\n", "0 0\n"},
    {"a set among bounds", "n t; where; 1 <= n <= 5, t \\in \\{1, 3\\}", "5 3\n", "5 2\n"},
    {"a range in braces", "k; where; k in {1..5}", "5\n", "6\n"},
    {"a range with its start", "n k; where; n in [1, 9]; k in {1, 2, ..., n}", "4 4\n", "4 5\n"},
    {"a range in a set", "k; where; k in {0, 5..7, 10^2}", "100\n", "4\n"},
    {"a list after an equation", "k; where; k = 1, 3", "3\n", "2\n"},
    {"a range with no space", "k; where; k in [1,100]", "100\n", "101\n"},
    {"a range of quoted letters", "c; where; c in {'a'..'z'}", "q\n", "A\n"},
    {"none of a set", X "x not in {1, 3}", "2\n", "3\n"},
    {"a neighbour in brackets", A "a_(i+1) > a_i", "2\n1 2\n", "2\n1 1\n"},
    {"a sum of lengths", "2 times: s; where; s in [a-z]; sum |s_i| <= 3", "ab\nc\n", "ab\ncd\n"},
    {"quoted letters", S "['.', '#']", ".#\n", ".,\n"},
    {"ranges with a comma", S "[a-z, A-Z]", "aZ\n", "a Z\n"},
    {"digits with a comma", S "[0,1]", "01\n", "0,1\n"},
    {"letters with spaces", S "[L R U D]", "LD\n", "L D\n"},
    {"a comma and a space that count", S "[a-z ,.]", "a, b.\n", "a;\n"},
    {"ranges that touch", S "[a-zA-Z0-9]", "a0Z\n", "a-\n"},
    {"a string by its letters",
     "n; s; where; 1 <= n <= 5; |s| = n, s_i \\in \\{\\text{R}, \\text{S}\\}", "2\nRS\n", "2\nR\n"},
    {"neighbouring letters", "s; where; s in [ab]; |s| <= 5; s_i != s_{i+1}", "aba\n", "abb\n"},
    {"a set for each element", A "a_i in {0, 5}", "2\n0 5\n", "2\n0 4\n"},
    {"the first and the last", A "a_1 = 0; a_n > a_{n-1}", "3\n0 2 3\n", "3\n0 2 2\n"},
    {"a range of positions", A "a_i \\le a_{i+1} \\ (1 \\le i < n)", "2\n1 1\n", "2\n1 0\n"},
    {"two positions", A "i \\neq j \\implies a_i \\neq a_j", "3\n1 2 3\n", "3\n1 2 1\n"},
    {"an order", A "0 = a_1 < a_2 < \\dots < a_n \\le 5", "2\n0 5\n", "2\n1 5\n"},
    {"a sum with dots", A "a_1 + ... + a_n = 3", "2\n1 2\n", "2\n1 3\n"},
    {"a sum sign", A "\\sum_{i=1}^{n} a_i - 1 \\le 2", "2\n1 2\n", "2\n1 3\n"},
    {"sets of two", "u v x y; where; 1 <= u, v, x, y <= 9; \\{u,v\\} != \\{x,y\\}", "1 2 2 3\n",
     "1 2 2 1\n"},
    {"equal sets", NM "{n, m} = {1, 2}", "2 1\n", "2 2\n"},
    {"none of a set with no spaces", X "x not in {1,200}", "1200\n", "200\n"},
    {"a sum over two letters", MATRIX "\\sum_{i,j} a_{i,j} <= 10", "2 1\n5\n5\n", "2 1\n5\n6\n"},
    {"two sum signs", MATRIX "\\sum_{i=1}^n \\sum_{j=1}^m a_{i,j} <= 10", "2 1\n5\n5\n",
     "2 1\n5\n6\n"},
    {"a sum of each row", MATRIX "\\sum_{j=1}^m a_{i,j} <= 10", "2 2\n5 5\n5 5\n", "1 2\n5 6\n"},
    {"a row with dots", MATRIX "a_{i,1} + ... + a_{i,m} <= 10", "2 2\n5 5\n5 5\n", "1 2\n5 6\n"},
    {"a sum over a range", A "\\sum_{1 \\le i \\le n} |a_i - 1| <= 2", "2\n0 2\n", "2\n0 3\n"},
    {"a sum less one element", A "\\sum a_i - a_1 <= 2", "2\n9 2\n", "2\n0 3\n"},
    {"two sums", TESTS "\\sum n + \\sum m <= 7", "2\n1 3\n1 2\n", "2\n1 3\n1 3\n"},
    {"a sum over tests", TESTS "\\sum_{i=1}^t n <= 3", "2\n1 3\n2 2\n", "2\n1 3\n3 3\n"},
    {"the largest of a list", A "max(a_1, a_2, ..., a_{n-1}, a_n) = 3", "2\n1 3\n", "2\n1 2\n"},
    {"all pairs", A "a_i != a_j (1 <= i < j <= n)", "2\n1 2\n", "2\n1 1\n"},
    {"a list of positions", A "a_i > 0 (i = 1, 2, ..., n)", "2\n1 2\n", "2\n1 0\n"},
    {"all of a string", WORD "s_i != s_{i+1} (1 <= i < n)", "2 1\nab\n", "2 1\naa\n"},
    {"strings numbered from 0",
     "n; s_0; ...; s_{n-1}; where; 1 <= n <= 5; s in [ab]; \\sum_{i=0}^{n-1} |s_i| <= 3",
     "2\naa\nb\n", "2\naa\nbb\n"},
    {"at most a half", NM "m <= min(9, n / 2 + 1)", "5 3\n", "5 4\n"},
    {"over a half", NM "m > n / 2", "5 3\n", "5 2\n"},
    {"under a half", NM "m < n / 2", "5 2\n", "4 2\n"},
    {"at least a half", NM "m >= n / 2", "5 3\n", "5 2\n"},
    {"a half taken away", NM "m <= n - n / 2", "5 2\n", "5 3\n"},
    {"two halves", NM "3 <= n / 2 + m / 2", "3 3\n", "3 2\n"},
    {"under a floor", NM "m < floor(n / 2)", "5 1\n", "5 2\n"},
    {"under a whole quotient", NM "m < n * (n - 1) / 2", "4 5\n", "4 6\n"},
    {"the last element that may exist", A "a[5] == 1", "1\n2\n", "5\n1 1 1 1 2\n"},
    {"an array", "n; a_1 a_2 ... a_n; where; 1 <= n, a_i <= 5", "2\n1 5\n", "2\n1\n"},
    {"an array in TeX", "$N$\n$A _ {1}$ $\\ldots$ $A _ {N-1}$ $A _ N$\nwhere\n1 <= N, A <= 5",
     "1\n5\n", "1\n5 5\n"},
    {"an array with no marks", "n; a1, a2, …, an; where; 1 <= n, ai <= 5", "2\n1 5\n", "2\n1 6\n"},
    {"an array with lowered marks", "n; a₁ … aₙ; where; 1 <= n, aᵢ <= 5", "2\n1 5\n", "2\n1 6\n"},
    {"an array from 0", "n; a_0 … a_{n-1}; where; 1 <= n <= 5; 0 <= a_i <= i; a[0] == 0",
     "2\n0 1\n", "2\n0 2\n"},
    {"an array from 2", "n; p_2 \\dots p_n; where; 2 <= n <= 5; 1 <= p_i < i", "3\n1 2\n",
     "3\n1 3\n"},
    {"an array in brackets", "n; a[0..n-1]; where; 1 <= n, a <= 5; a[n-1] == 2", "2\n1 2\n",
     "2\n2 1\n"},
    {"rows", "n m\nu_1 v_1\nu_2 v_2\n⋮\nu_m v_m\n" SMALL "1 <= u_i < v_i <= n", "3 2\n1 2\n2 3\n",
     "3 2\n1 2\n"},
    {"rows after the dots", "n m; x_1; :; x_{m-1}; x_m; " SMALL "1 <= x <= n", "3 2\n1\n3\n",
     "3 2\n1\n"},
    {"a matrix", "n m; a_{1,1} ... a_{1,m}; ...; a_{n,1} ... a_{n,m}; " SMALL "0 <= a_{i,j} <= j",
     "2 3\n1 2 3\n0 0 0\n", "2 3\n2 2 3\n0 0 0\n"},
    {"a grid", "n m; s_{11}s_{12}...s_{1m}; ...; s_{n1}s_{n2}...s_{nm}; " SMALL "s_{ij} in {., #}",
     "2 3\n.#.\n###\n", "2 3\n.#\n###\n"},
    {"rows of two lines",
     "n m; k_1; a_{1,1} ... a_{1,k_1}; \\vdots; k_n; a_{n,1} ... a_{n,k_n}; " SMALL
     "1 <= k_i, a_{i,j} <= m",
     "2 2\n1\n2\n2\n1 1\n", "2 2\n1\n2\n2\n1\n"},
    {"rows within tests",
     "t\nt times:\n  n m\n  x_1\n  ...\n  x_n\n  y\n" SMALL "1 <= t, x, y <= 2",
     "1\n2 2\n1\n2\n1\n", "1\n2 2\n1\n2\n"},
    {"names that only look numbered", "x_1 x_2; where; 1 <= x_1 < x_2 <= 5", "1 2\n", "2 2\n"},
};

TABLE(it_is_read_as_meant, MEANINGS)
{
    const FillPlan *plan = plan_of(row->description);

    EXPECT(accepts(plan, row->valid), "rejected:\n%s", row->valid);
    EXPECT(!accepts(plan, row->invalid), "accepted:\n%s", row->invalid);
    const char *input = generated(plan, (Draw){NULL, 1, 100});
    EXPECT(accepts(plan, input), "generated:\n%s", input);
}

static const struct {
    const char *name, *description, *message;
} REFUSALS[] = {
    {"element 0", A "a[0] == 1", "the first is a[1]"},
    {"an element past the last", A "a_{n+1} == 1", "never has this element"},
    {"an element past the limit", A "a[6] == 1", "never has this element"},
    {"an element far past the last", A "a_{n+2} == 1", "never has this element"},
    {"a letter past the limit", WORD "s[6] == \"a\"", "never has this element"},
    {"a row past the limit", MATRIX "a[4][1] == 1", "never has this cell"},
    {"a column past the limit", MATRIX "a_{1,4} == 1", "never has this cell"},
    {"a cell of rows from 0",
     "n; a_{0,1} ... a_{0,n}; ...; a_{n-1,1} ... a_{n-1,n}; where; a_{1,1} = 0",
     "rows and columns from 1"},
    {"the size of a set", A "|\\{a_i\\}| = n", "distinct(a)"},
    {"a word as a range", A "a_i > 0 for odd", "may leave some out"},
    {"sets that all differ", UV "\\{u_i,v_i\\} != \\{u_j,v_j\\}", "simple(u, v)"},
    {"sets of three", NM "{n, m, 1} != {1, 2, 3}", "(x, y, z)"},
    {"a matrix's sum with no letters", MATRIX "\\sum a_{i,j} <= 10", "sum(sum(a))"},
    {"a sum of a column", MATRIX "\\sum_{i=1}^{n} a_{i,j} <= 10", "sum(sum(a))"},
    {"a sum of a triangle", MATRIX "\\sum_{i<j} a_{i,j} <= 10", "whole array"},
    {"a sum from 2", A "\\sum_{2 \\le i \\le n} a_i <= 10", "whole array"},
    {"a sum of a constant", A "\\sum_{i=1}^n n <= 10", "whole array"},
    {"a sum and a difference", UV "\\sum v_i - u_i <= 5", "where this sum ends"},
    {"a sum and another name", TESTS "\\sum n + m <= 7", "where this sum ends"},
    {"a sum and a list", TESTS "\\sum n, m <= 7", "where this sum ends"},
    {"a sum and a remainder", A "\\sum a_i \\bmod 2 = 0", "where this sum ends"},
    {"a sum of a list", TESTS "sum(n, m) <= 5", "`sum(a), sum(b)`"},
    {"a step in a sum", A "a_1 + a_3 + ... + a_n <= 2", "one by one"},
    {"a step after the dots", A "a_1 < ... < a_{n-2} < a_n", "one by one"},
    {"dots in one row", MATRIX "a_{1,1} + ... + a_{1,m} <= 2", "one by one"},
    {"dots through a matrix", MATRIX "a_{1,1} < ... < a_{n,m}", "one by one"},
    {"a factor before dots", A "2a_1 + ... + a_n <= 2", "without dots"},
    {"dots among arguments", A "max(0, a_1, ..., a_n) = 2", "without dots"},
    {"dots in a tuple", A "(a_1, ..., a_n) != (0)", "without dots"},
    {"an order as an alternative", A "n = 2 or 1 <= a_1 < ... < a_n", "without dots"},
    {"a step in a range", A "a_i > 0 (i = 1, 3, ..., n)", "may leave some out"},
    {"a multiple in a range", A "a_i > 0 (1 <= 2i <= n)", "may leave some out"},
    {"a range with another letter", A "a > 0 (2 <= j <= n)", "may leave some out"},
    {"off the diagonal", MATRIX "a_{i,j} > 0 (i != j)", "may leave some out"},
    {"above the diagonal", "n; n times: a[n]; where; a_{i,j} > 0 (1 <= i < j <= n)",
     "may leave some out"},
    {"the start of a string", WORD "s_i = \"a\" (1 <= i <= k)", "may leave some out"},
    {"a step in an array", "n; a_1 a_3 ... a_n; where", "counts up by one"},
    {"a step in rows", "n; x_1; x_3; ...; x_n; where", "counts up by one"},
    {"a set for one element", "n k; a[n]; where; 1 <= k <= n <= 5; a_k in {0, 1}", "a_k"},
    {"names as a set's ends", "l r k; where; 1 <= l <= r <= 9; k in {l..r}", "`l <= k <= r`"},
    {"a point between thousands", "n; where; 1 <= n <= 100.000", "decimals(n)"},
    {"a decimal further along", "a b; where; 0.5 <= a <= b <= 9", "decimals(b)"},
    {"a decimal comma", "x; where; 0,5 <= x <= 9", "without a comma"},
    {"a neighbour with no braces", A "a_i <= a_i+1", "a_{i+1}"},
    {"an array between bars", A "|a| = n", "len(a)"},
    {"a bound on words", "x; where; x in {0.5, 1.5}; x < 1", "holds words"},
    {"words of two sets", "c d; where; c in {A, B}; d in {B, C}; c != d", "the same set"},
    {"all but some letters", S "[^a-z]", "every character that may occur"},
    {"letters with bars", S "[0|1]", "every character that may occur"},
    {"a negative power of two", NM "m <= n * 2^-1", "1 / 2^3"},
    {"a line of many rules",
     NM HUNDRED_SIGNS HUNDRED_SIGNS HUNDRED_SIGNS HUNDRED_SIGNS HUNDRED_SIGNS HUNDRED_SIGNS "n<n",
     "limit of 600"},
    {"a root", NM "m <= n^0.5", "x * x <= n"},
    {"a shift in a sum", X "x <= 1 << 30 - 1", "in brackets"},
    {"a lone dash", "n; where\n- 1 <= n <= 5", "write -1"},
    {"a length with no letters", "s; where; 1 <= |s| <= 100", "`s in [a-z]`"},
    {"two rules or a list", "a b c d; where; 1 <= a, b, c, d <= 9; a <= b, c <= d",
     "`a <= b; c <= d`"},
    {"a comma that may count", S "[.,#]", "write it as \\,"},
    {"a range of signs", S "[+-/]", "a - of its own last"},
    {"a class of letters", S "[\\d]", "[0-9]"},
    {"words in brackets", "s; where; s in [ADD, DEL]", "{ADD, DEL}"},
    {"a step of two", "k; where; k in {2, 4, ..., 10}", "x % 2 == 0"},
    {"a name in a set", NM "m in {1, n}", "`m == n or ...`"},
    {"some positions", A "a_i > 0 (2 <= i <= n)", "`or i == 1`"},
    {"two positions", A "a_i < a_j (i < j)", "increasing(a)"},
    {"part of an array", A "a_2 < ... < a_n", "first element to its last"},
    {"a matrix turned round", "n; n times: a[n]; where; a_{i,j} = a_{j,i}", "symmetric(a)"},
    {"an implication", NM "n == 1 => m == 2", "a != 1 or b == 2"},
    {"an unknown command", NM "m \\le \\sqrt{n}", "\\sqrt has no meaning"},
    {"dots alone", "n; a ...; where", "`m times: u v`"},
    {"pairs in one line", "n; x_1 y_1 ... x_n y_n; where", "dots stand between"},
    {"a triangle", "n; a_{1,1} ... a_{1,2}; ...; a_{n,1} ... a_{n,n}; where", "equal rows"},
    {"digits that touch", "n; a_1a_2...a_n; where; 0 <= a <= 1", "`a in [01]`"},
    {"text with no quotes", "a/b; where", "`a\"/\"b`"},
    {"a colon with no quotes", "h:m; where", "`h\":\"m`"},
    {"text that may be a letter", "s\"x\"t; where; s, t in [a-z]", "its end cannot be told"},
    {"numbers that touch", "a\"\"b; where", "its end cannot be told"},
    {"a literal that starts another", "one of:; \"1\"x; \"12\"; where", "cannot be told from"},
    {"edges as a table", "m; e[m][2]; where", "`m times: u v`"},
};

TABLE(it_is_refused_with_what_to_write, REFUSALS)
{
    EXPECT_IN(refusal_of(row->description), row->message);
}

TEST(parents_that_are_numbered_from_2_get_the_shapes_of_trees)
{
    const FillPlan *plan = plan_of("n; p_2 ... p_n; where; 2 <= n <= 6; 1 <= p_i < i");

    assert_string_equal(generated(plan, (Draw){"path", 1, 100}), "6\n1 2 3 4 5\n");
}
