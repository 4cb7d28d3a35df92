/* ICPC packages. */
#include "harness/package.h"
#include "harness/zip.h"

#include <unistd.h>

static const struct {
    const char *name, *settings, *file, *text, *limit;
} LIMITS[] = {
    {"given", CURRENT "limits: {time_limit: 2.5}", NULL, NULL, "2500.0"},
    {".timelimit", "", ".timelimit", "0.5\n", "500.0"},
    {"DOMjudge's", "", "domjudge-problem.ini", "name = 'Sum'\r\ntimelimit = '3'\r\n", "3000.0"},
    {"derived, legacy", "", "submissions/accepted/slow.c",
     SOLUTION("while (a == 1 && clock() < 230000);"), "2000.0"},
    {"derived, 2023-07",
     "problem_format_version: 2023-07-draft\nlimits: {time_resolution: 0.5, time_multipliers: "
     "{ac_to_time_limit: 3}}",
     "submissions/accepted/slow.c", SOLUTION("while (a == 1 && clock() < 230000);"), "1000.0"},
    {"derived, with room for any that may not time out", CURRENT "limits: {time_resolution: 0.3}",
     "submissions/other/slow.c", SOLUTION("while (a == 1 && clock() < 170000); b++;"), "600.0"},
    {"derived, but not from one that is not to be used", CURRENT "limits: {time_resolution: 0.3}",
     "submissions/other/unused.c", SOLUTION("while (a == 1 && clock() < 170000); b++;"), "300.0"},
    {"derived, with room for a wrong solution", CURRENT "limits: {time_resolution: 0.3}",
     "submissions/wrong_answer/slow.c", SOLUTION("while (a == 1 && clock() < 170000); b++;"),
     "600.0"},
    {"derived, and lowered so that a slow solution times out", "",
     "submissions/time_limit_exceeded/slow.c", SOLUTION("while (a == 1 && clock() < 470000);"),
     "300.0"},
    {"derived, and not lowered for one that is as quick as the accepted", "",
     "submissions/time_limit_exceeded/quick.c", SOLUTION(""), "1000.0"},
};

TABLE(time_limit, LIMITS)
{
    make_package(row->settings);
    if (row->file)
        put(format("sum/%s", row->file), row->text);
    put("sum/submissions/submissions.yaml",
        "other: {permitted: [AC, WA]}\nother/unused.c: {use_for_time_limit: false}\n");
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_AT(IN_WORKSPACE(0, "grade", "sum", "sum/submissions/accepted/right.c", "--json"),
              "time_limit_ms", row->limit);
}

static const struct {
    const char *name, *answer, *passes, *fails;
} FLAGS[] = {
    {"", "Yes 1\n", " yES\\v1", "Yes 1.0"},
    {"case_sensitive", "Yes\n", "Yes", "yes"},
    {"space_change_sensitive", "a  b\n", "A  b\\n", "a b\\n"},
    {"case_sensitive space_change_sensitive", "a\n", "a\\n", "a"},
    {"float_tolerance 1e-2", "100 0 inf\n", "100.9 .009 INF", "100 0 1e999"},
    {"float_absolute_tolerance 0.5", "100\n", "1.005e2", "101"},
    {"float_relative_tolerance 0.1", "100 0\n", "109 -0", "100 0.01"},
};

TABLE(default_validator_flags, FLAGS)
{
    put("sum/problem.yaml", format("validator_flags: %s\n", row->name));
    put("sum/.timelimit", "1");
    put("sum/data/secret/1.in", "\n");
    put("sum/data/secret/1.ans", row->answer);
    put("sum/submissions/accepted/a.c", format(MAIN("fputs(\"%s\", stdout);"), row->passes));
    put("sum/submissions/wrong_answer/a.c", format(MAIN("fputs(\"%s\", stdout);"), row->fails));
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "verify");
}

