/* A panel of solutions: its sides, its turns and its shrinking. */
#include "harness/harness.h"
#include "harness/lab.h"

#include "search/engine/panel.h"
#include "search/engine/panel_explain.h"
#include "search/engine/search.h"

#define LIST "input: 'n; a[n]; where; 1 <= n <= 300; 0 <= a <= 1000000'\n"

static bool has(const Numbers *input, int64_t value)
{
    for (size_t i = 1; i < input->count; i++)
        if (input->items[i] == value)
            return true;
    return false;
}

static Verdict wrong_on_five(const Numbers *input, int64_t *printed)
{
    *printed = has(input, 5);
    return sum(input, printed);
}

static Verdict crashes_beyond_ten(const Numbers *input, int64_t *printed)
{
    return input->items[0] > 10 ? VERDICT_RE : sum(input, printed);
}

static Verdict exponential(const Numbers *input, int64_t *printed)
{
    return input->items[0] > 10 ? VERDICT_TLE : sum(input, printed);
}

static Verdict counts_up(const Numbers *input, int64_t *printed)
{
    sum(input, printed);
    return *printed > 5000 ? VERDICT_TLE : VERDICT_AC;
}

static Verdict loops_on_a_leading_four(const Numbers *input, int64_t *printed)
{
    return input->items[0] == 4 && input->items[1] <= 1000 ? VERDICT_TLE : sum(input, printed);
}

static Verdict wrong_each_third_time(const Numbers *input, int64_t *printed)
{
    static int calls;

    *printed = calls++ % 3 == 0;
    return sum(input, printed);
}

static Lab *lab;

static void seat(Panel *panel, LabFunction *const *functions)
{
    lab = lab_open(LIST, NULL);
    *panel = (Panel){.oracle = &lab->oracle};
    for (int i = 0; functions[i]; i++) {
        Subject subject = lab_program(functions[i])->subject;
        subject.limits = lab->problem.limits;
        panel_add(panel, format("%c", 'a' + i), subject);
    }
}
#define SEAT(panel, ...) seat(panel, (LabFunction *[]){__VA_ARGS__, NULL})

/* "a c | b:RE" */
static const char *sides_of(const Split *split)
{
    AUTO(Buf) text = {0};

    FOR_EACH (side, &split->sides) {
        AUTO(Text) files = strings_join(&side->files, " ");
        buf_printf(&text, "%s%s", text.length ? " | " : "", files);
        if (side->verdict != VERDICT_AC)
            buf_printf(&text, ":%s", verdict_code(side->verdict));
    }
    return format("%s", buf_text(&text));
}

/* The shrunk input; NULL if the search finds no split. */
static const char *find_split(Panel *panel, int64_t seed, int64_t count, Split *split)
{
    AUTO(Stream) stream = {0};
    AUTO(Search) search = {&lab->oracle, lab_budget(0), count, .stop = panel_objective(panel),
                           .is_local = true};
    Error err;

    PUSH(&search.lanes, (Lane){stream_source(&stream), .share = 1});
    EXPECT_OK(stream_open(&stream, &lab->oracle, seed, &err) && search_run(&search, &err));
    if (!search.has_finding)
        return NULL;
    EXPECT_OK(panel_explain(panel, lab_budget(0), true, &search.finding, split, NULL, &err));
    return format("%s", buf_text(&search.finding.item.input.head));
}

TEST(a_split_is_shrunk_and_the_largest_side_comes_first)
{
    AUTO(Panel) panel = {0};
    AUTO(Split) split = {0};

    SEAT(&panel, wrong_on_five, sum, sum);
    assert_string_equal(find_split(&panel, 1, 2000, &split), "1\n5\n");
    assert_string_equal(sides_of(&split), "b c | a");
    assert_string_equal(buf_text(&split.sides.items[1].output.head), "6\n");
    assert_int_equal(split.kind, SPLIT_OUTPUTS);
    assert_false(split_is_tie(&split));
}

