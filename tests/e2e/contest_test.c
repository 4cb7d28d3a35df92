/* Whole contests, their links, and the generators of their problems. */
#include "harness/package.h"
#include "harness/zip.h"

#include <unistd.h>

#define ECHO MAIN("for (a = 1; a < n; a++) printf(\"%s%c\", w[a], a + 1 < n ? ' ' : '\\n');")

static void link_to(const char *target, const char *path)
{
    assert_int_equal(symlink(target, path), 0);
}

/* Its problem `sum` shares a header with the contest. */
static void make_contest(void)
{
    make_package("");
    put("sum/input_validators/shared/main.c",
        "#include \"limit.h\"\n" MAIN("scanf(\"%d\", &a); return a <= MOST ? 42 : 43;"));
    link_to("../../../common/limit.h", "sum/input_validators/shared/limit.h");
    put("contest/common/limit.h", "#define MOST 500\n");
    put("contest/problems.yaml", "- {id: sum, time_limit: 2.5}\n");
    assert_int_equal(rename("sum", "contest/sum"), 0);
}

TEST(a_contest_is_imported_past_a_damaged_problem)
{
    make_contest();
    put("contest/broken/problem.yaml", "name: [\n");
    put("contest/testdata_tools/examples/one/problem.yaml", "");
    Result result = IN_WORKSPACE(2, "import", "contest", "--json");
    EXPECT_IN(at(result, "problems.0.error"), "broken/problem.yaml:2:1");
    assert_int_equal(json_array_size(value_at(result, "problems")), 2);
    EXPECT_IN(at(result, "problems.1.warnings.0"), "to common/limit.h");
    assert_string_equal(TOOL("ls", "work/cases").out, "sum\n");
    IN_WORKSPACE(0, "verify");
    EXPECT_IN(slurp("work/config.yaml"), "time_limit: 2.5s");
}

TEST(a_link_out_of_the_contest_is_never_read)
{
    make_contest();
    put("private.txt", "hidden words");
    put("contest/.token", "hidden words");
    put("contest/sum/problem_statement/problem.tex", "");
    link_to("../../../private.txt", "contest/sum/problem_statement/figure.txt");
    link_to("../../.token", "contest/sum/problem_statement/token.txt");
    EXPECT_IN(IN_WORKSPACE(0, "import", "contest/sum").err,
              "problem_statement/figure.txt is not read");
    EXPECT_STATUS(TOOL("grep", "-r", "hidden words", "work"), 1);
    assert_int_equal(unlink("contest/problems.yaml"), 0);
    EXPECT_IN(IN_WORKSPACE(2, "import", "contest/sum", "--name", "alone").err,
              "limit.h is needed, but refused");
}

TEST(a_link_to_a_missing_case_is_named)
{
    make_contest();
    link_to("gone.in", "contest/sum/data/secret/9.in");
    EXPECT_IN(IN_WORKSPACE(2, "import", "contest/sum").err,
              "9.in is needed, but refused: it is a link to a file that does not exist");
}

TEST(links_work_within_a_zip)
{
    ZIP("all.zip", {"top/problems.yaml", .text = "- {id: sum, time_limit: 1}\n"},
        {"top/shared/1.in", .text = "1 2\n"}, {"top/shared/1.ans", .text = "3\n"},
        {"top/right.c", .text = SUM_IN_C}, {"top/sum/problem.yaml", .text = ""},
        {"top/sum/data/secret", .link = "../../shared"},
        {"top/sum/submissions/accepted/a.c", .link = "../../../right.c"},
        {"top/sum/problem.pdf", .link = "../../../outside.pdf"});
    EXPECT_IN(IN_WORKSPACE(0, "import", "all.zip").err, "problem.pdf is not read");
    EXPECT_AT(IN_WORKSPACE(0, "verify", "sum", "--json"), "problems.0.submissions.0.verdict", "AC");
}

TEST(a_contest_can_ask_for_pypy)
{
    need("pypy3");
    make_contest();
    put("contest/languages.yaml", "python3: {run: 'pypy3 {mainfile}'}\n");
    put("contest/sum/submissions/accepted/a.py",
        "import __pypy__\nprint(sum(map(int, input().split())))\n");
    IN_WORKSPACE(0, "import", "contest");
    IN_WORKSPACE(0, "verify");
    edit("work/config.yaml", "[pypy]", "[]");
    EXPECT_IN(IN_WORKSPACE(1, "verify").out, "a.py may not get RE");
}

