/* harden for groups, and against others' submissions. */
#include "harness/harness.h"

#define ON_PAIR(body)                                                                    \
    "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\nint a = 0, b = 0;\nif (" \
    "scanf(\"%d %d\", &a, &b) != 2) return 1;\n" body "\n}"
#define PRINTS(value) ON_PAIR("printf(\"%d\\n\", " value ");")
#define RIGHT PRINTS("a + b")
#define DESCRIBED "    reference: ref.c\n    input: a b; where; 0 <= a, b <= 90\n"
#define SUBTASKS                                                                    \
    "    groups: [{name: low, cases: [low/*, '1'], points: 20, where: a <= 9},\n"   \
    "             {name: middle, cases: [middle/*], points: 30, where: a <= 40},\n" \
    "             {name: high, cases: [high/*], points: 50}]\n"
#define HARDEN(status, ...)                                                                \
    EXPECT_EXIT(status, "harden", "sum", "--count", "300", "--seed", "1", "--no-feedback", \
                __VA_ARGS__)

static void put_case(const char *name, int a, int b)
{
    put(format("cases/sum/%s.in", name), format("%d %d\n", a, b));
    put(format("cases/sum/%s.ans", name), format("%d\n", a + b));
}

static void make_subtasks(const char *rules)
{
    put("ref.c", RIGHT);
    make_sum(format(DESCRIBED SUBTASKS "    expect: [%s]\n", rules));
    put_case("low/1", 0, 90);
    put_case("middle/1", 8, 0);
    put_case("high/1", 90, 90);
}

static double score_of(const char *path)
{
    return number_at(GAUNTLET("grade", "sum", path, "--no-diagnosis", "--json"),
                     "submissions.0.score");
}

TEST(a_solution_for_one_subtask_gets_those_points_and_no_more)
{
    make_subtasks("{solutions: [partial/*], score: 20}");
    put("submissions/sum/partial/low.c", PRINTS("a + b + (a > 9)"));
    Result result = HARDEN(0, "--json");
    EXPECT_AT(result, "points.0.before", "50.0");
    EXPECT_AT(result, "points.0.after", "20.0");
    EXPECT_AT(result, "points.0.lost", "[\"middle\"]");
    assert_int_equal(json_array_size(value_at(result, "added")), 1);
    EXPECT_AT(result, "added.0.groups", "[\"middle\"]");
    EXPECT_AT(result, "added.0.input", "10 0\n");
    assert_true(path_exists(format("cases/sum/%s.ans", at(result, "added.0.name"))));
    assert_true(score_of("submissions/sum/partial/low.c") == 20);
}

TEST(points_that_are_due_are_not_taken_and_the_solution_is_shown_up)
{
    make_subtasks("{solutions: [partial/*], score: 20}");
    put("submissions/sum/partial/low.c", PRINTS("a + b + (a > 3 && a != 8 && a < 10) + (a >= 8)"));
    Result result = HARDEN(1, "--json");
    EXPECT_AT(result, "fails_due_points.0.file", "partial/low.c");
    EXPECT_AT(result, "fails_due_points.0.groups", "[\"low\"]");
    EXPECT_AT(result, "fails_due_points.0.input", "4 0\n");
    EXPECT_AT(result, "added", "[]");
    EXPECT_IN(HARDEN(1, "--dry-run").out, "partial/low.c must have the points of low by its rules");
}

TEST(a_partial_solution_keeps_its_narrowest_group)
{
    make_subtasks("{solutions: [partial/*], partial: true}");
    put("submissions/sum/partial/odd.c", PRINTS("a + b + (a > 2 && a % 2) + (a == 90)"));
    Result result = HARDEN(1, "--json");
    EXPECT_AT(result, "points.0.after", "20.0");
    EXPECT_AT(result, "fails_due_points.0.groups", "[\"low\"]");
}

TEST(a_mutant_that_passes_one_group_is_caught_there)
{
    make_subtasks("");
    put("submissions/sum/accepted/a.c",
        ON_PAIR(
            "int sum = a;\nif (a > 4)\nsum = a + b;\nelse\nsum = b + a;\nprintf(\"%d\\n\", sum);"));
    put("mutant.c", PRINTS("a > 4 ? a : a + b"));
    assert_true(score_of("mutant.c") == 50);
    HARDEN(0, "--json");
    assert_true(score_of("mutant.c") == 0);
}

static void make_class(const char *settings)
{
    put("ref.c", RIGHT);
    make_sum(format(DESCRIBED "%s", settings));
    put_case("2", 90, 90);
}

#define MOODLE(name, id) "class/" name "_" id "_assignsubmission_file_/sum.c"

