/* A package's total is the one that its own tools give, or the package is refused. */
#include "harness/package.h"

#define LEGACY "type: scoring\n"
#define SCORING CURRENT "type: scoring\n"
#define GO_ON "on_reject: continue\n"
#define NO_SAMPLE GO_ON "grader_flags: ignore_sample\n"

typedef struct {
    const char *problem, *root, *secret, *large, *small;
} Settings;

static void make_scored(Settings settings)
{
    const char *file = strstr(settings.problem, "2025") ? "test_group.yaml" : "testdata.yaml";
    const char *texts[][2] = {{"", settings.root},
                              {"secret/", settings.secret},
                              {"secret/large/", settings.large},
                              {"secret/small/", settings.small}};

    make_package(settings.problem);
    put("sum/.timelimit", "1");
    for (size_t i = 0; i < COUNT(texts); i++)
        if (texts[i][1])
            put(format("sum/data/%s%s", texts[i][0], file), texts[i][1]);
}

/* The solution fails secret/small/2 alone. */
static const struct {
    const char *name;
    Settings settings;
    const char *score, *most;
} TOTALS[] = {
    {"the best group",
     {LEGACY, NO_SAMPLE, "grader_flags: max accept_if_any_accepted\n", "accept_score: 40\n",
      "accept_score: 90\ngrader_flags: min\n"},
     "40",
     "90"},
    {"an average of groups",
     {LEGACY, NO_SAMPLE, .secret = "grader_flags: avg always_accept\naccept_score: 100\n"},
     "75",
     "100"},
    {"a score for a failure",
     {LEGACY, NO_SAMPLE,
      .secret = "grader_flags: always_accept\naccept_score: 10\nreject_score: 3\n"},
     "23",
     "30"},
    {"problem.yaml's grading comes first",
     {LEGACY "grading: {on_reject: grade, accept_score: 25}\n", "grader_flags: always_accept\n",
      .secret = "accept_score: 1\n"},
     "75",
     "100"},
    {"the least group, in 2025-09",
     {SCORING, NULL, "score_aggregation: min\n", "max_score: 80\n",
      "max_score: 100\nscore_aggregation: sum\n"},
     "50",
     "80"},
};

TABLE(a_total_holds_in_shards_and_exports, TOTALS)
{
    make_scored(row->settings);
    put("a.c", SOLUTION("b += a == 3;"));
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_IN(IN_WORKSPACE(2, "export", "sum", "--out", "again").err, "add --legacy");
    IN_WORKSPACE(0, "export", "sum", "--out", "again", "--legacy");
    IN_WORKSPACE(0, "import", "again");
    put("shard.json",
        GAUNTLET("-C", "work", "grade", "sum", "a.c", "--shard", "1/1", "--json").out);
    const Result results[] = {IN_WORKSPACE(1, "grade", "sum", "a.c", "--json"),
                              IN_WORKSPACE(1, "grade", "again", "a.c", "--json"),
                              EXPECT_EXIT(1, "merge", "shard.json", "--json")};
    for (size_t i = 0; i < COUNT(results); i++) {
        EXPECT_AT(results[i], "submissions.0.score", row->score);
        EXPECT_AT(results[i], "max_score", row->most);
    }
}

TEST(a_validators_score_counts_on_the_sample_too)
{
    make_scored((Settings){.problem = LEGACY "validation: custom score\n"});
    put("sum/output_validators/check.c",
        MAIN("scanf(\"%d\", &a); chdir(w[3]); fprintf(fopen(\"score.txt\", \"w\"), \"%d\", a); "
             "return 42;"));
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_AT(IN_WORKSPACE(0, "grade", "sum", "--json"), "submissions.0.score", "514");
}

TEST(time_outs_do_not_skip_a_case_that_still_scores)
{
    make_scored((Settings){LEGACY, .root = GO_ON "grader_flags: always_accept max\n"});
    put("sum/.timelimit", "0.05");
    put("a.c", SOLUTION("while (a != 3 && clock() < 999999);"));
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_AT(IN_WORKSPACE(1, "grade", "sum", "a.c", "--json"), "submissions.0.score", "1");
}