TEST(groups_keep_their_own_flags)
{
    make_package("");
    put("sum/data/secret/large/testdata.yaml",
        "output_validator_flags: float_absolute_tolerance 1\n");
    put("sum/data/secret/small/testdata.yaml", "input_validator_flags: 3\n");
    put("sum/input_validators/second/main.c",
        MAIN("scanf(\"%d %d\", &a, &b); return b == 2 ? 42 : 43;"));
    put("off.c", SOLUTION("b++;"));
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "verify");
    Result result = IN_WORKSPACE(1, "grade", "sum", "off.c", "--json");
    EXPECT_AT(result, "submissions.0.cases.1.name", "secret/large/1");
    EXPECT_AT(result, "submissions.0.cases.1.verdict", "AC");
    EXPECT_AT(result, "submissions.0.passed", "1");
    EXPECT_IN(IN_WORKSPACE(0, "shrink", "sum", "off.c", "work/cases/sum/secret/large/1.in").out,
              "No failure");
    put("work/cases/sum/secret/small/1.in", "4 2\n");
    put("work/cases/sum/secret/large/1.in", "499 3\n");
    result = IN_WORKSPACE(1, "validate", "sum");
    EXPECT_IN(result.out, "small/1.in: the validator rejects it");
    EXPECT_IN(result.out, "large/1.in: the validator rejects it");
}

static const struct {
    const char *name, *settings, *file, *small, *large, *top;
} SCORINGS[] = {
    {"legacy", "type: scoring\n", "testdata.yaml", "accept_score: 15\non_reject: continue\n",
     "accept_score: 70\ngrader_flags: min\n", "grader_flags: ignore_sample\n"},
    {"2025-09", CURRENT "type: scoring\n", "test_group.yaml",
     "max_score: 30\nscore_aggregation: sum\n", "max_score: 70\nrequire_pass: secret/small\n", ""},
};

TABLE(scores_survive_import_and_export, SCORINGS)
{
    make_package(row->settings);
    put(format("sum/data/%s", row->file), row->top);
    put(format("sum/data/secret/%s", row->file),
        row == SCORINGS ? "grader_flags: always_accept\non_reject: continue\n" : "");
    put(format("sum/data/secret/small/%s", row->file), row->small);
    put(format("sum/data/secret/large/%s", row->file), row->large);
    put("sum/submissions/partially_accepted/some.c", SOLUTION("b += a > 2;"));
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "export", "sum", "--out", "again.zip", row == SCORINGS ? "--legacy" : "--json");
    IN_WORKSPACE(0, "import", "again.zip");
    IN_WORKSPACE(0, "verify");
    for (int i = 0; i < 2; i++) {
        Result result = IN_WORKSPACE(1, "grade", i ? "again" : "sum",
                                     "sum/submissions/partially_accepted/some.c", "--json");
        EXPECT_AT(result, "submissions.0.score", "15");
        EXPECT_AT(result, "max_score", "100");
    }
}

TEST(nested_groups_keep_their_points)
{
    make_package("type: scoring\n");
    put("sum/data/testdata.yaml",
        "on_reject: continue\ngrader_flags: ignore_sample always_accept\n");
    put("sum/data/secret/small/testdata.yaml", "accept_score: 0\n");
    put_case("secret/deep/a/1", 7);
    put_case("secret/deep/b/1", 8);
    put("sum/data/secret/deep/a/testdata.yaml", "accept_score: 39\ngrader_flags: min\n");
    put("sum/data/secret/deep/b/testdata.yaml", "accept_score: 60\ngrader_flags: min\n");
    put("some.c", SOLUTION("b += a == 8;"));
    EXPECT_NOT_IN(IN_WORKSPACE(0, "import", "sum").err, "warning");
    Result result = IN_WORKSPACE(1, "grade", "sum", "some.c", "--json");
    EXPECT_AT(result, "max_score", "100");
    EXPECT_AT(result, "submissions.0.score", "40");
}

