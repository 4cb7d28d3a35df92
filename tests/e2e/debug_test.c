/* `debug`, `grade --explain`, and the groups of a class's failures. */
#include "harness/harness.h"

static const char *sum_with(const char *declarations, const char *statements)
{
    return format("#include <stdio.h>\nint main(void)\n{\n    %s\n"
                  "    scanf(\"%%d %%d\", &a, &b);\n    %s\n    return 0;\n}\n",
                  declarations, statements);
}

static void make_sums(void)
{
    make_sum("");
    put("cases/sum/2.in", "2000000000 2000000001\n");
    put("cases/sum/2.ans", "4000000001\n");
    put("cases/sum/sample-1.in", "7 -12\n");
    put("cases/sum/sample-1.ans", "-5\n");
}

#define PRINT_SUM "printf(\"%lld\\n\", (long long)a + b);"

static const struct {
    const char *name, *declarations, *statements, *cause, *after;
    const char *standing; /* It takes three failing cases to make a fix. */
} SLIPS[] = {
    {"operator", "int a, b;", "printf(\"%lld\\n\", (long long)a - b);", NULL, "a + b", "fix"},
    {"compiler_warning", "int a, b;", "if (a = 0) return 0; " PRINT_SUM, "compiler warns", "a == 0",
     "fix"},
    {"prompt", "int a, b;", "printf(\"Sum: %lld\\n\", (long long)a + b);", "prompt", "(\"%lld",
     "fix"},
    {"stray_byte", "int a, b;", "printf(\"%lld%c\\n\", (long long)a + b, 1);", "cannot be printed",
     NULL, NULL},
    {"exit_status", "int a, b;", PRINT_SUM " return 1;", "exit status", "return 0", "fix"},
    {"overflow", "int a, b;", "printf(\"%d\\n\", a + b);", "overflow", "long long", "guess"},
    {"unset_variable", "int a, b; volatile int c;", "printf(\"%lld\\n\", (long long)a - b + c);",
     "no value yet", NULL, NULL},
};

TABLE(a_slip_gets_its_cause_and_a_fix_that_is_accepted, SLIPS)
{
    const char *source = sum_with(row->declarations, row->statements);

    make_sums();
    put("my.c", source);
    Result result = EXPECT_EXIT(1, "debug", "--cases", "cases/sum", "my.c", "--json");
    assert_string_equal(slurp("my.c"), source);
    if (row->cause)
        EXPECT_IN(at(result, "causes"), row->cause);
    EXPECT_IN(at(result, "suspects"), "6");
    if (!row->after)
        return;
    EXPECT_IN(at(result, format("%s.edits", row->standing)),
              strchr(row->after, '"') ? "%lld" : row->after);
    EXPECT_AT(result, format("%s.checked.stored_cases", row->standing), "3");
    put("fixed.c", at(result, format("%s.source", row->standing)));
    EXPECT_EXIT(0, "grade", "sum", "fixed.c");
}

TEST(or_keys_is_mended_without_a_catalogue)
{
    borrow_problem("doors");
    put("my.c", slurp(repository("submissions/doors/wrong_answer/or-keys.c")));
    Result result = EXPECT_EXIT(1, "debug", "doors", "my.c", "--time", "3m", "--json");
    AUTO(Text) mended = text_replace(at(result, "fix.edits.0.before"), "|", "^");

    EXPECT_AT(result, "fix.edits.0.after", mended);
    EXPECT_AT(result, "suspects.0.line", at(result, "fix.edits.0.line"));
    assert_int_equal(json_array_size(value_at(result, "fix.edits")), 1);
    assert_true(number_at(result, "fix.checked.fresh_inputs") > 0);
}

TEST(a_description_finds_the_failure_and_checks_the_fix)
{
    put("ref.c", sum_with("int a, b;", PRINT_SUM));
    put("my.c", sum_with("int a, b;", "printf(\"%d\\n\", a > 5 ? a * b : a + b);"));
    Result result = EXPECT_EXIT(1, "debug", "--input", "a b; where; 0 <= a, b <= 100", "--ref",
                                "ref.c", "my.c");
    EXPECT_IN(result.out, "fresh inputs:\n@@ my.c:6\n- printf");
    EXPECT_IN(EXPECT_EXIT(0, "debug", "--input", "a b; where; 0 <= a, b <= 100", "--ref", "ref.c",
                          "ref.c", "--time", "1s")
                  .out,
              "No failure");
}

#define ON_LIST(top, start, step, result)                                                         \
    "#include <stdio.h>\n" top "\nint main(void)\n{\n    int n, x;\n    " start ";\n"             \
    "    for (scanf(\"%d\", &n); n--;) {\n        scanf(\"%d\", &x);\n        " step ";\n    }\n" \
    "    printf(\"%lld\\n\", " result ");\n}\n"

