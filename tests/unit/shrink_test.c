/* The shrinker, on programs that are functions. */
#include "harness/harness.h"
#include "harness/lab.h"

#include "search/engine/shrink.h"
#include "search/engine/sources.h"

#define LIST "input: 'n; a[n]; where; 1 <= n <= 5000; 0 <= a <= 1000'"

static bool has(const Numbers *input, int64_t least, int64_t most)
{
    for (size_t i = 1; i < input->count; i++)
        if (input->items[i] >= least && input->items[i] <= most)
            return true;
    return false;
}

static Verdict wrong_from_500(const Numbers *input, int64_t *printed)
{
    *printed = has(input, 500, 1000);
    return sum(input, printed);
}

static Verdict also_crashes_on_zero(const Numbers *input, int64_t *printed)
{
    return has(input, 0, 0) ? VERDICT_RE : wrong_from_500(input, printed);
}

/* As with a counter that is never reset: wrong from the second value on, and too slow on many. */
static Verdict wrong_and_then_slow(const Numbers *input, int64_t *printed)
{
    *printed = input->items[0] > 1;
    return input->items[0] > 300 ? VERDICT_TLE : sum(input, printed);
}

static Verdict wrong_on_long_lists(const Numbers *input, int64_t *printed)
{
    *printed = input->items[0] > 3;
    return sum(input, printed);
}

static bool has_two(const Numbers *input, const CaseSettings *settings)
{
    (void)settings;
    return input->items[0] >= 2;
}

static const char *list_of(int count)
{
    AUTO(Buf) text = {0};

    buf_printf(&text, "%d\n", count);
    for (int i = 1; i <= count; i++)
        buf_printf(&text, "%d%c", 1 + i * 389 % 1000, i < count ? ' ' : '\n');
    return format("%s", buf_text(&text));
}

static Evaluation failing(LabProgram *program, const char *text)
{
    Evaluation input = lab_input(text);
    Error err;

    EXPECT_OK(subject_try(&program->subject, RUN_ORDINARY, &input, &err));
    assert_true(verdict_fails(evaluation_verdict(&input)));
    return input;
}

static const struct {
    const char *name, *settings;
    LabFunction *program, *when_forked;
    typeof(has_two) *validator;
    int length;
    const char *result, *verdict;
} FAILURES[] = {
    {"one value", LIST, wrong_from_500, NULL, NULL, 200, "1\n500\n", "WA"},
    {"within the validator", LIST, wrong_from_500, NULL, has_two, 200, "2\n0 500\n", "WA"},
    {"a smaller crash", LIST, also_crashes_on_zero, NULL, NULL, 4, "1\n0\n", "RE"},
    {"a time-out hides a wrong answer", LIST, wrong_and_then_slow, NULL, NULL, 500, "2\n0 0\n",
     "WA"},
    {"the same with no description", "{}", wrong_and_then_slow, NULL, NULL, 500, "2\n1 2\n", "WA"},
    {"no new crash with no validator", "{}", also_crashes_on_zero, NULL, NULL, 4, "1\n500\n", "WA"},
    {"only the quick run fails", LIST, wrong_on_long_lists, wrong_from_500, NULL, 4,
     "4\n390 779 168 557\n", "WA"},
};

TABLE(a_failure_shrinks_to, FAILURES)
{
    Lab *lab = lab_open(row->settings, sum);
    LabProgram *program = lab_program(row->program);
    Error err;

    lab->validator = row->validator;
    program->when_forked = row->when_forked;
    AUTO(Evaluation) input = failing(program, list_of(row->length));
    EXPECT_OK(
        shrink_failure(&lab->oracle, &program->subject, lab_budget(0), true, &input, NULL, &err));
    assert_string_equal(buf_text(&input.item.input.head), row->result);
    assert_string_equal(evaluation_code(&input), row->verdict);
    assert_true(input.run.is_ordinary);
}

static Verdict wrong_past_32_bits(const Numbers *input, int64_t *printed)
{
    int64_t prefix = 0;

    for (size_t i = 1; i < input->count; i++)
        *printed |= llabs(prefix += input->items[i]) > INT32_MAX;
    return sum(input, printed);
}

TEST(it_ends_by_itself_under_an_exact_sum)
{
    Lab *lab =
        lab_open("input: 'n; a[n]; where; 2 <= n <= 99; |a| <= 1e9; sum(a) == 0; a != 0'", sum);
    LabProgram *program = lab_program(wrong_past_32_bits);
    AUTO(Evaluation) input = failing(program, "8\n-600000000 -700000000 -800000000 -900000000 "
                                              "750000000 750000000 750000000 750000000\n");
    ShrinkEffort effort;
    Error err;

    EXPECT_OK(shrink_failure(&lab->oracle, &program->subject, lab_budget(0), true, &input, &effort,
                             &err));
    EXPECT(*buf_text(&input.item.input.head) == '6' && effort.runs < 6000, "%d runs left:\n%s",
           (int)effort.runs, buf_text(&input.item.input.head));
}

