#include "harness/harness.h"

#include "trial/compare.h"

#define WITHIN(a, r)                                     \
    {                                                    \
        .floats = true, .absolute = (a), .relative = (r) \
    }

static const struct {
    const char *name, *answer, *output, *reason;
    Comparison how;
} PAIRS[] = {
    {"CRLF and trailing spaces", "1 2\n3\n", "1  2 \r\n3\r\n\r\n", "", {0}},
    {"no last newline", "3\n", "3", "", {0}},
    {"a mark on the answer",
     "\xEF\xBB\xBF"
     "3\n",
     "3\n",
     "",
     {0}},
    {"both empty", "", "\n", "", {0}},
    {"another token", "6\n", "4\n", "expected 6, printed 4", {0}},
    {"a longer token", "6\n", "60\n", "expected 6, printed 60", {0}},
    {"nothing", "6\n", "", "expected 6, printed nothing", {0}},
    {"more", "6\n", "6\n7\n", "token 2, line 2: expected no more, printed 7", {0}},
    {"less", "6 7\n", "6\n", "token 2, line 1: expected 7, printed no more", {0}},
    {"case counts", "Yes\n", "YES\n", "expected Yes, printed YES", {0}},
    {"numbers are text", "1\n", "1.0\n", "expected 1, printed 1.0", {0}},
    {"an escape is spelled out", "1\n", "\033[2J\xFF", "expected 1, printed \\x1b[2J\\xff", {0}},
    {"ignored case", "Yes\n", "YES\n", "", {.ignore_case = true}},
    {"lines may end in spaces", " #\n##\n", " # \r\n##\t\n\n \n", "", {.lines = true}},
    {"lines may not start with others",
     " #\n##\n",
     "#\n##\n",
     "line 1: expected \" #\", printed \"#\"",
     {.lines = true}},
    {"lines are not joined",
     "1\n2\n",
     "1 2\n",
     "line 1: expected \"1\", printed \"1 2\"",
     {.lines = true}},
    {"a line too few",
     "1\n2",
     "1",
     "line 2: expected \"2\", printed no more lines",
     {.lines = true}},
    {"a blank first line counts",
     "1\n",
     "\n1\n",
     "line 1: expected \"1\", printed \"\"",
     {.lines = true}},
    {"lines with a tolerance",
     "a 1.0\nb\n",
     "a 1.01 \nb",
     "",
     {.lines = true, .floats = true, .absolute = 0.1}},
    {"lines in any case keep their indent",
     "a\n b\n",
     "A\nB\n",
     "line 2: expected \" b\", printed \"B\"",
     {.lines = true, .ignore_case = true}},
    {"anything", "1\n", "usage\n", "", {.any = true}},
    {"prompts",
     "3\n4\n",
     "Enter 2 numbers:\nFirst? Second: 3\n> 4\nAgain? ",
     "",
     {.prompts = true}},
    {"a prompt hides no wrong number",
     "3\n",
     "Enter n: 4\n",
     "expected 3, printed 4",
     {.prompts = true}},
    {"a label is no prompt",
     "Ann: 3\n",
     "Name: Bob: 3\n",
     "expected Ann:, printed 3",
     {.prompts = true}},
    {"a label behind a prompt",
     "cipher: b\n",
     "plain:  cipher: b\n",
     "",
     {.lines = true, .prompts = true}},
    {"the reference's own prompts", "Enter n: 3\nAgain?\n", "n: 3\n", "", {.prompts = true}},
    {"a time is no prompt", "30\n", "12:30\n", "expected 30, printed 12:30", {.prompts = true}},
    {"an indent behind a prompt",
     " #\n##\n",
     "Height: Height:  #\n##\n",
     "",
     {.lines = true, .prompts = true}},
    {"what is ignored",
     "took 5 ms\n1\n",
     "Welcome\ntook 71 ms\n1\n",
     "",
     {.lines = true, .ignore = {(char *[]){"^Welcome$", "[0-9]+ ms", "x*"}, 3, 0}}},
    {"exact", "1 2\n", "1 2\n", "", {.exact = true}},
    {"exact spaces",
     "1\n1 2\n",
     "1\n1  2\n",
     "line 2, column 3: expected \"2\", printed \" \"",
     {.exact = true}},
    {"exact end",
     "1\n",
     "1",
     "line 1, column 2: expected a newline, printed the end",
     {.exact = true}},
    {"within absolute", "1.0\n", "1.0009\n", "", WITHIN(1e-3, 0)},
    {"at the tolerance", "0.3\n", "0.4\n", "", WITHIN(0.1, 0)},
    {"past absolute", "1000\n", "1000.01\n", "expected 1000, printed 1000.01", WITHIN(1e-3, 0)},
    {"within relative", "1000\n", "1.0005e3\n", "", WITHIN(0, 1e-3)},
    {"past relative", "0\n", "0.0001\n", "expected 0, printed 0.0001", WITHIN(0, 1e-3)},
    {"nan is no number", "1\n", "nan\n", "expected 1, printed nan", WITHIN(1, 1)},
    {"hex is no number", "16\n", "0x10\n", "expected 16, printed 0x10", WITHIN(1, 1)},
    {"words beside numbers", "area 2\n", "Area 2\n", "expected area, printed Area", WITHIN(1, 1)},
};

