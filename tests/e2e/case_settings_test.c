/* A case keeps the settings of its name, and lends them to no other. */
#include "harness/harness.h"

#define WIDE \
    "    overrides: [{cases: [\"z-*\"], validator_args: [\"1000\"], checker_args: [slack=5]}]\n"

static const char PLAIN_VALIDATOR[] =
    "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **w) { int a, b; "
    "char c; if (scanf(\"%d %d %c\", &a, &b, &c) != 2 || a > (n > 1 ? atoi(w[1]) : 100)) return "
    "43; "
    "printf(\"a %d\\n\", a); return 42; }";

static const char KIT_PROGRAM[] =
    "#include <gauntlet/kit.h>\n#include <stdlib.h>\n"
    "static void validate(KitReader *in) { long most = 100;\n"
    "  for (int i = 0; kit_argument(i); i++) most = atol(kit_argument(i));\n"
    "  kit_read_int(in, 0, most, \"a\"); kit_read_space(in); kit_read_int(in, 0, 9, \"b\"); "
    "kit_read_newline(in); }\n"
    "static void measure(KitReader *in, FILE *out) { kit_feature(out, \"a\", atol(in->text)); }\n"
    "static bool check(KitReader *in, KitReader *answer, KitReader *output, FILE *message) {\n"
    "  char *end; long got = strtol(output->text, &end, 10);\n"
    "  return end > output->text && !end[*end == 10] && got >= 0 &&\n"
    "    labs(atol(answer->text) - got) <= kit_option(NULL, \"slack\", 0); }\n"
    "int main(int n, char **w) { return kit_main(n, w, &(KitProgram){.validate = validate, "
    ".measure = measure, .check = check}); }";

static void make_problem(const char *settings, const char *validator)
{
    make_sum(
        format("    generator: gen.c\n    reference: submissions/sum/accepted/a.c\n%s", settings));
    put("gen.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **w) { "
        "srand(atoi(w[n - 1])); printf(\"%d 1\\n\", rand() % (n > 2 ? atoi(w[1]) : 100)); }");
    put("val.c", validator);
    put("submissions/sum/accepted/a.c", SUM_IN_C);
    put("cases/sum/z-1.in", "500 1\n");
    put("cases/sum/z-1.ans", "501\n");
    put("small.c", "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); "
                   "printf(\"%d\", (a + b) % 256); }");
}

static const struct {
    const char *name, *text;
} VALIDATORS[] = {{"plain", PLAIN_VALIDATOR}, {"kit", KIT_PROGRAM}};

TABLE(harden_stores_only_what_is_valid_under_its_name, VALIDATORS)
{
    make_problem("    validator: val.c\n" WIDE, row->text);
    edit("gen.c", ": 100)", ": 1000)");
    put("submissions/sum/wrong_answer/a.c",
        "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); "
        "printf(\"%d\", a > 50 && a != 500 ? 0 : a + b); }");
    EXPECT_AT(EXPECT_EXIT(0, "harden", "sum", "--count", "200", "--seed", "1", "--json"),
              "features.0.after", "500");
    EXPECT_EXIT(0, "verify");
}

TABLE(a_stored_case_keeps_its_settings_however_it_is_named, VALIDATORS)
{
    make_problem("    validator: val.c\n" WIDE, row->text);
    put("copy.in", "500 1\n");
    EXPECT_EXIT(0, "validate", "sum");
    EXPECT_EXIT(0, "solve", "sum", "z-1");
    Result both = EXPECT_EXIT(1, "validate", "sum", "cases/sum/z-1.in", "copy.in", "--json");
    EXPECT_AT(both, "inputs.0.valid", "true");
    EXPECT_AT(both, "inputs.1.valid", "false");
}

TEST(a_shrunk_case_is_not_saved_outside_its_bounds)
{
    make_problem("    validator: val.c\n" WIDE, PLAIN_VALIDATOR);
    Result shrunk = EXPECT_EXIT(1, "shrink", "sum", "small.c", "z-1", "--save", "--json");
    EXPECT_AT(shrunk, "input", "254 2\n");
    EXPECT_AT(shrunk, "saved", "null");
    EXPECT_IN(shrunk.err, "the input is not saved");
    EXPECT_EXIT(0, "verify");
}

TEST(stress_follows_a_line_of_the_plan_with_its_settings)
{
    make_problem("    validator: val.c\n    tests: [{name: z, args: [1000]}]\n" WIDE,
                 PLAIN_VALIDATOR);
    EXPECT_AT(EXPECT_EXIT(1, "stress", "sum", "small.c", "--seed", "1", "--json"), "input",
              "254 2\n");
}

TEST(kit_programs_get_their_arguments_here_and_in_a_package)
{
    make_problem("    validator: {sources: val.c, args: [0]}\n    checker: {sources: val.c, args: "
                 "[slack=1]}\n" WIDE,
                 KIT_PROGRAM);
    EXPECT_IN(EXPECT_EXIT(1, "validate", "sum").out, "1.in:1:1: ");
    edit("config.yaml", "args: [0]", "args: [7]");
    put("near.c", "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); "
                  "printf(\"%d\", a + b + (a > 100 ? 5 : 1)); }");
    put("far.c", "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); "
                 "printf(\"%d\", a + b + 5); }");

    EXPECT_EXIT(0, "export", "sum", "--out", "package");
    EXPECT_EXIT(0, "import", "package");
    for (int i = 0; i < 2; i++) {
        const char *problem = i ? "package" : "sum";
        EXPECT_EXIT(0, "verify", problem);
        EXPECT_EXIT(0, "grade", problem, "near.c");
        EXPECT_AT(EXPECT_EXIT(1, "grade", problem, "far.c", "--json"), "submissions.0.passed", "1");
    }
}
