/* The interpreter for validators in the Checktestdata language, through `validate`. */
#include "harness/harness.h"

static void make_script(const char *script)
{
    make_sum("    validator: format.ctd\n");
    put("format.ctd", script);
}

static const struct {
    const char *name, *script, *valid, *invalid, *objection;
} SCRIPTS[] = {
    {"bounds that follow from the input", "INT(1, 9, n) SPACE INT(-n, 2 * n - 1) NEWLINE", "3 -3\n",
     "3 6\n", "1:3: 6 is not from -3 to 5 (line 1 of the script)"},
    {"a leading zero", "INT(0, 99)", "0", "07", "starts with 0"},
    {"a signed zero", "INT(-1, 1)", "-1", "-0", "0 has a sign"},
    {"the end is implied", "# One line.\nINT(1, 2) NEWLINE", "1\n", "1\n\n",
     "2:1: expected the end"},
    {"a comment ends at a carriage return", "# One line.\rINT(1, 2) NEWLINE\r", "1\n", "3\n",
     "3 is not from 1 to 2"},
    {"numbers past 64 bits", "INT(2^63, 10^30 - 1)", "999999999999999999999999999999",
     "9223372036854775807", "is not from 9223372036854775808"},
    {"division rounds toward 0", "INT(-7 / 2, -7 % 2 * 3)", "-3", "-4", "from -3 to -3"},
    {"powers come before signs", "INT(-2^2, 2^3^2)", "-4", "65", "from -4 to 64"},
    {"decimals are exact", "FLOAT(0.1, 3 / 10.)", "3e-1", "0.30000000000000000001", "is not from"},
    {"a number of decimals", "FLOATP(0, 9, 1, 2, x, FIXED)", "1.25", "1.250", "1 to 2 decimals"},
    {"a notation", "FLOAT(0, 1e9, x, SCIENTIFIC)", "1.5E+3", "1500", "expected an exponent"},
    {"a vast exponent", "FLOAT(0, 1)", "1e-100000", "1e-99999999999", "at most 100000"},
    {"a separator", "INT(0, 5, n) NEWLINE REP(n, SPACE) INT(1, 9) END NEWLINE", "2\n1 2\n",
     "2\n1 2 \n", "2:4: expected the end of the line"},
    {"a loop's count", "WHILEI(i, !ISEOF, STRING(\",\")) INT(i, i) END ASSERT(i == 3)", "0,1,2",
     "0,1", "an assertion fails"},
    {"pairs that differ",
     "REPI(i, 2) INT(1, 9, x[i]) SPACE INT(1, 9, y[i]) NEWLINE END ASSERT(UNIQUE(x, y))",
     "1 2\n1 3\n", "1 2\n1 2\n", "an assertion fails"},
    {"a value that was overwritten",
     "SET(a[0] = 1, a[1] = 2) ASSERT(INARRAY(1, a)) SET(a[0] = 3) INT(0, 9, x) "
     "ASSERT(INARRAY(x, a))",
     "3", "1", "an assertion fails"},
    {"forgetting", "SET(a[1, 2] = 5) UNSET(a) SET(a[0] = 4) INT(0, 9, x) ASSERT(INARRAY(x, a))",
     "4", "5", "an assertion fails"},
    {"a branch", "IF(MATCH(\"ab\")) REGEX(\"[ab]+\", s) ASSERT(STRLEN(s) < 3) ELSE INT(1, 1) END",
     "1", "aba", "an assertion fails"},
    {"and binds no tighter than or", "INT(0, 9, x) ASSERT(x == 1 || x == 2 && x > 1)", "2", "1",
     "an assertion fails"},
    {"the longest alternative", "REGEX(\"a|ab|(ab)*c\") NEWLINE", "ab\n", "abab\n",
     "1:3: expected"},
    {"a repetition gives back", "REGEX(\"[[:digit:]]*0\\.[^.]?\")", "100.x", "101.x", "a match of"},
    {"escapes", "STRING(\"\\\"\\t\\101\")", "\"\tA", "\"\tB", "expected"},
    {"a fault of the script", "INT(0, 9, x)\nIF(x > 0) ASSERT(x < y) END", "0", "1",
     "error in line 2 of the script: y has no value"},
};

TABLE(a_script_tells_inputs_apart, SCRIPTS)
{
    make_script(row->script);
    put("valid.in", row->valid);
    put("invalid.in", row->invalid);
    EXPECT_EXIT(0, "validate", "sum", "--strict", "valid.in");
    EXPECT_IN(EXPECT_EXIT(1, "validate", "sum", "--strict", "invalid.in").out, row->objection);
}

TEST(a_count_may_be_large)
{
    make_script("REGEX(\"[0-9]{1,200000}\")");
    put("longest.in", format("%0200000d", 1));
    put("longer.in", format("%0200001d", 1));
    EXPECT_EXIT(0, "validate", "sum", "longest.in");
    EXPECT_IN(EXPECT_EXIT(1, "validate", "sum", "longer.in").out, "1:200001");
}

static const struct {
    const char *name, *script, *complaint;
} FAULTY[] = {
    {"an unknown command", "INT(1, 2)\nWORD(3)",
     "line 2 of the script: expected a command, not WORD"},
    {"a missing argument", "INT(1)", "expected a comma, not )"},
    {"a loop with no end", "REP(2) SPACE", "expected END, but the script ends"},
    {"an open string", "STRING(\"a)", "a string is not closed"},
};

TABLE(a_script_that_cannot_be_read_is_refused, FAULTY)
{
    make_script(row->script);
    EXPECT_IN(EXPECT_EXIT(2, "validate", "sum").err, row->complaint);
}
