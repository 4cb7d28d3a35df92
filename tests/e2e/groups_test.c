#include "harness/harness.h"

#define INPUT "    input: 'n; a[n]; where; 1 <= n <= 500; 1 <= a <= 99'\n"
#define GROUPS                                                           \
    "    groups:\n"                                                      \
    "      - {name: small, cases: small-*, points: 30, where: n <= 3}\n" \
    "      - {name: all, cases: '*', points: 70}\n"
#define PLAN "    tests: [{name: small, count: 3}, {name: large, count: 2}]\n"
#define FOLDERS                                                                            \
    "    groups: [{name: subtask1, cases: a/*, points: 30}, {name: subtask2, cases: b/*, " \
    "points: 70}]\n"

static void make_total(const char *settings)
{
    put("total.c", "#include <stdio.h>\nint main(void) { int n, a, s = 0; scanf(\"%d\", &n);\n"
                   "while (n-- && scanf(\"%d\", &a) == 1) s += a; printf(\"%d\\n\", s); }\n");
    put("config.yaml", format("problems:\n  total:\n    reference: total.c\n%s", settings));
}

static void put_case(const char *name, const char *input, const char *answer)
{
    put(format("cases/total/%s.in", name), input);
    put(format("cases/total/%s.ans", name), answer);
}

static long length_of(const char *name)
{
    return strtol(slurp(format("cases/total/%s.in", name)), NULL, 10);
}

TEST(gen_draws_within_the_rules_of_each_group)
{
    make_total(INPUT PLAN);
    EXPECT_EXIT(0, "gen");
    const char *large = slurp("cases/total/large-001.in");
    assert_true(length_of("small-001") > 3);

    make_total(INPUT PLAN GROUPS);
    EXPECT_IN(EXPECT_EXIT(2, "grade", "total", "total.c").err, "run `gauntlet gen`");
    Result stale = EXPECT_EXIT(1, "verify", "--json");
    assert_int_equal(json_array_size(value_at(stale, "findings")), 3);
    EXPECT_IN(at(stale, "findings.0.detail"), "`gauntlet gen` draws it again");
    EXPECT_EXIT(0, "gen");
    assert_int_equal(length_of("small-001"), 3);
    assert_string_equal(slurp("cases/total/large-001.in"), large);
    EXPECT_EXIT(0, "verify");

    edit("config.yaml", "cases: small-*", "cases: [small-*, large-002]");
    EXPECT_EXIT(1, "gen", "--check");
    EXPECT_EXIT(0, "gen");
    assert_int_equal(length_of("large-002"), 3);
}

TEST(a_case_keeps_the_rules_of_its_line_and_of_all_its_groups)
{
    make_total(INPUT "    tests: [{name: small, where: a >= 7}]\n" GROUPS);
    edit("config.yaml", "points: 70", "points: 70, where: a <= 7");
    EXPECT_EXIT(0, "gen");
    assert_string_equal(slurp("cases/total/small-001.in"), "3\n7 7 7\n");
}

TEST(the_default_plan_keeps_them_too)
{
    make_total(INPUT "    groups: [{name: all, cases: '*', points: 1, where: 'n == 1; a <= 2'}]\n");
    EXPECT_EXIT(0, "gen");
    EXPECT_IN(EXPECT_EXIT(0, "verify", "--json").out, "keep the limits of 1 group");
}

static const struct {
    const char *name, *settings;
    int status;
    const char *message;
} REFUSALS[] = {
    {"no description", GROUPS, 2, "config.yaml:5:58: `where` tightens the `input`"},
    {"an unknown name", INPUT "    groups: [{name: g, cases: '*', where: m <= 3}]\n", 2,
     "config.yaml:5:43: "},
    {"no text", INPUT "    groups: [{name: g, cases: '*', where: [n <= 3]}]\n", 2,
     "config.yaml:5:43: "},
    {"a line that contradicts it", INPUT "    tests: [{name: small, where: n >= 9}]\n" GROUPS, 2,
     "config.yaml:5:13: small-001: the rules of the group small cannot be kept together"},
    {"a typed case", INPUT "    tests: [{name: small, inputs: [\"4\\n1 1 1 1\"]}]\n" GROUPS, 1,
     "small-001 (config.yaml:5:13):1:1: n = 4 breaks the rule n <= 3, in the group small"},
};

