/* Packages with several passes, with scores from the validator, and with groups that depend on
 * others. */
#include "harness/package.h"

/* It writes `files` in its feedback folder, by put(name, text). */
#define CHECKER(body)                                                                              \
    "#include <stdio.h>\nchar *folder; void put(char *name, char *text) { char path[999]; "        \
    "sprintf(path, \"%s/%s\", folder, name); FILE *file = fopen(path, \"a\"); fputs(text, file); " \
    "fclose(file); }\n" MAIN(                                                                      \
        "int got = 0; folder = w[3]; fscanf(fopen(w[1], \"r\"), \"%d %d\", &a, &b); " body)
#define READ "scanf(\"%d\", &got); "
#define SEND "printf(\"%d %d\\n\", a, b); fflush(stdout); "
/* The second pass has the input "10 20", and needs the state that the first has left. */
#define TWO_PASSES                                                                   \
    "if (got != a + b) return 43; if (a != 10) put(\"nextpass.in\", \"10 20\\n\"), " \
    "put(\"state\", \"x\"); "                                                        \
    "char path[999]; sprintf(path, \"%s/state\", folder); return fopen(path, \"r\") ? 42 : 1;"

static const struct {
    const char *name, *type, *checker, *program, *verdict, *message;
} PASSES[] = {
    {"right twice", "multi-pass", CHECKER(READ TWO_PASSES), SUM_IN_C, "AC", NULL},
    {"wrong the second time", "multi-pass", CHECKER(READ TWO_PASSES), SOLUTION("b += a == 10;"),
     "WA", "in pass 2: "},
    {"crashes the second time", "multi-pass", CHECKER(READ TWO_PASSES),
     SOLUTION("if (a == 10) abort();"), "RE", "in pass 2: "},
    {"finds no file of the first", "multi-pass", CHECKER(READ TWO_PASSES),
     SOLUTION("b += fopen(\"note\", \"r\") != 0; fopen(\"note\", \"w\");"), "AC", NULL},
    {"interactive", "interactive, multi-pass", CHECKER(SEND READ TWO_PASSES), SUM_IN_C, "AC", NULL},
    {"interactive and wrong", "interactive, multi-pass", CHECKER(SEND READ TWO_PASSES),
     SOLUTION("b += a == 10;"), "WA", "judge:   10 20"},
    {"a pass too many", "multi-pass", CHECKER("put(\"nextpass.in\", \"1 1\"); return 42;"),
     SUM_IN_C, "JE", "after the last of 2"},
    {"a pass after a rejection", "multi-pass", CHECKER("put(\"nextpass.in\", \"1 1\"); return 43;"),
     SUM_IN_C, "JE", "and yet writes"},
};

TABLE(passes, PASSES)
{
    put("sum/problem.yaml", format(CURRENT "type: [%s]\nlimits: {time_limit: 1}\n", row->type));
    put("sum/data/secret/1.in", "1 2\n");
    put("sum/output_validator/check.c", row->checker);
    put("a.c", row->program);
    IN_WORKSPACE(0, "import", "sum");
    Result result = GAUNTLET("-C", "work", "grade", "sum", "a.c", "--json");
    EXPECT_AT(result, "submissions.0.verdict", row->verdict);
    if (row->message)
        EXPECT_IN(at(result, "submissions.0.message"), row->message);
}

#define SCORING CURRENT "type: scoring\nlimits: {time_limit: 1}\n"
#define WRITES(name, text)                                                 \
    CHECKER(READ "if (!got) return 43; put(\"" name "\", a == 2 ? \"" text \
                 "\" : \"1\"); return 42;")

