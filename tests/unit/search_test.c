/* The search, its budget, its evidence, and what may be stored. */
#include "harness/harness.h"
#include "harness/lab.h"

#include "base/interrupt.h"
#include "search/engine/climb.h"
#include "search/engine/failure.h"
#include "search/engine/filed.h"
#include "search/engine/grounds.h"
#include "search/engine/jury.h"

#define LIST "input: 'n; a[n]; where; 1 <= n <= 300; 0 <= a <= 1000'\nreference: r.c\n"

static Verdict wrong_on_long_lists(const Numbers *input, int64_t *printed)
{
    *printed = input->count > 40 && input->items[1] % 7 == 3;
    return sum(input, printed);
}

static Verdict zero(const Numbers *input, int64_t *printed)
{
    (void)input;
    *printed = 0;
    return VERDICT_AC;
}

static Verdict too_slow_beyond_ten(const Numbers *input, int64_t *printed)
{
    return input->items[0] > 10 ? VERDICT_TLE : sum(input, printed);
}

static Verdict never_ends(const Numbers *input, int64_t *printed)
{
    sum(input, printed);
    return VERDICT_TLE;
}

static Verdict crashes_beyond_ten(const Numbers *input, int64_t *printed)
{
    return input->items[0] > 10 ? VERDICT_RE : sum(input, printed);
}

/* A search of the stream for a failure. */
typedef struct {
    LabProgram *program;
    Failure failure;
    Stream stream;
    Evidence evidence;
    Search search;
} Hunt;

static void hunt_free(Hunt *hunt)
{
    search_free(&hunt->search);
    evidence_free(&hunt->evidence);
    stream_close(&hunt->stream);
}
DEFINE_AUTO(Hunt, hunt_free)

static void hunt_open(Hunt *hunt, Lab *lab, LabFunction *function, int64_t seed, int64_t count)
{
    Error err;

    hunt->program = lab_program(function);
    hunt->failure = (Failure){&lab->oracle, &hunt->program->subject, .verdicts = ANY_FAILURE};
    hunt->search = (Search){&lab->oracle,
                            lab_budget(0),
                            count,
                            .stop = failure_objective(&hunt->failure),
                            .is_local = lab->host.jobs == 1,
                            .evidence = &hunt->evidence};
    EXPECT_OK(stream_open(&hunt->stream, &lab->oracle, seed, &err));
    PUSH(&hunt->search.lanes, (Lane){stream_source(&hunt->stream), .share = 1});
}

static void hunt_run(Hunt *hunt)
{
    Error err;

    EXPECT_OK(search_run(&hunt->search, &err));
}

TEST(the_finding_and_its_evidence_do_not_depend_on_the_workers)
{
    for (int seed = 0; seed < 8; seed++) {
        Lab *lab = lab_open(LIST, sum);
        AUTO(Hunt) alone = {0};
        AUTO(Hunt) many = {0};
        hunt_open(&alone, lab, wrong_on_long_lists, seed, 5000);
        hunt_run(&alone);
        lab->host.jobs = 2 + seed % 4;
        hunt_open(&many, lab, wrong_on_long_lists, seed, 5000);
        hunt_run(&many);
        assert_true(alone.search.has_finding && many.search.has_finding);
        assert_true(alone.search.finding.run.is_ordinary);
        assert_int_equal(alone.search.finding.position, many.search.finding.position);
        assert_int_equal(alone.evidence.tally.tried, alone.search.finding.position);
        assert_int_equal(many.evidence.tally.tried, alone.search.finding.position);
        assert_int_equal(alone.evidence.compared, many.evidence.compared);
        assert_string_equal(buf_text(&alone.search.finding.item.input.head),
                            buf_text(&many.search.finding.item.input.head));
    }
}

TEST(a_failure_of_the_quick_run_alone_is_no_finding)
{
    AUTO(Hunt) hunt = {0};

    hunt_open(&hunt, lab_open(LIST, sum), sum, 1, 50);
    hunt.program->when_forked = always_wrong;
    hunt_run(&hunt);
    assert_false(hunt.search.has_finding);
    assert_int_equal(hunt.program->runs, 2 * hunt.evidence.compared);
}

TEST(a_reference_that_fails_is_an_error_that_keeps_its_input)
{
    AUTO(Hunt) hunt = {0};
    Error err;

    hunt_open(&hunt, lab_open(LIST, crashes_beyond_ten), sum, 1, 500);
    assert_false(search_run(&hunt.search, &err));
    EXPECT_IN(err.message, "the lab's reference failed");
    assert_int_equal(hunt.search.finding.standing, INPUT_BREAKS_REFERENCE);
    assert_true(strtol(buf_text(&hunt.search.finding.item.input.head), NULL, 10) > 10);
}

