/* Which crashes share a `behaviour`. */
#include "harness/harness.h"

#define IN_C(statements) \
    "#include <assert.h>\n#include <stdlib.h>\nint main(void) { " statements " }\n"

static const struct {
    const char *name, *extension, *first, *second;
    bool are_alike;
} CRASHES[] = {
    {"two signals", "c", IN_C("abort();"), IN_C("*(volatile int *)0 = 1;"), false},
    {"two statuses", "c", IN_C("return 2;"), IN_C("return 3;"), false},
    {"an assertion and an abort", "c", IN_C("abort();"), IN_C("assert(0);"), false},
    {"two assertions", "c", IN_C("\nassert(1 > 2);"), IN_C("assert(0);"), true},
    {"two exceptions", "py", "[][0]", "1 // 0", false},
    {"two that are no errors", "py", "next(iter([]))", "raise GeneratorExit", false},
    {"one exception in two places", "py", "{}[1]", "\n{}['other']", true},
};

TABLE(the_kind_of_a_crash_counts, CRASHES)
{
    if (!strcmp(row->extension, "py"))
        need("python3");
    make_sum("");
    put(format("class/a.%s", row->extension), row->first);
    put(format("class/b.%s", row->extension), row->second);
    Result result = EXPECT_EXIT(1, "grade", "sum", "class", "--json");
    const char *first = at(result, "submissions.0.behaviour");

    assert_int_equal(!strcmp(first, at(result, "submissions.1.behaviour")), row->are_alike);
    EXPECT_AT(EXPECT_EXIT(1, "grade", "sum", "class", "--json", "--resume"),
              "submissions.0.behaviour", first);
}

/* The hash is from a release in which all crashes were alike. */
TEST(a_stored_hint_with_a_crash_still_matches)
{
    make_sum("    hints: [{name: early, hint: Read both, behaviour: '6aa72dbbd563'}]\n");
    put("cases/sum/2.in", "5 5\n");
    put("cases/sum/2.ans", "10\n");
    put("my.c", "#include <stdio.h>\nint main(void) { puts(\"0\"); return getchar() == '5'; }\n");
    EXPECT_AT(EXPECT_EXIT(1, "grade", "sum", "my.c", "--json"), "submissions.0.hint", "Read both");
}
