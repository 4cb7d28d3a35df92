/* What goes into a workspace comes out in its export, or is named, or stops the export. */
#include "harness/package.h"

#include <unistd.h>

static void expect_all_in(const char *path, const char *const *parts)
{
    for (; *parts; parts++)
        EXPECT_IN(slurp(path), *parts);
}

TEST(a_legacy_package_keeps_its_credit_and_its_notes)
{
    make_package("author: Ada and Bo\nsource: Spring Cup\nsource_url: https://cup.example\n"
                 "license: cc by\nrights_owner: The Club\nkeywords: easy math\n");
    put("sum/data/secret/small/1.hint", "Add.\n");
    put("sum/data/secret/small/1.desc", "The least.\n");
    put("sum/data/secret/small/1.png", "picture");
    put("sum/attachments/start.c", "start");
    put("sum/input_validators/validator/run", "#!/bin/sh\n");
    IN_WORKSPACE(0, "import", "sum");
    expect_all_in("work/config.yaml",
                  WORDS("author: Ada and Bo", "source: Spring Cup", "license: cc by"));
    IN_WORKSPACE(0, "export", "sum", "--out", "now");
    expect_all_in("now/problem.yaml",
                  WORDS("authors: [Ada, Bo]", "name: Spring Cup", "url: https://cup.example",
                        "license: cc by", "rights_owner: The Club", "keywords: [easy, math]"));
    expect_all_in("now/data/secret/small-1.yaml", WORDS("hint: Add.", "description: The least."));
    IN_WORKSPACE(0, "import", "now");
    IN_WORKSPACE(0, "export", "now", "--out", "old", "--legacy");
    expect_all_in("old/problem.yaml",
                  WORDS("author: Ada, Bo", "source: Spring Cup", "source_url: https://cup.example",
                        "license: cc by", "rights_owner: The Club", "keywords: easy math"));
    assert_string_equal(slurp("old/data/secret/small-1.hint"), "Add.\n");
    assert_string_equal(slurp("old/data/secret/small-1.desc"), "The least.\n");
    assert_string_equal(slurp("old/data/secret/small-1.png"), "picture");
    assert_string_equal(slurp("old/attachments/start.c"), "start");
    assert_int_equal(access("old/input_validators/imported-validator/run", X_OK), 0);
}

TEST(what_only_the_newer_format_has_is_kept_or_named)
{
    make_package(CURRENT
                 "credits: {authors: [{name: Ada, kattis: ada}], testers: Bo}\nversion: two\n");
    put("sum/data/invalid_input/1.in", "x\n");
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "export", "sum", "--out", "now");
    expect_all_in("now/problem.yaml", WORDS("kattis: ada", "testers: Bo", "version: two"));
    assert_string_equal(slurp("now/data/invalid_input/1.in"), "x\n");
    Result result = IN_WORKSPACE(0, "export", "sum", "--out", "old", "--legacy");
    EXPECT_IN(result.err, "the other `credits` are left out");
    EXPECT_IN(result.err, "no `version`");
    edit("work/config.yaml", "author: Ada", "author: Cy");
    IN_WORKSPACE(0, "export", "sum", "--out", "changed");
    expect_all_in("changed/problem.yaml", WORDS("authors: [Cy]", "testers: Bo"));
}

TEST(only_the_packages_languages_are_allowed)
{
    make_package(CURRENT "languages: [c, python3]\n");
    put("a.cpp", SUM_IN_C);
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_AT(IN_WORKSPACE(1, "grade", "sum", "a.cpp", "--json"), "submissions.0.verdict", "CE");
    IN_WORKSPACE(0, "export", "sum", "--out", "again");
    EXPECT_IN(slurp("again/problem.yaml"), "languages: [c, python3]");
}

static const struct {
    const char *name;
} FORMATS[] = {{"--legacy"}, {"--json"}};

TABLE(a_solution_keeps_what_is_expected_of_it, FORMATS)
{
    make_package(CURRENT "type: scoring\n");
    put("sum/data/secret/small/test_group.yaml", "max_score: 30\nscore_aggregation: sum\n");
    put("sum/data/secret/large/test_group.yaml", "max_score: 70\n");
    put("sum/submissions/rejected/some.c", SOLUTION("b += a > 2;"));
    put("sum/submissions/wrong_answer/some.c", SOLUTION("b += a > 3;"));
    put("sum/submissions/submissions.yaml", "rejected/some.c:\n  score: [10, 20]\n  secret/small: "
                                            "{score: 15}\n  secret/l*: {required: [WA]}\n");
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "export", "sum", "--out", "again", row->name);
    IN_WORKSPACE(0, "import", "again");
    IN_WORKSPACE(0, "verify", "again");
    const char *folder = row == FORMATS ? "partially_accepted" : "wrong_answer";
    assert_true(path_exists(format("again/submissions/%s/2-some.c", folder)));
    put(format("work/submissions/again/%s/some.c", folder), SOLUTION("b += a == 2 || a == 3;"));
    Result result = IN_WORKSPACE(1, "verify", "again");
    EXPECT_IN(result.out, "must score 10 to 20, but scores 70");
    EXPECT_IN(result.out, "must score 15 in small, but scores 0");
    EXPECT_IN(result.out, "must get WA on some case of secret/large/*");
}

