/* Folders that are graded as in the legacy format, and the groups that stand in for them. */
#include "grade/results/score.h"
#include "harness/harness.h"
#include "package/icpc/plain_groups.h"

#include <math.h>

static const Strings *const CASES =
    STRINGS("sample/1", "secret/a-b/1", "secret/a/1", "secret/a/1-x", "secret/a/2", "secret/c/1");
enum { CASE_COUNT = 6 };

static Scheme scheme_for(Groups groups, Graders graders)
{
    Strings names = {0};

    strings_add_all(&names, CASES);
    return scheme_of(groups, graders, names);
}

/* A letter for each case: Accepted, Wrong, Time-out, Run-time error or Skipped. */
static void read_outcomes(const char *letters, Outcome *outcomes)
{
    static const Verdict verdicts[] = {['A'] = VERDICT_AC,
                                       ['W'] = VERDICT_WA,
                                       ['T'] = VERDICT_TLE,
                                       ['R'] = VERDICT_RE,
                                       ['S'] = VERDICT_SK};

    for (size_t i = 0; i < CASE_COUNT; i++)
        outcomes[i] = (Outcome){verdicts[(int)letters[i]], .score = letters[i] == 'A'};
}

#define GO_ON "on_reject: continue, "
#define ALWAYS "grader_flags: always_accept"

static const struct {
    const char *name, *graders, *outcomes, *verdict;
    double score;
} RESULTS[] = {
    {"a point for each case", "{accept_score: 1}", "AAAAAA", "AC", 6},
    {"no score unless it is accepted", "{" GO_ON "accept_score: 1}", "AAAAAW", "WA", 0},
    {"the worst error", "{" GO_ON "accept_score: 1}", "WTRAAA", "RE", 0},
    {"the first error", "{" GO_ON "accept_score: 1, grader_flags: first_error}", "ATAAWR", "WA", 0},
    {"1-x is judged before 1", "{accept_score: 1, " ALWAYS "}", "AAWAAA", "AC", 4},
    {"an average of averages", "{" GO_ON "accept_score: 90, " ALWAYS " avg}", "AAWWAW", "AC", 65},
    {"an average until it breaks off", "{accept_score: 90, " ALWAYS " avg ignore_sample}", "AWWAAW",
     "AC", 15},
    {"the best folder",
     "{" GO_ON "accept_score: 0, grader_flags: max accept_if_any_accepted}, "
     "{folder: secret/a, accept_score: 7}, {folder: secret/c, accept_score: 30}",
     "WAAAAW", "AC", 21},
    {"the last flag of a kind", "{accept_score: 4, grader_flags: max sum min}", "AAAAAA", "AC", 4},
    {"a score for a failure", "{" GO_ON "reject_score: 0.5, " ALWAYS "}", "WWAAAA", "AC", 5},
    {"but none for a skipped case", "{" GO_ON "reject_score: 0.5, " ALWAYS "}", "SSSSSS", "AC", 0},
    {"the sample is ignored", "{" GO_ON "accept_score: 2, grader_flags: ignore_sample}", "RAAAAA",
     "AC", 10},
};

TABLE(graded_as_by_problemtools, RESULTS)
{
    AUTO(Arena) arena = {0};
    Outcome outcomes[CASE_COUNT];
    Graders graders = {0};
    const Node *root;
    double parts = 0;
    Error err;

    EXPECT_OK(document_parse(str(format("[%s]", row->graders)), "graders", &arena, &root, &err) &&
              field_graders(root, &graders, &arena, &err));
    AUTO(Scheme) scheme = scheme_for((Groups){0}, graders);
    read_outcomes(row->outcomes, outcomes);
    assert_string_equal(verdict_code(scheme_overall_verdict(&scheme, outcomes)), row->verdict);
    EXPECT(scheme_score(&scheme, outcomes) == row->score, "it scores %g",
           scheme_score(&scheme, outcomes));
    for (size_t group = 0; group < scheme.groups.count; group++)
        parts += scheme_group_points(&scheme, group, outcomes);
    EXPECT(fabs(parts - row->score) < 1e-6, "its groups add up to %g", parts);
}

static Grader draw_grader(const char *folder, unsigned *seed)
{
    Grader grader = DEFAULT_GRADER;

    grader.folder = folder;
    grader.gives_scores = true;
    grader.combine = rand_r(seed) % 2 ? COMBINE_SUM : (Combine)(rand_r(seed) % COMBINE_COUNT);
    grader.pick = (VerdictPick)(rand_r(seed) % PICK_COUNT);
    grader.accepts_any = rand_r(seed) % 2;
    grader.ignores_sample = !*folder && rand_r(seed) % 2;
    grader.continues = rand_r(seed) % 4;
    grader.accept_score = 3 * (rand_r(seed) % 3);
    grader.reject_score = rand_r(seed) % 30 == 0;
    return grader;
}

TEST(plain_groups_score_as_their_graders_on_every_result)
{
    static const char *const folders[] = {"",         "sample",     "secret",
                                          "secret/a", "secret/a-b", "secret/c"};
    size_t found = 0;

    for (unsigned round = 0; round < 5000; round++) {
        AUTO(Imported) imported = {0};
        Grader drawn[COUNT(folders)];
        unsigned seed = round;
        for (size_t i = 0; i < COUNT(folders); i++)
            drawn[i] = draw_grader(folders[i], &seed);
        AUTO(Scheme) graded = scheme_for((Groups){0}, (Graders){drawn, COUNT(drawn), 0});
        plain_groups_find(&imported, &graded.tree, CASES);
        AUTO(Scheme) plain = scheme_for(imported.problem.groups, (Graders){0});
        found += plain.groups.count > 0;
        for (unsigned passed = 0; plain.groups.count && passed < 1U << CASE_COUNT; passed++) {
            Outcome outcomes[CASE_COUNT];
            char letters[CASE_COUNT + 1] = "";
            for (size_t i = 0; i < CASE_COUNT; i++)
                letters[i] = passed >> i & 1 ? 'A' : 'W';
            read_outcomes(letters, outcomes);
            EXPECT(scheme_score(&plain, outcomes) == scheme_score(&graded, outcomes),
                   "round %u differs on %s", round, letters);
        }
    }
    EXPECT(found > 100, "only %zu had plain groups", found);
}
