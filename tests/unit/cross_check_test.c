/* Runs in place against ordinary ones: leaks that hide a bug, leaks that feign one, and chance. */
#include "harness/harness.h"
#include "harness/lab.h"

#include "report/evidence.h"
#include "search/engine/counting.h"
#include "search/engine/failure.h"
#include "search/engine/grounds.h"
#include "search/engine/search.h"
#include "search/engine/shrink.h"
#include "search/engine/sometimes.h"

#define LIST "input: 'n; a[n]; where; 1 <= n <= 30; 0 <= a <= 1000'\nreference: r.c\n"

static int64_t calls;

static Verdict sometimes_wrong(const Numbers *input, int64_t *printed)
{
    *printed = input->count > 3 && input->items[1] % 3 == 1;
    return sum(input, printed);
}

static Verdict wrong_in_one_late_run(const Numbers *input, int64_t *printed)
{
    *printed = ++calls == 300;
    return sum(input, printed);
}

static Verdict never_the_same(const Numbers *input, int64_t *printed)
{
    *printed = ++calls;
    return sum(input, printed);
}

static Verdict never_ends(const Numbers *input, int64_t *printed)
{
    sum(input, printed);
    return VERDICT_TLE;
}

typedef struct {
    int64_t position; /* Of the finding, or 0. */
    Tally tally;
    int64_t compared;
} Hunted;

static LabProgram *program_of(LabFunction *ordinary, LabFunction *in_place)
{
    LabProgram *program = lab_program(ordinary);

    calls = 0;
    program->when_in_place = in_place;
    return program;
}

static Hunted hunt(Lab *lab, LabProgram *program, int64_t count, unsigned verdicts)
{
    Failure failure = {&lab->oracle, &program->subject, .verdicts = verdicts};
    AUTO(Stream) stream = {0};
    AUTO(Evidence) evidence = {0};
    AUTO(Search) search = {&lab->oracle,
                           lab_budget(0),
                           count,
                           .stop = failure_objective(&failure),
                           .is_local = lab->host.jobs == 1,
                           .evidence = &evidence};
    Error err;

    EXPECT_OK(stream_open(&stream, &lab->oracle, 1, &err));
    PUSH(&search.lanes, (Lane){stream_source(&stream), .share = 1});
    EXPECT_OK(search_run(&search, &err));
    assert_int_equal(lab->host.haste, HASTE_FORKED);
    assert_null(search.finding.run.in_place);
    assert_false(search.finding.solved.is_quick);
    return (Hunted){search.has_finding ? search.finding.position : 0, evidence.tally,
                    evidence.compared};
}

TEST(checks_are_dense_at_first_and_then_cost_three_percent)
{
    Lab *lab = lab_open(LIST, sum);
    Shortcut *shortcut = shortcuts_find(lab->host.shortcuts, "a", "a");
    Sampler sampler = {0};
    int64_t early = 0, all = 0;

    for (int run = 0; run < 1000000; run++) {
        bool picks = sampler_picks(&sampler, shortcut, 15);
        shortcut->credit -= picks * 400;
        early += picks && run < 100;
        all += picks;
    }
    assert_in_range(early, 12, 25);
    assert_in_range(all * 400, 20 * 1000000 / 100 * 3, 20 * 1000000 / 1000 * 31);
}

TEST(a_sound_short_cut_stays_open)
{
    Lab *lab = lab_open(LIST, sum);

    lab->reference_in_place = program_of(sum, sum);
    assert_int_equal(hunt(lab, program_of(sum, sum), 500, ANY_FAILURE).position, 0);
    assert_in_range(lab->host.shortcuts->checked, 20, 30);
    assert_true(shortcut_is_open(&lab->host.shortcuts->items[0]));
    assert_true(shortcut_is_open(&lab->host.shortcuts->items[1]));
}

TEST(a_leak_that_hides_a_bug_changes_no_finding)
{
    Lab *lab = lab_open(LIST, sum);
    Hunted plain = hunt(lab, program_of(sometimes_wrong, NULL), 20000, ANY_FAILURE);

    assert_true(plain.position > 0);
    for (int jobs = 1; jobs <= 2; jobs++)
        for (int in_reference = 0; in_reference <= 1; in_reference++) {
            lab = lab_open(LIST, sum);
            lab->host.jobs = jobs;
            lab->reference_in_place = in_reference ? program_of(sum, sometimes_wrong) : NULL;
            Hunted result = hunt(lab, program_of(sometimes_wrong, in_reference ? NULL : sum), 20000,
                                 ANY_FAILURE);
            assert_int_equal(lab->host.shortcuts->differed, 1);
            assert_int_equal(result.position, plain.position);
            assert_int_equal(result.tally.tried, plain.tally.tried);
            assert_int_equal(result.compared, plain.compared);
        }
}