static const struct {
    const char *name;
    Settings settings;
} REFUSALS[] = {
    {"small/testdata.yaml:1:10: a custom grader", {LEGACY, .small = "grading: custom\n"}},
    {"the lowest score is the best", {.problem = LEGACY "grading: {objective: min}\n"}},
    {"not negative", {LEGACY, .small = "reject_score: -1\n"}},
    {"no flag \"average\"", {LEGACY, .secret = "grader_flags: average\n"}},
    {"only in data/testdata.yaml", {LEGACY, .secret = NO_SAMPLE}},
    {"expected break or continue", {LEGACY, .secret = "on_reject: stop\n"}},
    {"accept a submission that fails a case", {"", .secret = "grader_flags: always_accept\n"}},
    {"can score 110, and its max_score is only 100",
     {SCORING, .large = "max_score: 50\n", .small = "max_score: 60\n"}},
    {"secret/small/2 is in none of them", {SCORING, .large = "max_score: 50\n"}},
    {"small needs a max_score", {SCORING, .large = "max_score: 50\n", .small = ""}},
    {"this is the legacy format's grading", {SCORING, .secret = "accept_score: 5\n"}},
    {"expected pass-fail, sum or min", {SCORING, .secret = "score_aggregation: avg\n"}},
};

TABLE(a_total_that_cannot_be_computed_is_refused, REFUSALS)
{
    make_scored(row->settings);
    EXPECT_IN(IN_WORKSPACE(2, "import", "sum").err, row->name);
    assert_false(path_exists("work"));
}

#define CRASHES_THEN_WRONG SOLUTION("if (a == 500) abort(); b += a == 2;")
#define WRONG_THEN_CRASHES SOLUTION("if (a == 2) abort(); b += a == 500;")
#define ANY_GROUP "grader_flags: accept_if_any_accepted\n"

static const struct {
    const char *name, *secret, *folder, *program, *flaw;
} FOLDERS[] = {
    {"the worst error counts", "grader_flags: ''\n", "wrong_answer", WRONG_THEN_CRASHES,
     "must get WA, but gets RE overall"},
    {"also if it is not the first", "grader_flags: ''\n", "run_time_error", WRONG_THEN_CRASHES,
     NULL},
    {"or the first error", "grader_flags: first_error\n", "wrong_answer", WRONG_THEN_CRASHES, NULL},
    {"and then no later one", "grader_flags: first_error\n", "wrong_answer", CRASHES_THEN_WRONG,
     "but gets RE overall"},
    {"an ignored sample is no failure", "grader_flags: ''\n", "wrong_answer",
     SOLUTION("b += a == 1;"), "but gets AC overall"},
    {"one with points is not wrong", ANY_GROUP, "wrong_answer", SOLUTION("b += a == 2;"),
     "but gets AC overall"},
    {"but partially accepted", ANY_GROUP, "partially_accepted", SOLUTION("b += a == 2;"), NULL},
    {"a score outside its range", ANY_GROUP "range: 2 9\n", "partially_accepted",
     SOLUTION("b += a < 9;"), "scores 1 in secret, whose range is 2 to 9"},
};

TABLE(a_folder_needs_the_graders_verdict, FOLDERS)
{
    make_scored((Settings){LEGACY, NO_SAMPLE, .secret = row->secret});
    put(format("sum/submissions/%s/a.c", row->folder), row->program);
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_IN(IN_WORKSPACE(row->flaw != NULL, "verify").out,
              row->flaw ? row->flaw : "sum shows no flaw");
    if (row->flaw)
        return;
    IN_WORKSPACE(0, "export", "sum", "--out", "again", "--legacy");
    assert_true(path_exists(format("again/submissions/%s/a.c", row->folder)));
}

TEST(a_found_case_may_be_what_catches_a_wrong_solution)
{
    make_package("");
    put("sum/submissions/wrong_answer/a.c", SOLUTION("b += a == 7;"));
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(1, "verify");
    put("work/cases/sum/harden-0000000a.in", "7 2\n");
    put("work/cases/sum/harden-0000000a.ans", "9\n");
    IN_WORKSPACE(0, "verify");
}
