/* Values that touch text, and what is said where an input does not fit its description. */
#include "harness/described.h"
#include "harness/harness.h"

static void expect_attached_form(const char *input)
{
#define TO_12 "([1-9]|1[0-2])"
    Str rest = str(input), line;
    int64_t count = 0;

    assert_true(str_split(&rest, '\n', &line) && str_to_int(line, &count));
    for (; str_split(&rest, '\n', &line); count--)
        EXPECT(text_matches(format("%.*s", STR_ARGS(line)),
                            "^(@([01][0-9]|2[0-3]):[0-5][0-9]"
                            "|= (0|-?[1-9][0-9]?)/" TO_12 " [ef]" TO_12
                            "|<[a-z]{1,6}@[a-z]{1,6}\\.com> \\[" TO_12 " " TO_12 "])$"),
               "%s", input);
    assert_int_equal(count, 0);
}

TEST(attached_values_are_generated_edited_and_shrunk)
{
    const FillPlan *plan = plan_of_fixture("attached");
    int padded = 0, edits = 0;

    for (int seed = 0; seed < 12; seed++) {
        const char *input = generated(plan, (Draw){NULL, seed, 60});
        expect_attached_form(input);
        padded += strstr(input, "@0") != NULL;
        for (int is_varied = 0; is_varied < 2; is_varied++) {
            AUTO(Strings) edited =
                edits_of(plan, is_varied ? EDIT_VARY : EDIT_SIMPLIFY, input, seed, 4);
            FOR_EACH (text, &edited)
                expect_attached_form(*text);
            edits += (int)edited.count;
        }
    }
    assert_true(padded > 0 && edits > 24);
}

#define LIST "n; a[n]; where; 1 <= n <= 9; 0 <= a <= 9"
#define ENDS "where; 1 <= n, m <= 9; 1 <= u, v <= n"
#define CLOCK "h\":\"m; where; 0 <= h, m <= 59"

static const struct {
    const char *name, *description, *input, *objection;
} MISFITS[] = {
    {"a time", CLOCK "; width(m) == 2", "9:05\n", ""},
    {"a space in a time", CLOCK, "9 :5\n", "1:2: expected :, but found a space"},
    {"a zero in front", CLOCK, "9:05\n", "`width(m) == 2`"},
    {"a zero before joined text", CLOCK, "09:5\n", "`width(h) == 2`"},
    {"no zero in front", CLOCK "; width(h, m) == 2", "9:05\n", "h with at least 2 digits"},
    {"an empty array in brackets", "n; \"[\"a[n]\"]\"; where; 0 <= n, a <= 2", "0\n[]\n", ""},
    {"a last line that is joined", "1 to 9 times: x; 0\"/\"0; where; 1 <= x <= 5", "1\n0/0\n", ""},
    {"a decimal", LIST, "2\n1 2.25\n", "`decimals(a) <= 2`"},
    {"a word", "s; where; 1 <= s <= 9", "ab#\n", "`s in [a-z#]` and a rule such as `len(s) <="},
    {"a fraction", "x; where; 1 <= x <= 9", "3/4\n", "`a\"/\"b`"},
    {"glued digits", LIST, "4\n1011\n", "`a in [0-9]` and `len(a) == n`"},
    {"a column", LIST, "3\n1\n2\n3\n", "`n times: a`"},
    {"an array for a value", "n; a; where; 1 <= n, a <= 9", "3\n1 2 2\n", "`a[n]` would fit"},
    {"one value fewer", LIST, "3\n1 2\n", "`a[n - 1]` would fit"},
    {"one value more", LIST, "2\n1 2 3\n", "`a[n + 1]` would fit"},
    {"a value more in a row", "n m; m times: u v; " ENDS, "4 1\n1 2 7\n",
     "the line has 3 values, and its layout names 2"},
    {"one row fewer", "n m; n times: u v; " ENDS, "3 7\n1 2\n2 3\n", "`n - 1 times: u v`"},
    {"another count", "n m; n times: u v; " ENDS, "2 3\n1 2\n2 1\n1 1\n", "`m times: u v`"},
    {"one edge for all", "n m; u v; " ENDS, "3 2\n1 2\n2 3\n", "`m times: u v`"},
    {"no edges", "n m; where; 1 <= n, m <= 9", "5 3\n1 2\n2 3\n3 4\n", "`m times: u v`"},
    {"no count of tests", LIST, "2\n3\n1 2 3\n1\n7\n", "`t` and `t times:`"},
    {"tests that are not repeated", "t; " LIST "; 1 <= t <= 9", "2\n3\n1 2 3\n1\n7\n",
     "put it under `t times:`"},
    {"vertices from 0", "n m; m times: u v; " ENDS, "3 1\n0 2\n", "`0 <= u < n`"},
    {"another letter", "s; where; s in [a-z]; len(s) <= 9", "aB?\n", "`s in [a-zA-Z?]` would"},
    {"several words", "s; where; s in [a-z]; len(s) <= 9", "a b\n", "with the space among"},
};

TABLE(the_objection_says_what_would_fit, MISFITS)
{
    const char *objection = objection_to(plan_of(row->description), row->input);

    EXPECT_IN(objection, row->objection);
    assert_int_equal(!*objection, !*row->objection);
}