TEST(a_line_has_its_own_generator_and_exact_arguments)
{
    make_sum("    reference: sum.c\n    tests:\n      - {name: exact, generator: echo.c, args: "
             "['7', '{size}'], seed: false}\n"
             "      - {name: seeded, generator: gen/other.c, count: 2}\n");
    put("sum.c", SOLUTION(""));
    put("echo.c", ECHO);
    put("params.h", "#define FIRST 5\n");
    put("gen/other.c",
        "#include \"../params.h\"\n" MAIN("printf(\"%d %d\\n\", FIRST, atoi(w[1]) % 1000);"));
    EXPECT_EXIT(0, "gen");
    assert_string_equal(slurp("cases/sum/exact-001.in"), "7 {size}\n");
    assert_true(text_starts_with(slurp("cases/sum/seeded-002.in"), "5 "));
    EXPECT_NOT_IN(EXPECT_EXIT(0, "verify").out, "gauntlet gen");
    edit("params.h", "5", "6");
    EXPECT_AT(EXPECT_EXIT(0, "gen", "--json"), "problems.0.updated", "2");
    put("odd.c", SOLUTION("b += b % 2;"));
    EXPECT_EXIT(1, "stress", "sum", "odd.c", "--count", "50", "--no-shrink");
}

static void make_plan(void)
{
    put("sum/problem.yaml", CURRENT "limits: {time_limit: 1}\nconstants: {two: 2}\n");
    put("sum/submissions/accepted/right.c", SUM_IN_C);
    put("sum/input_validators/range.c",
        MAIN("return " READS_PAIR
             " && a >= 0 && b >= 0 && a <= (n > 1 ? atoi(w[1]) : 999) ? 42 : 43;"));
    put("sum/generators/echo.c", ECHO);
    put("sum/generators/both.c", MAIN("fputs(\"4 4\\n\", fopen(\"testcase.in\", \"w\")); fputs(\" "
                                      "8\\n\", fopen(\"testcase.ans\", \"w\"));"));
    put("sum/generators/hand/a.in", "5 5\n");
    put("sum/generators/generators.yaml",
        "solution: /submissions/accepted/right.c\nrandom_salt: abc\ndata:\n  sample:\n    data:\n  "
        "    - '': {in: 1 2}\n"
        "  secret:\n    test_group.yaml: {input_validator_args: ['9']}\n    include: [sample]\n    "
        "data:\n"
        "      - seeded: {generate: 'echo.c {count} {seed:1}', count: 2}\n      - fixed: echo.c 3 "
        "{{two}}\n      - both: both.c\n"
        "      - hand: {copy: hand/a}\n\n# The end.\nversion: 2026-01\n");
}

TEST(generators_yaml_becomes_the_plan)
{
    make_plan();
    IN_WORKSPACE(0, "import", "sum");
    /* SHA-512 of "abcecho.c 1 {seed:1}" and of "abc:1echo.c 2 {seed:1}". */
    assert_string_equal(slurp("work/cases/sum/secret/2-seeded-1.in"), "1 1029726854\n");
    assert_string_equal(slurp("work/cases/sum/secret/3-seeded-2.in"), "2 2015567635\n");
    assert_string_equal(slurp("work/cases/sum/secret/4-fixed.ans"), "5\n");
    assert_string_equal(slurp("work/cases/sum/secret/5-both.ans"), " 8\n");
    assert_string_equal(slurp("work/cases/sum/secret/6-hand.ans"), "10\n");
    assert_string_equal(slurp("work/cases/sum/secret/1.in"), "1 2\n");
    IN_WORKSPACE(0, "verify");
    IN_WORKSPACE(0, "gen", "--check");
    edit("sum/generators/generators.yaml", "echo.c 3", "echo.c 10");
    EXPECT_IN(IN_WORKSPACE(2, "import", "sum", "--name", "other").err, "printed an invalid input");
}

static void put_found(const char *stamp, int first)
{
    put(format("work/cases/sum/harden-%s.in", stamp), format("%d 7\n", first));
    put(format("work/cases/sum/harden-%s.ans", stamp), format("%d\n", first + 7));
}

TEST(found_cases_go_back_into_generators_yaml)
{
    make_plan();
    IN_WORKSPACE(0, "import", "sum");
    put_found("0000000a", 7);
    AUTO(Text) wanted =
        text_replace(slurp("sum/generators/generators.yaml"), "hand/a}\n",
                     "hand/a}\n      - harden-0000000a: {copy: manual/harden-0000000a}\n");
    IN_WORKSPACE(0, "export", "sum", "--into", "sum");
    assert_string_equal(slurp("sum/generators/generators.yaml"), wanted);
    IN_WORKSPACE(0, "import", "sum", "--name", "again");
    assert_string_equal(slurp("work/cases/again/secret/7-harden-0000000a.ans"), "14\n");
}

TEST(found_cases_do_not_go_into_another_problem)
{
    make_package(CURRENT "uuid: 1111\n");
    IN_WORKSPACE(0, "import", "sum");
    put_found("0000000a", 7);
    edit("sum/problem.yaml", "1111", "2222");
    EXPECT_IN(IN_WORKSPACE(2, "export", "sum", "--into", "sum").err, "its uuid is not");
    put("other/problem.yaml", CURRENT);
    put("other/data/secret/1.in", "a word\n");
    const char *before = fingerprint("other");
    EXPECT_IN(IN_WORKSPACE(2, "export", "sum", "--into", "other").err, "none of its samples");
    assert_string_equal(fingerprint("other"), before);
}