TEST(required_groups_pass_on_their_own_requirements)
{
    make_package(CURRENT "type: scoring\n");
    put("sum/data/secret/small/test_group.yaml", "max_score: 30\nrequire_pass: sample\n");
    put("sum/data/secret/large/test_group.yaml", "max_score: 70\nrequire_pass: secret/small\n");
    put("some.c", SOLUTION("b += a == 1;"));
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_AT(IN_WORKSPACE(1, "grade", "sum", "some.c", "--json"), "submissions.0.score", "0");
}

static const struct {
    const char *name, *settings, *file, *text;
} UNUSED[] = {
    {"problem.yaml:1: `validaton` is unknown", "validaton: custom", "README", ""},
    {"problem.yaml:1: `time_limt` is unknown", "limits: {time_limt: 3}", "README", ""},
    {"data/secret/test_group.yaml:1: `full_feedback` is unknown", CURRENT,
     "data/secret/test_group.yaml", "full_feedback: true"},
    {"1 (copy).in is ignored", CURRENT, "data/secret/1 (copy).in", ""},
    {"a.viva is not run", "", "answer_validators/a.viva", ""},
    {"not checked: output_validators", "", "output_validators/a.c", ""},
    {"1.out: this self-test has no input", "", "data/invalid_output/1.out", ""},
    {"not checked: data/secret/lone.ans", "", "data/secret/lone.ans", ""},
    {"not checked: submissions/top.c", "", "submissions/top.c", ""},
};

TABLE(what_is_not_used_is_named, UNUSED)
{
    make_package(row->settings);
    put(format("sum/%s", row->file), row->text);
    EXPECT_IN(IN_WORKSPACE(0, "import", "sum").err, row->name);
}

TEST(figures_and_a_checkers_data_go_in_and_out)
{
    need("python3");
    make_package(CURRENT);
    put("sum/statement/problem.en.md", "![](figure.svg)");
    put("sum/statement/figure.svg", "<svg/>");
    put("sum/output_validator/status.txt", "42");
    put("sum/output_validator/check.py",
        "import os, sys\nsys.exit(int(open(os.path.dirname(__file__) + '/status.txt').read()) + "
        "(sys.stdin.buffer.read().split() != open(sys.argv[2], 'rb').read().split()))");
    put("sum/data/sample/1.in", "1 2 \r\n");
    put("sum/input_validators/strict.c",
        MAIN("while ((a = getchar()) >= 0) b |= a == 13; return b ? 43 : 42;"));
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_IN(IN_WORKSPACE(0, "verify").out, "takes 1 input, such as sample/1, only once");
    IN_WORKSPACE(0, "export", "sum", "--out", "again");
    assert_string_equal(slurp("again/statement/figure.svg"), "<svg/>");
    IN_WORKSPACE(0, "import", "again");
    IN_WORKSPACE(0, "verify", "again");
}

static const struct {
    const char *name, *settings, *rules, *flaw;
} FOLDER_RULES[] = {
    {"legacy goes by the first failure", "", "", "mixed.c must get TLE or OLE, but gets WA"},
    {"2025-09 by every case", CURRENT, "", "mixed.c may not get WA, but does on sample/1"},
    {"unless submissions.yaml permits more", CURRENT,
     "time_limit_exceeded: {permitted: [AC, WA, TLE]}\n", NULL},
    {"which can also demand more", "", "time_limit_exceeded/{mixed,other}.c: {required: [RTE]}\n",
     "mixed.c must get RE or MLE or OLE on some case"},
};

TABLE(folders_follow_the_formats_rules, FOLDER_RULES)
{
    make_package(row->settings);
    put("sum/.timelimit", "0.05");
    put("sum/submissions/submissions.yaml", row->rules);
    put("sum/submissions/time_limit_exceeded/mixed.c",
        SOLUTION("b += a == 1; while (a == 500 && clock() < 999999);"));
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_IN(IN_WORKSPACE(row->flaw != NULL, "verify").out,
              row->flaw ? row->flaw : "sum shows no flaw");
}