TEST(a_finding_that_is_not_confirmed_closes_the_short_cut_and_the_search_starts_again)
{
    Lab *lab = lab_open(LIST, sum);
    LabProgram *program = program_of(sum, NULL);
    Hunted plain = hunt(lab, program, 600, ANY_FAILURE);

    for (int in_reference = 0; in_reference <= 1; in_reference++) {
        lab = lab_open(LIST, sum);
        lab->reference_in_place = in_reference ? program_of(sum, wrong_in_one_late_run) : NULL;
        program = program_of(sum, in_reference ? NULL : wrong_in_one_late_run);
        Hunted result = hunt(lab, program, 600, ANY_FAILURE);
        assert_int_equal(result.position, 0);
        assert_int_equal(lab->host.shortcuts->items[0].state, SHORTCUT_DIFFERED);
        assert_int_equal(calls, 300);
        assert_int_equal(result.tally.tried, 600);
        assert_int_equal(result.compared, plain.compared);
        assert_true(program->runs >= 300 + plain.compared);
    }
}

static Verdict wrong_near_the_end(const Numbers *input, int64_t *printed)
{
    *printed = ++calls == 500;
    return sum(input, printed);
}

/* The leak shows when much has been counted through, and no time is left to count again. */
TEST(inputs_from_before_a_difference_are_not_covered)
{
    Lab *lab = lab_open("input: 'n; where; 1 <= n <= 600'\nreference: r.c\n", sum);
    LabProgram *program = program_of(sum, wrong_near_the_end);
    Failure failure = {&lab->oracle, &program->subject, .verdicts = ANY_FAILURE};
    AUTO(Stream) stream = {0};
    AUTO(Evidence) evidence = {0};
    AUTO(Search) search = {&lab->oracle, lab_budget(520 * MILLISECOND),
                           .stop = failure_objective(&failure), .is_local = true,
                           .evidence = &evidence};
    AUTO(Counting) counting = {&search, .stream = &stream};
    Error err;

    EXPECT_OK(stream_open(&stream, &lab->oracle, 1, &err));
    PUSH(&search.lanes, (Lane){stream_source(&stream), .share = 1});
    counting_join(&counting, 8);
    EXPECT_OK(search_run(&search, &err));
    counting_report(&counting);
    assert_int_equal(lab->host.shortcuts->differed, 1);
    assert_int_equal(evidence.tally.counted, 0);
    assert_int_equal(evidence.covered.count, 0);
}

static Verdict wrong_in_one_run_of_200(const Numbers *input, int64_t *printed)
{
    *printed = ++calls % 200 == 0;
    return sum(input, printed);
}

static Verdict crashes_in_one_run_of_200(const Numbers *input, int64_t *printed)
{
    return ++calls % 200 ? sum(input, printed) : VERDICT_RE;
}

static Verdict slow_in_one_run(const Numbers *input, int64_t *printed)
{
    return ++calls == 20 ? VERDICT_TLE : sum(input, printed);
}

static const struct {
    const char *name;
    LabFunction *ordinary, *forked, *in_place;
    bool is_found, is_doubted, is_covered, varies;
} UNSTEADY[] = {
    {"steady", sum, NULL, sum, .is_covered = true},
    {"often wrong", wrong_in_one_run_of_200, .is_found = true},
    {"often crashing", crashes_in_one_run_of_200, .is_found = true},
    {"often wrong in place", wrong_in_one_run_of_200, NULL, wrong_in_one_run_of_200,
     .is_found = true, .varies = true},
    {"wrong once", sum, wrong_in_one_late_run, .is_doubted = true},
    {"wrong once in place", sum, NULL, wrong_in_one_late_run, .is_doubted = true},
    {"slow once", sum, slow_in_one_run, .is_covered = true},
    {"seen to vary", sum, NULL, sum, .varies = true},
};