static bool only_short_lists(const Numbers *input, const CaseSettings *settings)
{
    (void)settings;
    return input->items[0] <= 3;
}

static bool nothing(const Numbers *input, const CaseSettings *settings)
{
    return !input || !settings;
}

static const struct {
    const char *name, *settings;
    LabFunction *reference, *program;
    typeof(nothing) *validator;
    const char *error, *said;
} GROUNDS[] = {
    {"all is well", LIST, sum, sum, NULL, NULL, ""},
    {"one answer", LIST, zero, zero, NULL, NULL, "every answer was 0"},
    {"no reference", LIST, NULL, sum, NULL, NULL, "there is no reference"},
    {"a slow reference", LIST, too_slow_beyond_ten, sum, NULL, NULL,
     "n never passed 10, and may reach 300; "},
    {"a starving validator", LIST, sum, sum, only_short_lists, NULL,
     "n never passed 3, and may reach 300; the validators rejected every input of over "},
    {"nothing is valid", LIST, sum, sum, nothing, "the validators reject all", NULL},
    {"nothing is solved", LIST, never_ends, sum, NULL, "too slow for every input", NULL},
    {"one input", "input: 'n; where; 5 <= n <= 5'", sum, sum, NULL, "allows only one input", NULL},
};

TABLE(no_failure_says_what_it_rests_on, GROUNDS)
{
    Lab *lab = lab_open(row->settings, row->reference);
    AUTO(Hunt) hunt = {0};
    AUTO(Strings) said = {0};
    Error err;

    lab->validator = row->validator;
    /* One that cannot succeed must end by itself. */
    hunt_open(&hunt, lab, row->program, 1, row->error && row->reference == sum ? 0 : 600);
    hunt_run(&hunt);
    bool has_grounds =
        grounds_require_variety(&hunt.evidence, &lab->problem, &err) &&
        grounds_require_comparisons(&hunt.evidence, &lab->oracle, &(Program){0}, &err);
    assert_int_equal(has_grounds, !row->error);
    if (row->error) {
        EXPECT_IN(err.message, row->error);
        assert_int_equal(err.kind, ERROR_USAGE);
        return;
    }
    grounds_list_gaps(&hunt.evidence, &lab->problem, &said);
    grounds_list_doubts(&hunt.evidence, &lab->oracle, &said);
    AUTO(Text) all = strings_join(&said, "; ");
    EXPECT(*row->said ? text_starts_with(all, row->said) : !*all, "%s", all);
}

TEST(an_input_and_an_answer_count_once)
{
    AUTO(Hunt) hunt = {0};

    hunt_open(&hunt, lab_open("input: 'n; a[n]; where; 2 <= n <= 2; 0 <= a <= 2'", sum), sum, 1,
              900);
    hunt_run(&hunt);
    assert_int_equal(hunt.evidence.tally.tried, 900);
    assert_int_equal(hunt.evidence.compared, 9);
    assert_int_equal(hunt.evidence.different_answers, 5);
    assert_int_equal(hunt.evidence.tally.largest_judged, strlen("2\n0 0\n"));
}

TEST(no_run_starts_after_the_time_is_up)
{
    for (int64_t time = 7 * MILLISECOND; time < 3 * SECOND; time *= 3) {
        Lab *lab = lab_open(LIST, sum);
        AUTO(Hunt) hunt = {0};
        hunt_open(&hunt, lab, sum, 1, 0);
        lab->run_time = 5 * MILLISECOND;
        hunt.search.budget = lab_budget(time);
        hunt_run(&hunt);
        assert_in_range(hunt.evidence.time, time, time + lab->run_time);
    }
}

TEST(a_part_of_a_budget_lies_within_it)
{
    KitRandom random;

    kit_seed(&random, 1, 0);
    for (int i = 0; i < 1000; i++) {
        Budget whole = lab_budget(kit_log_between(&random, 1, 100 * SECOND));
        const Budget parts[] = {budget_part(whole, kit_log_between(&random, 0, 100 * SECOND)),
                                budget_share(whole, kit_between(&random, 0, 100) / 100.0),
                                budget_less(whole, kit_log_between(&random, 0, SECOND))};
        for (size_t j = 0; j < COUNT(parts); j++)
            assert_true(parts[j].end <= whole.end && parts[j].end <= parts[j].cutoff &&
                        parts[j].cutoff <= whole.cutoff);
        assert_true(budget_for_wrapping_up(whole).end < whole.cutoff);
    }
    assert_true(budget_is_endless(budget_less(budget_share(lab_budget(0), 0.5), SECOND)));
    assert_int_equal(budget_left(budget_part(lab_budget(0), SECOND)), SECOND);
}

