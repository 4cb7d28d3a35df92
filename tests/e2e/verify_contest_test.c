/* `verify` on several problems at once. */
#include "harness/harness.h"

#define BOUNDED_SUM "    input: 'a b; where; 1 <= a, b <= 9'\n    reference: right.c\n"

static void add_problem(const char *name, const char *settings)
{
    put("config.yaml", format("%s  %s:\n%s", slurp("config.yaml"), name, settings));
    put(format("cases/%s/1.in", name), "1 2\n");
    put(format("cases/%s/1.ans", name), "3\n");
    put(format("cases/%s/2.in", name), "2 2\n");
    put(format("cases/%s/2.ans", name), "4\n");
}

static void make_contest(void)
{
    put("config.yaml", "problems:\n");
    put("right.c", SUM_IN_C);
    add_problem("first", BOUNDED_SUM);
}

TEST(a_broken_problem_does_not_hide_the_others)
{
    make_contest();
    add_problem("broken", "    reference: broken.c\n");
    put("broken.c", "int main() { return 1; }");
    add_problem("last", BOUNDED_SUM);
    put("cases/last/2.ans", "5\n");
    const char *out = EXPECT_EXIT(3, "verify", "--html", "page.html").out;
    EXPECT_IN(out, "1 could not be checked (broken); 1 has flaws (last)");
    EXPECT_IN(slurp("page.html"), "the reference disagrees with this answer");
    Result result = EXPECT_EXIT(3, "verify", "--json");
    EXPECT_AT(result, "ok", "false");
    EXPECT_IN(at(result, "problems.1.error"), "broken.c");
    EXPECT_AT(result, "findings.0.problem", "last");
    EXPECT_AT(result, "findings.0.replay", "gauntlet verify last");
}

TEST(a_case_that_groups_share_is_no_duplicate)
{
    make_sum("    groups:\n      - {name: a, cases: [a/*], points: 1}\n"
             "      - {name: b, cases: [b/*, '1'], points: 1}\n");
    const Strings *names = STRINGS("a/five", "b/five", "b/other");
    FOR_EACH (name, names) {
        put(format("cases/sum/%s.in", *name), "2 3\n");
        put(format("cases/sum/%s.ans", *name), "5\n");
    }
    EXPECT_AT(EXPECT_EXIT(0, "verify", "--json"), "problems.0.duplicates",
              "[\"b/other has the same input as a/five\"]");
}

TEST(a_page_replaces_no_program)
{
    make_contest();
    EXPECT_IN(EXPECT_EXIT(2, "verify", "--html", "right.c").err, "would replace right.c");
}
