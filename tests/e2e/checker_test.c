/* The problem: print two numbers whose sum is the answer. */
#include "harness/harness.h"

#define MAIN(body)                                                                               \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint main(int n, char **w) { " \
    "int a = 0, b = 0, s; " body " }"

static const struct {
    const char *name, *setting, *text;
} CONVENTIONS[] = {
    {"ICPC", "{sources: check.c, args: [flag]}",
     MAIN("if (n != 5 || strcmp(w[4], \"flag\") || getc(fopen(w[1], \"r\")) != '1') return 1;\n"
          "fscanf(fopen(w[2], \"r\"), \"%d\", &s); scanf(\"%d %d\", &a, &b); char p[99]; "
          "sprintf(p, \"%sjudgemessage.txt\", w[3]);\n"
          "fprintf(fopen(p, \"w\"), \"the sum is %d\", a + b); return a + b == s ? 42 : 43;")},
    {"testlib, by its header", "check.c",
     "#include \"testlib.h\"\n" MAIN(
         "fscanf(fopen(w[2], \"r\"), \"%d %d\", &a, &b); fscanf(fopen(w[3], \"r\"), \"%d\", &s);\n"
         "fprintf(stderr, \"the sum is %d\", a + b); return a + b != s;")},
    {"testlib, by a setting", "{sources: check.c, convention: testlib}",
     MAIN("fscanf(fopen(w[2], \"r\"), \"%d %d\", &a, &b); fprintf(stderr, \"the sum is %d\", a + "
          "b); return a + b == 3 ? 0 : 2;")},
    {"the kit", "check.c",
     "#include <gauntlet/kit.h>\n#include <stdlib.h>\n"
     "static bool check(KitReader *in, KitReader *answer, KitReader *output, FILE *message) { int "
     "a = 0, b = 0;\n"
     "sscanf(output->text, \"%d %d\", &a, &b); fprintf(message, \"the sum is %d\", a + b); return "
     "a + b == atoi(answer->text); }\n"
     "int main(int n, char **w) { return kit_main(n, w, &(KitProgram){.check = check}); }"},
};

TABLE(checker_decides, CONVENTIONS)
{
    make_sum(format("    checker: %s\n", row->setting));
    put("check.c", row->text);
    put("testlib.h", "/* A stand-in: only the name matters. */\n");
    put("right.c", MAIN("puts(\"5 -2\");"));
    put("wrong.c", MAIN("puts(\"3 1\");"));
    Result result = EXPECT_EXIT(1, "grade", "sum", "right.c", "wrong.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "AC");
    EXPECT_AT(result, "submissions.1.verdict", "WA");
    EXPECT_AT(result, "submissions.1.message", "the sum is 4");
}

static const struct {
    const char *name, *setting, *text, *message;
} BROKEN[] = {
    {"crashes", "check.c", MAIN("abort();"), "the checker check.c failed: aborted"},
    {"hangs", "check.c", MAIN("for (volatile int i;;) i++;"), "did not finish within 100 ms"},
    {"exits with 0", "check.c", MAIN(""), "must exit with 42 or 43"},
    {"reports its own failure", "{sources: check.c, convention: testlib}",
     MAIN("fputs(\"FAIL\", stderr); return 3;"), "exit status 3\nFAIL"},
};

TABLE(broken_checker_is_the_judges_fault, BROKEN)
{
    make_sum(format("    checker: %s\n    role_time_limit: 100ms\n", row->setting));
    put("check.c", row->text);
    put("a.c", SUM_IN_C);
    Result result = EXPECT_EXIT(3, "grade", "sum", "a.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "JE");
    EXPECT_IN(at(result, "submissions.0.message"), row->message);
}

static const struct {
    const char *name, *answer, *passes, *fails;
} COMPARATORS[] = {
    {"exact", "3\n", "3\\n", "3"},
    {"ignore_case", "Yes\n", "YES", "no"},
    {"{tolerance: 1e-3}", "100\n", "100.05", "100.2"},
    {"{absolute_tolerance: 0.01, ignore_case: true}", "x 100\n", "X 100.005", "x 100.05"},
};

TABLE(built_in_comparator, COMPARATORS)
{
    make_sum(format("    compare: %s\n", row->name));
    put("cases/sum/1.ans", row->answer);
    put("right.c",
        format("#include <stdio.h>\nint main() { fputs(\"%s\", stdout); }", row->passes));
    put("wrong.c", format("#include <stdio.h>\nint main() { fputs(\"%s\", stdout); }", row->fails));
    Result result = EXPECT_EXIT(1, "grade", "sum", "right.c", "wrong.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", "AC");
    EXPECT_AT(result, "submissions.1.verdict", "WA");
}

TEST(stress_uses_the_checker)
{
    const char *other_route = repository("submissions/vault-shortest/accepted/last-tie.c");

    EXPECT_EXIT(0, "-C", repository(""), "stress", "vault-shortest", other_route, "--count", "150",
                "--seed", "1");
    borrow_problem("vault-shortest");
    edit("config.yaml", "    checker: *vault-shortest-reference\n", "");
    EXPECT_EXIT(1, "stress", "vault-shortest", other_route, "--count", "150", "--seed", "1",
                "--no-shrink");
}
