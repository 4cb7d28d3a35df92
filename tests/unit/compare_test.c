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