TEST(found_cases_go_back_into_a_group_once)
{
    make_package(CURRENT "type: scoring\n");
    put("sum/data/secret/small/test_group.yaml", "max_score: 30\ninput_validator_args: ['9']\n");
    put("sum/data/secret/large/test_group.yaml", "max_score: 70\n");
    IN_WORKSPACE(0, "import", "sum");
    const char *before = fingerprint("sum");
    put_found("0000000a", 7);
    put_found("0000000b", 77);
    EXPECT_IN(IN_WORKSPACE(2, "export", "sum", "--into", "sum").err, "--group: large, small");
    EXPECT_IN(IN_WORKSPACE(0, "export", "sum", "--into", "sum", "--group", "small").err,
              "harden-0000000b is left out");
    EXPECT_IN(IN_WORKSPACE(0, "export", "sum", "--into", "sum", "--group", "small").out,
              "Added 0 cases");
    assert_int_equal(unlink("sum/data/secret/small/harden-0000000a.in") |
                         unlink("sum/data/secret/small/harden-0000000a.ans"),
                     0);
    assert_string_equal(fingerprint("sum"), before);
}

static const struct {
    const char *name, *folder, *left[2];
} KILLED[] = {
    {"after the answer", "data/secret", {"ans"}},
    {"after the input", "data/secret", {"in"}},
    {"before generators.yaml is changed", "generators/manual", {"ans", "in"}},
};

TABLE(a_killed_run_is_finished_by_the_next, KILLED)
{
    if (!strcmp(row->folder, "data/secret"))
        make_package("");
    else
        make_plan();
    IN_WORKSPACE(0, "import", "sum");
    put_found("0000000a", 7);
    EXPECT_STATUS(TOOL("cp", "-r", "sum", "whole"), 0);
    IN_WORKSPACE(0, "export", "sum", "--into", "whole");
    for (size_t i = 0; i < COUNT(row->left) && row->left[i]; i++)
        put(format("sum/%s/harden-0000000a.%s", row->folder, row->left[i]),
            slurp(format("work/cases/sum/harden-0000000a.%s", row->left[i])));
    EXPECT_IN(IN_WORKSPACE(0, "export", "sum", "--into", "sum").out, "Added 1 case");
    EXPECT_STATUS(TOOL("diff", "-r", "sum", "whole"), 0);
}

#define LEGACY_SCORING "type: scoring\n"
#define SUMS "max_score: 30\nscore_aggregation: sum\n"

/* The settings are those of secret/small, which has two cases. */
static const struct {
    const char *name, *package, *settings, *validator, *refusal;
} ADDED_POINTS[] = {
    {"a legacy sum", LEGACY_SCORING, "accept_score: 25\n", NULL, "maximum from 51 to 76"},
    {"a legacy sum at the end of its range", LEGACY_SCORING, "accept_score: 25\nrange: 0 50\n",
     NULL, "maximum from 51 to 76"},
    {"a legacy least", LEGACY_SCORING, "accept_score: 25\ngrader_flags: min\n", NULL, NULL},
    {"a legacy average", LEGACY_SCORING, "accept_score: 25\ngrader_flags: avg\n", NULL, NULL},
    {"a legacy best", LEGACY_SCORING, "on_reject: continue\ngrader_flags: max always_accept\n",
     NULL, "would cost no points"},
    {"a legacy validator's sum", LEGACY_SCORING "validation: custom score\n", "range: 0 30\n",
     "score.txt", "points that the output validator gives"},
    {"a shared sum", CURRENT "type: scoring\n", SUMS, NULL, NULL},
    {"a sum of shares", CURRENT "type: scoring\n", SUMS, "score_multiplier.txt", NULL},
    {"a sum of points", CURRENT "type: scoring\n", SUMS, "score.txt",
     "points that the output validator gives"},
    {"no points", CURRENT "type: scoring\n", "max_score: 0\n", NULL, "would cost no points"},
};

TABLE(a_new_case_counts_and_keeps_the_maximum, ADDED_POINTS)
{
    bool is_legacy = !strstr(row->package, "2025-09");

    make_package(row->package);
    put(format("sum/data/secret/small/%s.yaml", is_legacy ? "testdata" : "test_group"),
        row->settings);
    if (is_legacy) {
        put("sum/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n");
    } else {
        put("sum/data/secret/large/test_group.yaml", "max_score: 70\nscore_aggregation: min\n");
    }
    if (row->validator)
        put(is_legacy ? "sum/output_validators/v/v.c" : "sum/output_validator/v.c",
            format("#define NAME \"%s\"\n%s", row->validator,
                   MAIN("chdir(w[3]); fputs(\"1\", fopen(NAME, \"w\")); return 42;")));
    IN_WORKSPACE(0, "import", "sum");
    put_found("0000000a", 7);
    const char *before = fingerprint("sum");
    Result result =
        IN_WORKSPACE(row->refusal ? 2 : 0, "export", "sum", "--into", "sum", "--group", "small");
    if (row->refusal) {
        EXPECT_IN(result.err, row->refusal);
        assert_string_equal(fingerprint("sum"), before);
    } else {
        EXPECT_IN(result.out, "Added 1 case");
    }
}
