#include "harness/harness.h"

#define SOLUTION(change)                                                                     \
    "#include <stdio.h>\n#include <time.h>\nint main() { long a, b; scanf(\"%ld %ld\", &a, " \
    "&b); " change " printf(\"%ld\\n\", a + b); }"

static void make_problem(void)
{
    make_sum("    time_limit: 100ms\n    reference: submissions/sum/accepted/right.c\n    "
             "validator: validator.c\n");
    put("validator.c", "#include <stdio.h>\nint main() { long a, b; char c; int n = scanf(\"%ld "
                       "%ld %c\", &a, &b, &c);\n"
                       "if (n == 2 && a > 9) return fputs(\"1:1: too large\", stderr), 43;\n"
                       "if (n != 2 || a < -9 || b < -99 || b > 99) return 43; printf(\"a %ld 1 "
                       "9\\n\", a); return 42; }");
    put("submissions/sum/accepted/right.c", SUM_IN_C);
    for (int i = 2; i <= 5; i++) {
        put(format("cases/sum/%d.in", i), format("%d 2\n", i));
        put(format("cases/sum/%d.ans", i), format("%d\n", i + 2));
    }
}

static const struct {
    const char *name, *file, *text, *flaw;
} FLAWS[] = {
    {"an invalid case", "cases/sum/2.in", "10 -6\n", "cases/sum/2.in:1:1: too large"},
    {"a wrong answer file", "cases/sum/2.ans", "5\n",
     "cases/sum/2.ans: the reference disagrees with this answer"},
    {"an accepted solution that fails", "submissions/sum/accepted/b.c", SOLUTION("b += a == 3;"),
     "b.c must get AC, but gets WA on 3"},
    {"a wrong solution that passes", "submissions/sum/wrong_answer/b.c", SUM_IN_C,
     "b.c must get WA, but gets AC"},
    {"a solution in the wrong folder", "submissions/sum/run_time_error/b.c", SOLUTION("b++;"),
     "b.c must get RE, but gets WA"},
};

TABLE(flaw_is_found, FLAWS)
{
    make_problem();
    EXPECT_IN(EXPECT_EXIT(0, "verify").out, "sum shows no flaw");
    put(row->file, row->text);
    EXPECT_IN(EXPECT_EXIT(1, "verify").out, row->flaw);
    EXPECT_AT(EXPECT_EXIT(1, "verify", "sum", "--json"), "ok", "false");
}

TEST(picture_of_a_test_set)
{
    make_problem();
    put("cases/sum/copy.in", "1 2\n");
    put("cases/sum/copy.ans", "3\n");
    put("submissions/sum/time_limit_exceeded/slow.c",
        SOLUTION("while (a == 4 && clock() < 200000);"));
    put("submissions/sum/wrong_answer/often.c", SOLUTION("b += a >= 2;"));
    put("submissions/sum/wrong_answer/rarely.c", SOLUTION("b += a == 5;"));
    Result result = EXPECT_EXIT(0, "verify", "--json");
    EXPECT_AT(result, "problems.0.submissions.2.caught_by", "4");
    EXPECT_AT(result, "problems.0.subset", "[\"4\", \"5\"]");
    EXPECT_AT(result, "problems.0.duplicates", "[\"copy has the same input as 1\"]");
    EXPECT_AT(result, "problems.0.features.0.most", "5");
    EXPECT_IN(at(result, "problems.0.warnings"), "rarely.c is caught by only 1 case");
    EXPECT_NOT_IN(at(result, "problems.0.warnings"), "often.c");
    EXPECT_IN(at(result, "problems.0.warnings"), "no case has a at its upper limit of 9");
    EXPECT_NOT_IN(at(result, "problems.0.warnings"), "lower limit");
    assert_in_range(number_at(result, "problems.0.fastest_too_slow_ms"), 200, 290);
    EXPECT_AT(result, "problems.0.suggested_limit_ms", "100.0");
}

TEST(repeated_case_is_run_once)
{
    make_problem();
    for (int i = 10; i < 40; i++) {
        put(format("cases/sum/copy%d.in", i), "7 2\n");
        put(format("cases/sum/copy%d.ans", i), "9\n");
    }
    put("submissions/sum/wrong_answer/coin.c",
        SOLUTION("struct timespec now; clock_gettime(CLOCK_MONOTONIC, &now); "
                 "b += a == 2 || (a == 7 && now.tv_nsec / 1000 % 2);"));
    double caught =
        number_at(EXPECT_EXIT(0, "verify", "--json", "-j1"), "problems.0.submissions.1.caught_by");
    assert_true(caught == 1 || caught == 31);
}

TEST(repeated_case_with_its_own_comparison_is_judged_again)
{
    make_problem();
    put("config.yaml",
        format("%s    overrides: [{cases: [copy], compare: exact}]\n", slurp("config.yaml")));
    put("cases/sum/copy.in", "2 2\n");
    put("cases/sum/copy.ans", "4\n");
    put("submissions/sum/wrong_answer/spaced.c", SOLUTION("putchar(' ');"));
    EXPECT_AT(EXPECT_EXIT(0, "verify", "--json", "-j1"), "problems.0.submissions.1.caught_by", "1");
}