static const struct {
    const char *name, *settings, *solution, *flaw;
} WRONG_AND_SLOW[] = {
    {"legacy, wrong first", "", SOLUTION("b += a == 1; while (a == 500 && clock() < 999999);"),
     NULL},
    {"legacy, slow first", "", SOLUTION("b += a == 500; while (a == 1 && clock() < 999999);"),
     "must get WA, but gets TLE"},
    {"2025-09", CURRENT, SOLUTION("b += a == 1; while (a == 500 && clock() < 999999);"),
     "may not get TLE"},
};

TABLE(older_formats_go_by_the_first_failure, WRONG_AND_SLOW)
{
    make_package(row->settings);
    put("sum/.timelimit", "0.05");
    put("sum/submissions/wrong_answer/mixed.c", row->solution);
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_IN(IN_WORKSPACE(row->flaw != NULL, "verify").out,
              row->flaw ? row->flaw : "sum shows no flaw");
}

TEST(the_last_of_two_equal_keys_counts)
{
    make_package(CURRENT "limits: {time_limit: 1, time_limit: 3}");
    EXPECT_IN(IN_WORKSPACE(0, "import", "sum").err, "\"time_limit\" is given twice, and the last");
    EXPECT_AT(IN_WORKSPACE(0, "grade", "sum", "sum/submissions/accepted/right.c", "--json"),
              "time_limit_ms", "3000.0");
}

TEST(imported_problem_can_be_shrunk_and_mutated)
{
    make_package("validation: custom\n");
    put("sum/output_validators/check/check.c",
        MAIN("fscanf(fopen(w[2], \"r\"), \"%d\", &a); char c; "
             "return scanf(\"%d %c\", &b, &c) == 1 && a == b ? 42 : 43;"));
    put("sum/submissions/accepted/a.hs", "main = return ()");
    put("sum/submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 3");
    put("sum/input_validators/pair.c", MAIN("return scanf(\"%d %d\", &a, &b) == 2 ? 42 : 43;"));
    put("narrow.c", SOLUTION("a = (signed char)a;"));
    Result result = IN_WORKSPACE(0, "import", "sum", "--name", "mine");
    EXPECT_IN(result.err, "submissions/accepted/a.hs is not run: its language is not supported");
    EXPECT_IN(result.err, "old.py is not run: Python 2 is not supported");
    IN_WORKSPACE(0, "verify");
    EXPECT_AT(IN_WORKSPACE(1, "shrink", "mine", "narrow.c", "secret/large/1", "--json"), "input",
              "128 0\n");
    assert_true(number_at(GAUNTLET("-C", "work", "mutate", "mine", "--json"), "caught") > 0);
}

static const struct {
    const char *name, *file, *text, *message;
} DAMAGE[] = {
    {"bad YAML", "problem.yaml", "name: [\n", "sum/problem.yaml:2:1: "},
    {"bad group YAML", "data/secret/testdata.yaml", "a: b: c\n",
     "sum/data/secret/testdata.yaml:1:5: "},
    {"no answer", "data/secret/lone.in", "1 1\n", "sum/data/secret/lone.in has no answer"},
    {"a validator that does not compile", "input_validators/range.c", "int main( {",
     "input_validators/range.c does not compile"},
    {"a missing checker", "problem.yaml", "validation: custom\n", "asks for an output validator"},
    {"an unknown flag", "problem.yaml", "validator_flags: nearly\n",
     "sum/problem.yaml:1:18: the default output validator has no flag"},
    {"submit-answer", "problem.yaml", CURRENT "type: [pass-fail, submit-answer]\n",
     "sum/problem.yaml:3:7: submit-answer problems are not supported"},
    {"an unknown format", "problem.yaml", "problem_format_version: 2099-01\n",
     "\"2099-01\" is not supported"},
    {"one of DOMjudge's own checkers", "domjudge-problem.ini", "special_compare = float\r\n",
     "special_compare names the program \"float\""},
    {"a static validator", "data/secret/testdata.yaml", "static_validation_score: 3\n",
     "testdata.yaml:1:26: a static validator is not supported"},
    {"a link that leaves", "data/secret/link.ans", NULL,
     "data/secret/link.ans is needed, but refused: it is a link that leaves"},
};

