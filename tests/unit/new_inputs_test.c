/* Inputs for a problem that has only validators and stored cases. */
#include "harness/described.h"
#include "harness/harness.h"
#include "harness/lab.h"

#include "base/files.h"
#include "description/edit/text_edits.h"
#include "description/infer/refine.h"
#include "run/problem/sounding.h"
#include "search/engine/failure.h"
#include "search/engine/new_inputs.h"
#include "search/engine/shrink.h"

#include <inttypes.h>

/* Refining. A description stands in for the validators. */

static bool truth_accepts(void *truth, Str input)
{
    AUTO(Text) text = str_copy(input);

    return accepts(truth, text);
}

static bool is_never_spent(void *context)
{
    (void)context;
    return false;
}

static const struct {
    const char *name, *truth, *examples[4], *allowed[5], *refused[4];
} PROBLEMS[] = {
    {"the ends of ranges",
     "n; a[n]; where; 1 <= n <= 100; -7 <= a <= 359",
     {"3\n5 9 12\n", "5\n40 7 22 8 90\n", "4\n17 3 88 61\n"},
     {"1\n-7\n", "2\n359 0\n"},
     {"0\n\n", "1\n-8\n", "1\n360\n"}},
    {"rules that held by chance",
     "n; a[n]; where; 1 <= n <= 20; 1 <= a <= 50",
     {"8\n1 4 6 9 12 20 31 50\n", "9\n2 3 5 7 11 13 17 19 23\n"},
     {"3\n9 9 2\n"},
     {"1\n51\n"}},
    {"an order that may repeat",
     "n; a[n]; where; 1 <= n <= 20; 1 <= a <= 50; nondecreasing(a)",
     {"8\n1 4 6 9 12 20 31 50\n", "9\n2 3 5 7 11 13 17 19 23\n"},
     {"3\n2 9 9\n"},
     {"2\n9 2\n"}},
    {"a rule that few cases do not show",
     "n; a[n]; k; where; 1 <= n <= 20; 0 <= a, k <= 1000; a <= k",
     {"2\n30 100\n500\n", "3\n70 5 900\n950\n"},
     {"1\n1000\n1000\n", "1\n0\n0\n"},
     {"1\n8\n7\n"}},
    {"positions that are not checked",
     "n m; m times: u v; where; 1 <= n, m <= 20; -9e18 <= u, v <= 9e18",
     {"5 4\n1 2\n2 3\n5 1\n4 2\n", "9 5\n9 2\n3 9\n7 1\n4 8\n6 5\n", "2 1\n2 1\n"},
     {"20 1\n20 1\n"},
     {"2 1\n3 1\n", "2 1\n0 1\n"}},
    {"a value that is not checked",
     "n; a[n]; where; 1 <= n <= 20; -9e18 <= a <= 9e18",
     {"3\n50 19 120\n", "2\n400 70\n"},
     {"1\n1\n", "1\n400\n"},
     {"1\n0\n", "1\n401\n"}},
};

TABLE(a_draft_comes_to_allow_what_the_validators_do, PROBLEMS)
{
    AUTO(Examples) examples = {0};
    AUTO(Draft) draft = {0};
    AUTO(Buf) text = {0};
    Error err;

    for (const char *const *example = row->examples; *example; example++)
        examples_add(&examples, "", str(*example));
    EXPECT_OK(draft_infer(&examples, examples.count, &draft, &err));
    assert_true(draft_refine(
        &draft, &examples, (Arbiter){truth_accepts, is_never_spent, (void *)plan_of(row->truth)}));
    draft_print(&draft, &text);
    const FillPlan *refined = plan_of(buf_text(&text));
    for (const char *const *input = row->allowed; *input; input++)
        EXPECT(accepts(refined, *input), "%s is refused by\n%s", *input, buf_text(&text));
    for (const char *const *input = row->refused; *input; input++)
        EXPECT(!accepts(refined, *input), "%s is allowed by\n%s", *input, buf_text(&text));
}

/* Edits of a text */

static const struct {
    const char *name, *truth, *input;
} TEXTS[] = {
    {"an array", "n k; a[n]; where; 1 <= n, k, a <= 99", "7 30\n5 8 13 21 34 55 89\n"},
    {"a grid",
     "h w; h times: s; where; 1 <= h, w <= 30; s in [.#S]; len(s) == w; "
     "sum(count(s, \"S\")) == 1",
     "3 5\n..#..\n.S##.\n#....\n"},
    {"edges", "n m; m times: u v; where; 1 <= n, m <= 30; 1 <= u, v <= n",
     "5 4\n1 2\n2 3\n5 1\n4 2\n"},
    {"counted lines", "n\nn times: k a[k]\nwhere\n1 <= n, k, a <= 30",
     "3\n2 7 8\n4 9 9 6 5\n1 20\n"},
};