/* There are two secret cases. The checker writes the text for the first, and 1 for the second. */
static const struct {
    const char *name, *settings, *group, *checker, *verdict, *score;
} SCORES[] = {
    {"a multiplier", SCORING, "", WRITES("score_multiplier.txt", "0.5"), "AC", "75"},
    {"a score", SCORING, "", WRITES("score.txt", "20"), "AC", "21"},
    {"the least", SCORING, "score_aggregation: min\n", WRITES("score_multiplier.txt", "0.3"), "AC",
     "30"},
    {"unbounded", SCORING, "max_score: unbounded\n", WRITES("score.txt", "1234.5"), "AC", "1235.5"},
    {"legacy", "type: scoring\nvalidation: custom score\n",
     "range: 0 50\ngrader_flags: avg\non_reject: continue\n", WRITES("score.txt", "41"), "AC",
     "21"},
    {"above the ceiling", SCORING, "", WRITES("score.txt", "51"), "JE", NULL},
    {"no number", SCORING, "", WRITES("score.txt", "many"), "JE", NULL},
    {"pass-fail", SCORING, "score_aggregation: pass-fail\n", WRITES("score.txt", "1"), "JE", NULL},
    {"none though unbounded", SCORING, "max_score: unbounded\n", CHECKER("return 42;"), "JE", NULL},
    {"beside a rejection", SCORING, "", CHECKER("put(\"score.txt\", \"0\"); return 43;"), "JE",
     NULL},
};

TEST(a_legacy_validator_may_write_0_beside_a_rejection)
{
    put("sum/problem.yaml", "type: scoring\nvalidation: custom score\n");
    put("sum/.timelimit", "1");
    put_case("secret/1", 2);
    put("sum/output_validators/check.c", CHECKER("put(\"score.txt\", \"0\"); return 43;"));
    put("a.c", SUM_IN_C);
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_AT(GAUNTLET("-C", "work", "grade", "sum", "a.c", "--json"), "submissions.0.verdict",
              "WA");
}

TABLE(scores_from_the_validator, SCORES)
{
    bool is_legacy = !strcmp(row->name, "legacy");

    put("sum/problem.yaml", row->settings);
    put("sum/.timelimit", "1");
    put_case("secret/1", 2);
    put_case("secret/2", 3);
    put(is_legacy ? "sum/data/secret/testdata.yaml" : "sum/data/secret/test_group.yaml",
        row->group);
    put("sum/output_validators/check.c", row->checker);
    put("sum/submissions/accepted/a.c", SUM_IN_C);
    IN_WORKSPACE(0, "import", "sum");
    if (row->score) {
        IN_WORKSPACE(0, "export", "sum", "--out", "again", is_legacy ? "--legacy" : "--json");
        IN_WORKSPACE(0, "import", "again");
    }
    for (int i = 0; i < 1 + !!row->score; i++) {
        Result result = GAUNTLET("-C", "work", "grade", i ? "again" : "sum",
                                 "sum/submissions/accepted/a.c", "--json");
        EXPECT_AT(result, "submissions.0.verdict", row->verdict);
        if (row->score)
            EXPECT_AT(result, "submissions.0.score", row->score);
    }
}

#define GO_ON "on_reject: continue\n"
#define EACH "accept_score: 15\ngrader_flags: sum\n"

/* The groups are large, worth 70, and small, worth 15 a case. The scores are problemtools'. */
static const struct {
    const char *name, *root, *secret, *small, *fails_if, *score;
} LEGACY[] = {
    {"a result that is not accepted has no score", GO_ON, GO_ON, EACH, "a == 3", "0"},
    {"unless one accepted group is enough", GO_ON, "grader_flags: accept_if_any_accepted\n", EACH,
     "a == 2", "85"},
    {"and there is one", GO_ON, "grader_flags: accept_if_any_accepted\n", EACH, "a > 2", "0"},
    {"a group breaks off", GO_ON, "grader_flags: always_accept\n", EACH "on_reject: break\n",
     "a == 2", "70"},
    {"after what it has scored", GO_ON, "grader_flags: always_accept\n", EACH "on_reject: break\n",
     "a == 3", "85"},
    {"secret breaks off", GO_ON, "grader_flags: always_accept\non_reject: break\n", EACH,
     "a == 500", "0"},
    {"the sample counts", GO_ON, "grader_flags: always_accept\n", EACH, "a == 1", "0"},
    {"unless it is ignored", GO_ON "grader_flags: ignore_sample\n", "grader_flags: always_accept\n",
     EACH, "a == 1", "100"},
};