TABLE(damaged_package_is_named_and_changes_nothing, DAMAGE)
{
    make_package("");
    put("work/config.yaml", "problems:\n  old:\n");
    if (row->text)
        put(format("sum/%s", row->file), row->text);
    else
        assert_int_equal(symlink("../../../work/config.yaml", format("sum/%s", row->file)), 0);
    EXPECT_IN(IN_WORKSPACE(2, "import", "sum").err, row->message);
    assert_string_equal(TOOL("ls", "-A", "work").out, "config.yaml\n");
    assert_string_equal(slurp("work/config.yaml"), "problems:\n  old:\n");
}

TEST(import_neither_escapes_nor_overwrites)
{
    ZIP("evil.zip", {"problem.yaml", .text = ""}, {"data/../../evil.in", .text = "x"});
    EXPECT_IN(IN_WORKSPACE(2, "import", "evil.zip").err, "evil.zip: data/../../evil.in is refused");
    assert_false(path_exists("work"));
    make_package("");
    IN_WORKSPACE(0, "import", "sum");
    const char *before = fingerprint("work");
    EXPECT_IN(IN_WORKSPACE(2, "import", "sum").err, "a problem called sum already");
    assert_string_equal(fingerprint("work"), before);
    EXPECT_IN(IN_WORKSPACE(2, "export", "sum", "--out", "sum").err, "sum exists already");
}

#define CLOSING_INTERACTOR \
    MAIN("puts(\"1 2\"); fclose(stdout); return scanf(\"%d\", &a) == 1 && a == 3 ? 42 : 43;")
/* Sends the two numbers, and wants their sum and then nothing. */
#define INTERACTOR(first)                                                                         \
    MAIN("int sum; fscanf(fopen(w[1], \"r\"), \"%d %d\", &a, &b); " first                         \
         " printf(\"%d %d\\n\", a, b); fflush(stdout);\n"                                         \
         "if (scanf(\"%d\", &sum) != 1 || sum != a + b) return 43; return getchar() == '\\n' && " \
         "getchar() == EOF ? 42 : 43;")

static const struct {
    const char *name, *verdict, *program, *interactor;
} DIALOGUES[] = {
    {"right", "AC", SOLUTION(""), INTERACTOR("")},
    {"reads until the interactor closes its output", "AC", SOLUTION("while (getchar() != EOF);"),
     CLOSING_INTERACTOR},
    {"crashes after that", "RE", SOLUTION("while (getchar() != EOF); abort();"),
     CLOSING_INTERACTOR},
    {"wrong, then crashes at the end of its input", "WA",
     SOLUTION("puts(\"0\"); fflush(stdout); while (getchar() != EOF); abort();"), INTERACTOR("")},
    {"wrong, then spins", "WA",
     SOLUTION("puts(\"0\"); fflush(stdout); for (volatile int i;;) i++;"), INTERACTOR("")},
    {"crashes first", "RE", SOLUTION("abort();"), INTERACTOR("")},
    {"ends without a word", "WA", MAIN(""), INTERACTOR("")},
    {"never flushes", "TLE", SOLUTION("puts(\"3\"); scanf(\"%d\", &a);"), INTERACTOR("")},
    {"right, then spins", "TLE",
     SOLUTION("puts(\"3\"); fflush(stdout); for (volatile int i;;) i++;"), INTERACTOR("")},
    {"too much memory", "MLE",
     SOLUTION(
         "volatile char *p = malloc(99 << 20); for (int i = 0; i < 99 << 20; i += 4096) p[i] = 1;"),
     INTERACTOR("")},
    {"ends while much is being sent", "WA", MAIN(""), INTERACTOR("printf(\"%999999d\", 0);")},
    {"the interactor crashes", "JE", SOLUTION(""), INTERACTOR("abort();")},
    {"the interactor hangs", "JE", SOLUTION(""), INTERACTOR("for (volatile int i;;) i++;")},
    {"the interactor is slow", "AC", SOLUTION(""), INTERACTOR("while (clock() < 1500000);")},
};

