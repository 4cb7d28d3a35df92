/* Edits of small inputs, the numbers that they try, and which differences are certain. */
#include "harness/harness.h"
#include "harness/lab.h"

#include "run/trial/existence.h"
#include "search/engine/certainty.h"
#include "search/engine/constants.h"
#include "search/engine/failure.h"
#include "search/engine/nearby.h"

#define LIST "input: 'n; a[n]; where; 5 <= n <= 300; -10^18 <= a <= 10^18'\nreference: r.c\n"

static Verdict has_the_steps(const Numbers *input, int64_t *printed)
{
    static const int64_t steps[] = {417, -90, 7001, 33};

    *printed = 1;
    for (size_t i = 0; i < COUNT(steps); i++)
        *printed &= input->items[i + 2] - input->items[i + 1] == steps[i];
    return VERDICT_AC;
}

static Verdict wrong_when_shifted(const Numbers *input, int64_t *printed)
{
    has_the_steps(input, printed);
    *printed &= input->items[1] % 7 != 0;
    return VERDICT_AC;
}

static Verdict wrong_beside_a_constant(const Numbers *input, int64_t *printed)
{
    has_the_steps(input, printed);
    *printed += input->items[3] == -1594323;
    return VERDICT_AC;
}

static const struct {
    const char *name;
    LabFunction *program;
} MISTAKES[] = {{"shifted", wrong_when_shifted}, {"constant", wrong_beside_a_constant}};

TABLE(a_mistake_near_a_sample_is_found, MISTAKES)
{
    Lab *lab = lab_open(LIST, has_the_steps);
    Failure failure = {&lab->oracle, &lab_program(row->program)->subject, .verdicts = ANY_FAILURE};
    Evaluation sample = lab_input("5\n100 517 427 7428 7461\n");
    AUTO(Nearby) nearby = {&lab->oracle, &(Evaluations){&sample, 1, 1}, .seed = 1};
    AUTO(Search) search = {&lab->oracle, lab_budget(10 * SECOND),
                           .stop = failure_objective(&failure), .is_local = true};
    Error err;

    constants_find_powers("if x < -3**13:", &nearby.hints);
    PUSH(&search.lanes, nearby_lane(&nearby, 1, 0));
    EXPECT_OK(search_run(&search, &err));
    evaluation_free(&sample);
    assert_true(search.has_finding);
}

TEST(a_stream_may_start_with_tiny_values)
{
    Lab *lab = lab_open("input: 'n; where; -10^9 <= n <= 10^9'\nreference: r.c\n", has_the_steps);
    AUTO(Stream) stream = {.tiny_start = 10};
    AUTO(Evaluation) made = {0};
    int64_t largest = 0;
    Error err;

    EXPECT_OK(stream_open(&stream, &lab->oracle, 1, &err));
    for (int i = 0; i < 60; i++) {
        EXPECT_OK(stream_source(&stream).make(&stream, i, &made, &err));
        largest = MAX(largest, llabs(strtoll(buf_text(&made.item.input.head), NULL, 10)));
        assert_true(i >= 10 || largest <= 20);
    }
    assert_true(largest > 1000);
}

static const struct {
    const char *name;
    int64_t value;
} SPELLINGS[] = {{"n // 2 ** 31", 2147483648}, {"$-2^{31}$", 2147483648},
                 {"(1<<20)", 1048576},         {"10**9 + 7", 1000000007},
                 {"998_244_353", 998244353},   {"9**99, then 20,000", 20000}};

TABLE(a_number_is_read_however_it_is_spelled, SPELLINGS)
{
    AUTO(Hints) hints = {0};

    constants_find_powers(row->name, &hints);
    assert_int_equal(hints.constants.items[hints.constants.count - 1], row->value);
}

static const struct {
    const char *name, *word, *a, *b;
    bool is_certain;
} OUTPUTS[] = {
    {"one denies", "No", "No\n", "Yes\n1 2\n", true},
    {"both solve", "No", "Yes\n2 1\n", "Yes\n1 2\n", false},
    {"a later test", "No", "No\nYes\n1\n", "No\nNo\n", true},
    {"the same tests", "No", "No\nYes\n1\n", "No Yes 2\n", false},
    {"another case", "No", "No\n", "NO\n", false},
    {"a number alone", "-1", "-1\r\n", "-1 4\n", true},
    {"a number within a solution", "-1", "3\n-1\n", "2\n0\n", false},
};

TABLE(only_a_disagreement_on_existence_is_certain, OUTPUTS)
{
    assert_int_equal(disagree_on_existence(row->word, false, str(row->a), str(row->b)),
                     row->is_certain);
    assert_int_equal(disagree_on_existence(row->word, false, str(row->b), str(row->a)),
                     row->is_certain);
}