TEST(an_unbounded_score_gets_no_range)
{
    make_package(CURRENT "type: scoring\n");
    put("sum/data/secret/test_group.yaml", "max_score: unbounded\n");
    put("sum/output_validator/check.c",
        MAIN("if (scanf(\"%d %c\", &a, &(char){0}) != 1 || a < 0) return 43; chdir(w[3]); "
             "fprintf(fopen(\"score.txt\", \"w\"), \"%d\", a); return 42;"));
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "export", "sum", "--out", "again", "--legacy");
    IN_WORKSPACE(0, "import", "again");
    EXPECT_AT(IN_WORKSPACE(0, "verify", "again", "--json"), "problems.0.submissions.0.score",
              "511");
}

TEST(a_group_that_stops_at_a_failure_keeps_its_order)
{
    make_sum("    groups: [{name: all, cases: '*', points: 10, scoring: each, stop_at_failure: "
             "true}]\n");
    put("cases/sum/1-big.in", "9 2\n");
    put("cases/sum/1-big.ans", "11\n");
    put("submissions/sum/accepted/a.c", SUM_IN_C);
    put("a.c", SOLUTION("b += a == 9;"));
    EXPECT_AT(EXPECT_EXIT(1, "grade", "sum", "a.c", "--json"), "submissions.0.score", "5");
    EXPECT_EXIT(0, "export", "sum", "--out", "package", "--legacy");
    IN_WORKSPACE(0, "import", "package");
    EXPECT_AT(IN_WORKSPACE(1, "grade", "package", "a.c", "--json"), "submissions.0.score", "5");
}

static const struct {
    const char *name, *settings;
} OBSTACLES[] = {
    {"its `forbid`", "forbid: [qsort]"},
    {"its `status`", "status: any"},
    {"its `flags`", "build: {flags: [-DSMALL]}"},
    {"this `compare`", "compare: lines"},
    {"with this `compare`", "overrides: [{cases: '1', compare: prompts}]"},
    {"the license \"GPL\"", "license: GPL"},
    {"`require_one_of` of the group b", "groups: [{name: a, cases: '*', points: 1}, {name: b, "
                                        "cases: '*', points: 1, require_one_of: a}]"},
    {"makes these whole", "groups: [{name: a, cases: '*', points: 0.00012}]"},
};

TABLE(what_would_change_stops_the_export, OBSTACLES)
{
    make_sum(format("    %s\n", row->settings));
    put("submissions/sum/accepted/a.c", SUM_IN_C);
    EXPECT_IN(EXPECT_EXIT(2, "export", "sum", "--out", "package").err, row->name);
    assert_false(path_exists("package"));
}

TEST(limits_credit_and_modes_come_through_a_zip)
{
    make_package(CURRENT "limits: {time_limit: 1.5, time_resolution: 0.5, validation_time: 30, "
                         "time_multipliers: {ac_to_time_limit: 3, time_limit_to_tle: 4}}\n");
    put("sum/submissions/accepted/model.c", SUM_IN_C);
    put("sum/submissions/accepted/old.pas", "begin end.");
    put("sum/submissions/submissions.yaml",
        "accepted/model.c: {authors: Ada, model_solution: true}\n"
        "'*/*.pas': {authors: [Bo, Cy]}\n");
    put("sum/attachments/tool.py", "");
    put("sum/attachments/notes.txt", "");
    EXPECT_STATUS(TOOL("chmod", "+x", "sum/attachments/tool.py"), 0);
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "export", "sum", "--out", "packed.zip");
    IN_WORKSPACE(0, "import", "packed.zip");
    IN_WORKSPACE(0, "export", "packed", "--out", "now");
    expect_all_in("now/problem.yaml", WORDS("validation_time: 30", "ac_to_time_limit: 3",
                                            "time_limit_to_tle: 4", "time_resolution: 0.5"));
    expect_all_in("now/submissions/submissions.yaml",
                  WORDS("authors: Ada", "model_solution: true", "authors: [Bo, Cy]"));
    assert_int_equal(access("now/attachments/tool.py", X_OK), 0);
    assert_int_not_equal(access("now/attachments/notes.txt", X_OK), 0);
    EXPECT_IN(IN_WORKSPACE(0, "export", "sum", "--out", "old", "--legacy").err,
              "`time_resolution` is left out");
    expect_all_in("old/problem.yaml", WORDS("time_multiplier: 3", "time_safety_margin: 4"));
}

TEST(a_multiplier_that_the_solutions_do_not_meet_is_named)
{
    make_package(CURRENT "limits: {time_limit: 1, time_multipliers: {ac_to_time_limit: 999}}\n");
    put("sum/submissions/accepted/busy.c", SOLUTION("while (clock() < CLOCKS_PER_SEC / 50);"));
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_IN(IN_WORKSPACE(0, "export", "sum", "--out", "now").err,
              "multiplier of 999 is left out");
    assert_null(strstr(slurp("now/problem.yaml"), "ac_to_time_limit"));
}