TABLE(edits_of_a_text_often_keep_its_counts, TEXTS)
{
    const FillPlan *truth = plan_of(row->truth);
    size_t tokens = str_count_tokens(str(row->input));
    int valid = 0, longer = 0, cut = 0;
    AUTO(Buf) edited = {0};
    KitRandom random;

    kit_seed(&random, 1, 0);
    for (int i = 0; i < 300; i++) {
        assert_true(text_vary(str(row->input), &random, &edited));
        assert_string_not_equal(buf_text(&edited), row->input);
        EXPECT_NOT_IN(buf_text(&edited), "-");
        bool is_valid = accepts(truth, buf_text(&edited));
        valid += is_valid;
        longer += is_valid && str_count_tokens(buf_view(&edited)) > tokens;
        cut += text_cut(str(row->input), &random, &edited) && accepts(truth, buf_text(&edited)) &&
               edited.length < strlen(row->input);
    }
    EXPECT(valid > 60 && longer > 3 && cut > 30, "%d valid, %d longer, %d cut", valid, longer, cut);
}

TEST(a_number_moves_from_one_word_into_another)
{
    AUTO(Buf) edited = {0};
    KitRandom random;
    int found = 0;

    kit_seed(&random, 1, 0);
    for (int i = 0; i < 1000; i++)
        found += text_vary(str("1\nx-1 y-2\nz5000000\n"), &random, &edited) &&
                 !strcmp(buf_text(&edited), "1\nx-1 y-5000000\nz5000000\n");
    assert_in_range(found, 3, 100);
}

TEST(any_text_can_be_edited)
{
    AUTO(Buf) text = {0};
    AUTO(Buf) edited = {0};
    KitRandom random;
    int changed = 0;

    kit_seed(&random, 2, 0);
    for (int i = 0; i < 4000; i++) {
        if (i % 8 == 0 || text.length > 500) {
            buf_set(&text, str(i % 64 ? "" : "9223372036854775807 -4611686018427387903 "));
            for (int length = kit_between(&random, 0, 24); length--;)
                buf_push(&text, kit_pick(&random, "01223  \n\n-.a"));
        }
        if (!(i % 3 ? text_vary : text_cut)(buf_view(&text), &random, &edited))
            continue;
        assert_string_not_equal(buf_text(&edited), buf_text(&text));
        buf_set(&text, buf_view(&edited));
        changed++;
    }
    assert_true(changed > 2000);
}

/* Searching */

/* At most 50 values, or as many as its argument says. */
static bool is_a_list(const Numbers *input, const CaseSettings *settings)
{
    const Strings *flags = &settings->validator_arguments;
    int64_t most = flags->count ? strtoll(flags->items[0], NULL, 10) : 50;
    bool is_valid =
        input->count > 1 && input->items[0] == (int64_t)input->count - 1 && input->items[0] <= most;

    for (size_t i = 1; i < input->count; i++)
        is_valid &= input->items[i] >= 0 && input->items[i] <= 1000;
    return is_valid;
}

static Verdict wrong_on_a_lone_zero(const Numbers *input, int64_t *printed)
{
    sum(input, printed);
    *printed += input->count == 2 && !input->items[1];
    return VERDICT_AC;
}

static Verdict wrong_on_the_greatest(const Numbers *input, int64_t *printed)
{
    sum(input, printed);
    *printed += input->items[1] == 1000;
    return VERDICT_AC;
}

static Verdict wrong_past_four(const Numbers *input, int64_t *printed)
{
    sum(input, printed);
    *printed += input->items[0] > 4;
    return VERDICT_AC;
}

static Lab *open_lists(CaseSet *cases)
{
    Lab *lab = lab_open("validator: v.c\nreference: r.c\n"
                        "overrides: [{cases: [few-*], validator_args: ['4']}]\n",
                        sum);
    Error err;

    lab->validator = is_a_list;
    put("cases/few-1.in", "3\n20 70 45\n");
    put("cases/any-1.in", "7\n31 400 15 92 65 35 89\n");
    put("cases/any-2.in", "5\n27 18 281 82 84\n");
    EXPECT_OK(cases_open(cases, "cases", CASES_READ, lab->host.observer, &err));
    return lab;
}

static const struct {
    const char *name;
    LabFunction *program;
    bool is_in_group;
    const char *shrunk; /* NULL if there is nothing to find. */
} MISTAKES[] = {
    {"the least", wrong_on_a_lone_zero, false, "1\n0\n"},
    {"the greatest", wrong_on_the_greatest, false, "1\n1000\n"},
    {"the greatest in a group", wrong_on_the_greatest, true, "1\n1000\n"},
    {"a size", wrong_past_four, false, "5\n0 0 0 0 0\n"},
    {"a size that the group lacks", wrong_past_four, true, NULL},
};