TEST(solution_in_a_missing_language_is_named)
{
    make_problem();
    put("config.yaml",
        format("%slanguages: {go: {compile: [no-such-go]}}\n", slurp("config.yaml")));
    put("submissions/sum/accepted/a.go", "package main");
    EXPECT_IN(EXPECT_EXIT(0, "verify").out, "a.go: Go needs no-such-go");
}

static const struct {
    const char *name;
} BUNDLED[] = {{"doors"}, {"vault-shortest"}, {"vault-longest"}, {"hike-slopes"}, {"hike-dry"}};

TABLE(committed_cases_are_current, BUNDLED)
{
    Result result = EXPECT_EXIT(0, "-C", repository(""), "gen", row->name, "--check");

    EXPECT_IN(result.out, "all current");
    borrow_problem(row->name);
    assert_string_equal(EXPECT_EXIT(0, "gen", row->name, "--force").err, "");
    assert_string_equal(fingerprint(format("cases/%s", row->name)),
                        fingerprint(repository(format("cases/%s", row->name))));
}

TEST(doors_set_reaches_its_targets)
{
    Result result = EXPECT_EXIT(0, "-C", repository(""), "validate", "doors", "--strict", "--json");
    size_t count = json_array_size(value_at(result, "inputs")), hopeless = 0;
    double longest = 0, states = 0;

    for (size_t i = 0; i < count; i++) {
        double answer = number_at(result, format("inputs.%zu.features.answer", i));
        hopeless += answer < 0;
        longest = MAX(longest, answer);
        if (answer > 0)
            states = MAX(states, number_at(result, format("inputs.%zu.features.states", i)));
    }
    assert_in_range(count, 180, 299);
    assert_true(3 * hopeless < count && longest >= 2000 && states >= 6500);
    EXPECT_IN(at(result, "inputs.0.path"), "sample-1.in");
    EXPECT_IN(at(result, "inputs.1.path"), "sample-2.in");
}

static const struct {
    const char *name, *from, *to, *warning;
} OVERSIGHTS[] = {
    {"more cases", "count: 2", "count: 3", "big-003.in is not as config.yaml plans it"},
    {"fewer cases", "count: 2", "count: 1", "has cases that config.yaml no longer plans"},
    {"other arguments", "args: [x]", "args: [y]", "big-001.in is not as config.yaml plans it"},
    {"another sample", "input: 4 4", "input: 4 5", "sample-1.in is not as config.yaml plans it"},
    {"a case in no group", "\"big-*\", \"1\"", "\"big-*\"", "1 is in no group"},
    {"an override", "[big-001]", "[bgi-001]", "\"bgi-001\" under `overrides` matches no case"},
    {"a rule", "accepted/*", "acepted/*", "\"acepted/*\" under `expect` matches no solution"},
    {"a feature", "maximize: [a]", "maximize: [b]", "\"b\" under `maximize` matches no feature"},
};

TABLE(oversight_gets_a_warning, OVERSIGHTS)
{
    make_sum("    reference: submissions/sum/accepted/right.c\n    generator: generator.c\n"
             "    validator: validator.c\n    samples: [{input: 4 4}]\n"
             "    tests: [{name: big, count: 2, args: [x]}]\n"
             "    groups: [{name: all, cases: [\"big-*\", \"1\"], points: 1}]\n"
             "    overrides: [{cases: [big-001], compare: exact}]\n"
             "    expect: [{solutions: \"accepted/*\", permitted: [AC]}]\n    maximize: [a]\n");
    put("submissions/sum/accepted/right.c", SUM_IN_C);
    put("validator.c",
        "#include <stdio.h>\n#include <string.h>\nint main() { char text[99] = \"\", again[99];\n"
        "unsigned a = 0, b = 0; fread(text, 1, 98, stdin); sscanf(text, \"%u %u\", &a, &b);\n"
        "sprintf(again, \"%u %u\\n\", a, b); puts(\"a 1\"); return strcmp(text, again) ? 43 : 42; "
        "}");
    put("generator.c",
        "#include <stdio.h>\nint main(int n, char **w) { printf(\"%.6s 1\\n\", w[n - 1]); }");
    EXPECT_EXIT(0, "gen");
    EXPECT_NOT_IN(EXPECT_EXIT(0, "verify").out, "warning");
    edit("config.yaml", row->from, row->to);
    EXPECT_IN(EXPECT_EXIT(0, "verify").out, row->warning);
    if (strstr(row->warning, "plans")) {
        EXPECT_IN(EXPECT_EXIT(0, "export", "sum", "--out", "sum").err, row->warning);
        EXPECT_IN(EXPECT_EXIT(2, "grade", "sum").err, row->warning);
    }
    if (strstr(row->warning, "no group")) {
        put("wrong.c", SOLUTION("b += a > 99;"));
        EXPECT_IN(EXPECT_EXIT(1, "stress", "sum", "wrong.c", "--save", "--no-shrink").err,
                  "no points until a group has \"stress-*\"");
    }
}
