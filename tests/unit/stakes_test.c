/* What a new case can cost, and what a solution's rules say of that. */
#include "harness/harness.h"
#include "harness/lab.h"

#include "search/mutation/claims.h"

enum { A = 1, B = 2, C = 4 };

#define GROUPS(b_more, c_more)                                                          \
    "groups: [{name: a, cases: [a/*], points: 10}, {name: b, points: 20, " b_more "}, " \
    "{name: c, cases: [c/*], points: 70" c_more "}]\n"
#define APART GROUPS("cases: [b/*]", "")

static const Home HOMES[] = {{"a/", .largest = 1}, {"b/", .largest = 2}, {"c/", .largest = 3}};

/* With one case in each folder. `failed` has a bit for each, and `counted_by` is for a/. */
static Stakes open_stakes(const char *settings, uint64_t counted_by, const char *twin_of_a)
{
    GroupHome homes[3];

    for (size_t i = 0; i < COUNT(homes); i++)
        homes[i] = (GroupHome){.group = i,
                               .home = HOMES[i],
                               .counted_by = i ? 1U << i : counted_by,
                               .twin = i ? NULL : twin_of_a};
    return stakes_of(&lab_open(settings, sum)->problem, STRINGS("a/1", "b/1", "c/1"),
                     &(GroupHomes){homes, .count = COUNT(homes)}, &(Homes){0});
}

static const Outcome *failing(unsigned cases)
{
    Outcome *outcomes = arena_allocate(test_arena(), 3, sizeof *outcomes);

    for (size_t i = 0; i < 3; i++)
        outcomes[i] = cases >> i & 1 ? FAILED_OUTCOME : PASSED_OUTCOME;
    return outcomes;
}

static const struct {
    const char *name, *settings, *twin_of_a;
    unsigned counted_by, failed, held, reach_of_a;
} HOLDINGS[] = {
    {"apart", APART, NULL, A, B, A | C, A},
    {"included", GROUPS("cases: [a/*, b/*]", ""), NULL, A | B, A, C, A | B},
    {"required", GROUPS("cases: [b/*]", ", require_pass: [a/*]"), NULL, A, A, B, A | C},
    {"one of", GROUPS("cases: [b/*]", ", require_one_of: [b]"), NULL, A, B, A, A},
    {"twins", APART, "b", A, B, C, A},
};

TABLE(a_program_holds_the_groups_that_it_passes_and_scores_in, HOLDINGS)
{
    AUTO(Stakes) stakes = open_stakes(row->settings, row->counted_by, row->twin_of_a);

    assert_int_equal(stakes_held(&stakes, failing(row->failed)), row->held);
    assert_string_equal(stakes.places.items[2].home.prefix, "a/");
    assert_int_equal(stakes.places.items[2].reach, row->reach_of_a);
}

static const struct {
    const char *name, *rule;
    unsigned failed, due, forbidden;
} CLAIMS[] = {
    {"a score that it has", "score: 30", C, A | B, 0},
    {"a score that it exceeds", "score: 10", C, 0, A | B},
    {"a score that needs one group", "score: 20", C, B, A},
    {"a group's score", "score: 0, groups: [b]", 0, 0, B},
    {"cases to pass", "cases: [a/*], permitted: [AC]", C, A, 0},
    {"cases to fail", "cases: [b/*], required: [TLE]", C, 0, B},
    {"partial with all", "partial: true", 0, 0, A | B | C},
    {"partial with two", "partial: true", C, 0, 0},
    {"partial with one", "partial: true", B | C, A, 0},
};

TABLE(rules_make_groups_due_or_forbidden, CLAIMS)
{
    AUTO(Stakes) stakes =
        open_stakes(format(APART "expect: [{solutions: [p/*], %s}]", row->rule), A, NULL);
    const Outcome *outcomes = failing(row->failed);
    Claims claims = claims_of(&stakes, "p/x.c", outcomes, stakes_held(&stakes, outcomes));

    assert_int_equal(claims.due, row->due);
    assert_int_equal(claims.forbidden, row->forbidden);
}

TEST(a_new_case_takes_its_turn_in_a_group_that_stops_at_a_failure)
{
    const Problem *problem =
        &lab_open(
             "groups: [{name: a, cases: '*', points: 4, scoring: each, stop_at_failure: true}]",
             sum)
             ->problem;
    AUTO(Prospect) prospect = prospect_of(problem, STRINGS("a", "z"), STRINGS("m", "b"));
    const Outcome added[] = {FAILED_OUTCOME, PASSED_OUTCOME};

    assert_true(strings_equal(&prospect.scheme.cases, STRINGS("a", "b", "m", "z")));
    assert_true(scheme_score(&prospect.scheme, prospect_outcomes(&prospect, failing(0), added)) ==
                2);
}