TABLE(interaction_blames_the_right_side, DIALOGUES)
{
    put("sum/problem.yaml",
        CURRENT "type: interactive\nlimits: {time_limit: 0.1, memory: 16, validation_time: 2}\n");
    put("sum/data/secret/1.in", "1 2\n");
    put("sum/output_validator/talk.c", row->interactor);
    put("a.c", row->program);
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_AT(GAUNTLET("-C", "work", "grade", "sum", "a.c", "--json"), "submissions.0.verdict",
              row->verdict);
    if (!strcmp(row->verdict, "WA")) { /* There is no one answer, and no output of its own. */
        EXPECT_NOT_IN(GAUNTLET("-C", "work", "grade", "sum", "a.c").out, "(nothing)");
        EXPECT_IN(IN_WORKSPACE(2, "solve", "sum", "secret/1").err, "no answer to print");
    }
}

static const struct {
    const char *name, *problem, *option, *kept[2];
} ROUND_TRIPS[] = {
    {"a kit checker that uses a library",
     "vault-shortest",
     "--legacy",
     {"accepted/last-tie.c", "wrong_answer/e-closed.c"}},
    {"the default comparison",
     "doors",
     "--json",
     {"accepted/bfs.c", "run_time_error/assumes-a-route.c"}},
};

TABLE(verdicts_survive_export_and_import, ROUND_TRIPS)
{
    const char *solutions = format("submissions/%s", row->problem);

    borrow_problem(row->problem);
    for (size_t i = 0; i < COUNT(row->kept); i++)
        borrow(format("%s/%s", solutions, row->kept[i]));
    EXPECT_EXIT(0, "export", row->problem, "--out", "package", row->option);
    IN_WORKSPACE(0, "import", "package");
    IN_WORKSPACE(0, "verify");
    Result here = EXPECT_EXIT(1, "grade", row->problem, "--json"),
           there = IN_WORKSPACE(1, "grade", "package", solutions, "--json");
    for (size_t i = 0; i < COUNT(row->kept); i++) {
        EXPECT_AT(there, format("submissions.%zu.verdict", i),
                  at(here, format("submissions.%zu.verdict", i)));
        EXPECT_AT(there, format("submissions.%zu.passed", i),
                  at(here, format("submissions.%zu.passed", i)));
    }
    put("junk", "?\n");
    IN_WORKSPACE(1, "validate", "package", "junk");
}

TEST(testlib_programs_get_an_adapter)
{
    make_sum("    validator: {sources: val.c, convention: testlib}\n    checker: {sources: "
             "check.c, convention: testlib}\n");
    put("val.c", MAIN("return " READS_PAIR " ? 0 : 3;"));
    put("check.c", MAIN("fscanf(fopen(w[3], \"r\"), \"%d\", &b); return !(" READS_OUTPUT
                        ") || a != b || b != 3;"));
    put("submissions/sum/accepted/a.c", SUM_IN_C);
    put("submissions/sum/wrong_answer/a.c", SOLUTION("b++;"));
    EXPECT_EXIT(0, "export", "sum", "--out", "package");
    IN_WORKSPACE(0, "import", "package");
    IN_WORKSPACE(0, "verify");
    put("junk", "?\n");
    IN_WORKSPACE(1, "validate", "package", "junk");
}