TEST(only_two_members_shrink)
{
    AUTO(Panel) panel = {0};
    AUTO(Split) split = {0};
    int busy = 0;

    SEAT(&panel, sum, sum, always_wrong, always_wrong);
    assert_non_null(find_split(&panel, 1, 1, &split));
    assert_string_equal(sides_of(&split), "a b | c d");
    assert_true(split_is_tie(&split));
    FOR_EACH (member, &panel.members)
        busy += ((LabProgram *)member->subject.context)->runs > 4;
    assert_true(busy <= 2);
}

TEST(an_excused_member_lets_the_next_split_be_found)
{
    AUTO(Panel) panel = {0};
    AUTO(Split) split = {0};

    SEAT(&panel, sum, always_wrong, sum, crashes_beyond_ten);
    assert_non_null(find_split(&panel, 1, 2000, &split));
    assert_string_equal(sides_of(&split), "a c d | b");
    panel_excuse(&panel, &split);
    assert_string_equal(find_split(&panel, 1, 2000, &split), "11\n0 0 0 0 0 0 0 0 0 0 0\n");
    assert_string_equal(sides_of(&split), "a c | d:RE");
    panel_excuse(&panel, &split);
    assert_null(find_split(&panel, 1, 300, &split));
    assert_int_equal(panel_count(&panel), 2);
}

TEST(a_brute_force_sits_out_and_is_no_finding)
{
    for (int64_t seed = 1; seed <= 8; seed++) {
        AUTO(Panel) panel = {0};
        AUTO(Split) split = {0};

        SEAT(&panel, sum, sum, seed % 2 ? exponential : counts_up);
        EXPECT(!find_split(&panel, seed, 1000, &split), "seed %d: %s", (int)seed, sides_of(&split));
        MemberRecord quick = member_record(&panel.members.items[0]),
                     slow = member_record(&panel.members.items[2]);
        assert_true(quick.largest > 500 && slow.smallest_too_slow && slow.compared > 10);
        assert_true(slow.timed_out < slow.sat_out / 10);
    }
}

TEST(an_endless_loop_on_a_small_input_is_a_side)
{
    for (int64_t seed = 1; seed <= 8; seed++) {
        AUTO(Panel) panel = {0};
        AUTO(Split) split = {0};

        SEAT(&panel, sum, loops_on_a_leading_four);
        EXPECT(find_split(&panel, seed, 2000, &split), "nothing with seed %d in %d time-outs",
               (int)seed, (int)member_record(&panel.members.items[1]).timed_out);
        assert_string_equal(sides_of(&split), "a | b:TLE");
    }
}

TEST(an_accepted_solution_must_keep_the_limit_until_it_is_excused)
{
    AUTO(Panel) panel = {0};
    AUTO(Split) split = {0};
    AUTO(Case) slowest = {0};

    SEAT(&panel, sum, exponential);
    panel.members.items[1].keeps_limit = true;
    const char *input = find_split(&panel, 1, 2000, &split);
    assert_int_equal(split.kind, SPLIT_TIME_LIMIT);
    assert_true(member_slowest_input(&panel.members.items[1], &slowest));
    assert_string_equal(buf_text(&slowest.input.head), input);
    panel_excuse(&panel, &split);
    assert_int_equal(panel_count(&panel), 2);
    assert_null(find_split(&panel, 1, 300, &split));
}

static bool run_like_a_jvm(Subject *self, RunKind kind, const Case *item, Run *run, Error *err)
{
    bool ran = ((LabProgram *)self->context)->subject.run(self, kind, item, run, err);

    run->outcome.cpu = run->outcome.wall = 10 * SECOND;
    return ran;
}

