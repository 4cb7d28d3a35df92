/* What `describe` makes of an input. */
#include "harness/harness.h"

#include "description/infer/infer.h"

#define TESTS "t\nt times:\n"
#define LONG "340282366920938463463374607431768211456"

static const struct {
    const char *name, *input, *layout, *rule;
} INFERRED[] = {
    {"a length and its string", "2\n4\n(())\n2\n)(\n", TESTS "  n\n  s\n", "s in [()]"},
    {"a length and its digits", "3\n2\n71\n4\n9035\n3\n118\n", TESTS "  n\n  s\n", "len(s) == n"},
    {"a length and two strings", "2\n2\nab\nba\n3\nabc\ncab\n", TESTS "  n\n  s\n  w\n",
     "len(w) == n"},
    {"two words", "3\nred\ngreen\nblue\nred\ntan\npink\n", TESTS "  s\n  w\n", "1 <= len(w)"},
    {"square grids", "2\n2\n.#\n##\n3\n...\n.#.\n#..\n", TESTS "  n\n  n times: s\n",
     "len(s) == n"},
    {"lists of words", "3\n2\nab\nc\n1\nxyz\n4\na\nb\ncc\nd\n", TESTS "  n\n  n times: s\n",
     "sum(n)"},
    {"as many arrays as tests", "2\n3\n7 8 9\n9 7 5\n4\n5 6 7 9\n8 8 9 5\n",
     TESTS "  n\n  a[n]\n  b[n]\n", "sum(n)"},
    {"as many values as tests", "3\n4 70 9\n1101\n2 50 8\n01\n3 60 7\n111\n",
     TESTS "  n m q\n  s\n", "len(s) == n"},
    {"two points", "3\n70 80\n15 91\n33 20\n64 17\n50 50\n19 88\n", TESTS "  n m\n  q k\n", "<= k"},
    {"two pairs as wide as a count", "3\n2 3\n3 1\n3 2\n1 3\n3 3\n1 3\n", TESTS "  n m\n  q k\n",
     "<= k"},
    {"a single test", "1\n3\n70 15\n20 14\n50 30\n", TESTS "  n\n  n times: x y\n", "sum(n)"},
    {"empty lines between tests", "2\n3\n7 8 9\n\n2\n6 5\n",
     TESTS "  n\n  a[n]\n  if i < t: \"\"\n", "sum(n)"},
    {"not two grids", "3\n.#.\n##.\n...\n#..\n.#.\n..#\n", "n\nn times: s\nn times: t\n",
     "len(t) == n"},
    {"a long number", LONG "\n", "x\n", "1 <= x < 10^"},
    {"long numbers of either sign", "2\n-" LONG " 5\n7 " LONG "\n", "n\nn times: x y\n",
     "-10^40 < x < 10^40"},
    {"numbers without a sign", "3\n0 18446744073709551615 77\n", "n\na[n]\n", "0 <= a < 2^64"},
    {"not bits as a number", "110100101010101010101010100101\n", "s\n", "s in [01]"},
    {"not digits after a zero", "0" LONG "\n", "s\n", "s in [0-9]"},
};

TABLE(an_input_is_read_as, INFERRED)
{
    AUTO(Examples) examples = {0};
    AUTO(Buf) text = {0};
    Error err;

    examples_add(&examples, "input", str(row->input));
    EXPECT_OK(description_infer(&examples, INFER_ROUNDED, &text, &err));
    EXPECT(text_starts_with(buf_text(&text), format("%swhere\n", row->layout)) &&
               strstr(buf_text(&text), row->rule),
           "%s", buf_text(&text));
}