TABLE(gen_refuses, REFUSALS)
{
    make_total(row->settings);
    Result result = EXPECT_EXIT(row->status, "gen");
    EXPECT_IN(format("%s%s", result.out, result.err), row->message);
}

static void expect_one_misplaced(const char *name, const char *group, const char *rule,
                                 const char *advice)
{
    Result result = EXPECT_EXIT(1, "verify", "--json");

    assert_int_equal(json_array_size(value_at(result, "findings")), 1);
    EXPECT_AT(result, "findings.0.kind", "wrong_group");
    EXPECT_AT(result, "findings.0.subject", name);
    EXPECT_AT(result, "findings.0.group", group);
    EXPECT_IN(at(result, "findings.0.summary"), rule);
    EXPECT_IN(at(result, "findings.0.detail"), advice);
    const char *path = format("cases/total/%s.in", name);
    EXPECT_IN(at(result, "findings.0.replay"), path);
    EXPECT_IN(EXPECT_EXIT(1, "validate", "total", path).out, rule);
}

TEST(a_case_that_breaks_a_where_is_one_finding)
{
    make_total(INPUT GROUPS);
    put_case("sample-1", "5\n1 1 1 1 1\n", "5\n");
    put_case("small-1", "1\n1\n", "1\n");
    put_case("small-2", "4\n1 1 1 1\n", "4\n");
    expect_one_misplaced("small-2", "small", "breaks the rule n <= 3", "valid in the group all.");
    EXPECT_EXIT(0, "validate", "total", "--group", "all", "cases/total/small-2.in");
    EXPECT_EXIT(1, "validate", "total", "--group", "small", "cases/total/sample-1.in");
    EXPECT_IN(EXPECT_EXIT(2, "validate", "total", "--group", "tiny", "cases/total/small-2.in").err,
              "total has no group tiny; it has small, all");
}

static void make_flagged(const char *most)
{
    make_total(
        "    validator: v.c\n    overrides: [{cases: a/*, validator_args: ['3']}]\n" FOLDERS);
    put("v.c", format("#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) {\n"
                      "int n, a, most = %s; if (scanf(\"%%d\", &n) != 1 || n < 1) return 43;\n"
                      "if (n > most) return puts(\"n is too large\"), 43;\n"
                      "while (n--) if (scanf(\"%%d\", &a) != 1) return 43;\n"
                      "return getchar() == 10 && getchar() == EOF ? 42 : 43; }\n",
                      most));
    put_case("a/1", "1\n1\n", "1\n");
    put_case("a/2", "1\n2\n", "2\n");
    put_case("b/1", "1\n3\n", "3\n");
    put_case("b/2", "4\n1 1 1 1\n", "4\n");
}

TEST(a_link_to_another_group_s_case_is_validated_with_its_own_arguments)
{
    make_flagged("c > 1 ? atoi(v[1]) : 9");
    EXPECT_IN(EXPECT_EXIT(0, "verify", "--json").out, "2 cases keep the limits of 1 group");
    EXPECT_STATUS(TOOL("ln", "-s", "../b/2.in", "cases/total/a/3.in"), 0);
    EXPECT_STATUS(TOOL("ln", "-s", "../b/2.ans", "cases/total/a/3.ans"), 0);
    expect_one_misplaced("a/3", "subtask1", "n is too large", "valid in the group subtask2.");

    put("cases/total/b/2.in", "10\n1 1 1 1 1 1 1 1 1 1\n");
    EXPECT_NOT_IN(EXPECT_EXIT(1, "verify", "--json").out, "wrong_group");
}

TEST(subtasks_that_nothing_tells_apart_are_not_called_checked)
{
    make_flagged("9");
    EXPECT_IN(at(EXPECT_EXIT(0, "verify", "--json"), "problems.0.unchecked"),
              "the limits of the group subtask1: the validators accept");
    edit("config.yaml", "    overrides: [{cases: a/*, validator_args: ['3']}]\n", "");
    EXPECT_IN(at(EXPECT_EXIT(0, "verify", "--json"), "problems.0.unchecked"),
              "the limits of the group subtask1: no `where`");
    edit("config.yaml", "subtask", "topic");
    EXPECT_NOT_IN(at(EXPECT_EXIT(0, "verify", "--json"), "problems.0.unchecked"), "limits");
}