/* The runs' times dwarf those on the real clock, so this does not depend on the machine. */
TEST(a_member_that_is_dear_to_start_gets_a_share_of_the_time)
{
    AUTO(Panel) panel = {0};
    AUTO(Split) split = {0};

    SEAT(&panel, sum, sum, sum);
    lab->run_time = 200 * MILLISECOND;
    panel.members.items[2].subject.run = run_like_a_jvm;
    assert_null(find_split(&panel, 1, 2000, &split));
    MemberRecord quick = member_record(&panel.members.items[0]),
                 dear = member_record(&panel.members.items[2]);
    assert_int_equal(quick.sat_out, 0);
    assert_in_range(dear.compared, quick.compared / 40, quick.compared / 10);
}

/* The time grows with the input, and is far longer for the second member. */
static bool run_slowly(Subject *self, RunKind kind, const Case *item, Run *run, Error *err)
{
    bool ran = ((LabProgram *)self->context)->subject.run(self, kind, item, run, err);

    if (item->input.size > 100)
        run->outcome.cpu = run->outcome.wall = (self->is_cheap ? 50 : 470) * MILLISECOND;
    return ran;
}

TEST(members_that_are_slow_on_large_inputs_get_the_same_ones)
{
    AUTO(Panel) panel = {0};
    AUTO(Split) split = {0};

    SEAT(&panel, sum, sum);
    lab->run_time = 10 * MILLISECOND;
    panel.members.items[0].subject.run = panel.members.items[1].subject.run = run_slowly;
    panel.members.items[1].subject.is_cheap = false;
    assert_null(find_split(&panel, 1, 2000, &split));
    MemberRecord slower = member_record(&panel.members.items[1]);
    assert_true(slower.sat_out > 0);
    assert_int_equal(slower.compared, slower.ran);
}

TEST(a_member_that_varies_is_called_intermittent)
{
    AUTO(Panel) panel = {0};
    AUTO(Split) split = {0};

    SEAT(&panel, sum, wrong_each_third_time);
    assert_non_null(find_split(&panel, 1, 100, &split));
    assert_true(split.is_intermittent);
    assert_string_equal(sides_of(&split), "a | b");
}

TEST(a_split_of_quick_runs_alone_is_no_finding)
{
    AUTO(Panel) panel = {0};
    AUTO(Split) split = {0};

    SEAT(&panel, sum, sum);
    ((LabProgram *)panel.members.items[1].subject.context)->when_forked = wrong_on_five;
    assert_null(find_split(&panel, 1, 500, &split));
    assert_true(member_record(&panel.members.items[1]).unconfirmed > 0);
}

static const struct {
    const char *name, *compare, *outputs[4], *sides;
} COMPARED[] = {
    {"spaces", "{}", {"1 2\n", "1\n2", "1 3\n"}, "a b | c"},
    {"twice the tolerance", "{absolute_tolerance: 0.1}", {"0.9", "1.1"}, "a b"},
    {"beyond that", "{absolute_tolerance: 0.1}", {"0.9", "1.11"}, "a | b"},
    {"relative", "{relative_tolerance: 0.1}", {"90", "110"}, "a b"},
    {"a chain", "{absolute_tolerance: 0.1}", {"1.0", "0.85", "1.15"}, "a b | c"},
};

TABLE(outputs_are_equal_by_the_comparison, COMPARED)
{
    AUTO(Panel) panel = {0};
    AUTO(Split) split = {0};
    Error err;

    lab = lab_open(format(LIST "compare: %s\n", row->compare), NULL);
    for (int i = 0; row->outputs[i]; i++) {
        Member *member = panel_add(&panel, format("%c", 'a' + i), (Subject){0});
        member->is_heard = true;
        member->run.outcome.verdict = VERDICT_AC;
        blob_set(&member->run.output, str(row->outputs[i]));
    }
    EXPECT_OK(
        split_find(&split, &lab->roles, &panel.members, &(Case){0}, ANSWERS_ARE_OUTPUTS, &err));
    assert_string_equal(sides_of(&split), row->sides);
}