TEST(a_cutoff_ends_a_wait_and_only_its_own)
{
    int64_t outer = budget_enforce(budget_of(3600 * SECOND));
    int64_t inner = budget_enforce(budget_less(budget_of(MILLISECOND), OVERTIME));
    Error err;

    assert_false(interrupt_poll(NULL, 0, -1, &err));
    assert_true(budget_lift(inner));
    assert_true(interrupt_poll(NULL, 0, 0, &err));
    assert_false(budget_lift(outer));
}

/* A lane of the numbers from its start, which ends after so many. */
typedef struct {
    int64_t start, most, made, first_seen_at;
} Counter;

static int64_t made_by_all;

static bool count_up(void *context, int64_t index, Evaluation *made, Error *err)
{
    Counter *counter = context;

    (void)err;
    if (index >= counter->most)
        return true;
    counter->first_seen_at = counter->made++ ? counter->first_seen_at : made_by_all;
    made_by_all++;
    evaluation_derive(made, made, str(format("1\n%d\n", (int)(counter->start + index % 100))));
    return true;
}

static const struct {
    const char *name;
    int64_t count, time, second_has, first_gets, second_gets, slack;
} SHARES[] = {{"a count", 800, 0, INT64_MAX, 600, 200, 0},
              {"a count that a lane cannot fill", 800, 0, 50, 750, 50, 0},
              {"a time", 0, 4 * SECOND, INT64_MAX, 3000, 1000, 50}};

TABLE(lanes_get_their_shares, SHARES)
{
    Lab *lab = lab_open(LIST, sum);
    Counter first = {0, .most = INT64_MAX}, second = {500, .most = row->second_has};
    AUTO(Hunt) hunt = {0};

    made_by_all = 0;
    hunt_open(&hunt, lab, sum, 1, row->count);
    hunt.search.budget = lab_budget(row->time);
    hunt.search.lanes.items[0] = (Lane){{count_up, &first}, .share = 3};
    PUSH(&hunt.search.lanes, (Lane){{count_up, &second}, 1, .head_start = 100});
    hunt_run(&hunt);
    assert_in_range(first.made, row->first_gets - row->slack, row->first_gets + row->slack);
    assert_in_range(second.made, row->second_gets - row->slack, row->second_gets + row->slack);
    assert_true(second.first_seen_at >= 100);
    assert_int_equal(hunt.evidence.tally.guided, second.made);
}

static bool score_sum(void *context, Evaluation *evaluation, Score *score, Error *err)
{
    if (!oracle_solve(context, evaluation, err))
        return false;
    *score = strtoll(buf_text(&evaluation->item.answer.head), NULL, 10);
    return true;
}

static bool start_low(void *context, int64_t index, Evaluation *start, Error *err)
{
    (void)context;
    (void)err;
    if (!index)
        evaluation_derive(start, start, str("1\n0\n"));
    return true;
}

static bool has_no_thousand(const Numbers *input, const CaseSettings *settings)
{
    bool has_one = false;

    (void)settings;
    FOR_EACH (value, input)
        has_one |= *value == 1000;
    return !has_one;
}

TEST(a_climb_reaches_its_goal_by_valid_inputs_and_ends_there)
{
    Lab *lab = lab_open("input: 'n; a[n]; where; 1 <= n <= 6; 0 <= a <= 1000'", sum);
    const Objective height = {score_sum, .context = &lab->oracle};
    AUTO(Search) search = {&lab->oracle, lab_budget(0), 100000, .goals_sought = 1,
                           .is_local = true};
    Climb climb = {&search, {start_low, NULL}, height, 50, .seed = 1};
    Error err;

    lab->validator = has_no_thousand;
    PUSH(&search.lanes, climb_lane(&climb, 1, 0));
    PUSH(&search.goals, (Goal){height, .enough = 6 * 999});
    EXPECT_OK(search_run(&search, &err));
    assert_string_equal(buf_text(&search.goals.items[0].best.item.input.head),
                        "6\n999 999 999 999 999 999\n");
    assert_true(search.lanes.items[0].made < search.count);
    climb_free(&climb);
}