TABLE(legacy_scores, LEGACY)
{
    make_package("type: scoring\n");
    put("sum/data/testdata.yaml", row->root);
    put("sum/data/sample/testdata.yaml", "accept_score: 0\n");
    put("sum/data/secret/testdata.yaml", row->secret);
    put("sum/data/secret/small/testdata.yaml", row->small);
    put("sum/data/secret/large/testdata.yaml", "accept_score: 70\ngrader_flags: min\n");
    put("a.c", format("#define FAILS (%s)\n%s", row->fails_if, SOLUTION("b += FAILS;")));
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_AT(IN_WORKSPACE(1, "grade", "sum", "a.c", "--json"), "submissions.0.score", row->score);
}

static const struct {
    const char *name, *second_pass, *score;
} PASS_SCORES[] = {{"stays", "", "40"},
                   {"or is replaced", "remove(\"score.txt\"); put(\"score.txt\", \"70\");", "70"}};

TABLE(a_score_from_the_first_pass, PASS_SCORES)
{
    put("sum/problem.yaml", CURRENT "type: [scoring, multi-pass]\nlimits: {time_limit: 1}\n");
    put_case("secret/1", 1);
    put("sum/output_validator/check.c",
        format("#define LAST %s\n%s", row->second_pass,
               CHECKER(READ "if (got != a + b) return 43; if (a == 1) { put(\"score.txt\", "
                            "\"40\"); put(\"nextpass.in\", \"2 2\"); } "
                            "else { LAST } return 42;")));
    put("a.c", SUM_IN_C);
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_AT(IN_WORKSPACE(0, "grade", "sum", "a.c", "--json"), "submissions.0.score", row->score);
}

static void make_groups(void)
{
    make_package(SCORING);
    put("sum/data/secret/small/test_group.yaml", "max_score: 30\nscore_aggregation: sum\n");
    put("sum/data/secret/large/test_group.yaml", "max_score: 70\n");
}

TEST(what_secret_requires_holds_for_its_groups_in_shards_and_exports)
{
    make_groups();
    put("sum/data/secret/test_group.yaml", "require_pass: sample\n");
    put("a.c", SOLUTION("b += a == 1;"));
    IN_WORKSPACE(0, "import", "sum");
    IN_WORKSPACE(0, "export", "sum", "--out", "again");
    IN_WORKSPACE(0, "import", "again");
    EXPECT_AT(IN_WORKSPACE(1, "grade", "again", "a.c", "--json"), "submissions.0.score", "0");
    put("shard.json",
        GAUNTLET("-C", "work", "grade", "sum", "a.c", "--shard", "1/1", "--json").out);
    EXPECT_AT(GAUNTLET("merge", "shard.json", "--json"), "submissions.0.score", "0");
}

TEST(verify_holds_each_group_against_its_rule)
{
    make_groups();
    put("sum/submissions/rejected/some.c", SOLUTION("b += a > 2;"));
    put("sum/submissions/submissions.yaml", "rejected/some.c:\n  score: [10, 20]\n  secret/small: "
                                            "{score: 15}\n  secret/l*: {required: [WA]}\n");
    IN_WORKSPACE(0, "import", "sum");
    EXPECT_IN(IN_WORKSPACE(0, "verify").out, "WA 0 =  WA 15 =");
    put("work/submissions/sum/rejected/some.c", SOLUTION("b += a == 2 || a == 3;"));
    Result result = IN_WORKSPACE(1, "verify");
    EXPECT_IN(result.out, "AC 70 !  WA 0 !");
    EXPECT_IN(result.out, "must score 10 to 20, but scores 70");
    EXPECT_IN(result.out, "must score 15 in small, but scores 0");
    EXPECT_IN(result.out, "must get WA on some case of secret/large/*");
}