TABLE(a_failure_that_is_not_confirmed_is_never_dropped, UNSTEADY)
{
    Lab *lab = lab_open("input: 'n; where; 1 <= n <= 600'\nreference: r.c\n", sum);
    LabProgram *program = program_of(row->ordinary, row->in_place);
    Shortcut *shortcut = shortcuts_find(lab->host.shortcuts, program->name, program->name);
    Failure failure = {&lab->oracle, &program->subject, .verdicts = ANY_FAILURE};
    Sometimes sometimes = {.failure = &failure};
    AUTO(Stream) stream = {0};
    AUTO(Evidence) evidence = {0};
    AUTO(Search) search = {
        &lab->oracle,     lab_budget(60 * SECOND), 4000, .stop = sometimes_objective(&sometimes),
        .is_local = true, .evidence = &evidence};
    AUTO(Counting) counting = {&search, .stream = &stream};
    AUTO(Strings) doubts = {0};
    Error err;

    sometimes.search = &search;
    program->when_forked = row->forked;
    if (row->varies && !row->is_found)
        shortcut->state = SHORTCUT_VARIES;
    EXPECT_OK(stream_open(&stream, &lab->oracle, 1, &err));
    PUSH(&search.lanes, (Lane){stream_source(&stream), .share = 1});
    counting_join(&counting, 8);
    EXPECT_OK(search_run(&search, &err));
    assert_int_equal(search.has_finding, row->is_found);
    assert_int_equal(search.finding.run.is_intermittent, row->is_found);
    assert_int_equal(shortcut->state == SHORTCUT_VARIES, row->varies);
    if (row->is_found)
        return;
    counting_report(&counting);
    grounds_list_doubts(&evidence, &lab->oracle, &doubts);
    assert_int_equal(str_contains(str(doubts.items[0]), "failed once"), row->is_doubted);
    assert_int_equal(evidence.covered.count, row->is_covered);
    assert_int_equal(evidence.all_inputs, row->is_covered ? 600 : 0);
    assert_true(evidence.tally.ran < evidence.tally.tried);
}

TEST(a_program_with_several_builds_is_named_once)
{
    Lab *lab = lab_open(LIST, sum);

    shortcuts_find(lab->host.shortcuts, "plain", "a.c")->state = SHORTCUT_DIFFERED;
    shortcuts_find(lab->host.shortcuts, "coverage", "a.c")->state = SHORTCUT_VARIES;
    json_t *evidence = evidence_json(&(Evidence){0}, &lab->oracle);
    AUTO(Text) list = json_dumps(json_object_get(evidence, "not_in_place"), 0);
    json_decref(evidence);
    assert_string_equal(list, "[{\"program\": \"a.c\", \"reason\": \"varies\"}]");
}

TEST(there_are_never_more_answers_than_inputs)
{
    AUTO(Evidence) evidence = {.compared = 5, .different_answers = 6};

    evidence_settle(&evidence);
    assert_int_equal(evidence.different_answers, 5);
}

TEST(a_cut_off_input_is_not_laid_to_the_program)
{
    AUTO(Strings) doubts = {0};

    grounds_list_doubts(&(Evidence){.was_cut_off = true}, &lab_open(LIST, sum)->oracle, &doubts);
    EXPECT_IN(doubts.items[0], "validated");
    EXPECT_NOT_IN(doubts.items[0], "the program");
}

TEST(a_program_that_varies_by_itself_costs_no_evidence)
{
    Lab *lab = lab_open(LIST, sum);
    LabProgram *program = program_of(never_the_same, never_the_same);
    Hunted result = hunt(lab, program, 100, VERDICT_BIT(VERDICT_RE));

    assert_int_equal(lab->host.shortcuts->items[0].state, SHORTCUT_VARIES);
    assert_int_equal(lab->host.shortcuts->differed, 0);
    assert_int_equal(program->runs, result.compared);
}

TEST(an_ordinary_run_that_times_out_says_nothing)
{
    Lab *lab = lab_open(LIST, sum);

    hunt(lab, program_of(never_ends, sum), 50, ANY_FAILURE);
    assert_int_equal(lab->host.shortcuts->checked, 0);
    assert_true(shortcut_is_open(&lab->host.shortcuts->items[0]));
}

TEST(shrinking_ends_where_it_would_without_a_leak)
{
    LabFunction *in_place[] = {NULL, sum, always_wrong};

    for (size_t i = 0; i < COUNT(in_place); i++) {
        Lab *lab = lab_open(LIST, sum);
        LabProgram *program = program_of(sometimes_wrong, in_place[i]);
        AUTO(Evaluation) input = lab_input("6\n7 5 900 4 3 2\n");
        Error err;
        EXPECT_OK(subject_try(&program->subject, RUN_ORDINARY, &input, &err));
        EXPECT_OK(shrink_failure(&lab->oracle, &program->subject, lab_budget(0), false, &input,
                                 NULL, &err));
        assert_string_equal(buf_text(&input.item.input.head), "3\n1 0 0\n");
    }
}

TEST(outside_a_search_nothing_runs_in_place)
{
    Lab *lab = lab_open(LIST, sum);
    LabProgram *program = program_of(sum, always_wrong);
    Error err;

    lab->reference_in_place = program_of(sum, never_the_same);
    AUTO(Evaluation) input = lab_input("2\n3 4\n");
    EXPECT_OK(subject_try(&program->subject, RUN_QUICK, &input, &err));
    assert_string_equal(buf_text(&input.item.answer.head), "7\n");
    assert_int_equal(evaluation_verdict(&input), VERDICT_AC);
}