#define SUBTASKS "validator: v.c\noverrides: [{cases: [small*], validator_args: ['3']}]\n"
#define SCORED \
    "groups: [{name: a, cases: [small*], points: 1}, {name: b, cases: [wide*], points: 2}]\n"

static const struct {
    const char *name, *settings, *cases, *homes;
} HOMES[] = {
    {"no overrides", "{}", "a/1 b/1", "()"},
    {"the top has cases of its own kind", SUBTASKS, "small/1 wide/1", "()"},
    {"groups that no validator tells apart", SCORED, "small/1 wide/1", "()"},
    {"scored folders", SUBTASKS SCORED, "sample-1 small/1 wide/1", "(wide/)(small/)"},
    {"scored names", SUBTASKS SCORED, "small-1 wide-one-1", "(wide-)(small-)"},
    {"a folder that adds up its cases",
     "validator: v.c\noverrides: [{cases: [secret/small/*], validator_args: ['3']}]\ngraders: "
     "[{folder: "
     "secret/small, grader_flags: min, accept_score: 5}, {folder: secret/wide, grader_flags: sum, "
     "accept_score: 5}]",
     "secret/small/1 secret/wide/1", "(secret/small/)"},
    {"a group where each case earns points",
     SUBTASKS "groups: [{name: a, cases: [small*], points: 1}, {name: b, cases: [wide*], points: "
              "2, scoring: each}]",
     "small/1 wide/1", "(small/)"},
    {"a group without points",
     SUBTASKS
     "groups: [{name: a, cases: [small*], points: 1}, {name: b, cases: [wide*], points: 0}]",
     "small/1 wide/1", "(small/)"},
    {"a narrow group lists the new names",
     SUBTASKS "groups: [{name: a, cases: [small*, harden-*], points: 1}, {name: b, cases: [wide*], "
              "points: 2}]",
     "small/1 wide/1", "(wide/)(small/)"},
    {"every case has an override", SUBTASKS, "sample-1 small/1", "(small/)"},
};

TABLE(a_new_case_joins_a_group_only_where_it_must, HOMES)
{
    Lab *lab = lab_open(row->settings, sum);
    AUTO(CaseSet) cases = {0};
    AUTO(Homes) homes = {0};
    const char *found = "";
    Error err;

    for (Str rest = str(row->cases), name; str_token(&rest, &name);) {
        put(format("cases/%.*s.in", STR_ARGS(name)), name.data[0] == 'w' ? "1\n1000\n" : "1\n1\n");
        put(format("cases/%.*s.ans", STR_ARGS(name)), "1\n");
    }
    EXPECT_OK(cases_open(&cases, "cases", CASES_READ, &SILENT_OBSERVER, &err));
    homes_find(&homes, &lab->problem, &cases, ORIGIN_HARDEN);
    FOR_EACH (home, &homes)
        found = format("%s(%s)", found, home->prefix);
    assert_string_equal(found, row->homes);
}

/* With an argument it allows only short lists, and without one only long ones. */
static bool by_subtask(const Numbers *input, const CaseSettings *settings)
{
    return settings->validator_arguments.count ? input->items[0] <= 3 : input->items[0] >= 11;
}

#define ELEVEN "11\n1 1 1 1 1 1 1 1 1 1 1\n"

static const struct {
    const char *name, *input, *expect;
    LabFunction *reference, *accepted;
    const char *home, *obstacle;
} CERTIFICATES[] = {
    {"the first home", ELEVEN, "", sum, sum, "wide/", NULL},
    {"a later home", "1\n5\n", "", sum, sum, "small/", NULL},
    {"no home", "4\n1 1 1 1\n", "", sum, sum, NULL, "would be invalid"},
    {"not of the description", "1\n-5\n", "", sum, sum, NULL, "would be invalid"},
    {"the reference fails", ELEVEN, "", crashes_beyond_ten, sum, NULL, "reference failed"},
    {"another answer", "1\n5\n", "", sum, always_wrong, NULL, "accepted/b.c gets WA"},
    {"a time-out", ELEVEN, "", sum, too_slow_beyond_ten, NULL, "accepted/b.c gets TLE"},
    {"a time-out that is allowed", ELEVEN,
     "expect: [{solutions: [accepted/b*], permitted: [AC, TLE]}]", sum, too_slow_beyond_ten,
     "wide/", NULL},
};

