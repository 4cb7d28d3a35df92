/* Each test is in exactly one half, so that none goes unrun. */
#include "harness/choice.h"

static const struct {
    const char *name, *list, *quick, *slow, *error;
} LISTS[] = {
    {"an empty list", "", "a|t: x y|t: z|", "", NULL},
    {"another suite's, and a comment", "other_test *\n\n# my_test a\n", "a|t: x y|t: z|", "", NULL},
    {"a row", "my_test   t: x y\n", "a|t: z|", "t: x y|", NULL},
    {"an exception", "my_test *\n!my_test t: z", "t: z|", "a|t: x y|", NULL},
    {"a name that is gone", "my_test a\nmy_test b\n", .error = ":2: my_test has no test \"b\""},
};

/* The names of the tests that are kept, or the error. */
static const char *choose(const char *list, const char *half)
{
    const Strings *names = STRINGS("a", "t: x y", "t: z");
    const char *kept = "";
    Tests tests = {0};
    Error err;

    FOR_EACH (name, names)
        PUSH(&tests, (struct CMUnitTest){.name = text_copy(*name)});
    bool is_chosen = tests_choose(&tests, "my_test", str(list), half, &err);
    FOR_EACH (test, &tests) {
        kept = format("%s%s|", kept, test->name);
        free((char *)test->name);
    }
    free(tests.items);
    return is_chosen ? kept : format("%s", err.message);
}

TABLE(the_list_divides_a_suite, LISTS)
{
    if (row->error) {
        EXPECT_IN(choose(row->list, "quick"), row->error);
        return;
    }
    assert_string_equal(choose(row->list, "quick"), row->quick);
    assert_string_equal(choose(row->list, "slow"), row->slow);
}

TEST(there_is_no_third_half)
{
    EXPECT_IN(choose("", "fast"), "must be quick or slow");
}