TEST(the_fewest_cases_catch_a_class_and_the_marks_are_listed)
{
    make_class("    time_limit: 200ms\n");
    put(MOODLE("Ada Right", "1"), RIGHT);
    put(MOODLE("Bob Copy", "2"), PRINTS("a + b + (a > 20 && a < 80)"));
    put(MOODLE("Cy \033[31mCopy", "3"), PRINTS("a + b + (a > 20 && a < 80)"));
    put(MOODLE("Di Crash", "4"), ON_PAIR("if (a > 30 && a < 90) abort(); printf(\"%d\", a + b);"));
    put(MOODLE("Ed Broken", "5"), "int main( {");
    put(MOODLE("Flo Stuck", "6"), ON_PAIR("for (volatile int stuck = 1; stuck;) {}"));
    const char *before = fingerprint("cases");
    Result planned = HARDEN(0, "--against", "class", "--dry-run");
    assert_string_equal(fingerprint("cases"), before);
    EXPECT_IN(planned.out, "100 -> 0     RE  Di Crash  fails harden-");
    EXPECT_NOT_IN(planned.out, "\033[31mCopy");

    Result result = HARDEN(0, "--against", "class", "--json");
    assert_int_equal(json_array_size(value_at(result, "added")), 1);
    EXPECT_AT(result, "added.0.input", "31 0\n");
    EXPECT_AT(result, "against.programs", "6");
    EXPECT_AT(result, "against.distinct", "4");
    EXPECT_AT(result, "against.passed", "3");
    EXPECT_AT(result, "against.caught", "2");
    assert_int_equal(json_array_size(value_at(result, "against.marks")), 3);
    EXPECT_AT(result, "against.marks.0.student.name", "Bob Copy");
    EXPECT_AT(result, "against.marks.0.after", "0.0");
    EXPECT_AT(result, "against.marks.0.cases.0", at(result, "added.0.name"));
    EXPECT_AT(result, "against.agree_against_reference", "[]");
    const char *manifest = slurp("cases/sum/manifest.jsonl");
    EXPECT_IN(manifest, "\"note\": \"catches 2 submitted programs\"");
    EXPECT_NOT_IN(manifest, "Copy");
    Result graded = GAUNTLET("grade", "sum", "class", "--no-diagnosis", "--json");
    EXPECT_AT(graded, "submissions.0.verdict", "AC");
    EXPECT_AT(graded, "submissions.1.verdict", "WA");
    EXPECT_AT(graded, "submissions.3.verdict", "RE");
}

TEST(a_class_that_agrees_against_the_reference_is_heard_and_shared_points_move)
{
    make_class("    groups: [{name: all, cases: '*', points: 60, scoring: each}]\n");
    put("ref.c", PRINTS("a + b + (a > 20 && a < 80)"));
    put("class/a.c", RIGHT);
    put("class/b.c", PRINTS("b + a"));
    put("class/c.c", PRINTS("a - -b"));
    put("class/d.c", PRINTS("a + b + (a > 20)"));
    Result result = HARDEN(0, "--against", "class", "--dry-run", "--json");
    EXPECT_AT(result, "against.agree_against_reference.0.programs", "3");
    EXPECT_AT(result, "against.agree_against_reference.0.output", "21\n");
    EXPECT_AT(result, "against.marks.0.after", "40.0");
    EXPECT_AT(result, "against.marks.3.before", "30.0");
    EXPECT_AT(result, "against.marks.3.after", "40.0");
}

TEST(a_reference_that_crashes_is_shown_with_the_input)
{
    make_class("");
    put("ref.c", ON_PAIR("if (a > 20 && a < 80) abort(); printf(\"%d\\n\", a + b);"));
    put("submissions/sum/wrong_answer/a.c", PRINTS("a + b + (a == 77)"));
    Result result = HARDEN(1, "--json");
    EXPECT_AT(result, "reference_fails.input", "21 0\n");
    EXPECT_AT(result, "added", "[]");
}

TEST(several_right_outputs_without_a_checker_are_refused)
{
    make_class("    checker_needed: Print any of them.\n");
    EXPECT_IN(EXPECT_EXIT(2, "harden", "sum").err, "allows several outputs");
    EXPECT_IN(EXPECT_EXIT(2, "mutate", "sum", "ref.c").err, "allows several outputs");
}

TEST(an_audit_shows_what_a_group_misses_and_stores_nothing)
{
    make_subtasks("{solutions: [partial/*], partial: true}");
    edit("config.yaml", "0 <= a, b <= 90", "0 <= a <= 90; b in {0, 90}");
    put("submissions/sum/partial/low.c", PRINTS("a + b + (a > 9)"));
    put("submissions/sum/accepted/a.c",
        ON_PAIR("int sum = a + b;\nif (a > 50 && !b)\nsum = a;\nprintf(\"%d\\n\", sum);"));
    const char *before = fingerprint("cases");
    const char *said = EXPECT_EXIT(1, "verify", "--search", "300s", "--seed", "1").out;
    EXPECT_IN(said, "partial/low.c: passes middle");
    EXPECT_IN(said, "        10 0\n");
    EXPECT_IN(said, "with a.c:");
    assert_string_equal(fingerprint("cases"), before);
}