TEST(an_export_keeps_types_and_takes_its_images_along)
{
    make_sum("    statement: text/s.md\n    time_limit: 3\n    compare: {tolerance: 0.001}\n");
    put("text/s.md", "# 2048\n\n![](./img/a.png) ![](../b.png)\n");
    put("text/img/a.png", "png");
    put("text/private.txt", "");
    put("submissions/sum/accepted/a.c", SUM_IN_C);
    EXPECT_IN(EXPECT_EXIT(0, "export", "sum", "--out", "now").err, "image ../b.png is left out");
    EXPECT_IN(slurp("now/problem.yaml"), "\nname: \"2048\"\n");
    EXPECT_IN(slurp("now/problem.yaml"), "\n  time_limit: 3.0\n");
    EXPECT_IN(slurp("now/data/secret/test_group.yaml"), "float_absolute_tolerance, \"0.001\"");
    EXPECT_EXIT(0, "export", "sum", "--out", "old", "--legacy");
    assert_string_equal(
        TOOL("ls", "now/statement", "old/problem_statement/img").out,
        "now/statement:\nimg\nproblem.en.md\n\nold/problem_statement/img:\na.png\n");
}

TEST(a_failed_interaction_shows_what_was_said)
{
    put("sum/problem.yaml", CURRENT "type: interactive\nlimits: {time_limit: 1}\n");
    put("sum/data/secret/1.in", "1 2\n");
    put("sum/output_validator/talk.c", INTERACTOR(""));
    put("a.c", SOLUTION("b += 4;"));
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_IN(at(IN_WORKSPACE(1, "grade", "sum", "a.c", "--json"), "submissions.0.message"),
              "\n  judge:   1 2\n  program: 7");
}

static const struct {
    const char *name, *settings, *file, *text;
} VALIDATOR_ARGUMENTS[] = {
    {"a mapping", CURRENT, "test_group.yaml", "input_validator_args: {range: ['400']}\n"},
    {"by the file's name", CURRENT, "test_group.yaml",
     "input_validator_args: {range.c: ['400'], none: []}\n"},
    {"legacy", "", "testdata.yaml", "input_validator_flags: {name: range, flags: '400'}\n"},
};

TABLE(named_arguments_reach_only_their_validator, VALIDATOR_ARGUMENTS)
{
    make_package(row->settings);
    put("sum/input_validators/none.c", MAIN("return n == 1 ? 42 : 43;"));
    put(format("sum/data/secret/%s", row->file), row->text);
    IN_WORKSPACE(0, "import", "sum");
    Result result = IN_WORKSPACE(1, "validate", "sum");
    EXPECT_IN(result.out, "large/1.in");
    EXPECT_NOT_IN(result.out, "small/");
}

TEST(constants_included_files_and_headers_above)
{
    make_package(CURRENT "constants: {most: 500, step: {value: 0, big: 1}}\n");
    put("sum/params.h", "#define LEAST 1\n");
    put("sum/input_validators/limits.h", "#include \"../params.h\"\n#define MOST {{most}}\n");
    put("sum/input_validators/own/main.c",
        "#include \"../limits.h\"\n" MAIN(
            "scanf(\"%d\", &a); return a >= LEAST && a <= MOST ? 42 : 43;"));
    put("sum/include/c/main.c",
        "int add(int, int);\n" MAIN(
            "scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b) + {{step}});"));
    put("sum/submissions/accepted/right.c", "int add(int a, int b) { return a + b; }");
    put("sum/submissions/wrong_answer/off.c",
        "int add(int a, int b) { return a + b + {{step.big}}; }");
    put("over", "501 2\n");
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "export", "sum", "--out", "again");
    IN_WORKSPACE(0, "import", "again");
    IN_WORKSPACE(0, "verify");
    IN_WORKSPACE(1, "validate", "again", "over");
}

TEST(cases_keep_their_arguments_and_files)
{
    put("sum/problem.yaml", CURRENT);
    put_case("secret/1", 1);
    put("sum/data/secret/1.yaml", "args: [a file]\n");
    put("sum/data/secret/1.files/a file", "3\n");
    put("sum/submissions/accepted/a.c",
        MAIN("fscanf(fopen(w[1], \"r\"), \"%d\", &a); printf(\"%d\\n\", a);"));
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "verify");
}