TEST(it_keeps_its_best_when_the_time_is_up)
{
    Lab *lab = lab_open(LIST, sum);
    LabProgram *program = lab_program(wrong_from_500);
    AUTO(Evaluation) input = failing(program, list_of(4000));
    size_t before = input.item.input.size;
    ShrinkEffort effort;
    Error err;

    lab->run_time = 100 * MILLISECOND;
    EXPECT_OK(shrink_failure(&lab->oracle, &program->subject, lab_budget(SECOND / 2), true, &input,
                             &effort, &err));
    assert_true(effort.cut_short);
    assert_in_range(effort.time, SECOND / 2, SECOND / 2 + 2 * lab->run_time);
    assert_in_range(input.item.input.size, strlen("1\n500\n") + 1, before - 1);
}

/* It holds for an arbitrary third of all texts. */
static bool holds_by_hash(void *salt, Evaluation *evaluation, Score *score, Error *err)
{
    (void)err;
    *score = (text_hash(blob_view(&evaluation->item.input)) + *(uint64_t *)salt) % 3 == 0;
    return true;
}

static const struct {
    const char *name;
} DESCRIPTIONS[] = {{"tree-queries"}, {"simple-graph"}, {"permutation"},
                    {"points"},       {"partition"},    {"stack"}};

TABLE(any_predicate_still_holds_on_a_valid_input_that_is_no_larger, DESCRIPTIONS)
{
    AUTO(Text) indented = text_replace(
        slurp(repository(format("tests/fixtures/descriptions/%s", row->name))), "\n", "\n  ");
    Lab *lab = lab_open(format("input: |\n  %s", indented), sum);
    size_t gained = 0;
    Score holds;
    Error err;

    for (int seed = 0; seed < 20; seed++) {
        AUTO(Evaluation) input = {0};
        EXPECT_OK(input_from_recipe(&lab->oracle, (Recipe){.seed = seed, .size = 10 + seed}, &input,
                                    &err));
        uint64_t salt = -text_hash(blob_view(&input.item.input));
        size_t before = input.item.input.size;
        EXPECT_OK(
            shrink((Shrinker){&lab->oracle, {holds_by_hash, .context = &salt}, lab_budget(0), 100},
                   &input, NULL, &err));
        AUTO(Evaluation) again = lab_input(buf_text(&input.item.input.head));
        EXPECT_OK(holds_by_hash(&salt, &again, &holds, &err));
        assert_true(evaluation_is_valid(&again) && holds > 0 && input.item.input.size <= before);
        gained += before - input.item.input.size;
    }
    assert_true(gained > 0);
}

/* The input is a tree and then vertices. The answer is the sum of their degrees, up to the cap. */
static Verdict sum_degrees(const Numbers *input, int64_t cap, int64_t *printed)
{
    size_t queries = 2 * (size_t)input->items[0];
    int64_t *degrees = allocate((size_t)input->items[0] + 1, sizeof *degrees);

    for (size_t i = 2; i < queries; i++)
        degrees[input->items[i]]++;
    for (size_t i = queries; i < input->count; i++)
        *printed += MIN(degrees[input->items[i]], cap);
    free(degrees);
    return VERDICT_AC;
}

static Verdict true_degrees(const Numbers *input, int64_t *printed)
{
    return sum_degrees(input, INT64_MAX, printed);
}

static Verdict at_most_two(const Numbers *input, int64_t *printed)
{
    return sum_degrees(input, 2, printed);
}

TEST(a_large_tree_shrinks_to_a_handful_of_tokens)
{
    enum { VERTICES = 20000 };
    Lab *lab = lab_open("input: 'n q; n - 1 times: u v; q times: p; where; 1 <= n, q <= 1e5; 1 <= "
                        "u, v, p <= n; tree(u, v)'",
                        true_degrees);
    LabProgram *program = lab_program(at_most_two);
    AUTO(Buf) text = {0};
    Error err;

    buf_printf(&text, "%d %d\n", VERTICES, VERTICES);
    for (int i = 2; i <= VERTICES; i++)
        buf_printf(&text, "%d %d\n", i, 1 + (int)((uint32_t)i * 2654435761U % (uint32_t)(i - 1)));
    for (int i = 1; i <= VERTICES; i++)
        buf_printf(&text, "%d\n", i);
    AUTO(Evaluation) input = failing(program, buf_text(&text));
    EXPECT_OK(
        shrink_failure(&lab->oracle, &program->subject, lab_budget(0), true, &input, NULL, &err));
    assert_true(text_starts_with(buf_text(&input.item.input.head), "4 1\n"));
}
