#include "harness/harness.h"

#include "run/trial/compare.h"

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
    {"a sum is no prompt", "3\n", "1 -> 2 -> 3\n", "expected 3, printed 1", {.prompts = true}},
    {"a question with a number is a label",
     "Is 7 prime? yes\n",
     "Is 8 prime? yes\n",
     "expected Is, printed yes",
     {.prompts = true}},
    {"an answer that is one question",
     "Who?\n",
     "",
     "expected Who?, printed nothing",
     {.prompts = true}},
    {"a letter is no question", "a?b\n", "c?b\n", "expected a?b, printed b", {.prompts = true}},
    {"a type is no instruction",
     "Type A: 5\n",
     "Type B: 5\n",
     "expected Type, printed 5",
     {.prompts = true}},
    {"a label's spaces", "The  sum: 3\n", "n? The sum: 3\n", "", {.prompts = true}},
    {"what is right without prompts", "1\nSum: 3\n", "1 Sum: 3\n", "", {.prompts = true}},
    {"empty lines are ignored",
     "1\n2\n",
     "\n1\n\r\n \n2\n",
     "",
     {.lines = true, .ignore = {(char *[]){"^ *$"}, 1, 0}}},
    {"an ignored indent takes no line",
     "1\n2\n",
     " 1\n\n2\n",
     "line 2: expected \"2\", printed \"\"",
     {.lines = true, .ignore = {(char *[]){"^ *"}, 1, 0}}},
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

static bool is_within(const char *answer_text, const char *output_text, Comparison how)
{
    AUTO(Blob) answer = {0};
    AUTO(Blob) output = {0};
    Error err;

    EXPECT_OK(blob_append(&answer, str(answer_text), &err) &&
              blob_append(&output, str(output_text), &err));
    return !*difference(&how, &answer, &output);
}

static const struct {
    const char *name, *answer, *output;
    double absolute, relative;
    bool same;
} NUMBERS[] = {
    {"past a double's digits", "98765432109876543210.25", "98765432109876543211.25", 1e-6, 0,
     false},
    {"within, past a double's digits", "98765432109876543210.25", "98765432109876543210.250001",
     1e-6, 0, true},
    {"neighbouring integers", "9007199254740992", "9007199254740993", 0.5, 0, false},
    {"no tolerance at all", "0.1", "0.10000000000000000001", 0, 0, false},
    {"other spellings", "100 0.5 -7 3", "+1E+2 .50 -07. 30e-1", 0, 0, true},
    {"minus zero", "0 -0.0", "-0.000 0e999", 0, 0, true},
    {"at the edge", "1", "1.000001", 1e-6, 0, true},
    {"a hair past the edge", "1", "1.00000100000000000000000001", 1e-6, 0, false},
    {"at the relative edge", "-3", "-2.7", 0, 0.1, true},
    {"a hair past the relative edge", "-3", "-3.30000000000000000001", 0, 0.1, false},
    {"past a double's range", "1e400", "1.0000001e400", 0, 1e-6, true},
    {"wrong past a double's range", "1e400", "2e400", 0, 1e-6, false},
    {"a difference that overflows", "1.7e308", "-1.7e308", 0, 1.9, false},
    {"an output that overflows", "1", "1e400", 1, 1, false},
    {"below a double's range", "1e-400", "2e-400", 0, 1e-6, false},
    {"zero is not tiny", "1e-400", "0", 0, 1e-6, false},
    {"far below the edge", "-1", "1e-999999999999", 1, 0, false},
    {"far above the edge", "1", "1e-999999999999", 1, 0, true},
    {"huge exponents", "1e999999999999", "10e999999999998", 1e-6, 0, true},
    {"exponents without end", "1e99999999999999999999", "1e99999999999999999998", 1, 1e-6, false},
    {"inf and nan are words", "inf nan 1", "inf nan 1.0", 1, 1, true},
    {"inf is no number", "1e400", "inf", 1, 1, false},
    {"a hex float is none", "1", "0x1p0", 1, 1, false},
};

TABLE(numbers_compare_exactly, NUMBERS)
{
    assert_int_equal(
        is_within(row->answer, row->output, (Comparison)WITHIN(row->absolute, row->relative)),
        row->same);
}

TEST(a_number_may_have_any_length)
{
    const Comparison how = WITHIN(0.5, 0);
    const int lengths[] = {1020, 1021, 1022, 1023, 1024, 2047, 5000, 1100000};

    for (size_t i = 0; i < COUNT(lengths); i++) {
        const char *zeros = format("%0*d", lengths[i], 0), *answer = format("1%s.0 7\n", zeros);
        assert_true(is_within(answer, format("1%s.5 7", zeros), how));
        assert_true(is_within(answer, format("1e%d 7", lengths[i]), how));
        assert_true(is_within("0.4 7", format("0.%s1 7", zeros), how));
        assert_false(is_within(answer, format("1%s.51 7", zeros), how));
        assert_false(is_within(answer, format("1%s.5 8", zeros), how));
        assert_false(is_within(answer, format("1%s 0 7", zeros), how));
    }
}

/* Against integers, which count in units of the last decimal. */
TEST(a_tolerance_ends_exactly_at_its_edge)
{
    uint64_t state = 1;

    for (int round = 0; round < 3000; round++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        long long wanted = (long long)(state >> (2 + round % 60)) - 500, allowed = round % 7;
        long long error = (long long)(state >> 40) % 17 - 8;
        int decimals = round % 23;
        double tolerance = strtod(format("%llde-%d", allowed, decimals), NULL);
        assert_int_equal(is_within(format("%llde-%d", wanted, decimals),
                                   format("%lld0e-%d", wanted + error, decimals + 1),
                                   (Comparison)WITHIN(tolerance, 0)),
                         llabs(error) <= allowed);
    }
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
