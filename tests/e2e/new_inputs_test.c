/* Searches in a problem that has validators and cases, and no description. */
#include "harness/harness.h"

#define READ_LIST                                                                   \
    "#include <stdio.h>\n"                                                          \
    "int main(void) { int n, a, most = 0; if (scanf(\"%d\", &n) != 1) return 43;\n" \
    "for (int i = 0; i < n; i++) { if (scanf(\"%d\", &a) != 1) return 43;\n"

static void put_lists(const char *settings)
{
    put("config.yaml", format("format: 1\nproblems:\n  p:\n    validator: valid.c\n"
                              "    reference: right.c\n%s",
                              settings));
    put("valid.c",
        READ_LIST "if (a < 0 || a > 359) return 43; }\n"
                  "return n >= 1 && n <= 60 && scanf(\"%d\", &most) == EOF ? 42 : 43; }");
    put("right.c", READ_LIST "if (a > most) most = a; } printf(\"%d\\n\", most); }");
    put("wrong.c", READ_LIST "if (a % 359 > most) most = a; } printf(\"%d\\n\", most); }");
    put("cases/p/1.in", "3\n20 70 45\n");
    put("cases/p/1.ans", "70\n");
    put("cases/p/2.in", "5\n27 18 281 82 84\n");
    put("cases/p/2.ans", "281\n");
}

static const struct {
    const char *name, *settings;
} PACKAGES[] = {
    {"cases alone", ""},
    {"a generator of large inputs", "    tests: [{name: large, generator: large.c}]\n"},
};

TABLE(a_bound_that_no_case_reaches_is_tried, PACKAGES)
{
    put_lists(row->settings);
    put("large.c", "#include <stdio.h>\nint main(void) { puts(\"60\"); "
                   "for (int i = 60; i; i--) printf(\"%d%c\", i, i > 1 ? ' ' : '\\n'); }");
    Result found = EXPECT_EXIT(1, "stress", "p", "wrong.c", "--count", "500", "--seed", "1",
                               "--no-feedback", "--json");
    EXPECT_AT(found, "input", "1\n359\n");
}