#define AT_LEAST                                                        \
    "#include <stdio.h>\nint main(int c, char **v) { int least, got;\n" \
    "fscanf(fopen(v[2], \"r\"), \"%d\", &least);\n"                     \
    "return scanf(\"%d\", &got) == 1 && got >= least && got < 50 ? 42 : 43; }\n"

/* The answers are those of sample-1, small-1, small-2 and wide-1. A - leaves the case out. */
static const struct {
    const char *name, *settings, *answers, *found;
} CONSTANTS[] = {
    {"none", INPUT GROUPS, "1 2 3 4", ""},
    {"a group", INPUT GROUPS, "1 2 2 4",
     "printing \"2\" passes all its 2 cases, and earns 30 of 100 points"},
    {"the secret cases", "", "1 2 2 2", "printing \"2\" passes all 3 secret cases"},
    {"all cases", INPUT GROUPS, "2 2 2 2",
     "printing \"2\" passes all 4 cases, and earns 100 of 100 points"},
    {"by the comparison", INPUT GROUPS "    compare: ignore_case\n", "1 no NO 4",
     "printing \"NO\" passes all its 2 cases, and earns 30 of 100 points"},
    {"within a tolerance", "    compare: {absolute_tolerance: 0.15}\n", "1 2.0 2.1 2.2",
     "printing \"2.1\" passes all 3 secret cases"},
    {"by the checker", INPUT GROUPS "    checker: {sources: [c.c], convention: icpc}\n", "1 2 3 60",
     "printing \"3\" passes all its 2 cases, and earns 30 of 100 points"},
    {"one case", INPUT GROUPS, "1 2 - 4", ""},
    {"one case with a sample's answer", INPUT GROUPS, "1 1 - 4",
     "printing \"1\" passes its only case, and a sample, and earns 30 of 100 points"},
    {"no points", "    groups: [{name: s, cases: small-*}, {name: w, cases: wide-*, points: 1}]\n",
     "1 2 2 4", ""},
    {"any output passes", "    compare: any\n", "2 2 2 2", ""},
};

TABLE(a_constant_answer, CONSTANTS)
{
    static const char *const names[] = {"sample-1", "small-1", "small-2", "wide-1"};
    Str rest = str(row->answers), answer;
    const char *found = "";
    const json_t *hole;
    size_t i;

    put("config.yaml", format("problems:\n  total:\n    noun: lists\n%s", row->settings));
    put("c.c", AT_LEAST);
    for (i = 0; str_token(&rest, &answer); i++)
        if (!str_is(answer, "-"))
            put_case(names[i], format("1\n%zu\n", i + 1), format("%.*s\n", STR_ARGS(answer)));
    const json_t *holes = value_at(GAUNTLET("verify", "--json"), "findings");
    json_array_foreach (holes, i, hole)
        if (!strcmp(json_string_value(json_object_get(hole, "kind")), "constant_answer"))
            found = format("%s%s", found, json_string_value(json_object_get(hole, "summary")));
    assert_string_equal(found, row->found);
}

TEST(a_bundle_opens_without_the_description)
{
    make_total(INPUT PLAN GROUPS);
    edit("config.yaml", "points: 30", "points: 30, public: true");
    EXPECT_EXIT(0, "gen");
    EXPECT_EXIT(0, "bundle", "total", "--out", "students");
    put("students/mine.c", slurp("total.c"));
    EXPECT_AT(EXPECT_EXIT(0, "-C", "students", "grade", "total", "students/mine.c", "--json"),
              "submissions.0.score", "30");
}

TEST(an_exported_package_checks_the_rules_too)
{
    make_total(INPUT PLAN GROUPS);
    EXPECT_EXIT(0, "gen");
    put("submissions/total/accepted/a.c", slurp("total.c"));
    EXPECT_EXIT(0, "export", "total", "--out", "package");
    assert_true(folder_make("back", &(Error){0}));
    EXPECT_EXIT(0, "-C", "back", "import", "package");
    EXPECT_EXIT(0, "-C", "back", "validate", "package", "--group", "all",
                "cases/total/large-001.in");
    EXPECT_IN(EXPECT_EXIT(1, "-C", "back", "validate", "package", "--group", "small",
                          "cases/total/large-001.in")
                  .out,
              "breaks the rule n <= 3");
}