TABLE(a_case_is_stored_only_if_everybody_agrees, CERTIFICATES)
{
    Lab *lab = lab_open(format(LIST SUBTASKS "%s", row->expect), row->reference);
    Juror jurors[] = {{"accepted/a.c", lab_program(sum)->subject},
                      {"accepted/b.c", lab_program(row->accepted)->subject}};
    Jury jury = {&lab->oracle, .jurors = {jurors, COUNT(jurors), 0}};
    AUTO(Evaluation) input = {0};
    AUTO(Certificate) certificate = {0};
    Error err;

    lab->validator = by_subtask;
    PUSH(&lab->oracle.homes, (Home){.prefix = text_copy("wide/")});
    PUSH(&lab->oracle.homes,
         (Home){text_copy("small/"), .settings = problem_case_settings(&lab->problem, "small/1")});
    evaluation_derive(&input, &input, str(row->input));
    EXPECT_OK(jury_certify(&jury, &input, &certificate, &err));
    assert_int_equal(certificate.home != NULL, row->home != NULL);
    if (certificate.home)
        assert_string_equal(certificate.home->prefix, row->home);
    else
        EXPECT_IN(certificate.obstacle, row->obstacle);
}

static const struct {
    const char *name, *rule;
    Verdict verdict;
} FILINGS[] = {
    {"wrong_answer/a.c", "", VERDICT_WA},
    {"other/a.c", "", VERDICT_NONE},
    {"other/b.c", "{solutions: [other/*], permitted: [AC]}", VERDICT_AC},
    {"other/c.c", "{solutions: [other/*], permitted: [AC, TLE], required: [TLE]}", VERDICT_TLE},
    {"other/d.c", "{solutions: [other/*], partial: true}", VERDICT_WA},
    {"accepted/a.py", "{solutions: [accepted/*], permitted: [AC, TLE]}", VERDICT_AC},
    {"time_limit_exceeded/a.c", "{solutions: ['time*'], permitted: [AC, TLE]}", VERDICT_NONE},
};

TABLE(a_solution_is_filed_by_its_rule_or_its_folder, FILINGS)
{
    assert_int_equal(
        filed_verdict(&lab_open(format("expect: [%s]", row->rule), sum)->problem, row->name),
        row->verdict);
}

TEST(a_partial_solution_that_fails_only_a_sample_gets_away)
{
    const Problem *problem =
        &lab_open(SCORED "expect: [{solutions: [p/*], partial: true}]", sum)->problem;
    const Outcome passes = {VERDICT_AC, .score = 1}, fails = {VERDICT_WA, .score = 0};
    Strings names = {0};

    strings_add_all(&names, STRINGS("sample-1", "small/1", "wide/1"));
    AUTO(Scheme) scheme = scheme_of(problem->groups, problem->graders, names);
    assert_true(filed_gets_away(problem, "p/a.c", &scheme, (Outcome[]){fails, passes, passes}));
    assert_false(filed_gets_away(problem, "p/a.c", &scheme, (Outcome[]){passes, passes, fails}));
    assert_false(
        filed_gets_away(problem, "wrong_answer/a.c", &scheme, (Outcome[]){fails, passes, passes}));
}

static const struct {
    const char *name;
    bool gets_away;
} GRADER_FLAGS[] = {
    {"accept_if_any_accepted", true}, {"always_accept", false}, {"worst_error", false}};

TABLE(failing_one_subtask_is_enough_unless_failing_all_would_change_the_verdict, GRADER_FLAGS)
{
    const Problem *problem = &lab_open(format("graders: [{folder: secret, on_reject: continue, "
                                              "grader_flags: %s sum, accept_score: 1}]\n"
                                              "expect: [{solutions: [w/*], overall: [WA]}]",
                                              row->name),
                                       sum)
                                  ->problem;
    const Outcome outcomes[] = {{VERDICT_AC, .score = 1}, {VERDICT_WA, .score = 0}};
    Strings names = {0};

    strings_add_all(&names, STRINGS("secret/a/1", "secret/b/1"));
    AUTO(Scheme) scheme = scheme_of(problem->groups, problem->graders, names);
    assert_int_equal(filed_gets_away(problem, "w/a.c", &scheme, outcomes), row->gets_away);
}

TEST(counts_of_millions_are_near_and_never_too_high)
{
    Distinct *distinct = distinct_new();

    for (int64_t count = 1; count <= 3000000; count++) {
        distinct_add(distinct, 1, (uint64_t)count / 2);
        int64_t counted = distinct_add(distinct, 0, (uint64_t)count);
        if (counted > count || counted < (count <= 10000 ? count : count - count / 12))
            fail_msg("%ld were counted as %ld", (long)count, (long)counted);
    }
    assert_in_range(distinct_add(distinct, 1, 0), 1380000, 1500001);
    free(distinct);
}