static const char *difference(const Comparison *how, const Blob *answer, const Blob *output)
{
    AUTO(Buf) reason = {0};
    Error err;
    bool same;

    EXPECT_OK(compare_texts(how, answer, output, &same, &reason, &err));
    assert_int_equal(same, reason.length == 0);
    return format("%s", buf_text(&reason));
}

TABLE(texts_compare, PAIRS)
{
    AUTO(Blob) answer = {0};
    AUTO(Blob) output = {0};

    blob_set(&answer, str(row->answer));
    blob_set(&output, str(row->output));
    assert_string_equal(difference(&row->how, &answer, &output), row->reason);
}

static const struct {
    const char *name;
    int length;
    const char *answer_end, *output_end;
    bool same;
} LONG_TOKENS[] = {
    {"equal past the memory limit", 3 * MIB, "a\n", "a", true},
    {"different in the last byte", 3 * MIB, "a", "b", false},
    {"split where a piece ends", 1024, "a", " a", false},
};

TABLE(long_tokens_compare, LONG_TOKENS)
{
    AUTO(Blob) answer = {0};
    AUTO(Blob) output = {0};
    Error err;

    EXPECT_OK(blob_append(&answer, str(format("%0*d%s", row->length, 0, row->answer_end)), &err) &&
              blob_append(&output, str(format("%0*d%s", row->length, 0, row->output_end)), &err));
    assert_int_equal(!*difference(&(Comparison){0}, &answer, &output), row->same);
}

TEST(excerpts_show_the_first_difference)
{
    AUTO(Blob) answer = {0};
    AUTO(Blob) output = {0};
    AUTO(Buf) expected = {0};
    AUTO(Buf) printed = {0};
    Error err;

    for (int i = 1; i <= 2000; i++) {
        EXPECT_OK(blob_append(&answer, str(format("%d\n", i)), &err));
        EXPECT_OK(blob_append(&output, str(format(i == 1500 ? "x\n" : "%d.0\n", i)), &err));
    }
    compare_excerpts(&(Comparison)WITHIN(0.1, 0), &answer, &output, &expected, &printed);
    EXPECT_IN(buf_text(&expected), "[... from line 1497]\n1497\n1498\n1499\n1500\n");
    EXPECT_IN(buf_text(&printed), "[... from line 1497]\n1497.0\n1498.0\n1499.0\nx\n");
    EXPECT_IN(buf_text(&expected), "1511\n[... 2445 more bytes]\n");
    blob_set(&answer, str("1\n2\n"));
    compare_excerpts(&(Comparison){0}, &answer, &output, &expected, &printed);
    assert_string_equal(buf_text(&expected), "1\n2\n");
}