static const struct {
    const char *name, *program, *reference, *after;
} CONTEST_SLIPS[] = {
    /* Ten times as much would pass nearly every input. */
    {"sentinel",
     ON_LIST("#define INF 1000000000LL", "long long sum = 0", "sum += x", "sum < INF ? sum : -1"),
     ON_LIST("", "long long sum = 0", "sum += x", "sum"), "INF 1000000000000000000"},
    {"needless_test", ON_LIST("", "long long sum = 0", "if (x % 2 && x < 5000) sum += x", "sum"),
     ON_LIST("", "long long sum = 0", "sum += x % 2 * x", "sum"), "if (x % 2) sum"},
    {"product_within_a_cast",
     ON_LIST("", "long long last = 0", "last = 1 + (long long)(x * x)", "last"),
     ON_LIST("", "long long last = 0", "last = 1 + 1LL * x * x", "last"), "(long long)x * x"},
};

TABLE(a_slip_of_contests_gets_the_fix_that_holds, CONTEST_SLIPS)
{
    put("my.c", row->program);
    put("ref.c", row->reference);
    Result result =
        EXPECT_EXIT(1, "debug", "--input", "n; a[n]; where; 1 <= n <= 9; 1 <= a <= 10^9", "--ref",
                    "ref.c", "my.c", "--json");

    EXPECT_IN(at(result, "fix.edits.0.after"), row->after);
    assert_true(number_at(result, "fix.checked.answered_at_limits") > 0);
}

TEST(lines_that_end_in_cr_alone_are_named_as_the_reason)
{
    need("python3");
    make_sums();
    put("my.py", "a, b = map(int, input().split())\rprint(a - b)\r");
    Result result = EXPECT_EXIT(1, "debug", "sum", "my.py", "--json");

    EXPECT_AT(result, "no_fix.reason", "not_parsed");
    EXPECT_IN(at(result, "no_fix.detail"), "my.py end in CR alone");
}

TEST(a_program_beyond_repair_gets_no_fix)
{
    make_sums();
    put("my.c", "int main(void)\n{\n    return 0;\n}\n");
    EXPECT_IN(EXPECT_EXIT(1, "debug", "sum", "my.c").out, "No fix found");
}

TEST(another_language_gets_the_input_and_a_word)
{
    need("node");
    make_sums();
    put("my.js", "console.log(3)\n");
    Result result = EXPECT_EXIT(1, "debug", "sum", "my.js", "--json");
    EXPECT_AT(result, "input", "7 -12\n");
    EXPECT_AT(result, "fix", "null");
    EXPECT_IN(at(result, "note"), "only for C, C++ and Python");
}

TEST(a_note_has_the_line_and_the_fix_only_on_request)
{
    make_sums();
    put("my.c", sum_with("int a, b;", "printf(\"%d\\n\", a + b);"));
    Result result = EXPECT_EXIT(1, "grade", "sum", "my.c", "--explain", "--feedback", "notes");
    const char *note = slurp("notes/my.c.feedback.txt");

    EXPECT_IN(result.out, "A guess that passes all 3 stored cases");
    EXPECT_IN(note, "my.c:6: signed integer overflow");
    EXPECT_NOT_IN(note, "A guess");
    EXPECT_NOT_IN(note, "000000");
    EXPECT_EXIT(1, "grade", "sum", "my.c", "--explain", "--show-fix", "--feedback", "notes");
    EXPECT_IN(slurp("notes/my.c.feedback.txt"), "long long");
    EXPECT_NOT_IN(slurp("notes/my.c.feedback.txt"), "000000");
    EXPECT_EXIT(2, "grade", "sum", "my.c", "--show-fix");
}

TEST(no_fix_for_a_student_quotes_a_secret_answer)
{
    make_sum("");
    put("cases/sum/1.ans", "swordfish\n");
    put("my.c", sum_with("int a, b;", "printf(\"password\\n\");"));
    EXPECT_IN(EXPECT_EXIT(1, "debug", "sum", "my.c").out, "+ printf(\"swordfish");
    EXPECT_EXIT(1, "grade", "sum", "my.c", "--explain", "--show-fix", "--feedback", "notes");
    EXPECT_NOT_IN(slurp("notes/my.c.feedback.txt"), "swordfish");
}

TEST(unnamed_failures_are_grouped_by_behaviour)
{
    make_sums();
    put("class/ann.c", sum_with("int a, b;", "printf(\"%d\\n\", a - b);"));
    put("class/bo.c", sum_with("int b, a;", "printf(\"%d\\n\", -b + a);"));
    put("class/cy.c", sum_with("int a, b;", "printf(\"%d\\n\", b - a);"));
    Result result = EXPECT_EXIT(1, "grade", "sum", "class");

    EXPECT_IN(result.out,
              "2 submissions fail alike (WA): class/ann.c, class/bo.c\n    input     7 -12\n");
    EXPECT_NOT_IN(result.out, "1 submissions");
    result = EXPECT_EXIT(1, "grade", "sum", "class", "--json", "--resume");
    EXPECT_AT(result, "submissions.0.behaviour", at(result, "submissions.1.behaviour"));
    assert_string_not_equal(at(result, "submissions.0.behaviour"),
                            at(result, "submissions.2.behaviour"));
}