TEST(a_star_stays_in_its_folder_and_a_main_module_keeps_its_helper)
{
    need("python3");
    make_package(CURRENT);
    put("sum/submissions/submissions.yaml", "'*.c': {required: [WA]}\n");
    put("sum/submissions/accepted/pair/__main__.py", "print(sum(map(int, input().split())))\n");
    put("sum/submissions/accepted/pair/unused.py", "print(0)\n");
    EXPECT_IN(IN_WORKSPACE(0, "import", "sum").err, "\"*.c\" matches nothing");
    assert_int_equal(
        json_array_size(value_at(IN_WORKSPACE(0, "verify", "--json"), "problems.0.submissions")),
        2);
}

TEST(checktestdata_scripts_run_unless_they_cannot_be_parsed)
{
    make_package("");
    put("sum/input_validators/format/format.ctd", "INT(0, 499) SPACE INT(2, 2) NEWLINE");
    put("sum/input_validators/odd.ctd", "PRIME(0, 9)");
    put("sum/answer_validators/answer.ctd", "INT(4, 999) NEWLINE");
    put("sum/data/testdata.yaml", "input_validator_flags: 999\n");
    Result result = IN_WORKSPACE(0, "import", "sum");
    EXPECT_NOT_IN(result.err, "format.ctd");
    EXPECT_IN(result.err, "odd.ctd is not run: ");
    result = IN_WORKSPACE(1, "verify", "--json");
    const char *flaws = at(result, "problems.0.flaws");
    EXPECT_IN(flaws, "large/1.in");
    EXPECT_IN(flaws, "sample/1.ans: the answer validator answer.ctd rejects");
    EXPECT_NOT_IN(flaws, "small/");
    EXPECT_IN(at(result, "problems.0.unchecked"), "PRIME");
    put("work/reference/sum/package/input_validators/odd.ctd", "INT(0, 9)");
    EXPECT_IN(IN_WORKSPACE(1, "verify").out, "import the package again");
}

TEST(an_export_keeps_what_the_import_was_given)
{
    make_package("problem_format_version: 2025-09\nname: {sv: Summa}\nuuid: "
                 "0a1b2c3d-0000-4000-8000-000000000001\n");
    put("sum/statement/problem.sv.md", "Addera.\n");
    put("sum/submissions/accepted/a.hs", "main = return ()");
    put("sum/submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 3");
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_IN(IN_WORKSPACE(0, "export", "sum", "--out", "again").err, "a.hs cannot be run here");
    EXPECT_IN(slurp("again/problem.yaml"), "sv: Summa");
    EXPECT_IN(slurp("again/problem.yaml"), "0a1b2c3d-0000-4000-8000-000000000001");
    assert_string_equal(TOOL("ls", "again/statement").out, "problem.sv.md\n");
    assert_string_equal(TOOL("ls", "again/submissions/accepted").out, "a.hs\nold.py\nright.c\n");
}

TEST(an_export_has_whole_points_and_true_margins)
{
    make_sum("    time_limit: 0.2\n    groups:\n      - {name: a, cases: '*', points: 0.5}\n      "
             "- {name: b, cases: '*', points: 2}\n");
    put("submissions/sum/accepted/a.c", SUM_IN_C);
    put("submissions/sum/time_limit_exceeded/close.c", SOLUTION("while (clock() < 250000);"));
    Result result = EXPECT_EXIT(0, "export", "sum", "--out", "package");
    EXPECT_IN(result.err, "multiplied by 2");
    EXPECT_IN(result.err, "close.c only just times out");
    EXPECT_IN(slurp("package/data/secret/a/test_group.yaml"), "max_score: 1\n");
    EXPECT_IN(slurp("package/data/secret/test_group.yaml"), "max_score: 5\n");
    EXPECT_IN(slurp("package/problem.yaml"), "time_limit_to_tle: 1.0");
}