TABLE(what_the_stored_cases_miss_is_found_within_a_home, MISTAKES)
{
    AUTO(CaseSet) cases = {0};
    Lab *lab = open_lists(&cases);
    Home few = {.settings = problem_case_settings(&lab->problem, "few-1")};
    Subject *subject = &lab_program(row->program)->subject;
    Failure failure = {&lab->oracle, subject, .verdicts = ANY_FAILURE};
    AUTO(NewInputs) inputs = {&lab->oracle, &cases, 1, MOSTLY_SMALL,
                              .home = row->is_in_group ? &few : NULL};
    AUTO(Search) search = {&lab->oracle, lab_budget(0), 1000, .stop = failure_objective(&failure),
                           .is_local = true};
    Error err;

    EXPECT_OK(new_inputs_open(&inputs, &err));
    EXPECT_IN(new_inputs_means(&inputs), "inferred");
    new_inputs_add_lanes(&inputs, &search);
    EXPECT_OK(search_run(&search, &err));
    assert_int_equal(search.has_finding, row->shrunk != NULL);
    if (!row->shrunk)
        return;
    EXPECT_OK(
        shrink_failure(&lab->oracle, subject, lab_budget(0), true, &search.finding, NULL, &err));
    assert_string_equal(buf_text(&search.finding.item.input.head), row->shrunk);
}

static bool is_anything(const Numbers *input, const CaseSettings *settings)
{
    (void)input;
    (void)settings;
    return true;
}

TEST(a_careless_validator_lets_in_nothing_that_is_unlike_the_cases)
{
    AUTO(CaseSet) cases = {0};
    Lab *lab = open_lists(&cases);
    const FillPlan *seen = plan_of("n; a[n]; where; 3 <= n <= 7; 15 <= a <= 400");
    AUTO(NewInputs) inputs = {&lab->oracle, &cases, .seed = 1};
    AUTO(Search) search = {0};
    AUTO(Evaluation) made = {0};
    int valid = 0;
    Error err;

    lab->validator = is_anything;
    EXPECT_OK(new_inputs_open(&inputs, &err));
    new_inputs_add_lanes(&inputs, &search);
    FOR_EACH (lane, &search.lanes)
        for (int i = 0; i < 200; i++) {
            EXPECT_OK(lane->source.make(lane->source.context, i, &made, &err));
            assert_string_equal(objection_to(seen, buf_text(&made.item.input.head)), "");
            valid += evaluation_is_valid(&made);
            lane->finish(lane->source.context, i, &made);
        }
    assert_true(valid > 400);
}

TEST(an_input_that_is_unlike_the_stored_ones_is_known_as_such)
{
    AUTO(CaseSet) cases = {0};
    Lab *lab = open_lists(&cases);
    const Sounding sounding = {&lab->roles, &cases, lab->oracle.ask_validators};
    AUTO(Text) beyond = sounding_novelty(&sounding, str("3\n20 401 45\n"));

    assert_null(sounding_novelty(&sounding, str("3\n20 400 45\n")));
    assert_non_null(beyond);
    EXPECT_IN(beyond, "2:4");
}

TEST(nothing_is_made_up_where_nothing_can_tell_what_is_valid)
{
    AUTO(CaseSet) cases = {0};
    Lab *lab = open_lists(&cases);
    AUTO(NewInputs) inputs = {&lab->oracle, .cases = &cases};
    Error err;

    lab->problem.programs[ROLE_VALIDATOR] = (ProgramSpec){0};
    assert_false(new_inputs_open(&inputs, &err));
    EXPECT_IN(err.message, "no validator");
}

/* It fails where every vertex has one edge out but the last, and one in but the first. */
static Verdict wrong_on_a_long_path(const Numbers *input, int64_t *printed)
{
    enum { MOST = 300, LONG = 200 };
    int64_t next[MOST + 1] = {0}, out[MOST + 1] = {0};

    *printed = 0;
    for (size_t i = 2; i < input->count; i += 3) {
        next[input->items[i]] = input->items[i + 1];
        out[input->items[i]]++;
    }
    for (int start = 1; start <= MOST; start++) {
        bool is_seen[MOST + 1] = {0};
        int length = 0;
        for (int64_t at = start; out[at] == 1 && !is_seen[at]; at = next[at], length++)
            is_seen[at] = true;
        *printed |= length >= LONG;
    }
    return VERDICT_AC;
}

static Verdict zero(const Numbers *input, int64_t *printed)
{
    (void)input;
    *printed = 0;
    return VERDICT_AC;
}

TEST(pairs_without_a_graph_rule_make_a_long_path_too)
{
    Lab *lab = lab_open("input: 'n m; m times: u v w; where; 1 <= n, m <= 300; 1 <= u, v <= n; "
                        "1 <= w <= 9'\nreference: r.c\n",
                        zero);
    Failure failure = {&lab->oracle, &lab_program(wrong_on_a_long_path)->subject,
                       .verdicts = ANY_FAILURE};
    AUTO(Stream) stream = {0};
    AUTO(Search) search = {&lab->oracle, lab_budget(0), 2000, .stop = failure_objective(&failure),
                           .is_local = true};
    Error err;

    EXPECT_OK(stream_open(&stream, &lab->oracle, 1, &err));
    PUSH(&search.lanes, (Lane){stream_source(&stream), .share = 1});
    EXPECT_OK(search_run(&search, &err));
    assert_true(search.has_finding);
    EXPECT_IN(search.finding.maker, "graph");
}
